"""The clauses that change rolls, stats, other attacks, or the damage that someone takes."""

from grimsheet.content.prose.amounts import AT_LEAST_ONE, RANK, for_each, worded_amount
from grimsheet.content.prose.clauses import Says
from grimsheet.content.prose.figures import COUNT, HELP, HINDRANCE
from grimsheet.content.prose.patterns.words import BOONS, EXTRA, STOP, UNIT, VERB, WITH_BOONS, Patterns

_CAST = r"\[(?:dice|sum)\](?: ?[x×*] ?[2-9]\b)?"
_NEXT_CLAUSE = (
    rf"then\b|and (?!will )(?:you|it|its|the|{VERB}) (?!rolls?\b)"
    r"|and (?:(?!rolls?\b)\w+ ){1,6}makes? (?:\w+ ){0,3}rolls?"
)


def boons(stat: str) -> Patterns:
    """Yields the clauses that give boons or banes to a roll of this action, or to other rolls."""
    word = rf"(?!(?:with|and) {COUNT} (?:{HELP}|{HINDRANCE})|{_NEXT_CLAUSE})[^ ,;.]+"
    words = rf"(?:{word}(?:,(?= (?:and |or )?{stat}))? )"
    # The words after the rolls may hold a list: "to climb, jump, and swim".
    item = (
        r"(?!(?:you|it|its|your|the|but|then|with|when|whenever|while|if|until|mak\w+|gain\w*|tak\w+|deal\w*)\b)[\w-]+"
    )
    listing = rf"(?:, (?!and |or ){item}(?: {item}){{0,5}}+){{0,7}}+, (?:and|or) {item}"
    rolls = (
        rf"(?:{words}{{0,12}}?(?:rolls?|attacks?(?! rolls?| and challenge| or challenge)|saves?)\b(?:(?:,(?= "
        rf"(?:and |or )?{stat}))? {word}){{0,24}}?(?:{listing}(?: {word}){{0,12}}?)?|it|them)"
    )
    counted = (
        rf"with (?:(?P<dice>[1-9]d[1-9])|a number of) (?:(?P<good>{HELP})|{HINDRANCE})(?P<counted>(?(dice)| equal to "
        rf"(?:(?:half )?(?:your|its|the \w+'s) (?:{stat}|size)(?: score)?(?: [-+] [0-9])?"
        rf"|{RANK}|the rank of the (?:\w+ )?spell|the difference)(?: \(minimum [0-9](?: \w+)?\))?))"
        rf"(?={STOP}| \(| for the duration| and the attack )"
    )
    yield Says.BOONS, rf"(?:(?:(?<!you )can )?makes?|making) (?P<rolls>{rolls}) {WITH_BOONS}"
    yield Says.BOONS, rf"(?:(?<=boon and )|(?<=bane and ))(?P<rolls>(?={stat} attack rolls){rolls}) {WITH_BOONS}"
    yield Says.BOONS, rf"plus {BOONS}(?= (?:per|for each|for every) )(?P<elliptic>)"
    yield Says.BOONS, rf"(?:makes?|making) (?P<rolls>{rolls}) {counted}"
    yield Says.BOONS, rf"do(?:es)? (?P<rolls>so) {WITH_BOONS}"
    yield Says.BOONS, rf"{counted}(?P<elliptic>)"
    yield (
        Says.BOONS,
        rf"(?P<rolls>(?=(?:(?:all|any|the|its|your|weapon|{stat}) )*(?:attack|challenge|{stat}) roll){rolls}) (?:is"
        rf"|are) made {WITH_BOONS}(?P<passive>)",
    )
    on_rolls = (
        rf"(?:on|to) (?P<rolls>{words}{{0,9}}?(?:rolls?|attacks?(?! rolls?| and challenge| or challenge)"
        r"|saves?)\b(?: (?:and|or) (?:an? )?(?:\w+ )?rolls?)?)"
    )
    yield (
        Says.BOONS,
        r"(?P<given>impos(?:es?|ing)|grant(?:s|ing)?)(?: (?P<to>you|it|th(?:e|at) (?:triggering )?(?:target"
        rf"|creature)))? {BOONS} {on_rolls}",
    )
    yield Says.BOONS, rf"(?:have|has|gains?|gets?|receives?|takes?) {BOONS} {on_rolls}"
    yield Says.BOONS, rf"(?:with |(?<=or )){BOONS}(?P<elliptic>)"


def additions(stat: str, has_magic_dice: bool) -> Patterns:
    """Yields the clauses that change stats, other attacks, or the damage that someone takes."""
    per = for_each(stat) + AT_LEAST_ONE
    yield Says.EXTRA_DAMAGE, rf"(?:deals?|dealing|inflicts?|does) {EXTRA}{per}"
    yield (
        Says.EXTRA_DAMAGE,
        rf"(?:deals?|dealing) (?P<extra>extra) damage equal to (?P<amount>{worded_amount(stat)}){per}",
    )
    yield (
        Says.EXTRA_DAMAGE,
        r"(?:(?:gains?|has|have|gets?) )?(?:an? )?(?P<amount>\+[0-9]{1,2}) (?:bonus )?(?:to"
        r"|on) (?P<weapon>weapon )?damage(?: rolls)?",
    )
    yield (
        Says.EXTRA_DAMAGE,
        r"(?:deals?|dealing|does) (?:only )?(?P<share>half|double) damage(?! on a (?:succ|fail|miss))",
    )
    yield from _reductions()
    by_casting = _CAST if has_magic_dice else "(?!)"
    stat = f"(?:{stat}|size{'|attack stat|attack|hit|ac' * has_magic_dice})"
    gains = (
        r"(?:(?:gains?|gaining|have|has|gets?|takes?|taking|receives?|suffers?)(?: [a-z]+ and)?"
        r"|(?:grant(?:ing|s)?|giv(?:ing|es?))(?:(?P<granted> you)|(?P<given> it| th(?:e|at) (?:target|creature)))?) "
    )
    stats = (
        rf"(?:(?P<your>your )|its )?(?P<stats>{stat}(?:(?:,|,? and) {stat}\b(?! (?:attack|challenge"
        rf"|rolls?)\b)){{0,4}})\b(?: scores?)?"
    )
    ends = r"(?! (?:rolls?|attack|challenge|checks?|or|per|for (?:each|every))\b)"
    yield (
        Says.BONUS,
        rf"(?P<verb>{gains})?(?:an? )?(?:(?P<permanent>permanent )|(?P<stacks>cumulative ))?"
        rf"(?:(?P<amount>[-+][0-9]{{1,3}})|(?P<sign>[-+]|(?=\S+ (?:bonus|penalty)))"
        rf"(?:(?P<rolled>[1-9]?d[1-9][0-9]?)|(?P<cast>{by_casting}))) (?:(?:bonus|(?P<penalty>penalty)) )?"
        rf"(?:to |on |(?!attack\b(?! stat)|hit)){stats}{ends}"
        r"(?: \((?:to a )?(?P<cap>maximum|minimum)(?: score)?(?: of)? (?P<limit>[0-9]{1,2})\))?",
    )
    if has_magic_dice:
        yield (
            Says.BONUS,
            rf"(?P<verb>{gains})(?:(?P<amount>[0-9]{{1,2}})|(?P<sign>)(?P<cast>{_CAST})) "
            r"(?P<stats>temp(?:orary)? (?:hp|hit points))\b",
        )
    yield (
        Says.BONUS,
        rf"(?P<verb>{gains})?a bonus to {stats} equal to (?:(?P<flat>[1-9]) \+ )?(?P<half>half )?"
        rf"(?P<owner>your|its) (?P<per>(?!size){stat})(?: score)?(?! modifier| ?\+)",
    )
    yield (
        Says.BONUS,
        rf"(?<=you )(?P<verb>have) (?P<stats>defense) (?P<amount>[0-9]{{1,2}})(?P<set>)(?={STOP}| and | for )",
    )
    by = rf"by (?P<amount>{COUNT})\b(?! ?(?:{UNIT}|yard|[+/]))"
    yield Says.BONUS, rf"(?P<verb>increas(?:es?|ing)|(?P<less>reduc(?:es?|ing)|decreases?)) {stats} {by}"
    yield (
        Says.BONUS,
        rf"(?:(?P<your>your)|(?P<given>its|the target's)) (?P<stats>{stat})(?: score)? (?P<verb>increases"
        rf"|(?P<less>decreases|is reduced)) {by}",
    )
    yield (
        Says.BONUS,
        rf"(?:(?P<your>your)|(?P<given>its|the target's)) (?P<stats>{stat}(?:(?:,|,? and) {stat}){{0,4}})"
        r"(?: scores?)? (?P<verb>becomes?) (?P<amount>[0-9]{1,3})\b(?P<set>)(?! ?[-+/])",
    )
    yield (
        Says.BONUS,
        rf"the (?:bonus|(?P<penalty>penalty))(?: to (?P<stats>{stat}))?(?: from this spell)? "
        rf"(?:is instead|(?:instead )?(?:increases|worsens) to|is(?= \S+ instead)) (?P<resized>[-+][0-9]{{1,3}})\b",
    )
    source = (
        r"(?!(?:you|it|its|your|the|an?|take|takes|make|makes|deal|deals|gain|gains|can|cannot|half|double)\b)[a-z-]+"
    )
    sources = rf"{source}(?: (?:magic )?spells| sources| attacks| rolls)?(?! sources)"
    more = rf"(?:(?:,? and|,? or|,) {sources}(?=$|[,;.]| and | or | for | until )){{0,6}}"
    yield Says.RESISTS, r"takes? (?P<share>half|double) damage from (?P<foe>creatures (?:(?! and )[^,;.])+)(?=\.?$)"
    yield Says.RESISTS, r"(?:takes?|taking) (?P<resisted>(?:half|double) damage from all weapon attacks)"
    yield Says.RESISTS, rf"(?:takes?|taking) (?P<resisted>(?:half|double) damage from {sources}{more})"
    yield Says.RESISTS, r"(?:takes?|taking) (?P<share>half) damage(?= (?:while|for|until|if|when)\b)"
    yield Says.RESISTS, r"(?:takes?|taking) (?P<share>double) damage(?: whenever it takes damage)?"


def _reductions() -> Patterns:
    """Yields the clauses that take a number off all the damage that someone takes."""
    by = (
        rf"by (?:(?P<amount>[0-9]{{1,2}})(?: points?)?|(?P<rolled>[1-9]?d[1-9][0-9]?)|(?P<cast>{_CAST}))"
        rf"(?: \((?:to a )?minimum (?:of )?0\))?(?P<reduces>)(?={STOP}| for | until | while )"
    )
    damage = r"(?:(?:all|any|the amount of|the) )?(?P<incoming>incoming )?(?P<kind>(?!the |all )[a-z-]+ )?damage"
    taker = r"(?: (?:that )?(?P<taker>you|it|they|the target) (?:would )?takes?| (?P<taken>taken))?"
    yield Says.BONUS, rf"reduc(?:es?|ing) {damage}{taker} {by}"
    yield Says.BONUS, rf"(?=incoming |all ){damage}{taker} is reduced {by}"
