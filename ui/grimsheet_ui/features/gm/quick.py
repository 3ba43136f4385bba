"""The page of a quick NPC, on which its stats, attacks and abilities are typed straight in."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.core import edits
from grimsheet.core.character import Character
from grimsheet.core.quick import Quick, QuickAbility, QuickAttack
from grimsheet.core.record import Record
from grimsheet.core.sheet import Sheet
from grimsheet_ui.fields.controls import edit_button, line_field, live_label, number_field
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.theme.fonts import serif
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import STRETCH, Card, column, panel, row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import label

SCORES = range(-99, 10_000)


def _quick(character: Character) -> Quick:
    """The typed-in stats, or blank ones: the page follows a built character for a moment while the tabs change."""
    return character.quick or Quick()


def _changing(change: Callable[[Quick], Quick]) -> Callable[[Character], Character]:
    return lambda character: character.but(quick=change(_quick(character)))


def quick_page(binding: CharacterBinding[Any]) -> QLayout:
    vitals = binding.sheet.game.vitals
    kind = line_field(
        binding,
        "kind of creature",
        lambda c: _quick(c).kind,
        lambda c, text: c.but(quick=_quick(c).but(kind=text)),
        "Such as Undead",
    )
    kind.setFixedWidth(200)
    scores = [
        row(*(_score_field(binding, key) for key in keys), STRETCH, gap=12)
        for keys in (vitals.attributes, vitals.stats)
    ]
    stats = Card("Stats", *scores, tools=(label("Kind", "muted"), kind))
    stats.note.setText("What you leave alone follows from the rules.")

    def edit(field: str, key: str) -> Callable[[int, Any], None]:
        def change(at: int, value: object) -> None:
            name = getattr(_quick(binding.character), field)[at].name
            binding.apply(
                f"Edit {name}",
                _changing(lambda quick: edits.replace(quick, field, at, getattr(quick, field)[at].but(**{key: value}))),
            )

        return change

    middle = Qt.AlignmentFlag.AlignHCenter
    attacks = [
        Column[Any]("Attack", lambda one: one.name, 184, edit("attacks", "name"), bold=True),
        Column[Any](vitals.to_hit, lambda one: one.to_hit, 80, edit("attacks", "to_hit"), span=SCORES, align=middle),
        Column[Any]("Damage", lambda one: one.damage, 152, edit("attacks", "damage")),
        Column[Any]("Effect", lambda one: one.text, edit=edit("attacks", "text")),
    ]
    abilities = [
        Column[Any]("Ability", lambda one: one.name, 184, edit("abilities", "name"), bold=True),
        Column[Any]("What it does", lambda one: one.text, edit=edit("abilities", "text")),
    ]
    first_attack = QuickAttack(name="Attack", to_hit=0 if vitals.modifier else 10, damage="1d6")
    return column(
        stats,
        _list_card(binding, "attacks", first_attack, attacks, "No attacks yet."),
        _list_card(binding, "abilities", QuickAbility(name="Ability"), abilities, "No abilities yet."),
        STRETCH,
        gap=12,
    )


def _score_field(binding: CharacterBinding[Any], key: str) -> QWidget:
    name = binding.sheet.infos[key].label

    def value(character: Character) -> int:
        return _quick(character).typed.get(key, binding.sheet[key] if key in binding.sheet.stats else 0) or 0

    def reset_to_rules() -> NamedEdit[Any] | None:
        typed = key in _quick(binding.character).typed
        return (f"Work out {name}", _changing(lambda quick: quick.with_stat(key, None))) if typed else None

    field = number_field(binding, name, SCORES, value, lambda c, score: c.but(quick=_quick(c).with_stat(key, score)))
    field.setFont(serif(20))
    field.setFixedWidth(88)
    reset = edit_button(binding, tool("undo", f"Let the rules work out {name}"), reset_to_rules)
    reset.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    caption = live_label(binding, lambda sheet: sheet.infos[key].label, "muted", wrap=False)
    box = panel(column(caption, row(field, reset, gap=0), gap=2))

    def show(sheet: Sheet[Any]) -> None:
        field.setAccessibleName(sheet.infos[key].label)
        if key not in sheet.stats or box.parentWidget():  # showing one that has no parent would make it a window
            box.setVisible(key in sheet.stats)

    binding.watch(show)
    return box


def _list_card(
    binding: CharacterBinding[Any], field: str, new: Record, columns: Sequence[Column[Any]], empty: str
) -> Card:
    noun = columns[0].heading.lower()
    table = TableView(field.capitalize(), columns, empty, wrap=True)

    def add() -> None:
        table.finish_editing()
        binding.apply(f"Add an {noun}", _changing(lambda quick: edits.append(quick, field, new)))
        first = table.source.index(len(table.rows) - 1, 0)
        table.setFocus()
        table.setCurrentIndex(first)
        table.edit(first)

    def removal() -> NamedEdit[Any] | None:
        at = table.selected
        if at is None:
            return None
        return f"Remove {table.rows[at].name}", _changing(lambda quick: edits.remove(quick, field, at))

    binding.watch(lambda sheet: table.set_rows(getattr(_quick(sheet.character), field)))
    remove = edit_button(binding, tool("remove", f"Remove the selected {noun}"), removal)
    table.selectionModel().selectionChanged.connect(lambda: remove.setEnabled(table.selected is not None))
    table.deleted.connect(remove.click)
    binding.editor.flushing.connect(table.finish_editing)
    return Card(field.capitalize(), table, tools=(remove, button(f"Add an {noun}", add, "plus")))
