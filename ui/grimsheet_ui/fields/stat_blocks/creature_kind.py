"""A creature in the content editor: its form, which is a stat block, and its picture."""

from collections.abc import Callable
from typing import Any

from grimsheet.content import bestiary
from grimsheet.core.model.creature import Creature
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.quick import Quick
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import dotted
from grimsheet_ui.fields.forms.content_kind import ContentKind
from grimsheet_ui.fields.forms.inputs import FieldSpec, FormLines, Input, choice_input
from grimsheet_ui.fields.stat_blocks.stat_block_editor import StatBlockEditor
from grimsheet_ui.fields.stat_blocks.stat_block_view import StatBlockView
from grimsheet_ui.fields.whose import NPC_TYPES
from grimsheet_ui.state.binding import CharacterBinding


class _Draft:
    """The creature as it is typed, as a character that the stat block can show."""

    def __init__(self, blank: CharacterBinding, creature: Creature | None) -> None:
        self._game, self._creature = blank.sheet.game, creature or Creature(name="New")
        try:
            sheet = self._sheet()
        except GrimsheetError:  # a level or a variant that the game lacks, which the form then lets the user mend
            self._creature = self._creature.but(level=None, variant="", gear=())
            sheet = self._sheet()
        self.binding = CharacterBinding(blank.editor, sheet)

    def _sheet(self) -> Sheet:
        return self._game.evaluate(bestiary.character_of(self._game, self._creature))

    def change(self, **fields: object) -> None:
        self._creature = self._creature.but(**fields)
        self.binding.show(self._sheet())

    def choice(self, field: str, caption: str, choices: dict[Any, str]) -> FieldSpec:
        def make(_: object) -> Input:
            made = choice_input(caption, choices)(getattr(self._creature, field) or None)
            made.changed.connect(lambda: self.change(**{field: made.get()}))
            return made

        return field, make

    def stat_block(self, _: object) -> Input:
        editor = StatBlockEditor(self.binding)
        editor.edited.connect(lambda _name, quick, _merge: self.change(quick=quick))

        def get() -> Quick:
            editor.finish_editing()
            return editor.quick

        return Input("", editor, get, editor.edited)


def _lines(binding: CharacterBinding, creature: Creature | None) -> FormLines:
    game, draft = binding.sheet.game, _Draft(binding, creature)
    first: list[FieldSpec] = ["name"]
    if not game.vitals.block.rating:
        first.append(draft.choice("level", "Level", {level: str(level) for level in game.character_type.levels}))
    if variants := bestiary.variants(game):
        first.append(draft.choice("variant", "It is a", variants))
    first.append(draft.choice("npc_type", "NPC type", NPC_TYPES))
    return [first, ("quick", draft.stat_block), "text", "source"]


def _facts(sheet: Sheet, creature: Creature) -> str:
    return dotted(f"{bestiary.rating_label(sheet.game)} {bestiary.rating(sheet.game, creature)}", creature.quick.kind)


class _Picture:
    def __init__(self) -> None:
        self.widget = StatBlockView()

    def show_entry(self, game: Game, entry: Creature) -> None:
        self.widget.show_creature(game, entry)

    def on_chosen(self, chosen: Callable[[Entry], object]) -> None:
        """A stat block leads to no other entry."""


CREATURES = ContentKind(Creature, _lines, _facts, _Picture)
