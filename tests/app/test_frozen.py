from dataclasses import KW_ONLY, field, replace
from functools import cached_property

from grimsheet.frozen import frozen


@frozen(slots=True)
class Box:
    label: str
    _: KW_ONLY
    key: str = field(default="", compare=False, repr=False)


@frozen(slots=True)
class Crate(Box):
    count: int = 1


@frozen
class Lid:
    label: str

    @cached_property
    def letters(self):
        return list(self.label)


@frozen(eq=False)
class Unique:
    label: str


def test_instances_are_equal_by_their_class_and_compared_fields():
    assert Box("a", key="x") == Box("a", key="y")
    assert Crate("a", 2) == replace(Crate("a"), count=2)
    different = [Box("a"), Box("b"), Crate("a"), Crate("a", 2), Lid("a"), ("a",), Unique("a"), Unique("a")]
    assert [different.count(member) for member in different] == [1] * 8
    assert len({*different, Box("a", key="x"), Crate("a", 2)}) == 8


def test_a_cached_property_changes_neither_equality_nor_the_hash():
    lid = Lid("ab")
    assert lid.letters is lid.letters
    assert lid in {Lid("ab")}


def test_an_instance_shows_its_fields():
    assert repr(Crate("a", key="x")) == "Crate(label='a', count=1)"
