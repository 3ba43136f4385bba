"""Invented Demon Lord ancestries that use all that an ancestry can say."""

ANTFOLK = {
    "name": "Antfolk",
    "strength": "1d3 + 8",
    "will": "2d3+6",
    "insanity": "1d3",
    "level_4_health": 4,
    "level_4_defense": 1,
    "unarmed_damage": "1d3",
    "forms": [
        {"name": "Soldier", "text": "Bred for the gate.", "effects": "Strength +2; Health +3"},
        {"name": "Forager", "effects": [{"stat": "speed", "amount": 2}, {"stat": "size_change", "amount": -1}]},
    ],
}
WISP = {
    "name": "Wisp",
    "strength": 6,
    "size": "1/4",
    "power": 1,
    "insanity": 2,
    "corruption": "1d3-1",
    "traditions": ["shadow"],
    "half_path_health": True,
    "level_4_health": 2,
    "effects": [{"stat": "size_change", "amount": 2, "switch": "Swollen"}],
}
# Strength 10, Will 11 and Insanity 3.
ROLLS = [
    {"stat": "strength", "dice": "1d3 + 8", "total": 10},
    {"stat": "will", "dice": "2d3+6", "total": 11},
    {"stat": "insanity", "dice": "1d3", "total": 3},
]
