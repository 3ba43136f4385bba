"""A handout holds only what players may know."""

import re

import pypdf
import pytest

import grimsheet
from grimsheet.core.model.story import StoryField
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record
from grimsheet.games import GAMES
from support.files import run
from support.night import Evening, portrait
from support.pdf import page_texts, pdf_text


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_it_has_the_name_and_the_looks_and_no_more(tmp_path, game):
    story = (StoryField(name="Looks", text="Ink on both hands"), StoryField(name="Background", text="A spy"))
    character = examples(game)[0].but(name="Bran", notes="Keeps the ferry", gm_notes="A ghoul", story=story)
    printed = grimsheet.write_pdf([character], tmp_path / "out.pdf", layout="handout", gm=True, current=True)
    assert pdf_text(tmp_path / "out.pdf") == "Bran Ink on both hands Page 1"
    assert not pypdf.PdfReader(tmp_path / "out.pdf").attachments
    assert not printed.has_gm_notes


def test_it_has_a_trade_and_a_voice_but_never_a_want(tmp_path):
    story = {"want": "The mill", "voice": "Hoarse", "looks": "Floury", "trade": "Miller"}
    miller = from_record({"game": "daemonia", "name": "Bran", "story": story})
    grimsheet.write_pdf([miller], tmp_path / "out.pdf", layout="handout", gm=True)
    assert pdf_text(tmp_path / "out.pdf") == "Bran Miller Floury Hoarse Page 1"


def test_nine_share_a_page_or_four_with_portraits(tmp_path):
    plain = [from_record({"game": "demon-lord", "name": f"Guest{number}"}) for number in range(10)]
    drawn = [character.but(name=f"Host{number}", portrait=portrait()) for number, character in enumerate(plain[:5])]
    grimsheet.write_pdf([*plain, *drawn], tmp_path / "out.pdf", layout="handout")
    counts = [(text.count("Host"), text.count("Guest")) for text in page_texts(tmp_path / "out.pdf")]
    assert counts == [(4, 0), (1, 0), (0, 9), (0, 1)]


@pytest.mark.parametrize(
    ("game", "item", "figure"),
    [
        ("demons-of-light", {"category": "armor", "defense": 3}, "Defense +3"),
        ("demon-lord", {"damage": "2d6", "finesse": True}, "2d6 · finesse"),
        ("daemonia", {"damage": "1d8 fire", "range": "close"}, "1d8 fire · close"),
    ],
)
def test_an_item_has_its_figures_and_text_but_no_owner_and_no_gm_notes(tmp_path, game, item, figure):
    item |= {"name": "Thornward", "text": "It hums.", "gm_notes": "Cursed"}
    owner = from_record({"game": game, "name": "Abbot", "inventory": [item, {"name": "Rope"}]})
    out = tmp_path / "out.pdf"
    grimsheet.write_pdf([owner, owner.but(name="Prior")], out, layout="items", gm=True, without=["Rope"])
    assert "Thornward" in pdf_text(out) and figure in pdf_text(out) and "It hums." in pdf_text(out)
    assert not re.search("Abbot|Cursed|Rope", pdf_text(out) + str(pypdf.PdfReader(out).metadata))
    assert not pypdf.PdfReader(out).attachments


def test_a_character_without_gear_is_told_so(tmp_path):
    with pytest.raises(grimsheet.GrimsheetError, match="no items"):
        grimsheet.write_pdf([from_record({"game": "daemonia"})], tmp_path / "out.pdf", layout="items")


def test_an_encounters_items_are_its_loot_and_its_foes_gear_and_not_the_partys(tmp_path):
    evening = Evening(GAMES["demon-lord"], town=1)
    evening.party[0] = evening.party[0].but(inventory=[{"name": "Heirloom"}])
    evening.guard = evening.guard.but(inventory=[{"name": "Whistle"}, {"name": "Crumb"}])
    file, out = evening.write(tmp_path / "ford.json"), tmp_path / "out.pdf"
    done = run("pdf", file, "-o", out, "--layout", "items", "--encounter", "Crypt", "--without", "Crumb", "--gm")
    assert done.exit_code == 0, done.output
    assert "Silver Key" in pdf_text(out) and "Whistle ×2" in pdf_text(out)
    assert not re.search("Heirloom|Crumb|abbot|Crypt", pdf_text(out))
