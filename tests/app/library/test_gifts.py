"""Items change hands on one or both sides of a merge."""

from datetime import date

import pytest

from grimsheet.core.belongings import trading
from grimsheet.core.records.audience import Audience
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.handing_out import Gift, hand_out
from grimsheet.files.documents import read_document
from grimsheet.files.records import from_record
from grimsheet.games import GAMES, evaluate
from grimsheet.library.keys import key_of
from grimsheet.library.storing.changes import Incoming, OnClash, import_changes
from grimsheet.sharing.merging import Side, merge
from grimsheet.sharing.view import seen_by
from support.library import saving

GAME = "demon-lord"
GIVEN_AWAY = ("Given away", "Potion")


def person(name, *inventory):
    return from_record({"game": GAME, "id": name, "name": name, "inventory": list(inventory)})


def campaign(**stash):
    return read_document(Campaign, {"game": GAME, "id": "c", "stash": stash})


def sent(library, *records):
    library.save(saving(*records))
    return library.stamped(records)


def imported(library, records, answers=None):
    plan = import_changes(library, list(map(Incoming, records)), OnClash.MERGE, answers)
    if plan.is_settled:
        library.versions.keep(plan.versions)
        library.save(saving(*plan.changes.values()))
    return plan


def potions(library):
    return [trading.quantities(library.load(id).inventory)["Potion"] for id in ("Vex", "Ann", "Bob")]


def give(giver, taker):
    return trading.give_item(evaluate(giver), evaluate(taker), 0, 1)


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize(("answer", "receivers"), [(Side.MINE, [1, 0]), (Side.THEIRS, [0, 1])])
def test_an_item_given_to_different_people_goes_to_the_one_that_is_chosen(library, count, answer, receivers):
    vex, ann, bob = sent(library, person("Vex", {"name": "Potion", "quantity": count}), person("Ann"), person("Bob"))
    library.save(saving(*give(library.load("Vex").but(notes="Here"), library.load("Ann"))))
    file = [*give(vex, bob), ann]
    plan = imported(library, file)
    (question,) = [found for clash in plan.clashes for found in clash.disagreements]
    assert not plan.is_settled
    assert (question.place, question.mine, question.theirs) == (GIVEN_AWAY, ["1 to Ann"], ["1 to Bob"])
    for _ in range(2):  # importing it again changes nothing
        assert imported(library, file, {key_of(vex): {GIVEN_AWAY: answer}}).is_settled
        assert potions(library) == [count - 1, *receivers]


def test_it_is_asked_also_if_the_giver_is_the_same_on_both_sides(library):
    vex, ann, bob = sent(library, person("Vex", "Potion"), person("Ann"), person("Bob"))
    library.save(saving(*give(library.load("Vex"), library.load("Ann"))))
    file = [*give(vex, bob), ann]
    (asked,) = [clash for clash in imported(library, file).clashes if clash.disagreements]
    assert imported(library, file, {key_of(asked.stored): {GIVEN_AWAY: Side.THEIRS}}).is_settled
    assert potions(library) == [0, 0, 1]


def test_an_item_that_both_sides_hand_from_the_stash_to_one_person_arrives_once(library):
    party, vex, *others = sent(library, campaign(inventory=["Potion"]), person("Vex"), person("Ann"), person("Bob"))

    def handed(day):
        given = hand_out(party.stash, {"Vex": vex}, [Gift(0, "Vex", 1)], None, [], GAMES[GAME].figures, True, day)
        return party.but(stash=given.stash), given.characters["Vex"]

    library.save(saving(*handed(date(2027, 1, 1))))
    assert imported(library, [*handed(date(2027, 1, 2)), *others]).is_settled
    assert potions(library) == [1, 0, 0]


def test_gm_notes_go_with_an_item_that_a_player_gives_away(library):
    stored = person("Vex", {"name": "Potion", "gm_notes": "Poison"}), person("Ann", "Potion"), person("Bob")
    library.save(saving(*stored))
    vex, ann, bob = library.stamped([seen_by(character, Audience.OWNER) for character in stored])
    plan = imported(library, [*give(vex, ann), bob])
    assert ([item.gm_notes for item in library.load("Ann").inventory], plan.remarks) == (["", "Poison"], [])


def looted(encounter, day):
    return campaign(
        inventory=["Sword"],
        coins={"gc": 5},
        collected=[{"encounter": encounter, "name": "Sword"}],
        log=[{"date": day, "text": "Sword, 5 gc"}],
    )


def test_loot_of_two_fights_adds_up():
    merged, questions = merge(campaign(), looted("ford", "2027-01-01"), looted("crypt", "2027-01-02"))
    assert (questions, merged.stash.text) == ([], "Sword ×2, 10 gc")


def test_loot_of_one_fight_that_both_sides_collected_counts_once():
    merged, (question,) = merge(campaign(), looted("ford", "2027-01-01"), looted("ford", "2027-01-02"))
    assert (question.label, question.mine, merged.stash.text) == ("Stash", ["Sword, 5 gc"], "Sword, 5 gc")
