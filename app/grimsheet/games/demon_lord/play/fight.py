"""Shadow of the Demon Lord: the plan of an action, and an encounter's sides, dying and fear."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial

from grimsheet.content.catalog import as_usual
from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import AddsTo
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.actions.resistances import WEAPON, Resistances, sources_in
from grimsheet.core.belongings.gear import Category, worn
from grimsheet.core.model.play_state import clamp_count
from grimsheet.core.model.quick import QuickAttack, QuickSpell
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import in_force
from grimsheet.games.demon_lord import rule_tables
from grimsheet.games.demon_lord.character import Fate, Hero
from grimsheet.games.demon_lord.entries import AnyTalent
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.play import d20, fear, perils, talents, tracks
from grimsheet.games.demon_lord.play.d20 import Attempt, D20Roll, HeroSheet
from grimsheet.games.demon_lord.play.rating import rating
from grimsheet.games.demon_lord.rules import fallen
from grimsheet.games.demon_lord.rules.actions import TENDING, attack_kind, boon_parts, tending, with_roll
from grimsheet.games.demon_lord.spells import Spell, SpellType
from grimsheet.play.actions import gains_of
from grimsheet.play.body import Body
from grimsheet.play.fight_rules import FightRules, OnHit, Rating, T
from grimsheet.play.gauges import change, end
from grimsheet.play.planning.checks import FightCheck, Verdict, settled
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.rolls import AMOUNTS, Roll, RollOption, Settings, sources
from grimsheet.text.words import fold, signed

BLINDED, SLOWED = "Blinded", "Slowed"  # as the content names these afflictions
DYING = RollOption("dying", "They are dying", False)
WITH_ATTACK = "attack"  # an option's key

AGAIN = RollOption("again", "A later round: nothing is spent", False)


def _is_in_reach(action: ReadyAction) -> bool:
    source = action.source
    if isinstance(source, QuickAttack):
        return "melee" in fold(source.reach) or "range" not in fold(source.reach)
    return isinstance(source, Gear) and source.strikes and source.category is not Category.RANGED


def _openings(target: HeroSheet, against: str, in_reach: bool) -> list[tuple[str, int]]:
    """Returns the boons and banes that the target's afflictions give an attacker."""
    if against not in ("defense", "agility") and d20.afflicted(target, [BLINDED]):  # sight is no help against these
        target = target.game.evaluate(end(target.character, BLINDED))
    parts = sources(target.stats["near_attacker_boons" if in_reach else "far_attacker_boons"])
    return parts if against == "defense" else [(label, amount) for label, amount in parts if amount > 0]


def _against(action: ReadyAction) -> str | None:
    return action.against or (None if attack_kind(action) is AddsTo.CHECK else "defense")


def has_attack_roll(action: ReadyAction, settings: Settings) -> bool:
    return bool(settings.get(WITH_ATTACK, action.to_hit is not None and not action.adds_to))


def _may_be_aimed(action: ReadyAction) -> bool:
    """Says whether it is a spell that leaves open whether there is an attack roll, so that the player decides."""
    spell = action.source
    if not isinstance(spell, Spell) or action.against or action.adds_to:
        return False
    return action.to_hit is not None or (spell.type is SpellType.ATTACK and not spell.save)


def _d20(
    sheet: HeroSheet, action: ReadyAction, settings: Settings, target: HeroSheet | None, on_hit: OnHit | None = None
) -> D20Roll:
    action = with_roll(sheet, action) if action.to_hit is None else action
    against, boons, kind = _against(action), boon_parts(sheet, action), attack_kind(action)
    if target and against:
        boons = [*boons, *_openings(target, against, settings.get("in_reach", True))]
        settings = {**settings, "target": target[against]}
    is_dying = fallen.fate(target) is Fate.DYING if target else settings.get(DYING.key)
    if action.source is TENDING and is_dying:
        boons = [*boons, (Fate.DYING.label, -1)]
    label = sheet.infos[action.roll].label if action.roll and not action.source.to_hit else action.name
    title = f"{action.name} attack" if kind is AddsTo.WEAPON else action.name
    attempt = Attempt(title, kind, (label, action.to_hit or 0), boons, action, target)
    return D20Roll(sheet, attempt, settings, partial(on_hit, settings) if on_hit else None)


def _fight_check(roll: D20Roll, action: ReadyAction, target: HeroSheet | None) -> FightCheck:
    against = _against(action)
    if target and against and target.stats[against].value is None:
        return replace(settled(Verdict.FAILS, f"It has no {target.stats[against].label}"), consequence=roll.consequence)
    return roll.fight_check()


def names_healing_rate(action: ReadyAction) -> bool:
    named = (amounts.names_in(part.source.heals or "") for part in (action, *action.ticked))
    return any(fold("healing_rate") in map(fold, names) for names in named)


def _for_patient(sheet: HeroSheet, action: ReadyAction, patient: HeroSheet) -> ReadyAction:
    """Returns the action with the patient's Healing Rate in place of its user's."""
    stats = {fold(key): sheet[key] for key in sheet.stats} | {"level": sheet.character.level, "ranks": 1}
    stats[fold("healing_rate")] = patient["healing_rate"]
    parts = [part for part in (action, *action.ticked) if part.source.heals]
    replacing = [part for part in parts if part.replaces]
    heals = "+".join(part.source.heals or "" for part in (parts[1:] if replacing and parts[0] is action else parts))
    return action.but(heals=amounts.filled(heals, stats.get))


class DemonLordFight(FightRules[Hero]):
    has_sides = True
    high_roll = "a hit, and 20+"
    own_options = frozenset({"in_reach", "two_hands", "maneuver"})
    left_out_of_round = "Fortune, maneuvers, fear and talents with few uses that add to a roll are left out."
    left_out = "It leaves out Fortune, maneuvers, tending the fallen, madness and fast turns."

    def options(self, sheet: HeroSheet, action: ReadyAction, has_target: bool = True) -> tuple[RollOption, ...]:
        is_aimed, is_open = has_attack_roll(action, {}), _may_be_aimed(action) and not has_target
        if not is_aimed and not is_open:
            return (*([AGAIN] if action.source.repeats else []), *talents.options(sheet, action))
        options = list(d20.options(sheet, attack_kind(action), action, has_target))
        if has_target and _against(action):
            options = [option for option in options if option.key != "target"]
            options.append(RollOption("in_reach", "In reach", _is_in_reach(action)))
        source = action.source
        has_free_hand = not action.borrowed_boons and not worn(sheet.character.inventory, Category.SHIELD)
        if isinstance(source, Gear) and source.is_one_handed and has_free_hand:
            bonus = signed(sheet.figures["two_hands"].number)
            options.append(RollOption("two_hands", f"In two hands: {bonus} damage", False))
        if source is TENDING and not has_target:
            options.append(DYING)
        if is_open:
            options.append(RollOption(WITH_ATTACK, "With an attack roll", is_aimed))
        return (*options, *([AGAIN] if action.source.repeats else []), *talents.options(sheet, action))

    def attack(self, sheet: HeroSheet, action: ReadyAction, settings: Settings, target: HeroSheet | None) -> FightCheck:
        return _fight_check(_d20(sheet, action, settings, target), action, target)

    def attack_roll(self, sheet: HeroSheet, action: ReadyAction, settings: Settings, on_hit: OnHit) -> Roll:
        return _d20(sheet, action, settings, None, on_hit).roll()

    def save(self, target: HeroSheet, stat: str, boons: int = 0) -> FightCheck:
        return fear.challenge(target, stat, boons)

    def save_against(self, target: HeroSheet, stat: str, action: ReadyAction) -> FightCheck:
        return fear.challenge(
            target, stat, action.save_boons, keeps=action.save_keeps, rolled=action.save_change.rolled
        )

    def gained(self, sheet: HeroSheet, track: str, amount: int, is_foe: bool) -> tuple[Hero, str]:
        """Insanity frightens for as many rounds as it then comes to."""
        if fear.cannot_gain(sheet, track):
            return sheet.character, f"Immune to gaining {track}"
        character, words = super().gained(sheet, track, amount, is_foe)
        if is_foe:
            before, key = sheet.character, fold(track)
            more = getattr(character, key) - getattr(before, key)
            character = change(character, **{key: clamp_count(getattr(before.play, key) + more)})
            character = character.but(**{key: getattr(before, key)})
        if words and amount > 0 and fold(track) == "insanity":
            character = tracks.frightened(sheet, character, sheet.game.evaluate(character)["insanity"])
        return character, words

    def check_stats(self, sheet: HeroSheet) -> Sequence[str]:
        return (*sheet.attributes, "perception")

    def check_options(self, sheet: HeroSheet) -> tuple[RollOption, ...]:
        target = RollOption("target", "Against", sheet.figures["challenge"].number, AMOUNTS)
        return target, *(option for option in d20.options(sheet, AddsTo.CHECK) if option.key in ("boons", "banes"))

    def check(self, sheet: HeroSheet, stat: str, settings: Settings) -> FightCheck:
        return fear.challenge(sheet, stat, settings["boons"] - settings["banes"], settings["target"])

    def plan(self, sheet: HeroSheet, action: ReadyAction, settings: Settings, target: HeroSheet | None) -> ActionPlan:
        if settings.get(AGAIN.key):
            action = action.but(uses=None, costs=(), starts=None, owner=None if action.spends_use else action.owner)
            action = action.but(expends=(), expended="")
        if action.source is TENDING and target and (target is sheet or fallen.fate(target) in (None, Fate.DEAD)):
            raise DiceError("Choose someone else, who is down but not dead.")
        if target and names_healing_rate(action) and not action.damage:
            action = _for_patient(sheet, action, target)
        plan = super().plan(sheet, action.but(to_hit=None), settings, target)
        start = talents.start_roll(sheet, action)
        plan = replace(
            plan,
            pay=lambda _: talents.payment(sheet, action.but(starts=None) if start else action, settings),
            own_roll=start or talents.odd_d6(sheet, action),
            own_roll_is_last=start is None,
        )
        if not has_attack_roll(action, settings):
            return plan
        roll = _d20(sheet, action, settings, target)
        joined = [talent for talent in roll.joined if not talent.save]
        added = [condition for talent in joined for condition in talent.inflicts]
        return replace(
            plan,
            attack=_fight_check(roll, action, target),
            amounts=roll.amounts._replace(heals=plan.amounts.heals),
            inflicts=(*plan.inflicts, *added),
            gains=gains_of(action, *joined),
            kills=plan.kills or any(talent.kills for talent in joined),
            save_is_for_condition=action.save_is_for_condition,
        )

    def as_target(self, target: HeroSheet, action: ReadyAction) -> Hashable | None:
        if _against(action) != "defense" or (plain := super().as_target(target, action)) is None:
            return None
        openings = _openings(target, "defense", _is_in_reach(action))
        return plain, target.stats["defense"].value, *openings

    def sources(self, action: ReadyAction) -> tuple[str, ...]:
        """A spell's tradition is a source too, so that a Fire spell deals damage from fire."""
        spell = action.entry
        tradition = spell.tradition.lower() if isinstance(spell, Spell | QuickSpell) else ""
        is_weapon = attack_kind(action) is AddsTo.WEAPON
        return (WEAPON,) if is_weapon else (*super().sources(action), *filter(None, [tradition]))

    def resistances(self, sheet: HeroSheet) -> Resistances:
        halved = [entry.halves or "" for entry in sheet.remembered(in_force) if isinstance(entry, AnyTalent)]
        return super().resistances(sheet) | Resistances(halved=sources_in(",".join(halved)))

    def uses_left(self, sheet: HeroSheet, action: ReadyAction) -> int | None:
        if isinstance(action.source, Spell) and action.source.incantation:
            return sheet.character.spells.count(action.source)
        return super().uses_left(sheet, action)

    def attacks(self, sheet: HeroSheet, action: ReadyAction) -> int:
        by_spell = isinstance(action.source, Spell) and not sheet.character.is_released and action.uses is None
        if action.borrowed_boons:  # two weapons take the whole action
            return 1
        return max(sheet["attacks"], 1) if attack_kind(action) is AddsTo.WEAPON or by_spell else 1

    def free_additions(self, sheet: HeroSheet) -> list[ReadyAction]:
        """A talent that gives another attack or more damage gives the attack. Another attribute may be worse."""
        return [
            addition
            for addition in super().free_additions(sheet)
            if not d20.replaces_an_attack(addition) and not addition.roll
        ]

    def heals_another(self, action: ReadyAction) -> bool:
        """A talent that heals the Healing Rate is its user's own recovery, unless it is shared."""
        source = action.source
        return not (isinstance(source, AnyTalent) and names_healing_rate(action)) or bool(source.shared)

    def aimed_at(self, action: ReadyAction, user: T, chosen: Sequence[T]) -> Sequence[T]:
        """A shared recovery heals its user as well as the one who is chosen."""
        if not isinstance(action.source, AnyTalent) or not names_healing_rate(action) or action.damage:
            return [user] if action.is_on_user else chosen
        if action.source.shared:
            return [user, *(other for other in chosen if other is not user)]
        return super().aimed_at(action, user, chosen)

    def common_actions(self, sheet: HeroSheet) -> list[ReadyAction]:
        return [tending(sheet)] if sheet.character.is_released and not sheet.character.quick else []

    def body(self, sheet: HeroSheet, is_foe: bool) -> Body:
        health, character = tracks.health(sheet), sheet.character
        most, is_down = health.most or 0, health.value <= 0
        dies_at_0 = is_foe or (character.is_released and fallen.dies_outright(sheet))
        is_dead = fallen.fate(sheet) is Fate.DEAD or (is_down and dies_at_0)
        killing_hit = most if character.is_released else None
        return Body(health.value, most, 0, is_down or is_dead, is_dead, 0 if dies_at_0 else None, killing_hit)

    def why_not_act(self, sheet: HeroSheet) -> str:
        return d20.afflicted(sheet, rule_tables.without_actions())

    def why_not_fast(self, sheet: HeroSheet) -> str:
        return d20.afflicted(sheet, (tracks.FRIGHTENED, SLOWED))

    def woken_by_damage(self) -> tuple[str, ...]:
        return (tracks.ASLEEP,)

    def fate_roll(self, sheet: HeroSheet) -> Roll | None:
        return perils.fate_roll(sheet) if fallen.fate(sheet) in (Fate.DISABLED, Fate.DYING) else None

    def is_fearsome(self, sheet: HeroSheet) -> bool:
        return fear.is_frightening(sheet) or fear.is_horrifying(sheet)

    def fear_roll(self, sheet: HeroSheet, new: Sequence[HeroSheet], in_view: int) -> Roll | None:
        return fear.fear_roll(sheet, new, in_view)

    def rating(self, party: Sequence[HeroSheet], foes: Sequence[HeroSheet]) -> Rating | None:
        return rating(party, foes) if party and foes else None


RULES = DemonLordFight(tracks.gauges, as_usual)
