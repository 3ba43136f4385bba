"""The two editions, and what each calls things."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from string import Template
from typing import NamedTuple

from grimsheet.core.model.entry import STARTER, Entry, described
from grimsheet.core.records.record import Word
from grimsheet.core.stats.effect import Effect
from grimsheet.core.stats.stat import StatInfo
from grimsheet.text.words import counted, fold

TITLE = "Shadow of the Demon Lord"


class Edition(Word):
    PREVIEW = "preview"
    RELEASED = "released"


class Attribute(Word):
    STRENGTH = "strength"
    AGILITY = "agility"
    INTELLECT = "intellect"
    WILL = "will"

    @classmethod
    def _missing_(cls, value: object) -> "Attribute | None":
        return cls.WILL if fold(str(value)) == "willpower" else super()._missing_(value)


ATTRIBUTES = tuple(Attribute)  # quicker to go through


class Terms(NamedTuple):
    """What an edition calls things. Grimsheet's own text names them as `$boon`."""

    will: str
    defense: str
    boon: str
    boons: str
    bane: str
    banes: str
    action_roll: str
    action_rolls: str
    reaction_roll: str
    any_roll: str


TERMS = {
    Edition.PREVIEW: Terms(
        will="Willpower",
        defense="Armor Rating",
        boon="asset",
        boons="assets",
        bane="complication",
        banes="complications",
        action_roll="action roll",
        action_rolls="action rolls",
        reaction_roll="reaction roll",
        any_roll="an action, reaction or attack roll",
    ),
    Edition.RELEASED: Terms(
        will="Will",
        defense="Defense",
        boon="boon",
        boons="boons",
        bane="bane",
        banes="banes",
        action_roll="challenge roll",
        action_rolls="challenge rolls",
        reaction_roll="challenge roll",
        any_roll="a challenge or attack roll",
    ),
}


@lru_cache(maxsize=256)
def worded(template: str, edition: Edition) -> str:
    """Fills in the terms of Grimsheet's own text. A user's text must not come through here."""
    return Template(template).substitute(TERMS[edition]._asdict())


def text_of(owner: Entry, text: str, edition: Edition) -> str:
    """Puts built-in text, which characters hold in the preview's terms, in the edition's. Other text stays as it is."""
    if edition is Edition.PREVIEW or owner.changed or owner.origin not in (TITLE, STARTER):
        return text
    return released_wordings().get(text, text)


@cache
def released_wordings() -> dict[str, str]:
    """Returns the released wording of each built-in text that has terms in it, by its wording in the preview."""
    templates = []
    for file in (files("grimsheet_data") / "demon_lord" / "content").iterdir():
        templates += [text for text in _strings(tomllib.loads(file.read_text(encoding="utf-8"))) if "$" in text]
    templates += [text.partition(":")[2].strip() for text in templates]  # a talent may be written "Name: text"
    return {worded(text, Edition.PREVIEW): worded(text, Edition.RELEASED) for text in templates}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for member in value.values() if isinstance(value, dict) else value:
            yield from _strings(member)


def describe_in(
    owner: Entry, text: str, effects: tuple[Effect, ...], edition: Edition, stats: Mapping[str, StatInfo]
) -> str:
    return described(text_of(owner, text, edition), effects, stats)


def boons_text(boons: int, edition: Edition) -> str:
    """Words a net count of boons: "2 assets", "1 bane", or "" for 0."""
    terms = TERMS[edition]
    if boons > 0:
        return counted(boons, terms.boon, terms.boons)
    return counted(-boons, terms.bane, terms.banes) if boons else ""
