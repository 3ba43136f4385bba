"""Records that leave a library in a file, and come back."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grimsheet.content.packs import Pack
from grimsheet.core.model.creature import Creature
from grimsheet.core.records.audience import Audience
from grimsheet.encounters.campaign import Campaign
from grimsheet.files.records import from_record, to_record
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.library.keys import character_key, key_of
from grimsheet.library.store import Library
from grimsheet.library.storing.changes import Incoming, OnClash, import_changes
from grimsheet.sharing.view import seen_by
from support.library import saving

VEX = from_record(
    {
        "game": "demon-lord",
        "id": "vex",
        "name": "Vex",
        "gm_notes": "the heir",
        "tags": ["doomed"],
        "coins": {"ss": 30},
        "inventory": ["Mule", {"name": "Ring", "gm_notes": "cursed"}, {"name": "Vial", "gm_notes": "poison"}],
    }
)


def send(library, audience=Audience.GM):
    (record,) = library.stamped([seen_by(library.load("vex"), audience)])
    return from_record(to_record(record))


def receive(library, *records, on_clash=OnClash.MERGE):
    plan = import_changes(library, [Incoming(record) for record in records], on_clash)
    if plan.is_settled:
        library.versions.keep(plan.versions)
        library.save(saving(*plan.changes.values()), "Before an import")
    return plan


def edit(library, **changes):
    library.save(saving(library.load("vex").but(**changes)))


def earn(library, ss):
    edit(library, coins={"ss": library.load("vex").coins.ss + ss})


def typed_over(sheet, **changes):
    """What the reader of a fillable PDF or of a spreadsheet gives."""
    return sheet.but(left_as=sheet.left_as.but(unedited=sheet), **changes)


@pytest.fixture
def gm(library):
    library.save(saving(VEX))
    return library


@pytest.fixture
def player(gm, tmp_path):
    with Library(tmp_path / "player.sqlite") as library:
        receive(library, send(gm, Audience.OWNER))
        yield library


def test_an_unchanged_file_changes_nothing(gm):
    file = send(gm)
    edit(gm, level=2, coins={"ss": 10})
    assert receive(gm, file).changes == {}


def test_exporting_twice_gives_the_same_version(gm):
    assert send(gm).left_as.versions == send(gm).left_as.versions != ()


@given(st.lists(st.tuples(st.sampled_from(["earn", "send", "receive", "again"]), st.integers(0, 1)), max_size=25))
def test_however_files_cross_or_repeat_every_coin_counts_once(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("table")
    with Library(folder / "gm.sqlite") as gm, Library(folder / "player.sqlite") as player:
        gm.save(saving(VEX))
        receive(player, send(gm, Audience.OWNER))
        libraries, post, earned = (gm, player), ([], []), 0
        ending = [("send", 0), ("receive", 1), ("send", 1), ("receive", 0)]
        for count, (step, side) in enumerate([*steps, *ending]):
            library = libraries[side]
            if step == "earn":
                earn(library, 3 + count)
                edit(library, journal=[*library.load("vex").journal, f"Earned at step {count}"])
                earned += 3 + count
            elif step == "send":
                post[1 - side].append(send(library, Audience.GM if side else Audience.OWNER))
            elif post[side]:
                file = post[side][-1 if step == "receive" else 0]
                assert receive(library, file).is_settled
                assert receive(library, file).changes == {}  # merging twice equals merging once
        assert [library.load("vex").coins.ss for library in libraries] == [30 + earned] * 2
        assert len(gm.load("vex").journal) == [step for step, _ in steps].count("earn")
        assert (gm.load("vex").gm_notes, player.load("vex").gm_notes) == ("the heir", "")


def test_a_sheet_that_is_filled_in_further_follows_from_its_last_import(gm):
    sheet = send(gm, Audience.OWNER)
    edit(gm, level=2, coins={"ss": 10})
    receive(gm, typed_over(sheet, coins={"ss": 26}, play={"damage": 3}))
    assert receive(gm, typed_over(sheet, coins={"ss": 25}, play={"damage": 0})).is_settled
    vex = gm.load("vex")
    assert (vex.level, vex.coins.ss, vex.play.damage) == (2, 5, 0)


def test_two_edited_copies_of_one_file_both_count(gm):
    file = send(gm)
    receive(gm, file.but(notes="first", coins={"ss": 35}))
    receive(gm, file.but(level=3, coins={"ss": 27}))
    vex = gm.load("vex")
    assert (vex.notes, vex.level, vex.coins.ss) == ("first", 3, 32)


def test_a_file_that_is_edited_further_pays_once(gm):
    file = send(gm).but(coins={"ss": 26})
    receive(gm, file)
    receive(gm, file.but(notes="more"))
    assert (gm.load("vex").coins.ss, gm.load("vex").notes) == (26, "more")


def test_a_merge_that_was_undone_can_be_made_again(gm):
    file, before = send(gm).but(coins={"ss": 26}), gm.load("vex")
    receive(gm, file)
    gm.save(saving(before))
    receive(gm, file)
    assert gm.load("vex").coins.ss == 26


def test_a_sheet_that_names_no_version_is_merged_from_the_checkpoint_that_it_was_printed_at(gm):
    edit(gm, level=2, coins={"ss": 10})
    receive(gm, typed_over(seen_by(VEX, Audience.OWNER), coins={"ss": 26}))
    assert (gm.load("vex").level, gm.load("vex").coins.ss) == (2, 6)


def test_an_older_file_that_remembers_nothing_asks(gm):
    edit(gm, level=2)
    plan = receive(gm, VEX)
    (clash,) = plan.clashes
    assert (plan.is_settled, clash.has_base, [found.label for found in clash.disagreements]) == (
        False,
        False,
        ["Level"],
    )


@pytest.mark.parametrize("on_clash", [OnClash.MERGE, OnClash.REPLACE])
def test_nothing_in_a_players_file_replaces_a_secret(gm, player, on_clash):
    mule, ring, _ = player.load("vex").inventory
    edit(player, gm_notes="scribble", tags=["hero"], inventory=[mule.but(quantity=2), ring.but(name="My ring")])
    plan = receive(gm, send(player), on_clash=on_clash)
    vex = gm.load("vex")
    assert (vex.gm_notes, vex.tags) == ("the heir", ("doomed",))
    assert [(item.name, item.quantity, item.gm_notes) for item in vex.inventory] == [
        ("Mule", 2, ""),
        ("My ring", 1, "cursed"),
    ]
    assert "scribble" in plan.remarks[0] and "Vial" in plan.remarks[1]
    assert send(gm).left_as.made_for is Audience.GM


def test_the_gms_own_file_may_change_a_secret_but_not_blank_it(gm):
    file = send(gm)
    receive(gm, file.but(gm_notes="the usurper"))
    receive(gm, send(gm).but(gm_notes="", level=2))
    assert (gm.load("vex").gm_notes, gm.load("vex").level) == ("the usurper", 2)


def test_a_secret_that_both_wrote_is_asked_about(gm):
    edit(gm, gm_notes="")
    file = send(gm)
    edit(gm, gm_notes="here")
    assert not receive(gm, file.but(gm_notes="there")).is_settled


@pytest.mark.parametrize("on_clash", OnClash)
def test_a_bare_name_overwrites_nothing(gm, on_clash):
    assert receive(gm, send(gm, Audience.ANYONE).but(level=4), on_clash=on_clash).changes == {}


def test_a_bare_name_is_filled_in_when_the_whole_arrives(gm, tmp_path):
    with Library(tmp_path / "player.sqlite") as player:
        receive(player, send(gm, Audience.ANYONE))
        receive(player, send(gm, Audience.OWNER))
        assert player.load("vex") == seen_by(VEX, Audience.OWNER)


def test_what_comes_back_from_the_trash_keeps_its_secrets_and_its_history(gm):
    campaign = Campaign(id="c", game="demon-lord", name="Ford", notes="old", gm_notes="the mayor")
    gm.save(saving(campaign))
    files = [*gm.stamped([seen_by(campaign, Audience.OWNER)]), send(gm, Audience.OWNER)]
    gm.save(saving(campaign.but(notes="new")))
    gm.save({key_of(campaign): None, character_key("vex"): None})
    assert receive(gm, *files).revived == 2
    assert (gm.documents.all()["c"].gm_notes, gm.load("vex")) == ("the mayor", VEX)
    assert "new" in [gm.history.load(checkpoint).notes for checkpoint in gm.history.of(key_of(campaign))]


@pytest.mark.parametrize("on_clash", [OnClash.MERGE, OnClash.REPLACE])
def test_a_players_pack_leaves_the_creatures_in(gm, on_clash):
    pack = Pack("demon-lord", "Ours").holding(
        [Creature(name="Boss"), Spell(name="Gust", tradition="Air", gm_notes="fails at sea")]
    )
    gm.save(saving(pack))
    (sent,) = gm.stamped([seen_by(pack, Audience.OWNER)])
    receive(gm, replace(sent, about="Thanks").adding([Spell(name="Gale", tradition="Air")]), on_clash=on_clash)
    stored = gm.packs.find("demon-lord", "Ours")
    assert {entry.name: entry.gm_notes for entry in stored.entries} == {"Gust": "fails at sea", "Gale": "", "Boss": ""}
    assert (stored.about, stored.on) == ("Thanks", True)
