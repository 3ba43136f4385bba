import re
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QTextDocument

import grimsheet_ui
from grimsheet.games import GAMES
from grimsheet_ui.features.help.manual import manual_folder, read_manual
from support.games.demons_of_light import YSOLDE
from support.window import settle

F1 = Qt.Key.Key_F1


def exists(address):
    name, _, anchor = address.partition("#")
    page = read_manual().get(name)
    return page is not None and (not anchor or anchor in [one.anchor for one in page.sections])


def top_line(user):
    settle()
    return user.front.view.cursorForPosition(QPoint(20, 20)).block().text()


def test_each_pages_first_line_is_its_heading():
    for page in read_manual().values():
        assert (page.title, page.heading.address) == (page.sections[0].title, page.sections[0].address)


def test_every_page_and_heading_that_the_program_names_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(grimsheet_ui.__file__).parent.rglob("*.py"))
    named = {*re.findall(r'"([\w-]+\.md(?:#[^"]+)?)"', source), *(f"{key}.md" for key in GAMES)}
    assert len(named) > 10
    assert sorted(address for address in named if not exists(address)) == []


def test_every_link_finds_its_page_and_heading_within_the_manual():
    links = [(page.name, link) for page in read_manual().values() for link in re.findall(r'href="([^":]*)"', page.html)]
    assert [(name, link) for name, link in links if not exists(name + link if link[0] == "#" else link)] == []


def test_the_manual_and_the_wheel_hold_all_of_docs_but_the_developers_pages():
    project = tomllib.loads((manual_folder().parent / "pyproject.toml").read_text(encoding="utf-8"))
    left_out = {Path(path).name for path in project["tool"]["hatch"]["build"]["targets"]["wheel"]["exclude"]}
    assert {"architecture.md", "adding-a-game.md", "methods.md", "speed.md", "releasing.md"} <= left_out
    assert set(read_manual()) == {path.name for path in manual_folder().glob("*.md")} - left_out


def test_f1_opens_the_contents_from_the_start_page(user):
    user.press(F1)
    assert top_line(user) == user.cells("Contents")[0] == "The Grimsheet manual"


@pytest.mark.parametrize(("tab", "title"), [("Sheet", "Demons of Light"), ("Play", "At the table")])
def test_f1_opens_the_page_of_the_tab_in_view(user, tab, title):
    user.have(YSOLDE)
    user.turn_to(tab)
    user.press(F1)
    assert top_line(user) == title


def test_f1_works_over_a_modal_dialog_at_its_own_heading(user):
    user.menu("Generate NPCs…")
    generator = user.front
    user.press(F1)
    assert top_line(user) == "The generator"
    assert user.front.parent() is generator
    user.press(Qt.Key.Key_Escape)
    assert user.front is generator


def test_pictures_are_there_and_fit(user):
    user.press(F1)
    user.front.go_to("window.md")
    view = user.front.view
    names = re.findall(r'<img src="([^"]+)"', view.toHtml())
    pictures = [view.document().resource(QTextDocument.ResourceType.ImageResource, QUrl(name)) for name in names]
    assert pictures and all(300 < picture.width() < view.viewport().width() for picture in pictures)
    assert view.horizontalScrollBar().maximum() == 0


def test_search_lists_sections_and_marks_the_words(user):
    user.press(F1)
    user.type("Search the manual", "THE bestiary")
    assert user.cells("Contents")[0] == top_line(user) == "The bestiary"
    assert {mark.cursor.selectedText().lower() for mark in user.front.view.extraSelections()} == {"the", "bestiary"}
    user.type("Search the manual", "<b>(zzz")
    assert user.cells("Contents") == [] and "nothing with those words" in user.words


def test_links_stay_inside_and_back_returns(user, monkeypatch):
    monkeypatch.setattr(QDesktopServices, "openUrl", None)
    user.press(F1)
    view = user.front.view
    view.anchorClicked.emit(QUrl("gm.md#creatures"))
    assert top_line(user) == "Creatures"
    view.anchorClicked.emit(QUrl("https://example.invalid/gm.md"))
    assert top_line(user) == "Creatures" and "leads out of the manual" in user.words
    user.click("Back")
    assert top_line(user) == "The Grimsheet manual"


def test_the_list_of_keys_has_the_menus_keys_and_the_others(user):
    user.menu("Keys")
    text = user.front.view.toPlainText()
    assert re.search(r"G\s+GM\s+Generate NPCs", text) and "Getting around" in text
