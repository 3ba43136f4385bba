"""Gives each row of a table a paragraph again, once copying has left only its number at the start of a line."""

import re
from itertools import pairwise

_COUNTED = "Round|Stage|Day|Week|Hour|Step"
ROW_LABEL = re.compile(rf"(?:{_COUNTED}) [0-9]{{1,2}}\S{{0,4}}: ")

_ROW = re.compile(
    rf"\n+(?P<label>(?P<word>(?:{_COUNTED}) )?(?P<low>[0-9]{{1,3}})(?: ?[-–] ?(?P<high>[0-9]{{1,3}}))?"
    r"(?:\+| or (?:more|less|higher|lower))?)[.:]? (?=[A-Z“])(?!Insanity|Corruption|Damage|Health)"
)
_HEAD = re.compile(r"(?<=[.:]\n)\n?(?P<head>(?:[0-9]?d[0-9]{1,3}|Roll|Total|Result) [A-Z][\w ]{0,30})\Z")
_FEWEST_ROWS = 3  # of a table without a head


def with_rows(text: str) -> str:
    """Returns a `body` whose rows read "2: text" or "Round 2: text". Their numbers must follow one another."""
    tables: list[list[re.Match[str]]] = []
    for row in _ROW.finditer(text):
        last = tables[-1][-1] if tables else None
        if last and last["word"] == row["word"] and int(row["low"]) == int(last["high"] or last["low"]) + 1:
            tables[-1].append(row)
        else:
            tables.append([row])
    changes = [(0, 0, "")]
    for rows in tables:
        start = rows[0].start()
        head = _HEAD.search(text, max(start - 50, 0), start)
        if len(rows) >= (2 if head or rows[0]["word"] else _FEWEST_ROWS):
            changes += [(*head.span(), f"\n{head['head']}:")] if head else []
            changes += [(*row.span(), f"\n\n{row['label']}: ") for row in rows]
    changes.append((len(text), len(text), ""))
    return "".join(words + text[end:start] for (_, end, words), (start, _, _) in pairwise(changes))
