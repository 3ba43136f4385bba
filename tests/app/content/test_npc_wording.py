import re
import tomllib
from importlib.resources import files
from random import Random

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import offered
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.wording import npc_wordings, worded_for
from grimsheet.content.story_tables import tables_for
from grimsheet.core.model.creature import Creature
from grimsheet.core.sheets.blocks import Tree
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.statblock.sections import in_brief, sections_of
from grimsheet.statblock.view import stat_block
from support.fights import built

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
YOU = re.compile(r"\b[Yy]ou(?:r|rs|rself)?\b(?! (?:Breath|Feet|feet|breath))")  # two talents have it in their names


def sheet_of(key, played_by="gm", **fields):
    return GAMES[key].evaluate(GAMES[key].new(played_by=played_by, **fields))


@pytest.mark.parametrize(
    ("key", "text", "worded"),
    [
        ("demon-lord", "While iron touches you, you are impaired.", "While iron touches them, they are impaired."),
        ("demon-lord", "With an action, heal your Healing Rate.", "With an action, they heal their Healing Rate."),
        ("demon-lord", "You cannot hear. Speed −2.", "They cannot hear. Speed −2."),
        ("demon-lord", "You took one deer too many.", "They took one deer too many."),
        ("daemonia", "Shut yourself in a tomb of bone.", "They shut themselves in a tomb of bone."),
        ("daemonia", "All light dies, and only you can see.", "All light dies, and only they can see."),
        ("daemonia", "Others resist your effects at −3.", "Others resist their effects at −3."),
        (
            "daemonia",
            "The first that they know of you is the wound.",
            "The first that a foe knows of them is the wound.",
        ),
    ],
)
def test_built_in_text_is_in_the_third_person_only_for_an_npc(key, text, worded):
    assert worded_for(sheet_of(key), text) == worded
    assert worded_for(sheet_of(key, "player"), text) == worded_for(sheet_of(key, None), text) == text


@pytest.mark.parametrize(
    "text", ["You owe me a goat.", "You cannot hear. Your ears are full of wax.", "Says “you lot”"]
)
def test_a_users_text_is_left_whole(text):
    sheet = sheet_of("demon-lord", story={"background": text}, inventory=[{"name": "Horn", "text": text}])
    assert repr(stat_block(sheet)).count(text) == 2


@each_game
def test_no_card_or_stat_block_of_an_npc_says_you(game):
    sheets = [game.evaluate(character_of(game, creature)) for creature in offered(game, Creature)]
    for role in (role for role in offered(game, Role) if not role.party):  # pregens are players'
        options = GeneratorOptions(game, range(1, game.character_type.levels[-1] + 1), role.name)
        sheets += [draft.sheet for draft in generate(options, 3, Random(1))]
    for sheet in sheets:
        shown = repr((stat_block(sheet), in_brief(sections_of(sheet, for_card=True).blocks)))
        assert not YOU.search(shown), shown


@each_game
def test_no_wording_mixes_up_they_and_them(game):
    slips = re.compile(r"\b(?:[Tt]hem (?:are|have|can|cannot|were)\b|(?:of|to|on|at|for|with|around|beside) they\b)")
    assert [text for text in npc_wordings(game).values() if slips.search(text) or YOU.search(text)] == []


def test_each_listed_wording_is_of_a_text_that_exists():
    listed = tomllib.loads((files("grimsheet_data") / "third-person.toml").read_text(encoding="utf-8"))
    assert listed.keys() <= {text for game in GAMES.values() for text in npc_wordings(game)}


@each_game
def test_a_starter_table_speaks_to_a_player_and_of_an_npc(game):
    for played_by, speaks_to in (("player", True), ("gm", False)):
        (table,) = tables_for(sheet_of(game.key, played_by), "Background")
        assert {bool(YOU.search(row.text)) for row in table.rows} == {speaks_to}


@pytest.mark.parametrize("text", ["You regain a finger.", "Bite a foe. If they fall, you regain 3 health each turn."])
def test_a_users_text_is_left_whole_though_it_shares_words_with_an_effect(text):
    assert worded_for(sheet_of("daemonia"), text) == text


@each_game
def test_every_built_in_entry_is_described_in_the_third_person(game):
    sheet = sheet_of(game.key)
    for entry in (entry for entry_type in game.entry_types for entry in offered(game, entry_type)):
        assert not YOU.search(worded_for(sheet, entry.describe(game.stats))), entry.name


@pytest.mark.parametrize("edition", ["released", "preview"])
def test_both_editions_wordings_are_in_the_third_person(edition):
    record = {"ancestry": "Dwarf", "level": 1, "novice_path": "Warrior", "options": {"edition": edition}}
    sheet = GAMES["demon-lord"].evaluate(built("demon-lord", "Orsa", played_by="gm", **record))
    shown = repr(sections_of(sheet).blocks)
    assert f"Their weapon attacks have 1 {'boon' if edition == 'released' else 'asset'}." in shown
    assert not YOU.search(shown)


@each_game
def test_no_full_sheet_of_an_npc_says_you(game):
    options = GeneratorOptions(game, range(1, game.character_type.levels[-1] + 1))
    for draft in generate(options, 12, Random(2)):
        blocks = [block for block in sections_of(draft.sheet).blocks if not isinstance(block, Tree)]
        assert not YOU.search(repr(blocks).replace("Push your Luck", ""))  # the game's own term
