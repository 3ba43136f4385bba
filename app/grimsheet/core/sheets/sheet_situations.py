"""Works out a character's situations, each as an action that knows whose it is."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from textwrap import shorten

from grimsheet.core.actions.action import Applies, Situation, Whom
from grimsheet.core.actions.amounts import RANK, as_factor, filled
from grimsheet.core.actions.thresholds import DICE
from grimsheet.core.model.entry import UsableEntry
from grimsheet.core.model.quick import QuickAbility
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import C, Sheet, in_force
from grimsheet.core.sheets.sheet_actions import own_turns, ready, waits_for_use
from grimsheet.text.quotations import after, told_apart
from grimsheet.text.words import fold

_WORDS_IN_NAME = 60  # letters


def ready_situations(
    sheet: Sheet[C],
    aimed: Callable[[Sheet[C], ReadyAction], ReadyAction],
    ranks: Callable[[Sheet[C]], Mapping[str, int]] = lambda _: {},
) -> list[ReadyAction]:
    """Returns the situations of its actions and its passive entries.

    `aimed` gives a row its roll, as the game does. `ranks` gives how often each entry was taken, by its name.
    """
    owners = [(action, True) for action in sheet.actions if action.situations]
    owners += [
        (ready(sheet, entry.name, entry, "Situations", entry.text, ranks(sheet).get(entry.name, 1)), False)
        for entry in _passives(sheet)
    ]
    found: dict[object, ReadyAction] = {}
    for owner, is_usable in owners:
        names = Counter[str]()
        for at, situation in enumerate(owner.situations):
            alike = [other.words for other in owner.situations[:at] if other.applies is situation.applies]
            row_words = told_apart(situation.words, alike)
            words = shorten(row_words, _WORDS_IN_NAME, placeholder="…")
            names[words] += 1  # uses are counted by name
            name = f"{owner.name[: LINE_LIMIT // 2]}: {words}" + (f" ({names[words]})" if names[words] > 1 else "")
            action = _ready(sheet, name, situation, owner, is_usable).but(row_words=row_words)
            # One entry may give several actions, as a weapon does with each off-hand one. Only its own ticks repeat.
            whose = owner.name if action.offered is Offered.ON_OWNER else getattr(owner.source, "name", owner.name)
            found.setdefault((fold(whose), at, situation), aimed(sheet, action))
    return list(found.values())


def _passives(sheet: Sheet) -> list[UsableEntry | QuickAbility]:
    """Returns the entries with situations that are no actions."""
    quick = sheet.character.typed_in
    riders = [rider for attack in quick.attacks for rider in attack.riders]
    held = [
        entry for entry in (*sheet.remembered(in_force), *quick.abilities, *riders) if vars(entry).get("situations")
    ]
    used = {(action.name, action.situations) for action in sheet.actions} if held else set()
    return [
        entry
        for entry in held
        if isinstance(entry, UsableEntry | QuickAbility) and (entry.name, entry.situations) not in used
        if all(action.source is not entry for action in sheet.actions)
    ]


def _ready(sheet: Sheet, name: str, situation: Situation, owner: ReadyAction, is_usable: bool) -> ReadyAction:
    words = situation.words + after(situation.follows or "")
    start = owner.text.lower().find(words.lower())
    text = owner.text[start:] if start >= 0 else f"{words}. {owner.text}".strip()
    action = ready(sheet, name, situation, owner.group, text, owner.ranks)
    offered = _offered(action, situation, owner, is_usable)
    moves_use = situation.spends_use or situation.regains_use
    if offered is Offered.ROW and not (moves_use or situation.is_action or situation.is_for_other_rolls):
        offered = Offered.NOWHERE
    if offered is not Offered.ON_OWNER and _is_out_of_reach(sheet, situation, owner):
        offered = Offered.NOWHERE
    action = replace(
        action, owner=owner, offered=offered, adds_to=action.adds_to if offered is Offered.ON_ROLLS else None
    )
    if offered is not Offered.ROW and not situation.starts:  # its `lasts` is how long it is on offer
        action = replace(action, starts=None, lasts_times=action.lasts_times * (not own_turns(situation)))
    if action.replaces and action.starts and owner.starts:  # under one name, it takes the other's place
        action = replace(action, starts=action.starts.but(name=owner.starts.name))
    if offered in (Offered.ON_ROLLS, Offered.ON_ATTACKERS) and (cast := sheet.character.play.last_casting(owner.name)):
        named = [count for name, count in cast.items() if f"[{name}]" in situation.words]
        action = action.with_values(cast.get)
        action = action.counted(named[0]) if action.multiplies and len(named) == 1 else action
    is_all = situation.once and sum(waits_for_use(other, owner.source) for other in owner.situations) == 1
    if is_all and owner.starts and not (owner.starts.effects or owner.starts.text):
        action = replace(action, ends=(*action.ends, owner.starts.name))  # which takes its tick away
    if situation.spends_use and offered is not Offered.ON_OWNER:
        return replace(action, costs=(*owner.costs, *action.costs), expends=action.expends or owner.expends)
    return action


def _is_out_of_reach(sheet: Sheet, situation: Situation, owner: ReadyAction) -> bool:
    """Says whether it needs more of a casting than the last one of its spell gave."""
    threshold = situation.threshold
    if threshold is None or not threshold.is_of_casting or situation.spends_use:
        return False
    casting = sheet.character.play.last_casting(owner.name)
    is_recorded = bool(casting) or getattr(owner.source, "kind", "") == "spell"  # other entries may never be cast
    return is_recorded and not threshold.is_reached(casting)


def _offered(action: ReadyAction, situation: Situation, owner: ReadyAction, is_usable: bool) -> Offered:
    """What cannot be part of the roll that it names, as with a save of its own, is a row instead."""
    harms = situation.damage or situation.inflicted or situation.imposes or situation.maddens or situation.corrupts
    is_harmful = bool(harms or situation.target_takes or situation.kills)
    if situation.applies is Applies.ALONE or (
        situation.save and (is_harmful or situation.applies is not Applies.DEFENDING)
    ):
        return Offered.ROW
    if situation.applies is Applies.DEFENDING:
        return Offered.ROW if is_harmful or situation.heals else Offered.ON_ATTACKERS
    if situation.adds_to:
        return Offered.ON_ROLLS
    is_rolled = action.imposes_times and as_factor(filled(action.imposes_times, {RANK: 1}.get)) is None
    has_own_roll = bool(situation.against or action.roll or is_rolled or situation.regains)
    is_apart: object = has_own_roll or (is_harmful and situation.whom is not Whom.TARGET)
    is_apart = is_apart or (situation.heals and (situation.whom is Whom.USER) != owner.is_harmful)
    # Whether a roll is a 20+ is known only afterwards.
    is_apart = is_apart or (
        "20+" in situation.words and not (situation.applies is Applies.INSTEAD and situation.damage)
    )
    # So is the sum of a casting, or the row of a table.
    is_apart = is_apart or bool(situation.threshold and situation.threshold.of != DICE)
    return Offered.ROW if is_apart or not is_usable or owner.attacks or owner.adds_to else Offered.ON_OWNER
