"""Reads the levels of a path."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from typing import Any

from grimsheet.content.book_text import Found, TextLine
from grimsheet.content.prose.figures import COUNT, LONGEST_PHRASE, count_of, phrase_around, rule_phrases
from grimsheet.content.text_lines import body, one_line
from grimsheet.core.model.quick import immunities
from grimsheet.games.demon_lord.entries import Path, Talent, Tier
from grimsheet.games.demon_lord.importing.book.amounts import average, is_dice
from grimsheet.games.demon_lord.importing.book.blocks import Block
from grimsheet.games.demon_lord.importing.book.languages import read_languages
from grimsheet.games.demon_lord.importing.book.magic import read_magic
from grimsheet.games.demon_lord.importing.book.more_uses import add_more_uses
from grimsheet.games.demon_lord.importing.book.names import NamedText, named_parts
from grimsheet.games.demon_lord.terms import Attribute
from grimsheet.text.words import capitalized, first_few, listed, quoted

LABELS = re.compile(
    r"(?:Attributes|Characteristics|Languages?\s(?:and|&)\sProfessions?):?\s+"
    r"|Immune:?\s+(?=damage|gaining|all\b|a?sleep|prone|[a-z]+ed\b)"
    r"|Magic(?::\s+|\s+(?=You\b|Choose\b|Make\b|Discover|Learn|Increase|Either|If\b))"
)
# These end with no full stop, so what follows them on their line is given one of its own.
_AMOUNT = r"[0-9]{1,3}(?:d[0-9]{1,2})?"
_GAIN = rf"(?:[A-Z][a-z]+\s?[-+–−]\s?{_AMOUNT}|[-+–−]{_AMOUNT}\s[A-Z][a-z]+)"
_UNSTOPPED = re.compile(
    rf"(Characteristics:?\s{_GAIN}(?:[,;]?\s(?:and\s)?{_GAIN}){{0,9}}|Attributes:?\sIncrease\s\w+\sby\s1(?:\seach)?)\s(?=[A-Z])"
)
# A gain that goes on, as "Health +2 or Power +1" and "Defense +1 in armor" do, is not a plain one.
_GAINS = re.compile(
    rf"(?:(?P<stat>[A-Za-z]+):?\s?(?P<amount>[-+–−]\s?{_AMOUNT})"
    rf"|(?P<first>[-+–−]{_AMOUNT})\s(?:to\s)?(?P<then>[A-Za-z]+))"
    r"(?:$|[,;.]?\s+and\s+|[,;.](?!\s*or\b)\s*|\s+(?=[A-Z+]))"
)
_INCREASE = re.compile(
    r"(?:(?:(?:You )?[Ii]ncrease |(?<=and )|(?<=, ))(?:your )?(?P<stat>[A-Z][a-z]+) "
    r"(?:score )?by (?P<amount>[0-9]{1,2})"
    rf"|(?:[Yy]ou )?[Gg]ain (?P<points>{_AMOUNT}) (?P<track>Corruption|Insanity))(?:\.?$|\.\s+|,? and |, (?!or ))"
)
_INCREASES = re.compile(
    rf"(?i)(?:you )?(?:increase|choose) (?:any )?(?P<count>{COUNT})(?: different)?(?: attributes)?"
    r"(?: and increase (?:the scores? of )?(?:each|them|both))?(?: each)? by (?:1|one)(?: each)?\.?"
)
_USUAL_INCREASES = {1: 2, 3: 2, 7: 3}
_OFFER = re.compile(r"(?:You )?(?:[Gg]ain|[Cc]hoose) one of the following(?: benefits| talents| options)?[:.]?$")
LISTED_BELOW = re.compile(r"\b[Cc]hoose\b[^.]{0,120}\b(?:listed|described|presented) below")
_PLAIN_LABELS = ("Attributes", "Characteristics", "Languages and Professions")
_LANGUAGES = re.compile(r"^Languages? (?:and|&) Professions?$")
_TALENT_CHOICE = re.compile(r"(?:Choose|Gain) (?:an?|one|another) (?P<group>[A-Za-z]+(?: [A-Z][a-z]+)?) talent")
_SEVERAL_TALENTS = re.compile(r"(?:Choose|Gain) (?:two|three) [A-Za-z ]{1,40}talents")
_OFFERS_EFFECTS = re.compile(r"\bone of the following (?:effects|ways)\b[^.:•]{0,80}[.:]$")
_ENDS_WITH_LIST = re.compile(r":$|\bof the following\b[^.:•]{0,80}\.$")
_EXTRA_SPELL = re.compile(r"discover a tradition, .{0,20}extra rank 0 spell")
_LEVEL_LINE = re.compile(r"(?:Level|LEVEL) ?[0-9]{1,2}:? [A-Z(]")
_SPEAKS_TO_PLAYER = re.compile(r"\b[Yy]our?\b")
_FIELDS = ("health", "power", "defense", "perception", "speed")
_AS_EFFECTS = {"corruption": "corruption", "insanity": "insanity", "size": "size_change"}


def level_parts(block: Block) -> list[NamedText]:
    return named_parts(_UNSTOPPED.sub("\\1.\n", body(block.lines)), LABELS)


def gains(text: str) -> tuple[dict[str, int], dict[str, str], str]:
    """Returns the numbers and the dice that open a Characteristics line, by lower-case name, and what else it says."""
    found, at = dict[str, str](), 0
    while increase := _INCREASE.match(text, at):
        found[(increase["stat"] or increase["track"]).lower()] = "+" + (increase["amount"] or increase["points"])
        at = increase.end()
    while gain := _GAINS.match(text, at):
        found[(gain["stat"] or gain["then"]).lower()] = gain["amount"] or gain["first"]
        at = gain.end()
    dice = {key: amount for key, amount in found.items() if is_dice(amount)}
    return {key: average(amount) for key, amount in found.items() if key not in dice}, dice, text[at:]


def add_level(path: Found, block: Block) -> list[Found]:
    """Adds the level to a path or an ancestry, and returns the talents between which it lets the player choose."""
    number = int(block.facts["level"])
    level: dict[str, Any] = {"level": number, "talents": []}
    path.fields.setdefault("levels", []).append(level)
    label, options, is_option = f"Level {number}", list[Found](), False
    announced = ""  # the end of the last talent's text
    for part in level_parts(block):
        name, rest = _LANGUAGES.sub(_PLAIN_LABELS[-1], " ".join(part.name.split())), ""
        offer = _OFFER.search(part.text) if name != "Magic" else None
        is_bare_offer = offer and (not name or name in _PLAIN_LABELS)
        text = part.text[: offer.start()].strip() if offer and is_bare_offer else part.text
        is_own_entry = is_option and name and name not in _PLAIN_LABELS
        path.doubts += [] if is_own_entry else part.doubt
        if is_own_entry:
            level.setdefault("talent_choice", _new_group(path, number))
            if not options and any(is_plural_of(name, talent["name"]) for talent in level["talents"]):
                path.kept.append(f"{name}: {text}")  # the heading of the options
                path.unread += rule_phrases(text)
            else:
                options.append(_option(block, level["talent_choice"], name, text))
                options[-1].doubts += part.doubt
            continue
        if name == "Characteristics":
            rest = _read_characteristics(level, text)
        elif name == "Attributes":
            level |= (fields := increase_fields(text, number))
            rest = "" if fields else f"{name}: {text}"
        elif name == "Magic":
            _add_magic(path, level, text)
        elif name == "Languages and Professions":
            path.kept.append(f"{label}, {name}: {text}")
            said = language_fields(text, is_first=path.entry_type is Path and number in _USUAL_INCREASES)
            path.unread += said.pop("unread", ())
            path.fields |= said
        elif name and level["talents"] and _OFFERS_EFFECTS.search(announced):
            level["talents"][-1]["text"] += f"\n{name}: {text}"
        elif name:
            announced = text[-120:]
            _add_talent(path, level, part)
        else:
            rest = text
        if rest:
            path.keep(rest, label)
        # The talents of a list that several levels choose from are printed after the last level.
        is_listed = LISTED_BELOW.search(part.text) and (tier := Tier.at(number)) and number == tier.levels[-1]
        is_option = is_option or bool(offer or is_listed)
    return options


def increase_fields(text: str, level: int) -> dict[str, int]:
    """Returns the field for the attributes that a path's first level raises, or nothing if it cannot hold the words."""
    found = _INCREASES.fullmatch(text) or re.fullmatch(rf"\+1 to (?:any )?(?P<count>{COUNT})(?: attributes)?\.?", text)
    count = count_of(found["count"].lower()) if found else 0
    if level not in _USUAL_INCREASES or not 0 < count <= len(Attribute):
        return {}
    return {"increases": 0 if count == _USUAL_INCREASES[level] else count}


def language_fields(text: str, is_first: bool) -> dict[str, Any]:
    """Returns a path's fields for its languages and professions, which it can give only at its first level."""
    said = read_languages(text)
    fields = dict(said.counts) | ({"languages": list(said.named.values())} if said.named else {})
    if fields and not is_first:
        return {"unread": [text.strip(" .")[:LONGEST_PHRASE]]}
    return fields | ({"unread": said.unread} if said.unread else {})


def is_plural_of(heading: str, name: str) -> bool:
    return heading in (f"{name}s", f"{name}es", f"{name.removesuffix('y')}ies")


def _new_group(path: Found, number: int) -> str:
    """Names a level's options after their path, and after the level too if an earlier level has options."""
    name: str = path.fields["name"]
    return f"{name} {number}" if any(level.get("talent_choice") == name for level in path.fields["levels"]) else name


def _add_talent(path: Found, level: dict[str, Any], part: NamedText) -> None:
    level["talents"].append({"name": " ".join(part.name.split()), "text": part.text})
    if part.name == "Immune":
        level["talents"][-1]["immune"] = immunities(one_line(part.text))
    if _ENDS_WITH_LIST.search(part.text[-120:]) and not (_OFFER.search(part.text) or LISTED_BELOW.search(part.text)):
        path.doubts.append(f"{part.name} announces a list. Check whether the talents after it are parts of that.")
        path.unread.append(phrase_around(part.text, len(part.text) - 1))
    if choice := _TALENT_CHOICE.match(part.text):
        level["talent_choice"] = capitalized(choice["group"])
    elif several := _SEVERAL_TALENTS.match(part.text):  # a level can offer only one
        path.unread.append(several[0])
    elif LISTED_BELOW.search(part.text):
        level["talent_choice"] = path.fields["name"]
    if _EXTRA_SPELL.search(part.text) and path.entry_type is Path:
        path.fields["extra_spells"] = True


def _add_magic(path: Found, level: dict[str, Any], text: str) -> None:
    """Gives the level its picks. The words are kept only if they say more than the fields."""
    fields, magic = read_magic(text)
    level |= fields | ({"power": level.get("power", 0) + magic.power} if magic.power else {})
    if magic.says_more or magic.unread:
        path.kept.append(f"Level {level['level']}: {text}")
        path.unread += magic.unread


def listed_talents(level: Block, lines: Sequence[TextLine], path: Found) -> list[Found]:
    """Returns the talents under a heading such as "Knack Talents", if a level of the path chooses from that group."""
    group = lines[0].text.removesuffix(" Talents")
    is_chosen = any(gives.get("talent_choice") == group for gives in path.fields.get("levels", ()))
    parts = named_parts(body(lines[1:])) if is_chosen and group != lines[0].text else []
    if not parts or not parts[0].name:
        return []
    return [replace(_option(level, group, one_line(part.name), part.text), doubts=part.doubt) for part in parts]


def doubt_description(path: Found, lines: Sequence[TextLine]) -> None:
    """Names the lines that go into a path's description although they look like a level's label or a talent."""
    labels = [line.text for line in lines if LABELS.match(line.text) or _LEVEL_LINE.match(line.text)]
    names = [part.name for part in named_parts(body(lines)) if part.name and _SPEAKS_TO_PLAYER.search(part.text)]
    if suspects := [*labels, *(name for name in names if not any(label.startswith(name) for label in labels))]:
        path.doubts.append(
            f"Its description has {first_few(list(map(quoted, suspects)), 4)}, which may belong to a level."
        )
        path.unread += [suspects[0][:LONGEST_PHRASE].strip()]


def magic_talent(text: str) -> dict[str, Any]:
    """Returns the fields of a talent that gives Power or spell picks."""
    _, magic = read_magic(text)
    gained = {"power": magic.power, "spells_allowed": magic.picks}
    effects = [{"stat": stat, "amount": amount} for stat, amount in gained.items() if amount]
    return {"effects": effects, "unread": magic.unread, "damage": ""}


def _option(block: Block, group: str, name: str, text: str) -> Found:
    fields: dict[str, Any] = {"name": name, "text": text, "group": group}
    return Found(Talent, block.line, fields | magic_option(name, text, group))


def magic_option(name: str, text: str, owner: str) -> dict[str, Any]:
    """Returns the further fields of an option called Magic. Every book has several, so it is named after its owner."""
    return {"name": f"Magic ({owner})"} | magic_talent(text) if name == "Magic" else {}


def _read_characteristics(level: dict[str, Any], text: str) -> str:
    figures, dice, rest = gains(text)
    for key, rolled in dice.items():
        if key in ("corruption", "insanity") and rolled.startswith("+"):  # the player rolls it once, as an action
            level["talents"].append({"name": key.capitalize(), "text": f"You gain {rolled[1:]} {key.capitalize()}."})
        else:
            rest = f"{key.capitalize()} {rolled} {rest}"
    for key, amount in figures.items():
        if key in _FIELDS:
            level[key] = level.get(key, 0) + amount
        elif key in _AS_EFFECTS:
            effect = {"stat": _AS_EFFECTS[key], "amount": amount}
            level["talents"].append({"name": key.capitalize(), "effects": [effect]})
        else:
            rest = f"{key.capitalize()} {amount:+} {rest}"
    return rest.strip()


def finish_levels(path: Found, groups: Container[str]) -> None:
    """`groups` are those of the talents that the text lets a player choose."""
    for level in path.fields["levels"]:
        if level.get("talent_choice") == path.fields["name"] and level["talent_choice"] not in groups:
            del level["talent_choice"]  # what is "described below" is something else, such as potions
    add_more_uses(path.fields["levels"])
    given = [level["level"] for level in path.fields["levels"]]
    tier = Tier.at(given[0])
    if tier and (missing := [str(level) for level in tier.levels if level not in given]):
        path.remarks.append(f"The text lacks level {listed(missing)}, at which it now gives nothing.")
