"""Whole NPCs, made through the same edits and rules as a player's character."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from grimsheet.content.npc_chooser import BUILT_IN, Content, NpcChooser
from grimsheet.content.roles import Role
from grimsheet.core import edits
from grimsheet.core.entry import STARTER
from grimsheet.core.sheet import Game, Sheet
from grimsheet.core.stat import Basis
from grimsheet.games import definition
from grimsheet.generating.names import name_table, pieces
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import listed, match, quoted, suggestion

TRIES = 12


@dataclass(frozen=True)
class GeneratorOptions:
    """What the GM asks for. With no role, the NPCs are a mixed band."""

    game: Game[Any]
    levels: range
    role: str = ""
    traits: Mapping[str, str] = field(default_factory=dict)
    fields: Mapping[str, object] = field(default_factory=dict)  # that all of them have, such as house rules
    content: Content = BUILT_IN

    @property
    def roles(self) -> list[Role]:
        roles = self.content(self.game, Role)
        if not self.role:
            return [role for role in roles if role.mixed] or list(roles)
        name = _one_of(self.role, [role.name for role in roles], f"a role of {self.game.title}")
        return [role for role in roles if role.name == name]

    @property
    def offered_traits(self) -> Mapping[str, Sequence[str]]:
        return definition(self.game).generator().traits(NpcChooser(self.game, self.roles[0], Random(0), self.content))

    def checked_traits(self) -> dict[str, str]:
        """The traits asked for, in the game's own spelling. Raises for one that is not on offer."""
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


@dataclass(frozen=True)
class NpcDraft:
    """An NPC that is not yet kept, and what of it the next roll must leave alone."""

    sheet: Sheet[Any]
    role: Role
    locked: bool = False
    name_locked: bool = False
    attributes_locked: bool = False


def generate(
    options: GeneratorOptions, count: int, random: Random, earlier: Sequence[NpcDraft] = ()
) -> Iterator[NpcDraft]:
    """Yields `count` NPCs. Each takes the place of the one in `earlier`, and keeps what was locked of it."""
    levels, usual = options.levels, options.game.character_type.levels
    if not levels or levels[0] not in usual or levels[-1] not in usual:
        raise GrimsheetError(f"{options.game.title} has levels {usual[0]} to {usual[-1]}.")
    traits, roles = options.checked_traits(), options.roles
    names = {piece for one in earlier if one.locked or one.name_locked for piece in pieces(one.sheet.name)}
    dealt: list[Role] = []
    for position in range(count):
        old = earlier[position] if position < len(earlier) else None
        if old and old.locked:
            yield old
            continue
        # Dealt like cards, so that a small band has one of each.
        dealt = dealt or random.sample(roles, len(roles))
        role = old.role if old and old.attributes_locked else dealt.pop()
        chooser = NpcChooser(options.game, role, random, options.content, traits)
        sheet = _with_name_and_looks(
            _legal_sheet(options, chooser, old), chooser, old.sheet.name if old and old.name_locked else "", names
        )
        names.update(pieces(sheet.name))
        yield NpcDraft(sheet, role, False, bool(old and old.name_locked), bool(old and old.attributes_locked))


def _legal_sheet(options: GeneratorOptions, chooser: NpcChooser, old: NpcDraft | None) -> Sheet[Any]:
    """Retries until an NPC is legal: dice can kill it before play, and the user's content can leave no choice."""
    game, generator = options.game, definition(options.game).generator()
    level = chooser.random.choice(options.levels)
    for attempt in range(TRIES):
        if attempt == TRIES // 2:
            chooser = NpcChooser(
                game, chooser.role, chooser.random, _without_own(options.content, chooser.traits), chooser.traits
            )
        character = game.new(level=level, **options.fields)
        if old and old.attributes_locked:
            kept = ("level", *generator.ATTRIBUTE_FIELDS)
            character = character.but(**{name: getattr(old.sheet.character, name) for name in kept})
        sheet = generator.finish(game.evaluate(generator.begin(character, chooser)), chooser)
        if not sheet.problems:
            return sheet
    causes = listed([quoted(value) for value in chooser.traits.values()])
    wanted = f"level {sheet.character.level} {chooser.role.name}" + (f" with {causes}" if causes else "")
    raise GrimsheetError(f"No legal {wanted} can be made. {sheet.problems[0].message}")


def _without_own(content: Content, traits: Mapping[str, str]) -> Content:
    """Returns the content without the user's own entries, apart from one that was asked for by name."""

    def offered(game: Game[Any], entry_type: type[Any], /) -> Sequence[Any]:
        return [one for one in content(game, entry_type) if not one.is_users_own or one.name in traits.values()]

    return offered


def _with_name_and_looks(sheet: Sheet[Any], chooser: NpcChooser, name: str, taken: set[str]) -> Sheet[Any]:
    character, random = sheet.character, chooser.random
    table = name_table(sheet.game, definition(sheet.game).generator().name_table(character))
    if table.keepsakes and not character.inventory:
        keepsake = {"name": random.choice(table.keepsakes), "origin": STARTER, "basis": Basis.RULING, "slots": 0}
        character = edits.append(character, "inventory", keepsake)
    tags = dict.fromkeys((chooser.role.name, *character.tags))
    return sheet.game.evaluate(
        character.but(name=name or table.name(random, taken), notes=table.line(random), tags=tuple(tags))
    )
