"""The clauses that say what using an action takes."""

from grimsheet.content.prose.clauses import Says
from grimsheet.content.prose.figures import COUNT
from grimsheet.content.prose.patterns.words import STOP, Patterns

_ACTION = r"an? (?:triggered )?action(?:,? or an? (?:triggered )?action)?(?: on (?:your|its) turn)?,?"


def using(stat: str) -> Patterns:
    casting = r"expend (?:a|the|one) casting of this spell"
    yield (
        Says.USE,
        rf"(?:(?:can|may) )?(?:uses? {_ACTION}(?: (?:and|to) (?P<casting>{casting}))?"
        rf"|(?P<only_casting>{casting})) (?:to|and)\b",
    )
    yield Says.USE, rf"(?:with|as) {_ACTION}"
    yield (
        Says.USES,
        rf"(?:can )?use this (?:talent|action|effect|attack) (?:a total of |up to )?(?P<count>{COUNT}) times"
        rf"(?P<unrenewed>)(?={STOP}| and )",
    )
    yield (
        Says.USES,
        rf"(?:(?:can )?use (?:this talent|it|[\w' -]{{1,30}}?)|(?:can )?do (?:so|this)|for) a number of times "
        r"(?:(?:per|each) (?P<period>day|round) )?equal to "
        rf"(?:(?P<plus>[0-9]{{1,2}}) \+ )?(?P<half>half )?your (?:group )?(?P<stat>{stat}|level)(?: score)?"
        rf"(?(plus)(?: \(minimum 1\))?)(?={STOP}| and (?:you )?regain)",
    )
    yield (
        Says.USES,
        rf"(?:cannot|can't) (?:do so|use it) again until (?:after )?the end of the (?P<period>round)(?P<own>){STOP}",
    )
    yield (
        Says.PAUSE,
        rf"(?:cannot|can't) (?:do so|(?:use|cast) [\w' -]{{1,30}}?) again for (?P<length>{COUNT}) "
        rf"(?P<unit>round|turn|minute|hour)s?{STOP}",
    )
    yield (
        Says.PAUSE,
        rf"wait (?:at least )?(?P<length>{COUNT}) (?P<unit>round|turn|minute|hour)s? before (?:(?:you|it) can "
        rf"(?:do so|use (?:it|them|this \w+))|using it|it can be \w+ed|it can make it) again{STOP}",
    )
    yield (
        Says.PAUSE,
        rf"loses? access to (?:it|this \w+) for (?P<length>{COUNT}) (?P<unit>round|turn|minute|hour)s?{STOP}",
    )
    yield Says.REGAINS, rf"regains? (?:(?:the|this) casting(?: of this spell)?|the use of this talent){STOP}"
    yield Says.COST, rf"(?:costs?|spends?|uses?) (?P<count>{COUNT}) (?P<track>stamina|ammo)\b(?: to\b)?"


def expending() -> Patterns:
    """Yields Demon Lord's clause that pays with the casting of another spell, whatever its rank."""
    name = r"(?!rank|attack|utility|spell|or\b)[a-z]+"
    yield (
        Says.USE,
        rf"(?:can )?(?:use {_ACTION} (?:and|to) )?expend (?:a|the|one) casting (?:of|from) (?:an?|one|any) "
        rf"(?P<expended>(?:{name},? (?:or )?){{0,4}})spell(?: you have learned| you know)?(?: to\b| and\b|{STOP})",
    )


def recoveries() -> Patterns:
    """Yields Demon Lord's clauses that bring back castings, raise a talent's uses, or remove what has been gained."""
    rank = r"rank [0-9]{1,2}(?: or lower)?"
    limit = (
        rf"(?P<limit> of (?:an?|one|any) (?:{rank} )?(?:\w+ )?spell(?: of {rank})?)?(?: you have learned| you know)?"
    )
    yield Says.REGAINS, rf"regains? (?P<count>the(?=.* of )|an?|one|two|three) (?:expended )?castings?{limit}{STOP}"
    yield (
        Says.USES,
        r"(?:can )?use (?:your |the )?(?P<talent>(?!this |it )[\w' -]{3,40}?)(?: talent)? "
        rf"(?:(?P<word>twice)|(?P<count>{COUNT}) times)(?: (?:between|per) (?:each )?(?P<period>rest|round)s?)?{STOP}",
    )
    removed, track = r"(?P<removed>[1-9]?d[1-9][0-9]?|[1-9][0-9]?)", r"(?P<track>insanity|corruption)"
    patient = r"you|yourself|it|itself|the target|the creature"
    yield Says.GAINS, rf"remov(?:es?|ing) {removed} {track}(?: from (?P<whose>{patient})\b)?(?! from)"
    yield Says.GAINS, rf"reduces? (?P<whose>your|its|the target's) {track}(?: total| score)? by {removed}\b(?! ?\+)"
