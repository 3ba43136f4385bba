"""Whole NPCs, made through the same edits and rules as a player's character."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import field, replace
from random import Random
from typing import Any

from grimsheet.content.npcs.chooser import BUILT_IN, Content, NpcChooser, RoleCounts
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.content.own import held_entries
from grimsheet.core.model.character import NpcType
from grimsheet.core.sheets.sheet import Game, Sheet
from grimsheet.frozen import frozen
from grimsheet.games import definition
from grimsheet.generating.features import based, with_features
from grimsheet.generating.names import pieces
from grimsheet.generating.people import for_locked_lines, kept_texts, minions_name, with_name_and_story
from grimsheet.generating.pregens import as_pregen
from grimsheet.generating.promises import notices, shortfalls
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, listed, match, quoted, suggestion

TRIES = 12


@frozen
class GeneratorOptions:
    """What the GM asks for. With no role, the NPCs are a mixed band."""

    game: Game
    levels: range
    role: str = ""
    traits: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, object] = field(default_factory=dict)  # that all of them have, such as house rules
    content: Content = BUILT_IN
    theme: str = ""
    taken_names: Collection[str] = ()  # that no minion gets, such as those of an encounter's foes

    def checked_theme(self) -> Theme | None:
        if not self.theme:
            return None
        themes = {theme.name: theme for theme in self.content(self.game, Theme)}
        return themes[_one_of(self.theme, list(themes), f"a theme of {self.game.title}")]

    @property
    def roles(self) -> list[Role]:
        roles = self.content(self.game, Role)
        if not self.role:
            theme = self.checked_theme()
            named = [role for role in roles if theme and fold(role.name) in map(fold, theme.roles)]
            return named or [role for role in roles if role.mixed] or list(roles)
        asked = self._asked_role()
        if not asked.party:
            return [asked]
        by_name = {fold(role.name): role for role in roles if not role.party}
        members = [by_name[name] for name in map(fold, asked.based_on) if name in by_name]
        return members or [role for role in by_name.values() if role.mixed] or [asked]

    @property
    def is_party(self) -> bool:
        """Returns whether they are pregens, which are players' characters."""
        return bool(self.role) and self._asked_role().party

    def _asked_role(self) -> Role:
        roles = {role.name: role for role in self.content(self.game, Role)}
        return roles[_one_of(self.role, list(roles), f"a role of {self.game.title}")]

    @property
    def offered_traits(self) -> Mapping[str, Sequence[str]]:
        role = based(self.roles[0], self.content(self.game, Role), self.checked_theme(), Random(0))
        return definition(self.game).generator().traits(NpcChooser(self.game, role, Random(0), self.content))

    def checked_traits(self) -> dict[str, str]:
        """Returns the traits asked for, in the game's spelling. Raises GrimsheetError for one that is not on offer."""
        offered, found = self.offered_traits, {}
        for typed, value in self.traits.items():
            trait = _one_of(typed, list(offered), "something that can be chosen for these NPCs")
            found[trait] = _one_of(value, offered[trait], f"a choice of {trait}")
        return found


def _one_of(typed: str, known: Sequence[str], what: str) -> str:
    name = match(typed, known)
    if name is None:
        raise GrimsheetError(f"{quoted(typed)} is not {what}. {suggestion(typed, known)}".strip())
    return name


@frozen
class NpcDraft:
    """An NPC that is not yet kept, and what of it the next roll must leave alone."""

    sheet: Sheet
    role: Role
    locked: bool = False
    name_locked: bool = False
    attributes_locked: bool = False
    shortfalls: tuple[str, ...] = ()  # of its role's promises


def unkept_promises(drafts: Iterable[NpcDraft]) -> list[str]:
    return notices((draft.role, draft.sheet.character.level, draft.shortfalls) for draft in drafts)


def generate(
    options: GeneratorOptions, count: int, random: Random, earlier: Sequence[NpcDraft] = ()
) -> Iterator[NpcDraft]:
    """Yields `count` NPCs. Each takes the place of the one in `earlier`, and keeps what was locked of it."""
    levels, usual = options.levels, options.game.character_type.levels
    if not levels or levels[0] not in usual or levels[-1] not in usual:
        raise GrimsheetError(f"{options.game.title} has levels {usual[0]} to {usual[-1]}.")
    traits, roles, theme = options.checked_traits(), options.roles, options.checked_theme()
    kept_names = {draft.sheet.name for draft in earlier if draft.locked or draft.name_locked}
    names = {piece for name in kept_names for piece in pieces(name)}
    whole_names = {*kept_names, *options.taken_names}
    role_counts: dict[str, RoleCounts] = defaultdict(RoleCounts)
    locked = [draft for draft in earlier if draft.locked]
    for draft in locked:
        role_counts[draft.role.name].add(held_entries(draft.sheet.character))
    hopeless: set[tuple[str, int]] = set()
    used = {text for draft in earlier for text in kept_texts(draft.sheet, draft.locked)}
    dealt: list[Role] = []
    party = {key for draft in locked for key in _held_names(draft.sheet)} if options.is_party else None
    if party is not None:
        kept = {draft.role.name for draft in earlier if draft.locked or draft.attributes_locked}
        dealt = [role for role in reversed(roles) if role.name not in kept]
    shared = NpcChooser(options.game, roles[0], random, options.content, traits, theme, party=party)
    for position in range(count):
        old = earlier[position] if position < len(earlier) else None
        if old and old.locked:
            yield old
            continue
        # Each role is used once before any repeats, so that a small band has one of each.
        dealt = dealt or (random.sample(roles, len(roles)) if party is None else roles[::-1])
        role = old.role if old and old.attributes_locked else dealt.pop()
        role = based(role, shared.offered(Role), theme, random)
        chooser = replace(shared, role=role, counts=role_counts[role.name])
        old_sheet = old.sheet if old else None
        chooser = for_locked_lines(chooser, old_sheet)
        sheet, lacks = _best_sheet(options, chooser, old, hopeless)
        name = old.sheet.name if old and old.name_locked else ""
        if party is None:
            if not name and sheet.character.npc_type is NpcType.MINION:
                name = minions_name(sheet, whole_names)
                whole_names.add(name)
            sheet = with_name_and_story(sheet, chooser, name, names, used, old_sheet)
        else:
            sheet = as_pregen(sheet, chooser, name, names, used)
            party.update(_held_names(sheet))
        names.update(pieces(sheet.name))
        chooser.counts.add(held_entries(sheet.character))
        yield NpcDraft(sheet, role, False, bool(old and old.name_locked), bool(old and old.attributes_locked), lacks)


def _held_names(sheet: Sheet) -> set[tuple[str, str]]:
    return {(entry.kind, entry.name) for entry in held_entries(sheet.character)}


def _best_sheet(
    options: GeneratorOptions, chooser: NpcChooser, old: NpcDraft | None, hopeless: set[tuple[str, int]]
) -> tuple[Sheet, tuple[str, ...]]:
    """Retries until an NPC is legal and keeps its role's promises. Failing that, returns the legal one that is nearest.

    Dice can kill an NPC before play, and the user's content can leave it no choice.
    `hopeless` gathers the roles and levels for which no try kept the promises, so that the next NPC does not retry.
    """
    game, generator = options.game, definition(options.game).generator()
    character = game.new(level=chooser.random.choice(options.levels), **options.fields)
    is_locked = bool(old and old.attributes_locked)
    if old and is_locked:
        kept = ("level", *generator.ATTRIBUTE_FIELDS)
        character = character.but(**{name: getattr(old.sheet.character, name) for name in kept})
    key, legal = (chooser.role.name, character.level), []
    for attempt in range(TRIES):
        if attempt == TRIES // 2:
            chooser = replace(chooser, content=_without_own(options.content, chooser.traits))
        sheet = generator.finish(with_features(generator.begin(character, chooser), chooser), chooser)
        if not sheet.problems:
            lacks = shortfalls(sheet, chooser.role)
            if not lacks or key in hopeless:
                return sheet, lacks
            legal.append((sheet, lacks))
    if legal:
        if not is_locked:
            hopeless.add(key)
        return min(legal, key=lambda tried: len(tried[1]))
    causes = listed([quoted(value) for value in chooser.traits.values()])
    wanted = f"level {sheet.character.level} {chooser.role.name}" + (f" with {causes}" if causes else "")
    raise GrimsheetError(f"No legal {wanted} can be made. {sheet.problems[0].message}")


def _without_own(content: Content, traits: Mapping[str, str]) -> Content:
    """Returns the content without the user's own entries, apart from one that was asked for by name."""

    def offered(game: Game, entry_type: type[Any], /) -> Sequence[Any]:
        return [entry for entry in content(game, entry_type) if not entry.is_users_own or entry.name in traits.values()]

    return offered
