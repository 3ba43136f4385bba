"""Reads the fields of one ability from its text."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from grimsheet.content.book_text import TextLine
from grimsheet.content.prose.figures import MOST_UNREAD, PERIOD, figure_phrases, phrase_around, sentences
from grimsheet.core.actions.action import MOST_SITUATIONS, Whom
from grimsheet.games.demons_of_light.importing.posts.bonuses import EACH_TEMPLATE, Bonus, bonuses, for_each_template
from grimsheet.text.words import capitalized

Fields = dict[str, Any]
ReadAction = Callable[[str], Fields]

_TEMPLATE_COUNT = re.compile(
    r"[\[{](?:(?:the |your )?(?:number|#|no\.) of )?(?:[\w’'-]+ ){0,3}?templates?(?: you (?:have|possess))?[\]}]"
    r"|\(templates\)",
    re.IGNORECASE,
)
_RANGE_LINE = re.compile(r"\A(?:[RTD]: ?.{1,120}\n)+")
_OPEN_LINE = re.compile(r"(?<=[\w)\]])(?=\n)")
_NAMES_TEMPLATE = re.compile(r"\btemplates?\b", re.IGNORECASE)
_COUNTS_IN_WORDS = re.compile(
    r"\bas (?:many|much) .{1,80} as (?:you have|your)\b"
    r"|\ban? (?:\w+ )?(?:extra|additional) (?:\w+ )?(?:attack|action|turn|life|slot|die|dice|md)\b",
    re.IGNORECASE,
)
_SETS_CONDITION = re.compile(r"\b(?:when\w*|while|if|until|once|during|can|may)\b", re.IGNORECASE)
_LIMIT = re.compile(rf"(?:once|twice|\S+ times) (?:a|per) {PERIOD}\b", re.IGNORECASE)
_OPENS_WITH_LIMIT = re.compile(
    rf"(?:• )?(?P<limit>{_LIMIT.pattern})(?:,? as an? (?:\w+ )?action)?(?:,? you (?:can|may)|, (?:when|if) )",
    re.IGNORECASE,
)
_BARE_SAVE = re.compile(r"(?:• )?(?:when\w*|if|after|each time) [^,]+, save\b", re.IGNORECASE)
_TAKES_BACK = re.compile(r"\bth(?:is|ese) bonus|\bonly (?:applies|works|if|when|while)\b", re.IGNORECASE)


@dataclass
class AbilityText:
    name: str
    body: list[TextLine] = field(default_factory=list)
    is_run_in: bool = False  # its text began on the line of its name


def with_plain_counts(text: str) -> str:
    """Writes "[the number of Wader templates you have]" as "[templates]", which amounts know."""
    return _TEMPLATE_COUNT.sub("[templates]", text) if "emplate" in text else text


def ability_fields(name: str, text: str, read_action: ReadAction) -> Fields:
    """Returns an ability's fields. A bonus for each template counts unless an earlier sentence may limit it."""
    labels = "".join(_RANGE_LINE.findall(text)[:1])  # an ability has no fields for them
    told = _OPEN_LINE.sub(".", text.removeprefix(labels))  # the lines are unwrapped already, so each ends a sentence
    fields = {"name": capitalized(name[:200]), "text": text, "damage": ""} | read_action(told)
    fields |= _opening_limit(told, fields, read_action)
    fields |= _without_unowned_saves(told, fields)
    unread, gained = [*figure_phrases(labels), *fields.get("unread", ())], list[Bonus]()
    is_plain = not _TAKES_BACK.search(text)
    for sentence in sentences(told):
        said = [phrase for phrase in unread if phrase in sentence]
        is_for_each = bool(EACH_TEMPLATE.search(sentence))
        own, is_whole = for_each_template(sentence) if is_for_each else (bonuses(sentence) if said else [], True)
        if own and is_plain:
            gained += own
            unread = [phrase for phrase in unread if phrase not in said]
            unread += [] if is_whole else [phrase_around(sentence, 0)]
            continue
        is_plain = is_plain and not _SETS_CONDITION.search(sentence)
        counts = None if _holds_templates(fields, sentence) else _NAMES_TEMPLATE.search(sentence)
        if not said and (counts := counts or _COUNTS_IN_WORDS.search(sentence)):
            unread.append(phrase_around(sentence, counts.start()))
    effects = [*fields.get("effects", ()), *(bonus for bonus in gained if "stat" in bonus)]
    situations = [*(bonus for bonus in gained if "words" in bonus), *fields.get("situations", ())]
    unread += [name[:200]] if re.search(r"[0-9]", name) and not re.fullmatch(r"(?:Cantrip|Boon) [0-9]+", name) else []
    return fields | {"effects": effects, "situations": situations[:MOST_SITUATIONS], "unread": unread[:MOST_UNREAD]}


def _opening_limit(text: str, fields: Fields, read_action: ReadAction) -> Fields:
    """Returns the uses of an ability that opens with its only limit, even if the rest of that sentence is unread."""
    opening = _OPENS_WITH_LIMIT.match(text)
    is_counted = any("uses" in part for part in (fields, *fields.get("situations", ())))
    if opening is None or is_counted or len(_LIMIT.findall(text)) > 1:
        return {}
    read = read_action(f"You can do this {opening['limit'].lower()}.")
    return {key: read[key] for key in ("uses", "uses_per") if key in read}


def _without_unowned_saves(text: str, fields: Fields) -> Fields:
    """Lists "Whenever you drink, Save or…" as unread. In a spell the target would save, but here it may be the user."""
    doubtful = [sentence for sentence in sentences(text) if _BARE_SAVE.match(sentence)]
    situations = [
        situation
        for situation in fields.get("situations", ())
        if "save" not in situation
        or situation.get("whom") == Whom.USER
        or not any(situation["words"].lower() in sentence.lower() for sentence in doubtful)
    ]
    if len(situations) == len(fields.get("situations", ())):
        return {}
    phrases = [*fields.get("unread", ()), *(phrase_around(sentence, 0) for sentence in doubtful)]
    return {"situations": situations, "unread": list(dict.fromkeys(phrases))}


def _holds_templates(fields: Fields, sentence: str) -> bool:
    """Returns whether a field holds what a sentence, which is not listed as unread, says of templates."""
    parts = (fields, *fields.get("situations", ()))
    return "[templates]" in sentence or any(part.get("uses") == "ranks" for part in parts)
