import json
import re
from pathlib import Path

import pytest

from grimsheet.files.characters import parse_characters
from grimsheet.games import GAMES
from grimsheet.text.words import fold

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_links_and_pictures_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#:]+)[)"#]', page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_picture_is_shown_and_is_drawn_by_a_script():
    shown = {name for page in PAGES for name in re.findall(r"images/([\w-]+)\.png", page.read_text(encoding="utf-8"))}
    scenes = (ROOT / "packaging" / "window_scenes.py").read_text(encoding="utf-8")
    drawn = {*re.findall(r'yield "([\w-]+)"', scenes), *(f"sheet-{game}" for game in GAMES)}
    assert shown == drawn == {path.stem for path in (ROOT / "docs" / "images").iterdir()}


def test_the_example_characters_load():
    blocks = [
        b for page in PAGES for b in re.findall(r"```json\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    ]
    assert len(blocks) >= 4
    for block in blocks:
        typed = json.loads(block)
        records = typed if isinstance(typed, list) else [typed]
        loaded = [(fold(character.game), character.name) for character in parse_characters(block.encode())]
        assert loaded == [(fold(record["game"]), record.get("name", "")) for record in records]
