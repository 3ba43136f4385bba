import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from grimsheet.content.catalog import offered
from grimsheet.games.daemonia import GAME
from grimsheet.games.daemonia.entries import Skill
from grimsheet_ui.theme.glyphs import paths
from support.games.daemonia import GROVE, TANGLED, daemon_record, hunter_record
from support.window import LEFT, settle

Key = Qt.Key


@pytest.fixture
def start(user):
    def start(record=None, **fields):
        user.have(record or daemon_record(**fields))
        user.turn_to("Skills")

    return start


def test_pointing_previews_lights_the_path_and_says_why(user, tree, start):
    start(corruptions=[GROVE])
    before = user.character
    tree.point("Heartwood")
    assert tree.lit == ["Sap", "Bark", "Heartwood"]
    assert tree.view.edges["sap", "bark"].lit and not tree.view.edges["sap", "resin"].lit
    assert "Locked: it needs Bark, level 5, corruption 2 and Resilience 6." in user.words
    assert "it needs Bark" in tree.view.accessibleDescription()
    tree.point("Sap")
    assert (user.would, user.character) == ({"Health": "+5"}, before)
    tree.move(QPoint(3, 200))
    assert (user.would, tree.lit) == ({}, [])


def test_clicks_take_only_what_can_be_taken(user, tree, start):
    start(corruptions=[GROVE])
    tree.click("Bark", "Bark", "Sap")
    assert (tree.ranks, tree.view.current) == ({}, "sap")
    tree.click("Sap", "Sap", "Thorn", "Thorn")
    assert tree.ranks == {"Sap": 2}
    user.click("Take anyway")
    assert tree.ranks == {"Sap": 2, "Thorn": 1}
    assert "3 skill points are used, but you have 2." in user.to_do


def test_a_first_click_on_a_taken_skill_only_selects_it(tree, start):
    start(skills=["Clot"])
    tree.click("Clot")
    assert (tree.ranks, tree.view.current) == ({"Clot": 1}, "clot")


def test_a_path_is_taken_with_its_attribute_points_and_refunded_in_one_step_each(user, tree, start):
    start(level=5, corruptions=[GROVE])
    before = user.character
    tree.click("Heartwood")
    assert "You can take it all now." in user.words
    user.click("Take the path")
    assert (tree.ranks, user.editor.sheet["resilience"]) == ({"Sap": 1, "Bark": 1, "Heartwood": 1}, 6)
    whole = user.character
    tree.click("Sap", button=Qt.MouseButton.RightButton)
    assert (set(tree.ranks.values()), user.editor.steps.stack.undoText()) == (
        {0},
        "Refund Sap and 2 skills that need it",
    )
    user.undo()
    assert user.character == whole
    user.undo()
    assert user.character == before


def test_by_keyboard(user, tree, start):
    start(corruptions=[GROVE])  # by a click on the tab, which hands the tree the keyboard
    for key in (Key.Key_Down, Key.Key_Down, Key.Key_Return, Key.Key_Right, Key.Key_Space):
        user.press(key)
    assert tree.ranks == {"Sap": 1, "Resin": 1}
    user.press(Key.Key_Delete)
    assert tree.ranks == {"Sap": 1, "Resin": 0}
    user.press(Key.Key_Tab)
    assert user.frame.focusWidget() is user.find("Take")


def test_the_arrows_reach_every_skill(user, tree, start):
    start()
    view, seen, waiting = tree.view, {"clot"}, ["clot"]
    while waiting:
        origin = waiting.pop()
        for key in (Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down):
            view.current = origin
            QTest.keyClick(view, key)
            waiting += {view.current} - seen
            seen.add(view.current)
    assert seen == view.nodes.keys()


def test_zoom_pan_and_fit(user, tree, start):
    start()
    view = tree.view
    fitted = view.zoom
    assert all(view.viewport().rect().contains(view.position_of(key)) for key in view.nodes)
    user.click("Zoom in")
    user.click("Zoom in")
    assert view.zoom == pytest.approx(fitted * 1.25**2)
    at = view.position_of("clot")
    QTest.mousePress(view.viewport(), LEFT, pos=at)
    tree.move(at + QPoint(40, 30), LEFT)
    QTest.mouseRelease(view.viewport(), LEFT, pos=at + QPoint(40, 30))
    assert (view.position_of("clot"), tree.ranks) == (at + QPoint(40, 30), {})
    user.press(Key.Key_0, on=view)
    assert view.zoom == fitted


def test_search_finds_across_trees(user, tree, start):
    start(level=5, corruptions=["Hemomancy", "Accumbra"])
    user.type("Search skills", "posses", enter=True)
    assert (tree.view.tree.name, tree.view.current, tree.view.hasFocus()) == ("Accumbra", "possession", True)
    assert tree.view.nodes["haunt"].opacity() < 1


def test_to_do_leads_to_the_skill(user, tree):
    user.have(hunter_record(points={"agility": 5}, skills=["Rally", "Calcify"]))
    user.click_cell("To do", 0)
    assert (tree.view.current, tree.view.nodes["calcify"].node.broken, tree.view.hasFocus()) == ("calcify", True, True)
    user.press(Key.Key_Delete)
    assert user.to_do == ["Spend 1 skill point."]


def test_every_problem_of_a_tangled_character_leads_somewhere(user):
    user.have(TANGLED)
    for problem in user.editor.sheet.problems:
        user.window.character_view.start()
        user.window.character_view.go_to(problem.place)
        focused = user.frame.focusWidget()
        assert focused.isVisible() and user.window.character_view.tabs.isAncestorOf(focused), problem
        assert not user.frame.grab().isNull()


def test_every_built_in_skill_has_a_picture():
    assert {skill.glyph for skill in offered(GAME, Skill)} <= paths().keys()


def test_a_fitted_tree_scrolls_down_but_not_sideways(user, tree, start):
    start(hunter_record())
    for width in (1334, 1366):
        user.frame.resize(width, 704)
        settle()
        assert tree.view.verticalScrollBar().isVisible() and not tree.view.horizontalScrollBar().isVisible()
