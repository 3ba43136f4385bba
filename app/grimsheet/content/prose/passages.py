"""Finds the label or the list under which each sentence of a text stands."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from grimsheet.content.prose.figures import LABEL, lowered
from grimsheet.content.prose.tiers import TIER, split_at_tiers

_BULLET = re.compile(
    r"[•*>-] ?(?!(?<=-)[0-9\[]|[0-9]+ (?:to|pen))"
    r"|(?P<number>[0-9]{1,2}(?P<several>[-–][0-9]{1,2}|(?:, [0-9]{1,2})+)?)\. "
)
_SMALL_WORD = r"lower|higher|is|what|of|the|and|or|as|an?|to|in|from|with|by|for|on"
_NAME = rf"[A-Z][\w’'!-]*(?: (?:[A-Z0-9][\w’'!+–-]*|{_SMALL_WORD})){{0,5}}"
_ROW = r"[0-9]{1,3}(?: ?[-–] ?[0-9]{1,3}|\+| or \w+|(?:, [0-9]{1,2})+)?"
_ROW_LABEL, DICE_LABEL = re.compile(f"{_ROW}:"), re.compile(f"{TIER} ?:")
SET_BY = re.compile(r"\bdepend\w* on (?:the |how many )?(?:number of |amount of )?(?:spell )?\[?(?:dice|sum)")
_HEADING = re.compile(rf"(?:(?P<tier>{TIER}) ?|\+[0-9] (?:\[di[ec]e?\]|[MS]D)|(?P<row>{_ROW})|{_NAME}): +(?=\S)")
_OF_ENTRY = re.compile(
    r"\b(?:Area|Targets?|Duration|Range|Requirement|Damage|Book|Source|Page|Attribute|Effect|Description"
    r"|^Spell (?!Defense)\w+):",
    re.IGNORECASE,
)
_OPENS_LIST = re.compile(
    r"\bfollowing\b(?! (?:round|turn|day))|\btable\b|\bseveral benefits\b|\bchoose one\b[^.]*\bbelow|:$"
)
_GIVES_ALL = re.compile(
    r"(?<!one of )(?<!two of )(?<!from )\bthe following (?:\w+ )?(?:benefi ?ts|drawbacks|traits|eff ?ects|ways)"
    r"|several benefits"
)
_MORE_ROWS = re.compile(r",$|; [0-9]{1,2}(?:[-–][0-9]{1,2})?: ")
_MORE_HEADINGS = re.compile(rf"; {_NAME}: ")
_ROLLS = re.compile(r"\broll(?: an?)? [0-9]?d[0-9\[]|\broll\b.{0,200}(?::$|\b(?:table|list|following)\b)")
_CHOOSES = re.compile(r"\b(?:choose|choice|pick|roll|one of|two of)\b")


class Passage(NamedTuple):
    """A sentence, with where it stands."""

    text: str
    label: str = ""  # as written: "Sacrifice:", "4–5:"
    opens: bool = False  # it is the first sentence under its label, or of its item
    is_item: bool = False  # of a list
    option: str = ""  # the first sentence of its item, if only one item applies
    opens_list: bool = False
    opens_paragraph: bool = False
    is_after_item: bool = False  # it is in a paragraph that may belong to the item before it, or to the whole text

    @property
    def is_numbered(self) -> bool:
        """Whether it stands under a result of a roll, or a number of Magic Dice."""
        return bool(self.label) and bool(_ROW_LABEL.match(self.label) or DICE_LABEL.match(self.label))

    @property
    def is_twenty(self) -> bool:
        return "20" in self.label and self.label.startswith(("Attack ", "On a"))


def passages(sentences: Iterable[str], openers: Container[str]) -> Iterator[Passage]:
    """`openers` are the sentences with which a paragraph starts."""
    label = outer = option = ""
    is_item = is_choice = is_listing = is_rolled = is_inline = is_bulleted = is_after_item = False
    is_tier, items = False, 0
    pieces = (piece for sentence in sentences for piece in split_at_tiers(sentence))
    for number, (text, is_piece) in enumerate(pieces):
        opens_paragraph = text in openers
        bullet = _BULLET.match(text)
        text = text[bullet.end() :] if bullet else text
        labelled = LABEL.match(text)
        heading = None if labelled else _HEADING.match(text)
        if heading and _OF_ENTRY.search(heading[0]):
            heading = None
        if labelled or heading or bullet:
            is_bulleted, is_after_item = bool(bullet), False
        elif is_item and opens_paragraph and (is_tier or text.startswith("If you invest")):
            is_inline, is_bulleted, is_after_item = True, False, False  # it is about the whole spell
        elif is_bulleted and option and opens_paragraph:
            is_after_item = True
        if labelled:
            text, is_item, is_listing, option = text[labelled.end() :], False, False, ""
            is_whole_action = not number and labelled[0].startswith("Triggered")
            label = outer = "" if is_whole_action else labelled[0].strip(" ,:") + ":"
        elif heading or bullet:
            text, is_item = text[heading.end() :] if heading else text, True
            label = heading[0].strip() if heading else outer
            is_tier, items = bool(heading and heading["tier"]), items + 1
            is_row = bool(heading and heading["row"])
            if bullet and bullet["number"] and (is_rolled or bullet["several"]):
                row = items if bullet["number"] == "1" else bullet["number"]  # Markdown may number each item 1
                label, is_row = f"{row}: {label if heading else ''}".strip(), True
            option = text if is_row or is_tier or (not heading and (is_choice or not is_listing)) else ""
        elif is_inline:  # a table that is written as one sentence ends with it
            label, option, is_item, is_choice, is_listing = outer, "", False, False, False
        elif is_choice and not is_item:  # its items have no bullets
            option = text
        is_inline = bool(heading and heading["row"]) and (is_inline or bool(_MORE_ROWS.search(text)))
        is_inline |= bool(heading and _MORE_HEADINGS.search(text))
        is_inline |= is_piece and is_item
        words = lowered(text)
        opens_list = not is_item and bool(_OPENS_LIST.search(words)) and not re.search(r": \w", words)
        opens = bool(labelled or heading or bullet)
        yield Passage(text, label, opens, is_item, option, opens_list, opens_paragraph, is_after_item)
        if not is_item and (opens_list or "roll" in words):
            is_rolled, items = bool(_ROLLS.search(words) or SET_BY.search(words)), 0
        if opens_list:
            is_listing, is_choice = True, not _GIVES_ALL.search(words) or bool(_CHOOSES.search(words))
        elif labelled:
            is_choice = False
