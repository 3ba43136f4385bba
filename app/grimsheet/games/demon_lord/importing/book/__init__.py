"""Reads spells, creatures, paths and ancestries from the text of Demon Lord's books."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from grimsheet.content.book_text import Found, Passage, TextLine
from grimsheet.content.prose.figures import rule_phrases
from grimsheet.content.text_lines import SMALL_WORDS, body, ends_sentence, titled, unwrapped
from grimsheet.games.demon_lord.entries import ANCESTRY_LEVEL, Ancestry, Path, Talent, Tier
from grimsheet.games.demon_lord.importing.book.ancestries import SUBHEADING, read_ancestry, read_level_4
from grimsheet.games.demon_lord.importing.book.blocks import Block, Top, blocks
from grimsheet.games.demon_lord.importing.book.built_in import over_built_in
from grimsheet.games.demon_lord.importing.book.creatures import (
    is_attack_or_section,
    read_creature,
    section_of,
    without_footnotes,
)
from grimsheet.games.demon_lord.importing.book.names import are_alike, is_heading, squeezed
from grimsheet.games.demon_lord.importing.book.paths import (
    LABELS,
    add_level,
    doubt_description,
    finish_levels,
    listed_talents,
)
from grimsheet.games.demon_lord.importing.book.scraps import first_scrap, take_page_marks, take_repeated_levels
from grimsheet.games.demon_lord.importing.book.spells import read_spell
from grimsheet.games.demon_lord.importing.book.story_tables import take_story_tables
from grimsheet.games.demon_lord.rule_tables import of_any_edition
from grimsheet.text.words import quoted

RUNNING_HEADS = (
    *("Bestiary", "Magic", "Novice Paths", "Expert Paths", "Master Paths", "Traditions and Spells"),
    *("Creatures of Magic", "Paths of Magic", "Character Creation", "Playing the Game", "Equipment", "Paths"),
)
AWAITS_NUMBER = re.compile(
    r"(?:\b(?:Size|Perception|Defense|Health|Insanity|Corruption|Strength|Agility|Intellect|Will|Speed|Power"
    r"|DIFFICULTY|ATTACK|UTILITY|by)|(?<![a-z])-|[+–−])$"
)
LONGEST_ASIDE = 25  # lines under a heading that are kept with the entry before them; more are a chapter of their own

_TIER_WORD = re.compile(r"^(?:Novice|Expert|Master) ?(?=[A-Z])| (?:Novice|Expert|Master)$", re.IGNORECASE)
_TIER_TITLE = re.compile(r"(?:Novice|Expert|Master) ?Path", re.IGNORECASE)
_VARIANT = re.compile(r" ?\(variant\)$", re.IGNORECASE)
_TABLE_DIE = re.compile(r"[0-9]?d[0-9]+ [A-Z]")  # "3d6 Starting Age"
_TABLE_HEAD = re.compile(r"(?:Roll|Total|Result) ")
_CITED_FIELDS = {"Source": "source", "Book": "source", "Page": "page", "Source Page": "page"}
_PLAYERS_TALENT = re.compile(r"(?P<name>[A-Z][\w’'-]+(?: [A-Z][\w’'-]+){0,3}):? (?:You|(?:When|Whenever|While) you) ")
_LABELS_IN_ENTRIES = ("Languages and", "Attack Roll", "Starting Attr", "Attribute")
_SPELL_LABEL = re.compile(r"(?:Target|Area|Duration|Triggered|Sacrifice|Aftereffect):? [A-Z0-9]|Attack Roll 20")
_AFTER_NAME = ("", "s", "es", "novicepath", "expertpath", "masterpath")


def read(lines: Sequence[TextLine]) -> Iterator[Found | Passage]:
    cut = blocks(lines)
    yield from ([mark] for mark in take_repeated_levels(cut))
    yield from ([mark] for mark in take_page_marks(cut, RUNNING_HEADS))
    tables = [table for block in cut for table in take_story_tables(block)]
    _name_levels(cut)
    _name_paths_by_headings(cut)
    for before, block in pairwise(cut):
        if before.top is Top.LEVEL and block.top is Top.CREATURE:
            _return_talents(before, block)
    # A block ends with what introduces the next, so that is taken off first.
    openings = [[], *(_take_opening(before, block) for before, block in pairwise(cut))]
    paths: dict[str, Found] = {}
    ancestries: dict[str, Found] = {}
    entries: list[Found] = []
    for block, opening in zip(cut, openings, strict=True):
        if block.facts.get("rating", "").lower() == "step":  # a template, to add to a creature
            yield [TextLine(block.line, f"{block.name} DIFFICULTY STEP"), *block.lines, *opening]
            continue
        block.lines, notes = without_footnotes(block.lines) if block.top is Top.LEVEL else (block.lines, [])
        aside = _take_aside(block)
        made = _entries(block, paths, ancestries)
        entries += made
        owner = (
            made[0]
            if made and made[0].entry_type is not Talent
            else paths.get(squeezed(block.name)) or ancestries.get(squeezed(block.name))
        )
        if owner:
            _add_citations(owner, block.cited)
            for note in notes:
                owner.keep(note)
        elif notes:
            yield [TextLine(block.line, note) for note in notes]
        if owner and aside and block.top is Top.LEVEL and (options := listed_talents(block, aside, owner)):
            entries, made, aside = entries + options, made + options, []
        for option in (found for found in made if found is not owner):
            option.offered_by = owner
        if block.top in (Top.LEVEL, Top.ANCESTRY) and (scrap := first_scrap(block.lines)):
            block.doubts.append(f"Check whether {quoted(block.lines[scrap].text)} is part of its text.")
        if target := owner or next(iter(made), None):
            target.doubts += block.doubts
        if opening and not owner:
            yield opening
        elif owner and opening:
            description = unwrapped(body(opening))
            owner.fields["text"] = "\n".join(filter(None, (description, owner.fields.get("text"))))
            owner.unread += rule_phrases(description)
            if owner.entry_type is Path:
                doubt_description(owner, opening)
        if len(aside) > 2 and is_heading(aside[-1]) and ends_sentence(aside[-2].text) and _is_sidebar(aside):
            yield [aside.pop()]  # the title of what comes next
        is_kept = bool(aside) and len(aside) <= LONGEST_ASIDE and _is_sidebar(aside)
        if owner and not (is_kept and block.top is Top.LEVEL) and (rule := _first_rule(block, aside)):
            owner.doubts.append(f"The text after it has {quoted(rule)}, which may be its own and was not read.")
        if owner and is_kept:
            owner.kept.append(f"{aside[0].text}\n{unwrapped(body(aside[1:]))}".strip())
            owner.unread += rule_phrases(owner.kept[-1])
            owner.remarks.append(f"The text under {quoted(aside[0].text)} is kept with it.")
            if block.top is Top.LEVEL:
                doubt_description(owner, aside[1:])
        elif aside:
            yield aside
    # A blog's class may also have headings such as "Level 1", but no Characteristics under them.
    has_characteristics = any("Characteristics" in line.text for block in cut for line in block.lines)
    groups = {found.fields.get("group", "") for found in entries}
    for found in entries:
        found.shows_game = has_characteristics or found.entry_type not in (Path, Ancestry, Talent)
        if found.fields.get("levels"):
            finish_levels(found, groups)
        over_built_in(found)
        yield found
    yield from tables


def _entries(block: Block, paths: dict[str, Found], ancestries: dict[str, Found]) -> list[Found]:
    """Returns the entries that the block begins. A later level is added to its path."""
    key = squeezed(block.name)
    if block.top is Top.NONE:
        return []
    if block.top is Top.SPELL:
        return [read_spell(block)]
    if block.top is Top.CREATURE:
        return [read_creature(block)]
    if block.top is Top.ANCESTRY:
        ancestries[key] = read_ancestry(block)
        paths.pop(key, None)
        return [ancestries[key]]
    level = int(block.facts["level"])
    if level == ANCESTRY_LEVEL:
        return read_level_4(ancestries.get(key), block.name, block)
    if key in ancestries and Tier.at(level) is Tier.NOVICE:  # it takes the place of a novice path
        if all(level != given["level"] for given in ancestries[key].fields.get("levels", ())):
            return add_level(ancestries[key], block)
        ancestries[key].keep(unwrapped(body(block.lines)), f"Level {level}")
        block.doubts.append(f"Its level {level} is given twice, and the first counts.")
        return []
    given = [level["level"] for level in paths[key].fields["levels"]] if key in paths else []
    is_new = not given or level in given or Tier.at(level) is not Tier.at(given[0])
    if is_new:
        paths[key] = Found(Path, block.line, {"name": block.name, "levels": []})
    options = add_level(paths[key], block)
    return [paths[key], *options] if is_new else options


def _first_rule(block: Block, aside: Sequence[TextLine]) -> str:
    """Returns the first line after a block that looks like one of its attacks, sections or labels."""
    labels = _SPELL_LABEL if block.top is Top.SPELL else LABELS
    looks_own = is_attack_or_section if block.top is Top.CREATURE else labels.match
    return next((line.text for line in aside[1:] if looks_own(line.text)), "")


def _add_citations(found: Found, cited: Mapping[str, str]) -> None:
    for label, text in cited.items():
        key = _CITED_FIELDS.get(label, "")
        if key in found.entry_type.model_fields:
            found.fields[key] = text
        else:
            found.kept.append(f"{label}: {text}")


def _return_talents(level: Block, creature: Block) -> None:
    """Gives a level back the talents that follow the attacks of a creature which is set inside it."""
    sections = [(at, section_of(line.text)) for at, line in enumerate(creature.lines) if section_of(line.text)]
    if not sections or sections[-1][1] != "attacks":
        return
    first = sections[-1][0] + 2
    for at in range(first, min(first + LONGEST_ASIDE, len(creature.lines))):
        talent = _PLAYERS_TALENT.match(creature.lines[at].text)
        if talent and talent["name"] not in body(creature.lines[:at]).replace("\n", " "):
            level.lines += creature.lines[at:]
            del creature.lines[at:]
            return


def _name_levels(cut: Sequence[Block]) -> None:
    """Names each level after its path or ancestry: "Master Eel Catcher" is of "Eel Catcher"."""
    names: dict[str, str] = {}
    for block in cut:
        if block.top is Top.LEVEL:
            is_later = int(block.facts["level"]) in (4, 5, 8, 9) and squeezed(block.name) not in names
            bare = _TIER_WORD.sub("", block.name, count=1)
            is_known = (
                squeezed(bare) in names
                and squeezed(block.name) not in names
                and int(block.facts["level"]) not in (3, 7)
            )
            block.name = bare if is_later or is_known else block.name
        elif block.top is Top.ANCESTRY and squeezed(bare := _VARIANT.sub("", block.name)) not in names:
            block.name = bare
        if block.top in (Top.LEVEL, Top.ANCESTRY):
            block.name = names.setdefault(squeezed(block.name), titled(block.name))


def _name_paths_by_headings(cut: Sequence[Block]) -> None:
    """Names a path as its heading does where its levels say otherwise, and keeps levels with alike names together."""
    renamed: dict[str, str] = {}
    known: set[str] = set()
    last: Block | None = None  # the level before
    levels = [(squeezed(block.name), int(block.facts["level"])) for block in cut if block.top is Top.LEVEL]
    given, times = set(levels), Counter(name for name, _ in levels)
    for before, block in pairwise(cut):
        if block.top is Top.ANCESTRY:
            known.add(squeezed(block.name))
        if block.top is not Top.LEVEL or (tier := Tier.at(level := int(block.facts["level"]))) is None:
            continue
        written, name = block.name, ""
        if level == tier.levels[0]:
            renamed.pop(written, None)
            name = "" if squeezed(written) in known else _other_heading(before, block)
        elif written in renamed:
            block.name = renamed[written]
        elif last and squeezed(written) not in known and int(last.facts["level"]) in tier.levels:
            # A name that no other level has, just where a path lacks this level, is a title within that path.
            fills_gap = before is last and times[squeezed(written)] == 1 and (squeezed(last.name), level) not in given
            is_same = are_alike(written, last.name) or (fills_gap and not _find_heading(last.lines, written))
            name = last.name if int(last.facts["level"]) < level and is_same else ""
        if name:
            block.name = renamed[written] = name
            block.doubts.append(f"Check its name: the line of level {level} calls it {quoted(written)}.")
        known.add(squeezed(block.name))
        last = block


def _other_heading(before: Block, level: Block) -> str:
    """Returns the heading above a path's first level, if that is surely the path's and has another name."""
    if _find_heading(before.lines, level.name):
        return ""
    if level.title:
        return titled(level.title)
    near = before.lines[-LONGEST_ASIDE:]
    alike = (line.text for line in near if is_heading(line) and len(line.text.split()) == len(level.name.split()))
    return next((titled(heading) for heading in alike if are_alike(heading, level.name)), "")


def _find_heading(lines: Sequence[TextLine], name: str) -> range | None:
    """Returns the one or two lines of the first heading that has this name."""
    key = squeezed(name)
    headings = {key + ending for ending in _AFTER_NAME} | {key.removesuffix("f") + "ves"}
    for start in range(len(lines)):
        for end in (start + 1, start + 2) if len(lines[start].text) < 60 else ():
            words = " ".join(line.text for line in lines[start:end])
            if squeezed(words) in headings and words[0].isupper() and words[-1] != ".":
                return range(start, end)
    return None


def _take_opening(before: Block, block: Block) -> list[TextLine]:
    """Takes the heading that has the block's name, and returns the prose under it."""
    name, lines = squeezed(block.name), before.lines
    if block.top is Top.SPELL or not name or (before.top is not Top.NONE and squeezed(before.name) == name):
        return []
    heading = _find_heading(lines, block.name)
    if heading is None:
        return []
    words = " ".join(lines[at].text for at in heading)
    if squeezed(words) == name and not words.isupper():
        block.name = titled(words)  # it has the spaces that a tight top line lost
    before.lines, prose = lines[: heading.start], lines[heading.stop :]
    # Only at its start may the heading come again, or name the tier. All other lines are prose.
    if (again := _find_heading(prose[:2], block.name)) and again.start == 0:
        prose = prose[again.stop :]
    if prose and _TIER_TITLE.fullmatch(prose[0].text):
        prose = prose[1:]
    # The heading may also stand once more just above the top line.
    return prose[:-1] if prose and _find_heading(prose[-1:], block.name) else prose


def _take_aside(block: Block) -> list[TextLine]:
    """Takes all from the first heading after the block's last section: a sidebar, a table or the next chapter."""
    lines = block.lines
    start = 0
    if block.top is not Top.NONE:
        sections = [at for at, line in enumerate(lines) if block.top is Top.CREATURE and section_of(line.text)]
        after = range(max(sections, default=0) + 1, len(lines))
        start = next((at for at in after if _opens_aside(block, at) or _wrapped_heading(lines, at)), len(lines))
    # A sidebar may stand in the middle of a level, which goes on at its next label.
    later = range(start + 1, min(start + LONGEST_ASIDE, len(lines))) if block.top is Top.LEVEL else ()
    end = next((at for at in later if LABELS.match(lines[at].text) and _is_new_label(lines, at)), len(lines))
    block.lines = lines[:start] + lines[end:]
    if start and (heading := _wrapped_heading(lines, start)):
        return [heading, *lines[start + 2 : end]]
    return lines[start:end]


def _is_new_label(lines: Sequence[TextLine], at: int) -> bool:
    word, before = lines[at].text.split()[0], lines[at - 1]
    is_new = not any(line.text.startswith(word) for line in lines[:at])
    return is_new and (ends_sentence(before.text) or is_heading(before))


def _wrapped_heading(lines: Sequence[TextLine], at: int) -> TextLine | None:
    """Returns a sidebar's heading of two lines, which stands between sentences and visibly goes on."""
    if at + 2 >= len(lines) or not ends_sentence(lines[at - 1].text) or not lines[at + 2].text[0].isupper():
        return None
    goes_on = lines[at + 1].text[0].islower() or lines[at].text.rpartition(" ")[2] in SMALL_WORDS
    heading = lines[at]._replace(text=f"{lines[at].text} {lines[at + 1].text}")
    return heading if goes_on and is_heading(heading) and not heading.text.startswith(_LABELS_IN_ENTRIES) else None


def _opens_aside(block: Block, at: int) -> bool:
    line, before = block.lines[at], block.lines[at - 1].text
    if block.top in (Top.ANCESTRY, Top.LEVEL) and SUBHEADING.fullmatch(line.text):
        return False
    if not is_heading(line) or line.text.startswith(_LABELS_IN_ENTRIES):
        return False
    if line.text.startswith("Languages ") and not ends_sentence(before):
        return False
    if _TABLE_HEAD.match(line.text) and block.lines[at + 1 : at + 2] and block.lines[at + 1].text[0].isdigit():
        return False
    if line.is_heading:  # in Markdown, a path's talents may have headings too
        return block.top is Top.SPELL or block.top is Top.CREATURE or _opens_tradition(line)
    following = block.lines[at + 1].text if at + 1 < len(block.lines) else "A"
    ends = ends_sentence(before) or before.endswith(")") or before.startswith("Speed")
    return bool(_TABLE_DIE.match(following)) or (ends and (following[0].isupper() or following[0] == "“"))


def _is_sidebar(lines: Sequence[TextLine]) -> bool:
    return not _opens_tradition(lines[0]) and not all(map(is_heading, lines))


def _opens_tradition(line: TextLine) -> bool:
    return of_any_edition(line.text.removesuffix(" Spells")) is not None
