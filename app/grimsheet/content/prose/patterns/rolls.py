"""The clauses of an attack roll and of a save."""

from grimsheet.content.prose.clauses import Says
from grimsheet.content.prose.patterns.words import STOP, WITH_BOONS, Patterns

_FOREIGN = r"str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?"  # attributes of other games
_WITH_LATER = WITH_BOONS.replace("?P<", "?P<later_")


def rolls(stat: str) -> Patterns:
    whose = r"(?:(?:the|its|their|each|that|an?) (?P<named>(?:[\w'-]+ ){0,3}[\w-]+'s? )?)?"
    foe = rf"{whose}(?P<against>{stat})\b(?! or {stat})"
    of_foe = r"(?: of (?P<foe>(?:(?! with [0-9]| and (?!blood))[^,;.]){3,160}))?"
    yield (
        Says.ATTACK,
        rf"(?:(?P<can>can )?makes?|making|(?P<or_miss>get a success on)) an? (?:separate |new )?(?P<roll>{stat}) "
        rf"(?:or (?P<or_roll>{stat}) )?(?:attack roll|attack|roll)(?: {WITH_BOONS})? (?:against|vs\.?) "
        rf"{foe}{of_foe}(?(count)|(?: {_WITH_LATER})?)",
    )
    yield Says.ATTACK, rf"(?:attack|(?:roll )?(?P<roll>{stat}) (?:against|vs\.?)) {foe}{of_foe}(?: {WITH_BOONS})?"
    yield Says.ATTACK, r"(?:roll (?=[-+])|tn )(?P<to_hit>[-+]?[0-9]{1,3})(?=\.?$)"
    roll = (
        rf"(?:an?|another) (?P<successful>successful )?(?:(?P<stat>{stat}) (?:or (?P<or_stat>{stat}) )?"
        rf"(?P<roll>(?:challenge |reaction )?roll|save"
        rf"|saving throw)|(?:(?P<foreign>{_FOREIGN}) )?(?:save|saving throw))(?:,? {WITH_BOONS}(?! if| for each| per"
        r"| plus))?"
    )
    half = r"(?:half (?:the |that |this |as much )?damage|(?P<none>no damage))"
    yield (
        Says.SAVE,
        rf"(?:get a success on|succeed on|succeed at|succeed|pass|make) {roll}(?=,? (?:at the [^,;.]+ )?or\b)"
        r"(?P<or_else>)",
    )
    yield (
        Says.SAVE,
        rf"(?:(?:can (?:immediately |then )?)?makes?(?: both)?|making|get a success on) {roll}(?! against)"
        r"(?P<half> for half(?: damage)?)?",
    )
    yield Says.SAVE, rf"(?<= and ){roll}(?P<second>){STOP}"
    yield (
        Says.SAVE,
        rf"(?P<by>by (?:getting a success on|making)|(?:which )?requires a success on|with a success on) {roll}",
    )
    yield Says.SAVE, rf"(?:(?<=must )make|can make) (?P<stat>{stat}) (?P<roll>challenge rolls)(?: {WITH_BOONS})?{STOP}"
    yield Says.SAVE, rf"(?:can )?repeats? the (?:(?P<stat>{stat}) )?challenge roll(?: {WITH_BOONS})?(?P<again>)"
    passing = "(?:with|on) " + roll.replace("(?:an?|another) ", "(?:a success on an?|a(?= successful)) ", 1)
    yield Says.SAVE, rf"(?:takes? |taking )?(?:only )?(?P<half>{half}) {passing}"
    yield Says.SAVE, rf"that gets a success on {roll} (?:instead )?takes (?:only |just )?(?P<half>{half})"
    yield Says.SAVE, rf"a success on {roll} (?P<half>halves) the damage"
    yield Says.SAVE, rf"that gets a success on {roll}(?P<avoids>)(?= avoids| is unaff| is not aff)"
    yield (
        Says.SAVE,
        rf"(?:unless (?:it|they) (?:gets? a success on|succeeds?(?: on)?|makes?)|if (?:it|they) fails?) {roll}"
        r"(?P<half>)(?P<none>)",
    )
    yield Says.SAVE, rf"unless (?:it saves|they save){STOP}(?P<half>)(?P<none>)"
    yield Says.SAVE, r"(?:an? )?save (?:is )?(?:allowed )?(?P<half>to halve)(?: the damage)?"
    short = rf"\(?(?:can |may )?(?:(?P<stat>{stat}) )?saves?(?: (?:vs\.?|versus|against) (?P<attribute>\w+))?"
    yield Says.SAVE, r"(?:(?:is|are) (?:permitted|allowed)|gets?) an? (?:new )?(?:save|saving throw)\b(?! with)"
    yield Says.SAVE, r"(?:that|who) fails? (?:an?|its|their) (?:save|saving throw)(?P<or_else>)(?P<avoids>)(?P<failed>)"
    save = r"(?:save|saving throw)"
    yield Says.SAVE, rf"if (?:an?|the) {save} is failed(?P<half>)(?P<none>)(?P<avoids>)(?P<failed>)"
    yield Says.SAVE, rf"makes? (?:an?|another) {save}(?= against)(?P<avoids>)"
    yield (
        Says.SAVE,
        rf"(?:allow(?:s|ing) \w+ a {save}|a {save} (?:applies|is (?:required|allowed|permitted)))(?P<avoids>)(?P<by>)",
    )
    yield Says.SAVE, r"(?<=must )save(?=\.?$| to | the first time)"
    yield (
        Says.SAVE,
        r"(?:may|can) (?:attempt a (?:new )?)?save(?= at the end of| each| every| to (?:end|escape))(?P<by>)",
    )
    yield Says.SAVE, r"save (?:each|every) round to negate(?P<by>)"
    yield (
        Says.SAVE,
        rf"{short} (?P<half>for half(?: damage)?|halves|to halve|(?P<none>negates|to negate|to avoid"
        rf"|to resist)(?: it| th(?:e|is) effect)?){STOP}\)?",
    )
    yield Says.SAVE, rf"{short}(?= or\b)(?P<or_else>)"
    yield (
        Says.HALF,
        rf"(?:takes? |taking )?(?:only |just )?(?P<half>{half}|half(?: as much)?)(?=$|[,;.]| on a| with a"
        r"| and | instead|(?<=the damage) from )",
    )
    yield Says.HALF, r"reduces? the damage (?:from the (?:triggering )?attack )?to 0(?P<half>)(?P<none>)"
