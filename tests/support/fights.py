"""Small encounters of typed creatures."""

from grimsheet.content.catalog import context
from grimsheet.encounters.acting import action_roll
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.lineup import Lineup
from grimsheet.games import GAMES

LORD, LIGHT, DAEMONIA = "demon-lord", "demons-of-light", "daemonia"


def built(game, name, **fields):
    fields = {"options": {"edition": "released"}} | fields if game == LORD else fields
    typed = {"game": game, "id": name, "name": name, **fields}
    return GAMES[game].character_type.model_validate(typed, context=context(GAMES[game]))


def creature(game, name, stats, *attacks, **more):
    return built(game, name, quick={"stats": stats, "attacks": list(attacks), **more})


def attack(to_hit, damage, name="Strike", **more):
    return {"name": name, "to_hit": to_hit, "damage": damage, **more}


def lineup(party, *foes):
    """A foe that is given twice is a group of two."""
    encounter = Encounter(game=party[0].game, party=[one.id for one in party])
    for foe in foes:
        encounter = encounter.adding(foe)
    return Lineup(encounter, {one.id: one for one in (*party, *foes)}.get)


def roll_of(now, key, name, targets, **settings):
    return action_roll(now, key, next(one for one in now[key].actions if one.name == name), targets, settings)


def after(now, roll, *faces):
    assert len(faces) == len(roll.sides)
    return now.after(roll.resolve(faces).edit(now))
