"""Lantern Fen, an invented game that is as small as a game can be."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grimsheet.content.npcs.roles import Role
from grimsheet.contract import CharacterColumns, GameDefinition, Generator, Rolls
from grimsheet.core.belongings.gear import Equipment
from grimsheet.core.model.play_state import Condition
from grimsheet.core.model.quick import Vitals
from grimsheet.core.sheets.sheet import Game
from grimsheet.core.sheets.sheet_actions import entry_actions
from grimsheet.core.sheets.sheet_situations import ready_situations
from grimsheet.games.lantern_fen.character import Fenlander, Knack
from grimsheet.games.lantern_fen.rules import rules
from grimsheet.games.lantern_fen.sheet import arrange
from grimsheet.games.lantern_fen.stats import ATTRIBUTES, STATS, VITALS

if TYPE_CHECKING:
    from grimsheet.play.fight_rules import FightRules
    from grimsheet.play.gauges import PlayRules
    from grimsheet.spreadsheets.content_columns import ContentColumns


def _play() -> "PlayRules[Fenlander]":
    from grimsheet.games.lantern_fen import play

    return play


def _rolls() -> Rolls[Fenlander]:
    from grimsheet.games.lantern_fen import rolls

    return rolls


def _fight() -> "FightRules[Fenlander]":
    from grimsheet.games.lantern_fen.rolls import RULES

    return RULES


def _generator() -> Generator[Fenlander]:
    from grimsheet.games.lantern_fen import generator

    return generator


def _character_columns() -> CharacterColumns[Fenlander]:
    from grimsheet.games.lantern_fen import character_columns

    return character_columns


def _content_columns() -> "Sequence[ContentColumns]":
    from grimsheet.games.lantern_fen.content_columns import KINDS

    return KINDS


GAME = Game(
    key="lantern-fen",
    title="Lantern Fen",
    credit="Lantern Fen is Grimsheet's example game.",
    character_type=Fenlander,
    load_entry_types=lambda: (Knack, Equipment, Role, Condition),
    stats=STATS,
    rules=rules,
    arrange=arrange,
    actions=entry_actions,
    situations=lambda sheet: ready_situations(sheet, lambda _sheet, action: action),
    vitals=Vitals(ATTRIBUTES, VITALS),
)

DEFINITION = GameDefinition(
    game=GAME,
    play=_play,
    rolls=_rolls,
    fight=_fight,
    generator=_generator,
    character_columns=_character_columns,
    content_columns=_content_columns,
)
