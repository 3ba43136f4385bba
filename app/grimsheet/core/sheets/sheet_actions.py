"""Works out a character's actions as far as all games agree, and words them for the page."""

import re
from collections.abc import Iterable
from dataclasses import replace
from operator import itemgetter

from grimsheet.core.actions import amounts
from grimsheet.core.actions.action import FURTHER_FIELDS, Action, ActionFields, Applies, Keeps, Period, Share, Situation
from grimsheet.core.actions.parts import joined, parts_told
from grimsheet.core.actions.several import Attack, several_attacks
from grimsheet.core.model.entry import Entry, UsableEntry
from grimsheet.core.model.play_state import Condition, uses_key
from grimsheet.core.model.quick import QuickAbility, QuickAttack, QuickSpell
from grimsheet.core.records.latest import for_recent
from grimsheet.core.sheets.action_words import not_played, takes_text
from grimsheet.core.sheets.blocks import Ability
from grimsheet.core.sheets.lookups import stat_lookup
from grimsheet.core.sheets.ready_action import ReadyAction, base_turns
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.text.words import capitalized, counted, dotted, fold

_SIGNS: dict[Keeps | Share | None, int] = {Keeps.BETTER: 1, Keeps.WORSE: -1, Share.DOUBLE: 1, Share.HALF: -1}
_further_values = itemgetter(*FURTHER_FIELDS)


def ready(sheet: Sheet, name: str, source: ActionFields, group: str, text: str = "", ranks: int = 1) -> ReadyAction:
    """Returns the action with only its own `to_hit` and `boons`. The game then adds what it rolls with."""
    lookup = stat_lookup(sheet.stats, sheet.character.level, ranks)
    uses = max(_count(source.uses, lookup), 0) if isinstance(source.uses, str) else source.uses
    action = ReadyAction(
        name=name,
        group=group,
        source=source,
        text=text,
        ranks=ranks,
        roll=source.roll,
        to_hit=source.to_hit,
        boons=source.boons or 0,
        against=source.against,
        damage=amounts.filled(_all_damage(source), lookup),
        damage_20=amounts.filled(source.damage_20 or "", lookup),
        heals=amounts.filled(source.heals or "", lookup),
        maddens=amounts.filled(source.maddens, lookup) if source.maddens else "",
        corrupts=amounts.filled(source.corrupts, lookup) if source.corrupts else "",
        imposes_times=amounts.filled(source.imposes_times, lookup) if source.imposes_times else "",
        lasts_times=amounts.filled(source.lasts_times, lookup) if source.lasts_times else "",
        measures=tuple(amounts.filled(text, lookup) for text in source.measures) if source.measures else (),
        save=source.save,
        save_boons=source.save_boons or 0,
        save_bonus=source.save_bonus or 0,
        save_halves=bool(source.save_halves),
        costs=((source.cost_of, source.cost or 1),) if source.cost_of else (),
        uses=uses,
        uses_per=source.uses_per or Period.REST,
        used=sheet.character.play.times_used(name),
        starts=_started(source, name),
        ends=tuple(source.ends or ()),
        adds_to=source.adds_to,
    )
    if isinstance(source, Situation):
        keeps, doubles = _SIGNS.get(source.keeps, 0), _SIGNS.get(source.share, 0)
        action = action.but(keeps=keeps, doubles=doubles, negates=source.share is Share.NONE)
        action = action.but(multiplies=source.multiplies)
    elif action.starts and (times := _waiting_times(source)):
        if source.inflicted or source.imposes or source.target_takes:  # it would multiply their turns too
            action = action.but(unread=(not_played("lasts_times"),))
        else:
            action = action.but(lasts_times=amounts.filled(times, lookup))
    if any(_further_values(source.__dict__)):
        action = _with_further_fields(sheet, action, lookup)
    return action.with_factors()


def _with_further_fields(sheet: Sheet, action: ReadyAction, lookup: amounts.Lookup) -> ReadyAction:
    """A field that the game does not play is named. Any game can count boons by a stat of their user."""
    source, played = action.source, sheet.game.vitals.further_fields
    action = action.but(boons_times=amounts.filled(source.boons_times or "", lookup)).with_factors()
    given = {key: getattr(source, key) for key in FURTHER_FIELDS} | {"boons_times": action.boons_times}
    own = {key: value if key in played else None for key, value in given.items()}
    return action.but(
        roll=better_stat(sheet, source.roll, own["or_roll"]),
        or_roll=own["or_roll"],
        or_save=own["or_save"],
        boons_times=own["boons_times"] or "",
        expends=tuple(own["expends"] or ()),
        kills=bool(own["kills"]),
        unread=(*action.unread, *(not_played(key) for key in given if given[key] and key not in played)),
    )


def better_stat(sheet: Sheet, first: str | None, second: str | None) -> str | None:
    """Returns the stat that gives a roll more, which is the first if both give the same."""
    if not (first and second):
        return first or second
    modifiers = {key: f"{key}_modifier" for key in (first, second)}
    has_modifiers = all(key in sheet.stats for key in modifiers.values())
    held = [key for key in modifiers if key in sheet.stats and sheet.stats[key].value is not None]
    return max(held, key=lambda key: sheet[modifiers[key] if has_modifiers else key], default=first)


def _count(uses: str, lookup: amounts.Lookup) -> int:
    """Returns what a stat's key, or a sum such as "1+[power]", comes to."""
    if not amounts.names_in(uses):
        return lookup(fold(uses)) or 0
    return sum(map(int, re.findall(r"-?[0-9]+", amounts.filled(uses, lambda name: lookup(name) or 0))))


def _all_damage(source: ActionFields) -> str:
    """A creature's ability whose damage is only the first part that its text gives deals the others too."""
    parts = parts_told(source.damage, source.text) if source.damage and isinstance(source, QuickAbility) else ()
    return joined(parts) if len(parts) > 1 else source.damage


def is_spell(source: ActionFields) -> bool:
    return isinstance(source, QuickSpell) or (isinstance(source, Entry) and source.kind == "spell")


def waits_for_use(situation: Situation, owner: ActionFields) -> bool:
    """Says whether it is a tick on other rolls that is on offer only while its owner, such as a spell, is running."""
    is_paid = situation.spends_use or situation.uses or situation.cost_of
    if is_paid or not (situation.adds_to or situation.applies is Applies.DEFENDING):
        return False
    return is_spell(owner) or (owner.is_action and bool(own_turns(situation) or situation.once))


def own_turns(source: ActionFields) -> int | None:
    """Returns its `lasts`, unless that belongs to what it does to its target."""
    return None if source.inflicted or source.imposes or source.target_takes else base_turns(source)


def _waiting(source: ActionFields) -> list[Situation]:
    """Returns the situations that a condition keeps on offer, if the action starts nothing else."""
    if source.starts or source.takes or own_turns(source) or not isinstance(source, Action):
        return []
    return [situation for situation in source.situations or () if waits_for_use(situation, source)]


def _waiting_times(source: ActionFields) -> str:
    """Returns what multiplies the turns for which those are on offer."""
    longest = max(_waiting(source), key=lambda situation: own_turns(situation) or 0, default=None)
    return longest.lasts_times or "" if longest and own_turns(longest) else ""


@for_recent
def _started(source: ActionFields, name: str) -> Condition | None:
    """The condition is named for the action, or for the one switch of its effects, which it then holds on."""
    turns = base_turns(source)
    if not (source.starts or source.takes or own_turns(source)):
        if not (waiting := _waiting(source)):
            return None
        turns = max(own_turns(situation) or 0 for situation in waiting) or turns
    switches = {effect.switch for effect in source.effects if effect.switch} if isinstance(source, Entry) else set()
    if len(switches) == 1 and not source.starts:
        (name,) = switches
    provenance = {"origin": source.origin, "basis": source.basis} if isinstance(source, Entry) else {}
    fields = {
        "name": name,
        "effects": source.starts,
        "text": takes_text(source.takes),
        "turns": turns,
        "until_rest": not source.outlasts_rest or None,
        "stacks": source.stacks,
    }
    return Condition.model_validate(fields | provenance)


def item_actions(sheet: Sheet) -> list[ReadyAction]:
    """Returns the actions of gear that does something when it is used, such as a potion."""
    items = [item for item in sheet.character.inventory if item.at_hand and item.is_action]
    return [ready(sheet, item.name, item, "Gear", item.describe(sheet.infos)) for item in items]


def feature_actions(sheet: Sheet) -> list[ReadyAction]:
    usable = [feature for feature in sheet.character.reached(sheet.character.features) if feature.is_action]
    return [ready(sheet, feature.name, feature, "Features", feature.describe(sheet.infos)) for feature in usable]


def quick_actions(sheet: Sheet) -> list[ReadyAction]:
    """Returns a creature's attacks, those of its traits that do something, and all else that it can do."""
    quick = sheet.character.typed_in
    title = sheet.game.vitals.block.title
    found = [ready(sheet, attack.name, attack, "Attacks", attack_notes(attack)) for attack in quick.attacks]
    riders: dict[str, QuickAbility] = {}
    for attack in quick.attacks:
        for rider in attack.riders:
            if rider.is_action and riders.setdefault(rider.name, rider) != rider:  # another attack's differs
                riders[f"{rider.name} ({attack.name})"] = rider
    found += [ready(sheet, name, rider, "On a hit", rider.text) for name, rider in riders.items()]
    attacks = tuple(Attack(attack.name, attack.reach) for attack in quick.attacks)
    usable = [entry for entry in quick.abilities if entry.is_action or several_attacks(entry.text, attacks)]
    found += [ready(sheet, entry.name, entry, "Abilities", entry.text) for entry in usable]
    for section in ("special_attacks", "special_actions", "spells", "end_of_round"):
        found += [ready(sheet, entry.name, entry, title(section), entry.text) for entry in getattr(quick, section)]
    return found


def attack_notes(attack: QuickAttack) -> str:
    """Returns all the words of an attack, as sentences."""
    parts = [capitalized(part.strip(",;. ")) for part in (attack.reach, attack.roll_note, attack.plus)]
    riders = [f"{rider.name}: {rider.text}" for rider in attack.riders]
    return " ".join(filter(None, [*(f"{part}." for part in parts if part), attack.text, *riders]))


def entry_actions(sheet: Sheet) -> list[ReadyAction]:
    """Returns all of a character's actions, for a game whose rules add nothing to them."""
    carried = sheet.character.inventory
    entries = [entry for entry in sheet.character.in_force() if isinstance(entry, UsableEntry) and entry not in carried]
    own = [
        ready(sheet, entry.name, entry, "Abilities", entry.describe(sheet.infos))
        for entry in entries
        if entry.is_action
    ]
    return [*quick_actions(sheet), *item_actions(sheet), *own]


def with_shared_uses(actions: list[ReadyAction]) -> list[ReadyAction]:
    """Gives an action the uses of a talent that raises them. That talent is then no action of its own."""
    raising = {fold(action.source.uses_of): action for action in actions if action.source.uses_of}
    if not raising:
        return actions
    names = {fold(action.name) for action in actions if not action.source.uses_of}
    found = []
    for action in actions:
        if other := raising.get(fold(action.name)):
            action = action.but(uses=other.uses, uses_per=other.source.uses_per or action.uses_per)
        if fold(action.source.uses_of or "") not in names:
            found.append(action)
    return found


def uses_text(action: ReadyAction) -> str:
    """Words its limit, such as "2 uses a rest". Empty if it has none."""
    if action.uses is None:
        return ""
    count = counted(action.uses, "use")
    return count if action.uses_per is Period.NEVER else f"{count} a {action.uses_per}"


def with_uses(ability: Ability, sheet: Sheet, name: str = "") -> Ability:
    """Gives a printed ability a box for each use of the action that has its name, or `name`."""
    return with_uses_among(ability, sheet.actions, name)


def with_uses_among(ability: Ability, actions: Iterable[ReadyAction], name: str = "") -> Ability:
    action = next(
        (action for action in actions if action.name == (name or ability.name) and action.uses is not None), None
    )
    if action is None or action.uses is None:
        return ability
    if action.uses_per is Period.ROUND:  # nobody rubs a box out every round
        return replace(ability, facts=dotted(ability.facts, uses_text(action)), minor=False)
    period = "" if action.uses_per is Period.NEVER else f"each {action.uses_per}"
    crossed = min(action.used, action.uses)
    facts = dotted(ability.facts, period)
    return replace(ability, boxes=action.uses, crossed=crossed, counts=uses_key(action.name), facts=facts, minor=False)
