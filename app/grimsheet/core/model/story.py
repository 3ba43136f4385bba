"""Who a character is: the labelled fields of its story, and its languages."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from grimsheet.core.records.audience import Audience, Public
from grimsheet.core.records.record import Line, Name, Prose, Record
from grimsheet.frozen import frozen
from grimsheet.text.words import capitalized, fold

RELIGION = "Religion"  # kept in the character's own field, which a game's rules may read
WEALTH = "Wealth"
LANGUAGE = "Language"
BACKGROUND = "Background"
LOOKS = "Looks"
TRADE = "Trade"
VOICE = "Voice"
WANT = "Want"
SECRET = "Secret"  # kept in the GM notes
PERSON_LINES = (TRADE, LOOKS, VOICE, WANT, SECRET)  # what a GM plays an NPC from
USUAL_FIELDS = (BACKGROUND, "Personality", "Age", LOOKS, RELIGION)

_PLAIN_TO_SEE = frozenset(map(fold, (TRADE, LOOKS, VOICE)))
_HOW = re.compile(r"(.*?\S) ?\((spoken|written|also written|spoken and written)\)", re.IGNORECASE)


class StoryField(Record):
    name: Public[Name]
    text: Public[Prose] = ""
    coins: Public[Line] = ""  # what its roll put in the purse, which another roll takes back

    @property
    def audience(self) -> Audience:
        return Audience.TABLE if fold(self.name) in _PLAIN_TO_SEE else Audience.OWNER


class Language(Record):
    name: Public[Name]
    written: Public[bool] = False  # as well as spoken
    traded: Public[bool] = False  # taken in the place of something else, such as a profession

    verbs = ("learned", "forgot")

    @classmethod
    def from_word(cls, word: str) -> dict[str, Any]:
        """Reads "Elvish" or "Elvish (written)"."""
        found = _HOW.fullmatch(" ".join(word.split())[:1100])
        return {"name": found[1], "written": "written" in found[2].lower()} if found else {"name": word}

    @property
    def label(self) -> str:
        return f"{self.name} (written)" if self.written else self.name


@frozen
class StoryRules:
    """What a game adds to the story that all games have."""

    fields: tuple[str, ...] = USUAL_FIELDS
    # The languages that a character has without choosing them, each with what gives it.
    given_languages: Callable[[Any], Iterable[tuple[Language, str]]] = lambda _: ()
    language_offer: Callable[[Any], str] = lambda _: ""  # the line of To do, if one more may be taken
    traded_for_language: str = ""  # what may be given up for a language: "profession"
    trade_kind: str = ""  # the kind of entry that shows an NPC's trade: "profession"
    religions: Callable[[], Iterable[str]] = tuple  # those that the rules know
    coins_per_level: str = ""  # what the wealth roll adds for each level above the first: "2d6 ss"


def with_story_listed(fields: dict[str, Any]) -> dict[str, Any]:
    """Expands a story that is typed as {"background": "…"}, and moves a religion in it to the character's field."""
    story = fields.get("story")
    if isinstance(story, str):
        story = {USUAL_FIELDS[0]: story} if story else {}
    if isinstance(story, Mapping):
        story = [{"name": capitalized(str(name).replace("_", " ")), "text": text} for name, text in story.items()]
    if not isinstance(story, list):
        return fields
    kept = []
    for row in story:
        if isinstance(row, Mapping) and fold(str(row.get("name"))) == fold(RELIGION) and not fields.get("religion"):
            fields["religion"] = row.get("text") or ""
        else:
            kept.append(row)
    return fields | {"story": kept}
