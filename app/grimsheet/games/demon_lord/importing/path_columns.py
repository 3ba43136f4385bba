"""Paths from a list: a row for each level or talent; or, for a bare index, one row that gives the tier."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from grimsheet.content.prose.figures import LONGEST_PHRASE
from grimsheet.core.model.entry import Entry
from grimsheet.games.demon_lord.entries import FixedTalent, Path, PathLevel, Tier
from grimsheet.games.demon_lord.importing.book.magic import read_magic
from grimsheet.games.demon_lord.importing.book.more_uses import add_more_uses
from grimsheet.games.demon_lord.importing.book.paths import LISTED_BELOW, increase_fields, language_fields
from grimsheet.spreadsheets.cells import whole
from grimsheet.spreadsheets.content_columns import (
    Cells,
    ContentColumn,
    ContentColumns,
    RowError,
    Several,
    fields_of,
    one_of,
    shared_by,
)
from grimsheet.spreadsheets.headings import words
from grimsheet.text.lists import split
from grimsheet.text.words import fold, listed

_INNER = PathLevel.model_fields.keys()
_CHOICE = re.compile(r"type (?P<type>\w+); count (?P<count>[0-9]{1,2})\b")
_LANGUAGE = re.compile(r"[A-Z]\w+(?: [A-Z]\w+){0,2}(?: \(written\))?")
_COUNTED = {"spell": "spell_picks", "profession": "extra_professions", "language": "extra_languages"}


def talents_in(cell: str) -> list[Cells]:
    """Splits a cell of talents into its lines or, if there is only one, at semicolons before a name and a colon."""
    if "\n" in cell:
        between = "\n"
    elif ":" in cell:
        between = r";(?=[^;:]{1,60}:)"
    else:
        between = ";"
    return [FixedTalent.from_word(talent.strip()) for talent in re.split(between, cell) if talent.strip()]


TALENTS = ContentColumn("talents", "Talents", talents_in, ("Talent", "Talent name", "Traits", "Features", "Skills"))


def with_talents(held: Iterable[Any], given: Iterable[Cells]) -> list[Cells]:
    """Adds talents to those held. One that has the name of a held one changes only what it gives."""
    talents = [talent if isinstance(talent, dict) else dict(vars(talent)) for talent in held]
    for talent in given:
        same = next((old for old in talents if fold(old["name"]) == fold(talent["name"])), None)
        if same is None:
            talents.append(dict(talent))
        else:
            same |= {key: value for key, value in talent.items() if value}
    return talents


def _tier(cell: str) -> object:
    named = [tier for tier in Tier if tier.value in words(cell)]
    return named[0] if len(named) == 1 else one_of(Tier)(cell)


def characteristics(cell: str) -> Several:
    fields, rest = {}, []
    for text in split(cell):
        if found := re.fullmatch(
            r"(health|power|defense|perception|speed)(?: ?\+ ?|: value )([0-9]{1,3})\.?", text.lower()
        ):
            fields[found[1]] = int(found[2])
        else:
            rest.append(text)
    return Several(fields, ", ".join(rest))


def _magic(cell: str) -> Several:
    """Reads a level's picks from its sentence, or from their number."""
    if cell.isdecimal():
        return Several({"spell_picks": whole(cell)}, "")
    fields, magic = read_magic(cell)
    is_held = not (magic.says_more or magic.unread or magic.power)
    unread = magic.unread or ([cell.strip(" .")[:LONGEST_PHRASE]] if magic.power else [])
    return Several(fields | ({"unread": unread} if unread else {}), "" if is_held else cell, is_read=True)


def _magic_choices(cell: str) -> Several:
    """Reads the picks that some lists give beside the sentence, as in "pick 2"."""
    picks = [re.fullmatch(r"pick ([0-9]{1,2})(?:; [^0-9]*)?", line) for line in cell.splitlines()]
    if not all(picks):
        return Several({}, cell)
    limits = cell if "traditions" in cell else ""
    return Several({"listed_picks": sum(int(pick[1]) for pick in picks if pick)}, limits, is_read=True)


def _languages_and_professions(cell: str) -> Several:
    return Several(language_fields(cell, is_first=True), cell, is_read=True)


def _professions(cell: str) -> Several:
    """A profession's name alone counts as it does in a sentence."""
    sentence = f"Add {cell.lower()} to your list of professions." if cell.istitle() and cell.isalpha() else cell
    fields = language_fields(sentence, is_first=True)
    return _languages_and_professions(cell) if "unread" in fields else Several(fields, cell, is_read=True)


def languages_in(read_words: Callable[[str], Several], cell: str) -> Several:
    """Reads a list of languages. `read_words` takes a cell that is in sentences, or that says more."""
    names = split(cell)
    return Several({"languages": names}) if all(map(_LANGUAGE.fullmatch, names)) else read_words(cell)


def _choices(cell: str) -> Several:
    """Reads a level's choices as builders list them, each with its type and its count."""
    fields: Cells = {}
    rest = []
    for line in cell.splitlines():
        choice = _CHOICE.match(line)
        if choice and choice["type"] == "attribute" and re.search(r"\bincreaseBy 1\b", line):
            fields["attributes"] = f"Increase {choice['count']} by 1"
        elif choice and choice["type"] in _COUNTED:
            key = _COUNTED[choice["type"]]
            fields[key] = fields.get(key, 0) + int(choice["count"])
        else:
            rest.append(line)
    return Several(fields, "\n".join(rest))


class _PathColumns(ContentColumns):
    several_rows = True

    def lacking(self, fields: set[str]) -> set[str]:
        return super().lacking(fields) | (set() if fields & {"level", "tier"} else {"tier"})

    def part(self, row: Cells) -> str:
        return f"Level {row['level']}" if row.get("level") else ""

    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        tier = _tier_of(rows, old)
        held = old.levels if isinstance(old, Path) and old.tier is tier else ()
        kept = {level.level: dict(vars(level)) for level in held}
        levels: dict[int, Cells] = {}
        own, level = [], tier.levels[0]
        for at, row in enumerate(rows):
            level = row.get("level") or level
            if level not in tier.levels:
                usual = listed([str(level) for level in tier.levels])
                raise RowError(at, "level", f"{tier} paths give their benefits at levels {usual}, not {level}.")
            benefits = levels.setdefault(level, kept.pop(level, {}) | {"level": level})
            rest = {key: value for key, value in row.items() if key in Path.model_fields}
            benefits |= {key: value for key, value in row.items() if key in _INNER and key not in ("level", "talents")}
            talents = _row_talents(row, rest, level, is_first=level == tier.levels[0] and not at)
            benefits["talents"] = with_talents(benefits.get("talents", ()), talents)
            if at and rest.get("text") and all(rest["text"] != earlier.get("text") for earlier in rows[:at]):
                rest["text"] = f"Level {level}: {rest['text']}"
            elif at:
                rest.pop("text", None)
            if row.get("listed_picks") and not row.get("spell_picks"):
                benefits["spell_picks"] = row["listed_picks"]
            if lines := [f"Level {level}, {line}" for line in _not_held(row, benefits)]:
                rest["text"] = "\n".join(filter(None, (rest.get("text"), *lines)))
                rest["unread"] = [line[:LONGEST_PHRASE].strip(" .") for line in lines]
            own.append(rest)
        add_more_uses(list(levels.values()))
        texts = "\n".join(talent.pop("text") for talent in own if talent.get("text"))
        unread = [phrase for of_row in own for phrase in of_row.pop("unread", ())]
        fields = shared_by(own) | ({"text": texts} if texts else {}) | ({"unread": unread} if unread else {})
        return super().gathered([fields | {"levels": [*levels.values(), *kept.values()]}], old)


def _not_held(row: Cells, benefits: Cells) -> Iterator[str]:
    """Gives the level its increases. Yields those that it cannot hold, and picks that differ from its own Magic."""
    increases = row.get("attributes")
    if count := row.get("increased"):
        increases = f"Increase {count} by {row.get('increased_by') or 1}"
    if increases and (fields := increase_fields(increases, benefits["level"])):
        benefits |= fields
    elif increases:
        yield f"Attributes: {increases}"
    if row.get("listed_picks") and row.get("spell_picks") not in (None, 0, row["listed_picks"]):
        yield f"Magic choices: pick {row['listed_picks']}"


def _tier_of(rows: Sequence[Cells], old: Entry | None) -> Tier:
    if stated := next(filter(None, (row.get("tier") for row in rows)), None):
        return Tier(stated)
    for at, row in enumerate(rows):
        if row.get("level") is not None:
            if tier := Tier.at(row["level"]):
                return tier
            raise RowError(at, "level", f"no path gives benefits at level {row['level']}.")
    if isinstance(old, Path) and old.tier:
        return old.tier
    raise ValueError("a path needs a Level in each row, or a Tier: novice, expert or master.")


def _row_talents(row: Cells, rest: Cells, level: int, is_first: bool) -> list[Cells]:
    """Returns the row's talents, and removes from `rest` the text and effects that belong to them, not to the path."""
    talents = [dict(talent) for talent in row.get("talents") or ()]
    listing = next((at for at, talent in enumerate(talents) if LISTED_BELOW.search(talent["text"])), len(talents))
    for option in talents[listing + 1 :]:  # the player may not have chosen it, so its bonus must not count
        option["effects"] = []
    if len(talents) == 1 and not talents[0]["text"] and rest.get("text"):
        talents[0]["text"] = rest.pop("text")
    if not is_first and (effects := rest.pop("effects", None)):
        if len(talents) != 1:
            talents.append({"name": f"{row['name'][:900]}, level {level}"})
        talents[-1]["effects"] = effects
    return talents


PATH_COLUMNS = _PathColumns(
    Path,
    [
        ContentColumn("tier", "Tier", _tier, ("Type",)),
        *fields_of(PathLevel),
        ContentColumn("traditions", "Traditions", split),
        ContentColumn("characteristics", "Characteristics", characteristics),
        ContentColumn("magic", "Magic", _magic, ("Magic raw", "Magic text", "Magic description")),
        ContentColumn("magic_choices", "Magic choices", _magic_choices),
        ContentColumn("attributes", "Attributes", str),
        ContentColumn("increased", "Attributes choose", whole, ("Attributes count", "Attributes pick")),
        ContentColumn("increased_by", "Attributes increase", whole, ("Attributes increase by",)),
        ContentColumn("languages", "Languages", partial(languages_in, _languages_and_professions)),
        ContentColumn("professions", "Professions", _professions),
        ContentColumn("speech", "Languages and professions", _languages_and_professions, ("Languages professions",)),
        ContentColumn("choices", "Choices", _choices),
        TALENTS,
    ],
    {"level": ("Lvl",), "spell_picks": ("Spells",)},
)
