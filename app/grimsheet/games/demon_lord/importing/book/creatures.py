"""Reads a creature from its block."""

import re
from collections.abc import Sequence
from itertools import pairwise

from grimsheet.content.book_text import Found, TextLine
from grimsheet.content.catalog import context
from grimsheet.content.prose.attack_notes import noted_fields, with_attacks_read
from grimsheet.content.text_lines import body, ends_sentence, one_line, titled, unwrapped
from grimsheet.core.actions.attack_text import attack_fields
from grimsheet.core.actions.several import may_make_several
from grimsheet.core.records.record import ROW_LIMIT
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.importing.book.amounts import AMOUNT, average, is_dice
from grimsheet.games.demon_lord.importing.book.blocks import Block
from grimsheet.games.demon_lord.importing.book.names import LINKS, NamedText, named_parts, squeezed
from grimsheet.games.demon_lord.rule_tables import of_any_edition
from grimsheet.statblock.grammar.entries import GEAR, Fields, read_gear, read_spells
from grimsheet.statblock.grammar.scores import WrittenScore
from grimsheet.statblock.reading.draft import NEARBY_ATTACKS, CreatureDraft
from grimsheet.text.words import listed, signed

SECTION_KEYS = {
    "traits": "abilities",
    "attackoptions": "attacks",
    "specialattacks": "special_attacks",
    "specialactions": "special_actions",
    "magic": "spells",
    "endoftheround": "end_of_round",
    "endofround": "end_of_round",
}
_SCORES = ("strength", "agility", "intellect", "will", "perception")
_NEEDED = (*_SCORES, "defense", "health", "speed")
_NOTES = {"perception": "senses", "defense": "armor", "speed": "speed_notes"}

_LABELS = "Perception|Defense|Health|Insanity|Corruption|Strength|Agility|Intellect|Will|Speed|Power|Healing Rate"
_STAT = re.compile(
    rf"(?:• )?(?P<label>{_LABELS}):?\s*(?P<value>{AMOUNT}|[—–−-]+(?![0-9]))(?:\s*\((?P<note>[^()]{{1,200}})\))?"
)
_FIGURE = r"(?:[0-9]+(?:/[0-9]+)?|[½¼⅛])"
_SIZE = re.compile(
    rf"(?:• )?Size:?\s*(?P<size>{_FIGURE}(?:(?:,\s|,?\sor\s|\sto\s|\s?[–-]\s?){_FIGURE}){{0,5}}"
    r"(?:\sor\s(?:larger|smaller|more|less))?)"
)
# The rest of the line above Perception, whatever its capitals.
_DESCRIPTOR = re.compile(r"[^\n]{0,200}\n+(?=Perception:? ?[0-9—])")
_DESCRIPTOR_LINE = re.compile(rf"Descriptor:? (?P<kind>[^0-9]{{1,80}}), {_SIZE.pattern}(?:[,;] |$)")
_DASHED_ATTACK = re.compile(
    r"(?P<way>Melee|Ranged|Melee or Ranged) Attack ?[—–-] ?(?P<name>[^()]{1,50}?)(?: \((?P<reach>[^()]{1,60})\))? "
    r"(?:Strength|Agility|Intellect|Will) \((?P<roll>[-+–−][0-9]{1,2})\)"
)
_MODIFIER = re.compile(r"[-+–−]?\s?[0-9]{1,3}")
_CAPITAL = re.compile(r"\([^()]{0,200}\)|(?P<capital>(?<!\S)[A-ZÀ-Þ•])")
_ENDS_IN_CAPITAL = re.compile(r"\s[A-Z][\w’'-]* $")
_REST_OF_TITLE = re.compile(rf"(?:[A-Z][\w’'-]*(?:,? |(?=\n)|$)){{0,4}}?(?:\n+|$|(?=(?:Immune|{_LABELS}):? [a-z0-9—]))")
_OF_THE_TARGET = re.compile(
    r"\b(?:[Tt]he|[Aa]n?)(?: (?!different|second)\w+)? target\b"
    r"|\b(?:hits?|struck|bitten|success|damaged? (?:from|by))\b"
)
_IMMUNE = re.compile(r"(?:^|(?<=\n)|(?<=\. ))(?:• )?Immune:?\s+(?:to\s)?(?!to\s)(?=[a-z]|Insanity|[A-Z]\w+[,;\n]|\w+$)")
_ATTACK_START = re.compile(
    r"(?:^|(?<=\n)|(?<=[.)] ))(?:• )?(?P<name>[A-ZÀ-Þ][\w’'-]{0,30},?"
    r"(?:\s(?:[A-ZÀ-Þ0-9][\w’'-]{0,30},?|of|or|and|the|with|an?)"
    r"){0,6}?|(?<![^\n])[A-Z][^\n.():]{0,50}?):?\s?"
    r"(?:\([^()]{1,60}\)\s?(?=\())?"  # "Fangs (in wolf form) (melee)"
    r"(?:\([^()]{0,20}(?:melee|range|reach)[^()]{0,80}\):?\s?[-+–−]\s?[0-9]"
    r"|(?:\([^()]{1,80}\):?\s?|\s)[-+–−][0-9]{1,2}(?:,?\s(?:\w+\s)?[0-9]\s\w+)?\s\([0-9\[])"
)
_END_OF_ATTACK = re.compile(r"(?<![’']s)(?<!\bagainst)(?<!\bvs)(?<!\bits)\n{1,3}[A-Z]")
_BOOK_MARK = re.compile(r" ?(?P<mark>[A-Z]{1,4}[0-9]?)(?=\s*(?:,|$)|\n)")  # raised letters behind a spell
_SPELL = re.compile(
    r"[\s,;.•]*(?:(?P<tradition>[A-Z][a-z]+):?\s+(?=[a-z]))?(?P<name>[^\W\d][^(),;.:]{0,60}?)\s*\((?P<uses>[0-9]{1,2})\)"
)
_CASTINGS = re.compile(r"\([0-9]{1,2}\)")
_UNCOUNTED = re.compile(r"(?:[A-Z][a-z]+ )?[a-z][a-z0-9’' ,()-]{0,300}(?:\n+(?=[A-Z])|$)")  # spells without castings
_SPELL_NAME = re.compile(r"(?!spells?\b|see\b)(?:(?!(?:this|these|is|are|page|book) )[^ ]+ ){0,5}[^ ]+")
_OPENS_LINE = re.compile(r"\n([A-Z][a-z]+) (?=[a-z])")
_TRADITION = re.compile(r"[\s,;.•]*(?P<tradition>[A-Z][a-z]+):\s+")


def section_of(text: str) -> str:
    return SECTION_KEYS.get(squeezed(text), "") if len(text) < 24 and text[0].isupper() and text[-1] != "." else ""


def is_attack_or_section(text: str) -> bool:
    return bool(section_of(text) or _DASHED_ATTACK.match(text) or _ATTACK_START.match(text))


def read_creature(block: Block) -> Found:
    draft = CreatureDraft(block.line, name=titled(block.name))
    rating = block.facts.get("rating", "").replace(",", "")
    if rating.isdecimal():
        draft.add_score("difficulty", WrittenScore(int(rating)))
    else:
        draft.remark("It gives no Difficulty.")
    block.lines = _in_usual_layout(draft, block.lines)
    cuts = [at for at, line in enumerate(block.lines) if section_of(line.text)]
    head = body(block.lines[: cuts[0]] if cuts else block.lines)
    if not (_SIZE.match(head) or _STAT.match(head)) and (descriptor := _DESCRIPTOR.match(head)):
        draft.block["kind"], head = descriptor[0].strip(), head[descriptor.end() :]
    read_section(draft, "abilities", head)
    for start, end in pairwise([*cuts, len(block.lines)]):
        key, lines = section_of(block.lines[start].text), block.lines[start + 1 : end]
        lines, notes = without_footnotes(lines) if key == "spells" else (lines, [])
        for note in notes:
            draft.keep(note)
        read_section(draft, key, body(lines))
    draft.block |= with_attacks_read(draft.block, context(GAME))
    given = {stat["stat"] for stat in draft.rows("stats")}
    if missing := [key.capitalize() for key in _NEEDED if key not in given]:
        draft.remark(f"It gives no {listed(missing, 'or')}, so the rules’ usual figures count.")
    draft.take_cells(GAME)
    return draft.found


def _in_usual_layout(draft: CreatureDraft, lines: Sequence[TextLine]) -> list[TextLine]:
    """Reads the lines for a Descriptor and Languages, and gives "Melee Attack—Pike Strength (+1)" the usual form."""
    usual: list[TextLine] = []
    has_section = is_described = False
    for line in lines:
        text = line.text
        has_section = has_section or bool(section_of(text))
        if described := _DESCRIPTOR_LINE.match(text):
            draft.block |= {"kind": described["kind"], "size": described["size"]}
            text, is_described = text[described.end() :], True
        elif is_described and text.startswith("Languages ") and not text.endswith(","):
            draft.add_detail("Languages", text.removeprefix("Languages "))
            continue
        elif attack := _DASHED_ATTACK.match(text):
            usual += [] if has_section else [line._replace(text="ATTACK OPTIONS")]
            reach = "; ".join(filter(None, (attack["way"].lower(), attack["reach"])))
            text, has_section = f"{attack['name']} ({reach}) {attack['roll']}{text[attack.end() :]}", True
        usual += [line._replace(text=text)] if text else []
    return usual


def without_footnotes(lines: Sequence[TextLine]) -> tuple[list[TextLine], list[str]]:
    """Parts the lines of a level, or of a creature's spells, from their footnotes."""
    others: list[TextLine] = []
    notes: list[str] = []
    is_open = False  # a footnote may go on
    for line in lines:
        is_its_end = len(line.text.split()) < 3 and ends_sentence(line.text)
        goes_on = is_open and (line.text[0].islower() or notes[-1].split()[-1] in LINKS or is_its_end)
        if _CASTINGS.search(line.text) or not (line.is_footnote or goes_on):
            others.append(line)
            is_open = False
            continue
        notes.append(line.text if line.is_footnote else f"{notes.pop()} {line.text}")
        is_open = not ends_sentence(line.text)
    return others, notes


def read_section(draft: CreatureDraft, key: str, text: str) -> None:
    """Reads the text under one of a stat block's titles. Traits and spells may follow some stats."""
    if key == "spells":
        _read_magic(draft, _after_stats(draft, text))
    elif key == "abilities":
        for traits in _around_immunities(draft, _after_stats(draft, text)):
            _read_parts(draft, key, traits)
    else:
        _read_attacks(draft, key, text)


def _phrase_end(text: str, start: int) -> int:
    """Returns where the words in lower case end."""
    for found in _CAPITAL.finditer(text, start, start + 900):
        if not found["capital"]:
            continue
        at = found.start()
        before = text[max(at - 20, start) : at].split() or [""]
        goes_on = before[-1] in LINKS or before[-1] == "gaining" or before[-1].endswith((",", ";"))
        if _STAT.match(text, at) or not (goes_on or text.startswith("Insanity", at)):
            return at
    return min(len(text), start + 900)


def _after_stats(draft: CreatureDraft, text: str) -> str:
    """Reads the stats that open the text, and returns the rest."""
    at = 0
    while stat := _SIZE.match(text, at) or _STAT.match(text, at):
        key = "size" if stat.re is _SIZE else stat["label"].lower().replace(" ", "_")
        if key in draft.block or any(given["stat"] == key for given in draft.rows("stats")):
            break
        at = _phrase_end(text, stat.end())
        if key == "size" and (descriptor := _DESCRIPTOR.match(text, stat.end())):
            at = max(at, descriptor.end())
        elif key == "power" and text.startswith("\n", stat.end()):  # spells without a tradition follow
            at = stat.end() + 1
        elif key in _NOTES and _ENDS_IN_CAPITAL.search(text, stat.end(), at):  # "Speed 8; Bog Strider"
            if rest := _REST_OF_TITLE.match(text, at):
                at = rest.end()
            else:
                draft.found.doubts.append(f"Check where the words after its {stat['label']} end.")
        words = one_line(text[stat.end() : at]).strip(" ,;")
        if key != "size" and re.match(rf"(?:{_LABELS})\b", words):  # a stat that is no number: "Health half yours"
            draft.keep(words)
            words = ""
        if key == "size":
            draft.block |= {"size": one_line(stat["size"]), "kind": words}
        else:
            _add_stat(draft, key, one_line(stat["value"]), one_line(stat["note"] or ""), words)
    return text[at:]


def _add_stat(draft: CreatureDraft, key: str, amount: str, note: str, words: str) -> None:
    value = average(amount) if amount[0].isdigit() else None
    if key in _SCORES and value is not None and _MODIFIER.fullmatch(note):
        if average(note) != value - 10 and not is_dice(amount):
            draft.remark(f"{key.capitalize()} {value} gives {signed(value - 10)}, not {note}.")
        note = ""
    if is_dice(amount):
        draft.remark(f"{key.capitalize()} is rolled on {amount}. It counts as {value}.")
        note = f"{amount} {note}".strip()
    draft.add_score(key, WrittenScore(value, (note,), words), _NOTES.get(key))


def _around_immunities(draft: CreatureDraft, text: str) -> list[str]:
    """Reads the immunities, and returns the text before them and the text after them."""
    found = _IMMUNE.search(text)
    if found is None:
        return [text]
    end = _phrase_end(text, found.end() + 1)
    draft.block["immune"] = one_line(text[found.end() : end]).rstrip(".")
    return [text[: found.start()], text[end:]]


def _read_parts(draft: CreatureDraft, key: str, text: str) -> None:
    for part in named_parts(text):
        _add(draft, key, part)


def _add(draft: CreatureDraft, key: str, part: NamedText) -> None:
    if part.name == GEAR and key == "abilities" and "." not in part.text:
        draft.found.fields["gear"] = read_gear(part.text)
    elif part.name:
        draft.add_entry(key, part.name, part.text)
        draft.found.doubts += part.doubt
    else:
        draft.keep(part.text)


def _read_attacks(draft: CreatureDraft, key: str, text: str) -> None:
    """Reads a section whose entries are attacks, or names with their text."""
    starts = [found.start() for found in _ATTACK_START.finditer(text)]
    _read_parts(draft, key if key != "attacks" else "special_attacks", text[: starts[0]] if starts else text)
    for start, end in pairwise([*starts, len(text)]):
        line, rest = _attack_and_rest(text[start:end].removeprefix("• "))
        attack, parts = attack_fields(re.sub(r"^([^():]*(?:\([^()]*\))?):", r"\1", line)), named_parts(rest)
        if attack is None:
            draft.keep(unwrapped(text[start:end]))
            continue
        attack["text"] = parts.pop(0).text if parts and not parts[0].name else ""
        entries = draft.rows(key)
        if key != "attacks":
            action = {field: attack[field] for field in ("name", "to_hit", "boons", "damage", "damage_20")}
            noted = noted_fields(attack, context(GAME))
            action |= {field: value for field, value in noted.items() if field not in ("answered", "plus", "roll_note")}
            entries.append(action | {"text": f"{line.removeprefix(attack['name'])} {attack['text']}".strip(" :")})
            for part in parts:
                _add(draft, key, part)
            continue
        entries.append(attack)
        for part in parts:
            if may_make_several(part.text.partition(".")[0].lower()) and part.name not in attack["plus"]:
                draft.add_entry("special_attacks", part.name, part.text)
            elif _is_rider(part, entries):
                draft.add_rider(part.name, part.text)
            else:
                draft.add_entry("abilities", part.name, part.text)
            draft.found.doubts += part.doubt


def _is_rider(part: NamedText, attacks: list[Fields]) -> bool:
    """Says whether an entry below an attack follows from a hit: an attack names it, or it speaks of the target."""
    words = (attack[field] for attack in attacks[-NEARBY_ATTACKS:] for field in ("plus", "text"))
    return part.name.casefold() in " ".join(words).casefold() or bool(
        _OF_THE_TARGET.search(part.text.partition(".")[0])
    )


def _attack_and_rest(text: str) -> tuple[str, str]:
    """Splits the text after its first attack, which ends with the brackets after its roll or, without them, with its
    line.
    """
    roll = re.search(r"[\s)][-+–−]\s?[0-9]+(?![^()]*\))", text[:400])
    start, depth = roll.end() if roll else 0, 0
    for at, letter in enumerate(text[start : start + 900], start):
        if letter == "(":
            depth += 1
        elif letter == ")" and (depth := depth - 1) == 0:
            return one_line(text[: at + 1]), text[at + 1 :].lstrip(" \n;:,.")
        elif not depth and (letter in ":." or _END_OF_ATTACK.match(text, at)):
            return one_line(text[:at]), text[at + 1 :].lstrip()
    return one_line(text), ""


def _is_spell_list(spells: list[Fields], text: str, last_tradition: str) -> bool:
    """Says whether a line without castings lists spells, as a footnote does not. `text` runs from that line on.

    Below other traditions, an unknown first word is one only if more shows it: castings, or a spell's description.
    """
    if not all(_SPELL_NAME.fullmatch(spell["name"]) for spell in spells):
        return False
    return not last_tradition or any(
        spell["tradition"] in ("", last_tradition)
        or of_any_edition(spell["tradition"])
        or spell["uses"]
        or f"\n{spell['name']}".casefold() in text.casefold()
        for spell in spells
    )


def _read_magic(draft: CreatureDraft, text: str) -> None:
    tradition, at = "", 0
    marked: dict[str, list[str]] = {}
    while True:
        label = _TRADITION.match(text, at)
        spell = _SPELL.match(text, label.end() if label else at)
        if spell is None or any(map(of_any_edition, _OPENS_LINE.findall(spell["name"]))):  # it has no castings
            break
        tradition, at = (label or spell)["tradition"] or tradition, spell.end()
        draft.add_spells([{"name": one_line(spell["name"]), "tradition": tradition, "uses": int(spell["uses"])}])
        if mark := _BOOK_MARK.match(text, at):
            marked.setdefault(mark["mark"], []).append(one_line(spell["name"]))
            at = mark.end()
    rest = text[at:].lstrip(" \n,;.")
    for letters, names in marked.items():
        key = re.search(rf"^{letters}\s(?P<book>[A-Z].*)\n?", rest, re.MULTILINE)
        rest = rest.replace(key[0], "", 1) if key else rest
        draft.found.kept.append(f"{key['book'] if key else letters}: {', '.join(names)}.")
    while uncounted := _UNCOUNTED.match(rest):
        named = read_spells(uncounted[0].strip())
        if not _is_spell_list(named, rest, tradition):
            break
        draft.add_spells([fields | {"tradition": fields["tradition"] or tradition} for fields in named])
        rest = rest[uncounted.end() :]
        if len(draft.rows("spells")) > ROW_LIMIT:
            break
    others = [line for line in rest.split("\n") if not draft.describe_spell(line, GAME)]
    _read_parts(draft, "abilities", "\n".join(others))
