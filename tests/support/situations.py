"""Characters whose entries have situations. The texts are invented, in the books' manner."""

from support.fights import LORD, built, creature

POISONED = "If the target is already poisoned"
ENTERS = "When a creature enters the area"
VENOM = {
    "name": "Venom",
    "tradition": "Nature",
    "rank": 0,
    "text": f"Make a Will attack roll against the target's Strength. On a success, it takes 1d6 damage. {POISONED}, it "
    "takes 3d6 extra damage. Sacrifice: Expend a casting of this spell to heal 1d6 damage. Aftereffect: Make a Will "
    "challenge roll. On a failure, gain 1d3 Insanity.",
    "roll": "will",
    "against": "strength",
    "damage": "1d6",
    "uses": 2,
    "situations": [
        {"words": POISONED, "applies": "added", "damage": "3d6"},
        {"words": "Sacrifice", "whom": "user", "spends_use": True, "heals": "1d6"},
        {"words": "Aftereffect", "whom": "user", "save": "will", "maddens": "1d3"},
    ],
}
BRAMBLES = {
    "name": "Brambles",
    "tradition": "Nature",
    "rank": 0,
    "text": f"Thorns fill the area. {ENTERS}, it must get a success on an Agility challenge roll or take 2d6 damage.",
    "situations": [{"words": ENTERS, "whom": "others", "save": "agility", "damage": "2d6"}],
}
DREAD = {
    "name": "Dread",
    "tradition": "Shadow",
    "rank": 0,
    "text": "For the duration, you make attack rolls with 1 boon against frightened creatures.",
    "situations": [{"words": "against frightened creatures", "adds_to": "attack", "boons": 1, "lasts": 6}],
}
WARY = {
    "name": "Wary",
    "text": "It has a +2 bonus to Defense against ranged attacks, and resists spells with 1 boon.",
    "situations": [
        {"words": "against ranged attacks", "applies": "defending", "starts": [{"stat": "defense", "amount": 2}]},
        {"words": "resists spells", "applies": "defending", "save_boons": 1},
    ],
}


def witch(**fields):
    """A human of level 0, with 10 in every attribute and in Health."""
    return built(
        LORD, "Ada", ancestry="Human", level=0, spells=[VENOM, BRAMBLES, DREAD], inventory=["Dagger"], **fields
    )


def troll(name="Troll", **quick):
    stats = {"health": 50, "defense": 10, "strength": 10, "agility": 10, "will": 10}
    return creature(LORD, name, stats, **quick)
