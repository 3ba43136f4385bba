"""Demons of Light plans its actions: checks against a TN, saves, and spells cast with Magic Dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from statistics import median_low

from grimsheet.content.catalog import as_usual
from grimsheet.core.actions.action import AddsTo, Applies
from grimsheet.core.actions.amounts import dice_in
from grimsheet.core.actions.casting_figures import names_casting
from grimsheet.core.actions.dice import MOST_DICE, Dice, DiceError, Faces
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demons_of_light.character import Adventurer, Gear, LastCasting, Spell
from grimsheet.games.demons_of_light.classes import TemplateEntry
from grimsheet.games.demons_of_light.play import class_tables, odds, tracks
from grimsheet.games.demons_of_light.play.attacks import stat_check, success_chance, tier_of, tier_stat
from grimsheet.games.demons_of_light.play.casting_words import casting_words, needed
from grimsheet.games.demons_of_light.play.checks import (
    CheckAttempt,
    attempt,
    check_options,
    check_roll,
    dice_text,
    tier_name,
)
from grimsheet.games.demons_of_light.play.odds import MAGIC_DIE, Check, Tier
from grimsheet.games.demons_of_light.play.spell_conditions import on_another, started
from grimsheet.games.demons_of_light.rules.actions import tn_terms, two_handed_damage
from grimsheet.play.actions import ON_SELF, dice_of, on_target, on_user, use
from grimsheet.play.body import Body
from grimsheet.play.fight_rules import FightRules, OnHit
from grimsheet.play.planning.casting import Amounts, CastingDice
from grimsheet.play.planning.checks import Consequence, FightCheck, Verdict, settled
from grimsheet.play.planning.plans import ActionPlan
from grimsheet.play.planning.totals import with_total
from grimsheet.play.planning.turns import TurnPlan
from grimsheet.play.rolls import AMOUNTS, MODIFIER, Result, Roll, RollOption, Settings, sentences, spread
from grimsheet.play.situations import lacks_dice, own_ticks
from grimsheet.play.ticks import ticked
from grimsheet.text.words import counted, number, quoted, signed

OwnSheet = Sheet[Adventurer]


@lru_cache(maxsize=1024)
def _fight_check(check: Check, label: str = "") -> FightCheck:
    verdicts = {total: check.tier(total).verdict for total in range(2, 2 * odds.DIE + 1)}

    def by_total(total: int) -> FightCheck:
        tier = check.tier(total)
        return settled(tier.verdict, f"{label}{number(total)} against TN {number(check.tn)} ({tier_name(tier)})")

    return FightCheck(
        check.sides,
        lambda faces: verdicts[sum(check.kept(faces))],
        lambda faces: f"{label}{dice_text(check, faces)} ({tier_name(tier_of(check, faces))})",
        success_chance(check),
        check.chances()[Tier.CRIT],
        by_total=by_total,
    )


def _roll_kind(action: ReadyAction) -> AddsTo:
    if isinstance(action.source, Gear) and action.source.is_weapon:
        return AddsTo.WEAPON
    return AddsTo.ATTACK if action.against else AddsTo.CHECK


def action_attempt(sheet: OwnSheet, action: ReadyAction, settings: Settings, target: OwnSheet | None) -> CheckAttempt:
    """Returns the check of an action that has a TN. The check does not pay for the action itself."""
    terms = tn_terms(sheet, action)
    terms.append((action.name, (action.to_hit or 0) - sum(amount for _, amount in terms)))
    if action.against:
        terms.append((sheet.infos[action.against].label, -(target[action.against] if target else settings["defense"])))
    title = f"{action.name} attack" if action.against else action.name
    own_favor = ((action.name, action.own_boons), *action.borrowed_boons)
    return attempt(sheet, title, tier_stat(action), settings, tuple(terms), own_favor, _roll_kind(action))


def is_cast(action: ReadyAction) -> bool:
    """Says whether it takes Magic Dice. A creature's spell does if its amounts name them."""
    if action.owner:
        return action.spends_use and is_cast(action.owner)
    ticks = [situation for situation in action.situations if situation.applies is not Applies.ALONE]
    amounts = (
        ""
        if action.adds_to
        else "".join(
            part.damage + (part.heals or "") + (part.imposes_times or "") for part in (action.source, *ticks)
        ).lower()
    )
    return isinstance(action.source, Spell) or "[sum]" in amounts or "[dice]" in amounts


def _bargain(sheet: OwnSheet, template: TemplateEntry) -> Roll:
    """Returns the roll of a template that pays HP and takes Magic Dice back."""
    rolled, magic = dice_in(template.hurts or "") or Dice(), tracks.magic_dice(sheet)
    back = magic.bounded(magic.value + (template.returns_dice or 0)) - magic.value
    outcome = f"{counted(back, 'Magic Die', 'Magic Dice')} back" if template.returns_dice else "Used"

    def resolve(faces: Faces) -> Result:
        hp, lost = tracks.hp(sheet), max(rolled.total(faces), 0)

        def edit(character: Adventurer) -> Adventurer:
            now = tracks.hp(sheet.game.evaluate(character))
            after: Adventurer = magic.put(now.put(character, now.bounded(now.value - lost)), magic.value + back)
            return after

        change = f"HP {number(hp.value)} → {number(hp.bounded(hp.value - lost))}"
        return Result(outcome, "ink", sentences(rolled.worked(faces) if faces else "", change), edit)

    warning = "No Magic Die is spent." if template.returns_dice and not back else ""
    return Roll(template.name, rolled.sides, resolve, spread(rolled.ways(), "HP lost"), verb="Use", warning=warning)


def _with_casting(character: Adventurer, spell: ReadyAction, dice: int, total: int) -> Adventurer:
    """Notes the Magic Dice of a spell, if it has situations that will need them."""
    if not any(situation.needs or names_casting(situation.model_dump_json()) for situation in spell.situations):
        return character
    return character.but(play=character.play.with_casting(LastCasting(name=spell.name, dice=dice, sum=total)))


def _cast(
    plan: ActionPlan,
    sheet: OwnSheet,
    action: ReadyAction,
    settings: Settings,
    target: OwnSheet | None,
    amounts: Callable[..., Amounts],
) -> ActionPlan:
    """Returns the plan with the Magic Dice whose sum sets its amounts and conditions."""
    count, magic = settings["dice"], tracks.magic_dice(sheet)
    spell = action.source if isinstance(action.source, Spell) else None
    if count < 1:
        raise DiceError("A spell takes at least one Magic Die.")
    dice = Dice((MAGIC_DIE,) * count, sheet["md_bonus"] if settings.get("bonus") else 0)
    by_sum = {total: amounts(sum=total, dice=count) for total in dice.ways()}
    if target and len({tuple(part.terms for part in parts) for parts in by_sum.values()}) > 1:
        raise DiceError(f"The dice of {action.name} depend on its sum. Cast it from the Play page.")
    is_on_self = target is sheet if target else settings.get(ON_SELF.key, True)
    given = {}
    if action.inflicts or (spell and not is_on_self):
        given = {total: on_another(sheet, action, spell, {"sum": total, "dice": count}) for total in by_sum}
    inflicts = given[median_low(given)] if given else plan.inflicts

    def figures(faces: Faces) -> list[str]:
        return casting_words(action, {"sum": dice.total(faces), "dice": count})

    casting = CastingDice(dice, by_sum, tracks.MAGIC_DICE, sheet.figures["magic_die_returns"].number, given, figures)

    def pay(faces: Faces) -> Consequence:
        is_given = given and inflicts and not action.inflicts
        starts = None if is_given else started(action, spell, {"sum": dice.total(faces), "dice": count})
        cast, way = replace(action, starts=starts), odds.Casting.of(faces)
        spend = partial(tracks.spend, "magic_dice_spent", casting.spent(faces), magic.most)
        words = sentences("" if way is odds.Casting.CLEAN else f"The Magic Dice show a {way}", on_user(cast))

        def edit(character: Adventurer) -> Adventurer:
            paid: Adventurer = use(sheet, cast, tracks.gauges, spend(character))
            return _with_casting(paid, action.owner or action, count, dice.total(faces))

        return Consequence(words, edit)

    def warning() -> str:
        left = f"{sheet.character.title} has {counted(magic.value, 'Magic Die', 'Magic Dice')} left."
        for tick in ticked(own_ticks(sheet, action), settings):
            if lacks_dice(tick, settings) and tick.situation and tick.situation.threshold:
                return f"{quoted(tick.situation.words)} needs {needed(tick.situation.threshold)}, and is left out."
        return left if count > magic.value else plan.warning()

    return replace(plan, amounts=by_sum[max(by_sum)], casting=casting, inflicts=inflicts, pay=pay, warning=warning)


class DemonsOfLightFight(FightRules[Adventurer]):
    high_roll = "a hit"
    left_out_of_round = "A spell takes one Magic Die. Spin, Push your Luck and Fate Dice are left out."
    left_out = "It casts each spell with one Magic Die, and leaves out Spin, Push your Luck and Fate Dice."

    def options(self, sheet: OwnSheet, action: ReadyAction, has_target: bool = True) -> tuple[RollOption, ...]:
        options = []
        if is_cast(action):
            most = min(max(sheet["magic_dice"], 1), MOST_DICE)
            options.append(RollOption("dice", "Magic Dice", 1, range(1, most + 1)))
            if sheet.character.attainment_rank:
                options.append(RollOption("bonus", f"Add the MD bonus, {signed(sheet['md_bonus'])}", False))
        if action.to_hit is not None:
            if action.against and not has_target:
                options.append(RollOption("defense", f"Target’s {sheet.infos[action.against].label}"))
            options += check_options(sheet, _roll_kind(action), tier_stat(action))
        if has_target and (two_hands := two_handed_damage(sheet, action.source)):
            options.append(RollOption("two_hands", f"In two hands: {two_hands}", False))
        return tuple(options)

    def attack(self, sheet: OwnSheet, action: ReadyAction, settings: Settings, target: OwnSheet | None) -> FightCheck:
        made = action_attempt(sheet, action, settings, target)

        def consequence(faces: Faces) -> Consequence:
            return Consequence(edit=partial(made.paid, tier=tier_of(made.check, faces)))

        def by_total(total: int) -> FightCheck:
            paid = Consequence(edit=partial(made.paid, tier=made.check.tier(total)))
            return replace(with_total(check, total), consequence=lambda _: paid)

        check = _fight_check(made.check)
        return replace(check, consequence=consequence, by_total=by_total)

    def attack_roll(self, sheet: OwnSheet, action: ReadyAction, settings: Settings, on_hit: OnHit) -> Roll:
        def on_success(chosen: Settings, verdict: Verdict) -> tuple[Roll, ...]:
            """The Play page lets the player choose two hands after the hit."""
            rolls = on_hit(chosen, verdict)
            if not two_handed_damage(sheet, action.source):
                return rolls
            damage = self.plan(sheet, action, {**chosen, "two_hands": True}, None).amounts.damage_on(verdict)
            heavier = on_hit({**chosen, "two_hands": True}, verdict)
            return (*rolls, *(replace(roll, verb=f"Two hands {damage.text}") for roll in heavier))

        def build(chosen: Settings) -> CheckAttempt:
            made = action_attempt(sheet, action, chosen, None)
            return replace(
                made,
                working=sentences(made.working, on_user(action)),
                success_text=on_target(sheet, action),
                on_success=partial(on_success, chosen),
                remake=build,
            )

        return check_roll(build(settings))

    def save(self, target: OwnSheet, stat: str, boons: int = 0) -> FightCheck:
        check = stat_check(target, stat, target[stat], target["favor"] + boons)
        return _fight_check(check, f"{target.stats[stat].label}: ")

    def save_against(self, target: OwnSheet, stat: str, action: ReadyAction) -> FightCheck:
        check = stat_check(target, stat, target[stat] + action.save_bonus, target["favor"] + action.save_boons)
        return _fight_check(check, f"{target.stats[stat].label}: ")

    def check_stats(self, sheet: OwnSheet) -> Sequence[str]:
        return (*sheet.attributes, "save")

    def check_options(self, sheet: OwnSheet) -> tuple[RollOption, ...]:
        target = RollOption("target", "TN (0: their own)", span=AMOUNTS)
        return target, MODIFIER, RollOption("favor", "Favor")

    def check(self, sheet: OwnSheet, stat: str, settings: Settings) -> FightCheck:
        tn, favor = (settings["target"] or sheet[stat]) + settings["modifier"], sheet["favor"] + settings["favor"]
        return _fight_check(stat_check(sheet, stat, tn, favor), f"{sheet.stats[stat].label}: ")

    def plan(self, sheet: OwnSheet, action: ReadyAction, settings: Settings, target: OwnSheet | None) -> ActionPlan:
        plan, source = super().plan(sheet, action, settings, target), action.source
        added = () if action.to_hit is None else action_attempt(sheet, action, settings, target).uses
        more = [condition for addition in added if addition.situation for condition in addition.inflicts]
        plan = replace(plan, inflicts=(*plan.inflicts, *more)) if more else plan
        plan = replace(plan, kills=True) if any(addition.kills for addition in added) else plan
        damage = two_handed_damage(sheet, source) if settings.get("two_hands") else action.damage
        if any(situation.replaces and situation.damage for situation in action.ticked):
            damage = action.damage
        if isinstance(source, TemplateEntry) and (source.hurts or source.returns_dice):
            plan = replace(plan, own_roll=_bargain(sheet, source))

        def amounts(**values: int) -> Amounts:
            heals = dice_in(action.heals, **values) or plan.amounts.heals
            return Amounts(
                dice_of([damage, *action.added_damage, *(addition.damage for addition in added)], **values),
                plan.amounts.high_damage,
                heals,
            )

        if is_cast(action):
            return _cast(plan, sheet, action, settings, target, amounts)
        return replace(plan, amounts=amounts())

    def turn(self, sheet: OwnSheet, action: ReadyAction, target: OwnSheet) -> TurnPlan | None:
        """What a spell starts is as strong and as long as a middling cast makes it."""
        turn, spell = super().turn(sheet, action, target), action.source
        if turn is None or not isinstance(spell, Spell) or (casting := turn.plans[0].casting) is None:
            return turn
        condition = started(action, spell, {"sum": median_low(casting.amounts), "dice": len(casting.dice.terms)})
        return replace(turn, starts=(condition,)) if condition else turn

    def owed_for_casting(self, action: ReadyAction, faces: Faces) -> str:
        table = class_tables.TABLES.get(odds.Casting.of(faces)) if faces else None
        return class_tables.owed_key(table, (action.owner or action).name) if table else ""

    def owed_roll(self, sheet: OwnSheet, key: str) -> Roll | None:
        return class_tables.owed_roll(sheet, key)

    def heals_another(self, action: ReadyAction) -> bool:
        return not isinstance(action.source, TemplateEntry)

    def body(self, sheet: OwnSheet, is_foe: bool) -> Body:
        body, dead_at = super().body(sheet, is_foe), sheet.figures["hp_dead"].number
        return body._replace(is_dead=body.is_down and body.health <= dead_at, dead_at=dead_at)


RULES = DemonsOfLightFight(tracks.gauges, as_usual)
