"""What using something does, as data. Weapons, spells, talents, skills and creatures' attacks all have these fields."""

import re
from collections.abc import Callable, Iterator, Mapping
from operator import itemgetter
from typing import Annotated, Any, ClassVar

from pydantic import Field, SerializerFunctionWrapHandler, ValidationInfo, field_validator, model_serializer

from grimsheet.core.actions.amounts import filled, names_in, to_roll
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.actions.measures import is_rolled
from grimsheet.core.actions.several import MOST_ATTACKS
from grimsheet.core.actions.thresholds import Threshold, threshold_of
from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import NUMBER_LIMIT, Count, Line, Name, Names, Whole, Word
from grimsheet.core.records.unread import PartlyRead
from grimsheet.core.stats.context import Context
from grimsheet.core.stats.effect import Effect
from grimsheet.text.words import fold, quoted

MOST_SITUATIONS = 50
PRONE = "Prone"  # it ends by standing up, so beside other conditions it does not share their length
ANY_TRADITION = "any"  # in `expends`
AMOUNTS = ("damage", "damage_20", "heals", "maddens", "corrupts")
FACTORS = ("boons_times", "imposes_times", "lasts_times")  # amounts that multiply other fields
# Not every game plays these.
FURTHER_FIELDS = ("or_roll", "or_save", "boons_times", "expends", "least_rank", "without_fright", "kills")

_STAT_PLUS_NUMBER = re.compile(r"(?:[0-9]{1,3} ?\+ ?)?\[[^\[\]]{1,40}\](?:/[1-9])?(?: ?\+ ?[0-9]{1,3})?")


class Period(Word):
    """The period after which uses come back. The end of a longer period also ends the shorter ones."""

    ROUND = "round"
    FIGHT = "fight"
    REST = "rest"
    DAY = "day"
    NEVER = "never"

    def includes(self, other: "Period") -> bool:
        order = list(Period)
        return order.index(other) <= order.index(self)


class AddsTo(Word):
    """The kinds of roll that an action can add to. It is then offered as a tick box, and not used by itself."""

    ROLL = "roll"
    CHECK = "check"
    ATTACK = "attack"
    WEAPON = "weapon"

    def covers(self, kind: "AddsTo") -> bool:
        """Returns whether this includes a roll of `kind`: a check, a weapon's attack, or another attack."""
        return self in (kind, AddsTo.ROLL) or (self, kind) == (AddsTo.ATTACK, AddsTo.WEAPON)


class Targets(Word):
    ONE = "one"
    AREA = "area"


class ActionFields(PartlyRead):
    """The fields of an action. Most are None unless given, so that a file holds only those that matter."""

    roll: Public[Name | None] = Field(default=None, title="Rolls with")  # a stat's key
    or_roll: Public[Name | None] = Field(default=None, title="Or rolls with")  # the better of the two counts
    to_hit: Public[Whole | None] = None  # added to the stat in `roll`; without one, this is the whole modifier
    boons: Public[Whole | None] = None  # negative for banes; each game has its own word for them
    boons_times: Public[Line | None] = Field(default=None, title="Multiplies the boons")  # and `save_boons`
    against: Public[Name | None] = None  # the target's stat
    damage: Public[Line] = ""  # an amount, as `amounts.py` reads it
    damage_20: Public[Line | None] = Field(default=None, title="Extra damage on 20+")
    makes: Public[Annotated[Names, Field(max_length=MOST_ATTACKS)] | None] = Field(
        default=None, title="Makes the attacks"
    )  # by name, each as often as it is made
    targets: Public[Targets | None] = None  # as its words say, unless given
    save: Public[Name | None] = Field(default=None, title="Target saves with")
    or_save: Public[Name | None] = Field(default=None, title="Or saves with")  # the better of the two counts
    save_halves: Public[bool | None] = Field(default=None, title="A save halves the damage")  # otherwise it avoids all
    save_boons: Public[Whole | None] = Field(default=None, title="Boons on the save")  # negative for banes
    save_bonus: Public[Whole | None] = Field(default=None, title="Bonus to the save")  # negative for a penalty
    heals: Public[Line | None] = None
    cost: Public[Count | None] = None
    cost_of: Public[Line | None] = Field(default=None, title="Paid from")  # a track or a counter
    consumed: Public[bool | None] = Field(default=None, title="Using it uses one up")
    uses: Public[Count | Name | None] = None  # a number, a stat's key, or an amount: "1+[power]"
    uses_per: Public[Period | None] = None  # a rest, unless given
    uses_of: Public[Line | None] = Field(default=None, title="Its uses are those of")  # another action's name
    regains: Public[Count | None] = Field(default=None, title="Castings regained")  # of spells that its user picks
    expends: Public[Names | None] = Field(default=None, title="Expends a casting of")  # traditions, or "any"
    least_rank: Public[Count | None] = Field(default=None, title="Least rank")  # a lower `[rank]` counts as this
    pause: Public[Count | None] = Field(default=None, title="Turns between uses")
    starts: Public[tuple[Effect, ...] | None] = Field(default=None, title="Effects that it starts")  # on its user
    inflicts: Public[Line | None] = None  # a condition, on its target
    also_inflicts: Public[Names | None] = Field(default=None, title="Further conditions")  # with `inflicts`
    imposes: Public[tuple[Effect, ...] | None] = Field(default=None, title="Effects on the target")
    imposes_times: Public[Line | None] = Field(default=None, title="Multiplies the effects")  # and `starts`
    stacks: Public[bool | None] = Field(default=None, title="Its effects add up")  # `imposes` or `starts`, used again
    takes: Public[Line | None] = Field(default=None, title="Its user takes")  # "half damage from cold"
    target_takes: Public[Line | None] = Field(default=None, title="The target takes")  # likewise
    maddens: Public[Line | None] = Field(default=None, title="Insanity gained")  # an amount, for its target
    without_fright: Public[bool | None] = Field(default=None, title="The Insanity does not frighten")
    corrupts: Public[Line | None] = Field(default=None, title="Corruption gained")  # an amount too
    kills: Public[bool | None] = Field(default=None, title="The target dies")  # whatever its damage and immunities
    lasts: Public[Count | None] = Field(default=None, title="Lasts (turns)")  # for `starts`, `inflicts` and `imposes`
    lasts_times: Public[Line | None] = Field(default=None, title="Multiplies the turns")
    ends_with_rest: Public[bool | None] = Field(default=None, title="A rest ends the condition")  # of `inflicts`
    outlasts_rest: Public[bool | None] = Field(default=None, title="A rest does not end it")  # `starts` or `imposes`
    inflicts_20: Public[Line | None] = Field(default=None, title="Inflicts on 20+")
    lasts_20: Public[Count | None] = Field(default=None, title="Lasts on 20+ (turns)")
    repeats: Public[bool | None] = Field(default=None, title="Happens again each round")  # at no cost
    measures: Public[Names | None] = None  # as `measures.py` reads them: "1d6 yards"
    ends: Public[Names | None] = Field(default=None, title="Ends the conditions")
    adds_to: Public[AddsTo | None] = None
    only_tradition: Public[Line | None] = Field(default=None, title="Only for spells of")  # limits `adds_to`

    @field_validator("roll", "or_roll", "against", "save", "or_save")
    @classmethod
    def _a_stat(cls, stat: str, info: ValidationInfo) -> str:
        return info.context.stat(stat) if isinstance(info.context, Context) else stat

    @field_validator("uses", mode="before")
    @classmethod
    def _a_number_or_a_stat(cls, uses: object, info: ValidationInfo) -> object:
        if isinstance(uses, str) and uses.strip().isdecimal():
            uses = int(uses)
        # Any other number would be kept as a stat's name, and refused when the record is next read.
        if isinstance(uses, int | float) and not (0 <= uses <= NUMBER_LIMIT and uses == int(uses)):
            raise ValueError(f"a stat, or a whole number from 0 to {NUMBER_LIMIT:,}, is needed.")
        if not isinstance(uses, str):
            return uses
        if not isinstance(info.context, Context):
            return uses
        if not names_in(uses):
            return info.context.quantity(uses)
        if not _STAT_PLUS_NUMBER.fullmatch(uses):
            raise ValueError("a number, a stat, or a sum such as 1+[level] is needed.")
        (name,) = names_in(uses)
        return uses.replace(name, info.context.quantity(name))

    @field_validator("heals", "damage_20")
    @classmethod
    def _brackets_for_a_bare_stat(cls, amount: str, info: ValidationInfo) -> str:
        is_stat = isinstance(info.context, Context) and amount in info.context.stats
        return f"[{amount}]" if is_stat else amount

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Leaves out empty fields, so that equal actions are equal records."""
        if fields.get("or_save") and not fields.get("save"):
            fields = fields | {"save": fields["or_save"], "or_save": None}
        return {key: value for key, value in fields.items() if key not in _OPTIONAL or _is_given(key, value)}

    @property
    def inflicted(self) -> tuple[str, ...]:
        """The names of all the conditions for its target."""
        return tuple(filter(None, (self.inflicts, *(self.also_inflicts or ()))))

    @property
    def timed_conditions(self) -> tuple[str, ...]:
        """Those of them for which `lasts` counts."""
        return tuple(name for at, name in enumerate(self.inflicted) if at == 0 or fold(name) != fold(PRONE))

    @property
    def is_action(self) -> bool:
        """Returns whether any action field is set, so that the record can be used and not only held."""
        if not _UNSET.issuperset(_action_values(self.__dict__)):
            return True
        return self.measures is not None and any(map(is_rolled, self.measures))

    def doubtful_amounts(self) -> Iterator[tuple[str, str]]:
        for key in (*AMOUNTS, *FACTORS):
            amount = self.__dict__[key]
            amount = amount.removeprefix("-") if amount and key in ("maddens", "corrupts") else amount
            try:
                is_words = amount and to_roll(filled(amount, lambda _: 1)) is None
            except DiceError as error:
                yield key, f"{quoted(amount)} cannot be rolled. {error}"
                continue
            if is_words:
                yield key, f"{quoted(amount)} prints as it is, but cannot be rolled. Write dice like 2d6+1."


class Whom(Word):
    """Who suffers or gains what a situation does."""

    USER = "user"
    TARGET = "target"
    OTHERS = "others"


class Applies(Word):
    """How a situation comes into play. None of them does unless the user says so."""

    ALONE = "alone"  # it is used by itself
    ADDED = "added"  # it adds to its own action or, with `adds_to`, to such rolls
    INSTEAD = "instead"  # its damage, healing or condition replaces that of its own action
    DEFENDING = "defending"  # it counts when its user is attacked


class Settles(Word):
    """What a situation decides for its action, in place of a roll."""

    HIT = "hit"
    FAILED_SAVE = "failed-save"
    NO_EFFECT = "no-effect"


class Multiplies(Word):
    """What a situation gives once for each of the things that its words count."""

    BOONS = "boons"
    DAMAGE = "damage"


class Keeps(Word):
    """Which result counts of a roll that is made twice."""

    BETTER = "better"
    WORSE = "worse"


class Share(Word):
    HALF = "half"
    DOUBLE = "double"
    NONE = "none"


class Situation(ActionFields):
    """A further thing that an action or a passive entry does, under a circumstance that only the table can judge."""

    identity = ("words",)

    words: Public[Name] = Field(title="When")  # the book's own: "If the target is already poisoned"
    follows: Public[Line | None] = Field(default=None, title="Only after")  # earlier sentences of the book
    whom: Public[Whom] = Field(default=Whom.TARGET, title="Concerns")
    applies: Public[Applies] = Applies.ALONE
    spends_use: Public[bool | None] = Field(default=None, title="Spends a use of its entry")
    regains_use: Public[bool | None] = Field(default=None, title="Regains a use of its entry")
    settles: Public[Settles | None] = None
    multiplies: Public[Multiplies | None] = None  # play asks how many times
    keeps: Public[Keeps | None] = Field(default=None, title="Rolls twice and keeps the")
    share: Public[Share | None] = Field(default=None, title="Share of the damage")  # of the action that it joins
    once: Public[bool | None] = Field(default=None, title="Only on the next roll")
    needs: Public[Line | None] = None  # of the casting or of a die, as `thresholds.py` reads it: "[dice] 3+"

    @field_validator("needs")
    @classmethod
    def _a_threshold(cls, needs: str | None) -> str | None:
        return threshold_of(needs).text if needs else None

    @property
    def threshold(self) -> Threshold | None:
        return threshold_of(self.needs) if self.needs else None

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        fields = super().with_inferred(fields, context)
        return fields | {"applies": Applies.ADDED} if fields.get("adds_to") or fields.get("settles") else fields

    @property
    def is_for_other_rolls(self) -> bool:
        """Whether it changes a roll that is not its own, such as its target's next attack."""
        has_own_roll = self.roll or self.or_roll or self.against or self.save or self.to_hit is not None
        changes = self.boons or self.save_boons or self.save_bonus or self.keeps or self.share
        return self.applies is Applies.ALONE and bool(changes) and not has_own_roll

    def called(self, label: Callable[[str], str]) -> str:
        return self.words

    @model_serializer(mode="wrap")
    def _only_what_is_given(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in write(self).items() if value not in (None, "")}


class Action(ActionFields):
    """A record that has an action and its situations, which may be read from its text."""

    reads_effects: ClassVar[bool] = False  # whether a plain bonus in its text holds without its being used

    situations: Public[Annotated[tuple[Situation, ...], Field(max_length=MOST_SITUATIONS)] | None] = Field(
        default=None, exclude_if=lambda situations: not situations
    )

    @classmethod
    def with_inferred(cls, fields: dict[str, Any], context: object) -> dict[str, Any]:
        """Reads the action from the text of a record that gives none."""
        fields = super().with_inferred(fields, context)
        text = fields.get("text")
        if not isinstance(context, Context) or not isinstance(text, str) or fields.keys() & cls.stating_fields():
            return fields
        if fields.get("unread"):  # it has been read
            return fields
        standing = cls.reads_effects and "effects" not in fields
        read = dict(context.read_action(text, duration=str(fields.get("duration", "")), standing=standing))
        if fields.get("effects"):  # they hold what its author wanted of the text
            read = {key: value for key, value in read.items() if key not in _LEFT_TO_EFFECTS}
        if fields.get(str(read.get("cost_of"))):  # it has a field of its own for that cost
            read = {key: value for key, value in read.items() if key not in ("cost", "cost_of")}
        return fields | {key: value for key, value in read.items() if not fields.get(key)}

    @classmethod
    def stating_fields(cls) -> frozenset[str]:
        """Returns the fields by which a record states its own action. If it gives any, its text is not read."""
        return _STATING

    def doubtful_amounts(self) -> Iterator[tuple[str, str]]:
        yield from super().doubtful_amounts()
        for situation in self.situations or ():
            yield from (("situations", doubt) for _, doubt in situation.doubtful_amounts())


def as_stored(read: Mapping[str, Any]) -> dict[str, Any]:
    """Returns what was read from a text with its lists as an action holds them, so that the two can be compared."""
    lists = {key: read[key] for key in ("starts", "imposes", "situations") if read.get(key)}
    stored = vars(Action.model_validate(lists)) if lists else {}
    return {**read, **{key: stored[key] for key in lists}}


def _is_given(key: str, value: object) -> bool:
    if key == "to_hit":  # +0 is a roll all the same
        return value != ""
    return bool(value)


ACTION_FIELDS = tuple(key for key in Action.model_fields if key != "unread")
_STATING = frozenset(ACTION_FIELDS) - {"measures"}  # a distance alone makes no action
_action_values = itemgetter(*_STATING - {"situations"})  # nor do situations, which a passive entry may have
_LEFT_TO_EFFECTS = {"unread", "starts", "imposes", "takes", "target_takes", "lasts", "measures", "situations"}
_LEFT_TO_EFFECTS |= {"imposes_times", "lasts_times", "ends_with_rest", "outlasts_rest", "stacks"}
_UNSET = frozenset((None, ""))
_OPTIONAL = frozenset((*ACTION_FIELDS, *Situation.model_fields)) - {"damage", "unread", "words", "whom", "applies"}
