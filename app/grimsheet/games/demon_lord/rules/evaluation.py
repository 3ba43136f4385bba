"""The stats of Shadow of the Demon Lord, worked out from top to bottom."""

from collections.abc import Iterable
from functools import lru_cache

from grimsheet.core.belongings.gear import PROTECTIVE
from grimsheet.core.model.entry import Entry
from grimsheet.core.sheets.ledger import Ledger
from grimsheet.core.sheets.sheet import Outcome
from grimsheet.core.stats.figures import Figure, Figures
from grimsheet.core.stats.stat import Basis, Op, Step, add, add_any, at_least, set_to
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import RANKS, Starting, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rules.gear import hindrances, is_too_much
from grimsheet.games.demon_lord.rules.levels import bonuses_at, halved_health
from grimsheet.games.demon_lord.rules.magic import extra_spells_path, traditions_of
from grimsheet.games.demon_lord.rules.problems import problems
from grimsheet.games.demon_lord.rules.starting import starting_steps
from grimsheet.games.demon_lord.rules.stats import stats_of
from grimsheet.games.demon_lord.terms import Attribute, Edition

KEY_STATS = ("health", "defense", "perception", "speed", "healing_rate", "power", "insanity", "corruption")
# The castings that the preview states itself, as Power and rank.
IN_THE_TEXT = {(1, 1), (1, 2), (2, 1), (2, 2)}


def rules(character: Hero, figures: Figures) -> Outcome:
    ledger = _with_attributes(character, figures, ())
    # Which armor is best depends on Agility, so its own effects can only count once it is chosen.
    armor, shield = (character.best(category, ledger["agility"]) for category in PROTECTIVE)
    if affecting := [item for item in (armor, shield) if item and item.effects]:
        ledger = _with_attributes(character, figures, affecting)
    _carrying(character, figures, ledger)
    for key in ("armor_waiver", "weapon_waiver", "size_change"):
        ledger.stat(key)
    _body(figures, ledger)
    _defense(character, figures, ledger, armor, shield)
    _speed(character, figures, ledger, armor)
    _rolls(figures, ledger, armor)
    _magic(character, figures, ledger)
    _corruption_and_insanity(character, figures, ledger)
    difficulty = figures["difficulty"]
    ledger.stat("difficulty", difficulty.step(difficulty.at(character.level), f"Level {character.level}"))
    found = tuple(problems(character, figures, ledger, armor, shield))
    return Outcome(_summary(character), ledger.stats, found, KEY_STATS, ledger.switches)


def _summary(character: Hero) -> str:
    paths = [path.name for tier in Tier if tier.levels[0] <= character.level and (path := character.path(tier))]
    ancestry = character.ancestry.name if character.ancestry else ""
    form = f"({character.chosen_form.name})" if character.chosen_form else ""
    calling = ", ".join(name for name in paths if name != ancestry) or character.untrained_as
    return " ".join(filter(None, (ancestry, form, calling)))


def _with_attributes(character: Hero, figures: Figures, protection: Iterable[Gear]) -> Ledger:
    gear = [item for item in character.inventory if item.in_use and item.category not in PROTECTIVE]
    entries: list[Entry] = [*character.professions, *character.known(), *protection, *gear]
    entries += character.reached(character.features)
    bonuses = [bonus for level in range(character.level + 1) for bonus in bonuses_at(character, figures, level)]
    bonuses += halved_health(character, figures)
    bonuses += [bonus for entry in entries if entry.effects for bonus in entry.bonuses()]
    ledger = Ledger(character, stats_of(character.edition), bonuses)

    limits = figures["attribute_least"].step(op=Op.AT_LEAST), figures["attribute_most"].step(op=Op.AT_MOST)
    for attribute in Attribute:
        increases = [
            add(amount, f"Level {level} choice", Basis.PLAYER)
            for level in range(character.level + 1)
            if (amount := character.raised(level, attribute))
        ]
        start = starting_steps(character, figures, Starting(attribute.value)) or [figures["no_ancestry"].step()]
        ledger.stat(attribute.value, *start, *increases, limits=limits)
    return ledger


def _carrying(character: Hero, figures: Figures, ledger: Ledger) -> None:
    ledger.stat("inventory_slots", ledger.part("strength", figures["slots"]))
    load = [_entry_step(item, item.slots_used, item.label) for item in character.inventory if item.slots_used]
    ledger.stat("slots_used", *load)


def _body(figures: Figures, ledger: Ledger) -> None:
    ledger.stat("health", ledger.part("strength", figures["derived"]))
    parts = max(figures["healing"].number, 1)
    share = figures["healing"].step(1 / parts, "Rounded down", Op.MULTIPLY)
    least = figures["healing_least"].step(op=Op.AT_LEAST)
    ledger.stat("healing_rate", ledger.part("health", figures["derived"]), share, limits=[least])
    most = figures["perception_most"].step(op=Op.AT_MOST)
    ledger.stat("perception", ledger.part("intellect", figures["derived"]), limits=[most])


def _defense(character: Hero, figures: Figures, ledger: Ledger, armor: Gear | None, shield: Gear | None) -> None:
    ancestry, agility = character.ancestry, ledger.part("agility", figures["derived"])
    inborn = ancestry.defense if ancestry else 0
    steps: list[Step | None]
    if armor:
        steps = [agility if armor.plus_agility else None, _entry_step(armor, armor.defense)]
        if ancestry and inborn > max(armor.protection(ledger["agility"]), 0):
            steps.append(at_least(inborn, ancestry.name, figures["inborn_armor"].basis, figures["inborn_armor"].reason))
    else:
        steps = [_entry_step(ancestry, inborn) if ancestry and inborn else agility]
    other = [item for item in character.inventory if item.in_use and item.defense and item.category not in PROTECTIVE]
    steps += [_entry_step(item, item.defense) for item in (shield, *other) if item]
    ledger.stat("defense", *steps, limits=[figures["defense_most"].step(label="The most allowed", op=Op.AT_MOST)])
    ledger.stat("dr")


def _too_weak(ledger: Ledger, armor: Gear | None) -> str:
    weak = armor and is_too_much(armor, ledger)
    return f"Too weak for {armor.name}" if armor and weak else ""


def _overloaded(ledger: Ledger) -> str:
    return "Overloaded" if ledger["slots_used"] > max(ledger["inventory_slots"], 0) else ""


def _speed(character: Hero, figures: Figures, ledger: Ledger, armor: Gear | None) -> None:
    ancestry, limits = character.ancestry, []
    speed = [_entry_step(ancestry, ancestry.speed) if ancestry else figures["no_ancestry"].step()]
    if armor and armor.heavy:
        speed.append(figures["heavy_armor"].step(-figures["heavy_armor"].number, f"{armor.name} is heavy"))
    if cause := _too_weak(ledger, armor):
        speed.append(figures["weak_speed"].step(-figures["weak_speed"].number, cause))
    if cause := _overloaded(ledger):
        # As a limit, it comes after all that adds.
        limits.append(figures["overload"].step(1 / max(figures["overload"].number, 1), cause, Op.MULTIPLY))
    ledger.stat("speed", *speed, limits=[*limits, figures["speed_least"].step(op=Op.AT_LEAST)])


def _rolls(figures: Figures, ledger: Ledger, armor: Gear | None) -> None:
    average = figures["average"]
    for attribute in Attribute:
        if ledger.stats[attribute].value is None:
            ledger.stat(f"{attribute}_modifier", set_to(None, "It has no such score", Basis.PLAYER))
        else:
            ledger.stat(f"{attribute}_modifier", ledger.part(attribute.value, average), average.step(-average.number))
    ledger.stat("burden_banes", *hindrances(figures, "burden", _too_weak(ledger, armor), _overloaded(ledger)))
    for key in ("roll_banes", "body_banes", "round_boons", "weapon_boons", "weapon_dice", "spell_boons"):
        ledger.stat(key)
    ledger.stat("attacks", figures["attacks"].step())
    for key in ("weapon_dice_20", "boon_rerolls", "near_attacker_boons", "far_attacker_boons"):
        ledger.stat(key)


def _magic(character: Hero, figures: Figures, ledger: Ledger) -> None:
    power = ledger.stat("power", figures["power"].step(), limits=[figures["power_least"].step(op=Op.AT_LEAST)])
    castings = list(_castings(figures[f"castings_at_power_{min(max(power, 0), RANKS[-1])}"], power))
    if character.edition is Edition.PREVIEW:
        castings[0] = set_to(
            None, "Rank 0 spells never run out", figures["unlimited"].basis, figures["unlimited"].reason
        )
    for rank in RANKS:
        ledger.stat(f"castings_{rank}", castings[rank])
    extras = []
    if path := extra_spells_path(character, character.level):
        names = traditions_of(character.picked()).values()
        extras = [figures["extra_spells"].step(label=f"{path.name}: a rank 0 spell for {name}") for name in names]
    ledger.stat("spells_allowed", *extras)
    ledger.stat("spells_known", *(add(1, spell.name, Basis.PLAYER) for spell in character.known() if not spell.granted))


@lru_cache(maxsize=64)
def _castings(table: Figure, power: int) -> list[Step]:
    """Returns a step for each rank."""
    row = min(max(power, 0), RANKS[-1])
    stated = () if table.basis is Basis.HOUSE else IN_THE_TEXT
    label = f"The table, for Power {row}" + (", its last row" if power > row else "")
    counts = {rank: table.at(rank) for rank in RANKS}
    return [add(count, label) if (row, rank) in stated else table.step(count, label) for rank, count in counts.items()]


def _corruption_and_insanity(character: Hero, figures: Figures, ledger: Ledger) -> None:
    known = map(character.tradition, traditions_of(character.picked())) if character.is_released else ()
    dark = [
        figures["dark"].step(label=f"{tradition.name} is dark magic")
        for tradition in known
        if tradition and tradition.dark
    ]
    played = add_any(character.corruption + character.play.corruption, "Gained in play", Basis.PLAYER)
    inborn = _inborn(character, figures, Starting.CORRUPTION)
    ledger.stat("corruption", *inborn, *dark, played=played, limits=[figures["corruption_least"].step(op=Op.AT_LEAST)])
    ledger.stat("max_insanity", ledger.part("will", figures["derived"]))
    most = figures["derived"].step(max(ledger["max_insanity"], 0), "Max Insanity", Op.AT_MOST)
    gained = character.insanity + character.play.insanity
    played = add_any(gained, "Gained in play" if gained > 0 else "Lost in play", Basis.PLAYER)
    least = figures["derived"].step(0, "Lowest Insanity", Op.AT_LEAST)
    ledger.stat("insanity", *_inborn(character, figures, Starting.INSANITY), played=played, limits=[least, most])


def _inborn(character: Hero, figures: Figures, key: Starting) -> list[Step]:
    return starting_steps(character, figures, key) if getattr(character.ancestry, key, 0) else []


def _entry_step(entry: Entry, amount: int, label: str = "") -> Step:
    return add(amount, label or entry.name, entry.basis, entry.reason)
