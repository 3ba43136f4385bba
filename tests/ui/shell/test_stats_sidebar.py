from PySide6.QtWidgets import QLabel, QPushButton

from grimsheet.files.characters import examples
from grimsheet.games import GAMES
from grimsheet.text.words import fold
from grimsheet_ui.games.daemonia.tree.view import TreeView
from grimsheet_ui.shell.stats_sidebar import StatsSidebar
from support.window import settle


def test_a_long_preview_is_all_in_view(user):
    def shown(kind):
        return [widget for widget in user.frame.findChildren(kind) if widget.isVisible()]

    hunter = next(character for character in examples(GAMES["daemonia"]) if character.name == "Maren Holt")
    user.editor.open(user.editor.add("Add", [hunter])[0])
    settle()
    user.turn_to("Skills")
    shown(TreeView)[0].select(fold("One Breath, Six Arrows"))
    settle()
    user.point(next(button.text() for button in shown(QPushButton) if button.text().startswith("Take")))
    preview = shown(StatsSidebar)[0].what_if
    settle()
    assert "dealt" in preview.fight.text()
    assert preview.broken.text()
    for line in filter(QLabel.isVisible, preview.findChildren(QLabel)):
        assert line.visibleRegion().boundingRect().height() >= line.heightForWidth(line.width())


def test_to_do_ends_on_a_whole_row_above_a_preview(user):
    user.have({"game": "demons-of-light", "level": 2})
    sidebar = user.window.character_view.sidebar
    to_do, whole = sidebar.to_do, sidebar.to_do.height()
    user.point("Level up")
    settle()
    assert to_do.mapTo(sidebar, to_do.rect().bottomLeft()).y() < sidebar.what_if.y()
    ends = [to_do.visualRect(to_do.source.index(row, 0)).bottom() + 1 for row in range(len(to_do.rows))]
    assert to_do.viewport().height() in ends
    user.editor.preview()
    settle()
    assert to_do.height() == whole


def test_ammo_shares_one_row_with_its_most(user):
    user.have({"game": "daemonia", "kind": "hunter", "inventory": [{"name": "Arrows", "quantity": 12}]})
    sidebar = user.window.character_view.sidebar
    assert [row.spoken for row in sidebar.stats.rows if "mmo" in row.label] == ["Ammo 12 / 20"]
    assert not sidebar.tracks.rows
