"""The content that can come from a list."""

from collections.abc import Sequence

from grimsheet.core.actions.action import ACTION_FIELDS
from grimsheet.core.model.entry import Entry
from grimsheet.games.demons_of_light.character import Gear, Skill, Spell
from grimsheet.games.demons_of_light.classes import LETTERS, MOST_ABILITIES, Class, Template
from grimsheet.games.demons_of_light.importing.posts.lines import NAMED, is_name
from grimsheet.games.demons_of_light.rules.starting_gear import gear_names
from grimsheet.spreadsheets.content_columns import Cells, ContentColumn, ContentColumns, RowError, fields_of, shared_by
from grimsheet.spreadsheets.gear_columns import CATEGORY
from grimsheet.text.lists import split
from grimsheet.text.words import fold, quoted

_PLACES = {name: at for at, letter in enumerate(LETTERS) for name in (letter.lower(), str(at + 1))}
_INNER = Template.model_fields.keys() - {"name", "abilities"}


def _place(cell: str) -> int:
    if (name := fold(cell).removeprefix("template ").removesuffix(".0")) not in _PLACES:
        raise ValueError(f"A, B, C or D is needed, not {quoted(cell)}.")
    return _PLACES[name]


def _template(cell: str) -> Cells:
    """Reads "Name: what it does", several of those, just what it does, or the names of its abilities on a line each."""
    if all(map(is_name, cell.splitlines())):
        return {"name": ", ".join(cell.splitlines())}
    abilities: list[Cells] = []
    for line in cell.splitlines():
        if (named := NAMED.fullmatch(line)) and is_name(named["name"]) and not line.startswith("•"):
            abilities.append({"name": named["name"], "text": named["text"]})
        elif abilities:
            abilities[-1]["text"] += f"\n{line}"
        else:
            break
    if 1 < len(abilities) <= MOST_ABILITIES:
        return {"name": "", "text": "", "abilities": abilities}
    name, colon, text = cell.partition(":")
    return {"name": name, "text": text.strip()} if colon else {"text": cell}


class _ClassColumns(ContentColumns):
    """Reads a class from a row for each template, or from one row with a column for each."""

    several_rows = True

    def part(self, row: Cells) -> str:
        return "" if row.get("template") is None else f"Template {LETTERS[row['template']]}"

    def gathered(self, rows: Sequence[Cells], old: Entry | None) -> Cells:
        given: dict[int, Cells] = {}
        own = []
        for at, row in enumerate(rows):
            rest = dict(row)
            place, ability = rest.pop("template", None), rest.pop("ability", None)
            given |= {place: cell for place, key in enumerate(LETTERS.lower()) if (cell := rest.pop(key, None))}
            if place is None and ability:
                place = max(given, default=-1) + 1
            if place in given or place == len(LETTERS):
                raise RowError(at, "template", "a class has the templates A to D, each once.")
            if place is not None:
                given[place] = {key: rest.pop(key) for key in _INNER & rest.keys()} | (
                    {"name": ability} if ability else {}
                )
            own.append(rest)
        held = [dict(vars(template)) for template in old.templates] if isinstance(old, Class) else [{} for _ in LETTERS]
        templates = [_changed(template, given.get(place, {})) for place, template in enumerate(held)]
        return super().gathered([shared_by(own) | {"templates": templates}], old)


def _changed(held: Cells, given: Cells) -> Cells:
    """Returns the template with the given cells applied. An ability with a new name keeps nothing of the old one."""
    if "abilities" in given:
        return given
    if held.get("name") and fold(given.get("name") or held["name"]) != fold(held["name"]):
        return given
    return {key: value for key, value in held.items() if value or key not in ACTION_FIELDS} | given


CONTENT_COLUMNS = (
    ContentColumns(Spell, also={"range": ("R",), "target": ("T",), "duration": ("D",)}),
    ContentColumns(Gear, [CATEGORY], {"slots": ("Bulk",)}, called=("weapon", "armor", "armour", "gear", "equipment")),
    ContentColumns(Skill),
    _ClassColumns(
        Class,
        [
            ContentColumn("template", "Template", _place, ("Letter", "Level")),
            ContentColumn("ability", "Ability", str, ("Ability name",)),
            *(ContentColumn(letter.lower(), f"Template {letter}", _template, (letter,)) for letter in LETTERS),
            ContentColumn("gear", "Starting gear", gear_names, ("Gear", "Starting equipment", "Equipment")),
            ContentColumn("skills", "Starting skills", split, ("Skills", "Starting skill")),
            *fields_of(Template, ["name", *Class.model_fields]),
        ],
    ),
)
