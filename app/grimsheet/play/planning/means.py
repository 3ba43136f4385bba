"""The exact mean damage of one turn, as the steps that add up to it."""

from collections import Counter
from typing import Any, NamedTuple

from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.planning.turns import TurnPlan
from grimsheet.play.rolls import percent

DIGITS = 9  # of a mean in JSON. Past these, it holds only the errors of floating point.


class MeanStep(NamedTuple):
    label: str
    working: str  # the chance and the dice behind the amount
    amount: float


class Mean(NamedTuple):
    """A turn's damage to one target, after its defences. With no steps, nothing can hurt that target."""

    steps: tuple[MeanStep, ...] = ()
    used: tuple[str, ...] = ()  # the names of the actions that the turn is made of

    @property
    def value(self) -> float:
        return sum(step.amount for step in self.steps)

    def steps_as_json(self) -> list[dict[str, Any]]:
        return [{**step._asdict(), "amount": round(step.amount, DIGITS)} for step in self.steps]


def of_turn(turn: TurnPlan) -> Mean:
    """Returns the mean of a turn whose attacks are rolled apart, when its target is the only foe."""
    made = turn.actions[1:] or turn.actions[:1] * len(turn.plans)
    alike = Counter(
        MeanStep(action.name, working(plan), plan.mean_damage) for action, plan in zip(made, turn.plans, strict=True)
    )
    steps = [step._replace(label=times(step.label, count), amount=step.amount * count) for step, count in alike.items()]
    return Mean(tuple(steps), tuple(action.name for action in turn.actions))


def times(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count}"


def working(plan: ActionPlan, hits: str = "") -> str:
    """Words what a plan's mean is made of. `hits` takes the place of its own chance to hit."""
    damage, high = plan.amounts.damage, plan.amounts.high_damage
    parts = [hits or (f"{percent(plan.attack.chance)} to hit" if plan.attack else "No roll to hit")]
    if plan.casting:
        spans = [amounts.damage.span for amounts in plan.casting.amounts.values()]
        least, most = min(span[0] for span in spans), max(span[1] for span in spans)
        parts.append(f"{least} to {most} damage, by {plan.casting.dice.text}")
    else:
        parts.append(f"{times(damage.text, plan.shots)} damage")
    if any(high.span):
        chance = f" ({percent(min(plan.attack.high_chance, plan.attack.chance))})" if plan.attack else ""
        parts.append(f"{high.text} more on a high roll{chance}")
    if plan.save and not plan.save_is_for_condition:
        parts.append(f"{percent(plan.save.chance)} to save for {'half' if plan.save_halves else 'none'}")
    parts += plan.resistance_words(damage + high)
    if plan.dr:
        parts.append(f"less DR {plan.dr}")
    return ", ".join(parts)
