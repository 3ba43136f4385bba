"""What is first offered for a part's unread phrases."""

from collections.abc import Sequence

from grimsheet.content.prose.figures import paragraphs
from grimsheet.content.prose.passages import Passage, passages
from grimsheet.core.actions.action import ActionFields
from grimsheet.core.records.unread import PartlyRead
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.play.unread import Answer, meanings, takes_answers
from grimsheet.play.unread_words import TEXT, meaning_of, says_sometimes

_MOST_LETTERS = 20_000


def offered_answers(sheet: Sheet, part: PartlyRead) -> list[Answer]:
    """Returns an answer without a number for each phrase, as its words and its place in the text suggest."""
    if not isinstance(part, ActionFields) or not takes_answers(part):
        return [Answer(part, phrase) for phrase in part.unread]
    lines = list(paragraphs(vars(part).get("text", "")[:_MOST_LETTERS]))
    places = list(passages([sentence for line in lines for sentence in line], {line[0] for line in lines}))
    return [_offered(sheet, part, phrase, places) for phrase in part.unread]


def _offered(sheet: Sheet, part: ActionFields, phrase: str, places: Sequence[Passage]) -> Answer:
    place = next((place for place in places if phrase in place.text), Passage(phrase))
    meaning = meaning_of(phrase, part)
    meaning = meaning if meaning in meanings(sheet) else TEXT
    # A phrase may be the middle of a long sentence, whose start has the circumstance.
    is_sometimes = bool(place.label or place.option) or says_sometimes(place.text, meaning, part)
    return Answer(part, phrase, meaning, "", is_sometimes, place.label)
