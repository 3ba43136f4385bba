"""Runs the steps from the format that some data states up to today's, on a record and on all that it holds."""

from collections.abc import Container
from functools import cache

from grimsheet.content.catalog import built_in
from grimsheet.content.upgrade_steps import Fields, Steps, UpgradeStep
from grimsheet.core.model.character import Character
from grimsheet.core.model.entry import Entry
from grimsheet.core.model.play_state import Play
from grimsheet.core.records.record import ROW_LIMIT, Record, types_in
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.upgrades import to_2, to_3
from grimsheet.frozen import frozen
from grimsheet.games import definition
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import fold, quoted
from grimsheet.version import FORMAT

STEPS: Steps = {2: to_2.STEPS, 3: to_3.STEPS}


def stated_format(given: object) -> int | None:
    """Reads the value of a file's `format`. Raises GrimsheetError for junk, and for a format newer than today's."""
    if given is None:
        return None
    text = str(given).strip().removesuffix(".0")
    if not (text.isdecimal() and len(text) < 10 and int(text) >= 1):
        raise GrimsheetError(f"format: {quoted(given)} is not a format version. This Grimsheet writes {FORMAT}.")
    if int(text) > FORMAT:
        raise GrimsheetError(f"format: {text} comes from a newer Grimsheet. This one reads up to {FORMAT}; update it.")
    return int(text)


def take(fields: Fields, name: str) -> object:
    """Removes the field of this name in any letter case, and returns its value or None."""
    keys = [key for key in fields if fold(key) == name]
    if len(keys) > 1:
        raise GrimsheetError(f"{name}: this field is given twice.")
    return fields.pop(keys[0]) if keys else None


@frozen
class Upgrade:
    """Upgrades one file or stored record."""

    game: Game
    stated: int | None  # None for a typed file, which counts as format 1 so that every release reads it alike

    @property
    def leaves_text_to_read(self) -> bool:
        """Returns whether a stored record's actions may still lie in its text, so that validation needs a context."""
        return self.stated == 1

    def upgraded(self, record_type: type[Record], fields: Fields, /, later: Container[str] = ()) -> Fields:
        """Returns the fields in today's format. It never raises: junk stays, for validation to report.

        The records in the fields named `later` are left for the caller to upgrade.
        """
        if self.stated == FORMAT:
            return fields
        plan = _plan(built_in(self.game), record_type, self.stated)
        return self._record(plan, fields, later) if plan else fields

    def _record(self, plan: "_Plan", given: Fields, later: Container[str] = ()) -> Fields:
        known = plan.record_type.__pydantic_fields__
        if given.keys() <= known.keys():
            names, fields = list(given), dict(given)
        else:
            names = [key if key in known else fold(key).replace(" ", "_") for key in given]
            fields = dict(zip(names, given.values(), strict=True))
        if len(fields) < len(given):  # a field is given twice
            return given
        if self.stated and issubclass(plan.record_type, Entry):
            todays = to_2.todays_built_in(self.game, plan.record_type, fields, self.stated)
            if todays is not None:
                return todays
        for step in plan.steps:
            fields = step.change(fields, self)
        if self.stated == 1:
            fields = to_2.with_action_read(self.game, plan.record_type, fields)
        for key, part in plan.parts.items():
            if key in fields and key not in later:
                fields[key] = self._part(part, fields[key])
        if fields.keys() <= known.keys():
            return fields
        as_typed = dict(zip(names, given, strict=True))  # a message names an unknown field as it was typed
        return {key if key in known else as_typed.get(key, key): value for key, value in fields.items()}

    def _part(self, plan: "_Plan", value: object) -> object:
        if isinstance(value, list) and len(value) <= ROW_LIMIT:
            return [self._record(plan, row) if isinstance(row, dict) else row for row in value]
        return self._record(plan, value) if isinstance(value, dict) else value


@frozen
class _Plan:
    """Holds the steps for one type of record, in order, and the plans for those of its fields that need any."""

    record_type: type[Record]
    steps: tuple[UpgradeStep, ...]
    parts: dict[str, "_Plan"]


@cache
def _plan(game: Game, record_type: type[Record], stated: int | None) -> _Plan | None:
    """Returns None if neither the record nor anything in it has changed since that format."""
    if record_type is Play:  # an encounter's members hold their game's own
        record_type = type(game.character_type.model_fields["play"].default)
    if record_type is Character:  # as do the creatures that it holds
        record_type = game.character_type
    load = definition(game).upgrades
    steps = tuple(
        step
        for version in range((stated or 1) + 1, FORMAT + 1)
        for table in (STEPS, load() if load else {})
        for step in table.get(version, ())
        if issubclass(record_type, step.on) and (stated or step.typed_too)
    )
    parts = {
        key: part
        for key, field in record_type.model_fields.items()
        for held in types_in(field.annotation)
        if isinstance(held, type) and issubclass(held, Record) and (part := _plan(game, held, stated))
    }
    is_filled_in = stated == 1 and issubclass(record_type, to_2.FILLED_IN)
    return _Plan(record_type, steps, parts) if steps or parts or is_filled_in else None
