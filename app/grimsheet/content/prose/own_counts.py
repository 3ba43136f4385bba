"""Gives `boons_times` to boons that a stat of their user counts, as in "a number of banes equal to your Corruption"."""

import re
from collections.abc import Mapping

from grimsheet.content.prose.part import Fields
from grimsheet.core.actions.action import Applies, Multiplies
from grimsheet.text.words import fold

_OWN_STAT = re.compile(
    r"(?:(?:equal to|point of) (?P<half>half )?your (?P<stat>\w+(?: modifier)?)(?: score)?"
    r"|point of (?P<had>\w+) you have)(?: \(minimum (?:of )?(?P<least>[0-9])\))?\.?$",
    re.IGNORECASE,
)
# These words give the count, and no circumstance.
_ALWAYS = re.compile(
    r"(?:(?:you |it |the target )?makes? the (?:\w+ )?roll )?with a number|for each |per ", re.IGNORECASE
)
_BOONS = {"boons", "save_boons"}


def with_own_counts(fields: Fields, stats: Mapping[str, str]) -> Fields:
    """`stats` has the key of each stat by its folded name. Boons that always count go to the action itself."""
    own, situations = {key: value for key, value in fields.items() if key != "situations"}, []
    for situation in fields.get("situations", ()):
        if times := _times(situation, stats):
            situation = {key: value for key, value in situation.items() if key != "multiplies"} | {"boons_times": times}
            given = {key: value for key, value in situation.items() if key not in ("words", "applies")}
            is_always = situation.get("applies") is Applies.ADDED and _ALWAYS.match(situation["words"])
            if is_always and given.keys() <= {*_BOONS, "boons_times"} and _BOONS.isdisjoint(own):
                own |= given
                continue
        situations.append(situation)
    return own | ({"situations": situations} if situations else {})


def _times(situation: Fields, stats: Mapping[str, str]) -> str:
    is_counted = situation.get("multiplies") is Multiplies.BOONS and not situation.keys() & {"to_hit", "save_bonus"}
    found = _OWN_STAT.search(situation["words"]) if is_counted else None
    stat = {**stats, "level": "level"}.get(fold(found["stat"] or found["had"])) if found else None
    if found is None or stat is None:
        return ""
    return f"[{stat}]" + ("/2" if found["half"] else "") + (f" (minimum {found['least']})" if found["least"] else "")
