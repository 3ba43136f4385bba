"""Figures of an action's text that were not read. The table gives them as the action is used."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

from grimsheet.core.actions import amounts, dice
from grimsheet.core.actions.action import MOST_SITUATIONS, Action, ActionFields, Applies, Situation
from grimsheet.core.actions.dice import DiceError
from grimsheet.core.actions.measures import worked_out
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.quick import QuickAttack
from grimsheet.core.records.record import LINE_LIMIT, Record
from grimsheet.core.records.unread import PartlyRead
from grimsheet.core.sheets.lookups import stat_lookup
from grimsheet.core.sheets.ready_action import ReadyAction
from grimsheet.core.sheets.sheet import C, Sheet
from grimsheet.frozen import frozen
from grimsheet.play.unread_words import (
    ASKED,
    HARMS,
    ON_THE_ROLL,
    ON_THE_SAVE,
    RELIEFS,
    TEXT,
    is_apart,
    lacks_roll_for,
    situation_fields,
)
from grimsheet.text.words import capitalized, fold, quoted

P = TypeVar("P", bound=PartlyRead)
R = TypeVar("R", bound=Record)

# These meanings are held as a negative number in another's field.
_OPPOSITE = {"banes": "boons", "save_banes": "save_boons", "less_maddens": "maddens", "less_corrupts": "corrupts"}
_TIMED = ("inflicts", "also_inflicts", "imposes", "imposes_times", "target_takes", "starts", "takes")


@frozen
class Answer:
    source: PartlyRead
    phrase: str
    meaning: str = TEXT  # one of `meanings`
    typed: str = ""
    is_sometimes: bool = False  # as the user says
    label: str = ""  # that the phrase stands under: "Sacrifice:"

    @property
    def words(self) -> str:
        return f"{self.label} {self.phrase}".strip()[:LINE_LIMIT]

    @property
    def needs_situation(self) -> bool:
        """Whether it changes a roll that its action does not make, so that no field of the action can hold it."""
        return isinstance(self.source, Action) and lacks_roll_for(self.meaning, self.source)

    @property
    def situation(self) -> dict[str, Any] | None:
        """How the situation that it becomes comes into play. None if it goes into the action's own fields."""
        if not isinstance(self.source, Action) or not (self.is_sometimes or self.needs_situation):
            return None
        return situation_fields(self.words, self.meaning, self.source)

    @property
    def is_of_this_roll(self) -> bool:
        if (situation := self.situation) is None:
            return True
        if self.meaning in (*ON_THE_ROLL, *ON_THE_SAVE):
            is_for_others = "adds_to" in situation or situation.get("applies") is Applies.DEFENDING
            if self.needs_situation or is_for_others:
                return False
        return not is_apart(self.words, self.meaning)

    @property
    def is_asked(self) -> bool:
        return self.meaning in ASKED and self.is_of_this_roll


def meanings(sheet: Sheet) -> dict[str, str]:
    """Returns what a figure can mean in the sheet's game, each with its label."""
    vitals = sheet.game.vitals
    found = {"damage": "Damage", "heals": "Healing"}
    if vitals.boons:
        helps, hinders = (capitalized(word) + "s" * vitals.block.help_is_counted for word in vitals.block.help)
        found |= {"boons": f"{helps}, roll", "banes": f"{hinders}, roll"}
        found |= {"save_boons": f"{helps}, save", "save_banes": f"{hinders}, save"} if vitals.has_save_boons else {}
    found |= {"to_hit": "To hit"} | ({"save_bonus": "To the save"} if "magic_dice" in sheet.infos else {})
    for key, stat in (("maddens", "insanity"), ("corrupts", "corruption")) if "insanity" in sheet.infos else ():
        found |= {key: sheet.infos[stat].label, f"less_{key}": f"Less {sheet.infos[stat].label}"}
    return found | {"lasts": "Turns", "measures": "A measure", TEXT: "Only text"}


def takes_answers(part: PartlyRead) -> bool:
    """Returns whether play could use a figure of this part. That of a class's description would go nowhere."""
    return isinstance(part, Action) and (part.is_action or getattr(part, "kind", "") != "class")


def source_of(action: ReadyAction | None) -> ActionFields | None:
    """Returns the record with unread figures: the action's own, or else that of the first of its attacks with any."""
    return next((part.source for part in (action, *action.attacks) if part.source.unread), None) if action else None


def question(answers: Sequence[Answer]) -> str:
    """Asks for the figures that the roll needs and that are not given yet, or returns nothing."""
    count = sum(answer.is_asked and not answer.typed.strip() for answer in answers)
    if count > 1:
        return f"Type the {count} figures above, or they are left out."
    return "Type the figure above, or it is left out." if count else ""


def for_one_roll(sheet: Sheet[C], answers: Sequence[Answer]) -> C:
    """Returns the character with the typed figures counting now, even those that hold only sometimes.

    Raises DiceError for a bad one.
    """

    def change(part: ActionFields) -> ActionFields:
        for answer in answers:
            values = _values(sheet, part, answer) if answer.typed.strip() else {}
            if not values or not answer.is_of_this_roll:
                continue
            if answer.situation and "damage" in values and "20+" in answer.words and sheet.game.vitals.has_20_plus:
                values = {"damage_20": values["damage"]}
            replaces = (answer.situation or {}).get("applies") is Applies.INSTEAD
            part = _in_own_fields(part, answer, values, replaces)
        return part

    is_typed = any(answer.typed.strip() for answer in answers)
    character: C = _replaced(sheet.character, answers[0].source, change) if is_typed else sheet.character
    return character


def remembered(sheet: Sheet, character: C, answer: Answer) -> C:
    """Returns the character with the answer in each copy of its source. Raises DiceError for a bad one."""
    replaced: C = _replaced(character, answer.source, lambda part: answered(sheet, part, answer))
    return replaced


def answered(sheet: Sheet, part: ActionFields, answer: Answer) -> ActionFields:
    """Returns the part with the answer in its own fields, or in a new situation. Raises DiceError for a bad one."""
    values = _values(sheet, part, answer)
    if not values:
        return without_phrase(part, answer.phrase)
    if not isinstance(part, Action) or answer.situation is None:
        return _in_own_fields(part, answer, values)
    if len(part.situations or ()) >= MOST_SITUATIONS:
        raise DiceError(f"It has {MOST_SITUATIONS} situations already, and can take no more.")
    fields = answer.situation | values
    if answer.meaning == "lasts" and fields.get("applies") in (Applies.ADDED, Applies.INSTEAD):
        # Turns alone would change nothing: the tick gives the same for another time, or a row counts them.
        timed = {key: getattr(part, key) for key in _TIMED if getattr(part, key) and "lasts" in values}
        fields |= {"applies": Applies.INSTEAD if timed else Applies.ALONE, **timed}
    situation = Situation(words=answer.words, **fields)
    return without_phrase(part, answer.phrase, situations=[*(part.situations or ()), situation])


def without_phrase(part: P, phrase: str, **changes: object) -> P:
    """Returns the part with the changes, and with the phrase no longer unread."""
    changes["unread"] = [other for other in part.unread if other != phrase]
    if isinstance(part, QuickAttack):  # it works out what is unread from its words
        changes["answered"] = [*part.answered, phrase]
    return part.edited(**changes) if isinstance(part, Entry) else part.but(**changes)


def without_placed(part: R, earlier: Sequence[object]) -> R:
    """Returns the part without each unread phrase that is the words of a situation which it did not have earlier."""
    if not isinstance(part, Action):
        return part
    placed = {fold(own.words).strip(" .") for own in part.situations or () if own not in earlier and own.is_action}
    left: Any = part
    for phrase in part.unread:
        left = without_phrase(left, phrase) if fold(phrase).strip(" .") in placed else left
    return cast(R, left)


def _values(sheet: Sheet, part: ActionFields, answer: Answer) -> dict[str, Any]:
    """Returns the fields that hold what was typed."""
    meaning, typed = answer.meaning, answer.typed.strip().replace("−", "-")
    if meaning == TEXT:
        if typed:
            raise DiceError(f"Choose what {quoted(typed)} is for.")
        return {}
    if meaning == "measures":
        if not worked_out([_with_numbers(sheet, typed)]):
            raise DiceError("A measure has a number and a unit, as in 1d6 yards.")
        return {meaning: (typed,)}
    rolled = dice.parse(_with_numbers(sheet, typed))
    is_named = bool(amounts.names_in(typed))
    amount = typed if is_named else rolled.text.replace("−", "-")
    if meaning in (*HARMS, *RELIEFS):
        return {_OPPOSITE[meaning]: f"-{amount.removeprefix('-')}"} if meaning in _OPPOSITE else {meaning: amount}
    if meaning == "lasts" and (is_named or rolled.terms):
        is_timed = part.inflicted and sheet.game.vitals.has_rolled_lengths
        return {"lasts": 1, "lasts_times": amount} if is_timed else {"measures": (f"{amount} turns",)}
    if is_named or rolled.terms or (meaning == "lasts" and rolled.plus < 0):
        raise DiceError(f"{quoted(meanings(sheet)[meaning])} takes a plain number, not {quoted(typed)}.")
    return {_OPPOSITE[meaning]: -abs(rolled.plus)} if meaning in _OPPOSITE else {meaning: rolled.plus}


def _with_numbers(sheet: Sheet, typed: str) -> str:
    """Puts 1 for each name in square brackets, so that the rest can be checked. Raises DiceError for an unknown one."""
    lookup = stat_lookup(sheet.stats, 1, 1)
    at_the_roll = ["dealt", *(amounts.OF_CASTING if "magic_dice" in sheet.infos else ())]
    at_the_roll += [amounts.RANK] if "expends" in sheet.game.vitals.further_fields else []
    for name in map(fold, amounts.names_in(typed)):
        if name not in at_the_roll and lookup(name.replace(" ", "_").removeprefix(amounts.OF_TARGET)) is None:
            raise DiceError(f"There is no stat called {quoted(name)}.")
    return amounts.filled(typed, lambda _: 1)


def _in_own_fields(part: ActionFields, answer: Answer, values: dict[str, Any], replaces: bool = False) -> ActionFields:
    changes = values if replaces else {key: _added(key, getattr(part, key), value) for key, value in values.items()}
    if isinstance(part, QuickAttack) and "damage" in values and part.plus == f"plus {answer.phrase}":
        changes = changes | {"plus": ""}  # or the stat block would seem to deal it twice
    return without_phrase(part, answer.phrase, **changes)


def _added(key: str, old: Any, value: Any) -> object:
    if not old or key in ("lasts", "lasts_times"):
        return value
    if not isinstance(value, str):
        return old + value
    if key in ("maddens", "corrupts") and "-" in (old[0], value[0]):  # a minus is for the whole amount
        raise DiceError("The action gives or removes some already. Tick Only sometimes to keep the two apart.")
    # A part of its own keeps the old one's source off it, but is not rolled after words such as "if".
    apart = f"{old} plus {value}"
    is_rolled = amounts.dice_in(amounts.filled(apart, lambda _: 1)) != amounts.dice_in(amounts.filled(old, lambda _: 1))
    return apart if is_rolled and key == "damage" else f"{value}+{old}".replace("+-", "-")


def _is_stored_as(source: PartlyRead, part: ActionFields) -> bool:
    """Returns whether a game made the source from this part, as from an ability of a class."""
    if not isinstance(source, Entry) or (isinstance(part, Entry) and part.name != source.name):
        return False
    return (vars(part).get("text"), part.unread) == (source.text, source.unread)


def _replaced(value: Any, source: PartlyRead, change: Callable[[ActionFields], ActionFields]) -> Any:
    """Changes each copy of the source, and marks the entries that hold it as changed by the user."""
    if isinstance(value, tuple):
        return tuple(_replaced(row, source, change) for row in value)
    if not isinstance(value, Record):
        return value
    new: Record
    if isinstance(value, ActionFields) and (value == source or _is_stored_as(source, value)):
        new = change(value)
    else:
        changes = {key: _replaced(part, source, change) for key, part in vars(value).items()}
        changes = {key: part for key, part in changes.items() if part != getattr(value, key)}
        new = value.but(**changes) if changes else value
    return new.as_changed() if isinstance(new, Entry) and new is not value else new
