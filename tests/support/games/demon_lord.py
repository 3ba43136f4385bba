"""Demon Lord characters to start from, and random edits of them."""

from grimsheet.content.catalog import offered
from grimsheet.core.belongings import trading
from grimsheet.core.model import edits as lists
from grimsheet.core.stats.effect import Adjustment
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.character import FITS, AncestryChoice, Coins
from grimsheet.games.demon_lord.entries import LEVELS, Ancestry, Path, Profession, Talent, Tier
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.rule_tables import Tradition
from grimsheet.games.demon_lord.rules import edits
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import Attribute, Edition
from support.play import random_play


def hero(**fields):
    return {"game": "demon-lord", **fields}


def spell(tradition, rank, name="", **fields):
    return {"name": name or f"{tradition} charm {rank}", "tradition": tradition, "rank": rank, **fields}


def worn(*names):
    return [{"name": name, "equipped": True} for name in names]


def raised(level, *attributes):
    return [{"level": level, "attribute": attribute} for attribute in attributes]


RELEASED = {"edition": "released"}

STARTS = [
    hero(),
    hero(level=3, options=RELEASED, ancestry="Goblin", novice_path="Magician", spells=["Spit Cinders", "Inquest"]),
    hero(level=8, ancestry="Clockwork", novice_path="Rogue", talents=["Magic"], inventory=worn("Mail", "Scale", "Bow")),
    hero(
        level=10,
        master_path={"name": "<b>&", "levels": [{"level": 7, "power": 900, "health": -900, "speed": -40}]},
        spells=[spell("Cheese", 10), spell("cheese", 10), spell("Wards", 0, incantation=True)],
    ),
]


def _any(random, kind):
    return random.choice(offered(GAME, kind))


def _path(character, random):
    place = random.choice(list(Tier))
    tier = random.choice(FITS[place])
    levels = [{"level": level, "power": random.randint(-1, 6), "talents": "Own: <i>"} for level in tier.levels]
    choices = [path for path in offered(GAME, Path) if path.tier is tier]
    return edits.take_path(character, place, random.choice([None, Path(name="Own", levels=levels), *choices]))


def _spell(character, random):
    own = Spell(name="Own", tradition=random.choice(["Curse", "Wards", "Cheese"]), rank=random.randint(0, 10))
    level = random.choice([None, None, random.choice(LEVELS)])
    return edits.learn_spell(GAME.evaluate(character), random.choice([own, _any(random, Spell)]), level)


def _in_a_list(character, random):
    field = random.choice(["inventory", "spells", "talents", "professions", "adjustments"])
    if not getattr(character, field):
        return character
    row = random.randrange(len(getattr(character, field)))
    changes = {
        "inventory": {"equipped": random.random() < 0.6, "quantity": random.choice([0, 1, 1, 30])},
        "spells": {"own_name": "Mine & <yours>", "level": random.choice(LEVELS)},
    }
    if field in changes and random.random() < 0.7:
        return lists.change(character, field, row, **changes[field])
    return lists.remove(character, field, row)


def _adjustment(character, random):
    way = {random.choice(["add", "set"]): random.randint(-12, 30)}
    return lists.append(character, "adjustments", Adjustment(stat=random.choice(list(GAME.stats)), **way))


def _coins(random):
    return Coins(gc=random.randint(0, 1), ss=random.randint(0, 12), bits=random.randint(0, 30))


EDITS = [
    _path,
    _path,
    _spell,
    _spell,
    _in_a_list,
    _adjustment,
    lambda c, r: c.but(level=r.choice(LEVELS)),
    lambda c, r: c.but(ancestry=r.choice([None, *offered(GAME, Ancestry)]), size=r.choice(["", "½"])),
    lambda c, r: c.but(level_4_choice=r.choice([None, *AncestryChoice])),
    lambda c, r: c.but(insanity=r.randint(0, 25), corruption=r.randint(-2, 9)),
    lambda c, r: lists.set_option(c, edition=r.choice(list(Edition))),
    lambda c, r: lists.append(c, "professions", _any(r, Profession)),
    lambda c, r: edits.set_increase(c, r.choice(LEVELS), r.choice(list(Attribute)), r.choice([-1, 0, 1, 1, 2])),
    lambda c, r: edits.take_talent(c, r.choice([2, 4, 8]), r.choice([None, *offered(GAME, Talent)])),
    lambda c, r: edits.add_talent(c, _any(r, Talent)),
    lambda c, r: edits.add_incantation(c, _any(r, Spell)),
    lambda c, r: edits.describe_tradition(c, Tradition(name=r.choice(["Cheese", "Air"]), dark=r.random() < 0.5)),
    lambda c, r: edits.pick_up(c, _any(r, Gear)),
    lambda c, r: trading.receive(c, _coins(r)),
    lambda c, r: trading.pay(c, min(_coins(r), c.coins, key=lambda one: one.worth(GAME.figures)), GAME.figures),
]


def random_edit(character, random):
    if random.random() < 0.2:
        return random_play(character, random)
    return random.choice(EDITS)(character, random)
