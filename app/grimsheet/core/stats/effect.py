"""Effects are data, never code. Gear, skills, templates and adjustments all change stats through them."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from grimsheet.core.records.audience import Public
from grimsheet.core.records.record import Count, Line, Name, Record, Whole, Word
from grimsheet.core.stats.context import Context
from grimsheet.core.stats.stat import Basis, Op, StatInfo, Step
from grimsheet.frozen import frozen
from grimsheet.text.words import capitalized, match, number, signed

_ROUNDED_UP = ", rounded up"


class Rounding(Word):
    DOWN = "down"
    UP = "up"


class When(Word):
    UNARMORED = "unarmored"
    ARMORED = "armored"
    HEAVY_ARMOR = "heavy-armor"
    SHIELD = "shield"
    INJURED = "injured"

    @property
    def phrase(self) -> str:
        return {When.HEAVY_ARMOR: "in heavy armor", When.SHIELD: "with a shield"}.get(self, f"while {self}")


class OnStat(Record):
    stat: Public[Name]

    @field_validator("stat")
    @classmethod
    def _known(cls, stat: str, info: ValidationInfo) -> str:
        return info.context.stat(stat) if isinstance(info.context, Context) else stat


class Effect(OnStat):
    """`op` applies `amount` × `per` ÷ `divide` to `stat`, while `switch`, if it names one, is on."""

    op: Public[Op] = Op.ADD
    amount: Public[Whole] = 1
    per: Public[Name | None] = None
    divide: Public[Annotated[Count, Field(ge=1)]] = 1
    rounding: Public[Rounding] = Rounding.DOWN
    switch: Public[Line] = ""
    when: Public[When | None] = None

    @field_validator("per")
    @classmethod
    def _known_earlier(cls, per: str, info: ValidationInfo) -> str:
        context = info.context
        if not isinstance(context, Context) or "stat" not in info.data:
            return per
        if quantity := match(per, context.quantities):
            return quantity
        key, order, stat = context.stat(per), list(context.stats), info.data["stat"]
        if order.index(key) >= order.index(stat) and (key == stat or not context.stats[key].known_early):
            mine, other = context.stats[stat].label, context.stats[key].label
            raise ValueError(f"{mine} cannot depend on {other}, which is not worked out before it.")
        return key

    @property
    def is_lasting(self) -> bool:
        return not (self.switch or self.when)

    def size(self, quantity: int) -> float:
        total = self.amount * quantity
        if self.op is Op.MULTIPLY and total % self.divide:
            return total / self.divide
        return -(-total // self.divide) if self.rounding is Rounding.UP else total // self.divide

    def text(self, stats: Mapping[str, StatInfo]) -> str:
        """Words the effect, without a full stop: "Speed is halved", "1 boon on weapon attacks while injured"."""
        words = self._change(stats[self.stat])
        if self.per:
            words += self._growth(stats)
        ons = [self.when.phrase if self.when else "", f"while “{self.switch}” is on" if self.switch else ""]
        on = " and ".join(filter(None, ons))
        return f"{words}{',' if on and words.endswith(_ROUNDED_UP) else ''} {on}".strip()

    def growth_of(self, flat: "Effect", stats: Mapping[str, StatInfo]) -> str:
        """Returns "1 more for every 4 levels" if this only makes the bonus `flat` grow, and otherwise nothing."""
        is_alike = (self.stat, self.switch, self.when) == (flat.stat, flat.switch, flat.when)
        are_bonuses = all(effect.op is Op.ADD and effect.amount > 0 for effect in (self, flat))
        if not (is_alike and are_bonuses and self.per and not flat.per):
            return ""
        return f"{number(self.amount)} more{self._growth(stats)}"

    def _change(self, info: StatInfo) -> str:
        amount = self.amount if self.per else self.size(1)
        counts = self.op is Op.ADD or self.op is (Op.AT_LEAST if amount > 0 else Op.AT_MOST)
        phrase = info.gain if amount > 0 else info.loss
        if counts and phrase and amount:
            count = number(abs(amount)) if self.op is Op.ADD else f"at least {number(abs(amount))}"
            return capitalized(phrase.format(n=count, s="" if abs(amount) == 1 else "s"))
        if self.op is Op.START:
            return f"{info.label} starts from" + ("" if self.per and amount == 1 else f" {number(amount)}")
        step = Step("", self.op, amount, Basis.TEXT).text
        if self.op is Op.ADD:
            return f"{info.label} {step}"
        if self.op is Op.MULTIPLY:
            named = None if self.per else {0.5: "is halved", 2: "is doubled"}.get(amount)
            return f"{info.label} {named or step}"
        return f"{info.label} is {step.removeprefix('= ')}"

    def _growth(self, stats: Mapping[str, StatInfo]) -> str:
        key = self.per or ""
        per = stats[key].label if key in stats else key
        if self.op is not Op.ADD:
            times = "" if self.op is Op.START and self.amount == 1 else " ×"
            return f"{times} {per}" + (f" ÷ {self.divide}" if self.divide > 1 else "")
        unit = {"level": "level", "ranks": "rank"}.get(per)
        if self.divide == 1:
            return f" for each {unit or f'point of {per}'}"
        rounded = _ROUNDED_UP if self.rounding is Rounding.UP else ""
        return f" for every {self.divide} {f'{unit}s' if unit else per}{rounded}"


class Adjustment(OnStat):
    """The user's own change to a stat: `add` counts before its limits, `set` comes last and beats them."""

    add: Public[Whole | None] = None
    set: Public[Whole | None] = None
    reason: Public[Line] = ""

    identity = ("stat", "reason")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.add is None) == (self.set is None):
            raise ValueError('an adjustment needs "add" or "set", and only one of them.')
        return self

    @property
    def effect(self) -> Effect:
        op, amount = (Op.ADD, self.add) if self.set is None else (Op.SET, self.set)
        return Effect.model_validate({"stat": self.stat, "op": op, "amount": amount})

    @property
    def text(self) -> str:
        return signed(self.add or 0) if self.set is None else f"= {number(self.set)}"


@frozen(slots=True)
class Bonus:
    """An effect in force, with what grants it. `ranks` is the quantity that `per = "ranks"` reads."""

    effect: Effect
    source: str
    basis: Basis
    reason: str = ""
    ranks: int = 1
    is_of_feature: bool = False  # of a lasting one, which works on the stat as the rules have built it
