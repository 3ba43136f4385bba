"""Writes and reads a score: its value, any notes in brackets, and the words beside it, as in "15 (+5); darksight"."""

import re

from grimsheet.frozen import frozen

ABSENT = "—"
VALUE = rf"[-+−–]?[0-9]{{1,7}}|{ABSENT}"
MODIFIER = re.compile(r"[-+−–] ?[0-9]+")

_NOTE = r"\(((?:[^()]|\([^()]*\))*)\)"
_SCORE = re.compile(
    rf"(?P<value>[-+−–]?[0-9]{{1,3}}(?:,[0-9]{{3}})+|{VALUE}|absent)(?P<notes>(?: ?{_NOTE})*)(?:[,;] ?(?P<words>.*))?"
)
_LONGEST = 5_000


@frozen
class WrittenScore:
    value: int | None  # None for a stat that the creature lacks
    notes: tuple[str, ...] = ()
    words: str = ""


def score_text(value: str, *notes: str, words: str = "") -> str:
    text = " ".join([value, *(f"({note})" for note in notes if note)])
    return f"{text}; {words}" if words else text


def read_score(text: str) -> WrittenScore | None:
    """Returns None for text that is no score. A modifier in brackets is dropped, since the rules work it out."""
    found = _SCORE.fullmatch(text.strip()) if len(text) < _LONGEST else None
    if found is None:
        return None
    notes = re.findall(_NOTE, found["notes"])
    if notes and MODIFIER.fullmatch(notes[0]):
        del notes[0]
    digits = re.sub("[−–]", "-", found["value"]).replace(",", "")
    value = None if digits in (ABSENT, "absent") else int(digits)
    return WrittenScore(value, tuple(notes), found["words"] or "")
