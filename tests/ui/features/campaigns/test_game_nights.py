"""A GM's window and a player's pass files back and forth."""

import json
from unittest.mock import patch

import pytest

from grimsheet.core.belongings.trading import give_item
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.library.keys import character_key, key_of
from grimsheet_ui.widgets import ask
from support.files import run, written
from support.library import on_disk
from support.pdf import fill
from support.window import User, settle

GAME = "demon-lord"
GEAR = ["Mule", {"name": "Tent", "inside": "Mule"}, {"name": "Ring", "gm_notes": "SECRET curse"}]
FORD = [
    {"kind": "campaign", "id": "c", "game": GAME, "name": "Ford", "gm_notes": "SECRET plot", "packs": ["Tale"]},
    {"kind": "encounter", "id": "e", "game": GAME, "name": "SECRET Ambush", "campaign": "c", "party": ["vex"]},
    {"kind": "pack", "game": GAME, "name": "Tale", "creature": [{"name": "SECRET Mayor"}], "item": [{"name": "Map"}]},
    {"game": GAME, "id": "vex", "name": "Vex", "campaign": "c", "played_by": "player", "gm_notes": "SECRET heir"}
    | {"ancestry": "Goblin", "coins": {"ss": 30}, "inventory": GEAR},
    {"game": GAME, "id": "oda", "name": "Oda", "campaign": "c", "played_by": "player"},
    {"game": GAME, "id": "tom", "name": "Tom", "campaign": "c", "played_by": "gm", "quick": {"kind": "SECRET spy"}}
    | {"companion": {"owner": "vex", "role": "Hireling"}},
]


@pytest.fixture
def gm(user, tmp_path):
    drop(user, written(tmp_path / "ford.json", FORD))
    return user


@pytest.fixture
def player(qtbot, tmp_path):
    player = User(tmp_path / "player.sqlite")
    yield player
    player.quit()


def drop(user, path):
    user.window.menus.import_files([path])
    settle()


def export(user, what, path):
    """Exports for players, or without a question where there is no secret."""
    user.editor.open("vex")
    user.menu("Export…")
    if what:
        user.choose("What", what)
    if user.front.for_players.isVisible():
        user.front.for_players.click()
    with patch.object(ask, "save_path", lambda *_: path):
        user.click("Export…")
    assert "SECRET" not in path.read_text(encoding="utf-8")
    return path


def edit(user, **changes):
    user.editor.open("vex")
    user.editor.apply("Edit", lambda vex: vex.but(**changes))


def vex(user):
    return user.editor.records.readable("vex")


def gear(character):
    return [item.name for item in character.inventory]


def test_two_game_nights(gm, player, tmp_path):
    drop(player, export(gm, "Campaign: Ford", tmp_path / "night 1.json"))
    assert sorted(listing.name for listing in player.editor.records.listings.values()) == ["Oda", "Tom", "Vex"]

    # After the first night the GM pays and levels Vex, while the player shops and writes.
    edit(gm, level=2, coins={"ss": 50})
    edit(player, coins={"ss": 26}, inventory=[*vex(player).inventory, "Lantern"], notes="Owes Oda.")
    drop(gm, export(player, "", tmp_path / "vex 1.json"))
    assert gm.front is gm.frame
    assert (vex(gm).level, vex(gm).coins.ss, vex(gm).notes) == (2, 46, "Owes Oda.")
    gm.editor.edit_document("Notes", Campaign, "c", lambda campaign: campaign.but(notes="Bring rope."))

    # The player has spent more by the time that the next file comes.
    edit(player, coins={"ss": 25})
    drop(player, export(gm, "Campaign: Ford", tmp_path / "night 2.json"))
    assert sorted(player.cells("Records that differ")) == ["Ford, Campaign · Merges by itself", "Vex, Merges by itself"]
    player.click("Merge")
    assert (vex(player).level, vex(player).coins.ss, player.editor.in_view.campaign.notes) == (2, 45, "Bring rope.")

    # On the second night both note Vex's damage, and the player scribbles in the GM notes.
    edit(gm, play={"damage": 4}, religion="The Old Faith")
    edit(player, play={"damage": 6}, gm_notes="scribble", inventory=vex(player).inventory[2:])
    player.menu("Export…")
    player.front.for_gm.click()
    with patch.object(ask, "save_path", lambda *_: tmp_path / "vex 2.json"):
        player.click("Export…")
    drop(gm, tmp_path / "vex 2.json")
    assert "Both sides changed 1 thing." in gm.words and not gm.front.ok.isEnabled()
    gm.click("Take the file’s: Play ▸ Damage")
    gm.click("Merge")
    merged = vex(gm)
    assert (merged.play.damage, merged.religion, merged.coins.ss) == (6, "The Old Faith", 45)
    assert (gear(merged), merged.gm_notes, merged.inventory[0].gm_notes) == (
        ["Ring", "Lantern"],
        "SECRET heir",
        "SECRET curse",
    )
    assert "scribble" in gm.words
    assert gm.editor.records.readable("tom").quick.kind == "SECRET spy"

    for again in ("vex 1.json", "vex 2.json"):
        drop(gm, tmp_path / again)
        assert gm.cells("Records that differ") == ["Vex, Stays as it is here"]
        gm.click("Merge")
    assert (gm.front, on_disk()["Vex"]) == (gm.frame, merged)
    gm.editor.steps.undo()
    assert (vex(gm).play.damage, gear(vex(gm))[0]) == (4, "Mule")


def test_last_weeks_sheet_undoes_no_level_and_makes_no_mule(gm, tmp_path):
    gm.library.remember("fillable", True)
    gm.editor.open("vex")
    sheet = gm.export_pdf(tmp_path / "vex.pdf")
    oda = gm.editor.records.readable("oda").but(inventory=vex(gm).inventory[:2], coins={"ss": 20})
    gm.editor.apply_all("Give", {"oda": oda})
    edit(gm, level=2, coins={"ss": 10}, inventory=vex(gm).inventory[2:])
    fill(sheet, {"character1.damage": "3", "character1.coins-ss": "30-4"})
    drop(gm, sheet)
    stored = on_disk()
    assert (stored["Vex"].level, stored["Vex"].play.damage, stored["Vex"].coins.ss) == (2, 3, 6)
    assert (gear(stored["Vex"]), gear(stored["Oda"])) == (["Ring"], ["Mule", "Tent"])


def test_importing_the_campaign_again_shows_its_differences_and_keeps_the_edits(gm, tmp_path):
    gm.editor.edit_document("Notes", Campaign, "c", lambda campaign: campaign.but(notes="Mondays"))
    drop(gm, tmp_path / "ford.json")
    gm.choose("Compare", "What replacing would change")
    assert gm.cells("Differences") == ["Notes Mondays → none"]
    gm.click("Merge")
    assert gm.editor.in_view.campaign.notes == "Mondays"
    drop(gm, tmp_path / "ford.json")
    gm.click("Replace")
    gm.restart()
    gm.click("Campaign details")
    gm.click("History…")
    gm.click_cell("History", [line.split(",")[0] for line in gm.cells("History")].index("Before an import"))
    gm.click("Restore")
    assert gm.editor.in_view.campaign.notes == "Mondays"


def test_the_command_names_what_both_changed_and_changes_nothing(gm, tmp_path):
    run("export", "Vex", "--for-player", "-o", file := tmp_path / "vex.json")
    edit(gm, notes="mine")
    records = json.loads(file.read_text(encoding="utf-8"))
    written(file, [records[0] | {"notes": "theirs", "level": 3}, *records[1:], {"game": GAME, "name": "New"}])
    before, done = on_disk(), run("import", file, "--merge")
    assert (done.exit_code, on_disk()) == (1, before)
    assert '"Vex": both sides changed Notes ("mine" here, "theirs" in the file)' in done.stderr


def test_a_mere_name_does_not_bring_back_a_deleted_companion(gm, tmp_path):
    file = export(gm, "", tmp_path / "vex.json")
    gm.editor.apply_changes("Delete", {character_key("tom"): None})
    assert run("import", file, "--merge").exit_code == 0
    assert sorted(on_disk()) == ["Oda", "Vex"]


def test_an_encounters_own_foes_come_back_from_the_trash(gm, tmp_path):
    wolf = {"name": "Wolf", "gm_notes": "SECRET", "quick": {"stats": {"health": 9}}}
    foes = [{"creature": "wolf", "own": wolf, "members": [{"number": 1, "play": {"damage": 4}}]}]
    drop(gm, written(tmp_path / "den.json", [FORD[1] | {"id": "den", "name": "Den", "foes": foes}]))
    den = gm.editor.records.documents(Encounter)["den"]
    gm.editor.apply_changes("Delete", {key_of(den): None})
    gm.restart()
    gm.menu("Trash…")
    gm.click_cell("Trash", 0)
    gm.click("Restore")
    assert gm.editor.records.documents(Encounter)["den"] == den
    assert (den.foes[0].own.gm_notes, den.foes[0].members[0].play.damage) == ("SECRET", 4)


def test_a_ring_that_both_gave_away_goes_to_one_person(gm, player, tmp_path):
    drop(gm, written(tmp_path / "ann.json", [FORD[4] | {"id": "ann", "name": "Ann"}]))
    drop(player, export(gm, "Campaign: Ford", tmp_path / "night.json"))
    for user, taker in ((gm, "ann"), (player, "oda")):
        sheets = [user.editor.records.evaluate(user.editor.records.readable(id)) for id in ("vex", taker)]
        user.editor.apply_documents("Give", {}, dict(zip(("vex", taker), give_item(*sheets, 2), strict=True)))
    drop(gm, export(player, "Campaign: Ford", tmp_path / "back.json"))
    assert "1 to Ann" in gm.words and "1 to Oda" in gm.words and not gm.front.ok.isEnabled()
    gm.click("Take the file’s: Given away ▸ Ring")
    gm.click("Merge")
    held = [gear(gm.editor.records.readable(id)) for id in ("vex", "ann", "oda")]
    assert held == [["Mule", "Tent"], [], ["Ring"]]
    assert gm.editor.records.readable("oda").inventory[0].gm_notes == "SECRET curse"
