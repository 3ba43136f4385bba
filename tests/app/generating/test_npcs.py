import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

import grimsheet
from grimsheet.content.catalog import offered
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.with_own import WithOwn
from grimsheet.core.model.entry import Entry
from grimsheet.files.records import from_record, to_record
from grimsheet.games import GAMES, evaluate
from grimsheet.games.daemonia.terms import Intelligence, Kind, Size
from grimsheet.games.demon_lord import rule_tables
from grimsheet.generating.batch import copies
from grimsheet.generating.finishing import finish, fitting_roles
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold
from support import walks
from support.files import run
from support.pdf import page_count, pdf_text

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
ROLES = [(game, role.name) for game in GAMES.values() for role in offered(game, Role) if not role.party]


def made(game, count, level=1, seed=1, **order):
    game = GAMES.get(game, game)
    return [
        one.sheet for one in generate(GeneratorOptions(game, range(level, level + 1), **order), count, Random(seed))
    ]


@pytest.mark.parametrize(("game", "role"), ROLES, ids=[f"{game.key} {role}" for game, role in ROLES])
def test_an_npc_of_any_role_and_level_is_legal_finished_and_ready_to_play(game, role):
    for level in game.character_type.levels:
        traits = {"edition": ("preview", "released")[level % 2]} if game.key == "demon-lord" else {}
        (sheet,) = made(game, 1, level, f"{role} {level}", role=role, traits=traits)
        character = sheet.character
        assert (character.level, sheet.problems) == (level, ())
        assert character.name and character.inventory and role in character.tags
        assert bool(character.gm_notes) == (role != "Minion")
        assert from_record(to_record(character)) == character


@each_game
def test_a_hundred_differ(game):
    sheets = made(game, 100)
    assert len({sheet.name for sheet in sheets}) >= 95
    assert len({tuple(sheet[key] for key in (*sheet.attributes, *sheet.key_stats)) for sheet in sheets}) >= 40


@each_game
def test_roles_name_only_what_the_game_has(game):
    known = {fold(one.name) for kind in game.entry_types for one in offered(game, kind) if isinstance(one, Entry)}
    known |= {fold(word) for words in (Kind, Size, Intelligence) for word in words}
    roles = offered(game, Role)
    assert len(roles) >= 4
    for role in roles:
        names = [*role.favors, *(name for kit in role.gear for name in (*kit.one_of, *kit.beside))]
        assert [name for name in names if fold(name) not in known and not rule_tables.of_any_edition(name)] == []
        assert set(role.attributes) <= set(game.vitals.attributes)


@pytest.mark.parametrize(
    ("game", "role", "best", "worse"),
    [
        ("demons-of-light", "brute", "might", "will"),
        ("demons-of-light", "caster", "will", "agility"),
        ("demon-lord", "brute", "strength", "intellect"),
        ("demon-lord", "caster", "intellect", "strength"),
        ("daemonia", "brute", "wrath", "malice"),
        ("daemonia", "caster", "depravity", "resilience"),
    ],
)
def test_an_npc_is_built_for_its_role(game, role, best, worse):
    sheets = made(game, 8, 3, role=role)
    assert sum(sheet[best] - sheet[worse] for sheet in sheets) >= 2 * len(sheets)
    assert all(bool(sheet.character.spells) == (role == "caster") for sheet in sheets)


def test_daemons_unless_the_role_says_hunter_and_as_they_were_asked_for():
    assert {sheet.character.kind for sheet in made("daemonia", 10)} == {"daemon"}
    assert {sheet.character.kind for sheet in made("daemonia", 2, role="hunter")} == {"hunter"}
    asked = {"Size": "smoll", "intelligence": "high-iq", "metamorphosis": "PERIERTUS"}
    assert {sheet.summary for sheet in made("daemonia", 5, traits=asked)} == {"Smoll High IQ daemon of Periertus"}
    assert {sheet.character.intelligence for sheet in made("daemonia", 5, traits={"size": "humongous"})} == {"beast"}


@each_game
def test_a_seed_gives_the_same_npcs_in_a_new_process_that_loads_no_qt_or_sqlmodel(game, tmp_path):
    arguments = ["generate", game.key, "--count", "5", "--level", "1-6", "--seed", "7", "-o"]
    script = (
        "import sys; from grimsheet_ui.cli import grimsheet; grimsheet(sys.argv[1:], standalone_mode=False); "
        "assert not {'PySide6', 'sqlmodel'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script, *arguments, tmp_path / "a.json"], check=True)
    run(*arguments, tmp_path / "b.json")
    run(*arguments, tmp_path / "c.json", "--seed", "8")
    assert (
        (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes() != (tmp_path / "c.json").read_bytes()
    )
    assert len({one.level for one in grimsheet.load(tmp_path / "a.json")}) > 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("demons-of-lite", 'Did you mean "demons-of-light"?'),
        ("daemonia --level 13", "Daemonia has levels 1 to 12."),
        ("daemonia --level high", "neither a level nor a range"),
        ("daemonia --role bruet", 'Did you mean "Brute"?'),
        ("daemonia --count 50001", "50000"),
        ("daemonia --with size=small", 'Did you mean "Smoll"?'),
        ("daemonia --with size=humongous --with intelligence=percipient", "Only a beast can be Humongous."),
        ("daemonia --role hunter --with size=smoll", '"size" is not something that can be chosen'),
    ],
)
def test_a_wrong_order_is_refused_and_writes_nothing(arguments, message, tmp_path):
    done = run("generate", *arguments.split(), "-o", tmp_path / "out.json")
    assert done.exit_code and message in done.stderr and not (tmp_path / "out.json").exists()


@each_game
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_twelve_of_level_1_fit_on_three_pages_of_cards(game, paper, tmp_path):
    traits = {"edition": "released"} if game.key == "demon-lord" else {}
    sheets = made(game, 12, seed=paper, traits=traits)
    grimsheet.write_pdf([sheet.character for sheet in sheets], tmp_path / "a.pdf", layout="cards", paper=paper)
    assert page_count(tmp_path / "a.pdf") == 3
    assert all(sheet.name in pdf_text(tmp_path / "a.pdf") for sheet in sheets)


@each_game
def test_a_re_roll_keeps_what_is_locked_and_nothing_else(game):
    order = GeneratorOptions(game, range(2, 6))
    first = list(generate(order, 4, Random(1)))
    locks = [{"locked": True}, {"name_locked": True}, {"attributes_locked": True}, {}]
    second = list(generate(order, 4, Random(2), [replace(one, **lock) for one, lock in zip(first, locks, strict=True)]))
    old, new = ([one.sheet for one in drafts] for drafts in (first, second))
    assert [a.character == b.character for a, b in zip(old, new, strict=True)] == [True, False, False, False]
    assert [a.name == b.name for a, b in zip(old, new, strict=True)] == [True, True, False, False]
    assert [new[2][key] for key in new[2].attributes] == [old[2][key] for key in old[2].attributes]
    assert [sheet.problems for sheet in new] == [()] * 4


@each_game
def test_finishing_keeps_every_choice_and_breaks_no_rule(game):
    for seed in range(12):
        before = evaluate(walks.wander(game.key, Random(seed), seed * 2))
        after = evaluate(finish(before, Random(seed)))
        for field, value in vars(before.character).items():
            if isinstance(value, tuple) and field not in ("increases", "corruptions"):
                assert {getattr(one, "name", one) for one in value} <= {
                    getattr(one, "name", one) for one in getattr(after.character, field)
                }, (seed, field)
        assert {one.code for one in after.problems} <= {one.code for one in before.problems}, seed


@pytest.mark.parametrize(
    ("record", "role"),
    [
        ({"game": "demons-of-light", "level": 4, "classes": ["Hexer"], "attributes": {"will": 16}}, "Caster"),
        ({"game": "demon-lord", "level": 7, "ancestry": "Dwarf", "novice_path": "Priest"}, "Healer"),
        ({"game": "daemonia", "level": 9, "kind": "hunter", "points": {"charisma": 4}}, "Hunter Houndmaster"),
        ({"game": "daemonia", "level": 6, "intelligence": "high-iq", "points": {"malice": 4}}, "Leader"),
    ],
)
def test_a_half_built_character_is_finished_as_what_it_resembles(record, role):
    sheet = evaluate(from_record(record | {"name": "Mine", "inventory": ["Rope"]}))
    assert fitting_roles(sheet)[0].name == role
    done = finish(sheet, Random(1))
    assert (evaluate(done).problems, done.name, done.inventory) == ((), "Mine", sheet.character.inventory)


def test_the_users_own_entries_are_drawn_on_without_what_is_personal():
    blade = {"name": "Moon Blade", "damage": "1d8", "notes": "My mother's", "quantity": 2}
    owner = from_record({"game": "demons-of-light", "inventory": [blade], "skills": ["Bell Ringing"]})
    sheets = made("demons-of-light", 20, content=WithOwn([owner]))
    blades = [item for sheet in sheets for item in sheet.character.inventory if item.name == "Moon Blade"]
    assert {(item.notes, item.quantity) for item in blades} == {("", 1)}
    assert any(skill.name == "Bell Ringing" for sheet in sheets for skill in sheet.character.skills)


def test_own_content_that_leads_nowhere_is_passed_over_unless_asked_for():
    owner = from_record({"game": "daemonia", "corruptions": [{"metamorphosis": {"name": "Void", "health": 5}}]})
    content = WithOwn([owner])
    assert [sheet.problems for sheet in made("daemonia", 8, content=content)] == [()] * 8
    with pytest.raises(GrimsheetError, match=r'No legal level 1 Brute with "Void" can be made\. Spend 2 skill points'):
        made("daemonia", 1, role="brute", traits={"metamorphosis": "Void"}, content=content)


def test_copies_are_numbered_on_and_unwounded():
    ghoul = from_record({"game": "demons-of-light", "name": "Ghoul 2", "play": {"damage": 3}})
    new = list(copies([ghoul], 2, ["Ghoul 2", "ghoul 9", "Ghoul King 40"]))
    assert [(one.name, one.play.damage) for one in new] == [("Ghoul 10", 0), ("Ghoul 11", 0)]


def test_an_npc_learns_no_spell_that_is_only_a_name():
    names = {spell.name for sheet in made("demon-lord", 40, 5, role="Caster") for spell in sheet.character.spells}
    assert len(names) > 10
    assert not names & {"Direct Wind", "Flensing Wind", "Desire's End"}


def test_a_mixed_band_is_made_even_if_no_role_is_meant_for_one():
    def apart(game, entry_type):
        return [one.but(mixed=False) if entry_type is Role else one for one in offered(game, entry_type)]

    assert [sheet.problems for sheet in made("demons-of-light", 2, content=apart)] == [(), ()]
