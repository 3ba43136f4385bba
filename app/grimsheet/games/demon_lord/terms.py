"""The two editions, and their words. Grimsheet's own text is written in the preview's, which are unambiguous."""

import re
from collections.abc import Mapping

from grimsheet.core.effect import Effect
from grimsheet.core.entry import STARTER, Entry, described
from grimsheet.core.record import Word
from grimsheet.core.stat import StatInfo
from grimsheet.text.words import counted, fold

TITLE = "Shadow of the Demon Lord"


class Edition(Word):
    PREVIEW = "preview"
    RELEASED = "released"


class Attribute(Word):
    STRENGTH = "strength"
    AGILITY = "agility"
    INTELLECT = "intellect"
    WILL = "will"

    @classmethod
    def _missing_(cls, value: object) -> "Attribute | None":
        return cls.WILL if fold(str(value)) == "willpower" else super()._missing_(value)


# Longer phrases come first, so that they win.
_RELEASED = {
    "Willpower": "Will",
    "an Armor Rating": "a Defense",
    "Armor Rating": "Defense",
    "an asset": "a boon",
    "asset": "boon",
    "complication": "bane",
    "action, reaction or attack roll": "challenge or attack roll",
    "an action or reaction roll": "a challenge roll",
    "an action roll": "a challenge roll",
    "action roll": "challenge roll",
    "reaction roll": "challenge roll",
}
_RELEASED |= {old[0].upper() + old[1:]: new[0].upper() + new[1:] for old, new in _RELEASED.items()}
_PREVIEW_WORD = re.compile(rf"\b({'|'.join(_RELEASED)})(?=s?\b)")


def worded(text: str, edition: Edition) -> str:
    """Grimsheet's own text in an edition's words. A user's text must not come through here."""
    return text if edition is Edition.PREVIEW else _PREVIEW_WORD.sub(lambda found: _RELEASED[found[0]], text)


def text_of(owner: Entry, text: str, edition: Edition) -> str:
    """Text that belongs to `owner`: reworded if the entry shipped with Grimsheet, else as its author wrote it."""
    return worded(text, edition) if owner.origin in (TITLE, STARTER) else text


def describe_in(
    owner: Entry, text: str, effects: tuple[Effect, ...], edition: Edition, stats: Mapping[str, StatInfo]
) -> str:
    return described(text_of(owner, text, edition), effects, stats)


def boons_text(boons: int, edition: Edition) -> str:
    """What is left after cancelling: "2 assets", "1 bane", or nothing."""
    return worded(counted(abs(boons), "asset" if boons > 0 else "complication"), edition) if boons else ""
