"""What is read of an attack line, and of the words that make several attacks or an area."""

import pytest

from grimsheet.core.actions.amounts import plain
from grimsheet.core.actions.several import Attack, several_attacks, tells_of_area
from grimsheet.core.model.quick import QuickAttack


@pytest.mark.parametrize(
    ("hit", "damage", "on_20", "plus", "unread"),
    [
        ("1d6 + 1 plus 2d6 from fire", "1d6+1 plus 2d6 from fire", None, "", ()),
        ("2d6 and 1d6 cold damage", "2d6 plus 1d6 from cold", None, "", ()),
        ("2d6 plus Latch plus 1d6 from acid", "2d6 plus 1d6 from acid", None, "plus Latch", ()),
        ("2d6 plus 1d6 from fire on attack roll 20+", "2d6", "1d6 from fire", "", ()),
        (
            "2d6 plus 1d6 from fire plus Burn on attack roll 20+",
            "2d6 plus 1d6 from fire",
            None,
            "plus Burn on attack roll 20+",
            (),
        ),
        ("2d6 plus 1d3 Insanity", "2d6", None, "plus 1d3 Insanity", ("1d3 Insanity",)),
        ("2d6 plus 1d6 against the prone", "2d6", None, "plus 1d6 against the prone", ("1d6 against the prone",)),
        (
            "2d6 plus 1d6 from fire each round",
            "2d6",
            None,
            "plus 1d6 from fire each round",
            ("1d6 from fire each round",),
        ),
        ("1d6, or 2d6 if it charged", "1d6", None, ", or 2d6 if it charged", ("or 2d6 if it charged",)),
    ],
)
def test_each_die_is_rolled_or_named(hit, damage, on_20, plus, unread):
    read = QuickAttack.model_validate(f"Bite (melee) +3 ({hit})")
    assert (read.damage, read.damage_20, read.plus, read.unread) == (damage, on_20, plus, unread)
    assert read.but() == read


def test_an_attack_as_earlier_formats_stored_it_gains_its_second_part():
    stored = QuickAttack.model_validate({"name": "Beak", "damage": "1d6+1", "plus": "plus 2d6 from fire"})
    assert (plain(stored.damage), stored.plus) == ("1d6+1+2d6", "")


def test_what_is_not_read_follows_an_edit():
    assert QuickAttack.model_validate("Bite +3 (2d6 plus 1d3 Insanity)").but(plus="").unread == ()


@pytest.mark.parametrize(
    ("text", "names", "boons"),
    [
        ("The bear attacks twice with its claws.", ("Claws", "Claws"), 0),
        ("It attacks with its claws and its teeth.", ("Claws", "Teeth"), 0),
        ("It attacks once with its teeth and twice with its long tail.", ("Teeth", "Long Tail", "Long Tail"), 0),
        ("It makes three claw attacks.", ("Claws",) * 3, 0),
        (
            "It attacks two different targets with its tail, making each attack roll with 1 bane.",
            ("Long Tail",) * 2,
            -1,
        ),
        ("It attacks twice with its claws. It makes each attack roll with 1 bane.", ("Claws", "Claws"), -1),
        ("It attacks twice with its claws and once with its bite.", ("Claws", "Claws", "Teeth"), 0),
        ("It attacks once with its claws and once with its horn.", ("Claws", "horn"), 0),
        ("It attacks with its claws.", ("Claws",), 0),
        ("It attacks twice with its wings.", None, 0),
        ("When it is hurt, it attacks twice with its claws.", None, 0),
        ("It makes attack rolls with 2 boons against two creatures.", None, 0),
    ],
)
def test_several_attacks(text, names, boons):
    found = several_attacks(text, tuple(map(Attack, ("Claws", "Teeth", "Long Tail"))))
    assert ((found.names, found.boons) if found else (None, 0)) == (names, boons)


def test_an_area_is_told_by_its_words():
    assert tells_of_area("Everything in a 5-yard cone takes 3d6 damage.")
    assert tells_of_area("Each creature within short range takes 1d6 damage.")
    assert not tells_of_area("One creature within short range takes 1d6 damage.")
