"""The foe that each game's characters are measured against, and their latest first rounds."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

from grimsheet.core.model.character import Character
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.library.store import Library
from grimsheet_ui.state.open_records import OpenRecords
from grimsheet_ui.state.saver import Saver

if TYPE_CHECKING:  # start-up needs none of these
    from grimsheet.encounters.worth.choice import Worth
    from grimsheet.encounters.worth.first_round import FirstRound, Yardstick

TYPICAL, BESTIARY, ROSTER = SOURCES = ("typical", "bestiary", "roster")
REMEMBERED = 8  # first rounds; a picker and the sidebar ask for the same ones


class FoeChoice(NamedTuple):
    source: str = TYPICAL
    key: str = ""  # a creature's name, or a character's id


class Yardsticks(QObject):
    changed = Signal()  # another foe was chosen

    def __init__(self, library: Library, records: OpenRecords, saver: Saver, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._records, self._saver = library, records, saver
        self._choices: dict[str, FoeChoice] = {}
        self._latest: tuple[object, Yardstick] | None = None  # with what it was made from
        self._rounds = deque[tuple["Yardstick", Character, "FirstRound"]](maxlen=REMEMBERED)

    def choice(self, game: str) -> FoeChoice:
        if game not in self._choices:
            match self._library.setting(f"yardstick {game}"):
                case [str(source), str(key)] if source in SOURCES:
                    self._choices[game] = FoeChoice(source, key)
                case _:
                    self._choices[game] = FoeChoice()
        return self._choices[game]

    def choose(self, game: str, choice: FoeChoice) -> None:
        self._choices[game] = choice
        self._saver.remember(f"yardstick {game}", list(choice))
        self.changed.emit()

    def of(self, sheet: Sheet, choice: FoeChoice | None = None) -> "Yardstick":
        """Returns the sheet's yardstick. While the chosen foe is missing, a typical one stands in."""
        from grimsheet.encounters.worth.typical import creature_named, typical_foe

        game, (source, key) = sheet.game, choice or self.choice(sheet.game.key)
        creature = creature_named(game, key) if source == BESTIARY else None
        stored = self._records.readable(key) if source == ROSTER and key in self._records.listings else None
        origin = creature or stored or typical_foe(sheet)
        if self._latest is None or self._latest[0] is not origin:
            from grimsheet.content.bestiary import character_of
            from grimsheet.core.model.creature import Creature
            from grimsheet.encounters.worth.first_round import Yardstick

            if isinstance(origin, Creature):
                foe = game.evaluate(character_of(game, origin))
            else:
                foe = origin if isinstance(origin, Sheet) else self._records.evaluate(origin)
            self._latest = origin, Yardstick(foe)
        return self._latest[1]

    def first_round(self, sheet: Sheet, yardstick: "Yardstick | None" = None) -> "FirstRound":
        yardstick = yardstick or self.of(sheet)
        for at, known in enumerate(self._rounds):
            if known[0] is yardstick and vars(known[1]) == vars(sheet.character):  # quicker than the records' own test
                del self._rounds[at]
                break
        else:
            known = yardstick, sheet.character, yardstick.measure(sheet)
        self._rounds.appendleft(known)
        return known[2]

    def worth(self, before: Sheet, after: Sheet) -> "Worth":
        """Measures both against the foe of `before`, so that a new level does not bring a new foe with it."""
        from grimsheet.encounters.worth.choice import Worth, wearing_new_armor

        yardstick, worn = self.of(before), wearing_new_armor(before, after)
        return Worth(self.first_round(before, yardstick), self.first_round(worn, yardstick), worn is not after)
