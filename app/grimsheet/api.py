"""The functions that other programs may call, as `grimsheet.load` and so on."""

from collections.abc import Iterable
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from grimsheet import games
from grimsheet.core.character import Character
from grimsheet.core.sheet import Sheet
from grimsheet.files.characters import examples
from grimsheet.files.formats import read_characters, write_characters
from grimsheet.printing.blank import blank_sheets
from grimsheet.printing.options import Layout, Paper, PrintOptions, usual_paper
from grimsheet.printing.printable import (
    ADJUSTMENTS,
    CONDITIONS,
    LOOKS,
    NOTES,
    PrintableSheet,
    printable_of,
    section_titles,
)
from grimsheet.printing.story import companion_lines
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import match, quoted, suggestion

if TYPE_CHECKING:
    from grimsheet.files.printouts import Printed, Progress

__all__ = ["GrimsheetError", "evaluate", "load", "save", "write_blank", "write_pdf"]

Choice = TypeVar("Choice", bound=StrEnum)


def load(path: str | PathLike[str], packs: Iterable[str | PathLike[str]] = ()) -> list[Character]:
    """The characters in a file. Raises GrimsheetError, naming the file, the place and the cause.

    Short forms may name the content of the pack files `packs`.
    """
    from grimsheet.files.packs import games_with

    return read_characters(Path(path), games_with(map(Path, packs)))


def save(characters: Iterable[Character], path: str | PathLike[str]) -> None:
    """Writes a character file. An existing file is replaced only by a complete one."""
    write_characters(list(characters), Path(path))


def evaluate(character: Character) -> Sheet[Any]:
    """The character's stats, each with its steps, and its problems."""
    return games.evaluate(character)


def write_pdf(
    characters: Iterable[Character],
    path: str | PathLike[str],
    *,
    layout: str = "sheet",
    paper: str | None = None,
    gm: bool = False,
    large: bool = False,
    without: Iterable[str] = (),
    attach: bool = True,
    current: bool = False,
    journal: bool = False,
    fillable: bool = False,
    share: bool = False,
    each: bool = False,
    progress: "Progress | None" = None,
) -> "Printed":
    """Prints all the characters to one PDF or, with `each`, to a file each in the folder `path`.

    `layout` is sheet, cards, roster, spells, phone, handout or encounter. `paper` is a4 or letter, by default the
    locale's. With `share`, characters that differ only by a number in their name share a card.
    `without` names sections to leave out. `current` shows damage, spent uses and conditions, and `journal` prints the
    journal. `fillable` gives a sheet or phone layout form fields, whose values `load` reads back.
    `progress(done, total)` may raise to cancel. The result has `paths`, `pages` and `warnings`.
    """
    from grimsheet.files import printouts

    everyone = list(characters)
    lines, plain = companion_lines(everyone), PrintOptions(journal=journal)
    sections = _sections(without, (printable_of(evaluate(one), plain, lines.get(one.id or "", "")) for one in everyone))
    options = PrintOptions(
        layout=_one_of(Layout, layout),
        paper=_one_of(Paper, paper or usual_paper()),
        gm=gm,
        large=large,
        without=sections,
        attach=attach,
        current=current,
        journal=journal,
        fillable=fillable,
        share=share,
    )
    if each:
        return printouts.write_each(everyone, Path(path), options, progress or printouts.unwatched)
    return printouts.write_one(printouts.make_pdf(everyone, options, progress or printouts.unwatched), Path(path))


def write_blank(
    game_names: str | Iterable[str],
    path: str | PathLike[str],
    *,
    paper: str | None = None,
    large: bool = False,
    without: Iterable[str] = (),
) -> "Printed":
    """Prints a game's blank sheets, or several games', to fill in by hand."""
    from grimsheet.files import printouts

    try:
        chosen = [games.find_game(name) for name in _several(game_names)]
    except ValueError as error:
        raise GrimsheetError(str(error)) from None
    sections = _sections(without, (printable for game in chosen for printable in blank_sheets(game, PrintOptions())))
    options = PrintOptions(paper=_one_of(Paper, paper or usual_paper()), large=large, without=sections)
    return printouts.write_one(printouts.make_blank(chosen, options), Path(path))


def _several(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _one_of(kind: type[Choice], typed: str) -> Choice:
    known = match(typed, kind)
    if known is None:
        raise GrimsheetError(f"{quoted(typed)} is not a {kind.__name__.lower()}. {suggestion(typed, kind)}")
    return kind(known)


def _sections(without: Iterable[str], printables: Iterable[PrintableSheet]) -> frozenset[str]:
    """Checks the sections to leave out. Refuses a misspelled one, but not one that these characters merely lack."""
    names = _several(without)
    titles = section_titles(printables) if names else {}
    known = [*titles, NOTES, ADJUSTMENTS, CONDITIONS, LOOKS]
    for name in names:
        if not match(name, known) and not match(name, _usual_sections()):
            hint = suggestion(name, [titles.get(key, key.capitalize()) for key in known])
            raise GrimsheetError(f"There is no section called {quoted(name)}. {hint}")
    return frozenset(names)


def _usual_sections() -> list[str]:
    usual = [character for game in games.GAMES.values() for character in examples(game)]
    return list(section_titles(printable_of(evaluate(character), PrintOptions()) for character in usual))
