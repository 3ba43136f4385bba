"""The Notes page."""

from PySide6.QtWidgets import QLayout

from grimsheet.core.model.character import split_tags
from grimsheet_ui.fields.controls import line_field, prose_field
from grimsheet_ui.fields.game_pages import PageSpec
from grimsheet_ui.state.binding import MAIN, CharacterBinding
from grimsheet_ui.widgets.layout import Card, column, row
from grimsheet_ui.widgets.text import label


def _build(binding: CharacterBinding) -> QLayout:
    notes = prose_field(
        binding,
        "notes",
        lambda character: character.notes,
        lambda character, text: character.but(notes=text),
        "Plans, debts, things to remember…",
    )
    binding.places[MAIN] = notes
    secrets = prose_field(
        binding, "GM notes", lambda character: character.gm_notes, lambda character, text: character.but(gm_notes=text)
    )
    tags = line_field(
        binding,
        "tags",
        lambda character: ", ".join(character.tags),
        lambda character, text: character.but(tags=split_tags(text)),
        "Party, Crypt, Villain",
    )
    group = line_field(
        binding, "group", lambda character: character.group, lambda character, text: character.but(group=text), "None"
    )
    filing = row(label("Group", "muted"), (group, 1))
    gm_card = Card("GM notes", (secrets, 1), row(label("Tags", "muted"), (tags, 1)))
    gm_card.note.setText("Search finds tags. They and these notes stay out of all that is made for players.")
    return column((Card("Notes", (notes, 1), filing), 3), (gm_card, 2), gap=16)


NOTES = PageSpec("Notes", _build, for_creatures=True, help_page="sharing.md#what-is-secret")
