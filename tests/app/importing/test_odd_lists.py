"""Lists and PDFs as people really have them."""

import json

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.core.actions.dice import Dice, find, parse
from grimsheet.games import GAMES
from support.files import run
from support.foundry import shield
from support.packs import catalog, refusal, saved, stored_packs
from support.shop_pdf import shop_pdf

WICK = {"name": "Wick", "tradition": "Fire", "type": "Attack", "rank": 2}
GUST = {"name": "Squall", "tradition": "Air", "type": "Utility", "rank": 1}


def entries(game="demon-lord"):
    return {name: list(pack.entries) for name, pack in stored_packs(game).items()}


def names(game="demon-lord"):
    return {pack: sorted(entry.name for entry in some) for pack, some in entries(game).items()}


def test_an_odd_attack_is_kept_as_text_by_every_command(tmp_path):
    rows = [
        {"id": 1, "name": "Heron", "difficulty": 10, "health": 18, "attackOptions": "Beak +2 (1W6)", "lair": "Fens"},
        {"id": 2, "name": "Wisp", "difficulty": 5, "health": 5, "attackOptions": "Glow They stray.\nZap +1 (1d3)"},
    ]
    path = saved(tmp_path / "foes.json", json.dumps(rows))
    for command in (("calc",), ("statblock",), ("import",), ("pack", "import")):
        assert '"Glow They stray." is kept in the text' in run(*command, path).stderr
    heron, wisp = entries()["foes"]
    assert [attack.damage for attack in (*heron.quick.attacks, *wisp.quick.attacks)] == ["1d6", "1d3"]
    assert (wisp.text, wisp.unread) == ("Attack Options: Glow They stray.", ("Glow They stray.",))


@pytest.mark.parametrize(
    ("file", "text", "expected"),
    [
        ("a.json", json.dumps({"spells": [WICK, GUST]}), ["Squall", "Wick"]),
        ("a.json", json.dumps(WICK), ["Wick"]),
        ("a.jsonl", f"{json.dumps(WICK)}\r\n\r\n{json.dumps(GUST)}\r\n", ["Squall", "Wick"]),
        ("a.json", json.dumps([WICK | {"name": "\x1b[1;31mWick\x1b[0m"}]), ["Wick"]),
        ("a.csv", "\x1b[1mName\x1b[0m,Tradition,Rank\n\x1b[31mWick\x1b[0m,Fire,2\n", ["Wick"]),
    ],
)
def test_each_form_of_a_list_comes_in(tmp_path, file, text, expected):
    run("pack", "import", saved(tmp_path / file, text))
    assert names() == {"a": expected}


def test_a_character_that_lacks_its_game_is_still_told_so(tmp_path):
    assert "game: this is required" in refusal("calc", saved(tmp_path / "a.json", '{"name": "Vex", "levl": 3}'))


def test_a_folder_of_lone_entries_is_one_pack(tmp_path):
    folder = tmp_path / "mine"
    (folder / "tool").mkdir(parents=True)
    path = {"name": "Clerk", "type": "expert", "level3": {"health": 3}, "level6": {"health": 3}}
    for entry in (WICK, GUST, path):
        saved(folder / f"{entry['name']}.json", json.dumps(entry))
    saved(folder / "tool" / "package.json", '{"name": "tool", "version": "1.0", "description": "Mine"}')
    assert "Skipped" in run("pack", "import", folder).stderr
    assert {(entry.kind, entry.name) for entry in entries()["mine"]} == {
        ("spell", "Wick"),
        ("spell", "Squall"),
        ("path", "Clerk"),
    }


def test_two_books_lists_of_one_file_name_stay_apart(tmp_path):
    for book, row in (("one", "Air,Utility,1,Mist."), ("two", "Shadow,Attack,4,")):
        (tmp_path / "books" / book).mkdir(parents=True)
        saved(tmp_path / "books" / book / "spells.csv", f"Name,Tradition,Type,Rank,Description\nFog Door,{row}\n")
    run("pack", "import", tmp_path / "books")
    found = {pack: (spell.tradition, spell.rank, spell.text) for pack, (spell,) in entries().items()}
    assert found == {"one spells": ("Air", 1, "Mist."), "two spells": ("Shadow", 4, "")}


def test_a_shield_in_two_folders_is_one_item(tmp_path):
    folders = [tmp_path / "core" / name for name in ("armor", "weapons")]
    for folder, half in zip(folders, shield(), strict=True):
        folder.mkdir(parents=True)
        saved(folder / "shield.json", json.dumps(half))
    run("pack", "import", *folders)
    (both,) = entries()["core"]
    assert both.defense and both.damage


def test_dice_of_other_languages(tmp_path):
    assert parse("1k6 + 2") == parse("W6+2") == find("1W6+2 Wucht") == Dice((6,), 2)
    assert find("bitten by K9") is None
    path = saved(tmp_path / "a.csv", "Name,Category,Damage\nBosak,Melee,1k6+2\n")
    run("pack", "import", path, "--game", "demon-lord")
    assert catalog("demon-lord", "item")["Bosak"]["damage"] == "1d6+2"


@pytest.mark.parametrize("size", ["2026-01-02", "2-Jan", "Jan-02", "01. Feb", "1/2/2026", "46024"])
def test_a_size_that_became_a_date_is_named(tmp_path, size):
    path = saved(tmp_path / "a.csv", f"Game,Name,Difficulty,Size\ndemon-lord,Imp,1,{size}\ndemon-lord,Ogre,9,1/2\n")
    assert "made a date of it" in refusal("calc", path)
    assert "made a date of it" in run("pack", "import", path, "--kind", "creature").stderr
    imp, ogre = entries()["a"]
    assert (imp.unread, imp.quick.size != size, ogre.unread) == ((size,), True, ())


def test_a_game_column_says_the_game_and_is_no_text(tmp_path):
    path = saved(tmp_path / "a.csv", "Game,Name,HP,Attacks\nDemons of Light,Imp,4,Bite +9 (1d4)\n")
    run("pack", "import", path, "--kind", "creature")
    assert entries("demons-of-light")["a"][0].text == ""
    assert "this is not Daemonia" in refusal("pack", "import", path, "--kind", "creature", "--game", "daemonia")


@pytest.mark.parametrize("algorithm", ["RC4-128", "AES-128", "AES-256"])
def test_an_encrypted_pdf_with_buttons_needs_no_password(tmp_path, algorithm):
    assert "Peat Wight" in run("statblock", shop_pdf(tmp_path / "a.pdf", "", algorithm)).stdout.title()


def test_a_pdf_with_a_password_asks_for_it(tmp_path, monkeypatch):
    path = shop_pdf(tmp_path / "a.pdf", "sésame")
    assert "needs a password. Give it with --password" in refusal("pack", "import", path)
    assert "does not open" in refusal("calc", path, "--password", "wrong")
    assert "Peat Wight" in run("calc", path, "--password", "sésame").stdout
    monkeypatch.setenv("GRIMSHEET_PDF_PASSWORD", "sésame")
    run("pack", "import", path)
    assert "Peat Wight" in names()["a"]


@pytest.mark.parametrize("row", ["Ash;Ours`Fire`Attack`1`It burns.", "Ash`Ours`Fire Attack`1`It burns."])
def test_a_row_that_lacks_a_delimiter_is_named_and_left_out(tmp_path, row):
    sound = [f"{name}`Ours`Fire`Attack`1`It burns." for name in ("Wick", "Soot", "Coal")]
    text = "\n".join(["Name`Source`Tradition`Type`Rank`Description", *sound, row])
    said = run("pack", "import", saved(tmp_path / "a.txt", text)).stderr
    assert "row 5" in said and "where the others have 6" in said
    assert names() == {"a": ["Coal", "Soot", "Wick"]}


def test_cells_that_copy_a_books_lines_are_read_as_the_book(tmp_path):
    row = {
        "name": "Bog Hound",
        "difficulty": 10,
        "health": 9,
        "traits": [
            "Corruption 2 Immune damage from cold; all afflictions Marsh Born When rain falls on it, roll a d6.",
            "On a roll of 6, the hound heals 4 damage.",
        ],
        "attack_options": [
            "Teeth (melee) +3 (1d6 plus",
            "Drag Under)",
            "Drag Under The target must make a Strength challenge roll. If the total is 0 or lower, it sinks.",
        ],
        "magic": ["Power 1 Water bilge (2) Shadow murk (1)"],
    }
    run("pack", "import", saved(tmp_path / "foes.json", json.dumps([row])), "--game", "demon-lord")
    (hound,) = entries()["foes"]
    quick = hound.quick
    assert (quick.typed["corruption"], quick.typed["power"]) == (2, 1)
    assert [(spell.tradition, spell.name, spell.uses) for spell in quick.spells] == [
        ("Water", "bilge", 2),
        ("Shadow", "murk", 1),
    ]
    (teeth,), (born,) = quick.attacks, quick.abilities
    assert (teeth.plus, teeth.riders[0].save, born.name) == ("plus Drag Under", "strength", "Marsh Born")
    assert [(told.heals, told.whom) for told in born.situations if told.heals] == [("4", "user")]
    assert {"stunned", "prone"} <= character_of(GAMES["demon-lord"], hound).immunities


def test_what_an_ancestry_gains_later_is_not_its_own_from_the_start(tmp_path):
    talents = [{"name": "Webs", "text": "You swim.", "level": 1}, {"name": "Slide", "text": "Wheee.", "level": 4}]
    row = {"name": "Otterkin", "strength": 9, "agility": 11, "languages": ["Elvish"], "features": talents}
    row |= {"characteristics": [{"name": "Health", "value": 3, "level": 4}]}
    run("pack", "import", saved(tmp_path / "ancestries.json", json.dumps([row])), "--game", "demon-lord")
    (otterkin,) = entries()["ancestries"]
    assert ([talent.name for talent in otterkin.talents], otterkin.level_4_health) == (["Webs"], 3)
    assert (otterkin.languages, otterkin.unread) == (("Elvish",), ("Level 4, Slide: Wheee",))


def test_the_figures_of_a_column_without_a_field_are_read_or_listed(tmp_path):
    row = WICK | {"text": "Make a Will attack roll against the target’s Agility. On a success, it takes 1d6 damage."}
    row |= {"Attack Roll 20+": "The target takes 2d6 extra damage.", "Backlash": "You take 1d3 damage.", "PDF": "7"}
    run("pack", "import", saved(tmp_path / "a.json", json.dumps([row])))
    (wick,) = entries()["a"]
    assert (wick.damage, wick.damage_20, wick.unread) == ("1d6", "2d6", ("You take 1d3 damage",))


@pytest.mark.parametrize(
    ("count", "held", "unread"), [(3, 0, ()), (2, 2, ()), (5, 0, ("Level 7, Attributes: Increase 5 by 1",))]
)
def test_a_paths_nested_fields_are_held_or_listed(tmp_path, count, held, unread):
    level = {
        "attributes": {"choose": count, "increase": 1},
        "characteristics": {"health": 2, "power": 1},
        "languages_professions": "You speak another language or add a profession.",
        "magic": {"raw": "You learn one Fire spell.", "choices": [{"pick": 1, "traditions": ["Fire"]}]},
    }
    row = {"name": "Clerk", "levels": {"7": level}, "source": "Ledgers 2", "page": 4, "type": "master"}
    run("pack", "import", saved(tmp_path / "paths.json", json.dumps([row])))
    (clerk,) = entries()["paths"]
    first = clerk.levels[0]
    assert (first.health, first.power, first.spell_picks, first.traditions) == (2, 1, 1, ("Fire",))
    assert (clerk.languages_or_professions, first.increases, clerk.unread) == (1, held, unread)


def test_a_full_stop_after_a_tradition_makes_no_new_one(tmp_path):
    run("pack", "import", saved(tmp_path / "a.csv", "Name,Tradition,Type,Rank\nWick,Fire.,Utility,0"))
    assert entries()["a"][0].tradition == "Fire"
