"""Rewords Grimsheet's own text about "you" for an NPC. It knows too little grammar for anyone else's.

"They" takes the same verbs as "you", so no verb has to change.
"""

import re

YOU = re.compile(r"\byou(?:r|rs|rself)?\b", re.IGNORECASE)

# The verbs that begin an order, such as "Move half your Speed".
_ORDERS = (
    "aim|announce|attack|become|bite|cast|choose|cover|describe|drive|gain|go|heal|ignore|lash|lay|learn|lend|make|move|"
    "open|pit|plant|produce|push|regain|retreat|scale|shut|spend|steady|step|strike|swear|sweat|swing|take|vanish|wear|"
    "end|either"
)
_OPENINGS = r"(?:Once|Twice|With an action|In place of|When|For each|As a|Taken twice)[^,.]*, (?:when [^,.]*, )?"
_ORDER = re.compile(rf"(^|\. )({_OPENINGS})?({_ORDERS})\b", re.IGNORECASE)
# "You" is the subject at the start of a clause. Anywhere else it is an object.
_SUBJECT = re.compile(
    r"(^|[.:,;] |\b(?:and|but|that|if|as|when|while|until|before|after|where|what|whatever|whichever|whom|whoever|"
    r"someone|even|so|than|all|though|unless|only|rounds) )you\b(?= \w|, and one)",
    re.IGNORECASE,
)
_OTHERS = {"you": "them", "your": "their", "yours": "theirs", "yourself": "themselves"}


def third_person(text: str) -> str:
    if not YOU.search(text):
        return text
    text = _ORDER.sub(_with_subject, text)
    text = _SUBJECT.sub(lambda found: found[1] + _cased("they", found[0][len(found[1]) :]), text)
    return YOU.sub(lambda found: _cased(_OTHERS[found[0].lower()], found[0]), text)


def _with_subject(order: re.Match[str]) -> str:
    stop, opening, verb = order.groups()
    verb = verb if verb == "Push" else verb.lower()  # the game's own term keeps its capital
    return f"{stop}{opening}they {verb}" if opening else f"{stop}They {verb}"


def _cased(word: str, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word
