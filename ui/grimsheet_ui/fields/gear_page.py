"""The parts of every game's Gear page."""

from typing import Any

from PySide6.QtWidgets import QFrame, QLayout

from grimsheet.content.starting_kit import starting_kit, take_kit
from grimsheet.core.belongings_blocks import gear_text
from grimsheet.core.sheet import Sheet
from grimsheet_ui.fields.inputs import FormLine
from grimsheet_ui.fields.purse import PurseCard
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button
from grimsheet_ui.widgets.layout import STRETCH, Card, Part, column, panel
from grimsheet_ui.widgets.text import label

ITEM_LINE: FormLine = ["price", "container", "mount"]  # of every game’s form for an item


def gear_layout(binding: CharacterBinding[Any], *cards: Part) -> QLayout:
    """The offer of a starting kit, the purse, and then the game's own cards."""
    return column(_kit_offer(binding), PurseCard(binding), *cards, STRETCH)


def _kit_offer(binding: CharacterBinding[Any]) -> QFrame:
    def choice() -> NamedEdit[Any]:
        kit = starting_kit(binding.sheet.game)
        return "Take the starting kit", lambda character: take_kit(character, kit)

    take, words = button("Take the starting kit", lambda: binding.apply(*choice())), label(wrap=True)
    card = Card("Starting kit", words, tools=(take,), role="glow")
    card.note.setText("Grimsheet’s suggestion. Or add your own gear below.")
    binding.previews(take, choice)

    def show(sheet: Sheet[Any]) -> None:
        character = sheet.character
        after = character if character.inventory else choice()[1](character)
        coins = after.coins.text if after.coins != character.coins else ""
        words.setText(", ".join(filter(None, (gear_text(after.inventory), coins))))
        card.setHidden(after.inventory == character.inventory)

    holder = panel(column(card))  # without a parent, showing the card would open a window
    binding.watch(show)
    return holder
