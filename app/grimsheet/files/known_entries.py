"""Upgrades and validates an entry once, however many characters of a file have a copy of it."""

import marshal
from contextlib import suppress
from functools import cache, lru_cache

from grimsheet.content.catalog import context
from grimsheet.content.upgrade_steps import Fields
from grimsheet.core.model.entry import Entry
from grimsheet.core.records.record import ROW_LIMIT, Record, types_in
from grimsheet.files.upgrades.upgrade import Upgrade

ENTRIES_KEPT = 4096
LONGEST_KEPT = 20_000  # bytes
BY_VALUE = 2  # the last version of marshal that writes equal data alike


class KnownEntries:
    def __init__(self) -> None:
        self._read = lru_cache(ENTRIES_KEPT)(_read)

    def upgraded(self, fields: Fields, upgrade: Upgrade) -> Fields:
        """Returns a character's fields in today's format, with each entry that is valid as a record."""
        entry_fields = _entry_fields(upgrade.game.character_type)
        fields = dict(upgrade.upgraded(upgrade.game.character_type, fields, later=entry_fields))
        for name, entry_type in entry_fields.items():
            given = fields.get(name)
            if isinstance(given, dict):
                fields[name] = self._entry(upgrade, entry_type, given)
            elif isinstance(given, list) and len(given) <= ROW_LIMIT:
                fields[name] = [self._entry(upgrade, entry_type, row) for row in given]
        return fields

    def _entry(self, upgrade: Upgrade, entry_type: type[Entry], given: object) -> object:
        if not isinstance(given, dict):
            return given
        with suppress(ValueError):  # the character reports a fault, with its place
            written = marshal.dumps(given, BY_VALUE)  # the quickest key for nested data
            if len(written) <= LONGEST_KEPT:
                return self._read(upgrade, entry_type, written)
        return upgrade.upgraded(entry_type, given)


def _read(upgrade: Upgrade, entry_type: type[Entry], written: bytes) -> Entry:
    fields = upgrade.upgraded(entry_type, marshal.loads(written))
    return entry_type.model_validate(fields, context=context(upgrade.game))


@cache
def _entry_fields(record_type: type[Record]) -> dict[str, type[Entry]]:
    return {
        name: held
        for name, field in record_type.model_fields.items()
        for held in types_in(field.annotation)
        if isinstance(held, type) and issubclass(held, Entry)
    }
