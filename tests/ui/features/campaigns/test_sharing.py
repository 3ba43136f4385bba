"""Whose a character is, what the Export dialog asks, and what the players' file brings them."""

import json

import pytest

import grimsheet
from grimsheet.core.model.character import PlayedBy, likely_player
from grimsheet.library.store import Library
from grimsheet_ui.widgets import ask
from support.files import run, written
from support.library import on_disk
from support.pdf import pdf_text
from support.window import clicking

GAME = "demon-lord"
FORD = [
    {"kind": "campaign", "id": "c", "game": GAME, "name": "Ford", "gm_notes": "The mayor did it"},
    {"kind": "encounter", "id": "e", "game": GAME, "name": "Ambush", "campaign": "c"},
    {"game": GAME, "id": "vex", "name": "Vex", "campaign": "c", "played_by": "player", "tags": ["Heir"]}
    | {"inventory": [{"name": "Anvil", "gm_notes": "Cursed"}]},
    {"game": GAME, "id": "tom", "name": "Tom", "campaign": "c", "played_by": "gm", "quick": {"kind": "doppelganger"}}
    | {"companion": {"owner": "vex", "role": "Hireling"}},
    {"game": GAME, "id": "mule", "name": "Mule", "campaign": "c", "quick": {"kind": "beast"}, "companion": "vex"},
    {"game": GAME, "id": "wolf", "name": "Wolf", "campaign": "c", "quick": {}},
]
MINE = """name = "My content"
game = "demon-lord"
[[spell]]
name = "{}"
tradition = "Air"
gm_notes = "It draws the storm"
[[item]]
name = "Crown of the heir"
"""


@pytest.fixture
def ford(tmp_path):
    assert run("import", written(tmp_path / "ford.json", FORD)).exit_code == 0
    return tmp_path / "ford.json"


def test_the_dialog_lists_what_stays_behind_and_waits_for_an_answer(ford, user):
    user.editor.open("vex")
    user.menu("Export…")
    user.choose("What", "Campaign: Ford")
    assert dict(user.front.secrets.rows) == {
        "Ford": "GM notes",
        "Ambush": "the whole encounter",
        "Vex": "tags and GM notes on Anvil",
        "Tom": "all but the name and role",
        "Wolf": "the whole character",
    }
    assert not user.front.ok.isEnabled()
    user.front.for_players.click()
    assert user.front.ok.isEnabled() and "3 characters (Vex, Tom and Mule)" in user.words


def test_without_a_secret_it_does_not_ask(user):
    user.have({"game": GAME, "name": "Oda"})
    user.menu("Export…")
    assert user.front.ok.isEnabled() and "Who is the file for?" not in user.words


def test_the_gms_companion_is_a_name_on_its_owners_sheet_unless_it_is_named(ford, tmp_path):
    pdf = tmp_path / "a.pdf"
    assert '"Tom"' in run("pdf", ford, "-o", pdf).stdout
    assert "Tom (hireling)" in pdf_text(pdf) and "doppelganger" not in pdf_text(pdf).lower()
    kinds = {character.name: character.quick and character.quick.kind for character in grimsheet.load(pdf)}
    assert (kinds["Tom"], kinds["Mule"]) == (None, "beast")
    run("export", "Vex", "Tom", "--for-player", "-o", out := tmp_path / "a.json")
    assert "doppelganger" in out.read_text(encoding="utf-8")


def test_the_gms_printout_has_the_notes_of_entries(ford, tmp_path):
    run("pdf", ford, "--gm", "-o", tmp_path / "a.pdf")
    assert "Anvil: Cursed" in pdf_text(tmp_path / "a.pdf")


def test_players_get_my_contents_spells_beside_their_own(ford, tmp_path, monkeypatch):
    pack, out = tmp_path / "mine.toml", tmp_path / "players.json"
    pack.write_text(MINE.format("Squall"))
    run("pack", "import", pack)
    run("export", "--campaign", "Ford", "--for-player", "-o", out)
    assert "Crown" not in out.read_text(encoding="utf-8") and "draws the storm" not in out.read_text(encoding="utf-8")
    monkeypatch.setenv("GRIMSHEET_LIBRARY", str(tmp_path / "player.sqlite"))
    pack.write_text(MINE.format("Breeze"))
    run("pack", "import", pack)
    assert run("import", out).exit_code == 0
    with Library() as library:
        spells = {pack.name: list(pack.named("spell")) for pack in library.packs.of(GAME)}
    assert spells == {"My content": ["breeze"], "GM’s content for Ford": ["squall"]}
    assert json.loads(out.read_text(encoding="utf-8"))[0]["packs"] == ["GM’s content for Ford"]


def test_whose_is_changed_on_the_page_and_undone(ford, user):
    user.editor.open("vex")
    assert user.find("Whose").currentText() == "A player’s"
    user.choose("Whose", "A player’s")
    assert on_disk()["Tom"].played_by is PlayedBy.GM
    user.choose("Whose", "The GM’s")
    assert [on_disk()[name].played_by for name in ("Vex", "Mule")] == [PlayedBy.GM] * 2
    user.editor.steps.undo()
    assert user.find("Whose").currentText() == "A player’s"


def test_gm_notes_make_nobody_a_foe(user):
    user.have({"game": GAME, "name": "Oda", "gm_notes": "The heir"})
    assert likely_player(user.character) is PlayedBy.PLAYER


@pytest.mark.parametrize(("answer", "whose"), [("The GM’s", "gm"), ("A player’s", "player"), (None, None)])
def test_in_a_campaign_new_asks(ford, user, monkeypatch, answer, whose):
    monkeypatch.setattr(ask, "choose", clicking(answer))
    user.editor.turn_to_campaign("c")
    user.menu("New character…")
    user.window.start_page.cards[GAME].new.click()
    assert [made.played_by for made in on_disk().values() if not made.name] == ([whose] if whose else [])


@pytest.mark.parametrize("suffix", ["json", "csv", "xlsx", "pdf"])
def test_each_kind_of_file_remembers_the_version_that_it_left_as(ford, user, tmp_path, suffix):
    path = tmp_path / f"vex.{suffix}"
    user.editor.open("vex")
    user.editor.apply("Earn", lambda vex: vex.but(coins={"ss": 5}))
    if suffix == "pdf":
        user.export_pdf(path)
    else:
        run("export", "Vex", "--for-player", "-o", path)
    user.editor.apply("Level", lambda vex: vex.but(level=2, coins={"ss": 9}))
    before = on_disk()
    assert grimsheet.load(path)[0].left_as.versions
    assert run("import", path, "--merge").exit_code == 0
    assert on_disk() == before
