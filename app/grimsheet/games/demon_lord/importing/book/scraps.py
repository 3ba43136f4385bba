"""Takes out of an entry what a page has put into it: a running head, a footer, a piece of another column."""

import re
from collections.abc import Collection, Sequence

from grimsheet.content.book_text import TextLine
from grimsheet.content.text_lines import ends_sentence
from grimsheet.games.demon_lord.importing.book.blocks import Block, Top
from grimsheet.games.demon_lord.importing.book.names import TERMS, is_title, named_parts, squeezed
from grimsheet.games.demon_lord.importing.book.paths import LABELS

_FOOTER = re.compile(r"(?:[0-9]{1,3} )?(?P<title>[^\d.:]{3,50}?)(?P<page> [0-9]{1,3})?")
_LOWER_CASE = re.compile(r"[a-z](?![0-9.)])")
_FULL_STOP = re.compile(r"(?<!\betc)(?<!\bvs)(?<!\.[a-z])(?<!\.\.)\.$")


def take_page_marks(block: Block, titles: Collection[str]) -> list[TextLine]:
    """Takes the running heads and footers that stand inside the block. `titles` are squeezed."""
    if block.top is Top.NONE:
        return []
    marks = {at for at in range(1, len(block.lines)) if _is_page_mark(block.lines, at, titles)}
    taken = [block.lines[at] for at in sorted(marks)]
    block.lines = [line for at, line in enumerate(block.lines) if at not in marks]
    return taken


def _is_page_mark(lines: Sequence[TextLine], at: int, titles: Collection[str]) -> bool:
    line, following = lines[at], lines[at + 1] if at + 1 < len(lines) else None
    found = _FOOTER.fullmatch(line.text) if len(line.text) < 60 and not line.is_heading else None
    if found is None or not is_title(title := found["title"]) or title == "MAGIC":
        return False
    is_known = squeezed(title) in titles
    if is_known and title != line.text and ends_sentence(lines[at - 1].text):
        return True
    if not line.opens_paragraph:
        return False
    if found["page"] and " " in title and TERMS.isdisjoint(title.split()) and not title.isupper():
        return is_known or following is None or following.opens_paragraph
    if not is_known or following is None:
        return is_known
    # Above other prose, it may be the title of the next chapter.
    return bool(following.text[0].islower() or LABELS.match(following.text) or named_parts(following.text)[0].name)


def first_scrap(lines: Sequence[TextLine]) -> int | None:
    """Returns the first line that cannot follow the one before it: it is in lower case, after a full stop."""
    lower = (at for at in range(1, len(lines)) if _LOWER_CASE.match(lines[at].text))
    return next((at for at in lower if _FULL_STOP.search(lines[at - 1].text)), None)
