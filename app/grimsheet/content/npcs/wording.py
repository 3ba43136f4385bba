"""Puts built-in text in the third person where an NPC shows it. What users wrote stays as it is."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from importlib.resources import files

from grimsheet.content.catalog import built_in, built_in_files
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.text.third_person import YOU, third_person
from grimsheet.text.words import capitalized

_THEY = re.compile(r"\b(?:they|them|their)\b", re.IGNORECASE)


def worded_for(sheet: Sheet, text: str) -> str:
    """Returns the text as this character shows it. It changes only if every "you" in it is Grimsheet's own."""
    if "ou" not in text or not sheet.character.is_npc:  # the first test is for speed
        return text
    return _for_an_npc(built_in(sheet.game), text)


@lru_cache(maxsize=2048)
def _for_an_npc(game: Game, text: str) -> str:
    if not YOU.search(text):
        return text
    wordings = npc_wordings(game)
    rest = _any_of(game).sub("", text)
    if not YOU.search(rest) and not _THEY.search(rest):  # another "they" would be taken for the NPC
        return _any_of(game).sub(lambda found: wordings.get(found[0]) or third_person(found[0]), text)
    # Themes said "you" in earlier releases, and stored NPCs still have those lines.
    return third_person(text) if third_person(text) in _built_in_texts(game) else text


@cache
def npc_wordings(game: Game) -> Mapping[str, str]:
    """Returns an NPC's wording of each built-in text that says "you"."""
    listed = tomllib.loads((files("grimsheet_data") / "third-person.toml").read_text(encoding="utf-8"))
    return {text: listed.get(text) or third_person(text) for text in _built_in_texts(game) if YOU.search(text)}


@cache
def _any_of(game: Game) -> re.Pattern[str]:
    longest_first = sorted(npc_wordings(game), key=len, reverse=True)
    patterns = "|".join(map(re.escape, longest_first)).replace(re.escape("{n}"), "[0-9]+")
    return re.compile(rf"(?<!\w)(?:{patterns or '(?!)'})(?!\w)")


@cache
def _built_in_texts(game: Game) -> frozenset[str]:
    gains = [info.gain for info in game.stats.values()]
    texts = _texts_in([*built_in_files(game), *game.other_wordings().values()])
    return frozenset((*texts, *gains, *map(capitalized, gains)))


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        for line in value.splitlines():
            yield from (line, line.partition(": ")[2])  # a talent may be typed as "Name: text"
    elif isinstance(value, list):
        for member in value:
            yield from _texts_in(member)
    elif isinstance(value, dict):
        yield from _texts_in([member for key, member in value.items() if key not in ("name", "needs")])
