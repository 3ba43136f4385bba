"""A caster with talents that expend castings. All of it is invented."""

from support.fights import LORD, built

SPELLS = [
    {"name": "Salve", "tradition": "Life", "rank": 0, "damage": ""},
    {"name": "Knit", "tradition": "Life", "rank": 1, "damage": ""},
    {"name": "Raise", "tradition": "Life", "rank": 3, "damage": ""},
    {"name": "Flare", "tradition": "Fire", "rank": 2, "against": "agility", "damage": "1d6"},
]


def talent(name, **fields):
    return {"name": name, "group": "Other", **fields}


MEND = talent("Mend", expends=["Life", "Theurgy"], heals="[rank]d6", least_rank=1)
SMITE = talent("Smite", expends=["any"], adds_to="weapon", boons=1, damage="1d6+[rank]d6")


def priest(*talents, will=10, **fields):
    """A human with Power 3, and 10 in every attribute and in Health."""
    adjustments = [{"stat": "power", "set": 3}, {"stat": "will", "set": will}]
    fields = {"spells": SPELLS, "inventory": ["Dagger"]} | fields
    return built(LORD, "Ada", ancestry="Human", level=0, talents=talents, adjustments=adjustments, **fields)
