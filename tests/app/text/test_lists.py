"""A typed list of names is split in one way, whether it stands in a form, a pack or a cell."""

import pytest

from grimsheet.games.demons_of_light.classes import Class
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
