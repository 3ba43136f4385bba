"""Puts a class together from the parts of its post. What fits no part is kept in its text."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile

from grimsheet.content.book_text import Found, TextLine
from grimsheet.content.prose.figures import MOST_UNREAD, figure_phrases, phrase_around, rule_phrases, sentences
from grimsheet.games.demons_of_light.classes import IN_PLAY, LETTERS, MOST_ABILITIES, MOST_TABLES, Class, TableUse
from grimsheet.games.demons_of_light.importing.posts.abilities import (
    AbilityText,
    Fields,
    ReadAction,
    ability_fields,
    with_plain_counts,
)
from grimsheet.games.demons_of_light.importing.posts.bonuses import (
    EACH_TEMPLATE,
    Bonus,
    bonuses,
    for_each_template,
    from_template_on,
)
from grimsheet.games.demons_of_light.importing.posts.doubts import Doubt, Doubts
from grimsheet.games.demons_of_light.importing.posts.lines import (
    GENERIC_TITLE,
    SENTENCE_END,
    SPELL_SECTION,
    Lines,
    is_name,
    is_title,
    name_in,
    opens_section,
    prose,
    without_number,
)
from grimsheet.games.demons_of_light.importing.posts.outlines import Outline
from grimsheet.games.demons_of_light.importing.posts.schools import take_school_abilities
from grimsheet.games.demons_of_light.importing.posts.starting import has_other_figures, take_start
from grimsheet.games.demons_of_light.importing.posts.tables import MOST_ABOVE, TableText, take_rolled_lists, take_tables
from grimsheet.games.demons_of_light.importing.posts.templates import TemplateReader, TemplateText
from grimsheet.games.demons_of_light.importing.posts.unplaced_lines import unplaced
from grimsheet.games.demons_of_light.play.class_tables import ROW_DICE, own_damage
from grimsheet.games.demons_of_light.rules.class_tables import name_and_rest
from grimsheet.games.demons_of_light.rules.starting_gear import gear_names
from grimsheet.text.words import first_few, fold, listed, quoted

A_SCHOOL = "It lists no templates. Each gives a Magic Die and a spell slot, and A also the school’s abilities."
NO_TEMPLATES = "No templates A to D were found, so its abilities stay in its text. Move them to its templates."
NO_SLOTS = "Its post says that it prepares no spells, so its Magic Dice come without spell slots."
BY_RULE = "+1 Magic Die, +1 spell slot"  # which a caster's template gives without an effect
MOST_EXTRA_SPELLS = 4
MOST_BEFORE_NAME = 30  # lines

_CASTERS_STATS = ("magic_dice", "spell_slots")
_COUNTED_DICE = re.compile(r"([1-4]) (?:md|magic di[ec]e?)")
_GAINS = re.compile(r"(?:• )?(?:you (?:also )?(?:gain|get|have)|for e|per |with e|gain |as an? |\+)", re.IGNORECASE)
_COMMENTARY = re.compile(r"\bnotes?\b|who are you|\bsetting\b|\bcomments?\b|further reading|\bcredits?\b|^posted by")
_TIME_OR_DISTANCE = re.compile(
    r"[0-9][0-9,]* ?(?:['’]|(?:ft|feet|yards?|miles?|rounds?|turns?|minutes?|hours?|hrs|days?|weeks?|months?|years?)\b)"
)
_SUBTITLE = re.compile(r".*: from [0-9]+ on\.")
_NO_SLOTS = re.compile(
    r"\byou (?:do not|don['’]t|cannot|can['’]t|never) (?:(?:prepare|memori[sz]e) (?:any )?spells(?=[.,;]| and| or|$)"
    r"|(?:have|get|gain|use) (?:any )?spell slots)|\byou (?:have|get|gain|prepare) no spell(?: slots|s[.,;])",
    re.IGNORECASE,
)
_AT_OTHER_TIMES = re.compile(r"\b(?:can|may|on an?|when\w*|if|per|each|every)\b", re.IGNORECASE)
_GIVES = re.compile(r"(?:bonus|penalty|(?:dis)?advantage): ", re.IGNORECASE)
_CALLS_FOR_ROLL = re.compile(
    r"\b(?:can|may|must|an?|no) save\b(?! (?:an?|the|your\w*|them|their|it|up|you)\b)|\bsaving throws?\b"
    r"|\bsaves? (?:vs|versus|against|or|negates|to (?:negate|avoid|resist|end))\b"
    r"|\b(?:make|pass|fail|roll|attempt)s? an? (?:\w+ )?(?:save|check|test)\b",
    re.IGNORECASE,
)
_HARMS = re.compile(r"d[0-9]+ (?:\w+ )?(?:damage|hp)\b", re.IGNORECASE)


def read_class(outline: Outline, line: int, lines: Lines, spells: Mapping[int, str], read_action: ReadAction) -> Found:
    """`lines` hold none of the class's spells, whose names `spells` has by their position."""
    lines = {at: own._replace(text=with_plain_counts(own.text)) for at, own in lines.items()}
    headings = {at: own.text for at, own in lines.items() if own.is_heading}
    given = dict(lines)
    _drop_name(lines, outline)
    letters = {at: lines.pop(at) for at in outline.letters}  # which no other part may take
    start = take_start(lines)
    school = take_school_abilities(lines)
    lines = dict(sorted((lines | letters).items()))
    doubts: Doubts = []
    reader = TemplateReader(lines, outline.letters, doubts)
    reader.read()
    templates = reader.templates
    _give_school_abilities(templates, school)
    skills = [text for table in start.tables if table.use is TableUse.SKILLS for _, _, text in table.rows]
    tables = sorted([*start.tables, *take_tables(lines, skills[:MOST_TABLES], doubts)], key=lambda table: table.at)
    for ability in (ability for template in templates for ability in template.abilities):
        tables += take_rolled_lists(ability.body, ability.name, doubts)
    remarks = [*outline.remarks, *reader.remarks]
    tables = _with_spell_list(tables, spells, lines, remarks)
    _tell_apart(tables, headings)
    for_each = _take_for_each_template(lines, templates)
    has_slots = not any(_NO_SLOTS.search(own.text) for own in given.values())
    fields, is_caster = _templates_fields(templates, for_each, outline, has_slots, read_action)
    remarks += [] if has_slots or is_caster else [NO_SLOTS]
    doubts[:0] = [(Doubt.NO_TEXT, name) for name in reader.without_text()]
    named = {text for _, text in doubts}
    strays = (lines[at].text for at in (*start.strays, *reader.strays) if at in lines)
    doubts += [(Doubt.STRAY, text) for text in strays if text not in named]
    for kind in Doubt:
        if about := [quoted(text) for doubt, text in doubts if doubt is kind]:
            remarks.append(kind.format(first_few(about, 8)))
    if not outline.letters:
        remarks += [A_SCHOOL] if outline.is_school else []
    elif missing := LETTERS[len(outline.letters) :]:
        remarks.append(f"It has no template {listed(list(missing), 'or')}.")
    rest = _without_empty_titles(lines)
    beyond = [f"{table.name}\n{_table_text(table)}" for table in tables[MOST_TABLES:]]
    class_fields = {
        "name": outline.name or "Unnamed class",
        "caster": is_caster,
        "gear": start.gear,
        "skills": list(dict.fromkeys(start.skills)),
        "templates": fields,
        "tables": [_table_fields(table) for table in tables[:MOST_TABLES]],
    }
    unread = [*start.unread, *_description_figures(rest, outline), *figure_phrases("\n".join(beyond))]
    unread[:0] = [phrase_around(text, 0) for _, text in doubts if text]
    shows_game = bool(outline.letters or outline.is_school) and not outline.remarks
    found = Found(Class, line, class_fields, [prose(list(rest.values())), *beyond], remarks, "", unread, shows_game)
    found.doubts += [] if outline.letters or outline.is_school else [NO_TEMPLATES]
    found.lacks_name = not outline.name
    names = [ability.name for template in templates for ability in template.abilities]
    names += [outline.name, *reader.other_names, *skills, *spells.values()]
    _keep_unplaced(found, unplaced(given, [class_fields, found.kept], names))
    return found


def _keep_unplaced(found: Found, lost: Sequence[TextLine]) -> None:
    """Keeps the lines that have no place. A heading, whose contents have places of their own, is only named."""
    if headings := [quoted(line.text) for line in lost if line.is_heading and is_name(line.text)]:
        found.remarks.append(f"These headings are left out: {first_few(headings, 20)}.")
    for line in lost:
        if not (line.is_heading and is_name(line.text)):
            found.keep(line.text)


def _drop_name(lines: Lines, outline: Outline) -> None:
    """Drops the titles before its templates that only give its name."""
    for at, line in list(lines.items())[:MOST_BEFORE_NAME]:
        is_before = at < min(outline.letters, default=at + 1) and len(line.text) < 80
        if is_before and outline.name and fold(name_in(line.text.rpartition(": ")[2])) == fold(outline.name):
            del lines[at]


def _give_school_abilities(templates: Sequence[TemplateText], school: list[AbilityText]) -> None:
    """Gives them to template A, in place of a listed "Perk" or "Cantrips" that has no text."""
    for template in templates if school else ():
        for ability in list(template.abilities):
            if not ability.body and re.search(r"\b(?:perk|drawback|cantrip)", fold(ability.name)):
                template.abilities.remove(ability)
    templates[0].abilities += school


def _take_for_each_template(lines: Lines, templates: Sequence[TemplateText]) -> str:
    """Takes the short paragraphs that say what each template gives. A bonus from a later template on goes there."""
    said = []
    for at, line in [(at, line) for at, line in lines.items() if "emplate" in line.text]:
        parts = SENTENCE_END.split(line.text.removeprefix("• ").removeprefix("Bonus: "))
        is_for_each = _GAINS.match(parts[0]) and EACH_TEMPLATE.search(parts[0])
        if len(parts) > 3 or not (is_for_each or for_each_template(parts[0])[0] or from_template_on(parts[0])):
            continue
        del lines[at]
        for place, gain in filter(None, map(from_template_on, parts)):
            templates[place].gains.append(gain)
        said.append(" ".join(part for part in parts if not from_template_on(part)))
    return "\n".join(filter(None, said))


def _templates_fields(
    templates: Sequence[TemplateText], for_each: str, outline: Outline, has_slots: bool, read_action: ReadAction
) -> tuple[list[Fields], bool]:
    """Returns the fields of each template, and whether each gives a Magic Die. The rules then give that, and a slot."""
    _count_dice_as_gains(templates)
    gains = [[bonus for item in template.gains for bonus in bonuses(item)] for template in templates]
    first = ability_fields("", for_each, read_action)
    # "+1 HP" may stand both in every template's list and in a sentence.
    in_all = [bonus for bonus in gains[0] if all(bonus in own for own in gains)]
    first["effects"] = [effect for effect in first["effects"] if _flat(effect) not in in_all]
    one_die = {"stat": "magic_dice", "amount": 1}
    is_caster = outline.is_school or (has_slots and (one_die in in_all or one_die in map(_flat, first["effects"])))
    if is_caster:
        by_rule = [{"stat": stat, "amount": 1} for stat in _CASTERS_STATS]
        first["effects"] = [effect for effect in first["effects"] if _flat(effect) not in by_rule]
        gains = [[bonus for bonus in own if bonus not in by_rule] for own in gains]
    read = []
    for at, (template, own) in enumerate(zip(templates, gains, strict=True)):
        fields = first if at == 0 else ability_fields("", "", read_action)
        text = "\n".join(filter(None, [", ".join(template.gains) + "." * bool(template.gains), fields["text"]]))
        fields = fields | {
            "text": text,
            "effects": [*(bonus for bonus in own if "stat" in bonus), *fields["effects"]],
            "situations": [*(bonus for bonus in own if "words" in bonus), *fields["situations"]],
            "unread": [*(item[:200] for item in template.gains if not bonuses(item)), *fields["unread"]],
        }
        abilities = [ability_fields(ability.name, prose(ability.body), read_action) for ability in _fitting(template)]
        if not text and len(abilities) == 1:
            fields, abilities = abilities[0], []
        elif not text and not abilities and not outline.letters:
            fields["text"] = f"{BY_RULE}." if is_caster else for_each
        read.append(fields | {"abilities": abilities})
    return read, is_caster


def _fitting(template: TemplateText) -> list[AbilityText]:
    """Returns its abilities. Those past the limit become one, and so do those without a name."""
    abilities = template.abilities[: MOST_ABILITIES - 1]
    if rest := template.abilities[MOST_ABILITIES - 1 :]:
        lines = [line for ability in rest for line in (TextLine(0, f"{ability.name}:"), *ability.body)]
        abilities.append(AbilityText("Further abilities", lines))
    return abilities


def _count_dice_as_gains(templates: Sequence[TemplateText]) -> None:
    """Rewrites "1 MD", "2 MD" and so on, which are totals, as "+1 MD"."""
    totals = [[item for item in template.gains if _COUNTED_DICE.fullmatch(fold(item))] for template in templates]
    if [own[0][0] for own in totals if own] == ["1", "2", "3", "4"]:
        for template, own in zip(templates, totals, strict=True):
            template.gains[template.gains.index(own[0])] = "+1 MD"


def _flat(effect: Bonus) -> Bonus:
    """Returns what each template gives by an effect that grows with every one of them."""
    is_each = effect.get("per") == "ranks" and effect.get("divide") == 1
    return {"stat": effect["stat"], "amount": effect["amount"]} if is_each else {}


def _with_spell_list(
    tables: list[TableText], described: Mapping[int, str], lines: Lines, remarks: list[str]
) -> list[TableText]:
    """Joins a short list of spells, such as the emblem spells, to the one before it.

    The spells that the post describes before any list are a list too.
    """
    lists = [table for table in tables if table.use is TableUse.SPELLS]
    own = [name for at, name in described.items() if not lists or at < lists[0].at]
    named = [name_and_rest(text) for table in lists for _, _, text in table.rows]
    is_new = not {fold(name) for name in own[:1]} <= {fold(name) for name, _ in named[:1]}
    if is_new and (not lists or len(own) > MOST_EXTRA_SPELLS):
        rows = [(number, number, name) for number, name in enumerate(own, 1)]
        lists.insert(0, TableText("Spell list", TableUse.SPELLS, rows, notes=_take_introduction(lines, min(described))))
    joined: list[TableText] = []
    for table in lists:
        if joined and len(table.rows) <= MOST_EXTRA_SPELLS:
            last = joined[-1].rows[-1][1]
            joined[-1].rows += [(last + low, last + high, text) for low, high, text in table.rows]
            joined[-1].notes += [f"{table.name}: from {last + 1} on.", *table.notes]
        else:
            joined.append(table)
    known = {fold(name).partition(" (")[0] for name in described.values()}
    if absent := [quoted(name) for name, text in named if not text and fold(name).partition(" (")[0] not in known]:
        remarks.append(f"Its spell list names {first_few(absent, 3)}, for which the post has no text.")
    return [*joined, *(table for table in tables if table.use is not TableUse.SPELLS)]


def _take_introduction(lines: Lines, first_spell: int) -> list[str]:
    """Takes the title of a post's spells and what stands between that and the first, and returns the latter."""
    above = takewhile(lines.__contains__, range(first_spell - 1, first_spell - MOST_ABOVE - 2, -1))
    top = next((at for at in above if SPELL_SECTION.fullmatch(lines[at].text[:200])), first_spell)
    return [lines.pop(at).text for at in range(top, first_spell)][1:]


def _tell_apart(tables: Sequence[TableText], headings: Mapping[int, str]) -> None:
    """Adds to a name that several tables have the heading that each stands under."""
    times = Counter(table.name for table in tables)
    for table in (table for table in tables[:MOST_TABLES] if times[table.name] > 1):
        above = [text for at, text in headings.items() if at < table.at and len(text) < 60]
        table.name += f" ({above[-1]})" if above else ""


def _table_text(table: TableText) -> str:
    return "\n".join([*table.notes, *(f"{low}. {text}" for low, _, text in table.rows)])


def _table_fields(table: TableText) -> Fields:
    rows = [{"low": low, "high": high, "text": text} for low, high, text in table.rows]
    notes = "\n".join(table.notes)
    unread = [*_note_figures(table), *(phrase for _, _, text in table.rows for phrase in _row_figures(table.use, text))]
    fields = {"name": table.name, "use": table.use, "dice": table.dice, "rows": rows, "text": notes}
    return fields | {"unread": list(dict.fromkeys(unread))[:MOST_UNREAD]}


def _note_figures(table: TableText) -> list[str]:
    notes = [note for note in table.notes if not _SUBTITLE.fullmatch(note)]
    return [phrase for note in notes for phrase in _row_figures(TableUse.BACKGROUND, note)]


def _row_figures(use: TableUse, row: str) -> Iterator[str]:
    """Yields the figures that the player must apply. Play shows a row's times and distances, and rolls its dice."""
    if use in (TableUse.CAREERS, TableUse.GEAR):
        yield from filter(has_other_figures, gear_names(row if use is TableUse.GEAR else name_and_rest(row)[1]))
        return
    if use in (TableUse.MISHAPS, TableUse.DOOMS) and own_damage(row):
        return
    for sentence in sentences(row):
        # Play rolls a row's dice as the row comes up, which is too early for what it allows later.
        is_at_once = use in IN_PLAY and (use is not TableUse.PLAY or not _AT_OTHER_TIMES.search(sentence))
        unrolled = ROW_DICE.sub(r"some\g<unit>", sentence) if is_at_once else sentence
        if rule_phrases(unrolled) or figure_phrases(_TIME_OR_DISTANCE.sub("", unrolled)) or _HARMS.search(sentence):
            yield from figure_phrases(sentence)
        elif roll := _CALLS_FOR_ROLL.search(sentence):
            yield phrase_around(sentence, roll.start())


def _without_empty_titles(lines: Lines) -> Lines:
    """Leaves out titles such as "Templates", whose contents have places of their own."""
    kept: Lines = {}
    for at, line in reversed(lines.items()):
        is_usual = GENERIC_TITLE.fullmatch(fold(line.text)) or (opens_section(line) and ": " not in line.text)
        if at + 1 in kept or not (is_usual or (line.is_heading and is_name(line.text))):
            kept[at] = line
    return dict(reversed(kept.items()))


def _description_figures(lines: Lines, outline: Outline) -> list[str]:
    """Returns the phrases with a figure. In an introduction or an author's notes, a number word only describes."""
    rules: list[str] = []
    others: list[str] = []
    is_commentary, last = True, outline.start
    for at, line in lines.items():
        if is_title(line) or opens_section(line):
            is_commentary = bool(_COMMENTARY.search(fold(line.text))) or (is_commentary and at <= last + 2)
        elif at > last + 2:
            is_commentary = False
        last = at
        rules += [phrase_around(line.text, 0)] if _GIVES.match(line.text) else []
        for sentence in sentences(without_number(line.text)):
            if len(rules) < MOST_UNREAD and (said := rule_phrases(sentence)):
                rules += said
            elif len(rules) < MOST_UNREAD and (roll := _CALLS_FOR_ROLL.search(sentence)):
                rules.append(phrase_around(sentence, roll.start()))
            elif len(others) < MOST_UNREAD and (not is_commentary or re.search("[0-9]", sentence)):
                others += figure_phrases(sentence)
    return [*rules, *others]  # only so many are kept, so rolls and amounts go first
