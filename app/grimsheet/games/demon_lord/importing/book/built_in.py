"""Lays a book's words over the built-in path, ancestry or talent of the same name, whose rules stay as they are."""

from collections.abc import Iterable, Sequence
from typing import Any

from grimsheet.content.book_text import Found
from grimsheet.content.catalog import by_name
from grimsheet.core.model.entry import STARTER, Entry
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.entries import Ancestry, FixedTalent, Path, Talent
from grimsheet.games.demon_lord.terms import Edition
from grimsheet.text.words import first_few, fold, quoted

Fields = dict[str, Any]


def over_built_in(found: Found) -> None:
    """Changes what was found to the built-in entry with the book's words, if there is one.

    An entry that only shares a built-in one's name gets another, so that it does not take that one's place.
    """
    given = found.fields
    if found.fault or found.entry_type not in (Path, Ancestry, Talent):
        return
    known = by_name(GAME, found.entry_type).get(fold(given["name"]))
    if known and not _is_same(known, given):
        owner = given.get("ancestry") or given.get("group") or f"level {given['levels'][0]['level']}"
        given["name"] = f"{given['name']} ({owner})"
        found.remarks.append(f"The built-in {known.name} is another {known.kind}, so this is {quoted(given['name'])}.")
        return
    if known is None or known.origin == STARTER:
        return
    fields = {key: value for key, value in vars(known).items() if key not in Entry.provenance}
    others: list[str] = []
    differing = _differences(known, given)
    if isinstance(known, Path):
        levels = {level["level"]: level for level in given["levels"]}
        fields["levels"] = []
        for level in known.levels:
            said = levels.get(level.level, {})
            differing += [f"{figure} at level {level.level}" for figure in _differences(level, said)]
            talents = _worded(level.talents, said.get("talents", ()), others, found.kept)
            fields["levels"].append(level.but(talents=talents))
    elif isinstance(known, Ancestry):
        fields["talents"] = _worded(known.talents, given["talents"], others, found.kept)
    found.fields = fields | {"text": given.get("text") or known.text}
    found.unread = []
    found.remarks = [f"Its words go over the built-in {known.name}, whose numbers stay."]
    if others:
        found.remarks.append(f"Added as words only: {first_few(others, 6)}.")
    if differing:
        found.remarks.append(f"The text gives {first_few(differing, 4)}. To use that, import it under another name.")


def _built_in(entry_type: type[Entry], name: str) -> Entry | None:
    known = by_name(GAME, entry_type).get(fold(name))
    return known if known and known.origin != STARTER else None


def _is_same(known: Entry, given: Fields) -> bool:
    if isinstance(known, Path):
        return known.tier is not None and given["levels"][0]["level"] in known.tier.levels
    if isinstance(known, Talent):
        return fold(known.group) == fold(given["group"]) and fold(known.ancestry) == fold(given.get("ancestry", ""))
    return True


def _differences(known: object, given: Fields) -> list[str]:
    numbers = {key: value for key, value in given.items() if type(value) is int}
    return [
        f"{key.replace('_', ' ').capitalize()} {value}"
        for key, value in numbers.items()
        if getattr(known, key) != value
    ]


def _worded(
    known: Sequence[FixedTalent], given: Iterable[Fields], others: list[str], kept: list[str]
) -> list[FixedTalent]:
    """Returns the built-in talents with the book's texts, and then the book's other talents without any rule.

    The names of those go to `others`. A talent that the player chooses is not the path's, and goes to `kept`.
    """
    texts = {fold(talent["name"]): talent for talent in given if talent.get("text")}
    names = {fold(talent.name) for talent in known}
    talents = [talent.but(text=texts.get(fold(talent.name), vars(talent))["text"]) for talent in known]
    for name, text in ((talent["name"], talent["text"]) for key, talent in texts.items() if key not in names):
        if _built_in(Talent, name):
            kept.append(f"{name}: {text}")
        else:
            others.append(name)
            talents.append(FixedTalent(name=name[:900], text=text, edition=Edition.RELEASED))
    return talents
