"""The night's packet in the window."""

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from grimsheet.core.model.character import NpcType
from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.files import night
from grimsheet.games import GAMES
from grimsheet_ui.widgets import ask
from support.files import run
from support.night import Evening
from support.pdf import page_texts, pdf_text
from support.window import LEFT, settle

OPEN = "The night’s packet"


@pytest.fixture
def out(tmp_path, monkeypatch):
    path = tmp_path / "out.pdf"
    monkeypatch.setattr(ask, "save_path", lambda *_: path)
    return path


@pytest.fixture
def evening(tmp_path, request):
    made = Evening(GAMES["demon-lord"], town=3)
    made.guard = made.guard.but(inventory=[{"name": "Whistle"}])
    assert run("import", made.write(tmp_path / "ford.json")).exit_code == 0
    request.getfixturevalue("user").choose("Campaign", "Ford")
    return made


def previewed(user, qtbot):
    settle()
    preview = user.front.preview
    qtbot.waitUntil(lambda: not preview.busy, timeout=30_000)
    document = preview.view.document()
    return " ".join(" ".join(document.getAllText(page).text().split()) for page in range(document.pageCount()))


def export(user, qtbot):
    user.click("Export PDF…")
    qtbot.waitUntil(lambda: user.front is user.frame, timeout=30_000)


def toggle(user, text):
    tree = user.find("What to print")
    (item,) = tree.findItems(text, Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive)
    box = tree.visualItemRect(item)
    box.setWidth(26)
    QTest.mouseClick(tree.viewport(), LEFT, pos=box.center())


def test_all_is_ticked_at_first_and_the_preview_follows_without_playing_again(evening, user, out, qtbot, monkeypatch):
    played, forecasts = [], night.forecasts
    monkeypatch.setattr(night, "forecasts", lambda lineup, *more: played.append(lineup) or forecasts(lineup, *more))
    user.click(OPEN)
    first, second, _ = evening.town
    assert all(name in previewed(user, qtbot) for name in ("Ambush", "Old Grell", first.name, "hums near the crypt"))
    assert first.gm_notes in previewed(user, qtbot) and "left out" not in user.words
    user.click("Include GM notes")
    assert first.gm_notes not in previewed(user, qtbot) and "secrets are left out" in user.words
    user.click("Include GM notes")
    for text in ("Ambush", second.name, "Handouts of items"):
        toggle(user, text)
        assert "Old Grell" in previewed(user, qtbot)
    export(user, qtbot)
    text = pdf_text(out)
    assert first.gm_notes in text and not any(gone in text for gone in ("Ambush", second.name, "hums near the crypt"))
    assert [lineup.encounter.name for lineup in played] == ["Ambush", "Crypt"]
    user.menu("Print or PDF…")
    assert not user.front.choices.gm.isChecked()


def test_players_sheets_come_last_when_ticked_and_the_dialog_has_the_games_accent(evening, user, out, qtbot):
    user.click(OPEN)
    assert user.front.property("accent") == "demon-lord" and "Maneuvers" not in previewed(user, qtbot)
    toggle(user, evening.party[1].name)
    export(user, qtbot)
    assert evening.party[1].name in page_texts(out)[-1] and pdf_text(out).count("Page 1 of") == 1


def test_a_heading_unticks_all_under_it(evening, user, qtbot):
    user.click(OPEN)
    toggle(user, "NPCs")
    assert not any(person.name in previewed(user, qtbot) for person in evening.town)


def test_cancelling_writes_nothing(evening, user, out, qtbot):
    user.click(OPEN)
    dialog = user.front
    dialog.export.click()
    dialog.cancel.click()
    qtbot.waitUntil(dialog.export.isEnabled, timeout=30_000)
    assert user.front is dialog and not out.exists()


def test_it_needs_a_campaign_and_says_when_that_is_empty(user, qtbot):
    assert not user.window.roster.night.isVisible()
    user.editor.apply_documents("Start", {"c": Campaign(id="c", game="daemonia", name="Ford")})
    user.editor.turn_to_campaign("c")
    user.click(OPEN)
    qtbot.waitUntil(lambda: not user.front.preview.busy)
    assert "nothing to print" in user.words and not user.front.export.isEnabled()


def test_an_encounters_loot_has_handouts_of_which_any_can_be_unticked(evening, user, out, qtbot):
    user.window.menus.encounters.show("b")
    user.menu("Print or PDF…")
    assert "Silver Key" in previewed(user, qtbot)
    user.click("Include GM notes")
    user.click("Handouts of items")
    user.click_cell("Sections", user.cells("Sections").index("Whistle"))
    export(user, qtbot)
    assert "hums near the crypt" in pdf_text(out) and "Whistle" not in pdf_text(out) and "abbot" not in pdf_text(out)


class Clicks(QObject):
    """Counts each press of the mouse once, however many parents it reaches."""

    def __init__(self):
        super().__init__()
        self.times = set()
        QApplication.instance().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.MouseButtonPress and isinstance(watched, QWidget):
            self.times.add(event.timestamp())
        return False


@pytest.mark.parametrize("game", GAMES)
def test_from_an_empty_campaign_to_a_printed_packet_takes_at_most_25_clicks(user, game, out, qtbot):
    user.editor.apply_documents("Start", {"c": Campaign(id="c", game=game, name="Ford")})
    user.editor.turn_to_campaign("c")
    clicks = Clicks()
    for name in ("Generate NPCs", "Four pregens", "Keep", "Generate NPCs", "A town of twelve", "Keep"):
        user.click(name)
    for name in ("Encounters", "Make an encounter", "Generate…"):
        user.click(name)
    user.choose("Role", "Minion")
    for name in ("Add as foes", "New encounter", "Generate…", "One boss", "Add as foes", "Characters"):
        user.click(name)
    user.click(OPEN)
    export(user, qtbot)
    QApplication.instance().removeEventFilter(clicks)
    # The drop-down takes two clicks, and the system's dialog for saving one. The test stands in for both.
    assert 17 <= len(clicks.times) <= 25 - 3

    everyone = user.editor.records.characters(user.editor.records.listings)
    town = [person for person in everyone if person.npc_type is NpcType.COMMONER]
    pages, fights = page_texts(out), user.editor.records.documents(Encounter).values()
    foes = [*everyone, *(foe for fight in fights for foe in fight.own_creatures.values())]
    (boss,) = (foe for foe in foes if foe.npc_type is NpcType.BOSS)
    assert len(town) == 12 and all(person.gm_notes in " ".join(pages) for person in town)
    assert len(fights) == 2 and sum("fights played" in page for page in pages) == 2
    assert all(fight.title in pages[0] for fight in fights) and boss.name in pages[0]


def test_the_preview_forecasts_only_the_first_encounters_and_the_file_has_all(evening, user, qtbot, out, monkeypatch):
    monkeypatch.setattr(night, "FIGHTS", 10)
    more = {id: evening.ambush.but(id=id, name=f"Skirmish {id.upper()}") for id in "xyz"}
    user.editor.apply_documents("Add", more)
    user.click(OPEN)
    shown = previewed(user, qtbot)
    assert "Skirmish Y" in shown and "Skirmish Z" not in shown
    assert "The first 4 of 5 encounters are shown" in user.words
    user.click("Export PDF…")
    qtbot.waitUntil(out.exists, timeout=30_000)
    assert "Skirmish Z" in pdf_text(out)


def test_a_fight_that_has_ended_starts_unticked_and_one_under_way_does_not(evening, user, qtbot):
    for id in ("a", "b"):
        user.window.menus.encounters.show(id)
        user.click("Start the fight")
    user.click("End the fight")
    user.click("End the fight")
    user.menu(f"{OPEN}…")
    assert "Ambush" in previewed(user, qtbot) and "Crypt" not in previewed(user, qtbot)
    toggle(user, "Already fought")
    assert "Crypt" in previewed(user, qtbot)
