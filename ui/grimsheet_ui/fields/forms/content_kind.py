"""What the content editor needs to know of one of a game's kinds of content."""

from collections.abc import Callable
from typing import Any, Protocol

from PySide6.QtWidgets import QWidget

from grimsheet.core.model.entry import Entry
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.frozen import frozen
from grimsheet_ui.fields.forms.inputs import FormLines
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.state.editor import Editor


class EntryPicture(Protocol):
    """A view of an entry in its context, such as a skill in its tree. `show_entry` gets a game that offers it."""

    @property
    def widget(self) -> QWidget: ...

    def show_entry(self, game: Game[Any], entry: Any) -> None: ...

    def on_chosen(self, chosen: Callable[[Entry], object]) -> None: ...


@frozen
class EditRequest:
    """What the content editor asks of a kind that has an editor of its own."""

    editor: Editor
    pack: str  # the name of the pack that takes the changes
    entry: Entry | None  # the entry to change or to start from; None for a new one
    copying: bool
    selected: Entry | None  # of any kind
    done: Callable[[Entry | None], object]  # gets the entry to select afterwards
    parent: QWidget


@frozen
class ContentKind:
    """Says how to edit and show one kind of entry. Its functions get a blank character's binding or sheet."""

    entry_type: type[Entry]
    # Returns its form. It also gets the entry being changed, or None for a new one.
    lines: Callable[[CharacterBinding[Any], Any], FormLines] = lambda _binding, _entry: ()
    facts: Callable[[Sheet[Any], Any], str] = lambda _sheet, _entry: ""
    picture: Callable[[], EntryPicture] | None = None
    own_editor: Callable[[EditRequest], object] | None = None  # opens in place of the form
