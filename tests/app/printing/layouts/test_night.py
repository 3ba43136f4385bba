"""The night's packet: an overview, the fights, the cards, and the handouts on sheets of their own."""

import re
from dataclasses import replace
from functools import cache
from random import Random

import pypdf
import pytest

from grimsheet.encounters.encounter import Foes
from grimsheet.encounters.forecast.summary import forecast
from grimsheet.encounters.lineup import Lineup
from grimsheet.files.night import Night, make_night_pdf
from grimsheet.games import GAMES
from grimsheet.printing.contents.card_contents import card_contents, roll_and_damage
from grimsheet.printing.contents.figure_tables import party_tables
from grimsheet.printing.contents.printable import printable_of
from grimsheet.printing.options import Layout, PrintOptions
from support.files import run
from support.night import SILVER_KEY, Evening, generated
from support.pdf import Vocabulary, outside_margins, overlaps, page_texts, pdf_text

EACH_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
LORD = GAMES["demon-lord"]
BLANK = "This side is blank"
POTION = {"name": "Salve", "text": "It heals 1d6.", "heals": "1d6"}


@pytest.fixture
def packet(tmp_path):
    def printed(evening, *flags):
        out = tmp_path / "night.pdf"
        done = run("pdf", evening.write(tmp_path / "ford.json"), "-o", out, "--layout", "night", *flags)
        assert done.exit_code == 0, done.output
        printed.said = done.output
        return out

    return printed


@cache
def usual(game):
    return Evening(game)


def parts(path):
    """The page of each bookmark at the top level."""
    reader = pypdf.PdfReader(path)
    tops = (mark for mark in reader.outline if not isinstance(mark, list))
    return {mark.title: reader.get_destination_page_number(mark) + 1 for mark in tops}


@EACH_GAME
def test_it_has_each_part_in_order_and_the_overview_says_where(game, packet):
    evening = usual(game)
    out = packet(evening, "--gm")
    pages, at = page_texts(out), parts(out)
    assert list(at) == ["Overview", "Ambush", "Crypt", "Cards", "Handouts for the players"]
    assert all(member.name in pages[0] for member in evening.party) and "The dam is cut." in pages[0]
    assert f"begin on page {at['Handouts for the players']}." in pages[0]
    assert "They wait in the reeds." in pages[at["Ambush"] - 1]
    crypt = " ".join(pages[at["Crypt"] - 1 : at["Cards"] - 1])
    assert evening.boss.name in crypt and "Silver Key" in crypt and "It wakes the abbot." in crypt
    for person in evening.town:
        page = int(re.search(rf"{person.name} \D+(\d+)", pages[0])[1])
        assert person.name in pages[page - 1] and person.gm_notes in pages[page - 1]
    assert all(f"Page {number}" in text for number, text in enumerate(pages, 1) if BLANK not in text)
    assert (overlaps(out), outside_margins(out)) == ([], [])


def test_the_forecast_is_close_to_that_of_2000_fights(packet):
    crypt = page_texts(packet(usual(LORD), "--encounter", "Crypt"))[1].lower()
    played = forecast(Lineup(usual(LORD).crypt, {member.id: member for member in usual(LORD).characters}.get))
    wins = int(re.search(r"party wins [<>]?(\d+)%", crypt)[1])
    assert wins == pytest.approx(float(played.win) * 100, abs=8)


@pytest.mark.parametrize("town", [4, 8, 12])
def test_no_sheet_of_paper_has_a_handout_and_anything_else(town, packet):
    evening = Evening(LORD, town)
    out = packet(evening, "--gm")
    pages, first = page_texts(out), parts(out)["Handouts for the players"]
    assert first % 2 == 1 and all(BLANK in back for back in pages[first::2])
    handouts = " ".join(pages[first - 1 :: 2])
    assert all(person.name in handouts and person.gm_notes not in handouts for person in evening.town)
    assert "hums near the crypt" in handouts and evening.boss.name in handouts
    assert not re.search("abbot|Ford|Ambush|Crypt", handouts) and evening.minions[0].name not in handouts


def test_without_gm_it_has_no_secret_and_says_so_and_it_never_has_an_attachment(packet):
    evening = usual(LORD)
    text = pdf_text(packet(evening))
    assert not re.search("dam is cut|wakes the abbot", text)
    assert not any(npc.gm_notes in text for npc in (*evening.town, *evening.minions, evening.boss))
    assert "--gm includes them" in packet.said
    assert not pypdf.PdfReader(packet(evening, "--gm")).attachments


def test_encounters_are_chosen_in_order_and_the_others_foes_get_no_card(packet):
    evening = usual(LORD)
    assert list(parts(packet(evening, "--encounter", "crypt", "--encounter", "Ambush")))[1:3] == ["Crypt", "Ambush"]
    text = pdf_text(packet(evening, "--encounter", "Ambush"))
    assert evening.boss.name not in text and "Silver Key" not in text and evening.town[0].name in text


def test_parts_can_be_left_out(packet):
    without = [word for part in ("Forecast", "Loot", "Handouts", "Item handouts") for word in ("--without", part)]
    out = packet(usual(LORD), *without)
    assert list(parts(out))[-1] == "Cards" and not re.search("%|Silver Key", pdf_text(out))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["night", "--each"], "one file"),
        (["night", "--fillable"], "can be fillable"),
        (["night", "--encounter", "Crypz"], "Crypt"),
        (["cards", "--encounter", "Crypt", "--encounter", "Ambush"], "Only --layout night"),
    ],
)
def test_what_it_cannot_do_is_refused(flags, message, tmp_path):
    done = run("pdf", usual(LORD).write(tmp_path / "ford.json"), "-o", tmp_path / "out", "--layout", *flags)
    assert done.exit_code != 0 and message in done.output and not (tmp_path / "out").exists()


def test_a_fight_without_a_party_meets_the_campaigns_and_a_missing_foe_is_named(packet):
    evening = Evening(LORD, town=1)
    evening.ambush = evening.ambush.but(party=())
    evening.crypt = evening.crypt.but(foes=[Foes(creature="gone", name="Wight", members=evening.crypt.foes[0].members)])
    _, ambush, crypt, *_ = page_texts(packet(evening))
    assert evening.party[0].name in ambush and "%" in ambush
    assert "Wight (missing)" in crypt and "%" not in crypt


def test_forecasts_are_played_once_and_a_job_can_be_cancelled():
    evening, options = usual(LORD), PrintOptions(Layout.NIGHT)
    night, steps = Night.of(evening.characters, [evening.ambush, evening.crypt], [evening.campaign]), []
    with pytest.raises(ZeroDivisionError):
        make_night_pdf(night, options, lambda done, total: 1 / (done < 3))
    first = make_night_pdf(night, options, lambda done, total: steps.append(done / total))
    assert steps == sorted(steps) and steps[-1] == 1 and len(set(steps)) > 20
    played = dict(night.played)
    make_night_pdf(replace(night, npcs=()), replace(options, gm=True))
    assert len(played) == 2 and all(night.played[id] is figures for id, figures in played.items())
    assert make_night_pdf(replace(night, played={}), options).data == first.data


@EACH_GAME
@pytest.mark.parametrize("flags", [["--paper", "letter"], ["--paper", "a4", "--large"]], ids=["letter", "large"])
def test_nothing_is_lost_from_an_overfull_packet(game, flags, packet):
    made, evening = Vocabulary(Random(2)), Evening(game, town=2)
    evening.overfill(made)
    out = packet(evening, "--gm", *flags)
    assert (made.missing_from(out), overlaps(out), outside_margins(out)) == ([], [], [])
    at, pages = parts(out), page_texts(out)
    assert all(f"Page {number}" in pages[number - 1] for number in at.values())


@EACH_GAME
def test_each_players_sheet_begins_a_sheet_of_paper_and_has_no_secret(game, tmp_path):
    evening, out = usual(game), tmp_path / "night.pdf"
    party = [member.but(gm_notes="A changeling.", inventory=[SILVER_KEY], tags=["Doomed"]) for member in evening.party]
    mule = game.new(id="m", name="Tom", campaign="c", played_by="gm", gm_notes="A spy.", companion={"owner": "pc0"})
    night = replace(Night.of([*party, mule, *evening.town[:1]]), sheets=party)
    out.write_bytes(make_night_pdf(night, PrintOptions(Layout.NIGHT, gm=True)).data)
    pages, first = page_texts(out), parts(out)["Players’ sheets"]
    starts = [number for number, text in enumerate(pages, 1) if "Page 1 of" in text]
    assert starts[0] == first and [number % 2 for number in starts] == [1, 1, 1, 1]
    theirs = " ".join(pages[first - 1 :])
    assert "A changeling." in pages[0] and "Silver Key" in theirs and "Tom" in theirs
    assert not re.search("A changeling|wakes the abbot|Doomed|A spy", theirs)


def test_a_party_shares_a_table_though_only_some_have_dr():
    game = GAMES["daemonia"]
    bare = game.new(name="Bare", kind="hunter")
    armored = bare.but(name="Clad", adjustments=[{"stat": "dr", "add": 2}])
    party = [printable_of(game.evaluate(member), PrintOptions(Layout.NIGHT)) for member in (armored, bare)]
    (table,) = party_tables(party, large=False)
    clad, unclad = (dict(zip(table.headings, row, strict=True)) for row in table.rows)
    assert (clad["DR"], unclad["DR"], clad["Effect TD"], unclad["Effect TD"]) == ("2", "–", "10", "10")


def test_nothing_is_said_twice_or_under_two_names(packet):
    evening = Evening(LORD, town=1)
    evening.crypt = evening.crypt.but(loot={"inventory": [POTION]})
    out = packet(evening, "--gm")
    pages, at = [text.lower() for text in page_texts(out)], parts(out)
    card, ambush = pages[at["Cards"] - 1], pages[at["Ambush"] - 1]
    assert "· commoner" not in card and "wealth" not in card
    assert (roll_and_damage("+2", "1"), roll_and_damage("+2", "1d6")) == ("+2, damage 1", "+2 1d6")
    assert len(re.findall("(?<!gm )notes", ambush)) == 1 and "what happened" in ambush
    assert f"secret {evening.boss.gm_notes.lower()}" in " ".join(pages)
    assert pages[-1].count("1d6") == 1


def test_a_daemons_card_explains_its_dagger_though_its_only_other_skill_is_a_mastery():
    game = GAMES["daemonia"]
    bosses = generated(game, 30, 1, "boss", role="boss")
    cards = [repr(card_contents(printable_of(game.evaluate(boss), PrintOptions(Layout.CARDS)))) for boss in bosses]
    marked = [card for card in cards if "†" in card]
    assert marked and all("† first use in a queue" in card for card in marked)


def test_one_who_is_down_already_is_named_and_has_no_chance_of_going_down(packet):
    evening = Evening(LORD, town=1)
    fallen = evening.party[0]
    evening.party[0] = fallen.but(play=fallen.play.but(damage=LORD.evaluate(fallen)["health"]))
    page = page_texts(packet(evening, "--encounter", "Crypt"))[1]
    assert f"{fallen.name} is down already." in page and f"{fallen.name} >95%" not in page
