"""The game's fixed words, and which of them go together."""

from functools import cached_property, lru_cache

from grimsheet.core.records.record import Word

HUNTER_TREE = "Hunter"
BOND_TREE = "Bond"  # open to every familiar, beside its organ's branch
TIER_LEVELS = (1, 3, 5, 8, 11)  # at which the five tiers of a tree open
DAZED, SILENCED, SNARED = "Dazed", "Silenced", "Snared"  # the condition that takes away standard actions
USUAL_METAMORPHOSIS = "Hemomancy"
HEALTH, STAMINA, AMMO = "health", "stamina", "ammo"  # the keys of the tracks


class Kind(Word):
    DAEMON = "daemon"
    HUNTER = "hunter"


class Size(Word):
    SMOLL = "smoll"
    MEDIUM = "medium"
    HUMONGOUS = "humongous"

    @cached_property
    def row(self) -> int:
        """Returns the size's row in the tables by size."""
        return list(Size).index(self)


class SizeScale(Word):
    TABLE = "table"
    PROSE = "prose"


class Intelligence(Word):
    BEAST = "beast"
    PERCIPIENT = "percipient"
    HIGH_IQ = "high-iq"

    @property
    def label(self) -> str:
        return "High IQ" if self is Intelligence.HIGH_IQ else super().label


class Attribute(Word):
    """The attributes of daemons and hunters, in an order that suits the sheets of both."""

    WRATH = "wrath"
    STRENGTH = "strength"
    AGILITY = "agility"
    RESILIENCE = "resilience"
    CONSTITUTION = "constitution"
    DEPRAVITY = "depravity"
    INTELLIGENCE = "intelligence"
    MALICE = "malice"
    CHARISMA = "charisma"


class Organ(Word):
    HEART = "heart"
    BONE = "bone"
    FLESH = "flesh"
    BRAIN = "brain"


class SkillType(Word):
    SKILL = "skill"
    BASIC_ATTACK = "basic-attack"
    MASTERY = "mastery"
    POWER = "power"

    @property
    def label(self) -> str:
        return "Hexis power" if self is SkillType.POWER else super().label


class Pace(Word):
    STANDARD = "standard"
    MOVEMENT = "movement"
    EXTRA = "extra"


class Protection(Word):
    ARMOR = "armor"
    HEAVY_ARMOR = "heavy-armor"
    SHIELD = "shield"


class Pool(Word):
    """What can be spent. Each is a stat, and so is what is left of it."""

    ATTRIBUTE = "attribute_points"
    SKILL = "skill_points"
    HUNTER = "hunter_skill_points"
    MASTERY = "mastery_slots"
    HEXIS = "hexis"
    FAMILIAR = "familiar_skill_points"

    @property
    def left(self) -> str:
        return f"{self}_left"

    @property
    def unit(self) -> str:
        return {Pool.MASTERY: "Mastery slot", Pool.HEXIS: "Hexis point"}.get(self) or self.label.lower()[:-1]


ATTRIBUTES = {
    Kind.DAEMON: (Attribute.WRATH, Attribute.AGILITY, Attribute.RESILIENCE, Attribute.DEPRAVITY, Attribute.MALICE),
    Kind.HUNTER: (
        Attribute.STRENGTH,
        Attribute.AGILITY,
        Attribute.CONSTITUTION,
        Attribute.INTELLIGENCE,
        Attribute.CHARISMA,
    ),
}
ORGAN_BRANCHES = {
    Organ.HEART: (Attribute.RESILIENCE,),
    Organ.BONE: (Attribute.AGILITY, Attribute.WRATH),
    Organ.FLESH: (Attribute.AGILITY, Attribute.WRATH),
    Organ.BRAIN: (Attribute.MALICE, Attribute.DEPRAVITY),
}
HUMONGOUS_LACKS = (Attribute.DEPRAVITY, Attribute.MALICE)
HUMONGOUS_BARRED = (Attribute.AGILITY, *HUMONGOUS_LACKS, Attribute.CHARISMA)
PERCIPIENT_BRANCHES = (Attribute.INTELLIGENCE, Attribute.CHARISMA)

_STAND_INS: dict[Kind, dict[str, str]] = {
    kind: {theirs.value: mine.value for theirs, mine in zip(ATTRIBUTES[other], ATTRIBUTES[kind], strict=True)}
    for kind, other in ((Kind.DAEMON, Kind.HUNTER), (Kind.HUNTER, Kind.DAEMON))
}


def is_endurance(stat: str) -> bool:
    """Says whether it is the attribute with which effects are usually resisted."""
    return stat in (Attribute.RESILIENCE, Attribute.CONSTITUTION)


@lru_cache(maxsize=1024)
def stand_in(kind: Kind, key: str) -> str:
    """Returns the stat that this kind uses where a skill names the other kind's attribute: Wrath for Strength."""
    attribute, joint, rest = key.partition("_")
    return _STAND_INS[kind].get(attribute, attribute) + joint + rest
