"""Invented documents in the shapes of Foundry's `demonlord` system."""

import json


def item(kind, name, effects=(), flags=None, **system):
    return {"_id": name, "name": name, "type": kind, "system": system, "effects": list(effects), "flags": flags or {}}


def effect(name, key, value, **fields):
    return {"name": name, "changes": [{"key": f"system.{key}", "mode": 2, "value": value}], **fields}


def given_at(level):
    return {"demonlord": {"parentItemId": "Eel Catcher", "levelRequired": level}}


def ticked(*keys):
    return {key: {"value": 1, "selected": key in keys} for key in ("strength", "agility", "intellect", "will")}


def shield():
    needs = {"attribute": "Strength", "minvalue": "9"}
    return [
        item("armor", "Door", isShield=True, defense="2", requirement=needs, value="3 cp"),
        item("weapon", "Door", hands="off", properties="Defensive +2", action={"attack": "Strength", "damage": "1d3"}),
    ]


def mothkin():
    scores = {"strength": {"value": 9}, "agility": {"value": "11"}, "intellect": {"value": 10}, "will": {"value": 10}}
    first = {
        "level": "0",
        "attributes": scores,
        "characteristics": {"health": 1, "perception": 1, "speed": 12, "size": "1/2", "defense": 1},
        "talents": [item("talent", "Dust Wings", description="<p>You glide.</p>")],
        "languages": [item("language", "Common")],
    }
    fourth = {"level": "4", "characteristics": {"health": 4}, "talentspick": [item("talent", "Lamp Lust")]}
    return item("ancestry", "Mothkin", levels=[first, fourth])


def eel_catcher():
    slippery = item("talent", "Slippery", addtonextroll=True, bonuses={"defense": "1"})
    two_sets = {
        "attributeSelect": "twosets",
        "attributeSelectTwoSet1": "strength",
        "attributeSelectTwoSet2": "will",
        "attributeSelectTwoSetValue1": 1,
        "attributeSelectTwoSetSelectedValue1": True,
    }
    levels = [
        {
            "level": "1",
            "attributes": ticked("strength", "agility"),
            "characteristics": {"health": 3, "power": 1},
            "magicText": "You discover one tradition. Then make two choices. For each choice, learn a spell.",
            "talents": [slippery],
        },
        {"level": "2", "characteristics": {"health": "3"}, "talentspick": [item("talent", "Wriggle")], **two_sets},
        {"level": "5", "attributes": ticked("will"), "characteristics": {"health": 30}},
    ]
    return item("path", "Eel Catcher", type="novice", levels=levels, source="<p>Fen Book p. 12</p>")


def brine():
    action = {"attack": "will", "against": "agility", "damage": "1d6"}
    fields = {"tradition": "Tide", "spelltype": "Attack", "rank": "0", "attribute": "will", "target": "One creature"}
    return item("spell", "Brine", action=action, castings={"value": "1", "max": "2"}, **fields)


def character():
    return {
        "name": "Wick",
        "type": "character",
        "system": {
            "level": 2,
            "description": '<p>Kept the ferry &amp; the <b>lamp</b>.</p><section class="secret"><p>A spy</p></section>',
            "attributes": {"intellect": {"value": 11}},
            "characteristics": {"health": {"max": 99, "value": 4}, "corruption": {"value": 2}, "fortune": 1},
            "appearance": {"age": "31"},
            "wealth": {"ss": "3"},
        },
        "items": [
            mothkin(),
            eel_catcher(),
            item("talent", "Slippery", flags=given_at(1), addtonextroll=True, bonuses={"defense": "1"}),
            item("talent", "Wriggle", flags=given_at(2), uses={"value": "1", "max": "2"}),
            item("path", "Saint", levels=[{"level": "11"}], description="<p>Beyond mortals.</p>"),
            item("profession", "Ferrier"),
            item("language", "Common"),
            item("language", "Elvish", read=True),
            brine(),
            item("armor", "Eelskin", agility="1"),
            *shield(),
        ],
        "effects": [
            effect("Mothkin", "characteristics.health.max", "+1", flags={"demonlord": {"sourceType": "ancestry"}}),
            effect("Blessing", "characteristics.health.max", "+2"),
            effect("Slowed", "characteristics.speed", "-6", statuses=["slowed"]),
        ],
        "_stats": {"systemId": "demonlord"},
    }


def written(path, documents):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(documents))
    return path
