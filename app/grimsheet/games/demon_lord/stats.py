"""What each stat is called and is for, in the order in which the rules work them out."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from grimsheet.core.stat import StatInfo
from grimsheet.games.demon_lord.entries import RANKS
from grimsheet.games.demon_lord.terms import Edition, worded
from grimsheet.text.words import capitalized

_ATTRIBUTES = {
    "strength": StatInfo("Strength", "Melee attacks, Health and what you can carry."),
    "agility": StatInfo("Agility", "Ranged attacks, and $defense without armor."),
    "intellect": StatInfo("Intellect", "Perception, and the traditions that are studied."),
    "will": StatInfo("$will", "How much Insanity you bear, and the traditions that are felt."),
}

_STATS = {
    **_ATTRIBUTES,
    "inventory_slots": StatInfo("Inventory slots", "How much you carry without being overloaded."),
    "slots_used": StatInfo("Slots used", "What your gear fills.", lower_is_better=True),
    "health": StatInfo("Health", "Damage counts up: you are injured at half of this, and incapacitated at all of it."),
    "healing_rate": StatInfo("Healing Rate", "The damage that a rest heals."),
    "perception": StatInfo("Perception", "How much you notice."),
    "defense": StatInfo("$defense", "What a weapon attack against you must reach."),
    "speed": StatInfo("Speed", "Yards in one move."),
    **{
        f"{key}_modifier": StatInfo(f"{info.label} modifier", f"Added to the d20 of {info.label} rolls.", bonus=True)
        for key, info in _ATTRIBUTES.items()
    },
    "burden_banes": StatInfo(
        "$banes from load", "On Strength and Agility rolls, attacks among them.", lower_is_better=True
    ),
    "roll_banes": StatInfo("$banes on all rolls", "From afflictions.", lower_is_better=True),
    "body_banes": StatInfo(
        "$banes on Strength and Agility", "From afflictions, on top of those from load.", lower_is_better=True
    ),
    "round_boons": StatInfo("$boons once a round", "For one roll of your choice in each round."),
    "weapon_boons": StatInfo("Weapon $boons", "On every attack with a weapon."),
    "weapon_dice": StatInfo("Extra damage dice", "The d6s added to a weapon’s damage."),
    "spell_boons": StatInfo("Spell $boons", "On every attack with a spell."),
    "attacks": StatInfo("Attacks", "How many you make with one action, by weapon or by spell."),
    "power": StatInfo("Power", "The highest rank that you can learn. It also sets your castings.", known_early=True),
    **{
        f"castings_{rank}": StatInfo(
            f"Rank {rank} castings", f"For each rank {rank} spell that you know, until you rest.", absent="unlimited"
        )
        for rank in RANKS
    },
    "spells_allowed": StatInfo("Spells allowed", "How many spells you can have learned. Incantations do not count."),
    "spells_known": StatInfo("Spells known", "How many spells you have learned."),
    "corruption": StatInfo("Corruption", "The stain on your soul.", lower_is_better=True),
    "max_insanity": StatInfo("Max Insanity", "The most Insanity that you can have."),
    "insanity": StatInfo("Insanity", "What horror has done to your mind.", lower_is_better=True),
}


@cache
def stats_of(edition: Edition) -> Mapping[str, StatInfo]:
    return {
        key: replace(info, label=capitalized(worded(info.label, edition)), about=worded(info.about, edition))
        for key, info in _STATS.items()
    }


STATS = stats_of(Edition.PREVIEW)
