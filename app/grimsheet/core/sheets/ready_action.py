"""An action as one character has it, with its numbers worked out. Play, print and `calc --json` all read these."""

from collections.abc import Mapping
from dataclasses import field, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import (
    AMOUNTS,
    FACTORS,
    Action,
    ActionFields,
    AddsTo,
    Applies,
    Multiplies,
    Period,
    Settles,
    Situation,
    Targets,
    Whom,
)
from grimsheet.core.actions.dice import Dice
from grimsheet.core.actions.several import tells_of_area
from grimsheet.core.model.play_state import Condition, clamp_count
from grimsheet.core.model.quick import QuickAttack
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.action_words import takes_text
from grimsheet.core.sheets.lookups import target_lookup
from grimsheet.core.stats.stat import Stat
from grimsheet.frozen import frozen
from grimsheet.text.quotations import quoted_sentences
from grimsheet.text.words import listed

# An action may add to these, so its target's conditions take them only as it lands.
_GAINED = ("target_insanity", "target_corruption")

RolledBoons = tuple[tuple[int, Dice], ...]  # boons that a roll holds once, each with the dice that say how often


class SaveChange(NamedTuple):
    boons: int = 0
    bonus: int = 0
    keeps: int = 0
    rolled: RolledBoons = ()


class Offered(Enum):
    """Where play offers a situation."""

    ROW = auto()
    ON_OWNER = auto()  # as a tick on the action that it belongs to
    ON_ROLLS = auto()  # as a tick on the rolls that `adds_to` names
    ON_ATTACKERS = auto()  # as a tick on what is used against its user
    NOWHERE = auto()  # it holds nothing to roll, pay or apply, such as a distance alone


@frozen(kw_only=True)
class ReadyAction:
    name: str
    group: str  # the heading that it is listed under
    source: ActionFields  # the entry, or the part of one, that it comes from
    text: str = ""
    ranks: int = field(default=1, compare=False)
    roll: str | None = None  # the key of the stat that it rolls with
    or_roll: str | None = None  # its source's second stat; `roll` is the better of the two
    to_hit: int | None = None  # all that is added to the die or, where low rolls are good, the number to roll under
    boons: int = 0  # net, conditions included
    against: str | None = None
    damage: str = ""  # amounts, with stats filled in
    damage_20: str = ""
    heals: str = ""
    maddens: str = ""
    corrupts: str = ""
    boons_times: str = ""  # factors, for as long as they have dice or names
    imposes_times: str = ""
    lasts_times: str = ""
    measures: tuple[str, ...] = ()
    save: str | None = None
    or_save: str | None = None
    save_halves: bool = False
    save_boons: int = 0
    save_bonus: int = 0
    keeps: int = 0  # above 0 its roll is made twice and the better counts, and below 0 the worse
    save_keeps: int = 0  # likewise
    doubles: int = 0  # above 0 its damage is doubled, and below 0 halved
    negates: bool = False  # all its damage is 0
    kills: bool = False
    resists: bool = False  # of a tick on its user's own checks: `boons` holds its source's `save_boons`
    multiplies: Multiplies | None = None  # of a situation that has yet to be counted
    boon_times: int = 1  # what `boons_times` came to
    effect_times: int = 1  # likewise for `imposes_times`
    turn_times: int = 1  # and for `lasts_times`
    joined_rolls: RolledBoons = ()  # of the situations that have joined its roll
    joined_save_rolls: RolledBoons = ()
    expends: tuple[str, ...] = ()
    expended: str = ""  # the spell that was picked for that
    spell_rank: int | None = None  # of a spell, if the sheet knows it
    costs: tuple[tuple[str, int], ...] = ()  # each a track's key, and how much
    uses: int | None = None  # the most; None for no limit
    uses_per: Period = Period.REST
    used: int = 0
    starts: Condition | None = None
    ends: tuple[str, ...] = ()  # the names of conditions on its user
    adds_to: AddsTo | None = None
    attacks: "tuple[ReadyAction, ...]" = ()  # if it makes several, which then hold all its numbers
    spreads: bool = False  # each of those goes to another target
    borrowed_boons: tuple[tuple[str, int], ...] = ()  # those of `boons` that come from how it is used, with their cause
    unread: tuple[str, ...] = ()  # besides those of its source
    owner: "ReadyAction | None" = None  # of a situation: the action or the passive entry that has it
    offered: Offered | None = None  # of a situation
    row_words: str = ""  # of a situation: those of its words that tell it from its owner's others
    ticked: "tuple[ReadyAction, ...]" = ()  # its own situations that have joined it, and count in its numbers
    added_damage: tuple[str, ...] = ()  # what those add to `damage`

    def __hash__(self) -> int:
        """Leaves out the source, which is slow to hash and seldom the only difference."""
        return hash((self.name, self.text, self.to_hit, self.boons, self.damage, self.heals))

    def but(self, **changes: object) -> "ReadyAction":
        """Returns a copy with these fields changed, ten times as quickly as `replace`. It would copy a cache too."""
        copy = object.__new__(ReadyAction)
        copy.__dict__ = self.__dict__ | changes
        assert len(copy.__dict__) == len(self.__dict__), f"{list(changes)} are not all fields"
        return copy

    def with_boons(self, cause: str, boons: int) -> "ReadyAction":
        if not boons:
            return self
        return self.but(boons=self.boons + boons, borrowed_boons=(*self.borrowed_boons, (cause, boons)))

    def changed_by(self, situation: "ReadyAction") -> "ReadyAction":
        """Returns it with what a situation does to its attack roll and to all its damage."""
        changed = self.with_boons(situation.name, situation.boons)
        return changed.but(
            keeps=self.keeps + situation.keeps,
            doubles=self.doubles + situation.doubles,
            negates=self.negates or situation.negates,
            joined_rolls=(*self.joined_rolls, *situation.rolled_boons),
        )

    def with_save_changed(self, change: SaveChange) -> "ReadyAction":
        return self.but(
            save_boons=self.save_boons + change.boons,
            save_bonus=self.save_bonus + change.bonus,
            save_keeps=self.save_keeps + change.keeps,
            joined_save_rolls=(*self.joined_save_rolls, *change.rolled),
        )

    @property
    def save_change(self) -> SaveChange:
        """What it does to a save."""
        rolled = (*self._rolled(self.source.save_boons), *self.joined_save_rolls)
        return SaveChange(self.save_boons, self.save_bonus, self.save_keeps, rolled)

    @property
    def rolled_boons(self) -> RolledBoons:
        return (*self._rolled(self._given_boons), *self.joined_rolls)

    def _rolled(self, boons: int | None) -> RolledBoons:
        dice = amounts.dice_in(self.boons_times) if self.boons_times else None
        return ((boons * self.boon_times, dice),) if boons and dice else ()

    @property
    def own_boons(self) -> int:
        """Those of `boons` that its source gives."""
        return self._given_boons * self.boon_times

    @property
    def _given_boons(self) -> int:
        return (self.source.save_boons if self.resists else self.source.boons) or 0

    @property
    def open_names(self) -> list[str]:
        """The names in its amounts that have no number yet, such as "rank"."""
        return amounts.keys_in(*(getattr(self, key) for key in (*AMOUNTS, *FACTORS)), *self.measures)

    def with_values(self, lookup: amounts.Lookup) -> "ReadyAction":
        """Returns it with numbers for the names that `lookup` knows. A factor that then is a number is applied."""
        named = {key: text for key in (*AMOUNTS, *FACTORS) if "[" in (text := getattr(self, key))}
        action = self.but(**{key: amounts.filled(text, lookup) for key, text in named.items()})
        return action.but(measures=tuple(amounts.filled(text, lookup) for text in self.measures)).with_factors()

    def with_factors(self) -> "ReadyAction":
        """Returns it with its boons, effects and turns multiplied by each factor that is a plain number."""
        action = self
        if self.boons_times and (times := amounts.as_factor(self.boons_times)) is not None:
            action = action.with_boons_counted(times).but(boons_times="")
        if self.imposes_times and (times := amounts.as_factor(self.imposes_times)) is not None:
            starts = self.starts.multiplied(times) if self.starts else None
            action = action.but(imposes_times="", effect_times=times, starts=starts)
        if self.lasts_times and (times := amounts.as_factor(self.lasts_times)) is not None:
            times = max(times, int(amounts.names_casting(self.source.lasts_times or "")))
            starts = lengthened(action.starts, times) if action.starts and self._times_its_start else action.starts
            action = action.but(lasts_times="", turn_times=times, starts=starts)
        return action

    def with_boons_counted(self, times: int) -> "ReadyAction":
        """Only its source's own boons count so often, and not those of its user's conditions."""
        more = self.boon_times * (times - 1)
        return self.but(
            boons=self.boons + self._given_boons * more,
            save_boons=self.save_boons + (self.source.save_boons or 0) * more,
            boon_times=self.boon_times * times,
        )

    def counted(self, times: int) -> "ReadyAction":
        """Returns a situation with what it `multiplies` counted so often."""
        if self.multiplies is Multiplies.DAMAGE:
            return self.but(multiplies=None, damage="+".join([self.damage] * times) if self.damage else "")
        to_hit = self.to_hit and self.to_hit + (self.source.to_hit or 0) * (times - 1)
        return self.with_boons_counted(times).but(multiplies=None, to_hit=to_hit, save_bonus=self.save_bonus * times)

    @property
    def _times_its_start(self) -> bool:
        """Whether `lasts_times` counts for `starts`, which may only mark that its situations are on offer."""
        source = self.source
        return bool(source.starts or source.takes) or not (source.inflicted or source.imposes or source.target_takes)

    @property
    def start_factors(self) -> dict[str, str]:
        """The amounts that have yet to multiply what it starts, by their fields."""
        if not (self.starts and (self.imposes_times or self.lasts_times)):
            return {}
        counts = {"imposes_times": self.starts.effects, "lasts_times": self._times_its_start}
        return {key: amount for key in counts if counts[key] and (amount := getattr(self, key))}

    @property
    def situations(self) -> tuple[Situation, ...]:
        return self.source.situations or () if isinstance(self.source, Action) else ()

    @property
    def situation(self) -> Situation | None:
        return self.source if isinstance(self.source, Situation) else None

    def is_part_of(self, action: "ReadyAction") -> bool:
        """Says whether it is a situation of that action."""
        return self.owner is not None and (self.owner.name, self.owner.situations) == (action.name, action.situations)

    @property
    def entry(self) -> ActionFields:
        """Its source or, for a situation, its owner's."""
        return (self.owner or self).source

    @property
    def own_text(self) -> str:
        """Its text or, for a situation, the sentences of its owner's text that its words come from."""
        own = self.situation
        if own is None or self.owner is None:
            return self.text
        named = (own.damage, own.heals, own.maddens, own.corrupts, own.save, *own.inflicted)
        hints = tuple(hint.split()[0] for hint in named if hint)
        return quoted_sentences(own.words, self.owner.text, hints, own.follows or "") or self.text

    @property
    def replaces(self) -> bool:
        return self.situation is not None and self.situation.applies is Applies.INSTEAD

    @property
    def spends_use(self) -> bool:
        """Whether it is a situation that spends a use of its owner. One that joins its owner has spent that already."""
        return bool(self.situation and self.situation.spends_use) and self.offered is not Offered.ON_OWNER

    @property
    def regained(self) -> "ReadyAction | None":
        """Its owner, if it is a situation that gives a use of that back."""
        return self.owner if self.situation and self.situation.regains_use else None

    def is_settled(self, how: Settles) -> bool:
        """Says whether a ticked situation decides this."""
        return any(part.situation and part.situation.settles is how for part in self.ticked)

    @property
    def paused(self) -> Condition | None:
        """The condition that its user has until the action, or the one that it belongs to, can be used again."""
        turns = self.source.pause
        return Condition(name=self.pause_name, turns=turns + 1) if turns else None  # its own turn counts down too

    @property
    def pause_name(self) -> str:
        return f"{(self.owner or self).name[: LINE_LIMIT // 2]} recharges"

    @property
    def is_on_user(self) -> bool:
        """Whether it is a situation that befalls its own user."""
        return self.situation is not None and self.situation.whom is Whom.USER and self.to_hit is None

    @property
    def joins_only_checks(self) -> bool:
        return self.adds_to is AddsTo.CHECK

    def on_own_save(self, stat: str | None) -> SaveChange:
        """Returns what this situation gives its user's save with the stat."""
        if self.offered is Offered.ON_ATTACKERS:
            return self.save_change
        if self.adds_to and self.adds_to.covers(AddsTo.CHECK) and self.is_for(stat):
            return SaveChange(self.boons, self.to_hit or 0, self.keeps, self.rolled_boons)
        return SaveChange()

    def is_for(self, stat: str | None) -> bool:
        """Says whether it is a tick that can join a check of this stat."""
        return self.roll is None or (stat is not None and stat in (self.roll, self.source.roll, self.or_roll))

    @property
    def paid_with(self) -> "list[ReadyAction]":
        """What is used along with it. The costs of these are among its own."""
        owner = [replace(self.owner, starts=None, ends=(), expends=())] if self.owner and self.spends_use else []
        return [replace(other, costs=()) for other in (*owner, *self.ticked)]

    @property
    def gains(self) -> list[tuple[str, str]]:
        """The tracks that count up for its target, each with the amount. A rolled bonus or penalty comes last.

        An amount that starts with a minus is removed.
        """
        gains = [pair for pair in (("Insanity", self.maddens), ("Corruption", self.corrupts)) if pair[1]]
        if (rolled := self.rolled_effects) and rolled.effects:
            kind = "bonus" if rolled.effects[0].amount > 0 else "penalty"
            stats = listed(list(dict.fromkeys(effect.stat.replace("_", " ").title() for effect in rolled.effects)))
            gains.append((f"{kind} to {stats}", self.imposes_times))
        return gains

    @property
    def is_lethal(self) -> bool:
        return any(part.kills for part in self.in_effect)

    @property
    def all_damage(self) -> tuple[str, ...]:
        return self.damage, *self.added_damage

    @property
    def first_attack(self) -> "ReadyAction":
        """The attack whose options an action offers: the first of several, or else the action itself."""
        return self.attacks[0] if self.attacks else self

    @property
    def is_harmful(self) -> bool:
        return bool(self.damage or self.damage_20) or any(attack.is_harmful for attack in self.attacks)

    @property
    def save_is_for_condition(self) -> bool:
        """Whether a save keeps off only the condition, because the damage follows from the roll to hit."""
        is_hit = self.to_hit is not None or self.is_settled(Settles.HIT)
        return is_hit and bool(self.source.inflicted) and not self.save_halves

    @property
    def is_area(self) -> bool:
        """Whether it strikes all who stand in an area. Of an attack line, only the reach can say so."""
        source = self.source
        if source.targets is not None:
            return source.targets is Targets.AREA
        if self.situation and self.situation.whom is not Whom.OTHERS:
            return False
        return tells_of_area(source.reach if isinstance(source, QuickAttack) else self.text)

    @property
    def not_read(self) -> list[str]:
        """The phrases of its words that hold a figure which is not rolled."""
        return list(dict.fromkeys((*self.source.unread, *self.unread)))

    @property
    def uses_left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.used, 0)

    @property
    def in_effect(self) -> "tuple[ReadyAction, ...]":
        """The action with its ticked situations, or nothing if one of those leaves the target unaffected."""
        return () if self.ticked and self.is_settled(Settles.NO_EFFECT) else (self, *self.ticked)

    @property
    def _inflicting(self) -> "list[ReadyAction]":
        parts = [part for part in self.in_effect if part.source.inflicted]
        if any(part.replaces for part in parts if part is not self):
            parts = [part for part in parts if part is not self]
        return parts

    @property
    def named_conditions(self) -> tuple[Condition, ...]:
        """The game's conditions that it inflicts. One without turns lasts as long as the game says."""
        found = []
        for part in self._inflicting:
            own = part.source
            for name in own.inflicted:
                timed = Condition(name=name, turns=base_turns(own), until_rest=own.ends_with_rest)
                found.append(
                    lengthened(timed, part.turn_times) if name in own.timed_conditions else Condition(name=name)
                )
        return tuple(filter(None, found))

    @property
    def rolled_lengths(self) -> dict[tuple[str, ...], str]:
        """The amounts that multiply the turns of its target's conditions, by the names of all that share one roll."""
        lengths = {}
        for part in (part for part in self.in_effect if part.lasts_times):
            names = part.source.timed_conditions if part in self._inflicting else ()
            if names := (*names, *(imposed.name for imposed in filter(None, [part._on_target()]))):
                lengths[names] = part.lasts_times
        return lengths

    def rolled_length(self, condition: Condition) -> str | None:
        return next((amount for names, amount in self.rolled_lengths.items() if condition.name in names), None)

    @property
    def inflicts(self) -> tuple[Condition, ...]:
        """All the conditions for its target."""
        return (*self.named_conditions, *self.all_imposed)

    @property
    def all_imposed(self) -> list[Condition]:
        """Its own effects for the target, and those of its ticked situations. Of one name, the last counts."""
        return list({imposed.name: imposed for part in self.in_effect if (imposed := part.imposed)}.values())

    @property
    def inflicts_20(self) -> tuple[Condition, ...]:
        sources = (part.source for part in self.in_effect)
        return tuple(Condition(name=own.inflicts_20, turns=own.lasts_20 or 0) for own in sources if own.inflicts_20)

    @property
    def imposed(self) -> Condition | None:
        """The effects for its target, as a condition that has the action's name."""
        return None if self._is_rolled else self._on_target()

    @property
    def rolled_effects(self) -> Condition | None:
        """The same for effects that `imposes_times` has yet to multiply."""
        return self._on_target() if self._is_rolled and self.in_effect else None

    @property
    def _is_rolled(self) -> bool:
        return bool(self.imposes_times and self.source.imposes) and not amounts.names_casting(self.imposes_times)

    def _on_target(self) -> Condition | None:
        source = self.source
        if not (source.imposes or source.target_takes):
            return None
        text, turns = takes_text(source.target_takes), base_turns(source)
        until_rest = not source.outlasts_rest or None
        effects, stacks = source.imposes or (), source.stacks
        name = self.owner.name if self.owner and self.replaces else self.name  # which takes the earlier one's place
        imposed = Condition(name=name, effects=effects, text=text, turns=turns, until_rest=until_rest, stacks=stacks)
        return lengthened(imposed if self.effect_times == 1 else imposed.multiplied(self.effect_times), self.turn_times)

    def with_target(self, stats: Mapping[str, Stat], level: int) -> "ReadyAction":
        """Returns it with its target's stats in the amounts that name them, as `[target_health]` does."""
        if not any(name.startswith(amounts.OF_TARGET) for name in self.open_names):
            return self
        for_target = {"imposes_times": self.source.imposes, "lasts_times": self.rolled_lengths}
        late = {
            key: amount
            for key, is_for_target in for_target.items()
            if is_for_target and set(amounts.keys_in(amount := getattr(self, key))) & set(_GAINED)
            if key not in self.start_factors or self.maddens or self.corrupts
        }
        return self.but(**dict.fromkeys(late, "")).with_values(target_lookup(stats, level)).but(**late)

    def as_json(self) -> dict[str, Any]:
        fields = {
            "name": self.name,
            "to_hit": self.to_hit,
            "boons": self.boons if self.boons or self.to_hit is not None else None,
            "against": self.against,
            "damage": amounts.plain(self.damage) or None,
            "damage_20": amounts.plain(self.damage_20) or None,
            "heals": amounts.plain(self.heals) or None,
            "maddens": amounts.plain(self.maddens) or None,
            "corrupts": amounts.plain(self.corrupts) or None,
            "save": self.save,
            "or_save": self.or_save,
            "boons_times": self.boons_times or None,
            "expends": list(self.expends) or None,
            "kills": self.kills or None,
            "save_bonus": self.save_bonus or None,
            "uses": self.uses,
            "uses_per": None if self.uses is None else self.uses_per.value,
            "unread": self.not_read or None,
            "attacks": [attack.as_json() for attack in self.attacks] or None,
        }
        if self.situation and self.owner:  # what is not worked out is shown as it is stored
            stored = self.situation.model_dump(mode="json", exclude_none=True, exclude={"damage", *fields})
            fields |= {"of": self.owner.name, **stored, "save_boons": self.save_boons or None}
        return {key: value for key, value in fields.items() if value is not None}


def base_turns(source: ActionFields) -> int:
    """Returns the turns that `lasts_times` multiplies."""
    return source.lasts or int(bool(source.lasts_times))


def lengthened(condition: Condition, times: int) -> Condition | None:
    """Returns the condition with its turns multiplied, or None if that leaves it none."""
    if times == 1 or not condition.turns:
        return condition
    return condition.but(turns=clamp_count(condition.turns * times)) if times else None
