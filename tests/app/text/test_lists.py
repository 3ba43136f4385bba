"""A typed list of names is split in one way, whether it stands in a form, a pack or a cell."""

import pytest

from grimsheet.core.model.quick import Quick
from grimsheet.games.demons_of_light.classes import Class
from grimsheet.games.demons_of_light.rules.starting_gear import gear_names
from grimsheet.spreadsheets.creature_cells import _magic, _read_magic
from grimsheet.text.lists import joined, split


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Rope (50 ft, hemp), 1,000 gp, Sword", ["Rope (50 ft, hemp)", "1,000 gp", "Sword"]),
        ("Chain (AC 14; 4 slots); Torch\nSack,", ["Chain (AC 14; 4 slots)", "Torch", "Sack"]),
        ('"Ink, red", Quill', ["Ink, red", "Quill"]),
        ("100,200,300", ["100", "200", "300"]),
        ("Arrows 20,100 gp", ["Arrows 20", "100 gp"]),
    ],
)
def test_a_list_is_split_between_its_names_only(typed, names):
    assert split(typed) == names == split(joined(names))
    assert Class(name="Porter", gear=typed).gear == tuple(names)


def test_imported_gear_keeps_its_commas():
    assert gear_names("Rope (50 ft, hemp), 1,000 gp") == ["Rope (50 ft, hemp)", "1,000 gp"]


def test_a_creatures_spell_with_a_comma_comes_back_from_its_cell():
    quick = Quick(spells=[{"name": "Rise, Bones", "tradition": "Death", "uses": 2}])
    (spell,) = Quick(spells=_read_magic(_magic(quick, None))).spells
    assert (spell.name, spell.tradition, spell.uses) == ("Rise, Bones", "Death", 2)
