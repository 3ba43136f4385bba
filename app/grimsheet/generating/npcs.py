"""Whole NPCs, made through the same edits and rules as a player's character."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from grimsheet.content.hand import BUILT_IN, Content, Hand
from grimsheet.core import edits
from grimsheet.core.character import Character
from grimsheet.core.entry import STARTER
from grimsheet.core.errors import GrimsheetError
from grimsheet.core.roles import Role
from grimsheet.core.sheet import Game, Sheet
from grimsheet.core.stat import Basis
from grimsheet.core.words import listed, match, quoted, suggestion
from grimsheet.games import part
from grimsheet.generating.folk import folk, pieces

TRIES = 12


class Generator(Protocol):
    """What a game's `generator` module has."""

    ATTRIBUTE_FIELDS: Sequence[str]  # the character's fields that hold its attributes

    def traits(self, hand: Hand) -> Mapping[str, Sequence[str]]:
        """What can be asked of an NPC of this role, and the choices for each."""

    def begin(self, character: Any, hand: Hand) -> Character:
        """Decides what a new character of the game starts with, and an NPC should not."""

    def finish(self, sheet: Sheet[Any], hand: Hand) -> Sheet[Any]:
        """Makes every open choice, and changes none that is made."""

    def folk(self, character: Any) -> str:
        """The table of `folk.toml` that its name and looks come from."""


def generator(game: Game[Any]) -> Generator:
    module: Generator = part(game, "generator")
    return module


@dataclass(frozen=True)
class Order:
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
        return generator(self.game).traits(Hand(self.game, self.roles[0], Random(0), self.content))

    def checked_traits(self) -> dict[str, str]:
        """In the game's own spelling."""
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
class Draft:
    """An NPC that is not yet kept, and what of it the next roll must leave alone."""

    sheet: Sheet[Any]
    role: Role
    locked: bool = False
    name_locked: bool = False
    attributes_locked: bool = False


def generate(order: Order, count: int, random: Random, earlier: Sequence[Draft] = ()) -> Iterator[Draft]:
    """`count` NPCs. Each takes the place of the one in `earlier`, and keeps what was locked of it."""
    levels, usual = order.levels, order.game.character_type.levels
    if not levels or levels[0] not in usual or levels[-1] not in usual:
        raise GrimsheetError(f"{order.game.title} has levels {usual[0]} to {usual[-1]}.")
    traits, roles = order.checked_traits(), order.roles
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
        hand = Hand(order.game, role, random, order.content, traits)
        sheet = _described(_legal(order, hand, old), hand, old.sheet.name if old and old.name_locked else "", names)
        names.update(pieces(sheet.name))
        yield Draft(sheet, role, False, bool(old and old.name_locked), bool(old and old.attributes_locked))


def _legal(order: Order, hand: Hand, old: Draft | None) -> Sheet[Any]:
    """Dice can kill a character before play, and the user's content can lead where nothing is left to choose."""
    game, maker = order.game, generator(order.game)
    level = hand.random.choice(order.levels)
    for attempt in range(TRIES):
        if attempt == TRIES // 2:
            hand = Hand(game, hand.role, hand.random, _without_own(order.content, hand.traits), hand.traits)
        character = game.new(level=level, **order.fields)
        if old and old.attributes_locked:
            kept = ("level", *maker.ATTRIBUTE_FIELDS)
            character = character.but(**{name: getattr(old.sheet.character, name) for name in kept})
        sheet = maker.finish(game.evaluate(maker.begin(character, hand)), hand)
        if not sheet.problems:
            return sheet
    causes = listed([quoted(value) for value in hand.traits.values()])
    wanted = f"level {sheet.character.level} {hand.role.name}" + (f" with {causes}" if causes else "")
    raise GrimsheetError(f"No legal {wanted} can be made. {sheet.problems[0].message}")


def _without_own(content: Content, traits: Mapping[str, str]) -> Content:
    """All but the user's own entries, apart from one that was asked for by name."""

    def offered(game: Game[Any], entry_type: type[Any], /) -> Sequence[Any]:
        return [one for one in content(game, entry_type) if not one.is_users_own or one.name in traits.values()]

    return offered


def _described(sheet: Sheet[Any], hand: Hand, name: str, taken: set[str]) -> Sheet[Any]:
    character, random = sheet.character, hand.random
    kin = folk(sheet.game, generator(sheet.game).folk(character))
    if kin.keepsakes and not character.inventory:
        keepsake = {"name": random.choice(kin.keepsakes), "origin": STARTER, "basis": Basis.RULING, "slots": 0}
        character = edits.append(character, "inventory", keepsake)
    tags = dict.fromkeys((hand.role.name, *character.tags))
    return sheet.game.evaluate(
        character.but(name=name or kin.name(random, taken), notes=kin.line(random), tags=tuple(tags))
    )
