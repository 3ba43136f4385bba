"""Turns text copied from a PDF, or written in Markdown, into plain lines. It knows no game."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from grimsheet.content.book_text import TextLine
from grimsheet.text.words import fold

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_PLAIN = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "‐": "-", "‑": "-"}
    | dict.fromkeys("\u200b\u2060\ufeff\0", "")
)
# What some books' fonts give for a ligature. Each is a letter elsewhere, so its neighbors have to fit.
_BROKEN = re.compile(
    r"ŋ(?=[a-z])|´(?!(?:s|t|ll|re|ve|d|m)\b)(?=[a-z])|(?<=[A-Za-z])[ŊŒ]|[Ōµ](?=[aeiouy])|ő(?=c[aeiu]|x)"
)
_MENDED = {"ŋ": "fi", "´": "fi", "Ŋ": "ff", "Ō": "fl", "µ": "fl", "ő": "ffi", "Œ": "ffl"}
_AFTER_LIGATURE = re.compile(r"(?<=f[il])(?<!-fi) (?=[a-z])")
SOFT_HYPHEN = "\u00ad"
_SOFT = re.compile(f"{SOFT_HYPHEN} ?")
_BREAK = re.compile(r"\r\n|[\n\r\u2028\u2029]")

_MARKED = re.compile(r"[*_#>|\\<`\[&]|^\s*(?:[-+] |//|\+\+|---|===|\{\{|\}\})")
# Copied text has lost its blocks, so each line is parsed by itself. These two also take Homebrewery's and wikis' marks.
_RULE = re.compile(r"[-=_*|:> ]{3,}|```\w*|\{\{[\w,]*|\}\}|\\(?:page|column)")
_PREFIX = re.compile(r"(?:> ?)*(?:(?P<heading>#{1,6}|\+{2,6}) +|(?P<bullet>[-*+] +)(?![0-9]))?")
_ITEM = re.compile(r"\s*([-*+]) +(?=([0-9])?)")
_STYLE_TAG = re.compile(r"</?(?:[abipu]|em|strong|div|span|ins|small|font|center|img|details|summary|h[1-6])\b|<!--")
# The parser's own rules for links and pictures take a hundred steps for each bracket that is never closed.
_LINK = re.compile(r'(?<!\\)(!?)\[(?!dice\]|sum\])([^\[\]]{0,300}+)\]\((?:[^\s()]|\([^\s()]*+\))*+(?: "[^"()]*+")?\)')
_WIKI_LINK = re.compile(r"(!?)\[\[(?!dice\]|sum\])(?:[^\[\]|\r\n]{1,200}+\|)?([^\[\]|\r\n]{1,200}+)\]\]")
_ONLY_LINKS = re.compile(r"\[\[[^\[\]]++\]\](?:[ |·>/]++\[\[[^\[\]]++\]\])++")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_FORMULA = re.compile(r"\$(\w{1,6})\$")  # a number or a letter, set as mathematics
_BREAK_BEFORE_LABEL = re.compile(r"<br ?/?> *(?=<br|\*\*|<b>|<strong>|[A-Z][\w ]{0,30}:|[A-D][.)] )")
_TIMES = re.compile(r"(?<=[0-9\]])( ?)\*( ?)(?=[0-9\[])")  # as in [dice]*10, which is no emphasis
_MARKS = "*_`[<&\\!"
_FRONT_MATTER = re.compile(r"---[ \t]*[\r\n]+(?=\w+:)(?:(?:\w[\w-]*:|[ \t]|- )[^\r\n]*+[\r\n]++){1,60}?---")
_TITLE = re.compile(r"title: *[\"']?(.*?)[\"']? *")
# The parser leaves a wiki's italics, and the marks of an emphasis that runs over the end of a line.
_STRAY_MARK = re.compile(r"(?<!:)//|(?<![^\W_])[*_`]{1,3}(?=\S)|(?<=\S)[*_`]{1,3}(?![^\W_])")
_PICTURE = re.compile(r"!\[[^\]]*\]\(.*\)")
_IN_ITALICS = re.compile(r"\*[^*]+\*|_[^_]+_")
_FOOTNOTE = re.compile(r"(?:\*{1,3}|[†‡] ?)\w[^*]*")
_OPENS_ROW = re.compile(r"\||[0-9d–-]{1,7}\s\|\s")  # a row of Markdown may lack its first bar
_AFTER_NAME = re.compile(r"[.:]? +(?=[A-Z“\"])")

_PAGE_NUMBER = re.compile(r"[0-9]{1,3}")
_STAMP = re.compile(r".{0,60}\(Order #[0-9]+\)|Chapter [0-9]{1,2}:?|=* ?PAGE [0-9]{1,4} ?=*")
_SENTENCE_END = re.compile(r"[.!?][)”\"’]?$")
SMALL_WORDS = frozenset(
    "a an and as at but by for from in into of on or over the to upon with within without &".split()  # noqa: SIM905
)
FREE_MARKS = 24  # of Markdown in a line, besides one for every five letters
LONGEST_ROW, MOST_CELLS = 2_000, 8  # of a table whose cells are told apart
REPEATS = 3  # of a line beside page numbers, which make it a running head


def given_lines(text: str) -> list[str]:
    """Returns each line as it is, counted as `text_lines` counts them."""
    return _BREAK.split(text)


def text_lines(text: str) -> list[TextLine]:
    """Returns the lines that hold anything, with their ligatures mended."""
    text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    text = _AFTER_LIGATURE.sub("", _BROKEN.sub(lambda found: _MENDED[found[0]], text))
    lines, after_gap, above = list[TextLine](), False, ""
    given = _with_sure_bullets(_BREAK.split(_without_comments(_with_title_as_heading(text))))
    for number, marked in _parted_at_tags(_unbroken(given)):
        raw = _FORMULA.sub(r"\1", _WIKI_LINK.sub(lambda link: "" if link[1] else link[2], marked))
        words, depth = " ".join(raw.split()), 0
        is_sum = words.startswith("+ ") and not after_gap and bool(lines) and lines[-1].text[-1].isdigit()
        if _MARKED.search(words) and not (is_sum and words[2].islower()):  # "equal to 1" may wrap before its plus
            words, depth = _without_markdown(words)
        if words:
            opens, has_tab = after_gap or depth > 0 or raw.startswith("\t"), raw.rstrip(" ").endswith("\t")
            is_italic, is_footnote = bool(_IN_ITALICS.fullmatch(raw.strip())), bool(_FOOTNOTE.fullmatch(raw.strip()))
            is_caption = after_gap and is_italic and bool(_PICTURE.fullmatch(above))
            is_caption = is_caption or (not lines and bool(_ONLY_LINKS.fullmatch(marked.strip())))
            lines.append(
                TextLine(
                    number, words, opens, depth > 0, has_tab, _cells(raw), depth, is_caption, is_italic, is_footnote
                )
            )
        after_gap, above = not words, raw.strip()
    return lines


def _without_comments(text: str) -> str:
    """Takes out HTML's comments, which no reader of the page sees. Each line keeps its number."""
    closed, end, rest = text.rpartition("-->")  # a search past the last end would be slow
    return _COMMENT.sub(lambda comment: "".join(_BREAK.findall(comment[0])), closed + end) + rest


def _parted_at_tags(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Begins a new line at each <br> before a label, unless that is in a table's row."""
    for number, line in lines:
        for part in _BREAK_BEFORE_LABEL.split(line) if "<br" in line and not _OPENS_ROW.match(line) else (line,):
            yield number, part


def _with_sure_bullets(lines: Sequence[str]) -> list[str]:
    """Writes the mark of "- 10 minutes" as a bullet where other items show that it is no sign."""
    marked: list[str] = []
    for mark, group in groupby(((line, _ITEM.match(line)) for line in lines), lambda pair: pair[1] and pair[1][1]):
        items = list(group)
        is_list = mark and any(item and not item[2] for _, item in items)
        marked += [f"• {line[item.end() :]}" if is_list and item and item[2] else line for line, item in items]
    return marked


def _cells(line: str) -> Sequence[str]:
    between = "|" if _OPENS_ROW.match(line) else "\t"  # a browser copies a table's cells with tabs
    if between not in line or len(line) > LONGEST_ROW or not 0 < line.strip().count(between) <= MOST_CELLS:
        return ()
    cells = (one_line(cell) for cell in line.split(between) if cell.strip())
    return [_without_markdown(cell)[0] if _MARKED.search(cell) else cell for cell in cells]


def _with_title_as_heading(text: str) -> str:
    """Keeps only the title of the settings with which a blog's post begins. Each line keeps its number."""
    settings = _FRONT_MATTER.match(text)
    if settings is None:
        return text
    titles = (_TITLE.fullmatch(line[:300]) for line in _BREAK.split(settings[0]))
    return "\n".join(f"# {title[1]}" if title else "" for title in titles) + text[settings.end() :]


def _unbroken(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Numbers the lines, and joins one that ends in a soft hyphen to the next."""
    begun: list[str] = []
    for number, line in enumerate(lines, 1):
        if SOFT_HYPHEN not in line and not begun:
            yield number, line
        elif line.rstrip().endswith((SOFT_HYPHEN, f"{SOFT_HYPHEN}-")) and number < len(lines):
            begun.append(line.strip().removesuffix("-"))
        elif begun and not line.strip()[:1].isalpha():  # a page ends here, so the word is mended later
            yield number - len(begun), "".join(begun).replace(SOFT_HYPHEN, "") + "-"
            yield number, line.replace(SOFT_HYPHEN, "")
            begun = []
        else:
            yield number - len(begun), _SOFT.sub("", "".join([*begun, line.lstrip() if begun else line]))
            begun = []


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without text_join, an escaped mark stays a token of its own, and is not taken for a stray one.
    return MarkdownIt().disable(["text_join", "autolink", "link", "image"])


def _without_markdown(line: str) -> tuple[str, int]:
    """Returns the plain line, and its depth as a heading. A name in bold gets a colon, to part it from its text."""
    prefix = _PREFIX.match(line)
    if prefix is None or _RULE.fullmatch(line):
        return "", 0
    rest = _LINK.sub(lambda link: "" if link[1] else link[2], line[prefix.end() :].removesuffix("\\"))
    if sum(map(rest.count, _MARKS)) > FREE_MARKS + len(rest) // 5:  # it is no prose, and would be slow to parse
        return rest, len(prefix["heading"] or "")
    rest = _TIMES.sub(r"\1\\*\2", rest)
    tokens = _markdown().parseInline(rest)[0].children or []
    parts = list(map(_plain, tokens))
    text = "".join(parts)
    if rest.startswith(("**", "__")):
        end = next((at for at, token in enumerate(tokens) if token.type == "strong_close"), 0)
        name = "".join(parts[:end])
        if name and ": " not in name and (gap := _AFTER_NAME.match(text, len(name))):
            text = f"{name.removesuffix('.').removesuffix(':')}: {text[gap.end() :]}"
    elif prefix["bullet"] and not rest.startswith(("*", "_")):
        text = f"• {text}"
    return " ".join(text.split()), len(prefix["heading"] or "")


def _plain(token: "Token") -> str:
    if token.type == "text":
        return _STRAY_MARK.sub("", token.content).replace("|", " ")
    if token.type == "html_inline" and token.content.startswith(("<br>", "<br/", "<br ")):
        return " "
    return "" if token.type == "html_inline" and _STYLE_TAG.match(token.content) else token.content


def without_page_marks(
    lines: Sequence[TextLine], running_heads: Collection[str], awaits_number: re.Pattern[str]
) -> tuple[list[TextLine], list[TextLine]]:
    """Parts the text from its page numbers, running heads and watermarks.

    A bare number is text if it follows a line whose end `awaits_number`, and no other number is there to take.
    """
    numbers = {at for at, line in enumerate(lines) if _PAGE_NUMBER.fullmatch(line.text)}
    stamps = {at for at, line in enumerate(lines) if len(line.text) < 90 and _STAMP.fullmatch(line.text)}
    beside = {near for at in numbers | stamps for near in (at - 1, at + 1) if 0 <= near < len(lines)} - numbers
    titles = Counter(fold(lines[at].text) for at in beside if _may_be_running_head(lines[at].text))
    heads = {*map(fold, running_heads), *(title for title, count in titles.items() if count >= REPEATS)}
    marks = stamps | {at for at in beside if fold(lines[at].text) in heads and lines[at].text != "MAGIC"}
    kept: list[TextLine] = []
    removed: list[TextLine] = []
    for at, line in enumerate(lines):
        is_mark = at in marks
        if at in numbers:
            after = next((near for near in range(at + 1, min(at + 5, len(lines))) if near not in marks), None)
            has_other = after is not None and lines[after].text[0] in "0123456789—"
            is_awaited = bool(kept and awaits_number.search(kept[-1].text[-40:]))
            is_mark = not is_awaited or at + 1 in marks or has_other
        (removed if is_mark else kept).append(line)
    return kept, removed


def _may_be_running_head(text: str) -> bool:
    words = text.split()
    is_title = all(word.isalpha() and (word[0].isupper() or len(word) < 4) for word in words)
    return len(words) < 7 and is_title and text[0].isupper() and not text.isupper()


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-3:]))


def body(lines: Iterable[TextLine]) -> str:
    """Joins lines with a break between them, and two between paragraphs. A word that wrapped at its hyphen is whole."""
    return "".join(_with_breaks(lines)).strip()


def _with_breaks(lines: Iterable[TextLine]) -> Iterator[str]:
    last = ""
    for line in lines:
        if line.text.startswith("•") or (line.opens_paragraph and ends_sentence(last)):
            yield "\n\n"
        elif not (last.endswith("-") and last[-2:-1].isalnum()):
            yield "\n"
        yield (last := line.text)


def unwrapped(text: str) -> str:
    """Returns a `body` with a line for each paragraph."""
    return "\n".join(filter(None, (" ".join(part.split()) for part in text.split("\n\n"))))


def one_line(text: str) -> str:
    return " ".join(text.split())


def titled(name: str) -> str:
    """Gives a name in capitals, or with stray ones, the usual form. Any other stays as it is."""
    if not name.isupper() and not re.search(r"\b[A-Z]{2}[a-z]|\b[A-Z][a-z][A-Z][a-z]{1,2}\b", name):
        return name
    words = name.lower().split()
    return " ".join(word if at and word in SMALL_WORDS else _capital(word) for at, word in enumerate(words))


def _capital(word: str) -> str:
    if re.fullmatch(r"[ivx]{2,4}", word) and word != "vix":
        return word.upper()
    return re.sub(r"(?:^|(?<=[-(/]))\w", lambda found: found[0].upper(), word)
