import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path
from random import Random

import pytest
import tomli_w

import grimsheet
from grimsheet.content.catalog import find, offered, with_pack
from grimsheet.content.links import copied_along, flaws
from grimsheet.content.packs import Pack
from grimsheet.core.stats.stat import Basis
from grimsheet.files.packs import format_pack, pack_from, read_pack
from grimsheet.files.records import from_record
from grimsheet.games import GAMES
from grimsheet.games.daemonia import GAME as DAEMONIA
from grimsheet.games.daemonia.entries import Metamorphosis, Skill
from grimsheet.library import backups
from grimsheet.library.history import EDITS_KEPT
from grimsheet.library.store import Library
from grimsheet.statblock.arrangement import arrange
from grimsheet.text.errors import GrimsheetError
from support.files import run, written
from support.library import on_disk, saving, sql
from support.mutations import mutated_bytes, mutated_value
from support.packs import UNDERWOOD, catalog, refusal, saved, stored_packs
from support.pdf import pdf_text

HEAD = 'format = 1\nname = "Ours"\ngame = "daemonia"\n'
ROTLING = {
    "game": "daemonia",
    "name": "Rotling",
    "level": 2,
    "size": "smoll",
    "corruptions": ["mycelia"],
    "skills": ["Spore Cloud", {"name": "Bracket Hide", "ranks": 2}],
}
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def dr(*arguments):
    return json.loads(run("calc", *arguments, "--json").stdout)[0]["stats"]["dr"]


def test_the_frozen_pack_of_format_1():
    pack = read_pack(UNDERWOOD)
    assert (pack.name, pack.author, pack.game) == ("The Underwood", "Zoë", "daemonia")
    assert pack.summary == "1 item, 3 skills, 1 spell, 1 role, 1 condition, 1 metamorphosis and house rules"
    assert (pack.rules.figures, pack.rules.options) == (
        {"base_health": 25, "size_dr": (0, 3, 6)},
        {"size_scale": "prose"},
    )
    mycelia = find(with_pack(DAEMONIA, pack), Metamorphosis, "Mycelia")
    assert [one.name for one in mycelia.attacks] == ["Pale Lash"]
    assert [one.name for one in mycelia.skills] == ["Spore Cloud", "Bracket Hide"]


def test_a_character_needs_the_pack_only_while_it_is_typed_short(tmp_path):
    typed = written(tmp_path / "rotling.json", ROTLING)
    assert 'there is no metamorphosis called "mycelia"' in refusal("calc", typed)
    with_pack = dr(typed, "--pack", UNDERWOOD)
    assert with_pack["value"] == 2 * 1 + 2 * 2  # two levels of Mycelia, two ranks of the hide
    assert {"label": "Bracket Hide", "op": "add", "amount": 4, "basis": "house"} in with_pack["steps"]

    run("pack", "import", UNDERWOOD)
    run("import", typed)
    before = on_disk()
    run("pack", "remove", "the underwood")
    assert on_disk() == before
    assert "Mycelia" not in catalog("daemonia", "metamorphosis")
    run("export", "-o", whole := tmp_path / "whole.json")
    assert dr(whole) == with_pack
    run("pdf", whole, "-o", tmp_path / "without.pdf")
    run("pdf", typed, "-o", tmp_path / "with.pdf", "--pack", UNDERWOOD)
    assert pdf_text(tmp_path / "without.pdf") == pdf_text(tmp_path / "with.pdf")


def test_the_python_function_prints_a_packs_skills_in_a_tree(tmp_path):
    pack, out = tmp_path / "pack.toml", tmp_path / "out.pdf"
    pack.write_text(
        'name = "Gore"\ngame = "daemonia"\n[[skill]]\nname = "Quillspray"\ntree = "Hemomancy"\nbranch = "wrath"\n'
    )
    daemon = from_record({"game": "daemonia", "corruptions": ["Hemomancy"]})
    for packs in ([], [pack]):
        grimsheet.write_pdf([daemon], out, packs=packs)
        assert ("Quillspray" in pdf_text(out)) == bool(packs)


def test_generate_and_odds_follow_a_pack_without_qt_or_a_library(tmp_path, library_path):
    out = tmp_path / "npcs.json"
    arguments = ["generate", "daemonia", "--role", "gardener", "--with", "metamorphosis=mycelia", "-o", str(out)]
    script = (
        f"import sys; from grimsheet_ui.cli import grimsheet; grimsheet({[*arguments, '--pack', str(UNDERWOOD)]}, "
        "standalone_mode=False); assert not {'PySide6', 'sqlmodel'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    for npc in json.loads(out.read_text(encoding="utf-8")):
        assert npc["corruptions"][0]["metamorphosis"]["name"] == "Mycelia"
        assert npc["tags"] == ["Gardener"]
        assert {"figure": "base_health", "value": 25} in npc["house_rules"]
    assert not library_path.exists()

    kind = saved(tmp_path / "kind.toml", f'game = "demons-of-light"\n[house_rules]\nperfect = {[20] * 20}')
    odds = ("odds", "demons-of-light", "--attribute", "10", "--json")
    assert json.loads(run(*odds).stdout) != json.loads(run(*odds, "--pack", kind).stdout)


@each_game
def test_all_that_is_built_in_survives_as_a_pack(game, tmp_path):
    pack = Pack(game.key, "Everything").holding(entry for kind in game.entry_types for entry in offered(game, kind))
    assert {entry.basis for entry in pack.entries} == {Basis.HOUSE}
    (tmp_path / "all.toml").write_bytes(format_pack(pack))
    assert read_pack(tmp_path / "all.toml") == pack
    with Library() as library:
        library.save(saving(pack))
    assert stored_packs(game.key) == {"Everything": pack}


@each_game
def test_each_built_in_file_is_a_pack_once_it_names_its_game(game):
    for file in (game.data / "content").iterdir():
        record = tomllib.loads(file.read_text(encoding="utf-8"))
        pack = pack_from(record | {"game": game.key}, GAMES, "")
        assert len(list(pack.entries)) == sum(len(rows) for rows in record.values() if isinstance(rows, list))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('skill = [{name = "A", effects = [{stat = "wrth"}]}]', 'skill "A": effects[0].stat: "wrth" is not a stat'),
        ('skill = [{name = "A"}, {name = " a"}]', "name: this pack has another skill of that name"),
        ('skill = [{name = "A", needs = "B"}, {name = "B", needs = "A"}]', 'circle: "A" needs "B" needs "A"'),
        ('skill = [{name = "A", needs = "A"}]', 'skill "A": needs: the prerequisites go in a circle'),
        ('skill = [{name = "Crimson Cleaver", needs = "Artery Lash"}]', "the prerequisites go in a circle"),
        ('skill = [{name = "A", needs = "Crimson Clever"}]', 'Did you mean "Crimson Cleaver"?'),
        ('skill = [{name = "A", stamna = 1}]', 'skill "A": stamna: unknown field. Did you mean "stamina"?'),
        ("skill = [{stamina = 1}]", "skill number 1: name: this is required"),
        ("skills = []", 'Did you mean "skill"?'),
        ("[house_rules]\nbase_helth = 3", 'Did you mean "base_health"?'),
        ("[house_rules]\nsize_dr = [1]", "house_rules.size_dr: this is a list of 3 numbers"),
        ("[house_rules]\nmodifier = 0", "house_rules.modifier: a whole number from 1 to 99"),
        ('[options]\nsize_scale = "big"', 'options.size_scale: "big" is not a choice'),
        ("about = “Ours”", "line 5, column 9). Use straight double quotes"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 200_000 + " = 1", "more than 50 parts"),
        ("x = [" + "1," * 1_000_000 + "]", "more lines and commas than the limit"),
        ("#" * 10_000_001, "larger than the limit of 10 MB"),
        ("skill = [" + '"a",' * 10_001 + "]", "at most 10,000 skills"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_pack_is_refused_whole(tmp_path, text, message):
    said = refusal("pack", "import", saved(tmp_path / "bad.toml", f'{HEAD}item = ["Fine"]\n{text}'))
    assert "bad.toml: " in said and message in said
    assert stored_packs("daemonia") == {}


def test_a_newer_format_is_refused_before_anything_else(tmp_path):
    newer = saved(tmp_path / "newer.toml", 'format = 4\ngame = "a fourth game"\nvehicle = []')
    assert "format: 4 comes from a newer Grimsheet" in refusal("pack", "import", newer)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_pack_as_notepad_saves_it(tmp_path, encoding):
    text = UNDERWOOD.read_text(encoding="utf-8").replace("\n", "\r\n").replace("[[skill]]\r\nname", "[[skill]]\r\nName")
    assert read_pack(saved(tmp_path / "p.toml", text, encoding)) == read_pack(UNDERWOOD)


def test_mutated_packs_load_or_are_refused(tmp_path):
    random, path, outcomes = Random(8), tmp_path / "p.toml", set()
    clean = UNDERWOOD.read_bytes()
    for _ in range(400):
        try:
            data = tomli_w.dumps(mutated_value(tomllib.loads(clean.decode()), random)).encode()
        except TypeError:  # TOML has no null
            data = None
        path.write_bytes(data if data and random.random() < 0.7 else mutated_bytes(clean, random))
        try:
            pack = read_pack(path)
        except GrimsheetError as error:
            outcomes.add("refused")
            assert str(error).startswith(f"{path}: ")
            continue
        outcomes.add("loaded")
        path.write_bytes(format_pack(pack))
        assert read_pack(path) == pack
        game = with_pack(DAEMONIA, pack)
        held = {
            "corruptions": [{"metamorphosis": offered(game, Metamorphosis)[-1]}],
            "skills": offered(game, Skill)[-1:],
        }
        assert arrange(game.evaluate(game.new(**pack.rules.fields(held) if pack.rules else held)))
    assert outcomes == {"loaded", "refused"}


def test_switching_exporting_and_importing_again(tmp_path):
    assert "Added the pack" in run("pack", "import", UNDERWOOD).stdout
    run("pack", "switch", "The Underwood", "off")
    assert "Marsh Light" not in catalog("daemonia", "spell")
    assert json.loads(run("pack", "list", "--json").stdout)[0]["on"] is False
    run("pack", "switch", "The Underwood", "on")
    assert catalog("daemonia", "spells")["Marsh Light"]["origin"] == "The Underwood"
    run("pack", "export", "The Underwood", "-o", out := tmp_path / "out.toml")
    assert read_pack(out) == read_pack(UNDERWOOD)
    saved(out, out.read_text(encoding="utf-8").replace("Marsh Light", "Fen Light"))
    assert "1 added and 1 removed" in run("pack", "import", out).stdout
    with Library() as library:
        assert library.history.load(library.history.of_packs("daemonia")[0]) == read_pack(UNDERWOOD)


def test_a_pack_takes_the_place_of_a_built_in_entry_and_says_so(tmp_path):
    pack = saved(
        tmp_path / "p.toml", 'game = "demons-of-light"\nitem = [{name = "chain", category = "armor", defense = 1}]'
    )
    assert 'the built-in "chain"' in run("pack", "import", pack).stderr
    items = catalog("demons-of-light", "item")
    assert "Chain" not in items and (items["chain"]["defense"], items["chain"]["penalty"]) == (1, 0)


def test_a_stored_character_is_never_filled_in_from_a_pack(tmp_path):
    run("import", written(tmp_path / "c.json", {"game": "daemonia", "name": "A", "inventory": ["Bone Sickle"]}))
    run("pack", "import", UNDERWOOD)
    assert on_disk()["A"].inventory[0].damage == ""


def test_two_programs_keep_each_others_changes():
    def add(library, pack, skill):
        before = library.packs.find("daemonia", pack)
        library.save(library.packs.changes(before, (before or Pack("daemonia", pack)).adding([Skill(name=skill)])))

    with Library() as one, Library() as other:
        add(one, "Ours", "A")
        assert offered(one.packs.games["daemonia"], Skill)[-1].name == "A"
        add(other, "Ours", "B")
        assert one.packs.catch_up() and offered(one.packs.games["daemonia"], Skill)[-1].name == "B"
        add(other, "Ours", "C")
        add(one, "ours", "D")
    assert [skill.name for skill in stored_packs("daemonia")["Ours"].entries] == ["A", "B", "C", "D"]


def test_edits_are_thinned_but_what_an_import_replaced_stays():
    with Library() as library:
        for about in ("mine", "theirs"):
            library.save(saving(Pack("daemonia", "Ours", about=about)), "Before an import")
        for count in range(EDITS_KEPT + 5):
            library.save(saving(Pack("daemonia", "Ours", about=str(count))), step="Describe")
        kept = [library.history.load(version).about for version in library.history.of_packs("daemonia")]
    assert kept == [*map(str, range(EDITS_KEPT + 3, 3, -1)), "mine"]


def test_a_damaged_pack_stops_nothing_and_a_backup_has_it(library_path):
    run("pack", "import", UNDERWOOD)
    backups.back_up(library_path)
    sql(library_path, "UPDATE record SET record = x'00'")
    assert "Hemomancy" in catalog("daemonia", "metamorphosis")
    assert '"The Underwood" cannot be read: it is damaged' in run("pack", "list").stderr
    with Library() as library:
        library.restore(backups.backups(library_path)[0])
    assert "Mycelia" in catalog("daemonia", "metamorphosis")


def test_what_refers_to_an_entry_follows_it():
    pack = read_pack(UNDERWOOD)
    cloud, mycelia = pack.named("skill")["spore cloud"], pack.named("metamorphosis")["mycelia"]
    assert pack.replacing(cloud, cloud.but(name="Haze")).named("skill")["bracket hide"].needs == ("Haze",)
    assert pack.replacing(cloud, None).named("skill")["bracket hide"].needs == ()
    assert {one.tree for one in pack.replacing(mycelia, mycelia.but(name="Rot")).kinds["skill"]} == {"Rot"}


def test_a_copy_of_a_metamorphosis_gets_its_own_tree():
    blood = find(DAEMONIA, Metamorphosis, "Hemomancy")
    game = with_pack(DAEMONIA, Pack("daemonia", "Ours").adding(copied_along(DAEMONIA, blood, blood.but(name="Ichor"))))
    assert find(game, Skill, "Artery Lash (Ichor)").needs == ("Crimson Cleaver (Ichor)",)
    assert [one.name for one in find(game, Metamorphosis, "Ichor").attacks] == [
        "Slashing Attacks (Ichor)",
        "Bloodshot (Ichor)",
    ]
    assert find(game, Metamorphosis, "Hemomancy") == blood


def test_the_examples_in_the_manual_load(tmp_path):
    docs = Path(__file__).parents[3] / "docs"
    page = "".join((docs / name).read_text(encoding="utf-8") for name in ("homebrew.md", "importing.md"))
    page = page.partition("## Tables of characters")[0]
    packs = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    sheets = re.findall(r"`grimsheet pack import (\S+) (--game \S+ --kind \w+)`[^`]*```csv\n(.*?)```", page, re.DOTALL)
    assert len(packs) >= 3 and len(sheets) == page.count("```csv") >= 4
    for name, flags, text in [*(("p.toml", "", text) for text in packs), *sheets]:
        done = run("pack", "import", saved(tmp_path / name, text), *flags.split())
        assert (done.exit_code, done.stderr) == (0, "")
    with Library() as library:
        hero = from_record({"game": "demon-lord", "level": 3, "expert_path": "Lamplighter"}, library.packs.games)
    assert hero.expert_path.levels[0].health == 3


def test_likely_slips_are_imported_with_a_remark(tmp_path):
    text = """name = "Ours"
    game = "demons-of-light"
    item = [{name = "Mail", defense = 4}, {name = "Flail", damage = "1dd6"}]
    role = [{name = "Guard", attributes = "mihgt", favors = "Knigt", gear = ["Chian"]}]"""
    done = run("pack", "import", saved(tmp_path / "p.toml", text))
    remarks = ("its Defense adds", "cannot be rolled", 'attribute called "mihgt"', 'slip for "Knight"', '"Chian"')
    assert (done.exit_code, [one for one in remarks if one not in done.output]) == (0, [])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_built_in_content_earns_no_remark(game):
    assert flaws(game, [one for entry_type in game.entry_types for one in offered(game, entry_type)]) == []
