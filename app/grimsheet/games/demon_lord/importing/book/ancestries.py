"""Reads an ancestry, and the talent that it offers at level 4."""

import re
from typing import Any

from grimsheet.content.book_text import Found
from grimsheet.content.prose.figures import LONGEST_PHRASE, count_of, rule_phrases
from grimsheet.content.text_lines import body, one_line, titled
from grimsheet.core.model.quick import immunities
from grimsheet.games.demon_lord.entries import ANCESTRY, ANCESTRY_LEVEL, Ancestry, Starting, Talent
from grimsheet.games.demon_lord.importing.book.amounts import AMOUNT, average, is_dice
from grimsheet.games.demon_lord.importing.book.blocks import Block
from grimsheet.games.demon_lord.importing.book.languages import read_languages
from grimsheet.games.demon_lord.importing.book.names import named_parts
from grimsheet.games.demon_lord.importing.book.paths import gains, level_parts, magic_option, magic_talent
from grimsheet.games.demon_lord.terms import Attribute
from grimsheet.text.words import listed

_PLAIN = "Strength|Agility|Intellect|Will|Defense|Speed|Power|Damage|Insanity|Corruption"
_SIZE = r"[0-9]/[0-9]|[0-9]{1,2}|[½¼]"
_FIGURE = re.compile(
    r"(?:• )?(?:(?:Starting\s|[A-Z][a-z]+ ){0,2}Attribute(?:\sScores|s):?\s"
    r"|(?P<derived>Perception|Defense|Health):?\s(?:equals?|is)\s(?:(?P<times>twice|(?:two|three|four)(?=\stimes))(?:\stimes)?\s)?"
    r"(?:(?:your|its)\s)?(?P<base>[A-Z]\w+)(?:\sscore)?"
    r"(?:\s?(?P<bonus>[-+–−]\s?[0-9]{1,2}))?"
    r"|Healing\sRate:?\sequals\sone[-\s]quarter\s(?:of\s)?(?:your\s|its\s)?Health(?:\sscore)?(?:,?\s\(?round\sdown\)?)?"
    r"|(?P<descriptor>Descriptor\s[\w ]{1,40})(?=,\sSize)"
    r"|Damage,\sInsanity,?\sand\sCorruption:?\s0"
    rf"|Size:?\s(?P<size>{_SIZE})(?:\sor\s(?P<other_size>{_SIZE}))?"
    rf"|(?P<stat>{_PLAIN}):?\s(?P<amount>(?:[0-9]{{1,2}}\s?\+\s?(?=[0-9]d))?{AMOUNT})(?:\s\([0-9]{{1,2}}\))?"
    rf"|(?P<first>{AMOUNT})\s(?P<then>Damage|Insanity|Corruption)"
    r"|(?:Choose|Increase)\s(?P<free>one|two)\s(?:attribute|of\sthese)[^.]{0,60}by\s1"
    r")(?![^\S\n]*(?:[-+–−×/(]|(?:or|plus|minus|times|if|when|while)\b))[,;.]?\s*(?:and\s)?"
)
SUBHEADING = re.compile(r"(?:[A-Z][\w’'-]+ ){0,2}Traits?|Characteristics|Attributes|Attribute Scores")
_BARE_DIE = re.compile(r"\b(Strength|Agility|Intellect|Will) d(?=[0-9])")
_BASES = {"Perception": "Intellect", "Defense": "Agility", "Health": "Strength"}
_LABELS = re.compile(r"Languages\sand\sProfessions:?\s+|Languages:?\s+(?=You\b)|Immune:?\s+(?=[a-z])")
_LINE_OF_FIGURES = re.compile(
    r"\n(?=(?:• )?(?:Starting|(?:[A-Z][a-z]+ )?Attrib|Strength|Perception|Defense|Health|Healing|Size|Damage|Descriptor"
    r"|(?<![-+–−a-z]\n)[0-9]))"
)
_OFFER = re.compile(
    r"You (?:can |either )?learn (?:one|a) spell,? or (?:you )?gain [^.]{1,80}\.|Gain one of the following \w+[.:]"
)
# Every ancestry offers this.
_USUAL_SPELL = re.compile(r"You learn one spell(?: from a tradition you have(?: already)? discovered)?\.?")
_AT_LEVEL_4 = re.compile(
    r"^(?:When you reach|Upon reaching|At) level 4, (?:you gain the following benefits? from your ancestry[.:])?"
)
_HEALTH_GAIN = r"[Ii]ncrease (?:your Health )?by ([0-9]{1,2})(?: and choose one of the following \w+)?\.?"
_INTRODUCES = re.compile(r"\b(?:as follows|following (?:\w+ )?(?:scores|traits|option)|common to all members)\b")
_STAT_WITH_NUMBER = re.compile(rf"\b(?:{_PLAIN}|Health|Perception|Size)\b[^.]{{0,40}}[0-9]")
_ANOTHER_TRAIT = re.compile(
    r"\s*(?:In addition, )?[Yy]ou (?:gain|choose) one of the following (?:traits|talents|benefits)\."
)
_HALF_HEALTH = re.compile(r"\bhalf\b[^.]{0,30}\bHealth\b[^.]{0,60}\bpaths?\b")
_UNARMED = re.compile(rf"\b[Uu]narmed (?:strikes?|attacks?) deals? (?P<damage>{AMOUNT}) damage")
_TRADITION = re.compile(r"\bYou (?:discover|know|begin with|start with) the (?P<names>[A-Z][\w, ]{1,60}?) tradition\b")
_CHOICE_OF_FORM = re.compile(r"(?i)\bchoose (?:one|an?|your)\b[^.]{0,40}\b(?:caste|form)s?\b")
_FORM_STATS = "Strength|Agility|Intellect|Will|Health|Defense|Perception|Speed|Power|Insanity|Corruption|Size"
_FORM_GAIN = re.compile(rf"(?i)(?P<stat>{_FORM_STATS}) ?(?P<amount>[-+–−] ?[0-9]{{1,3}})(?:[,;.]\s*|$)")


def read_ancestry(block: Block) -> Found:
    found = Found(Ancestry, block.line, {"name": titled(block.name), "talents": []})
    lines = [line for line in block.lines if not SUBHEADING.fullmatch(line.text)]
    text, at, others = _BARE_DIE.sub(r"\1 1d", body(lines)), 0, []
    while at < len(text):
        if figure := _FIGURE.match(text, at):
            _read_figure(found, figure)
            at = figure.end()
        elif "speed" not in found.fields and (resumed := _LINE_OF_FIGURES.search(text, at)):
            others.append(text[at : resumed.start()])
            at = resumed.end()
        else:
            break
    for other in others:
        _keep_prose(found, one_line(other))
    offers_forms = False
    for part in named_parts(text[at:], _LABELS):
        name = one_line(part.name)
        is_form = offers_forms and f"• {part.name}:" in text
        offers_forms = is_form or bool(_CHOICE_OF_FORM.search(part.text))
        if is_form:
            found.fields.setdefault("forms", []).append(form_from(name, part.text))
        elif name in ("Languages and Professions", "Languages"):
            _read_languages(found, part.text)
        elif name == "Immune":
            found.fields["talents"].append({"name": name, "text": part.text, "immune": immunities(one_line(part.text))})
        elif name == "Magic" and (magic := magic_talent(part.text))["effects"] and not _TRADITION.search(part.text):
            found.fields["talents"].append({"name": name, "text": part.text} | magic)
        elif name:
            _read_trait(found, name, part.text)
            found.doubts += part.doubt
        else:
            _keep_prose(found, part.text)
    if forms := [form["name"] for form in found.fields.get("forms", ())]:
        found.remarks.append(f"The player chooses {listed(forms, 'or')}. Check their effects.")
    needed = (*(key.value for key in Attribute), "size", "speed")
    if missing := [key.capitalize() for key in needed if key not in found.fields]:
        found.remarks.append(f"It gives no {listed(missing, 'or')}, so a human’s counts.")
    return found


def _keep_prose(found: Found, text: str) -> None:
    """Keeps words between its figures. Those that only introduce the figures need no remark."""
    if _INTRODUCES.search(text) and not _STAT_WITH_NUMBER.search(text):
        found.kept.append(text)
        found.unread += rule_phrases(text)
    else:
        found.keep(text)


def form_from(name: str, text: str) -> dict[str, Any]:
    """Returns a form. Figures that open its text, as in "Strength +2, Size +1. Bred for war.", become its effects."""
    effects = []
    while gain := _FORM_GAIN.match(text):
        stat = gain["stat"].lower()
        effects.append({"stat": "size_change" if stat == "size" else stat, "amount": average(gain["amount"])})
        text = text[gain.end() :]
    return {"name": name, "text": text, "effects": effects}


def _read_trait(found: Found, name: str, text: str) -> None:
    """Keeps the trait's words, and fills the fields that they speak of. Each of those is remarked on."""
    fields = found.fields
    fields["talents"].append({"name": name, "text": text})
    if _HALF_HEALTH.search(text):
        fields["half_path_health"] = True
        fields["talents"][-1]["damage"] = ""  # its figure is held
        found.remarks.append(f"{name} is read as half of the paths’ Health.")
    if unarmed := _UNARMED.search(text):
        fields["unarmed_damage"] = unarmed["damage"]
        fields["talents"][-1]["damage"] = ""  # or it would be an action beside the attack
        found.remarks.append(f"{name} is read as unarmed damage of {unarmed['damage']}.")
    if tradition := _TRADITION.search(text):
        fields["traditions"] = re.split(r",? or |, ", tradition["names"])
        found.remarks.append(f"{name} is read as the starting tradition {tradition['names']}.")


def _read_figure(found: Found, figure: re.Match[str]) -> None:
    fields, said = found.fields, one_line(figure[0]).rstrip(",;.")
    if figure["size"]:
        fields |= {"size": figure["size"], "other_size": figure["other_size"] or ""}
    elif figure["descriptor"]:
        found.kept.append(said)
    elif figure["free"]:
        fields["free_points"] = 1 if figure["free"] == "one" else 2
    elif stat := figure["derived"]:
        if figure["base"] != _BASES[stat]:
            found.keep(said)
            return
        if figure["times"]:
            more = {"stat": stat.lower(), "amount": count_of(figure["times"]) - 1, "per": figure["base"].lower()}
            fields.setdefault("effects", []).append(more)
        if figure["bonus"] and stat == "Defense":
            fields.setdefault("effects", []).append({"stat": "defense", "amount": average(figure["bonus"])})
        elif figure["bonus"]:
            fields[stat.lower()] = average(figure["bonus"])
    elif stat := figure["stat"] or figure["then"]:
        amount = one_line(figure["amount"] or figure["first"])
        if stat.lower() in fields:  # of two sets of scores, the first counts
            found.keep(said)
        elif stat.lower() in tuple(Starting):
            fields[stat.lower()] = amount if is_dice(amount) else average(amount)
        elif stat.lower() in Ancestry.model_fields:
            fields[stat.lower()] = average(amount)
            if is_dice(amount):
                found.kept.append(said)
                found.remarks.append(f"{stat} is rolled on {amount}. It counts as {average(amount)}.")
        elif amount != "0":
            found.keep(said)


def _read_languages(found: Found, text: str) -> None:
    found.kept.append(f"Languages and Professions: {text}")
    found.fields |= ancestry_languages(one_line(text))
    found.unread += found.fields.pop("unread")


def ancestry_languages(text: str) -> dict[str, Any]:
    """Returns an ancestry's fields for its languages. It can hold only one further language or profession."""
    said = read_languages(text)
    is_held = said.counts.total() <= 1 and not said.counts["extra_professions"]
    named = {"languages": list(said.named.values())} if said.named else {}
    further = {"extra_language": True} if is_held and said.counts else {}
    return named | further | {"unread": said.unread if is_held else [text.strip(" .")[:LONGEST_PHRASE]]}


def _after_health(ancestry: Found | None, text: str) -> str:
    """Reads "Increase your Health by 5." as the Health of level 4, and returns any other text as it is."""
    gain = re.fullmatch(_HEALTH_GAIN, text)
    if ancestry is None or gain is None:
        return text
    ancestry.fields["level_4_health"] = int(gain[1])
    return ""


def read_level_4(ancestry: Found | None, name: str, block: Block) -> list[Found]:
    """Returns its talents. Without the ancestry, they keep all else that the level says."""
    talents, others = [], []
    block.lines = [line for line in block.lines if not SUBHEADING.fullmatch(line.text) or "Trait" not in line.text]
    for part in level_parts(block):
        part = part._replace(text=_ANOTHER_TRAIT.sub("", part.text))
        if part.name.strip() == "Characteristics":
            figures, dice, rest = gains(part.text)
            if ancestry:
                ancestry.fields["level_4_health"] = figures.pop("health", 0)
                ancestry.fields["level_4_defense"] = figures.pop("defense", 0)
                gained = [key for key in ("speed", "power", "perception") if key in figures]
                ancestry.fields["level_4_effects"] = [{"stat": key, "amount": figures.pop(key)} for key in gained]
            others += [f"{key.capitalize()} {amount:+}" for key, amount in figures.items()]
            others += [f"{key.capitalize()} {amount}" for key, amount in dice.items()]
            others.append(_OFFER.sub("", rest).strip())
        elif part.name in ("Magic", "Spell") and (usual := _USUAL_SPELL.match(part.text)):
            others.append(part.text[usual.end() :].strip())
        elif part.name == "Health":
            others.append(_after_health(ancestry, part.text))
        elif part.name:
            fields = {"name": part.name, "text": part.text, "group": ANCESTRY, "ancestry": name}
            fields |= magic_option(part.name, part.text, f"{name} {ANCESTRY_LEVEL}")
            talents.append(Found(Talent, block.line, fields, doubts=part.doubt))
        else:
            others.append(_after_health(ancestry, _OFFER.sub("", _AT_LEVEL_4.sub("", one_line(part.text))).strip()))
    if ancestry is None and not talents:
        return [Found(Ancestry, block.line, {"name": name}, fault="the text gives only its level 4.")]
    for other in filter(None, others):
        (ancestry or talents[0]).keep(other, "Level 4")
    return talents
