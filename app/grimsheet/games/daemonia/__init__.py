"""Daemonia: daemons, and the hunters who go after them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grimsheet.contract import CharacterColumns, GameDefinition, Generator, Rolls
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.quick import BlockLayout, Vitals
from grimsheet.core.sheets.sheet import Game
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Gear, Metamorphosis, Skill, Spell
from grimsheet.games.daemonia.print.card import CARD
from grimsheet.games.daemonia.print.sheet import SECTIONS, arrange
from grimsheet.games.daemonia.rules.actions import actions, familiar_actions, situations
from grimsheet.games.daemonia.rules.evaluation import rules
from grimsheet.games.daemonia.rules.problems import power_offers
from grimsheet.games.daemonia.rules.spells import effect_words
from grimsheet.games.daemonia.rules.stats import STATS
from grimsheet.games.daemonia.terms import Attribute
from grimsheet.play.gauges import PlayRules

if TYPE_CHECKING:
    from grimsheet.content.upgrade_steps import Steps
    from grimsheet.play.fight_rules import FightRules
    from grimsheet.spreadsheets.content_columns import ContentColumns


def _entry_types() -> tuple[type[Entry], ...]:
    from grimsheet.content.usual_types import USUAL_ENTRY_TYPES

    return Gear, Skill, Spell, Metamorphosis, *USUAL_ENTRY_TYPES


GAME = Game(
    key="daemonia",
    title="Daemonia",
    credit="Daemonia follows its designer’s overview of the game. Grimsheet is unofficial.",
    character_type=Being,
    load_entry_types=_entry_types,
    stats=STATS,
    rules=rules,
    arrange=arrange,
    card=CARD,
    sections=SECTIONS,
    actions=actions,
    situations=situations,
    other_actions=familiar_actions,
    offers=power_offers,
    spell_text=lambda spell, figures: f"{effect_words(spell.parts, figures)} {spell.text}",
    vitals=Vitals(
        tuple(key.value for key in Attribute),
        ("max_health", "ac", "max_stamina", "dr", "effect_td"),
        block=BlockLayout(
            lines=(("max_health", "max_stamina"), ("ac", "dr", "effect_td"), ()),
            notes={"ac": "armor"},
            titles={"special_actions": "Skills", "end_of_round": "After each queue"},
            modifiers=tuple(key.value for key in Attribute),
            details=("Haunts", "Craves", "Weakness"),
            variant=("kind",),
        ),
    ),
)


def _play() -> PlayRules[Being]:
    from grimsheet.games.daemonia.play import tracks

    return tracks


def _rolls() -> Rolls[Being]:
    from grimsheet.games.daemonia.play import rolls

    return rolls


def _fight() -> "FightRules[Being]":
    from grimsheet.games.daemonia.fight import RULES

    return RULES


def _generator() -> Generator[Being]:
    from grimsheet.games.daemonia import generator

    return generator


def _character_columns() -> CharacterColumns[Being]:
    from grimsheet.games.daemonia.importing import character_columns

    return character_columns


def _content_columns() -> "Sequence[ContentColumns]":
    from grimsheet.games.daemonia.importing.content_columns import CONTENT_COLUMNS

    return CONTENT_COLUMNS


def _upgrades() -> "Steps":
    from grimsheet.games.daemonia.upgrades import STEPS

    return STEPS


DEFINITION = GameDefinition(
    game=GAME,
    play=_play,
    rolls=_rolls,
    fight=_fight,
    generator=_generator,
    character_columns=_character_columns,
    content_columns=_content_columns,
    upgrades=_upgrades,
)
