"""Reads PDFs back with poppler, which shares no code with what wrote them."""

import html
import re
import subprocess
from typing import NamedTuple

import pypdf

MARGIN = 12 * 72 / 25.4

_PAGE = re.compile(r'<page width="([\d.]+)" height="([\d.]+)">(.*?)</page>', re.DOTALL)
_WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>', re.DOTALL)


class Word(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float


class PdfPage(NamedTuple):
    width: float
    height: float
    words: list[Word]


def _pdftotext(path, *flags):
    command = ["pdftotext", "-enc", "UTF-8", *flags, str(path), "-"]
    return subprocess.run(command, check=True, capture_output=True).stdout.decode(
        errors="replace"
    )  # -bbox garbles emoji in the title


def page_texts(path):
    """Each page's words in the order in which they were drawn, one space apart."""
    return [" ".join(page.split()) for page in _pdftotext(path, "-raw").split("\f")[:-1]]


def pdf_text(path):
    """All the words, one space apart. A score reads as its label, then its value: "Defense 8"."""
    return " ".join(page_texts(path))


def page_count(path):
    return len(page_texts(path))


def word_boxes(path):
    """Each page's size, and its words with their boxes, in points from the top left."""
    return [
        PdfPage(
            float(width), float(height), [Word(html.unescape(w[4]), *map(float, w[:4])) for w in _WORD.findall(body)]
        )
        for width, height, body in _PAGE.findall(_pdftotext(path, "-bbox"))
    ]


def outside_margins(path):
    return [
        word
        for page in word_boxes(path)
        for word in page.words
        if min(word.left, word.top, page.width - word.right, page.height - word.bottom) < MARGIN - 0.1
    ]


def overlaps(path):
    """The pairs of words whose boxes cross."""
    pairs = []
    for page in word_boxes(path):
        words = sorted(page.words, key=lambda word: word.top)
        for at, one in enumerate(words):
            for other in words[at + 1 :]:
                if other.top >= one.bottom - 0.5:
                    break
                if min(one.right, other.right) - max(one.left, other.left) > 0.5:
                    pairs.append((one, other))
    return pairs


def form_fields(path):
    """Each field's value, by its full name."""
    return {name: field["/V"] for name, field in pypdf.PdfReader(path).get_fields().items() if "/V" in field}


def fill(path, values):
    """Types into the form, and saves it as a reader does: by adding to the file's end."""
    assert values.keys() <= form_fields(path).keys()
    writer = pypdf.PdfWriter(path, incremental=True)
    writer.update_page_form_field_values(None, values)
    writer.write(path)


class Vocabulary:
    """Hands out made-up words, no two alike, and remembers them so that a page can be searched for each."""

    def __init__(self, rng):
        self.rng = rng
        self.given = {}

    def word(self):
        while (word := "".join(self.rng.choices("abdegiklmnoprstuwéж", k=self.rng.randint(4, 8)))) in self.given:
            pass
        self.given[word] = None
        return word

    def exactly(self, count):
        return " ".join(self.word() for _ in range(count))

    def some(self, most):
        return self.exactly(self.rng.randint(1, most))

    def missing_from(self, path):
        found = set(re.findall(r"[^\W\d]+", pdf_text(path)))
        return [word for word in self.given if word not in found]
