"""What the manual's pictures show. A scene starts from an empty library, and yields each picture's name."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import offered
from grimsheet.core.model.creature import Creature
from grimsheet.files.characters import examples
from grimsheet.games import GAMES
from grimsheet.text.words import fold
from grimsheet_ui.games.daemonia.tree.view import TreeView
from support.book import PAGE
from support.encounter_screen import FOES, damage, select
from support.play import click_line
from support.window import LEFT, User, settle

TRAVELLER = {
    "game": "demon-lord",
    "name": "Vex",
    "options": {"edition": "released"},
    "ancestry": "Goblin",
    "coins": {"ss": 2, "cp": 4},
    "inventory": [
        {"name": "Dagger", "equipped": True},
        "Backpack",
        {"name": "Rope", "inside": "Backpack"},
        {"name": "Healing Potion", "quantity": 2, "inside": "Backpack"},
        "Mule",
        {"name": "Tent", "inside": "Mule"},
        {"name": "Rations", "quantity": 7, "inside": "Mule"},
        {"name": "Chest", "carried": False},
    ],
}


def _open_example(user: User, name: str) -> None:
    """Fills the roster with all the examples, and opens this one."""
    everyone = [character for game in GAMES.values() for character in examples(game)]
    ids = user.editor.add("Add", everyone)
    user.editor.open(ids[[one.name for one in everyone].index(name)])
    settle()


def _wait_while(is_busy: Callable[[], bool]) -> None:
    while True:
        time.sleep(0.5)  # unlike qWait, it lets the window's other threads run
        settle()
        if not is_busy():
            return


def window(user: User) -> Iterator[str]:
    _open_example(user, "Ysolde Varn")
    user.find("Characters").setFocus()
    user.point("Level up")
    yield "window"


def player(user: User) -> Iterator[str]:
    """Follows the player's guide."""
    user.click("New Shadow of the Demon Lord character")
    user.type("Name", "Vex", enter=True)
    user.click("Goblin")
    yield "player-choice"
    user.click("Choose")
    user.click("Level up")
    user.click("Finish for me…")
    user.click("Finish")
    user.click_cell("Key numbers", list(user.sidebar).index("Defense"))
    yield "player-explain"
    user.front.reject()
    user.click("Print")
    _wait_while(lambda: user.front.preview.busy)
    yield "player-print"
    user.click("Close")
    user.turn_to("Play")
    user.type("Your own dice", "14", enter=True)
    yield "player-play"


def gm(user: User) -> Iterator[str]:
    """Follows the GM's guide."""
    user.menu("New campaign…")
    user.type("Campaign name", "The Drowned Ford")
    user.choose("Game", "Shadow of the Demon Lord")
    for name in ("Start it", "Close", "Generate NPCs", "Four pregens", "Keep", "Generate NPCs", "A town of twelve"):
        user.click(name)
    yield "gm-town"
    for name in ("Keep", "Encounters", "Make an encounter"):
        user.click(name)
    user.type("Encounter name", "Ambush at the ford", enter=True)
    user.click("Minions…")
    user.choose("Theme", "Bandits")
    user.click("Add")
    user.click("New encounter")
    user.type("Encounter name", "The toll house", enter=True)
    user.click("Minions…")
    user.choose("Role", "Boss")
    user.click("Add")
    user.type("ss of the loot", "30", enter=True)
    user.click("Add an item…")
    user.pick("Healing Potion")
    _wait_while(lambda: user.window.encounters.forecast.background.is_busy)
    yield "gm-prepare"
    for name in ("Back to the characters", "The night’s packet"):
        user.click(name)
    _wait_while(lambda: user.front.preview.busy)
    yield "gm-packet"
    for name in ("Close", "Encounters", "Start the fight"):
        user.click(name)
    boss = user.find(FOES).rows[0].name
    select(user, boss)
    user.type("Your own dice", "=17 6", enter=True)
    yield "gm-fight"
    damage(user, "200", boss)
    for name in ("End the fight", "End the fight", "Split all the coins"):
        user.click(name)
    yield "gm-stash"


def belongings(user: User) -> Iterator[str]:
    user.have(TRAVELLER)
    user.turn_to("Gear")
    user.click("No thanks")
    yield "belongings"


def demons_of_light(user: User) -> Iterator[str]:
    _open_example(user, "Corvin Ashgrove")
    user.turn_to("Play")
    user.click("Condition…")
    user.pick("Burning")
    user.type("Change HP", "-4", enter=True)
    user.type("Target’s Defense", "4")
    user.type("Your own dice", "2 3", enter=True)
    yield "play-demons-of-light"


def demon_lord(user: User) -> Iterator[str]:
    _open_example(user, "Mother Oda Flint")
    user.turn_to("Levels")
    yield "demon-lord-levels"


def daemonia(user: User) -> Iterator[str]:
    _open_example(user, "Gorehound")
    user.turn_to("Play")
    for name in ("Crimson Cleaver", "Artery Lash", "Leech"):
        click_line(user, name)
    user.type("Stamina for dice", "6")
    user.type("Your own dice", "14 9 4", enter=True)
    yield "play-daemonia"
    user.click("Rest")
    user.menu("Dark theme")
    user.turn_to("Skills")
    tree = next(one for one in user.frame.findChildren(TreeView) if one.isVisible())
    QTest.mouseClick(tree.viewport(), LEFT, pos=tree.position_of(fold("Sanguine Court")))
    yield "daemonia-tree"
    user.menu("Light theme")
    tree.select(fold("Butcher’s Rain"))
    user.click("Edit the tree")
    yield "daemonia-tree-editor"


def creature(user: User) -> Iterator[str]:
    game = GAMES["demon-lord"]
    user.editor.add("Add", [character_of(game, offered(game, Creature)[5])])
    yield "gm-creature"


def homebrew(user: User) -> Iterator[str]:
    _open_example(user, "Harrow Teague")
    user.menu("Content…")
    user.click_cell("Packs", 2)
    user.type("Search content", "fire")
    yield "homebrew-content"
    user.front.reject()
    user.menu("House rules…")
    yield "homebrew-rules"


def importing(user: User) -> Iterator[str]:
    QGuiApplication.clipboard().setText(PAGE)
    user.import_by("Paste")
    yield "import"


SCENES: dict[str, Callable[[User], Iterator[str]]] = {
    scene.__name__: scene
    for scene in (window, player, gm, belongings, demons_of_light, demon_lord, daemonia, creature, homebrew, importing)
}
