"""Reads the words around a creature's attack roll and damage: "or 1d3 if it is injured"."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from grimsheet.content.prose.figures import (
    AMOUNT,
    COUNT,
    HELP,
    HINDRANCE,
    LONGEST_PHRASE,
    count_of,
    figure_phrases,
    lowered,
    tidy,
)
from grimsheet.core.actions.action import Applies
from grimsheet.core.actions.amounts import dice_in
from grimsheet.core.actions.attack_text import unrolled
from grimsheet.core.actions.dice import Dice
from grimsheet.core.actions.parts import joined, read_hit
from grimsheet.core.actions.riders import AFTER_20, AFTER_HIT, WHEN, Note, abilities_in, notes_in, read_note
from grimsheet.core.actions.several import Attack, sentence_of_attack, several_attacks
from grimsheet.core.model.quick import NAMED_BY_ATTACKS, QuickAbility
from grimsheet.core.stats.context import Context
from grimsheet.text.words import capitalized, counted, fold

Fields = dict[str, Any]

_DAMAGE = re.compile(rf"(?P<instead>or(?: just| only)? )?(?P<amount>{AMOUNT})(?: extra)?(?: damage)?")
_OTHER_BOONS = re.compile(
    rf"(?:or|(?P<more>plus)) (?:with )?(?P<count>{COUNT}) (?:(?P<good>{HELP})|{HINDRANCE}) (?P<words>{WHEN})"
)
_MAKES_THE_ROLL = re.compile(
    r"(?:[Tt]he(?: (?!target)[\w-]+){1,3}|[Ii]t) makes the attack roll with (?P<boons>[^.]+)\.?"
)
_TWO_HITS = re.compile(rf"(?P<usual>.{{1,80}}?),? or (?P<other>[0-9].{{1,80}}?) (?P<when>{WHEN})")
_AGAINST = re.compile(r"(?:against|vs\.?) (?:the target's |its )?(?P<stat>\w+)")
_OF_THE_TARGET = re.compile(r"(?:the target|target|it) ")
_CONDITION = frozenset({"inflicts", "lasts"})
_HIGH_ROLL = re.compile(r"^Attack Roll 20 ?\+:? (?=[^.]*\.?$)")
# An attack's own fields can hold these. A save among them spares no damage, as long as it is against a condition.
_WITH_THE_HIT = _CONDITION | {"lasts_times", "ends_with_rest", "imposes", "maddens", "corrupts", "measures"}
_SAVED_CONDITION = _CONDITION | {"lasts_times", "ends_with_rest", "save", "save_boons", "measures"}


def with_attacks_read(quick: Mapping[str, Any], context: Context) -> Fields:
    """Returns the fields of a stat block with those that its attacks' words give. Stored attacks stay as they are."""
    attacks = quick.get("attacks", ())
    new = [attack for attack in attacks if isinstance(attack, dict)]
    if len(new) < len(attacks) or not new:
        return dict(quick)
    entries = [rider for attack in new for rider in attack.get("riders", ())]
    entries += [entry for section in NAMED_BY_ATTACKS for entry in quick.get(section, ())]
    names = tuple(map(_name_of, entries))
    own = tuple(Attack(attack["name"], attack.get("reach") or "") for attack in new)
    sections = [section for section in (*NAMED_BY_ATTACKS, "end_of_round") if section in quick]
    listed = {
        section: [_with_count_read(entry, section, own, context) for entry in quick[section]] for section in sections
    }
    return {**quick, **listed, "attacks": [attack | noted_fields(attack, context, names) for attack in new]}


def _with_count_read(entry: Any, section: str, attacks: tuple[Attack, ...], context: Context) -> Any:
    """Lists the sentence as unread by which an ability attacks, if it is not certain with what or how often.

    It also lists the further dice of one that makes several attacks, which play does not roll.
    """
    fields = QuickAbility.from_word(entry) if isinstance(entry, str) else entry
    if not isinstance(fields, dict) or fields.get("makes"):
        return entry
    several = several_attacks(text := fields.get("text") or "", attacks)
    sentence = several.unread if several else sentence_of_attack(text) if section == "special_attacks" else ""
    lacking = [name for name in several.names if name not in dict(attacks)] if several else []
    phrases = [*filter(None, [sentence]), *lacking, *(several.other_dice(text) if several else ())]
    if not phrases:
        return entry
    read = QuickAbility.with_inferred(fields, context)
    has_own_roll = read.get("to_hit") is not None or read.get("roll") or read.get("save")
    if not several and (has_own_roll or any(phrase in sentence for phrase in read.get("unread", ()))):
        return entry
    if several and len(several.names) == 1 and (read.get("to_hit") is not None or read.get("save")):
        return entry
    phrases = [phrase[:LONGEST_PHRASE].strip() for phrase in phrases]
    return read | {"unread": list(dict.fromkeys((*phrases, *read.get("unread", ()))))}


def _name_of(entry: Any) -> str:
    if isinstance(entry, str):
        return entry.partition(":")[0].strip()
    return str(entry["name"] if isinstance(entry, dict) else entry.name)


def noted_fields(attack: Mapping[str, Any], context: Context, abilities: tuple[str, ...] = ()) -> Fields:
    """Returns the fields that an attack's words give, and `unread` for the figures of those that give none.

    A note that names one of the creature's `abilities` needs no field, since play offers that ability on the hit.
    """
    reading = _NotesReading(attack, context)
    left = [note for note in notes_in(attack.get("roll_note") or "") if not reading.took_roll_note(note)]
    for note in [] if reading.took_other_parts() else notes_in(attack.get("plus") or ""):
        if not (abilities_in(read_note(note), abilities) or reading.took_hit_note(note)):
            left.append(note)
    text = attack.get("text") or ""
    sentences, is_on_20 = _HIGH_ROLL.subn("", text)
    if text and not (reading.took_boons(text) or reading.took_sentences(Note(sentences, bool(is_on_20)))):
        left.append(text)
    fields = reading.fields | {"unread": [phrase for note in left for phrase in figure_phrases(note)]}
    # An attack lists the dice of its own words as unread, unless they are known to be placed.
    dice = unrolled({key: fields.get(key, attack.get(key)) for key in ("roll_note", "plus", "text")})
    unplaced = unrolled({"plus": "; ".join(left)})
    fields["answered"] = [phrase for phrase in dice if not any(own in phrase or phrase in own for own in unplaced)]
    return {key: value for key, value in fields.items() if value or key in ("plus", "boons")}


class _NotesReading:
    """Gathers the fields of one attack. Each method says whether it has placed all of a note."""

    def __init__(self, attack: Mapping[str, Any], context: Context) -> None:
        self._attack, self._context = attack, context
        self.fields: Fields = {"situations": []}

    def took_roll_note(self, note: str) -> bool:
        if other := _OTHER_BOONS.fullmatch(lowered(note)):
            boons = count_of(other["count"]) * (1 if other["good"] else -1)
            boons -= 0 if other["more"] else self._attack.get("boons") or 0
            self._add_situation(note[other.start("words") :], {"applies": Applies.ADDED, "boons": boons})
            return True
        against = _AGAINST.fullmatch(lowered(note))
        if against and fold(against["stat"]) in self._context.stats:
            self.fields["against"] = fold(against["stat"])
            return True
        # In "with 2 boons against a grabbed target", it has none against any other.
        boons = self._attack.get("boons") or 0
        if boons and self._attack.get("roll_note") == note and re.fullmatch(WHEN, note):
            self.fields |= {
                "boons": None,
                "roll_note": f"with {counted(abs(boons), 'boon' if boons > 0 else 'bane')} {note}",
            }
            self._add_situation(note, {"applies": Applies.ADDED, "boons": boons})
            return True
        return False

    def took_boons(self, text: str) -> bool:
        more = _MAKES_THE_ROLL.fullmatch(text)
        return more is not None and self.took_roll_note(f"plus {more['boons']}")

    def took_other_parts(self) -> bool:
        """Reads "2d6 plus 2d6 from acid, or 1d6 plus 1d6 from acid if it is injured", whose two hits are alike."""
        found = _TWO_HITS.fullmatch(f"{self._attack.get('damage')} {self._attack.get('plus')}")
        if found is None:
            return False
        usual, other = read_hit(found["usual"]), read_hit(found["other"])
        sources = [[part.source for part in hit.parts] for hit in (usual, other) if not (hit.rest or hit.on_20)]
        if len(sources) < 2 or sources[0] != sources[1] or len(usual.parts) < 2:
            return False
        self.fields |= {"damage": joined(usual.parts), "plus": f"or {found['other']} {found['when']}"}
        self._add_situation(found["when"], {"applies": Applies.INSTEAD, "damage": joined(other.parts)})
        return True

    def took_hit_note(self, words: str) -> bool:
        note = read_note(words)
        if damage := _DAMAGE.fullmatch(lowered(note.what)):
            return self._took_damage(words, note, tidy(damage["amount"]), bool(damage["instead"]))
        if _OF_THE_TARGET.match(lowered(note.what)):
            return self.took_sentences(note._replace(what=_OF_THE_TARGET.sub("The target ", note.what, count=1) + "."))
        return False

    def _took_damage(self, words: str, note: Note, amount: str, replaces: bool) -> bool:
        if note.when and not note.on_20:
            self._add_situation(
                note.when, {"applies": Applies.INSTEAD if replaces else Applies.ADDED, "damage": amount}
            )
            return True
        extra = _more_than(amount, self._attack.get("damage") or "") if replaces else amount
        if not (note.on_20 and extra):
            return False
        if note.when:
            self._add_situation(f"{AFTER_20} {note.when}", {"damage": extra})
            return True
        if self.fields.get("damage_20") or self._attack.get("damage_20"):
            return False
        # A stat block writes `damage_20` out, so the words for it go.
        before, _, after = self.fields.get("plus", self._attack["plus"]).partition(words)
        self.fields |= {"damage_20": extra, "plus": (before.rstrip(" ,;") + after).strip()}
        return True

    def took_sentences(self, note: Note) -> bool:
        said = dict(self._context.read_action(note.what))
        if not said or "unread" in said or "situations" in said:
            return False
        is_own = said.keys() <= _WITH_THE_HIT or ("inflicts" in said and said.keys() <= _SAVED_CONDITION)
        if is_own and not (note.on_20 or note.when) and self.fields.keys().isdisjoint(_WITH_THE_HIT):
            self.fields |= said
        elif note.on_20 and not note.when and said.keys() <= _CONDITION and "inflicts_20" not in self.fields:
            self.fields |= {f"{key}_20": value for key, value in said.items()}
        elif said.keys() <= _WITH_THE_HIT | _SAVED_CONDITION | {"damage", "save_halves"}:
            self._add_situation(f"{AFTER_20 if note.on_20 else AFTER_HIT} {note.when}".strip(), said)
        else:
            return False
        return True

    def _add_situation(self, words: str, fields: Fields) -> None:
        self.fields["situations"].append({"words": capitalized(words)} | fields)


def _more_than(amount: str, usual: str) -> str:
    """Returns what the amount has beyond the usual one, or nothing unless it has all of that."""
    whole, part = dice_in(amount), dice_in(usual)
    if whole is None or part is None or " " in usual or whole.plus < part.plus:
        return ""
    if Counter(part.terms) - Counter(whole.terms):
        return ""
    extra = Dice(tuple((Counter(whole.terms) - Counter(part.terms)).elements()), whole.plus - part.plus)
    return "" if extra == Dice() else extra.text
