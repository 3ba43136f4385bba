"""The clauses that say when: an outcome, a period or a limit of uses."""

from grimsheet.content.prose.amounts import AT_LEAST_ONE, worded_amount
from grimsheet.content.prose.clauses import Says
from grimsheet.content.prose.figures import AMOUNT, COUNT, HELP, HINDRANCE, PERIOD
from grimsheet.content.prose.patterns.words import STOP, UNIT, Patterns

_TIME = rf"(?:the next |up to )?(?:(?P<length>{COUNT})|(?P<rolled>{AMOUNT})) (?P<unit>{UNIT})s?\b"
_ENDS = r"(?:(?:the|this) (?:eff ?ect|spell) ends|it ends(?=,))"


def frames(stat: str) -> Patterns:
    """Yields the clauses that say when, apart from circumstances in any words."""
    yield (
        Says.OUTCOME,
        r"(?P<high>if the total of (?:your|the) (?:attack )?roll is 20 or higher and \w+ the target number by "
        r"(?:at least 5|5 or more))(?=,)",
    )
    roll = r"(?:an?|the|its|their|this) (?:\w+ )?(?:save|(?:challenge |attack )?roll)"
    yield (
        Says.OUTCOME,
        rf"(?:(?P<good>if it hits|if (?:it|they) (?:succeeds?|saves?))|if (?:it|they) fails?)(?: the save)?{STOP}",
    )
    yield Says.OUTCOME, rf"if (?:it|you|the target) gets? a (?:(?P<good>success)|failure)(?: on (?=the){roll})?(?=,)"
    yield Says.OUTCOME, rf"a (?:(?P<good>success)|failure)(?: on {roll})?(?: (?:indicates|means)(?: that)?|(?= causes))"
    yield Says.OUTCOME, r"(?:on|with) a (?:(?P<good>success)|failure) on (?=the)" + roll
    yield (
        Says.OUTCOME,
        r"(?:(?:on|with) an?|^on) (?:(?P<good>success(?:ful (?:attack|save|roll))?|hit)|failure|failed (?:save|roll)"
        r"|(?P<miss>miss))"
        r"\b(?! on an? | or (?:a )?failure| against| \w+ challenge roll)(?:, however)?",
    )
    yield (
        Says.PERIOD,
        rf"(?:(?:that|which) lasts )?(?:for the (?:spell's )?duration(?: of th(?:e|is) spell)?|until {_ENDS})"
        r"(?P<duration>)",
    )
    yield (
        Says.PERIOD,
        rf"(?:(?:that|which) (?:lasts|remains) )?for (?:as long as you concentrate, (?=up to))?{_TIME}(?: and "
        rf"(?P<further>{COUNT}) {UNIT}s?)?",
    )
    yield (
        Says.PERIOD,
        rf"for a number of (?P<unit>round|minute|hour)s equal to (?P<worded>{worded_amount(stat)}){AT_LEAST_ONE}"
        rf"(?={STOP}| or until| on an? )",
    )
    yield Says.PERIOD, rf"duration:? (?=[0-9]+ ){_TIME}(?=\.?$)(?P<heading>)"
    yield (
        Says.PERIOD,
        r"until the end of (?:the|this) (?P<next>next )?round(?=$|[,;.]| and | or | unless | if | from | on a )"
        r"(?P<round_ends>)",
    )
    yield Says.PERIOD, r"during th(?:is|at) time(?P<duration>)"
    yield Says.PERIOD, r"until the round ends(?P<round_ends>)"
    yield Says.PERIOD, r"for the next (?P<unit>round|minute|hour)\b(?P<single>)"
    yield (
        Says.PERIOD,
        r"until the end of (?:its(?: next)?|(?:your|their)(?P<next> next)?) turn(?=$|[,;.])(?P<round_ends>)",
    )
    yield Says.PERIOD, r"until the (?:start|beginning) of (?:your|its|their) next turn(?=$|[,;.])(?P<round_ends>)"
    yield Says.PERIOD, r"while in this (?:form|trance|state)(?P<duration>)(?=,)"
    yield (
        Says.ASIDE,
        rf"(?:no|without a) save{STOP}|if (?:it is )?(?:living|a creature)(?=,)|if it is not incapacitated{STOP}",
    )
    yield (
        Says.ASIDE,
        r"(?P<instead>instead)(?=$|[,;.)]| if| on a)|(?:each|as well|too)(?=$|[,;.)])|\(round(?:ed)? down\)"
        r"|\([^()]{1,120}\)(?=$|[,;. ])(?<!half\))(?<!negates\))",
    )
    yield Says.ASIDE, r"(?:as part of (?:the )?casting (?:of )?this spell|on (?:your|its) turn)(?=,)"
    yield Says.ASIDE, r"instead of the weapon's normal damage|(?:that|which) lasts(?= until)|immediately(?=\.?$)"
    yield (
        Says.ASIDE,
        rf"(?P<instead>instead) of (?P<replaced>(?:{AMOUNT})(?: (?:damage|insanity|corruption|{HELP}"
        rf"|{HINDRANCE}))?){STOP}",
    )
    limit = (
        rf"(?:(?P<word>once|twice|thrice)|(?P<count>{COUNT}) (?:times?|uses?)) (?:a|per|each|every|between|in a) "
        rf"(?:each |long |short )?(?P<period>{PERIOD})s?\b(?! per| for (?:each|every))"
    )
    thing = r"(?:use (?:this(?: (?:talent|ability|power|skill|spell|trait|item))?|it)|do (?:so|this)|be used)"
    templates = r"(?:[\w'-]+ ){0,3}?templates?(?: (?:that )?you (?:have|possess))?"
    each = rf"(?:a|per|each|every) (?P<period>{PERIOD})"
    for per_template in (
        rf"\[templates\] (?:times|uses) {each}\b(?! per| for (?:each|every))",
        rf"\[templates\] ?/ ?(?P<period>{PERIOD})\b",
        rf"(?:once|one time) {each},? (?:per|for (?:each|every)) (?!two|three|other|[0-9]){templates}",
        rf"a number of times {each} equal to "
        rf"(?:\[templates\]|(?:your |the )(?:number of )?(?!\w+ (?:plus|times)){templates})",
    ):
        yield Says.USES, rf"(?:{thing} (?:only |up to )?|up to )?{per_template}(?P<templates>)(?=$|[,.;:)]| you)"
    # One word before the limit is the action's own verb, as in "Glare three times a rest".
    yield Says.USES, rf"(?:{thing} (?:only |just )?|^(?!not |never )[a-z]+ )?{limit}"
    yield Says.USES, rf"(?:[\w' ]{{1,40}} )?\(?(?P<count>[0-9]{{1,2}}) ?/ ?(?P<period>{PERIOD})\)?(?=$|[.,;])"
    rest = r"(?:you |it )?(?:(?:completes?|finish(?:es)?|takes?) a (?:long )?rest|(?<=you )rest\b)"
    user = r"(?:you|it|the \w+(?: \w+)?)"
    yield (
        Says.USES,
        rf"(?:(?:once|after) {user} uses? [\w' -]{{1,40}}, )?{user} "
        rf"(?:can {thing} again only (?:after|when) {rest}|"
        rf"(?:(?:cannot|can't|can not) (?:{thing} again|do so)|loses? (?:access to )?it) until (?:after )?{rest}"
        rf"|(?:must (?:wait until (?:after )?)?{rest}|needs? (?:a|to) rest) (?:first|before (?:you"
        rf"|it) can {thing} again|before using it again))(?P<spent>)",
    )
    yield (
        Says.USES,
        rf"(?:(?:you|it) |(?<= and ))regains? (?:all |any )?(?:expended |your )?uses(?: of this talent)? "
        rf"(?:when|after) {rest}(?P<again>)",
    )
