"""The spreadsheet columns of Daemonia."""

from collections.abc import Mapping

from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being, Corruption
from grimsheet.games.daemonia.entries import Skill
from grimsheet.games.daemonia.rules import body, edits
from grimsheet.games.daemonia.rules.edits import pick_up as pick_up
from grimsheet.games.daemonia.terms import Attribute, SkillType
from grimsheet.spreadsheets.cells import counted_entry, counting
from grimsheet.spreadsheets.character_columns import CellEdit, CharacterColumn, names
from grimsheet.spreadsheets.list_edits import relisted
from grimsheet.text.lists import joined, split
from grimsheet.text.words import fold

MASTERY = "Mastery"  # in the place of a metamorphosis: the choice of a Mastery slot and Hexis


def _corruptions(character: Being) -> str:
    reached = [
        corruption
        for corruption in character.corruptions
        if corruption.level <= character.level and not corruption.consumed
    ]
    return joined(map(_corruption_name, reached))


def _corruption_name(corruption: Corruption) -> str:
    return corruption.metamorphosis.name if corruption.metamorphosis else MASTERY


def _edit_corruptions(change: CellEdit[Being]) -> Being:
    character, shown = change.character, change.written.level
    consumed = [corruption for corruption in character.corruptions if corruption.consumed]
    held = [corruption for corruption in character.corruptions if not corruption.consumed]
    kept, new = relisted(
        held, split(change.cell), _corruption_name, lambda taken: taken.level <= shown, character.level
    )
    return change.with_fields(corruptions=[*kept, *consumed, *_read_corruptions(joined(new))])


def _read_corruptions(cell: str) -> list[dict[str, str]]:
    return [{} if fold(name) == fold(MASTERY) else {"metamorphosis": name} for name in split(cell)]


def _skills(character: Being) -> str:
    bought = [(skill, ranks) for skill, ranks in character.taken().values() if skill.type is not SkillType.BASIC_ATTACK]
    return joined(skill.name + (f" ×{ranks}" if ranks > 1 else "") for skill, ranks in bought)


def _edit_skills(change: CellEdit[Being]) -> Being:
    """Skills that the cell does not show stay: basic attacks, and those not taken yet."""
    shown = {skill.key: ranks for skill, ranks in change.written.taken().values()}
    own = {skill.key: skill for skill in change.character.skills}
    typed: dict[str, int] = {}
    new = []
    for text in split(change.cell):
        entry = {"name": text} if fold(text) in own else counted_entry(text, "ranks")
        if (key := fold(entry["name"])) in own:
            typed[key] = typed.get(key, 0) + int(entry.get("ranks", 1))
        else:
            new.append(entry)
    kept = [
        _with_ranks(skill, typed[key], change.character.level)
        if typed.get(key, shown.get(key)) != shown.get(key)
        else skill
        for key, skill in own.items()
        if key in typed or key not in shown or skill.type is SkillType.BASIC_ATTACK
    ]
    return change.with_fields(skills=[*kept, *new])


def _with_ranks(skill: Skill, ranks: int, level: int) -> Skill:
    """Gives a skill this many ranks by `level`. Planned ranks are brought forward before any is added."""
    if skill.ranks_at(level) == ranks:
        return skill
    levels = ([skill.level] * (skill.ranks - len(skill.rank_levels)) + list(skill.rank_levels))[: skill.ranks]
    reached = [min(taken, level) for taken in [*levels, *[level] * ranks][:ranks]]
    first, *later = reached + [taken for taken in levels[ranks:] if taken > level] or [0]
    return skill.but(level=first, rank_levels=later, ranks=len(later) + 1 if ranks else 0)


COLUMNS: tuple[CharacterColumn[Being], ...] = (
    CharacterColumn("Kind", "kind", lambda character: character.kind.label),
    CharacterColumn("Size", "size", lambda character: character.size.label if character.is_daemon else ""),
    # A number under "Intelligence" is the hunter's attribute, and a word is this.
    CharacterColumn(
        "Mind",
        "intelligence",
        lambda character: character.intelligence.label if character.is_daemon else "",
        also=("Intelligence",),
    ),
    CharacterColumn(
        "Metamorphoses",
        "corruptions",
        _corruptions,
        _read_corruptions,
        ("Metamorphosis", "Corruptions"),
        _edit_corruptions,
    ),
    CharacterColumn(
        "Hunter attribute",
        "hunter_attribute",
        lambda character: character.hunter_attribute.label if character.hunter_attribute else "",
    ),
    CharacterColumn("Skills", "skills", _skills, counting("ranks"), edit=_edit_skills),
    names("Spells", "spells"),
)
STAT_HEADINGS = {"HP": "max_health"}


def with_attributes(sheet: Sheet[Being], scores: Mapping[str, int]) -> Being:
    """Reaches these scores by spending points on top of the starting ones."""
    character = sheet.character
    bought = [key for key in character.attributes if key in scores and not body.points_barred(character, key)]
    return character.but(points={key: scores[key] - sheet[key] for key in bought if scores[key] > sheet[key]})


def with_attribute(sheet: Sheet[Being], key: str, score: int) -> Being:
    """Spends free points on the attribute, or takes back its latest ones, as far as they go."""
    attribute = Attribute(key)
    while sheet[key] > score and sheet.character.spent(attribute):
        sheet = sheet.game.evaluate(edits.refund_point(sheet.character, attribute))
    while sheet[key] < score and not edits.why_not_point(sheet, attribute):
        sheet = sheet.game.evaluate(edits.spend_point(sheet, attribute))
    return sheet.character
