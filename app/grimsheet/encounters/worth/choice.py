"""What a choice does to a first round, in figures and in words."""

from typing import NamedTuple

from grimsheet.core.belongings.gear import Category, Equipment
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet, in_force
from grimsheet.core.sheets.stat_changes import stat_changes
from grimsheet.encounters.worth.first_round import FirstRound, unread_in
from grimsheet.games import definition
from grimsheet.play.counted import is_asked
from grimsheet.text.words import first_few

NOTHING = "Does nothing in a fight, by its numbers."
NO_ATTACK = "Changes no damage in a first round. This character has no attack yet."
_NOISE = 1e-9  # of floating point


def difference(amount: float) -> str:
    """Words a change with its sign. One that would round to nothing gets a second decimal."""
    size = f"{abs(amount):,.1f}" if abs(amount) >= 0.05 else f"{max(abs(amount), 0.01):.2f}"
    return f"{'+' if amount > 0 else '−'}{size}"


def change(before: float, after: float) -> float:
    return after - before if abs(after - before) > _NOISE else 0.0


class Worth(NamedTuple):
    """A first round before a choice and after it."""

    before: FirstRound
    after: FirstRound
    is_swapped: bool = False  # new armor is measured as worn, in place of the old

    @property
    def dealt(self) -> float:
        return change(self.before.dealt.value, self.after.dealt.value)

    @property
    def taken(self) -> float:
        return change(self.before.taken.value, self.after.taken.value)

    @property
    def brief(self) -> str:
        """Returns "+1.4 dealt, −0.9 taken", or nothing if neither changes."""
        changes = ((self.dealt, "dealt"), (self.taken, "taken"))
        return ", ".join(f"{difference(amount)} {word}" for amount, word in changes if amount)


def wearing_new_armor(before: Sheet, after: Sheet) -> Sheet:
    """Returns `after` with the armor or shield that it has gained put on. Merely carried, it would seem worthless."""
    old, new = before.character.inventory, after.character.inventory
    untouched = set(map(id, old))  # comparing records is slow, and an edit keeps most items as they are
    gained = [item for item in new if id(item) not in untouched and item not in old] if len(new) > len(old) else []
    match gained:
        case [Equipment(category=Category.ARMOR | Category.SHIELD, equipped=False) as added]:
            inventory = [
                item.but(equipped=item is added)
                if isinstance(item, Equipment) and item.category is added.category
                else item
                for item in new
            ]
            return after.game.evaluate(after.character.but(inventory=inventory))
    return after


def remarks(worth: Worth, before: Sheet, after: Sheet) -> list[str]:
    """Says why a choice changes neither figure, and names what of its text was not read."""
    had = {action.name for action in before.actions}
    gained = [action for action in after.actions if action.name not in had]
    unread = unread_in(after, {action.name for action in gained})
    lines = [] if worth.brief else [_why_no_change(worth, after, gained, not unread and _fights_alike(before, after))]
    return [*lines, f"Left to the table, and not counted: {first_few(unread, 2)}."] if unread else lines


def _fights_alike(before: Sheet, after: Sheet) -> bool:
    """Says whether its actions, its main stats, its pools and all that has an effect on it stay as they were."""
    vitals, had = before.game.vitals, before.remembered(in_force)
    if any(key in (*vitals.attributes, *vitals.stats, *before.key_stats) for key in stat_changes(before, after)):
        return False
    untouched = set(map(id, had))
    others = [entry for entry in after.remembered(in_force) if id(entry) not in untouched]
    if any((entry.effects or entry.immune) and entry not in had for entry in others):
        return False
    for action in before.actions:
        if action not in (other for other in after.actions if other.name == action.name):
            return False
    return _pools(before) == _pools(after)


def _pools(sheet: Sheet) -> dict[str, int | None]:
    """Returns the most of each thing that a fight uses up, such as Magic Dice."""
    return {gauge.label: gauge.most for gauge in sheet.remembered(definition(sheet.game).play().gauges)}


def _why_no_change(worth: Worth, after: Sheet, gained: list[ReadyAction], is_alike: bool) -> str:
    if worth.is_swapped:
        return "Worn instead, it would change no damage."
    if (
        any(action.is_harmful and not (action.adds_to or is_asked(action)) for action in gained)
        and worth.after.dealt.used
    ):
        return f"Deals no more than {worth.after.dealt.used[0]} does."
    helps = any(
        action.is_harmful or action.heals or action.starts or action.inflicts or action.adds_to or action.against
        for action in gained
    )
    if is_alike and not helps:
        return NOTHING
    if not worth.after.dealt.used and not any(action.is_harmful and not action.adds_to for action in after.actions):
        return NO_ATTACK
    return "Changes no damage in a first round."
