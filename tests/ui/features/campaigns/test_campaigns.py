import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from grimsheet.content.catalog import packs_of
from grimsheet.core.model.rule_set import RuleSet
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.library.backups import back_up
from grimsheet.library.store import Library
from grimsheet_ui.state.pack_edits import change_pack
from grimsheet_ui.widgets import ask
from support.files import run, written

GAME = "demons-of-light"
PACK = f'name = "Ours"\ngame = "{GAME}"\n[[item]]\nname = "Coat"\nslots = 2'


def drop(user, path):
    user.window.menus.import_files([path])


def contents():
    with Library() as library:
        characters = [library.load(one.id) for one in library.listings()]
        return {one.name: one for one in (*characters, *library.documents.all().values(), *library.packs.of(GAME))}


@pytest.fixture
def vale(user, tmp_path):
    """Odo is a player's and the Ghoul the GM's. Stray is in no campaign."""
    (tmp_path / "ours.toml").write_text(PACK)
    run("pack", "import", tmp_path / "ours.toml")
    user.have({"game": GAME, "name": "Stray"})
    assert not user.window.roster.switcher.isVisible()
    user.menu("New campaign…")
    user.type("Campaign name", "Vale", enter=True)
    user.type("Campaign notes", "Fridays")
    user.type("Campaign GM notes", "SECRET plot")
    user.click("Close")
    user.have({"game": GAME, "name": "SECRET Ghoul"})
    encounter = Encounter(game=GAME, name="SECRET Barrow", campaign=user.editor.in_view.campaign.id).adding(
        user.character, 4
    )
    drop(user, written(tmp_path / "odo.json", {"game": GAME, "name": "Odo"}))
    user.editor.apply("Notes", lambda one: one.but(gm_notes="SECRET curse"))
    user.editor.apply_documents("Add", {encounter.id: encounter.but(party=[user.character.id])})
    return user.editor.in_view.campaign


def test_the_switcher_lists_one_campaign_across_a_restart(user, vale):
    user.restart()
    assert user.cells("Characters") == ["Party, a group of 1", "Odo", "NPCs, a group of 1", "SECRET Ghoul"]
    user.choose("Campaign", "All characters")
    assert user.cells("Characters") == ["Odo", "SECRET Ghoul", "Stray"]
    user.click_cell("Characters", 2)
    user.menu("Move to campaign…")
    user.click("Move")
    user.choose("Campaign", "Vale")
    assert user.cells("Characters")[:3] == ["Party, a group of 2", "Odo", "Stray"]


def test_the_table_and_export_all_keep_to_the_campaign_in_view(user, vale, tmp_path, monkeypatch):
    monkeypatch.setattr(ask, "save_path", lambda *_: tmp_path / "all.json")
    user.menu("Table of everyone")
    assert user.cells("Table of characters") == ["Odo", "SECRET Ghoul"] and "Vale" in user.words
    user.export("Campaign: Vale", audience="gm")
    written = (tmp_path / "all.json").read_text(encoding="utf-8")
    assert "SECRET Barrow" in written and "Odo" in written and "Stray" not in written
    user.editor.turn_to_campaign("")
    assert user.cells("Table of characters") == ["Odo", "SECRET Ghoul", "Stray"]
    user.export("Whole library", audience="gm")
    assert "Stray" in (tmp_path / "all.json").read_text(encoding="utf-8")


def test_the_table_of_fate_is_the_campaigns(user, vale):
    user.click("Table of Fate")
    user.click_cell("Table of Fate", 0, 1)
    QTest.keyClicks(user.front.focusWidget(), "4")
    user.click("Apply")
    stored = contents()
    assert [bool(stored[name].house_rules) for name in ("Vale", "Odo", "SECRET Ghoul", "Stray")] == [1, 1, 1, 0]
    assert user.library.packs.for_new(GAME) is None
    user.click("Undo")
    assert not any(contents()[name].house_rules for name in ("Vale", "Odo", "SECRET Ghoul"))


def test_a_backup_holds_campaigns_and_encounters(user, vale):
    with Library(back_up(user.library.path).path) as backup:
        assert sorted(one.name for one in backup.documents.all().values()) == ["SECRET Barrow", "Vale"]


def test_a_character_of_another_game_does_not_join_and_is_shown(user, vale):
    user.have({"game": "daemonia", "name": "Vex"})
    assert user.character.campaign is None
    assert "Vex" in user.cells("Characters")


def test_rules_are_previewed_then_reach_all_its_characters_and_new_ones(user, vale):
    user.click("Campaign details")
    user.click("Change…")
    rules = user.front
    at, rule = next(
        (at, one)
        for at, one in enumerate(rules.list.rows)
        if type(one.figure.value) is int and not one.figure.fixed and not one.words
    )
    rules.list.setCurrentIndex(rules.list.source.index(at, 0))
    user.type(rule.figure.label, str(rule.figure.value + 1))
    rules.value.finish()
    wanted = {rule.key: rule.figure.value + 1}
    assert [RuleSet.of(one.after).figures for one in rules.effects.rows] == [wanted, wanted]
    assert not contents()["Odo"].house_rules
    user.click("Apply to 2 characters")
    user.click("Close")
    user.have({"game": GAME, "name": "Late"})
    ruled = [name for name, one in contents().items() if getattr(one, "house_rules", ())]
    assert sorted(ruled) == ["Late", "Odo", "SECRET Ghoul", "Vale"]
    user.editor.steps.undo()
    user.editor.steps.undo()
    assert not any(getattr(one, "house_rules", ()) for one in contents().values())


def test_its_characters_pick_from_the_ticked_packs_and_a_renamed_pack_stays(user, vale):
    change_pack(user.editor, "Rename", GAME, "Ours", lambda pack: pack.renamed("Theirs"))
    assert [one.name for one in packs_of(user.editor.sheet.game)] == ["Theirs"]
    user.click("Campaign details")
    user.press(Qt.Key.Key_Space, on=user.find("Theirs"))
    assert packs_of(user.editor.sheet.game) == []
    assert [one.name for one in packs_of(user.editor.records.evaluate(contents()["Stray"]).game)] == ["Theirs"]


def test_renaming_a_group_leaves_other_campaigns_alone(user, vale):
    both = [contents()[name].but(group="Crypt") for name in ("Odo", "Stray")]
    user.editor.apply_all("Group", {one.id: one for one in both})
    user.menu("Rename a group…")
    user.type("New name", "Tomb", enter=True)
    assert [contents()[name].group for name in ("Odo", "Stray")] == ["Tomb", "Crypt"]


def test_the_players_file_holds_no_secret_and_blanks_none(user, vale, tmp_path, monkeypatch):
    path = tmp_path / "players.json"
    monkeypatch.setattr(ask, "save_path", lambda *_: path)
    user.click("Campaign details")
    user.click("Export…")
    user.export(audience="players")
    assert [one["name"] for one in json.loads(path.read_text(encoding="utf-8"))] == ["Vale", "Ours", "Odo"]
    assert "SECRET" not in path.read_text(encoding="utf-8")
    before = contents()
    assert run("import", path, "--replace").exit_code == 0
    assert contents() == before


def test_the_whole_file_comes_back_as_one_step(user, vale, tmp_path):
    path, before = tmp_path / "vale.json", contents()
    assert run("export", "--campaign", "vale", "--gm-notes", "-o", path).exit_code == 0
    while user.editor.steps.stack.canUndo():
        user.editor.steps.undo()
    drop(user, path)
    del before["Stray"]
    assert contents() == before
    assert user.editor.in_view.campaign == vale
    user.editor.steps.undo()
    assert list(contents()) == ["Ours"]


def test_a_command_imports_it_elsewhere_and_keeps_both_apart(user, vale, tmp_path, monkeypatch):
    path = tmp_path / "vale.json"
    run("export", "--campaign", "Vale", "--gm-notes", "-o", path)
    monkeypatch.setenv("GRIMSHEET_LIBRARY", str(tmp_path / "other.sqlite"))
    assert run("import", path).exit_code == 0
    assert contents()["Ours"].kinds["item"][0].slots == 2
    path.write_text(path.read_text(encoding="utf-8").replace("Fridays", "Mondays"))
    assert "Add --merge, --keep-both or --replace" in run("import", path).output
    assert run("import", path, "--keep-both").exit_code == 0
    with Library() as library:
        campaign_of = {one.id: one.campaign for one in library.listings()}
        assert sorted(one.notes for one in library.documents.of(Campaign).values()) == ["Fridays", "Mondays"]
        encounters = library.documents.of(Encounter).values()
    assert len(campaign_of) == 4
    assert [{campaign_of[id] for id in one.character_ids} for one in encounters] == [
        {one.campaign} for one in encounters
    ]


def test_a_bad_record_is_named_and_nothing_comes_in(library_path, tmp_path):
    campaign = {"kind": "campaign", "game": GAME, "name": "Vale"}
    bad = {**campaign, "name": "Fen", "house_rules": [{"figure": "nonsense", "value": 1}]}
    result = run("import", written(tmp_path / "bad.json", [campaign, bad]))
    assert 'record 2 ("Fen")' in result.output
    assert "not a figure of this game" in result.output
    assert contents() == {}


def test_a_campaigns_creature_shows_its_difficulty_and_no_level(user):
    user.have({"game": "demon-lord", "name": "Stray"})
    user.menu("New campaign…")
    user.type("Campaign name", "Vale", enter=True)
    user.click("Close")
    user.have({"game": "demon-lord", "name": "Ogre", "quick": {"stats": {"difficulty": 100}}})
    user.click("Campaign details")
    (ogre,) = user.cells("NPCs")
    assert ogre.startswith("Ogre, Difficulty 100")
