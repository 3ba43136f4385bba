"""Reads the manual: the README and the pages of docs/, which a package carries in grimsheet_data/manual."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

from markdown_it import MarkdownIt

from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import searchable

README = "README.md"
EXCERPT_LEAD = 24  # letters before the word that was found


@dataclass(frozen=True)
class Section:
    """A heading and the text up to the next."""

    page: str
    anchor: str
    title: str
    level: int
    text: str

    @property
    def address(self) -> str:
        """As a link in docs/ would write it: "play.md#rolling"."""
        return f"{self.page}#{self.anchor}"


@dataclass(frozen=True)
class Page:
    name: str
    folder: Path  # where its pictures' paths start
    html: str
    sections: tuple[Section, ...]

    @property
    def title(self) -> str:
        return self.sections[0].title


def manual_folder() -> Path:
    package = Path(str(files("grimsheet_data")))
    packed = package / "manual"
    return packed if packed.is_dir() else package.parents[1]  # a checkout


def parse(name: str, markdown: str, folder: Path) -> Page:
    parser = MarkdownIt("commonmark").enable("table")
    tokens = parser.parse(markdown)
    headings: list[tuple[str, str, int]] = []
    texts: list[list[str]] = []
    for at, token in enumerate(tokens):
        words = "".join(child.content or " " * ("break" in child.type) for child in token.children or ())
        if at and tokens[at - 1].type == "heading_open":
            opening = tokens[at - 1]
            anchor = _anchor(words, {one[0] for one in headings})
            opening.attrSet("id", anchor)
            headings.append((anchor, words, int(opening.tag[1])))
            texts.append([])
        elif texts and token.type in ("inline", "fence", "code_block"):
            texts[-1].append(words or token.content)
    sections = [
        Section(name, *heading, " ".join(" ".join(text).split())) for heading, text in zip(headings, texts, strict=True)
    ]
    html = parser.renderer.render(tokens, parser.options, {})
    return Page(name, folder, html, tuple(sections or [Section(name, "", name, 1, "")]))


def _anchor(heading: str, taken: set[str]) -> str:
    """The anchor that GitHub gives a heading, so that the same links work in both places."""
    plain = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
    numbered = (f"{plain}-{number}" for number in range(1, len(taken) + 1))
    return next(one for one in (plain, *numbered) if one not in taken)


@cache
def read_manual() -> dict[str, Page]:
    """The pages by file name: those of the README's table in its order, then any others in docs/, then the README."""
    folder = manual_folder()
    try:
        paths = [*sorted((folder / "docs").glob("*.md")), folder / README]
        texts = {path: path.read_text(encoding="utf-8") for path in paths}
    except OSError as error:
        raise GrimsheetError(f"The manual cannot be read: {error.filename}: {error.strerror}.") from error
    table = "".join(line for line in texts[folder / README].splitlines() if line.startswith("|"))
    listed = re.findall(r"\(docs/([\w-]+\.md)", table)
    paths.sort(key=lambda path: listed.index(path.name) if path.name in listed else len(listed))
    return {path.name: parse(path.name, texts[path], path.parent) for path in paths}


def search(pages: dict[str, Page], typed: str) -> list[Section]:
    """The sections that have every typed word, those with the words in their heading first."""
    words = searchable(typed).split()
    found = []
    for page in pages.values():
        for section in page.sections:
            title, text = searchable(section.title), searchable(f"{page.title} {section.text}")
            if all(word in title or word in text for word in words):
                found.append((sum(word not in title for word in words), " ".join(words) not in text, section))
    return [section for *_, section in sorted(found, key=lambda one: one[:2])]


def excerpt(section: Section, typed: str) -> str:
    """The section's text from just before the first typed word."""
    match = re.search("|".join(map(re.escape, typed.split())), section.text, re.IGNORECASE)
    if match is None or match.start() <= EXCERPT_LEAD:
        return section.text
    return "…" + section.text[section.text.rfind(" ", 0, match.start() - EXCERPT_LEAD // 2) + 1 :]
