"""Counts what a fight costs. The counts are part of the fight's record, so they follow Undo and outlast a restart."""

from collections import Counter

from grimsheet.core.actions.action import Period
from grimsheet.core.belongings.trading import quantities
from grimsheet.core.model.play_state import clamp_count, clamp_number
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.fight import Account, Cost, CostCount
from grimsheet.encounters.lineup import Fighter, Lineup, fight_rules
from grimsheet.play.gauges import Gauge
from grimsheet.text.words import listed

Readings = Counter[tuple[Cost, str]]


def accounted(lineup: Lineup) -> Encounter:
    """Returns the encounter with all that was lost or spent since it was last counted, here or on a sheet."""
    fight = lineup.encounter.fight
    if fight is None:
        return lineup.encounter
    accounts = {account.who: account for account in fight.accounts}
    now = {fighter.key: _readings(fighter) for fighter in lineup.fighters}
    gifts: Readings = Counter()  # items that someone gained, which whoever lost them has not used up
    for key in now.keys() & accounts.keys():
        gained = now[key] - accounts[key].last
        gifts.update({what: count for what, count in gained.items() if what[0] is Cost.ITEM})
    for fighter in lineup.fighters:
        accounts[fighter.key] = _account(fighter, accounts.get(fighter.key), now[fighter.key], gifts)
    if tuple(accounts.values()) == fight.accounts:
        return lineup.encounter
    return lineup.encounter.but(fight=fight.but(accounts=list(accounts.values())))


def before_a_step(lineup: Lineup) -> Lineup:
    """Counts what changed on the sheets meanwhile, which the step might hide, and notes that the round has begun."""
    fight = lineup.encounter.fight
    if fight is None:
        return lineup
    encounter = accounted(lineup)
    assert encounter.fight is not None
    begun = encounter.fight.but(is_round_new=False, is_partly_counted=fight.is_partly_counted or not fight.accounts)
    return lineup if begun == fight else Lineup(encounter.but(fight=begun), lineup.find, lineup.game, lineup)


def _readings(fighter: Fighter) -> Readings:
    found: Readings = Counter({(Cost.FALL, ""): int(fighter.is_out)})
    if fighter.is_foe:
        return found
    character = fighter.character
    for gauge in fight_rules(fighter.game).gauges(fighter.sheet):
        found.update(_of_gauge(gauge))
    found.update({(Cost.USE, used.name): used.times for used in character.play.used if used.per is not Period.ROUND})
    found.update({(Cost.ITEM, name): count for name, count in quantities(character.inventory).items()})
    found.update((Cost.SPELL, name) for name in character.single_use_spells)
    return found


def _of_gauge(gauge: Gauge) -> dict[tuple[Cost, str], int]:
    if gauge.is_supply:  # its items are counted by name
        return {}
    if gauge.counts_up:
        return {(Cost.GAIN, gauge.label): gauge.value}
    spent = (gauge.most or 0) - gauge.value
    return {(Cost.HEALTH if gauge.is_health else Cost.POOL, gauge.label): spent}


def _account(fighter: Fighter, account: Account | None, now: Readings, gifts: Readings) -> Account:
    """Adds each change for the worse to its total. A newcomer's readings are only noted."""
    last = account.last if account else now
    totals = {(reading.cost, reading.of): reading.total for reading in account.readings} if account else {}
    readings = []
    for what in dict.fromkeys([*totals, *now]):
        cost, change = what[0], now[what] - last[what]
        if cost is Cost.SPELL:
            change = -change
        elif cost is Cost.ITEM:
            # An item that is used up stays at 0. One that is gone was sold, given or removed.
            given = min(gifts[what], max(-change, 0))
            gifts[what] -= given
            change = -change - given if what in now else 0
        total = totals.get(what, 0) + max(change, 0)
        if now[what] or total:
            readings.append(CostCount(cost=cost, of=what[1], last=clamp_number(now[what]), total=clamp_count(total)))
    return Account(who=fighter.key, title=fighter.name, is_foe=fighter.is_foe, readings=tuple(readings))


def costs_text(account: Account) -> str:
    """Words what one of the party lost and spent: "lost 7 Health; used Cure ×2 and Arrows ×3"."""

    def amounts(cost: Cost) -> list[str]:
        return [
            f"{reading.total} {reading.of}" for reading in account.readings if reading.cost is cost and reading.total
        ]

    used = [
        reading.of if reading.total == 1 and reading.cost is not Cost.ITEM else f"{reading.of} ×{reading.total}"
        for reading in account.readings
        if reading.cost in (Cost.USE, Cost.SPELL, Cost.ITEM) and reading.total
    ]
    parts = {"lost": amounts(Cost.HEALTH), "gained": amounts(Cost.GAIN), "spent": amounts(Cost.POOL), "used": used}
    return "; ".join(f"{verb} {listed(things)}" for verb, things in parts.items() if things)
