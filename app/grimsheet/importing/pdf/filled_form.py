"""Brings what was typed into a fillable PDF back to its characters. A field that was left alone changes nothing."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from urllib.parse import unquote

from grimsheet.content.catalog import by_name
from grimsheet.core.belongings.trading import noting_difference
from grimsheet.core.model.character import Character
from grimsheet.core.model.play_state import Condition
from grimsheet.core.records.record import LINE_LIMIT, NUMBER_LIMIT, PROSE_LIMIT, ROW_LIMIT
from grimsheet.core.sheets.sheet import Game
from grimsheet.files.tallies import tallies_of
from grimsheet.games import Games
from grimsheet.importing.pdf.attachment import Carried
from grimsheet.importing.pdf.lost_fields import LostFields
from grimsheet.play import gauges
from grimsheet.play.tallies import Tally, coin_tallies
from grimsheet.printing.forms.fillable import addition_name, conditions_text, field_name, owner_name
from grimsheet.statblock.sections import CONDITIONS, NOTES
from grimsheet.text.errors import GrimsheetError
from grimsheet.text.words import first_few, fold, likely_meant, quoted

KEPT = "Typed on the sheet"

_SUM = re.compile(r"\d{1,7}(?:[+-]\d{1,7}){0,200}")
_THOUSANDS = re.compile(r"\d{1,3}(?:[,. ]\d{3})+")
_BETWEEN_CONDITIONS = re.compile(r"[,;\n、，；،]")
_TIMED = re.compile(r"(.*\S) ?\((\d{1,6})(?: ?(?:turn|round)s?)?\)", re.IGNORECASE)


def filled_in(
    characters: Iterable[Character],
    pdf: Carried,
    games: Games,
    on_changes: Callable[[str], object],
    on_fault: Callable[[str], object],
) -> Iterator[Character]:
    """Yields a PDF's characters with the values of its form, if it has one. Raises if the form has lost fields."""
    unread, lost = dict(pdf.fields), LostFields(pdf)
    lost.check_form()
    for position, character in enumerate(characters, 1):
        if pdf.pages:
            owner, game = owner_name(position), games[character.game]
            sheet = game.evaluate(character)
            counts = tallies_of(sheet)
            lost.check_character(owner, sheet, counts)
            form = FilledForm(character, game, counts | coin_tallies(sheet), unread.pop(owner, {}))
            if form.changes:
                on_changes(f"{character.title}, as filled in: {'; '.join(form.changes)}.")
            for fault in form.faults:
                on_fault(f"{character.title}: {fault}")
            # The line has no date, so that the same PDF always reads as the same character.
            filled = noting_difference(form.character, character.coins, sheet.figures, KEPT)
            character = filled.but(left_as=character.left_as.but(unedited=character))
        yield character
    if strays := [quoted(owner) for owner, own in unread.items() if any(own.values())]:
        on_fault(f"The fields {first_few(strays, 3)} belong to no character in this PDF, and were not read.")


class FilledForm:
    """Reads one character's fields, which are given by name. A check box's value is whether it is ticked."""

    def __init__(
        self, character: Character, game: Game, counts: Mapping[str, Tally], fields: Mapping[str, str | bool]
    ) -> None:
        self.character = character
        self.changes: list[str] = []
        self.faults: list[str] = []  # what could not be read, and where it is kept
        self._game, self._fields, self._kept = game, dict(fields), list[str]()
        for tally in counts.values():
            self._read_tally(tally)
        self._read_conditions(character)
        notes = self._text(NOTES, character.notes, "\n\n")
        for name, value in self._fields.items():
            if value:
                self._keep(unquote(name), "ticked" if value is True else value, "belongs to nothing on the sheet")
        self._set_notes(notes)

    def _read_tally(self, tally: Tally) -> None:
        name, count = field_name(tally.key), tally.count
        if boxes := [box for box in self._fields if box.rpartition("#")[0] == name]:
            count = len([box for box in boxes if self._fields.pop(box)])
        if name in self._fields:
            typed = str(self._fields.pop(name))
            read = _count(typed)
            if read is None or not tally.allows(read):
                limit = f"from 0 to {tally.most}" if read is not None and tally.most is not None else "of 0 or more"
                self._keep(tally.label, typed, f"is not a whole number {limit}")
                return
            count = read
        if count != tally.count:
            self.character = tally.put(self.character, count)
            self.changes.append(f"{tally.label} {tally.counted}".strip() + f" {tally.count} → {count}")

    def _read_conditions(self, before: Character) -> None:
        """The field alone says which are held, whatever a change of a tally would begin or end."""
        held, printed = list(before.play.conditions), conditions_text(before)
        typed = self._text(CONDITIONS, printed, ", ")
        if typed != printed:
            # A name with a comma in it is found whole, before the rest is parted.
            held = [
                condition
                for condition in held
                if _BETWEEN_CONDITIONS.search(condition.name) and condition.label in typed
            ]
            for condition in held:
                typed = typed.replace(condition.label, "")
            parts = [" ".join(part.split()).removesuffix(".") for part in _BETWEEN_CONDITIONS.split(typed)]
            if len(parts) + len(held) > ROW_LIMIT:
                raise GrimsheetError(f"Conditions: there are more than the limit of {ROW_LIMIT:,}.")
            held += filter(None, (self._condition(part, before) for part in parts if fold(part) not in ("", "none")))
        self.character = gauges.change(self.character, conditions=held)
        if (now := conditions_text(self.character)) != printed:
            self.changes.append(f"Conditions {printed or 'none'} → {now or 'none'}")

    def _condition(self, typed: str, before: Character) -> Condition | None:
        if len(typed) > LINE_LIMIT:
            self._keep("Conditions", typed, "is too long for a name")
            return None
        known = {
            **by_name(self._game, Condition),
            **{fold(condition.name): condition for condition in before.play.conditions},
        }
        timed = None if fold(typed) in known else _TIMED.fullmatch(typed)
        name = timed[1] if timed else typed
        condition = known.get(fold(name))
        if condition is None:
            condition = Condition(name=name)
            hint = likely_meant(name, [condition.name for condition in known.values()])
            fault = f"Conditions: {quoted(name)} is not a known condition. It is kept, with no effects. {hint}"
            self.faults.append(fault.strip())
        return condition.but(turns=int(timed[2])) if timed else condition

    def _text(self, name: str, printed: str, between: str) -> str:
        text = str(self._fields.pop(name, printed))
        added = str(self._fields.pop(addition_name(name), ""))
        return between.join(filter(None, (text, added))) if added.strip() else text

    def _keep(self, label: str, typed: str, cause: str) -> None:
        self._kept.append(f"{KEPT}, under {label}: {typed}")
        self.faults.append(f"{label}: {quoted(typed)} {cause}. It is kept in the notes.")

    def _set_notes(self, typed: str) -> None:
        if typed != self.character.notes:
            self.changes.append("Notes changed")
        notes = "\n\n".join(filter(None, (typed, "\n".join(self._kept))))
        if len(notes) > PROSE_LIMIT:
            raise GrimsheetError(f"Notes: they are longer than the limit of {PROSE_LIMIT:,} characters.")
        self.character = self.character.but(notes=notes)


def _count(typed: str) -> int | None:
    """Reads "7", "1,200" or a running sum such as "3 + 4 - 2", in any script's digits. An empty field is 0."""
    text = unicodedata.normalize("NFKC", typed).replace("−", "-").strip()
    if _THOUSANDS.fullmatch(text):
        text = re.sub(r"\D", "", text)
    text = re.sub(r"\s*([+-])\s*", r"\1", text) or "0"
    if not _SUM.fullmatch(text):
        return None
    total = sum(map(int, re.findall(r"-?\d+", text)))
    return total if 0 <= total <= NUMBER_LIMIT else None
