import json
import re
from dataclasses import replace
from random import Random

import pytest

import grimsheet
from grimsheet.content.catalog import offered, with_pack
from grimsheet.content.npcs.themes import Theme
from grimsheet.content.npcs.townsfolk import townsfolk
from grimsheet.content.packs import Pack
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.model.story import PERSON_LINES
from grimsheet.core.records.audience import Audience
from grimsheet.core.story_edits import line_of, write
from grimsheet.files.formats import write_characters
from grimsheet.files.table.npc_table import table_rows
from grimsheet.files.table.row_record import read_record
from grimsheet.games import GAMES
from grimsheet.generating.lines import rolled_again, with_lock
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.sharing.secrets import with_secrets_of
from grimsheet.sharing.view import hidden_from, seen_by
from support.files import run
from support.pdf import pdf_text

DEMON_LORD = GAMES["demon-lord"]
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
FLESH = re.compile(r"\b(beard|moustache|hair|teeth|skin|freckled|eyebrows?|sunburned|pox|scars?|yawns|gout)\b", re.I)
PACK = """
game = "demon-lord"
name = "Coast"
table = [
  { name = "Trades", rows = ["Whaler", "Pilot"] },
  { name = "Whaler's secret", rows = ["Has never seen a whale"] },
  { name = "Secrets", rows = ["Cannot swim"] },
  { name = "Dungeon secrets", rows = ["The third door is false"] },
  { name = "Looks", rows = ["Salt-stained"] },
  { name = "Voice", rows = ["You there!"] },
  { name = "Orc voice", rows = ["Growls"] },
  { name = "Want", rows = ["A fair wind"] },
]
"""


def town(game, count=24, seed=1, earlier=(), role="", theme="townsfolk", **traits):
    options = GeneratorOptions(game, range(1, 2), role, traits, theme=theme)
    return list(generate(options, count, Random(seed), earlier))


def people(*args, **kwargs):
    return [draft.sheet.character for draft in town(*args, **kwargs)]


def assert_fits(game, character):
    trades = townsfolk(game).trades
    trade = trades[line_of(character, "Trade").lower()]
    assert character.gm_notes in trade.lines["Secret"]
    for other in (other for other in trades.values() if other is not trade):
        assert not any(line_of(character, line) in texts for line, texts in other.lines.items())
    tools = {other.tool for other in trades.values()}
    assert [item.name for item in character.inventory if item.name in tools] == [trade.tool]
    if game.key != "daemonia":  # which has no professions
        skills = character.professions if game is DEMON_LORD else character.skills
        assert trade.name in [skill.name for skill in skills]
    assert game.evaluate(character).problems == ()


@each_game
@pytest.mark.parametrize("seed", range(4))
def test_two_dozen_townsfolk_fit_their_trades_and_repeat_no_line(game, seed):
    characters = people(game, seed=seed)
    for line in (*PERSON_LINES, "Background", "Personality"):
        assert len({line_of(character, line) for character in characters} - {""}) >= (
            24 if line in PERSON_LINES else 22
        )
    for character in characters:
        assert_fits(game, character)
        assert getattr(character, "kind", "hunter") == "hunter"


@each_game
def test_no_line_belongs_to_two_trades(game):
    texts = [text for trade in townsfolk(game).trades.values() for texts in trade.lines.values() for text in texts]
    assert len(texts) == len(set(texts))


@pytest.mark.parametrize("theme", ["", *(theme.name for theme in offered(DEMON_LORD, Theme))])
def test_a_clockwork_has_no_beard_in_any_theme(theme):
    for character in people(DEMON_LORD, 30 if theme in ("", "Townsfolk") else 13, theme=theme, ancestry="Clockwork"):
        assert not FLESH.search(" ".join(field.text for field in character.story))


@each_game
@pytest.mark.parametrize("theme", ["", "Cultists", "Nobles"])
def test_a_commoner_of_any_theme_has_all_lines_and_a_boss_a_want_and_a_voice(game, theme):
    commoners = people(game, role="commoner", theme=theme)
    assert all(line_of(character, line) for character in commoners for line in PERSON_LINES)
    assert len({character.gm_notes for character in commoners}) == 24
    (boss,) = people(game, 1, role="boss", theme=theme)
    assert [line for line in PERSON_LINES if line_of(boss, line)] == ["Looks", "Voice", "Want", "Secret"]


@each_game
def test_a_line_that_is_rolled_again_changes_and_still_fits(game):
    random = Random(2)
    for draft in town(game, 4):
        sheet = draft.sheet
        for line in PERSON_LINES * 3:
            character = rolled_again(sheet, line, random, set())
            changed = [name for name in PERSON_LINES if line_of(character, name) != line_of(sheet.character, name)]
            assert changed == [line] or (line == changed[0] == "Trade")
            assert_fits(game, character)
            sheet = game.evaluate(character)


@pytest.mark.parametrize("line", PERSON_LINES)
def test_a_locked_line_survives_a_roll_with_all_that_it_needs(line):
    old = [
        replace(draft, sheet=DEMON_LORD.evaluate(with_lock(draft.sheet.character, line, True)))
        for draft in town(DEMON_LORD, 12)
    ]
    new = people(DEMON_LORD, 12, seed=2, earlier=old)
    for before, after in zip((draft.sheet.character for draft in old), new, strict=True):
        assert (line_of(after, line), after.ancestry.name) == (line_of(before, line), before.ancestry.name)
        assert_fits(DEMON_LORD, after)
    assert len({line_of(character, "Trade") for character in new}) == 12


def test_a_packs_tables_supply_every_line(tmp_path):
    pack, out = tmp_path / "coast.toml", tmp_path / "out.json"
    pack.write_text(PACK)
    done = run("generate", "demon-lord", "--theme", "townsfolk", "--count", 40, "--pack", pack, "--seed", 1, "-o", out)
    assert (done.exit_code, done.stderr) == (0, "")
    for npc in json.loads(out.read_text(encoding="utf-8")):
        story = {field["name"]: field["text"] for field in npc["story"]}
        assert npc["gm_notes"] == {"Whaler": "Has never seen a whale", "Pilot": "Cannot swim"}[story["Trade"]]
        assert story["Voice"] == ("Growls" if npc["ancestry"]["name"] == "Orc" else "You there!")
        assert (story["Looks"], story["Want"]) == ("Salt-stained", "A fair wind")
        assert npc["professions"][0]["name"] == story["Trade"]


def test_a_themes_own_lines_beat_a_plain_table():
    game = with_pack(DEMON_LORD, Pack("demon-lord", "Mine").adding([RollTable(name="Looks", rows="Tall")]))
    assert {line_of(character, "Looks") for character in people(game, 3, theme="")} == {"Tall"}
    assert "Tall" not in {line_of(character, "Looks") for character in people(game, 3, theme="Bandits")}


def test_players_never_get_an_npcs_want_or_secret_but_keep_their_own_want():
    (npc,) = people(DEMON_LORD, 1)
    assert [field.name for field in seen_by(npc, Audience.TABLE).story] == ["Trade", "Looks", "Voice"]
    sent = seen_by(npc, Audience.OWNER)
    assert (line_of(sent, "Want"), sent.gm_notes) == ("", "") and "Want" in hidden_from(npc, Audience.OWNER)
    assert with_secrets_of(npc, sent).story == npc.story
    player = write(DEMON_LORD.new(), "Want", "Revenge")
    assert line_of(seen_by(player, Audience.OWNER), "Want") == "Revenge"


def test_a_table_of_secrets_or_wants_stays_out_of_a_players_pack():
    tables = [RollTable(name=name, rows="A row", story=True) for name in ("Midwife secrets", "Want", "Voice")]
    sent = seen_by(Pack("demon-lord", "Mine").adding(tables), Audience.OWNER)
    assert [table.name for table in sent.entries] == ["Voice"]


def test_a_trade_that_was_typed_over_leaves_no_tool_behind():
    (npc,) = people(DEMON_LORD, 1)
    rolled = rolled_again(DEMON_LORD.evaluate(write(npc, "Trade", "Cooper")), "Trade", Random(1), set())
    trade = townsfolk(DEMON_LORD).trades[line_of(rolled, "Trade").lower()]
    assert (rolled.professions[0].name, len(rolled.inventory)) == (trade.name, len(npc.inventory))
    assert rolled.inventory[-1].name == trade.tool


def test_an_npc_made_by_hand_gets_the_secret_of_its_trade():
    sheet = DEMON_LORD.evaluate(DEMON_LORD.new(played_by="gm", story={"trade": "midwife"}))
    secrets = townsfolk(DEMON_LORD).trades["midwife"].lines["Secret"]
    assert rolled_again(sheet, "Secret", Random(1), set()).gm_notes in secrets


@each_game
def test_a_spreadsheet_keeps_every_line_and_has_the_want_in_its_cell_alone(game, tmp_path):
    characters = people(game, 3)
    write_characters(characters, tmp_path / "town.csv")
    back = grimsheet.load(tmp_path / "town.csv")
    assert [(npc.story, npc.gm_notes) for npc in back] == [(npc.story, npc.gm_notes) for npc in characters]
    headings, row, *_ = table_rows(characters)
    want = line_of(characters[0], "Want")
    assert row[headings.index("Want")] == want and want not in repr(read_record(row[-1:], 10**6))


def test_a_typed_spreadsheet_gives_the_lines(tmp_path):
    (tmp_path / "town.csv").write_text("Game,Name,Level,Trade,Voice,Want\ndemon-lord,Nan,0,Midwife,Soft,A goat\n")
    (npc,) = grimsheet.load(tmp_path / "town.csv")
    assert [line_of(npc, line) for line in ("Trade", "Voice", "Want")] == ["Midwife", "Soft", "A goat"]


@pytest.mark.parametrize("layout", ["sheet", "cards", "handout"])
def test_only_the_gms_printout_has_the_want(layout, tmp_path):
    npc = write(people(DEMON_LORD, 1)[0], "Want", "Zanzibar")
    write_characters([npc], tmp_path / "npc.json")
    for flags, is_shown in (((), False), (("--gm",), layout != "handout")):
        assert run("pdf", tmp_path / "npc.json", "--layout", layout, *flags, "-o", tmp_path / "a.pdf").exit_code == 0
        assert ("Zanzibar" in pdf_text(tmp_path / "a.pdf")) == is_shown
