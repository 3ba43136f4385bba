"""The rules' tables that hold names rather than figures: traditions, religions, ranges, afflictions and maneuvers."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from pydantic import Field

from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Name, Record
from grimsheet.games.demon_lord.terms import Attribute, Edition
from grimsheet.text.words import fold


class Tradition(Record):
    name: Public[Name]
    attribute: Public[Attribute] = Attribute.INTELLECT
    dark: Public[bool] = Field(default=False, title="Dark magic")


class Maneuver(Record):
    name: Public[Name]
    text: Public[str]


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((files("grimsheet_data") / "demon_lord" / "tables.toml").read_text(encoding="utf-8"))


@cache
def traditions(edition: Edition) -> Mapping[str, Tradition]:
    """Returns the edition's traditions by folded name, in alphabetical order."""
    table = _tables()["traditions"][edition]
    found = [
        Tradition(name=name, attribute=attribute, dark=name in table["dark"])
        for attribute in (Attribute.INTELLECT, Attribute.WILL)
        for name in table[attribute]
    ]
    return {fold(tradition.name): tradition for tradition in sorted(found, key=lambda tradition: tradition.name)}


def of_any_edition(name: str) -> Tradition | None:
    return next(filter(None, (traditions(edition).get(fold(name)) for edition in Edition)), None)


def tradition_names() -> set[str]:
    return {tradition.name for edition in Edition for tradition in traditions(edition).values()}


def usual_spelling(tradition: str) -> str:
    known = of_any_edition(tradition.removesuffix("."))
    return known.name if known else tradition


@cache
def maneuvers() -> tuple[Maneuver, ...]:
    return tuple(Maneuver(name=name, text=text) for name, text in _tables()["maneuvers"].items())


@cache
def religions() -> Mapping[str, tuple[str, ...]]:
    """Returns the traditions of each religion."""
    return {name: tuple(names) for name, names in _tables()["religions"].items()}


def range_text(name: str) -> str:
    """Gives a range's yards, if the game names it: "short (5 yards)"."""
    yards = _tables()["ranges"].get(fold(name))
    return f"{fold(name)} ({yards} yards)" if yards else name


def ranges() -> list[str]:
    return list(_tables()["ranges"])


def without_actions() -> list[str]:
    """Returns the afflictions under which a creature cannot act."""
    return list(_tables()["afflictions"]["no_actions"])


def failing_challenges() -> list[str]:
    """Returns the afflictions under which every challenge roll fails."""
    return list(_tables()["afflictions"]["challenges_fail"])


def all_afflictions() -> list[str]:
    return list(_tables()["afflictions"]["all"])
