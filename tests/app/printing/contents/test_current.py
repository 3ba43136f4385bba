import subprocess

import pytest
from PIL import Image, ImageOps

import grimsheet
from grimsheet.core.sheets.blocks import Abilities, Tracks
from grimsheet.files.records import from_record
from grimsheet.printing.contents.printable import printable_of
from grimsheet.printing.options import PrintOptions
from support.files import run, sheet_of, written
from support.games.demons_of_light import YSOLDE
from support.pdf import overlaps, pdf_text

HURT = YSOLDE | {"play": {"damage": 5, "conditions": [{"name": "Slowed", "turns": 2}]}}
CASTER = {
    "game": "demon-lord",
    "level": 1,
    "novice_path": "Magician",
    "spells": ["Direct Wind", "Flensing Wind"],
    "insanity": 2,
    "play": {"damage": 4, "cast": [{"name": "Flensing Wind"}]},
}


def crossed(record, current):
    blocks = printable_of(sheet_of(record), PrintOptions(current=current)).blocks
    found = {one.label: one.crossed for block in blocks if isinstance(block, Tracks) for one in block.tracks}
    found |= {one.name: one.crossed for block in blocks if isinstance(block, Abilities) for one in block.abilities}
    return {name: count for name, count in found.items() if count}


def test_what_is_gone_is_crossed_out_only_when_asked():
    assert crossed(CASTER, True) == {"Damage": 4, "Insanity": 2, "Flensing Wind": 1}
    assert crossed(CASTER, False) == {}


def ink(record, path, **options):
    grimsheet.write_pdf([from_record(record)], path, **options)
    subprocess.run(["pdftoppm", "-gray", "-r", "200", "-singlefile", path, path.with_suffix("")], check=True)
    return sum(ImageOps.invert(Image.open(path.with_suffix(".pgm"))).tobytes())


@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_crosses_reach_the_page_and_empty_boxes_look_as_if_nothing_had_happened(tmp_path, layout):
    path, wounded = tmp_path / "one.pdf", YSOLDE | {"play": {"damage": 5}}
    fresh = ink(YSOLDE, path, layout=layout)
    assert ink(HURT, path, layout=layout) == fresh < ink(wounded, path, layout=layout, current=True)


def test_conditions_and_large_tracks_are_written_out(tmp_path):
    big = {"game": "daemonia", "corruptions": ["Hemomancy"], "play": {"damage": 12}}
    dying = YSOLDE | {"play": {"damage": 17}}
    path = tmp_path / "now.pdf"
    assert run("pdf", written(tmp_path / "all.json", [HURT, big, dying]), "-o", path, "--current").exit_code == 0
    text = " ".join(pdf_text(path).split())
    assert "Slowed (2 turns)" in text and "35 feet" in text  # (12 + 4 − 2) ÷ 2 steps of 5 feet
    assert "63" in text.split() and "now −4" in text
    assert not overlaps(path)


def test_a_stat_block(tmp_path):
    file = written(tmp_path / "hurt.json", HURT)
    assert "HP 8 of 13" in run("statblock", file, "--current").stdout
    assert "In play: HP 13\n" in run("statblock", file).stdout


def test_a_roster_gains_a_column(tmp_path):
    grimsheet.write_pdf(
        [from_record(HURT | {"play": {"damage": 40}})], tmp_path / "all.pdf", layout="roster", current=True
    )
    assert "−10" in pdf_text(tmp_path / "all.pdf")


@pytest.mark.parametrize("current", [False, True])
def test_a_switch_prints_as_while_and_never_in_the_numbers(current):
    rage = {"name": "Torc", "equipped": True, "effects": [{"stat": "defense", "amount": 2, "switch": "Raging"}]}
    record = {"game": "demon-lord", "ancestry": "Goblin", "inventory": [rage], "switches": ["Raging"]}
    printable = printable_of(sheet_of(record), PrintOptions(current=current))
    assert {one.label: one.value for one in printable.key_stats}["Armor Rating"] == "12"
    (conditions,) = (block for block in printable.blocks if block.key == "conditions")
    assert [(one.name, one.text) for one in conditions.abilities] == [("While Raging", "Armor Rating 14")]


def test_counters_and_uses_are_boxes():
    quick = {"abilities": ["Howl: three times a rest."]}
    used = [{"name": "Howl", "times": 2}, {"name": "Torches", "per": "never"}]
    record = {"game": "demons-of-light", "quick": quick, "counters": [{"name": "Torches"}], "play": {"used": used}}
    assert crossed(record, current=True) == {"Howl": 2, "Torches": 1}
    assert crossed(record, current=False) == {}
