"""Using an action on targets in an encounter: one roll for all of it, with the changes and the words for the log."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from textwrap import shorten

from grimsheet.core.actions.dice import DiceError, Faces
from grimsheet.core.model.character import Character
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import is_spell
from grimsheet.encounters.lineup import EncounterChange, Fighter, Lineup, fight_rules, with_familiars
from grimsheet.play import situations
from grimsheet.play.faces import name_dice
from grimsheet.play.landing import Struck
from grimsheet.play.planning.checks import in_order
from grimsheet.play.planning.plans import ActionPlan, Impact, Thrown
from grimsheet.play.planning.total_slots import filled, slots_of
from grimsheet.play.riders import after_hit
from grimsheet.play.rolls import Odds, Result, ResultRow, Roll, RollOption, Settings, amount_each, sentences, two_ways
from grimsheet.play.ticks import ticked, ticked_additions
from grimsheet.text.words import capitalized, counted, listed, number

HALF_DAMAGE = RollOption("half_damage", "Half damage", False)  # for a resistance that only sometimes holds
_RIDER_LETTERS = 110  # of its text in a result
_PARTS = (
    "for its user",
    "for the casting",
    "to hit",
    "for damage",
    "for healing",
    "to save",
    "to resist",
    "for what is gained",
)


def options(lineup: Lineup, key: str, action: ReadyAction, targets: Sequence[str] = ()) -> tuple[RollOption, ...]:
    """Returns what can be set before the roll, which includes the situations of these targets."""
    sheet = lineup[key].sheet
    others = [target.sheet for target in with_familiars(lineup.fighters) if target.key in targets and target.key != key]
    return (
        *situations.options(sheet, action, has_target=True),
        *lineup.rules.options(sheet, action.first_attack),
        *([HALF_DAMAGE] if action.first_attack.damage else []),
        *situations.defence_options([] if action.is_on_user else others, action),
        *situations.others_options(_sheets(lineup), action),
    )


def _sheets(lineup: Lineup) -> list[Sheet]:
    return [fighter.sheet for fighter in lineup.fighters]


def _settled(lineup: Lineup, key: str, action: ReadyAction, settings: Settings | None) -> Settings:
    return {option.key: option.value for option in options(lineup, key, action)} | dict(settings or {})


def hit_chance(lineup: Lineup, key: str, action: ReadyAction, target: str, settings: Settings) -> Fraction | None:
    """Returns the chance to hit, or None if the action has no attack roll or that cannot be rolled."""
    action = action.first_attack
    if action.to_hit is None:
        return None
    chosen = _settled(lineup, key, action, settings)
    sheet, action = lineup[key].sheet, situations.with_others(_sheets(lineup), action, chosen)
    defender = lineup[target].sheet
    defender, action = situations.defended(defender, situations.as_ticked(sheet, action, chosen, defender), chosen)
    try:
        return lineup.rules.attack(sheet, action, chosen, defender).chance
    except DiceError:
        return None


def plan_on(sheet: Sheet, action: ReadyAction, settings: Settings, target: Sheet) -> ActionPlan:
    """Returns the plan with what the table has ticked: its own situations, its target's, and half damage."""
    rules = fight_rules(sheet.game)
    action = rules.with_better_save(situations.as_ticked(sheet, action, settings, target), target)
    if target is not sheet:
        target, action = situations.defended(target, action, settings)
    plan = rules.plan_on(sheet, action, settings, target)
    halved = action.but(doubles=action.doubles - 1) if settings.get(HALF_DAMAGE.key) else action
    return situations.with_share(plan, sheet, halved, settings)


def _planned(
    user: Fighter, action: ReadyAction, chosen: Sequence[Fighter], settings: Settings
) -> tuple[Sequence[Fighter], list[ActionPlan]]:
    """Returns the target of each plan, and the plans. Several attacks go round the chosen targets in order."""
    rules, sheet = fight_rules(user.game), user.sheet
    aimed = rules.aimed_at(action, user, chosen) or [user]
    if not action.attacks:
        return aimed, [plan_on(sheet, action, settings, target.sheet) for target in aimed]
    if len(aimed) > len(action.attacks):
        made = counted(len(action.attacks), "attack")
        raise DiceError(f"{action.name} makes {made}, so choose no more targets than that.")
    aimed = [aimed[at % len(aimed)] for at in range(len(action.attacks))]
    plans: list[ActionPlan] = []
    for attack, target in zip(action.attacks, aimed, strict=True):
        own = {**settings, **rules.attack_settings(sheet, attack, settings, True)} if plans else settings
        plans.append(replace(plan_on(sheet, attack, own, target.sheet), shares_attack=False))
        sheet = sheet.game.evaluate(plans[-1].pay(()).edit(sheet.character))  # the next may be harder for it
    payments = [
        rules.payment(user.sheet, situations.as_ticked(user.sheet, action, settings)),
        *(plan.pay(()) for plan in plans),
    ]
    return aimed, [replace(plans[0], pay=lambda _: in_order(payments)), *plans[1:]]


def _shared(plans: Sequence[ActionPlan]) -> int:
    """Counts the dice that serve all targets: the user's, the casting's and, without an attack roll, the amounts."""
    first = plans[0].named
    if all(
        plan.attack is None and (plan.named.damage, plan.named.heals) == (first.damage, first.heals) for plan in plans
    ):
        return len(first.own + first.casting + first.damage + first.heals)
    return len(first.own + first.casting + (first.attack if plans[0].shares_attack else ()))


def action_roll(
    lineup: Lineup, key: str, action: ReadyAction, targets: Sequence[str], settings: Settings | None = None
) -> Roll:
    """Returns one roll for the action on all its targets, paid for once. With none, a harmless one is on its user.

    The result's `edit` takes the `Lineup` and gives an `EncounterChange`. Raises DiceError if it cannot be rolled.
    """
    user = lineup[key]
    chosen = _settled(lineup, key, action, settings)
    action = situations.with_others(_sheets(lineup), action, chosen)
    aimed, plans = _planned(user, action, [lineup[target_key] for target_key in dict.fromkeys(targets)], chosen)
    is_hostile = plans[0].has_damage or plans[0].inflicts or plans[0].gains or plans[0].kills
    if not targets and not action.is_on_user and is_hostile:
        raise DiceError(f"Choose a target for {action.name}.")
    return _roll_of(lineup, user, action, aimed, plans, chosen)


def _roll_of(
    lineup: Lineup,
    user: Fighter,
    action: ReadyAction,
    aimed: Sequence[Fighter],
    plans: Sequence[ActionPlan],
    settings: Settings,
) -> Roll:
    key, rules, shared, slots = (
        user.key,
        lineup.rules,
        _shared(plans),
        slots_of([target.name for target in aimed], plans),
    )
    sides = plans[0].sides[:shared] + tuple(side for plan in plans for side in plan.sides[shared:])

    def resolve(faces: Faces) -> Result:
        each, start = [], shared
        for plan in plans:
            end = start + len(plan.sides) - shared
            each.append(faces[:shared] + faces[start:end])
            start = end
        thrown = plans[0].split(each[0])
        paid, words = _paid(user.character, plans[0], thrown)
        owed = rules.owed_for_casting(action, thrown.casting)
        owed = owed if owed and rules.owed_roll(user.sheet, owed) else ""
        aftermath = Aftermath(lineup, user, paid)
        for target in dict.fromkeys(aimed):
            if target is not user:
                aftermath.pay_for_defences(target, action, settings)
        impacts = []
        for at, (target, plan, own) in enumerate(zip(aimed, plans, each, strict=True)):
            if not aftermath.spares(target):
                impacts.append(aftermath.land(target, aftermath.after_earlier_hits(action, at, target, plan), own))
                attack = action.attacks[at] if action.attacks else action
                aftermath.name_riders(target, attack, impacts[-1], {} if at else settings)  # ticks join the first
        unnamed = [target.name for target in aimed if target is not user and not aftermath.log]
        ticks = [own.name for own in ticked(situations.own_ticks(user.sheet, action), settings)]
        words = sentences(*ticks, words)
        used = f"{user.name} uses {action.name}" + (f" on {listed(unnamed)}" if unnamed else "")
        spent = [added.name for added in ticked_additions(user.sheet, settings) if is_spell(added.source)]
        used += f", with {listed(spent)}" if spent else ""
        log = [sentences(used, words), *filter(None, aftermath.log)]
        rows = (*aftermath.rows, *([ResultRow(working=words)] if words and aftermath.rows else ()))

        def edit(now: Lineup) -> EncounterChange:
            turn = now[key].turn.owing(owed)
            turn = turn.but(done=(*turn.done, action.name)) if now.fight.is_ending else turn
            fight = now.fight.with_turn(turn) if now.encounter.fight and turn != now[key].turn else None
            return now.changed(aftermath.characters.values(), fight, log)

        return Result(
            _outcome(plans, impacts, len(set(aimed)) == 1),
            "good" if any(impact.verdict for impact in impacts) else "bad",
            " ".join(log),
            edit,
            rows=rows,
            next_action=next(iter(aftermath.riders), None) if len(set(aimed)) == 1 else None,
        )

    def with_totals(totals: Sequence[int]) -> Roll:
        return _roll_of(lineup, user, action, aimed, filled(plans, slots, totals), settings)

    unfit = user.state.lower() if user.body.is_down else rules.why_not_act(user.sheet)
    warning = sentences(unfit and f"{user.name} is {unfit}", plans[0].warning())
    working = _dice_order(aimed, plans, shared)
    title, verb, totals = f"{user.name}: {action.name}", "Roll" if sides else "Use", tuple(slot.words for slot in slots)
    return Roll(title, sides, resolve, _odds(plans), working, verb, warning, totals=totals, with_totals=with_totals)


def _paid(character: Character, plan: ActionPlan, thrown: Thrown) -> tuple[Character, str]:
    """Returns the user after all that the action does to it before any target is struck, and the words for that."""
    consequences = [plan.pay(thrown.casting)]
    if plan.attack:
        consequences.append(plan.attack.consequence(thrown.attack))
    for consequence in consequences:
        character = consequence.edit(character)
    words = [plan.casting.worked(thrown.casting) if plan.casting else "", *(said for said, _ in consequences)]
    words += plan.casting.figures(thrown.casting) if plan.casting else []
    if plan.own_roll:
        result = plan.own_roll.resolve(thrown.own)
        character = result.edit(character) if result.edit else character
        words += [result.outcome, result.detail]
    return character, sentences(*words)


def _dice_order(targets: Sequence[Fighter], plans: Sequence[ActionPlan], shared: int) -> str:
    """Says what each die is for, so that real ones can be typed in order."""
    once, each = [], []
    for target, plan in zip(targets, plans, strict=True):
        own, count = [], 0
        for sides, purpose in zip(plan.named, _PARTS, strict=True):
            count += len(sides)
            if sides and count > shared:
                own.append(f"{name_dice(sides)} {purpose}")
            elif sides and plan is plans[0]:
                once.append(f"{name_dice(sides)} {purpose}")
        if own:
            each.append(f"{target.name}: {listed(own)}")
    return sentences(listed(once), *each)


def _odds(plans: Sequence[ActionPlan]) -> Odds:
    damage = number(round(sum(plan.mean_damage for plan in plans) / len(plans), 1))
    if len(plans) == 1 and plans[0].attack:
        return two_ways("Hit", "Miss", plans[0].attack.chance)
    return Odds(f"Average {damage}" + (" each" if len(plans) > 1 else "")) if plans[0].has_damage else Odds()


def _outcome(plans: Sequence[ActionPlan], impacts: Sequence[Impact], has_one_target: bool) -> str:
    hits = [impact for impact in impacts if impact.verdict]
    if not hits:
        return "Miss"
    parts = []
    if plans[0].attack:
        parts.append("Hit" if len(impacts) == 1 else f"{len(hits)} of {len(impacts)} hit")
    if killed := sum(plan.is_fatal(impact) for plan, impact in zip(plans, impacts, strict=False)):
        parts.append("Killed" if has_one_target else f"{killed} killed")
    elif plans[0].has_damage:
        dealt = [impact.damage for impact in hits]
        parts.append(amount_each([sum(dealt)] if has_one_target else dealt, "damage"))
    if plans[0].has_healing:
        parts.append(amount_each([impact.heals for impact in hits], "healing"))
    return ", ".join(parts) or "Used"


def _row(name: str, plan: ActionPlan, impact: Impact, working: str) -> ResultRow:
    if not impact.verdict:
        return ResultRow(name, "Miss", working, "bad")
    if plan.is_fatal(impact):
        return ResultRow(name, "Killed", working)
    if plan.has_damage or plan.has_healing:
        return ResultRow(name, f"{impact.damage} damage" if plan.has_damage else f"{impact.heals} healing", working)
    return ResultRow(name, "Saved" if impact.saved else "Hit" if plan.attack else "", working)


class Aftermath:
    """Collects the changed characters and the log while an action lands on one target after another."""

    def __init__(self, lineup: Lineup, user: Fighter, paid: Character) -> None:
        self._lineup, self._user = lineup, user
        self.characters = {user.key: paid}
        self.log: list[str] = []
        self.rows: list[ResultRow] = []
        self.riders: list[ReadyAction] = []

    def _now(self, fighter: Fighter) -> Fighter:
        character = self.characters.get(fighter.key)
        return replace(fighter, character=character) if character else fighter

    def _struck(self, fighter: Fighter) -> Struck:
        rules = self._lineup.rules
        is_late = rules.has_sides and fighter.turn.has_acted
        return Struck(rules, fighter.game, self._now(fighter).character, fighter.is_foe, is_late)

    def pay_for_defences(self, target: Fighter, action: ReadyAction, settings: Settings) -> None:
        for situation in situations.ticked_defences(target.sheet, action, settings):
            payment = self._lineup.rules.payment(target.sheet, replace(situation, starts=None))
            self.characters[target.key] = payment.edit(self._now(target).character)
            self.log.append(sentences(f"{target.name} has {situation.name}", payment.words))

    def after_earlier_hits(self, action: ReadyAction, at: int, target: Fighter, plan: ActionPlan) -> ActionPlan:
        """Returns the plan of a later attack with the DR that is left, where DR counts once for a turn's total."""
        if not (action.attacks and at and plan.after_dr):
            return plan
        attack = action.attacks[at]
        settings = _settled(self._lineup, self._user.key, attack, None)
        now = plan_on(self._now(self._user).sheet, attack, settings, self._now(target).sheet)
        return replace(plan, dr=now.dr, after_dr=now.after_dr, on_hit=now.on_hit)

    def spares(self, target: Fighter) -> bool:
        """Says whether an earlier attack of this action has felled the target, and if so logs that.

        One more blow would kill a fallen character, and the dice were rolled before anyone could choose that.
        """
        if target.body.is_down or target.key == self._user.key or not self._now(target).body.is_down:
            return False
        self.log.append(f"{target.name} is down, so the next attack is not made.")
        self.rows.append(ResultRow(target.name, "Not made", "Already down."))
        return True

    def name_riders(self, target: Fighter, attack: ReadyAction, impact: Impact, settings: Settings) -> None:
        """Says what follows from the hit. The table uses it, since it has rolls and ticks of its own."""
        for rider in after_hit(self._user.sheet, attack, impact.verdict, settings):
            working = sentences(capitalized(rider.when), shorten(rider.text, _RIDER_LETTERS, placeholder="…"))
            self.log.append(f"Next on {target.name}: {rider.label}.")
            self.rows.append(ResultRow(target.name, f"Next: {rider.name}", working))
            self.riders += [rider.action] if rider.action else []

    def land(self, target: Fighter, plan: ActionPlan, faces: Faces) -> Impact:
        impact = plan.resolve(faces)
        hit = self._struck(target)
        words = hit.land(plan, faces, impact)
        self.characters[target.key] = hit.character
        if plan.on_hit and impact.verdict and target.key != self._user.key:
            user, struck, said = plan.on_hit(impact, self._now(self._user).character, self._now(target).character)
            self.characters |= {self._user.key: user, target.key: struck}
            words.append(said)
        if words:
            self.log.append(f"{target.name}: {sentences(*words)}")
            # The row's own figure says a plain amount already.
            working = (said for said in words if said not in (f"Damage {impact.damage}", f"Heals {impact.heals}"))
            self.rows.append(_row(target.name, plan, impact, sentences(*working)))
        if impact.drains:
            drainer = self._struck(self._user)
            healed = drainer.move_health(impact.drains)
            self.characters[self._user.key] = drainer.character
            self.log.append(sentences(f"{self._user.name} heals: {healed}"))
            self.rows.append(ResultRow(self._user.name, f"{impact.drains} healing", sentences(healed)))
        return impact
