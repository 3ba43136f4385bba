"""Searches all that a game offers, whatever its kind."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from grimsheet.content.catalog import offered
from grimsheet.content.glossary import Term, all_terms
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.content.own import held_entries, parts_of
from grimsheet.core.model.entry import Entry
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.frozen import frozen
from grimsheet.text.words import fold, searchable

SEARCHED = 2_000  # characters of an entry's text


@frozen(eq=False)
class SearchHit:
    """An entry, or a named part of one, such as a path's talent."""

    sheet: Sheet  # whose game and words it is shown in
    entry: Entry
    part: Any = None
    held: bool = False  # the character's own copy

    @property
    def name(self) -> str:
        return str((self.part or self.entry).name)

    @property
    def kind(self) -> str:
        return f"From the {self.entry.kind} {self.entry.name}" if self.part else self.entry.kind.capitalize()

    @cached_property
    def key(self) -> str:
        return searchable(self.name)

    @cached_property
    def words(self) -> str:
        fields = vars(self.part or self.entry).items()
        texts = [value[:SEARCHED] for key, value in fields if isinstance(value, str) and key not in Entry.provenance]
        effects = [effect.text(self.sheet.infos) for effect in vars(self.part or self.entry).get("effects", ())]
        return " " + searchable(" ".join([self.kind, *texts, *effects]))


def everything(sheet: Sheet) -> list[SearchHit]:
    """Returns all that can be looked up: the game's words, what is on offer or only held, and their named parts."""
    game = sheet.game
    entries = [entry for kind in game.entry_types if kind not in (Role, Theme) for entry in offered(game, kind)]
    can_have = sheet.character.can_have
    found = {(entry.kind, fold(entry.name)): SearchHit(sheet, entry) for entry in entries if can_have(entry)}
    for entry in held_entries(sheet.character):
        key = entry.kind, fold(entry.name)
        if key not in found or entry.is_users_own:
            found[key] = SearchHit(sheet, entry, held=True)
    parts = [
        SearchHit(sheet, whole.entry, part, whole.held)
        for whole in found.values()
        for part in parts_of(whole.entry)
        if can_have(part) and not (isinstance(part, Entry) and (part.kind, fold(part.name)) in found)
    ]
    return [*(SearchHit(sheet, term) for term in all_terms(sheet)), *found.values(), *parts]


def search(among: Iterable[SearchHit], typed: str) -> list[SearchHit]:
    """Returns the matches: names that start with `typed`, names that contain it, then texts with every word.

    The definition of exactly that word comes before them all.
    """
    typed = searchable(typed)
    if not typed:
        return sorted(among, key=lambda match: match.key)
    starts = [f" {word}" for word in typed.split()]
    found = [
        candidate for candidate in among if typed in candidate.key or all(start in candidate.words for start in starts)
    ]

    def order(match: SearchHit) -> tuple[bool, bool, bool, str]:
        is_definition = isinstance(match.entry, Term) and typed in map(searchable, match.entry.forms)
        return not is_definition, not match.key.startswith(typed), typed not in match.key, match.key

    return sorted(found, key=order)
