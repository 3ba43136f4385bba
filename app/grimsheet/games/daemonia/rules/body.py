"""What size and intelligence give, to a daemon and to a familiar alike."""

from collections.abc import Iterator, Sequence

from grimsheet.core.records.latest import for_latest
from grimsheet.core.sheets.ledger import Ledger
from grimsheet.core.stats.figures import Figures
from grimsheet.core.stats.stat import Basis, Op, Step, add_any
from grimsheet.games.daemonia.character import Being, Familiar
from grimsheet.games.daemonia.terms import HUMONGOUS_LACKS, Attribute, Intelligence, Size, SizeScale


def described(of: Being | Familiar, metamorphoses: str) -> str:
    """Describes a daemon: "Smoll High IQ daemon of Periertus". Only Beast is a noun by itself."""
    noun = "" if metamorphoses and of.intelligence is Intelligence.BEAST else " daemon"
    return f"{of.size.label} {of.intelligence.label}{noun}" + (f" of {metamorphoses}" if metamorphoses else "")


def by_size(figures: Figures, table: str, size: Size, label: str = "") -> Step:
    return figures[table].step(figures[table].at(size.row), label or size.label)


def born_with(figures: Figures, size: Size, attribute: Attribute) -> list[Step]:
    if size is Size.HUMONGOUS and attribute in HUMONGOUS_LACKS:
        return [figures["humongous_lacks"].step(label=size.label)]
    steps = [by_size(figures, "size_attributes", size)]
    if f"size_{attribute}" in figures:
        steps.append(by_size(figures, f"size_{attribute}", size, f"{size.label}’s extra"))
    return [step for at, step in enumerate(steps) if step.amount or not at]


def starting_steps(character: Being, figures: Figures, attribute: Attribute) -> Sequence[Step]:
    if not character.is_daemon:
        return [figures["hunter_start"].step()]
    known, key = _born_with_so_far(figures), (character.size, attribute)
    if key not in known:
        known[key] = born_with(figures, *key)
    return known[key]


@for_latest
def _born_with_so_far(figures: Figures) -> dict[tuple[Size, Attribute], Sequence[Step]]:
    return {}


def record_attributes(character: Being, figures: Figures, ledger: Ledger) -> None:
    for key in character.attributes:
        points = add_any(character.spent(key), "Points spent", Basis.PLAYER)
        ledger.stat(key.value, *starting_steps(character, figures, key), points)


def earned(character: Being, figures: Figures, table: str) -> Iterator[Step]:
    """Yields a step for each level's gain in a table. The text gives a daemon's first levels; others repeat them."""
    for level in range(1, character.level + 1):
        source = figures[table]
        if not (amount := source.at(level)):
            continue
        if source.basis is Basis.TEXT and not character.is_daemon:
            source = figures["hunter_levels"]
        elif source.basis is Basis.TEXT and level > figures["levels_given"].number:
            source = figures["levels_repeat"]
        yield source.step(amount, f"Level {level}")


def earned_points(character: Being, figures: Figures) -> list[Step]:
    """Returns a step for each gain of attribute points so far."""
    further = [
        figures["metamorphosis_points"].step(label=metamorphosis.name)
        for metamorphosis, _ in character.metamorphoses[1:]
    ]
    return [figures["attribute_start"].step(), *earned(character, figures, "attribute_points"), *further]


def bought_score(character: Being, figures: Figures, attribute: Attribute) -> int:
    """Returns the score that the cap applies to: the start and the points, without effects or adjustments."""
    start = sum(int(step.amount or 0) for step in starting_steps(character, figures, attribute))
    return start + character.spent(attribute)


def health_from(stamina: int, share: int) -> int:
    """Returns the health that this much stamina gives, where `share` percent of it counts as health."""
    return stamina * share // 100


def cap(character: Being, figures: Figures) -> int:
    return figures["attribute_cap"].at(character.level)


def points_barred(character: Being, attribute: Attribute) -> str:
    if attribute not in character.attributes:
        return f"A {character.kind} has no {attribute.label}."
    if character.is_humongous and attribute in HUMONGOUS_LACKS:
        return f"A Humongous can put no points in {attribute.label}."
    return ""


def multiplier(character: Being, figures: Figures, size: Size, intelligence: Intelligence) -> list[Step]:
    scale = character.options.size_scale
    first = by_size(figures, f"multiplier_{scale}", size)
    if scale is SizeScale.PROSE:
        reason = "An option takes the size scale from the text’s prose, not from its table."
        first = first._replace(label=f"{size.label}, by the prose scale", basis=Basis.HOUSE, reason=reason)
    if intelligence is Intelligence.HIGH_IQ:
        return [first, figures["high_iq_multiplier"].step(label=intelligence.label, op=Op.SET)]
    if intelligence is Intelligence.PERCIPIENT:
        return [first, figures["percipient_multiplier"].step(label=intelligence.label)]
    return [first]


def base_value(character: Being, figures: Figures, name: str) -> int:
    """Returns the base "health" or "stamina": the character's option, or else the game's figure."""
    option: int | None = getattr(character.options, f"base_{name}")
    return figures[f"base_{name}"].number if option is None else option


def base_step(character: Being, figures: Figures, name: str) -> Step:
    usual, value = figures[f"base_{name}"], base_value(character, figures, name)
    if value == usual.number:
        return usual.step()
    return Step(usual.label, Op.ADD, value, Basis.HOUSE, f"An option sets it; it is usually {usual.number}.")
