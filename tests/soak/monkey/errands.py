"""Routes to the screens that chance alone would seldom reach. The monkey strays from them between any two moves."""

from typing import NamedTuple

from soak.monkey.places import SITUATION


class Move(NamedTuple):
    """`words` is a regular expression for the start of a name. A move whose widget is not there is passed over."""

    kind: str
    words: str = ""
    line: str = ""  # of a drop-down


def use(*names):
    return [Move("use", name) for name in names]


def menu(words):
    return Move("menu", words)


def choose(words, line):
    return Move("choose", words, line)


def tab(title):
    return Move("tab", title)


CAMPAIGN = Move("campaign")  # turns to the evening's campaign, which is imported the first time
CHARACTERS = Move("use", "Back to the characters")
ENCOUNTER = [CAMPAIGN, CHARACTERS, menu("Encounters"), *use("Encounter list")]
LINES = use("NPCs", "Lock the", "Roll the .* again", "NPCs", "Lock the", "Re-roll", "Roll the .* again")
HANDING_OUT = [Move("give"), Move("give"), *use("Split all the coins", "Hand out")]

TOWN = [menu("Generate NPCs"), *use("A town of twelve"), *LINES, *use("Back to the roll", "Keep$")]
BOSS = [menu("Generate NPCs"), *use("Game", "One boss"), *LINES, *use("Keep and print", "Export PDF")]
PREGENS = [menu("Generate NPCs"), *use("Game", "Four pregens", "NPCs", "Re-roll", "Keep")]
OWN_CREATURE = [
    menu("Bestiary"),
    *use("Game", "Make my own", "Add an attack", "Add an ability", "Attacks", "Edit the selected"),
    choose("Add to the action", "A situation"),
    *use("When the situation applies", "How it applies", "Add to the situation", "Save|OK"),
]
SITUATION_FORM = [
    menu("Content"),
    *use("New…"),
    Move("popup", "Spell|Feature|Ability|Talent|Skill"),
    *use("Name"),
    choose("Add to the action", "A situation"),
    *use("When the situation applies", "How it applies", "Whom it concerns", "Add to the situation"),
    *use("Add to the situation", "Add a situation", "Remove this situation", "Save|OK|Add$"),
]
SITUATIONS_IN_PLAY = [
    CAMPAIGN,
    CHARACTERS,
    Move("player"),
    tab("Play"),
    *[Move("row", "What to roll", "Grudge"), *use(SITUATION, SITUATION, "Roll( anyway)?$")] * 3,
]
MINIONS = [*ENCOUNTER, *use("Prepare$", "Minions…", "Theme", "Level", "Re-roll", "Add$", "Minions…", "Role", "Add$")]
FIGHT = [
    *ENCOUNTER,
    *use("Add an item…", "Add$", "Done", ".* of the loot$", "Start the fight|Back to the fight"),
    *[
        Move("row", "Actions", "Grudge"),
        *use("(Foes|Party) in the fight", SITUATION, SITUATION, "Roll( anyway)?$", "End turn"),
    ]
    * 3,
    *use("End the fight", "Take all", "Text for the", "End the fight"),
    *HANDING_OUT,
]
COLLECTING = [*ENCOUNTER, *use("Collect…", "Take all", "Collect the loot"), *HANDING_OUT]
STASH = [
    CAMPAIGN,
    menu("Party stash"),
    *use("Add an item…", "Add$", "Done", ".* of the stash$", "Who gets what"),
    *HANDING_OUT,
    *use("Take from a character", "From", "Item", "Put in", "What came and went"),
]
LOG = [CAMPAIGN, menu("Campaign log"), *use("New entry", ".*the entry$", "Entries", ".*date", "Remove the entry")]
PACKET = [CAMPAIGN, menu("The night’s packet"), *use("What to print", "What to print", "Large print", "Export PDF")]
ITEM_HANDOUTS = [*ENCOUNTER, menu("Print or PDF"), *use("Handouts of items", "Sections", "Export PDF")]

ERRANDS = {
    "build": [PREGENS, OWN_CREATURE],
    "play": [SITUATIONS_IN_PLAY, FIGHT],
    "gm": [TOWN, BOSS, PREGENS, OWN_CREATURE, PACKET, ITEM_HANDOUTS, LOG],
    "homebrew": [SITUATION_FORM, OWN_CREATURE],
    "encounters": [MINIONS, FIGHT, COLLECTING, STASH, LOG],
}
