"""The Skills and Magic pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QLayout

from grimsheet.content.catalog import offered
from grimsheet.core.model import edits
from grimsheet.core.model.entry import Choice
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demons_of_light import GAME
from grimsheet.games.demons_of_light.character import Adventurer, Skill, Spell
from grimsheet.games.demons_of_light.print.sheet import CASTING, spell_facts
from grimsheet.games.demons_of_light.rules.edits import learn_spell
from grimsheet.text.words import fold
from grimsheet_ui.fields.controls import number_field
from grimsheet_ui.fields.pickers.entries import PickedList
from grimsheet_ui.fields.pickers.offers import Facet, Offer, PickerSource
from grimsheet_ui.fields.stats import StatButton
from grimsheet_ui.games.demons_of_light.inputs import amount_input
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.layout import STRETCH, Card, column, labelled, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.text import brief, label

Learned = TypeVar("Learned", bound=Choice)


def _offers(
    sheet: Sheet[Adventurer], kind: type[Learned], held: Sequence[Learned], facts: Callable[[Learned], str]
) -> list[Offer[Learned]]:
    names, slots = {fold(entry.name) for entry in held}, sheet[f"{kind.kind}_slots"]
    full = f"No {kind.kind} slot is free." if slots else f"You have no {kind.kind} slots: take a caster’s template."
    why_not = full if len(sheet.character.reached(held)) >= slots else ""
    return [
        Offer(entry, partial(facts, entry), "You have it already." if fold(entry.name) in names else why_not)
        for entry in offered(sheet.game, kind)
    ]


def _spell_types(spell: Spell) -> tuple[str, ...]:
    """Returns what the spell is for. The game has no traditions or ranks to sort its spells by."""
    types = {
        "Damage": spell.damage,
        "Healing": spell.heals or spell.ends,
        "Hindrance": spell.inflicts or (spell.save and not spell.damage),
        "Aid": spell.starts,
    }
    return tuple(name for name, fits in types.items() if fits) or ("Utility",)


SKILLS = PickerSource[Adventurer, Skill](
    "skills",
    Skill,
    lambda sheet: _offers(sheet, Skill, sheet.character.skills, lambda _: ""),
    lambda skill: (f"Learn {skill.name}", lambda character: edits.append(character, "skills", skill)),
    ["name", "text", "action", "effects", "immune"],
    sorts_by_damage=False,
)
SPELLS = PickerSource[Adventurer, Spell](
    "spells",
    Spell,
    lambda sheet: _offers(sheet, Spell, sheet.character.spells, spell_facts),
    lambda spell: (f"Learn {spell.name}", lambda character: learn_spell(GAME.evaluate(character), spell)),
    [
        "name",
        ["range", "target", "duration"],
        "text",
        "action",
        [("rounds", amount_input("Its condition lasts", "[sum] or [dice] turns")), "per_die"],
        "effects",
        "immune",
    ],
    facets=[Facet("Type", _spell_types)],
)


def _list_card(
    binding: CharacterBinding[Adventurer], source: PickerSource[Adventurer, Learned], between: Sequence[Column[Learned]]
) -> PickedList[Adventurer, Learned]:
    kind = source.entry_type.kind

    def name(entry: Learned) -> str:
        return entry.name if entry.level <= binding.character.level else f"{entry.name} (from level {entry.level})"

    columns: list[Column[Learned]] = [
        Column(
            kind.title(),
            name,
            184,
            tone=lambda entry: None if entry.level <= binding.character.level else "muted",
            bold=True,
        ),
        *between,
        Column("What it does", lambda entry: brief(entry.describe(binding.sheet.infos))),
    ]
    card = PickedList(binding, source.noun.title(), source.noun, source, columns, f"No {source.noun} yet.")
    binding.watch(
        lambda sheet: card.note.setText(
            f"{len(sheet.character.reached(card.table.rows))} of {sheet[f'{kind}_slots']} slots filled"
        )
    )
    return card


def skills_page(binding: CharacterBinding[Adventurer]) -> QLayout:
    return column(_list_card(binding, SKILLS, []), STRETCH)


def magic_page(binding: CharacterBinding[Adventurer]) -> QLayout:
    rank = number_field(
        binding,
        "Attainment Rank",
        range(100),
        lambda character: character.attainment_rank,
        lambda character, rank: character.but(attainment_rank=rank),
    )
    numbers = [StatButton(binding, key, 36) for key in ("magic_dice", "spell_slots", "md_bonus")]
    top = row(*numbers, column(STRETCH, labelled("Attainment Rank", rank), STRETCH), gap=16)
    spells = _list_card(binding, SPELLS, [Column("Range and duration", spell_facts, 208, tone=lambda _: "muted")])
    return column(Card("Magic Dice", top, label(CASTING, "muted", wrap=True)), spells, STRETCH)
