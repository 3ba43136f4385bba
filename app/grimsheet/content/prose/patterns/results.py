"""The clauses of damage, healing and conditions."""

from grimsheet.content.prose.amounts import AT_LEAST_ONE, for_each, worded_amount
from grimsheet.content.prose.clauses import Says
from grimsheet.content.prose.figures import AMOUNT, HEALTH
from grimsheet.content.prose.patterns.words import EXTRA, Patterns

_ATTRIBUTES = r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?|stat|ability"
_NO_KIND = r"of|the|or|and|to|for|less|fewer|more|its|bonus|extra|additional|per|if|when|no|half"
_WORD = rf"(?!(?:{_NO_KIND}|{_ATTRIBUTES})\b)[a-z-]+"
_HARM = rf"{AMOUNT} (?:points? of )?(?:{_WORD} )?damage(?: from \w+(?= plus| to | and {AMOUNT} \w* ?damage))?"
_COUNTED = r"(?:per|for each|for every) (?!target|creature)"


def results(stat: str, condition: str) -> Patterns:
    amount = worded_amount(stat)
    per = for_each(stat) + AT_LEAST_ONE
    further = rf",? (?:plus|and) {_HARM}(?!(?: from \w+)? {_COUNTED})"
    harm = rf"(?:(?P<harm>{_HARM}(?:{further}){{0,3}})|damage (?:equal to|of) (?P<worded>{amount}))"
    harm += rf"(?:,? plus (?P<growing>{AMOUNT})(?: damage)?(?= (?:per|for each) rank))?{per}"
    takes = r"(?:takes?|taking|suffers?)(?: only| just)?"
    yield Says.TAKES, rf"{takes} (?:the (?:attack|weapon)'s damage plus )?{EXTRA}"
    yield Says.TAKES, rf"{takes} {harm}"
    yield Says.TAKES, rf"{takes} (?P<extra>extra) damage equal to (?P<worded>{amount})"
    yield Says.TAKES, rf"loses? (?P<worded>{AMOUNT}) (?:hp|hit points?)\b"
    yield Says.TAKES, rf"(?:plus )?{EXTRA}(?P<bare>)"
    yield Says.TAKES, rf"plus (?P<amount>{AMOUNT})(?: damage)?(?= {_COUNTED}[^,;]*$)(?P<extra>)(?P<bare>)"
    yield Says.TAKES, rf"damage: (?P<worded>{AMOUNT})(?P<heading>)"
    yield Says.DEALS, rf"(?:deal(?:s|ing)?(?P<hit> it)?|does|doing|inflicts?|inflicting) {harm}"
    yield (
        Says.DEALS,
        r"(?P<hit>(?:kick|hit|strike|bite|burn|scorch|slam|zap|buffet|blast|lash|shock)(?:e?s|ing)?)(?: it| them"
        rf"| (?:the|an?) \w+| anyone(?: within \w+)?)? for {harm}",
    )
    yield Says.DEALS, rf"(?P<of_attack>for) {harm}"
    yield Says.DEALS, rf"(?P<harm>{_HARM})(?P<bare>)"
    heals = r"(?:heals?|healing|mends?|(?:is|are) healed(?: of| for| by)?)"
    yield (
        Says.HEALS,
        rf"(?:{heals}|recovers?) (?:(?:extra )?damage equal to (?P<worded>{amount}){per}"
        rf"|(?=[a-z ]{{4,25}}healing rate)(?P<rate>{amount}))",
    )
    yield Says.HEALS, rf"{heals} (?P<all>all) (?:of )?(?:your |its |their )?damage"
    yield (
        Says.HEALS,
        rf"{heals} (?P<dealt>(?:the same|an equal) amount(?: of damage)?|damage equal to (?P<half>half )?the damage "
        r"(?:dealt|(?:the target|it) (?:took|takes)))",
    )
    patient = r"(?P<patient>you|yourself|it|them|(?:the|an?|one) (?:target|creature|ally)) (?:for |of |by )?|for "
    yield (
        Says.HEALS,
        rf"{heals} (?:{patient})?(?P<worded>{AMOUNT})"
        rf"(?:(?P<extra> extra)? {HEALTH}{per}|(?=$|[,;.)]| and | or | on an? ))",
    )
    yield (
        Says.HEALS,
        rf"(?:regains?|restores?|recovers?|regenerates?) (?P<worded>{AMOUNT}) (?!damage){HEALTH}",
    )
    yield Says.HEALS, r"remov(?:es?|ing) (?P<all>all) damage from (?P<patient>it|the target)"
    yield Says.HEALS, rf"remov(?:es?|ing) (?P<worded>{AMOUNT}) damage from (?P<patient>it|the target)"
    becomes = (
        r"(?:becom(?:es?|ing)(?: permanently)?|falls?|falling|land(?:s|ing)?(?= prone)"
        r"|(?:is|are|be)(?: also| permanently)?(?: knocked)?)"
    )
    yield (
        Says.INFLICTS,
        rf"{becomes} (?P<conditions>{condition}(?:(?:,|,? and) {condition}){{0,3}})\b(?: by you)?(?! or {condition})",
    )
    yield (
        Says.INFLICTS,
        rf"(?:(?<= and )|(?<= or ))(?P<conditions>{condition})(?= for | until )(?![^,;]* thereafter)(?P<bare>)",
    )
    track = r"(?P<track>insanity|corruption)"
    gained = (
        rf"(?:(?:an extra |an additional |another )?(?P<counted>{AMOUNT})(?: extra)? {track}|(?:an amount of )?"
        r"(?P<named_track>insanity"
        rf"|corruption) equal to (?P<worded>{amount}))"
    )
    yield Says.GAINS, rf"gain(?:s|ing)? {gained}"
    yield Says.GAINS, rf"(?P<counted>{AMOUNT}) {track}(?P<bare>)"
