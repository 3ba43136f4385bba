"""Demons of Light, by Blasted Tower Games."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grimsheet.contract import BookReader, CharacterColumns, GameDefinition, Generator, Rolls
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.quick import BlockLayout, Vitals
from grimsheet.core.model.story import StoryRules
from grimsheet.core.sheets.sheet import Game
from grimsheet.games.demons_of_light.character import ATTRIBUTES, Adventurer, Gear, Skill, Spell
from grimsheet.games.demons_of_light.classes import Class
from grimsheet.games.demons_of_light.print.card import CARD
from grimsheet.games.demons_of_light.print.sheet import SECTIONS, arrange
from grimsheet.games.demons_of_light.rules.actions import actions, situations
from grimsheet.games.demons_of_light.rules.evaluation import rules
from grimsheet.games.demons_of_light.rules.problems import offers
from grimsheet.games.demons_of_light.rules.stats import STATS
from grimsheet.play.gauges import PlayRules

if TYPE_CHECKING:
    from grimsheet.play.fight_rules import FightRules
    from grimsheet.spreadsheets.content_columns import ContentColumns


def _entry_types() -> tuple[type[Entry], ...]:
    from grimsheet.content.usual_types import USUAL_ENTRY_TYPES

    return Gear, Skill, Spell, Class, *USUAL_ENTRY_TYPES


GAME = Game(
    key="demons-of-light",
    title="Demons of Light",
    credit="Demons of Light is by Blasted Tower Games, after Skerples’ GLOG. Grimsheet is unofficial.",
    character_type=Adventurer,
    load_entry_types=_entry_types,
    story=StoryRules(trade_kind="skill"),
    stats=STATS,
    rules=rules,
    arrange=arrange,
    card=CARD,
    sections=SECTIONS,
    actions=actions,
    situations=situations,
    offers=offers,
    vitals=Vitals(
        ATTRIBUTES,
        ("max_hp", "defense", "save", "movement", "stealth", "initiative"),
        "TN",
        modifier=False,
        boons="Favor",
        saves=("save",),
        has_rolled_lengths=True,
        has_save_boons=True,
        further_fields=("or_roll", "or_save", "kills"),
        block=BlockLayout(
            lines=(("max_hp", "defense", "save"), (), ("movement", "stealth", "initiative")),
            magic=("magic_dice",),
            notes={"defense": "armor", "movement": "speed_notes"},
            help=("Favor", "Disfavor"),
            help_is_counted=False,
            details=("Number met", "Wants", "Flees", "Treasure"),
        ),
    ),
)


def _play() -> PlayRules[Adventurer]:
    from grimsheet.games.demons_of_light.play import tracks

    return tracks


def _rolls() -> Rolls[Adventurer]:
    from grimsheet.games.demons_of_light.play import rolls

    return rolls


def _fight() -> "FightRules[Adventurer]":
    from grimsheet.games.demons_of_light.play.fight import RULES

    return RULES


def _generator() -> Generator[Adventurer]:
    from grimsheet.games.demons_of_light import generator

    return generator


def _character_columns() -> CharacterColumns[Adventurer]:
    from grimsheet.games.demons_of_light.importing import character_columns

    return character_columns


def _content_columns() -> "Sequence[ContentColumns]":
    from grimsheet.games.demons_of_light.importing.content_columns import CONTENT_COLUMNS

    return CONTENT_COLUMNS


def _book() -> BookReader:
    from grimsheet.games.demons_of_light.importing.posts import PostReader

    return PostReader(GAME)


DEFINITION = GameDefinition(
    game=GAME,
    play=_play,
    rolls=_rolls,
    fight=_fight,
    generator=_generator,
    character_columns=_character_columns,
    content_columns=_content_columns,
    book=_book,
)
