"""The Familiar page: its body, the organ, its numbers and the tree that both can use."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.content.catalog import offered
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being, Familiar
from grimsheet.games.daemonia.entries import Metamorphosis
from grimsheet.games.daemonia.rules import edits
from grimsheet.games.daemonia.rules.tree import familiar_tree
from grimsheet.games.daemonia.terms import ATTRIBUTES, ORGAN_BRANCHES, Intelligence, Kind, Organ, Pool, Size
from grimsheet.text.words import listed
from grimsheet_ui.fields.controls import choice_field, edit_button, line_field
from grimsheet_ui.fields.pickers.choices import ChoiceCard
from grimsheet_ui.fields.stats import StatButton
from grimsheet_ui.games.daemonia.tree.board import Board
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import STRETCH, Card, column, labelled, panel, row
from grimsheet_ui.widgets.text import brief, label

WIDTH = 304


def _field(
    binding: CharacterBinding[Being],
    caption: str,
    field: str,
    choices: Callable[[Familiar], Mapping[Any, str]],
    get: Callable[[Familiar], object],
) -> QLayout:
    box = choice_field(
        binding,
        f"Familiar’s {caption.lower()}",
        lambda sheet: choices(sheet.character.familiar) if sheet.character.familiar else {},
        lambda character: character.familiar and get(character.familiar),
        lambda character, value: edits.change_familiar(character, **{field: value}),
    )
    return labelled(caption, box)


def _metamorphoses(binding: CharacterBinding[Being], familiar: Familiar) -> dict[Metamorphosis, str]:
    own = [metamorphosis for metamorphosis, _ in binding.character.metamorphoses]
    known = {
        candidate.name: candidate
        for candidate in (*offered(binding.sheet.game, Metamorphosis), *own, familiar.metamorphosis)
    }
    return {candidate: brief(name, 40) for name, candidate in known.items()}


def _organ_card(binding: CharacterBinding[Being], organ: Organ) -> QWidget:
    opens = listed([branch.label for branch in ORGAN_BRANCHES[organ]], "or")
    choice = f"Transplant the {organ}", lambda character: edits.transplant(character, organ)
    return ChoiceCard(
        binding,
        organ.label,
        lambda _: opens,
        lambda character: bool(character.familiar and character.familiar.organ is organ),
        choice,
    )


def _body(binding: CharacterBinding[Being]) -> QWidget:
    name = line_field(
        binding,
        "the familiar’s name",
        lambda character: character.familiar.name if character.familiar else "",
        lambda character, text: edits.change_familiar(character, name=text),
        "Name your familiar",
    )
    release = edit_button(
        binding,
        tool("remove", "Release the familiar"),
        lambda: ("Release the familiar", lambda character: character.but(familiar=None)),
    )
    size = _field(
        binding, "Size", "size", lambda _: {size: size.label for size in Size}, lambda familiar: familiar.size
    )
    mind = _field(
        binding,
        "Intelligence",
        "intelligence",
        lambda _: {intelligence: intelligence.label for intelligence in Intelligence},
        lambda familiar: familiar.intelligence,
    )
    metamorphosis_field = _field(
        binding,
        "Metamorphosis",
        "metamorphosis",
        lambda familiar: _metamorphoses(binding, familiar),
        lambda familiar: familiar.metamorphosis,
    )
    branch = _field(
        binding,
        "Branch",
        "branch",
        lambda familiar: {key: key.label for key in ORGAN_BRANCHES[familiar.organ]},
        lambda familiar: familiar.opened,
    )
    organs = [_organ_card(binding, organ) for organ in Organ]
    numbers = {"health": "Health", "stamina": "Stamina", "ac": "AC", "dr": "DR"}
    numbers |= {key: key.label for key in ATTRIBUTES[Kind.DAEMON]}
    stats = [StatButton(binding, f"familiar_{key}", prefix=caption) for key, caption in numbers.items()]
    numbers_card = panel(column(*(row(*stats[at : at + 3], gap=0) for at in (0, 3, 6)), gap=4, margin=8), "card")
    numbers_card.setFixedWidth(WIDTH)
    choices = row((size, 1), (mind, 1), (metamorphosis_field, 1), (branch, 1))
    made = panel(
        column(
            row((column(row(name, release, gap=4), choices), 1), numbers_card, gap=12),
            label("The transplanted organ opens a branch", "muted"),
            row(*organs),
            gap=4,
        )
    )
    made.setFocusProxy(name)
    return made


def familiar_page(binding: CharacterBinding[Being]) -> QLayout:
    board, body = Board(binding, "Familiar’s tree"), _body(binding)
    points = StatButton(binding, Pool.FAMILIAR.left, prefix="Points left:")
    points.setFixedWidth(112)
    top = row(label("Shared skills", "heading"), STRETCH, points, board.zoom, board.own)
    bonded = panel(column(body, top, (board, 1), gap=4))
    bond = button("Bond a familiar", role="primary")
    edit_button(
        binding,
        bond,
        lambda: ("Bond a familiar", lambda character: edits.bond_familiar(binding.sheet.game.evaluate(character))),
    )
    words = label("Trade an organ with a beast, and share a skill tree with it.", "muted")
    alone = Card("No familiar", words, row(bond, STRETCH), STRETCH)
    page = panel(column(bonded, alone))

    def show(sheet: Sheet[Being]) -> None:
        tree = familiar_tree(sheet)
        bonded.setVisible(tree is not None)
        alone.setVisible(tree is None)
        binding.places |= {"familiar": body if tree else bond, "familiar-skills": board.view}
        if tree:
            board.show_tree(tree)

    binding.watch(show)
    return column(page)
