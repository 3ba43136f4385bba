"""Takes out of an entry what a page has put into it: a running head, a footer, a piece of another column."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence

from grimsheet.content.book_text import TextLine
from grimsheet.content.text_lines import REPEATS, ends_sentence
from grimsheet.games.demon_lord.importing.book.blocks import Block, Top
from grimsheet.games.demon_lord.importing.book.creatures import section_of
from grimsheet.games.demon_lord.importing.book.names import TERMS, is_title, named_parts, squeezed
from grimsheet.games.demon_lord.importing.book.paths import LABELS

_LONGEST_MARK = 60  # letters
_FOOTER = re.compile(r"(?P<title>[^\d.: ]{1,20}(?: [^\d.: ]{1,20}){1,6}) [0-9]{1,3}")
_LOWER_CASE = re.compile(r"[a-z](?![0-9.)])")
_FULL_STOP = re.compile(r"(?<!\betc)(?<!\bvs)(?<!\.[a-z])(?<!\.\.)\.$")


def take_page_marks(cut: Sequence[Block], running_heads: Sequence[str]) -> Iterator[TextLine]:
    """Takes the running heads and footers that stand inside entries. A footer has a book's title and a page."""
    footers = {line.text: found["title"] for block in cut for line in block.lines if (found := _footer(line))}
    repeated = (title for title, pages in Counter(footers.values()).items() if pages >= REPEATS)
    titles = set(map(squeezed, (*running_heads, *repeated, *(text for block in cut for text in block.cited.values()))))
    for block in (block for block in cut if block.top is not Top.NONE):
        marks = {at for at in range(1, len(block.lines)) if _is_page_mark(block.lines, at, titles)}
        yield from (block.lines[at] for at in sorted(marks))
        block.lines = [line for at, line in enumerate(block.lines) if at not in marks]


def take_repeated_levels(cut: list[Block]) -> Iterator[TextLine]:
    """Takes the running heads that repeat a level's top line. What follows one goes on with the block before it."""
    levels = (block for block in reversed(cut) if block.top is Top.LEVEL and block.lines)
    first = {(block.name, block.facts["level"]): block for block in levels}
    kept: list[Block] = []
    for block in cut:
        real = first.get((block.name, block.facts["level"]), block) if block.top is Top.LEVEL else block
        opening = block.lines[0].text if block.lines else ""
        if real is block or (opening and (LABELS.match(opening) or not LABELS.match(real.lines[0].text))):
            kept.append(block)
            continue
        kept[-1].lines += block.lines
        yield TextLine(block.line, f"Level {block.facts['level']} {block.name}")
    cut[:] = kept


def _footer(line: TextLine) -> re.Match[str] | None:
    found = _FOOTER.fullmatch(line.text) if line.text[-1].isdigit() and not line.is_heading else None
    is_book = found and is_title(found["title"]) and TERMS.isdisjoint(found["title"].split()[-1:])
    return found if is_book and not line.text.isupper() else None


def _is_page_mark(lines: Sequence[TextLine], at: int, titles: Container[str]) -> bool:
    line, following = lines[at], lines[at + 1].text if at + 1 < len(lines) else ""
    if len(line.text) > _LONGEST_MARK or line.is_heading:
        return False
    if footer := _footer(line):
        is_between = ends_sentence(lines[at - 1].text) and not following[:1].islower()
        return is_between or squeezed(footer["title"]) in titles
    page, _, title = line.text.partition(" ")
    if page.isdecimal():  # a left page has its number first
        return " " in title and is_title(title) and squeezed(title) in titles
    if squeezed(line.text) not in titles or section_of(line.text) or not is_title(line.text):
        return False
    if not (line.opens_paragraph or ends_sentence(lines[at - 1].text)):
        return False
    # Above other prose, it may be the title of the next chapter.
    return not following or bool(following[0].islower() or LABELS.match(following) or named_parts(following)[0].name)


def first_scrap(lines: Sequence[TextLine]) -> int | None:
    """Returns the first line that cannot follow the one before it: it is in lower case, after a full stop."""
    lower = (at for at in range(1, len(lines)) if _LOWER_CASE.match(lines[at].text))
    return next((at for at in lower if _FULL_STOP.search(lines[at - 1].text)), None)
