"""Shadow of the Demon Lord, by Schwalb Entertainment, in its preview and released editions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from grimsheet.contract import BookReader, CharacterColumns, FoundrySystem, GameDefinition, Generator, Rolls
from grimsheet.core.actions.action import FURTHER_FIELDS
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.quick import BlockLayout, Vitals
from grimsheet.core.sheets.sheet import Game
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import Ancestry, Path, Profession, Talent
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.print.card import CARD
from grimsheet.games.demon_lord.print.sheet import SECTIONS, arrange
from grimsheet.games.demon_lord.rule_tables import tradition_names
from grimsheet.games.demon_lord.rules.actions import actions, situations
from grimsheet.games.demon_lord.rules.evaluation import rules
from grimsheet.games.demon_lord.rules.fallen import afflictions
from grimsheet.games.demon_lord.rules.magic import dark_offers
from grimsheet.games.demon_lord.rules.stats import STATS
from grimsheet.games.demon_lord.rules.story import STORY
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import TERMS, TITLE, Attribute, Edition, released_wordings
from grimsheet.games.demon_lord.traditions import TraditionEntry
from grimsheet.play.gauges import PlayRules

if TYPE_CHECKING:
    from grimsheet.content.upgrade_steps import Steps
    from grimsheet.play.fight_rules import FightRules
    from grimsheet.spreadsheets.content_columns import ContentColumns
    from grimsheet.statblock.reading.draft import CreatureDraft


def _entry_types() -> tuple[type[Entry], ...]:
    from grimsheet.content.usual_types import USUAL_ENTRY_TYPES

    return Gear, Spell, Path, Ancestry, Talent, Profession, TraditionEntry, *USUAL_ENTRY_TYPES


GAME = Game(
    key="demon-lord",
    title=TITLE,
    credit="Shadow of the Demon Lord is by Schwalb Entertainment. Grimsheet is unofficial.",
    character_type=Hero,
    load_entry_types=_entry_types,
    stats=STATS,
    rules=rules,
    arrange=arrange,
    card=CARD,
    sections=SECTIONS,
    from_wounds=afflictions,
    actions=actions,
    situations=situations,
    vitals=Vitals(
        tuple(key.value for key in Attribute),
        ("health", "defense", "perception", "speed", "power"),
        boons="boons",
        has_repeats=True,
        has_save_boons=True,
        has_rolled_lengths=True,
        further_fields=FURTHER_FIELDS,
        minute=6,
        traditions=tradition_names,
        has_20_plus=True,
        block=BlockLayout(
            lines=(("perception",), ("defense", "health", "insanity", "corruption"), (), ("speed",)),
            optional=("insanity", "corruption"),
            descriptor_words=("frightening", "horrifying"),
            rating="difficulty",
            magic=("power",),
            notes={"perception": "senses", "defense": "armor", "speed": "speed_notes"},
            titles={"abilities": "Traits", "attacks": "Attack options", "spells": "Magic"},
            labels={"defense": "Defense", "will": "Will"},
            modifiers=("perception", *(key.value for key in Attribute)),
            help=("boon", "bane"),
            variant=("options", "edition"),
            usual_variant=Edition.RELEASED.value,
        ),
    ),
    terms=TERMS[Edition.PREVIEW]._asdict(),
    other_wordings=released_wordings,
    story=STORY,
    offers=dark_offers,
    spell_text=lambda spell, _: f"{spell.parts} {spell.text}",
)


def _play() -> PlayRules[Hero]:
    from grimsheet.games.demon_lord.play import tracks

    return tracks


def _rolls() -> Rolls[Hero]:
    from grimsheet.games.demon_lord.play import rolls

    return rolls


def _fight() -> "FightRules[Hero]":
    from grimsheet.games.demon_lord.play.fight import RULES

    return RULES


def _generator() -> Generator[Hero]:
    from grimsheet.games.demon_lord import generator

    return generator


def _character_columns() -> CharacterColumns[Hero]:
    from grimsheet.games.demon_lord.importing import character_columns

    return character_columns


def _content_columns() -> "Sequence[ContentColumns]":
    from grimsheet.games.demon_lord.importing.content_columns import CONTENT_COLUMNS

    return CONTENT_COLUMNS


def _book() -> BookReader:
    from grimsheet.games.demon_lord.importing import book

    return book


def _read_book_section(draft: "CreatureDraft", key: str, text: str) -> None:
    from grimsheet.games.demon_lord.importing.book.creatures import read_section

    read_section(draft, key, text)


def _foundry() -> FoundrySystem[Hero]:
    from grimsheet.games.demon_lord.importing import foundry

    return foundry


def _upgrades() -> "Steps":
    from grimsheet.games.demon_lord.upgrades import STEPS

    return STEPS


DEFINITION = GameDefinition(
    game=GAME,
    play=_play,
    rolls=_rolls,
    fight=_fight,
    generator=_generator,
    character_columns=_character_columns,
    content_columns=_content_columns,
    book=_book,
    read_book_section=_read_book_section,
    foundry=_foundry,
    upgrades=_upgrades,
)
