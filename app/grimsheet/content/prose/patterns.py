"""The wordings that the reader knows: frames, which say when, and predicates, which say what a subject does."""

from collections.abc import Iterator

from grimsheet.content.prose.amounts import worded_amount
from grimsheet.content.prose.clauses import Says, Vocabulary, any_of
from grimsheet.content.prose.figures import AMOUNT, COUNT, HEALTH, HELP, HINDRANCE, PERIOD

Patterns = Iterator[tuple[Says, str]]

FREE_PARTS = ("foe", "rolls", "named")  # these may hold any words
ADVERBS = (
    r"(?P<adverbs>(?:(?:also|then|just|only|immediately|instantly|automatically|must|will|instead"
    r"|(?<=\w )each|likewise|still"
    r"|both|now|first|permanently) ){0,3})"
)
# Each predicate that may follow a subject starts with one of these.
VERB = (
    r"(?:must|can|cannot|may|will|also|then|just|only|immediately|instantly|automatically|instead|each|likewise"
    r"|still|now"
    r"|ma[kd]es?|gets?|succeeds?|pass|saves?|rolls?|attacks?|takes?|suffers?|deals?|does|inflicts?|heals?|mends?"
    r"|regains?|restores?|recovers?|becomes?|falls?|lands?(?= prone)|is|are|gains?|has|have|receives?"
    r"|grants?|imposes?|uses?|spends?"
    r"|costs?|increases?|decreases?|reduces?|kicks?|hits?|strikes?|bites?|burns?|repeats?|regenerates?|loses?"
    r"|permanently|buffets|blasts|lashes|shocks|suff ers|with a success)\b"
)

_HELP = rf"(?P<count>{COUNT}) (?P<more>(?:extra|additional|more) )?(?:(?P<good>{HELP})|{HINDRANCE})"
_WITH = rf"with {_HELP}"
_WITH_LATER = _WITH.replace("?P<", "?P<later_")
_UNIT = r"(?:round|turn|minute|hour|day|week|month|year)"
_TIME = rf"(?:the next |up to )?(?:(?P<length>{COUNT})|(?P<rolled>{AMOUNT})) (?P<unit>{_UNIT})s?\b"
_WORD = r"(?!(?:of|the|or|and|to|for|less|fewer|more|its|bonus|extra|additional|per|if|when|no|half)\b)[a-z-]+"
_HARM = rf"{AMOUNT} (?:points? of )?(?:{_WORD} )?damage(?: from \w+(?= plus| to | and {AMOUNT} \w* ?damage))?"
_EXTRA = (
    rf"(?:(?:an? |another )?(?=.{{1,20}}? (?:extra|more|additional) dam)|(?:an extra|an additional|another) |\+)"
    rf"(?P<amount>{AMOUNT}|(?<=\+)[0-9]d?[0-9]*)(?: extra| more| additional)? damage(?P<extra>)"
)
_ENDS = r"(?:(?:the|this) (?:eff ?ect|spell) ends|it ends(?=,))"
_STOP = r"(?=$|[,;.)])"


def frames() -> Patterns:
    """Yields the clauses that say when, apart from circumstances in any words."""
    roll = r"(?:an?|the|its|their|this) (?:\w+ )?(?:save|(?:challenge |attack )?roll)"
    yield (
        Says.OUTCOME,
        rf"(?:(?P<good>if it hits|if (?:it|they) (?:succeeds?|saves?))|if (?:it|they) fails?)(?: the save)?{_STOP}",
    )
    yield Says.OUTCOME, rf"if (?:it|you|the target) gets? a (?:(?P<good>success)|failure)(?: on (?=the){roll})?(?=,)"
    yield (
        Says.OUTCOME,
        r"(?:on|with) an? (?:(?P<good>success(?:ful (?:attack|save|roll))?|hit)|failure|failed (?:save|roll)"
        r"|(?P<miss>miss))"
        r"\b(?! on an? | against| \w+ challenge roll)(?:, however)?",
    )
    yield (
        Says.PERIOD,
        rf"(?:(?:that|which) lasts )?(?:for the duration(?: of th(?:e|is) spell)?|until {_ENDS})(?P<duration>)",
    )
    yield (
        Says.PERIOD,
        rf"(?:(?:that|which) lasts )?for (?:as long as you concentrate, (?=up to))?{_TIME}(?: and "
        rf"(?P<further>{COUNT}) {_UNIT}s?)?",
    )
    yield Says.PERIOD, rf"duration:? (?=[0-9]+ ){_TIME}(?=\.?$)(?P<heading>)"
    yield (
        Says.PERIOD,
        r"until the end of (?:the|this) (?P<next>next )?round(?=$|[,;.]| and | or | unless | if )(?P<round_ends>)",
    )
    yield Says.PERIOD, r"until the end of (?:its(?: next)?|your(?P<next> next)?) turn(?=$|[,;.])(?P<round_ends>)"
    yield Says.PERIOD, r"until the (?:start|beginning) of your next turn(?=$|[,;.])(?P<round_ends>)"
    yield Says.PERIOD, r"while in this (?:form|trance|state)(?P<duration>)(?=,)"
    yield (
        Says.ASIDE,
        rf"(?:no|without a) save{_STOP}|if (?:it is )?(?:living|a creature)(?=,)|if it is not incapacitated{_STOP}",
    )
    yield (
        Says.ASIDE,
        r"(?P<instead>instead)(?=$|[,;.)]| if| on a)|(?:each|as well|too)(?=$|[,;.)])|\(round(?:ed)? down\)"
        r"|\([^()]{1,120}\)(?=$|[,;. ])(?<!half\))(?<!negates\))",
    )
    yield Says.ASIDE, r"instead of the weapon's normal damage|(?:that|which) lasts(?= until)|immediately(?=\.?$)"
    limit = (
        rf"(?:(?P<word>once|twice|thrice)|(?P<count>{COUNT}) (?:times?|uses?)) (?:a|per|each|every|between|in a) "
        rf"(?:each |long |short )?(?P<period>{PERIOD})s?\b(?! per| for (?:each|every))"
    )
    thing = r"(?:use (?:this(?: (?:talent|ability|power|skill|spell|trait|item))?|it)|do (?:so|this)|be used)"
    # One word before the limit is the action's own verb, as in "Glare three times a rest".
    yield Says.USES, rf"(?:{thing} (?:only |just )?|^(?!not |never )[a-z]+ )?{limit}"
    yield Says.USES, rf"(?:[\w' ]{{1,40}} )?\(?(?P<count>[0-9]{{1,2}}) ?/ ?(?P<period>{PERIOD})\)?(?=$|[.,;])"
    rest = r"(?:you |it )?(?:completes?|finish(?:es)?|takes?) a (?:long )?rest"
    user = r"(?:you|it|the \w+(?: \w+)?)"
    yield (
        Says.USES,
        rf"(?:(?:once|after) {user} uses? [\w' -]{{1,40}}, )?{user} "
        rf"(?:(?:cannot|can't|can not) {thing} again until (?:after )?{rest}"
        rf"|(?:must (?:wait until (?:after )?)?{rest}|needs? (?:a|to) rest) (?:first|before (?:you"
        rf"|it) can {thing} again|before using it again))",
    )
    yield (
        Says.USES,
        rf"you regain (?:all |any )?(?:expended |your )?uses(?: of this talent)? (?:when|after) {rest}(?P<again>)",
    )


def predicates(words: Vocabulary) -> Patterns:
    """Yields the patterns in the order in which they are tried."""
    stat = any_of(words.stats)
    yield from _using(stat)
    yield from _rolls(stat)
    yield from _boons(stat)
    yield from _additions(stat)
    yield from _results(stat, any_of(words.conditions))


def _using(stat: str) -> Patterns:
    action = r"an? (?:triggered )?action(?:,? or an? (?:triggered )?action)?(?: on (?:your|its) turn)?,?"
    casting = r"expend (?:a|the|one) casting of this spell"
    yield (
        Says.USE,
        rf"(?:(?:can|may) )?(?:uses? {action}(?: (?:and|to) (?P<casting>{casting}))?"
        rf"|(?P<only_casting>{casting})) (?:to|and)\b",
    )
    yield Says.USE, rf"(?:with|as) {action}"
    yield (
        Says.USES,
        rf"(?:(?:can )?use (?:this talent|it|[\w' -]{{1,30}}?)|(?:can )?do (?:so|this)|for) a number of times equal to "
        rf"(?:(?P<plus>[0-9]{{1,2}}) \+ )?(?P<half>half )?your (?P<stat>{stat}|level)(?: score)?{_STOP}",
    )
    yield (
        Says.PAUSE,
        rf"(?:cannot|can't) (?:do so|(?:use|cast) [\w' -]{{1,30}}?) again for (?P<length>{COUNT}) "
        rf"(?P<unit>round|turn|minute|hour)s?{_STOP}",
    )
    yield Says.REGAINS, rf"regains? (?:the|this) casting(?: of this spell)?{_STOP}"
    yield Says.COST, rf"(?:costs?|spends?|uses?) (?P<count>{COUNT}) (?P<track>stamina|ammo)\b(?: to\b)?"


def _rolls(stat: str) -> Patterns:
    """Yields the clauses of an attack roll and of a save."""
    whose = r"(?:(?:the|its|their|each|that|an?) (?P<named>(?:[\w'-]+ ){0,3}[\w-]+'s? )?)?"
    foe = rf"{whose}(?P<against>{stat})\b(?! or {stat})"
    of_foe = r"(?: of (?P<foe>(?:(?! with [0-9]| and (?!blood))[^,;.]){3,160}))?"
    yield (
        Says.ATTACK,
        rf"(?:(?P<can>can )?makes?|making|(?P<or_miss>get a success on)) an? (?:separate |new )?(?P<roll>{stat}) "
        rf"(?:attack roll|attack|roll)(?: {_WITH})? (?:against|vs\.?) {foe}{of_foe}(?(count)|(?: {_WITH_LATER})?)",
    )
    yield Says.ATTACK, rf"(?:attack|(?:roll )?(?P<roll>{stat}) (?:against|vs\.?)) {foe}{of_foe}(?: {_WITH})?"
    yield Says.ATTACK, r"(?:roll (?=[-+])|tn )(?P<to_hit>[-+]?[0-9]{1,3})(?=\.?$)"
    roll = (
        rf"(?:an?|another) (?P<successful>successful )?(?:(?P<stat>{stat}) (?P<roll>(?:challenge |reaction )?roll|save"
        rf"|saving throw)|save|saving throw)(?:,? {_WITH}(?! if| for each| per| plus))?"
    )
    half = r"(?:half (?:the |that |this |as much )?damage|(?P<none>no damage))"
    yield (
        Says.SAVE,
        rf"(?:get a success on|succeed on|succeed at|succeed|pass|make) {roll}(?=,? (?:at the [^,;.]+ )?or\b)"
        r"(?P<or_else>)",
    )
    yield Says.SAVE, rf"(?:(?:can )?makes?|making|get a success on) {roll}(?! against)(?P<half> for half(?: damage)?)?"
    yield (
        Says.SAVE,
        rf"(?P<by>by (?:getting a success on|making)|(?:which )?requires a success on|with a success on) {roll}",
    )
    yield Says.SAVE, rf"(?<=must )make (?P<stat>{stat}) (?P<roll>challenge rolls)(?: {_WITH})?{_STOP}"
    yield Says.SAVE, rf"(?:can )?repeats? the (?:(?P<stat>{stat}) )?challenge roll(?: {_WITH})?(?P<again>)"
    passing = "(?:with|on) " + roll.replace("(?:an?|another) ", "(?:a success on an?|a(?= successful)) ", 1)
    yield Says.SAVE, rf"(?:takes? |taking )?(?:only )?(?P<half>{half}) {passing}"
    yield Says.SAVE, rf"that gets a success on {roll} takes (?:only |just )?(?P<half>{half})"
    yield Says.SAVE, rf"that gets a success on {roll}(?P<avoids>)(?= avoids| is unaff| is not aff)"
    yield (
        Says.SAVE,
        rf"(?:unless (?:it|they) (?:gets? a success on|succeeds?(?: on)?|makes?)|if (?:it|they) fails?) {roll}"
        r"(?P<half>)(?P<none>)",
    )
    yield Says.SAVE, rf"unless (?:it saves|they save){_STOP}(?P<half>)(?P<none>)"
    yield Says.SAVE, r"(?:an? )?save (?:is )?(?:allowed )?(?P<half>to halve)(?: the damage)?"
    short = rf"\(?(?:can |may )?(?:(?P<stat>{stat}) )?saves?(?: (?:vs\.?|versus|against) \w+)?"
    yield Says.SAVE, r"(?:(?:is|are) (?:permitted|allowed)|gets?) an? (?:new )?(?:save|saving throw)\b(?! with)"
    yield Says.SAVE, r"(?:that|who) fails? (?:an?|its|their) (?:save|saving throw)(?P<or_else>)(?P<avoids>)"
    save = r"(?:save|saving throw)"
    yield Says.SAVE, rf"if (?:an?|the) {save} is failed(?P<half>)(?P<none>)(?P<avoids>)"
    yield Says.SAVE, rf"makes? (?:an?|another) {save}(?= against)(?P<avoids>)"
    yield (
        Says.SAVE,
        rf"(?:allow(?:s|ing) \w+ a {save}|a {save} (?:applies|is (?:required|allowed|permitted)))(?P<avoids>)(?P<by>)",
    )
    yield Says.SAVE, r"(?<=must )save(?=\.?$| to | the first time)"
    yield (
        Says.SAVE,
        rf"{short} (?P<half>for half(?: damage)?|halves|to halve|(?P<none>negates|to negate|to avoid"
        rf"|to resist)(?: it| th(?:e|is) effect)?){_STOP}\)?",
    )
    yield Says.SAVE, rf"{short}(?= or\b)(?P<or_else>)"
    yield (
        Says.HALF,
        rf"(?:takes? |taking )?(?:only |just )?(?P<half>{half}|half(?: as much)?)(?=$|[,;.]| on a| with a"
        r"| and |(?<=the damage) from )",
    )
    yield Says.HALF, r"reduces? the damage to 0(?P<half>)(?P<none>)"


def _boons(stat: str) -> Patterns:
    """Yields the clauses that give boons or banes to a roll of this action, or to other rolls."""
    word = rf"(?!(?:with|and) {COUNT} (?:{HELP}|{HINDRANCE})|and (?:you|it|its|the|\w+s) (?!rolls?\b)|then\b)[^ ,;.]+"
    words = rf"(?:{word}(?:,(?= (?:and |or )?{stat}))? )"
    rolls = (
        rf"(?:{words}{{0,12}}?(?:rolls?|attacks?(?! rolls?| and challenge| or challenge)|saves?)\b(?:(?:,(?= "
        rf"(?:and |or )?{stat}))? {word}){{0,24}}?|it|them)"
    )
    counted = (
        rf"with a number of (?:(?P<good>{HELP})|{HINDRANCE}) (?P<counted>equal to (?:your|its|the \w+'s) {stat}"
        rf"(?: score)?)(?={_STOP}| \()"
    )
    yield Says.BOONS, rf"(?:makes?|making) (?P<rolls>{rolls}) {_WITH}"
    yield Says.BOONS, rf"(?:makes?|making) (?P<rolls>(?:the|this|that) (?:attack |challenge )?roll) {counted}"
    yield Says.BOONS, rf"{counted}(?P<elliptic>)"
    yield (
        Says.BOONS,
        rf"(?P<rolls>(?=(?:(?:all|any|the|its|your|weapon|{stat}) )*(?:attack|challenge|{stat}) roll){rolls}) (?:is"
        rf"|are) made {_WITH}(?P<passive>)",
    )
    on_rolls = (
        rf"(?:on|to) (?P<rolls>{words}{{0,9}}?(?:rolls?|attacks?(?! rolls?| and challenge| or challenge)"
        r"|saves?)\b(?: (?:and|or) (?:an? )?(?:\w+ )?rolls?)?)"
    )
    yield (
        Says.BOONS,
        r"(?P<given>impos(?:es?|ing)|grant(?:s|ing)?)(?: (?P<to>you|it|th(?:e|at) (?:target"
        rf"|creature)))? {_HELP} {on_rolls}",
    )
    yield Says.BOONS, rf"(?:have|has|gains?|gets?|receives?|takes?) {_HELP} {on_rolls}"
    yield Says.BOONS, rf"(?:with |(?<=or )){_HELP}(?P<elliptic>)"


def _additions(stat: str) -> Patterns:
    """Yields the clauses that change stats, other attacks, or the damage that someone takes."""
    per = rf"(?: (?:per|for each) point of (?P<per>{stat})(?: you have)?(?=$|[,;.]))?"
    yield Says.EXTRA_DAMAGE, rf"(?:deals?|dealing|inflicts?|does) {_EXTRA}{per}"
    yield Says.EXTRA_DAMAGE, rf"(?:deals?|dealing) (?P<extra>extra) damage equal to (?P<amount>{worded_amount(stat)})"
    yield (
        Says.EXTRA_DAMAGE,
        r"(?:(?:gains?|has|have|gets?) )?(?:an? )?(?P<amount>\+[0-9]{1,2}) (?:bonus )?(?:to"
        r"|on) (?P<weapon>weapon )?damage(?: rolls)?",
    )
    stat = f"(?:{stat}|size)"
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
        rf"(?P<verb>{gains})?(?:an? )?(?P<permanent>permanent )?(?:(?P<amount>[-+][0-9]{{1,3}})"
        rf"|(?P<sign>[-+])(?P<rolled>[1-9]?d[1-9][0-9]?)) (?:(?:bonus|penalty) )?(?:to |on )?{stats}{ends}",
    )
    yield (
        Says.BONUS,
        rf"(?P<verb>{gains})?a bonus to {stats} equal to (?P<half>half )?your (?P<per>(?!size){stat})"
        r"(?: score)?(?! modifier| ?\+)",
    )
    by = rf"by (?P<amount>{COUNT})\b(?! ?(?:{_UNIT}|yard|[+/]))"
    yield Says.BONUS, rf"(?P<verb>increas(?:es?|ing)|(?P<less>reduc(?:es?|ing)|decreases?)) {stats} {by}"
    yield (
        Says.BONUS,
        rf"(?:(?P<your>your)|(?P<given>its|the target's)) (?P<stats>{stat})(?: score)? (?P<verb>increases"
        rf"|(?P<less>decreases|is reduced)) {by}",
    )
    yield (
        Says.BONUS,
        rf"(?:(?P<your>your)|(?P<given>its|the target's)) (?P<stats>{stat})(?: score)? (?P<verb>becomes) "
        rf"(?P<amount>[0-9]{{1,3}})\b(?P<set>)(?! ?[-+/])",
    )
    source = (
        r"(?!(?:you|it|its|your|the|an?|take|takes|make|makes|deal|deals|gain|gains|can|cannot|half|double)\b)[a-z-]+"
    )
    sources = rf"{source}(?: (?:magic )?spells| sources| attacks| rolls)?(?! sources)"
    more = rf"(?:(?:,? and|,? or|,) {sources}(?=$|[,;.]| and | or | for | until )){{0,6}}"
    yield Says.RESISTS, rf"(?:takes?|taking) (?P<resisted>(?:half|double) damage from {sources}{more})"


def _results(stat: str, condition: str) -> Patterns:
    """Yields the clauses of damage, healing and conditions."""
    amount = worded_amount(stat)
    per = rf"(?: (?:per|for each) point of (?:your (?P<per>{stat})|(?P<per_had>{stat}) you have))?"
    harm = rf"(?:(?P<harm>{_HARM}(?:,? (?:plus|and) {_HARM}){{0,3}}){per}|damage (?:equal to|of) (?P<worded>{amount}))"
    takes = r"(?:takes?|taking|suffers?)"
    yield Says.TAKES, rf"{takes} (?:the (?:attack|weapon)'s damage plus )?{_EXTRA}"
    yield Says.TAKES, rf"{takes} {harm}"
    yield Says.TAKES, rf"{takes} (?P<extra>extra) damage equal to (?P<worded>{amount})"
    yield Says.TAKES, rf"loses? (?P<worded>{AMOUNT}) (?:hp|hit points?)\b"
    yield Says.TAKES, rf"(?:plus )?{_EXTRA}(?P<bare>)"
    yield Says.TAKES, rf"damage: (?P<worded>{AMOUNT})(?P<heading>)"
    yield Says.DEALS, rf"(?:deals?|dealing|does|doing|inflicts?|inflicting) {harm}"
    yield (
        Says.DEALS,
        r"(?P<hit>(?:kick|hit|strike|bite|burn|scorch|slam|zap|buffet|blast|lash|shock)(?:e?s)?)(?: it| them"
        rf"| (?:the|an?) \w+| anyone(?: within \w+)?)? for {harm}",
    )
    yield Says.DEALS, rf"(?P<of_attack>for) {harm}"
    yield Says.DEALS, rf"(?P<harm>{_HARM})(?P<bare>)"
    heals = r"(?:heals?|healing|mends?|(?:is|are) healed(?: of| for| by)?)"
    yield (
        Says.HEALS,
        rf"{heals} (?:(?:extra )?damage equal to (?P<worded>{amount})|(?=[a-z ]{{4,25}}healing rate)"
        rf"(?P<rate>{amount}))",
    )
    yield Says.HEALS, rf"{heals} (?P<all>all) (?:of )?(?:your |its |their )?damage"
    yield (
        Says.HEALS,
        rf"{heals} (?P<dealt>the same amount(?: of damage)?|damage equal to (?P<half>half )?the damage "
        r"(?:dealt|(?:the target|it) (?:took|takes)))",
    )
    patient = r"(?P<patient>you|yourself|it|them|(?:the|an?|one) (?:target|creature|ally)) (?:for |of |by )?|for "
    yield (
        Says.HEALS,
        rf"{heals} (?:{patient})?(?P<worded>{AMOUNT})(?:(?P<extra> extra)? {HEALTH}|(?=$|[,;.)]| and | or | on an? ))",
    )
    yield (
        Says.HEALS,
        rf"(?:regains?|restores?|recovers?|regenerates?) (?P<worded>{AMOUNT}) (?!damage){HEALTH}",
    )
    yield Says.HEALS, rf"remov(?:es?|ing) (?P<worded>{AMOUNT}) damage from (?P<patient>it|the target)"
    becomes = (
        r"(?:becom(?:es?|ing)(?: permanently)?|falls?|falling|land(?:s|ing)?(?= prone)"
        r"|(?:is|are|be)(?: also| permanently)?(?: knocked)?)"
    )
    yield (
        Says.INFLICTS,
        rf"{becomes} (?P<conditions>{condition}(?:(?:,|,? and) {condition}){{0,3}})\b(?: by you)?(?! or {condition})",
    )
    track = r"(?P<track>insanity|corruption)"
    gained = (
        rf"(?:(?:an extra |another )?(?P<counted>{AMOUNT})(?: extra)? {track}|(?P<named_track>insanity"
        rf"|corruption) equal to (?P<worded>{amount}))"
    )
    yield Says.GAINS, rf"gain(?:s|ing)? {gained}"
    yield Says.GAINS, rf"(?P<counted>{AMOUNT}) {track}(?P<bare>)"
