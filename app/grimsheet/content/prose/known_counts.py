"""Gives `boons_times` to boons that play can count by itself, as in "a number of banes equal to your Corruption"."""

import re
from collections.abc import Mapping

from grimsheet.content.prose.amounts import RANK
from grimsheet.content.prose.figures import lowered
from grimsheet.content.prose.part import Fields
from grimsheet.core.actions.action import Applies, Multiplies
from grimsheet.core.actions.amounts import OF_TARGET

_COUNT = re.compile(
    r"(?:(?:equal to|point of) (?P<half>half )?(?:your|(?P<target>the target's)) (?P<stat>\w+(?: modifier)?)(?: score)?"
    rf"|point of (?P<had>\w+) you have|equal to (?P<rank>{RANK})|with (?P<dice>[1-9]d[1-9]) \w+)"
    r"(?: \(minimum (?:of )?(?P<least>[0-9])(?: boon| bane)?\))?\.?$"
)
# These words give the count, and no circumstance.
_ALWAYS = re.compile(
    r"(?:(?:you |it |the target )?makes? the (?:\w+ )?roll )?with (?:a number|[1-9]d)|for each |per ", re.IGNORECASE
)
_BOONS = {"boons", "save_boons"}


def with_known_counts(fields: Fields, stats: Mapping[str, str]) -> Fields:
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
    found = _COUNT.search(lowered(situation["words"])) if is_counted else None
    if found is None or found["dice"]:
        return found["dice"] if found else ""
    stat = "rank" if found["rank"] else {**stats, "level": "level"}.get(found["stat"] or found["had"])
    if stat is None:
        return ""
    share, least = "/2" if found["half"] else "", f" (minimum {found['least']})" if found["least"] else ""
    return f"[{OF_TARGET if found['target'] else ''}{stat}]{share}{least}"
