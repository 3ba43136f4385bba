"""Reads the manual: docs/README.md and the pages that it lists. A package carries them in grimsheet_data/manual."""

import re
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

from grimsheet.frozen import frozen
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import searchable

CONTENTS = "README.md"
EXCERPT_LEAD = 24  # letters before the word that was found

_PARSER = MarkdownIt("commonmark").enable("table")


@frozen
class ManualSection:
    """A heading of the manual, with its text up to the next heading."""

    page: str
    anchor: str
    title: str
    level: int
    text: str

    @property
    def address(self) -> str:
        """Returns the section's address as a link in docs/ would write it, such as "play.md#rolling"."""
        return f"{self.page}#{self.anchor}"


@frozen
class ManualPage:
    """A page, which is parsed only when it is shown or searched."""

    name: str
    markdown: str
    folder: Path  # where its pictures' paths start

    @cached_property
    def _parsed(self) -> tuple[str, list[ManualSection]]:
        return _parse(self.name, self.markdown)

    @property
    def html(self) -> str:
        return self._parsed[0]

    @property
    def sections(self) -> list[ManualSection]:
        return self._parsed[1]

    @cached_property
    def heading(self) -> ManualSection:
        """Returns the first section without its text."""
        return _parse(self.name, self.markdown.partition("\n")[0])[1][0]

    @property
    def title(self) -> str:
        return self.heading.title


def manual_folder() -> Path:
    package = Path(str(files("grimsheet_data")))
    packed = package / "manual"
    return packed if packed.is_dir() else package.parents[1] / "docs"  # a checkout


def _parse(name: str, markdown: str) -> tuple[str, list[ManualSection]]:
    """Returns a page's HTML and its sections."""
    tokens = _PARSER.parse(markdown)
    headings: list[tuple[str, str, int]] = []
    texts: list[list[str]] = []
    for at, token in enumerate(tokens):
        words = "".join(child.content or " " * ("break" in child.type) for child in token.children or ())
        if at and tokens[at - 1].type == "heading_open":
            opening = tokens[at - 1]
            anchor = _anchor(words, {earlier[0] for earlier in headings})
            opening.attrSet("id", anchor)
            headings.append((anchor, words, int(opening.tag[1])))
            texts.append([])
        elif texts and token.type in ("inline", "fence", "code_block"):
            texts[-1].append(words or token.content)
    sections = [
        ManualSection(name, *heading, " ".join(" ".join(text).split()))
        for heading, text in zip(headings, texts, strict=True)
    ]
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return html, sections or [ManualSection(name, "", name, 1, "")]


def _anchor(heading: str, taken: set[str]) -> str:
    """Returns the anchor that GitHub gives a heading, so that the same links work in both places."""
    plain = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
    numbered = (f"{plain}-{number}" for number in range(1, len(taken) + 1))
    return next(anchor for anchor in (plain, *numbered) if anchor not in taken)


def under_heading(markdown: str, anchor: str) -> list[str]:
    """Returns the lines under the second-level heading that has this anchor, up to the next such heading."""
    lines = markdown.split("\n")
    headings = [
        (_anchor(words.content, set()), opening.map)
        for opening, words in pairwise(_PARSER.parse(markdown))
        if opening.type == "heading_open" and opening.tag == "h2" and opening.map
    ]
    for (found, span), (_, following) in pairwise([*headings, ("", [len(lines)])]):
        if found == anchor:
            return lines[span[1] : following[0]]
    return []


def _linked_in_tables(markdown: str) -> list[str]:
    """Returns the names of the files that the cells of tables link to, in order."""
    cells = (cell for opening, cell in pairwise(_PARSER.parse(markdown)) if opening.type == "td_open")
    links = (child for cell in cells for child in cell.children or () if child.type == "link_open")
    return [Path(urlsplit(str(link.attrs["href"])).path).name for link in links]


@cache
def read_manual() -> dict[str, ManualPage]:
    """Returns the contents page and those that its table links to, by file name. The rest of docs/ is for developers.

    Raises GrimsheetError if a page cannot be read.
    """
    folder = manual_folder()
    try:
        names = [CONTENTS, *_linked_in_tables((folder / CONTENTS).read_text(encoding="utf-8"))]
        return {name: ManualPage(name, (folder / name).read_text(encoding="utf-8"), folder) for name in names}
    except OSError as error:
        raise GrimsheetError(f"The manual cannot be read: {error.filename}: {error.strerror}.") from error


def search(pages: dict[str, ManualPage], typed: str) -> list[ManualSection]:
    """Returns the sections that have every typed word. Those with the words in their heading come first."""
    words = searchable(typed).split()
    found = []
    for page in pages.values():
        for section in page.sections:
            title, text = searchable(section.title), searchable(f"{page.title} {section.text}")
            if all(word in title or word in text for word in words):
                found.append((sum(word not in title for word in words), " ".join(words) not in text, section))
    return [section for *_, section in sorted(found, key=lambda hit: hit[:2])]


def excerpt(section: ManualSection, typed: str) -> str:
    """Returns the section's text from just before the first typed word."""
    match = re.search("|".join(map(re.escape, typed.split())), section.text, re.IGNORECASE)
    if match is None or match.start() <= EXCERPT_LEAD:
        return section.text
    return "…" + section.text[section.text.rfind(" ", 0, match.start() - EXCERPT_LEAD // 2) + 1 :]
