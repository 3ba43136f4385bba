"""The parts of a stat block, which each medium draws in its own way. All text here is plain text."""

from grimsheet.frozen import frozen


@frozen(slots=True)
class LabelledText:
    label: str  # set in bold
    text: str = ""
    joint: str = " "  # between the label and the text
    is_name: bool = False  # without bold, it needs a colon to part it from its text


@frozen(slots=True)
class Line:
    runs: tuple[LabelledText, ...]
    between: str = "; "
    is_item: bool = False  # of a list with bullets


@frozen(slots=True)
class StatBlockPart:
    title: str  # empty unless the game's books give it a heading
    lines: tuple[Line, ...]


@frozen(slots=True)
class StatBlock:
    name: str
    standing: str  # "Level 3" or "Difficulty 25"
    parts: tuple[StatBlockPart, ...]
    subtitle: str = ""  # a built character has one; a creature has a book's top line instead
    description: str = ""  # what a book says of a creature before its top line
