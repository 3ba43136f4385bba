"""The actions and situations that are offered as ticks on other rolls."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from textwrap import shorten

from grimsheet.core.actions.action import AddsTo
from grimsheet.core.sheets.ready_action import Offered, ReadyAction
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.sheet_actions import waits_for_use
from grimsheet.play.action_facts import further_facts, tick_facts
from grimsheet.play.actions import Tracks, shortfall, uses_gauge
from grimsheet.play.counted import as_asked, multiplied, spells_of
from grimsheet.play.rolls import (
    RollOption,
    Settings,
    sentences,
)
from grimsheet.play.unread_words import ASKED, meaning_of
from grimsheet.text.quotations import after
from grimsheet.text.words import capitalized, dotted, fold, quoted

_WORDS_IN_TICK = 120  # letters, so that what it gives is never cut off
_EARLIER_IN_TICK = 40  # its tooltip has the rest


def offered_as(sheet: Sheet, how: Offered) -> list[ReadyAction]:
    """Returns the situations that are offered in this way. A tick that a spell gives waits until that is running."""
    found = [situation for situation in sheet.situations if situation.offered is how]
    return found if how is Offered.ROW else [situation for situation in found if not _is_waiting(sheet, situation)]


def _is_waiting(sheet: Sheet, action: ReadyAction) -> bool:
    situation, owner = action.situation, action.owner
    if not (situation and owner and owner.starts and waits_for_use(situation, owner.source)):
        return False
    return all(fold(held.name) != fold(owner.starts.name) for held in sheet.character.play.conditions)


def additions(sheet: Sheet, kind: AddsTo, joined: ReadyAction | None = None) -> list[ReadyAction]:
    """Returns the actions that can join a roll of this kind, such as a talent that gives a boon once a round."""
    tradition = fold(getattr(joined.entry, "tradition", "")) if joined else ""
    return [
        action
        for action in sheet.remembered(_all_additions)
        if action.adds_to
        and action.adds_to.covers(kind)
        and fold(action.source.only_tradition or "") in ("", tradition)
    ]


def _all_additions(sheet: Sheet) -> list[ReadyAction]:
    # "You make challenge rolls to resist spells with 1 boon" is also a tick on the checks that it makes by itself.
    resisting = [
        replace(situation, adds_to=AddsTo.CHECK, starts=None, keeps=0, doubles=0, negates=False).but(
            boons=situation.save_boons, to_hit=situation.save_bonus or None, save_boons=0, save_bonus=0, resists=True
        )
        for situation in offered_as(sheet, Offered.ON_ATTACKERS)
        if situation.save_boons or situation.save_bonus
    ]
    return [action for action in (*sheet.actions, *offered_as(sheet, Offered.ON_ROLLS), *resisting) if action.adds_to]


def addition_options(
    sheet: Sheet, offered: Iterable[ReadyAction], gives: Callable[[ReadyAction], str], has_target: bool = False
) -> tuple[RollOption, ...]:
    """Returns a tick for each action. `gives` says in the game's words what one adds."""
    options = []
    for action in offered:
        if action.situation:
            tick = situation_tick(action, tick_facts(sheet, replace(action, save_boons=0, offered=None)))
        else:
            tick = _tick(action, action.name, dotted(gives(action), *further_facts(action)).replace(" · ", ", "))
        options.append(as_asked(tick, action, sheet, has_target))
    return tuple(options)


def situation_tick(action: ReadyAction, gives: str, is_named: bool = True) -> RollOption:
    """Returns a tick with the situation's own words and, if `is_named`, its owner's name before them."""
    assert action.situation and action.owner
    words, earlier = action.situation.words, action.situation.follows or ""
    words = shorten(words if len(words) <= _WORDS_IN_TICK else action.row_words, _WORDS_IN_TICK, placeholder="…")
    words = words.rstrip(".,:; ")
    words = f"{action.owner.name}, “{words}”" if is_named else capitalized(words)
    words += after(shorten(earlier, _EARLIER_IN_TICK, placeholder="…"))
    return replace(_tick(action, words, gives), is_situation=True, about=action.own_text)


def _tick(action: ReadyAction, name: str, gives: str) -> RollOption:
    gauge = uses_gauge(action)
    label = (f"{name}: {gives}" if gives else name) + (f" ({gauge.value} left)" if gauge else "")
    return RollOption(option_key(action), label, False)


def ticked(offered: Sequence[ReadyAction], settings: Settings, target: Sheet | None = None) -> list[ReadyAction]:
    """Returns those that are ticked, each with the number that its field gives and with the target's stats."""
    found = [multiplied(action, setting) for action in offered if (setting := settings.get(option_key(action)))]
    return [action.with_target(target.stats, target.character.level) for action in found] if target else found


def ticked_additions(sheet: Sheet, settings: Settings) -> list[ReadyAction]:
    return ticked(sheet.remembered(_all_additions), settings)


def tick_warnings(sheet: Sheet, joined: Sequence[ReadyAction], tracks: Tracks, used: ReadyAction | None = None) -> str:
    """Says what is amiss with the actions that are ticked on a roll of `used`. It does not ask for unread figures."""
    warnings = _overspent(sheet, [*joined, *([used, *used.paid_with] if used else ())])
    for action in joined:
        warnings.append(shortfall(sheet, action, tracks))
        needed = [phrase for phrase in action.not_read if meaning_of(phrase, action.source) in ASKED]
        warnings += [f"{quoted(phrase)} of {action.name} is not rolled" for phrase in needed[:1]]
    return sentences(*warnings)


def _overspent(sheet: Sheet, parts: Sequence[ReadyAction]) -> list[str]:
    """Names each spell that one roll would cast or expend more often than it has castings left."""
    expended = Counter(part.expended for part in parts if part.expended)
    return [
        f"{spell.name} has too few castings left for all of this"
        for spell in (spells_of(sheet) if expended else ())
        if spell.name in expended and spell.uses_left is not None
        if expended[spell.name] + sum(part.name == spell.name for part in parts) > spell.uses_left
    ]


def option_key(action: ReadyAction) -> str:
    return f"add {fold(action.name)}"
