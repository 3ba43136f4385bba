"""Commoners get a card for talking to them, minions a line each, and fighters keep their figures largest."""

import re
from itertools import pairwise
from random import Random

import pytest

import grimsheet
from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import offered
from grimsheet.core.model.creature import Creature
from grimsheet.files.characters import examples
from grimsheet.files.records import from_record
from grimsheet.games import GAMES
from support.night import generated
from support.pdf import Vocabulary, outside_margins, overlaps, page_count, pdf_text, word_boxes

EACH_GAME = pytest.mark.parametrize("game", GAMES, ids=GAMES)
STORY = {"want": "Wheat", "background": "Barges", "voice": "Velvet", "trade": "Tanner", "looks": "Lanky"}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


def npc(game, npc_type, **fields):
    typed = {"game": game, "name": "Odo", "played_by": "gm", "story": STORY, "gm_notes": "Smuggler", "quick": {}}
    return from_record(typed | {"npc_type": npc_type} | fields)


def words(path):
    return {word.text: word for word in reversed(word_boxes(path)[0].words)}


def height(word):
    return word.bottom - word.top


@EACH_GAME
@pytest.mark.parametrize("npc_type", ["commoner", "boss", None])
def test_each_line_of_the_story_stands_alone_and_in_one_order(game, npc_type, out):
    grimsheet.write_pdf([npc(game, npc_type)], out, layout="cards", gm=True)
    found = words(out)
    lines = [found[text] for text in ("Odo", "Tanner", "Lanky", "Velvet", "Wheat", "Smuggler")]
    assert all(upper.bottom <= lower.top + 1 for upper, lower in pairwise(lines))
    assert found["Barges"].top not in {line.top for line in lines}


@EACH_GAME
def test_a_commoners_figures_are_small_and_below_and_a_bosss_are_largest(game, out):
    stats = {GAMES[game].vitals.stats[0]: 77}
    grimsheet.write_pdf([npc(game, "commoner", quick={"stats": stats})], out, layout="cards", gm=True)
    found = words(out)
    assert height(found["77"]) < height(found["Tanner"]) and found["77"].top > found["Smuggler"].bottom
    grimsheet.write_pdf([npc(game, "boss", quick={"stats": stats})], out, layout="cards", gm=True)
    found = words(out)
    assert height(found["77"]) == max(map(height, found.values()))


def test_the_secret_is_for_the_gm_and_the_report_says_that_it_is_missing(out):
    printed = grimsheet.write_pdf([npc("demon-lord", "commoner")], out, layout="cards")
    assert "Velvet" in pdf_text(out) and "Smuggler" not in pdf_text(out)
    assert "secrets are left out" in printed.report
    assert "left out" not in grimsheet.write_pdf([npc("demon-lord", "commoner")], out, layout="cards", gm=True).report


@EACH_GAME
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_town_of_twelve_takes_three_pages(game, paper, out):
    town = generated(GAMES[game], 12, 1, "town", theme="townsfolk")
    grimsheet.write_pdf(town, out, layout="cards", gm=True, paper=paper)
    text = pdf_text(out)
    assert page_count(out) == 3 and not overlaps(out)
    assert all(person.gm_notes in text for person in town)


@EACH_GAME
@pytest.mark.parametrize("layout", ["cards", "encounter"])
def test_a_minion_is_one_line_and_what_they_share_is_said_once(game, layout, out):
    quick = {"attacks": ["Rake +2 (1d6)"], "abilities": ["Mob: they crowd in"]}
    minions = [npc(game, "minion", name=name, quick=quick, story={}) for name in ("Rat 1", "Rat 2", "Bat")]
    grimsheet.write_pdf(minions, out, layout=layout, share=True)
    (page,) = word_boxes(out)
    names, attacks = (
        [round(word.bottom) for word in page.words if word.text in texts] for texts in (("Rat", "Bat"), ("Rake",))
    )
    assert len(set(names)) == 3 and names == pytest.approx(attacks, abs=1)
    assert pdf_text(out).count("they crowd in") == 1


def test_a_minions_wounds_are_on_its_line(out):
    hurt = npc("demon-lord", "minion", quick={"stats": {"health": 40}}, play={"damage": 37})
    grimsheet.write_pdf([hurt], out, layout="cards", current=True)
    assert words(out)["37"].bottom == pytest.approx(words(out)["40"].bottom)


@EACH_GAME
@pytest.mark.parametrize("npc_type", ["commoner", "minion", "boss"])
@pytest.mark.parametrize("large", [False, True])
def test_nothing_that_the_gm_wrote_is_lost_from_an_overfull_card(game, npc_type, large, out):
    made = Vocabulary(Random(4))

    def overfull():
        story = {field: made.exactly(60) for field in ("trade", "voice", "want", "background")}
        quick = {"abilities": [f"{made.word()}: {made.exactly(40)}"], "attacks": [f"{made.exactly(4)} +1 (1d6)"]}
        texts = {"name": made.exactly(12), "gm_notes": made.exactly(400), "notes": made.exactly(90)}
        return npc(game, npc_type, story=story, quick=quick, **texts)

    grimsheet.write_pdf([overfull(), overfull()], out, layout="cards", gm=True, large=large, paper="letter")
    assert (made.missing_from(out), overlaps(out), outside_margins(out)) == ([], [], [])


@pytest.mark.parametrize("layout", ["sheet", "cards", "encounter", "phone"])
def test_no_threshold_of_demons_of_light_reads_as_a_fraction(layout, out):
    hero = examples(GAMES["demons-of-light"])[0]
    grimsheet.write_pdf([hero.but(attributes=hero.attributes.but(might=15), played_by="gm")], out, layout=layout)
    text = pdf_text(out)
    assert not re.search(r"[½¼] ?\d", text)
    assert "Fortunate 8, Perfect 4" in text or ("F8 P4" in text and "F Fortunate, P Perfect" in text)


@pytest.mark.parametrize("layout", ["sheet", "cards", "encounter", "phone", "roster", "night"])
def test_a_creature_that_has_a_difficulty_prints_no_level(layout, out):
    game = GAMES["demon-lord"]
    grimsheet.write_pdf([character_of(game, offered(game, Creature)[0])], out, layout=layout)
    text = pdf_text(out).lower()
    assert "difficulty" in text and "level" not in text
