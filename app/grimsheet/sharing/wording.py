"""Puts records' fields and values into words, to show two versions side by side."""

from collections.abc import Mapping, Sequence
from itertools import chain, count

from grimsheet.content.packs import Pack, plural
from grimsheet.core.model.character import Character
from grimsheet.core.model.portrait import Portrait
from grimsheet.core.model.purse import Purse
from grimsheet.core.record_differences import Stats, differences, record_differences, row_name
from grimsheet.core.records.record import Record, Word
from grimsheet.encounters.document import Document
from grimsheet.encounters.encounter import Encounter
from grimsheet.encounters.loot import Loot
from grimsheet.games import GAMES, evaluate
from grimsheet.text.words import capitalized, number

NOTHING = "Nothing"


def field_label(record_type: type[Record], name: str) -> str:
    return record_type.model_fields[name].title or key_label(name)


def key_label(key: str) -> str:
    return capitalized(key.replace("_", " ").replace("gm ", "GM "))


def value_text(value: object, stats: Stats | None = None) -> str:
    """Words any field's value. A record gives its name, or else the fields that are set."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Word):
        return value.label
    if isinstance(value, int):
        return number(value)
    if isinstance(value, Purse | Loot):
        return value.text or NOTHING
    if isinstance(value, Portrait):
        return f"A picture of {max(len(value.data) // 1000, 1)} kB"
    if isinstance(value, tuple):
        return ", ".join(value_text(row, stats) for row in value) or NOTHING
    if isinstance(value, Record):
        named = row_name(value, stats) if stats else str(vars(value).get("name", ""))
        fields = type(value).model_fields
        set_fields = (name for name, held in vars(value).items() if held != fields[name].default)
        texts = (f"{field_label(type(value), name)} {value_text(getattr(value, name), stats)}" for name in set_fields)
        return named or ", ".join(texts) or NOTHING
    return str(value or NOTHING)


def changes_between(
    before: Character | Document | Pack, after: Character | Document | Pack, names: Mapping[str, str]
) -> list[str]:
    """Lists how two versions of a stored record differ. `names` has the names of records, by id."""
    if before.game != after.game:
        return [f"Game {GAMES[before.game].title} → {GAMES[after.game].title}"]
    if isinstance(before, Character) and isinstance(after, Character):
        return differences(evaluate(before), evaluate(after), names)
    stats = GAMES[after.game].stats
    if isinstance(before, Pack) and isinstance(after, Pack):
        return _pack_differences(before, after, stats)
    assert isinstance(before, Document) and isinstance(after, Document)
    if isinstance(before, Encounter) and isinstance(after, Encounter):
        names = {**names, **_told_apart(names, [*before.character_ids, *after.character_ids])}
    return record_differences(before.relinked(names), after.relinked(names), stats)


def _told_apart(names: Mapping[str, str], ids: Sequence[str]) -> dict[str, str]:
    """Numbers the characters that share a name, since an encounter takes two with one id for the same."""
    found: dict[str, str] = {}
    for id in dict.fromkeys(ids):
        name = names.get(id, id)[:200]
        numbered = chain([name], (f"{name} ({place})" for place in count(2)))
        found[id] = next(free for free in numbered if free not in found.values())
    return found


def _pack_differences(before: Pack, after: Pack, stats: Stats) -> list[str]:
    headings = {"name": "Name", "author": "Author", "about": "Description", "rules": "House rules"}
    found = [f"{label} changed" for name, label in headings.items() if getattr(before, name) != getattr(after, name)]
    for kind in {**before.kinds, **after.kinds}:
        old, new = before.named(kind), after.named(kind)
        found += [f"gained the {kind} {entry.name}" for name, entry in new.items() if name not in old]
        found += [f"lost the {kind} {entry.name}" for name, entry in old.items() if name not in new]
        for name in (name for name in new if old.get(name, new[name]) != new[name]):
            found += [f"{new[name].name}: {line}" for line in record_differences(old[name], new[name], stats)]
        if old == new and list(old) != list(new):
            found.append(f"{capitalized(plural(kind))} reordered")
    return found
