"""What a game's reader of book text is given, and what it gives back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grimsheet.content.prose.figures import figure_phrases, phrase_around
from grimsheet.core.model.entry import Entry
from grimsheet.text.words import quoted

_DIGIT = re.compile("[0-9]")


class TextLine(NamedTuple):
    number: int  # in the text as it was given
    text: str  # without Markdown, and with single spaces
    opens_paragraph: bool = False
    is_heading: bool = False  # in Markdown
    ends_in_tab: bool = False
    cells: Sequence[str] = ()  # if it is a row of a table
    depth: int = 0  # of a heading, which is 1 for the highest
    is_caption: bool = False  # of a picture, or the row of links that opens a note
    is_italic: bool = False
    is_footnote: bool = False  # it opens with an asterisk or a dagger that nothing closes


@dataclass
class Found:
    """An entry as a text gives it, before it is validated."""

    entry_type: type[Entry]
    line: int
    fields: dict[str, Any]
    kept: list[str] = field(default_factory=list)  # what fits no field: it ends the text, and gives no action
    remarks: list[str] = field(default_factory=list)
    fault: str = ""
    unread: list[str] = field(default_factory=list)  # phrases of its description, or of `kept`, that hold a figure
    shows_game: bool = True  # whether only this game's books write such an entry
    doubts: list[str] = field(default_factory=list)  # remarks on where a name or a label's value was guessed to end
    lacks_name: bool = False  # so it takes its file's, and its own is only a stand-in
    offered_by: "Found | None" = None  # the entry without which it is of no use

    def keep(self, text: str, label: str = "", where: str = "text") -> None:
        """Keeps words that fit no field, and says so."""
        self.kept.append(f"{label}: {text}" if label else text)
        self.remarks.append(f"{f'{label}: ' if label else ''}{quoted(text)} fits no field, and is kept in its {where}.")
        self.unread += figure_phrases(text) or (
            [phrase_around(" ".join(text.split()), 0)] if _DIGIT.search(text) else []
        )


Passage = Sequence[TextLine]  # text that belongs to no entry
