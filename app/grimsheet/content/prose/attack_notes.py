"""Reads the words around a creature's attack roll and damage: "or 1d3 if it is injured"."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from grimsheet.content.prose.figures import AMOUNT, COUNT, HELP, HINDRANCE, count_of, figure_phrases, lowered, tidy
from grimsheet.core.actions.action import Applies
from grimsheet.core.actions.attack_text import unrolled
from grimsheet.text.words import capitalized

Fields = dict[str, Any]

_NEXT_NOTE = re.compile(r"[,;] (?=or |plus |and )|[,;]? (?=plus )|; ")
_WHEN = r"(?P<words>(?:if|when|while|against|vs\.?) (?:(?!\b[0-9]*d[0-9]|boon|bane).){3,120})"
_OTHER_DAMAGE = re.compile(
    rf"(?:(?P<instead>or(?: just| only)?)|plus|and) (?P<amount>{AMOUNT})(?: extra)?(?: damage)? {_WHEN}"
)
_OTHER_BOONS = re.compile(rf"or (?:with )?(?P<count>{COUNT}) (?:(?P<good>{HELP})|{HINDRANCE}) {_WHEN}")
_ON_20 = re.compile(r"(?:plus |and )?(?P<what>[a-z' -]{2,60}) on (?:an )?attack roll (?:of )?20 ?\+")
_AFFLICTED = re.compile(r"(?:the target|it) (?:is|becomes|falls)(?: knocked)? (?P<condition>\w+ed|prone|defenseless)")


def noted_fields(attack: Mapping[str, Any]) -> Fields:
    """Returns the fields that an attack's notes give, and `unread` for the figures of those that give none."""
    fields: Fields = {"situations": [], "measures": [], "unread": []}
    for note in _notes(attack):
        lower = lowered(note)
        other = _OTHER_DAMAGE.fullmatch(lower) or _OTHER_BOONS.fullmatch(lower)
        if other:
            fields["situations"].append(_situation(other, note, attack.get("boons") or 0))
        elif on_20 := _ON_20.fullmatch(lower):
            afflicted = _AFFLICTED.fullmatch(on_20["what"])
            if afflicted and "inflicts_20" not in fields:
                fields["inflicts_20"] = capitalized(afflicted["condition"])
            else:  # it limits a rider, which has its own action
                fields["measures"].append(note[on_20.start("what") :])
        else:
            fields["unread"] += figure_phrases(note)
    # An attack lists the dice of its own words as unread, unless they are known to be placed.
    held = [situation["words"].lower() for situation in fields["situations"]]
    fields["answered"] = [phrase for phrase in unrolled(dict(attack)) if phrase.lower().endswith(tuple(held))]
    return {key: value for key, value in fields.items() if value}


def _notes(attack: Mapping[str, Any]) -> Iterator[str]:
    for key in ("roll_note", "plus"):
        yield from filter(None, (note.strip(" ,;.") for note in _NEXT_NOTE.split(attack.get(key) or "")))


def _situation(found: re.Match[str], note: str, usual_boons: int) -> Fields:
    words = {"words": capitalized(note[found.start("words") :])}
    if found.re is _OTHER_BOONS:
        boons = count_of(found["count"]) * (1 if found["good"] else -1)
        return words | {"applies": Applies.ADDED, "boons": boons - usual_boons}
    return words | {"applies": Applies.INSTEAD if found["instead"] else Applies.ADDED, "damage": tidy(found["amount"])}
