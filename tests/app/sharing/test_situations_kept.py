"""Situations come whole through every file, merge and update, and paper does not repeat them."""

import json

import tomli_w

from grimsheet.content.catalog import find, with_pack
from grimsheet.content.updates import updated, updates
from grimsheet.files.packs import format_pack, read_pack
from grimsheet.games import GAMES, evaluate
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.sharing.merging import merge
from grimsheet.statblock.sections import sections_of
from support.fights import DAEMONIA, LIGHT, LORD, built, creature
from support.files import run, written
from support.packs import catalog
from support.situations import DREAD, VENOM, WARY, troll, witch


def pack_file(path, *spells):
    path.write_text(tomli_w.dumps({"format": 3, "name": "Hedge", "game": LORD, "spell": list(spells)}), "utf-8")
    return path


def listed(*files):
    return sorted(json.dumps(sheet["situations"]) for sheet in json.loads(run("calc", *files, "--json").stdout))


def test_spreadsheets_and_foundry_give_them_back(tmp_path):
    records = [character.model_dump(mode="json") for character in (witch(), troll(abilities=[WARY]))]
    source = written(tmp_path / "both.json", records)
    run("import", source)
    run("export", "--as", "foundry", "-o", tmp_path / "actors")
    assert listed(*(tmp_path / "actors").iterdir()) == listed(source)
    for name in ("both.csv", "both.xlsx"):
        run("export", "-o", tmp_path / name)
        assert listed(tmp_path / name) == listed(source)


def test_a_pack_and_a_list_of_rows_keep_them(tmp_path):
    pack = read_pack(pack_file(tmp_path / "hedge.toml", VENOM, DREAD))
    (tmp_path / "again.toml").write_bytes(format_pack(pack))
    assert read_pack(tmp_path / "again.toml") == pack
    run("pack", "import", written(tmp_path / "rows.json", [VENOM]), "--game", LORD, "--kind", "spell")
    shown = catalog(LORD, "spell")["Venom"]["situations"]
    assert shown == [{"whom": "target", "applies": "alone"} | situation for situation in VENOM["situations"]]


def test_a_record_without_any_stores_nothing_for_them():
    assert "situations" not in built(LORD, "Ada", inventory=["Dagger"]).model_dump_json()


def test_each_sides_change_to_another_situation_survives_a_merge():
    def changed(character, at, **fields):
        venom, *others = character.spells
        situations = [own.but(**fields) if place == at else own for place, own in enumerate(venom.situations)]
        return character.but(spells=[venom.but(situations=situations), *others])

    mine, theirs = changed(witch(), 0, damage="4d6"), changed(witch(), 1, heals="2d6")
    assert merge(witch(), mine, theirs)[0] == changed(mine, 1, heals="2d6")


def test_a_copied_spell_is_updated_with_its_situations(tmp_path):
    old, new = (
        with_pack(GAMES[LORD], read_pack(pack_file(tmp_path / "hedge.toml", spell)))
        for spell in (VENOM | {"situations": VENOM["situations"][:1]}, VENOM)
    )
    ada = witch().but(spells=[find(old, Spell, "Venom")])
    assert len(updated(ada, updates(new, ada)).spells[0].situations) == 3


def printed(character, for_card):
    sections = sections_of(evaluate(character), for_card=for_card)
    return repr((sections.front, sections.back))


def test_paper_says_neither_a_situation_nor_healing_twice():
    for for_card in (False, True):
        assert printed(witch(), for_card).count("3d6") == 1
        assert printed(creature(LORD, "Nurse", {}, spells=["Kiss It Better"]), for_card).count("1d3") == 1
        assert printed(creature(LIGHT, "Nurse", {}, spells=["Share the Warmth"]), for_card).count("× 2") == 1
        assert printed(built(DAEMONIA, "Nurse", spells=["Mend"]), for_card).count("heals 1d4") == 1
