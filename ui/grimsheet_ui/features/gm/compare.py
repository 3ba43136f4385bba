"""Two characters side by side, or one and a checkpoint of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from PySide6.QtWidgets import QCheckBox, QWidget

from grimsheet.core.model.character import UNNAMED, Character
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.core.sheets.stat_changes import StatChange
from grimsheet.encounters.worth.choice import change, difference
from grimsheet.encounters.worth.first_round import Yardstick
from grimsheet.frozen import frozen
from grimsheet.library.history import Checkpoint
from grimsheet.library.keys import character_key
from grimsheet.library.listing import level_text
from grimsheet.play.planning.means import Mean
from grimsheet.text.words import dotted, tenths
from grimsheet_ui.features.gm.outline import sections
from grimsheet_ui.fields.worth.common import DEALT, TAKEN
from grimsheet_ui.fields.worth.foe_dialog import FoeDialog
from grimsheet_ui.fields.worth.levels_chart import LevelsChart
from grimsheet_ui.state.editor import Editor
from grimsheet_ui.theme.colors import Tone
from grimsheet_ui.widgets.controls import ComboBox
from grimsheet_ui.widgets.dates import when
from grimsheet_ui.widgets.dialog import Dialog
from grimsheet_ui.widgets.layout import row
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.table import TableView
from grimsheet_ui.widgets.text import brief, label

LABEL_WIDTH = 176


@frozen(slots=True)
class Pair:
    label: str
    sides: tuple[str, str]
    ahead: int | None = None  # the side that has the better number

    def tone(self, side: int) -> Tone | None:
        if self.ahead == side:
            return "good"
        return "muted" if self.sides[0] == self.sides[1] else None


def pairs(first: Sheet, second: Sheet, every_stat: bool, in_a_fight: Sequence[Pair] = ()) -> Iterator[Pair]:
    both = (first, second)
    yield Pair("Game", (first.game.title, second.game.title))
    for word in dict.fromkeys(sheet.standing[0] for sheet in (first, second)):
        left_text, right_text = (sheet.standing[1] if sheet.standing[0] == word else "—" for sheet in (first, second))
        yield Pair(word, (left_text, right_text))
    yield Pair("What", (first.summary, second.summary))
    yield from in_a_fight
    keys = [*first.attributes, *second.attributes, *first.key_stats, *second.key_stats]
    for key in dict.fromkeys([*keys, *first.stats, *second.stats] if every_stat else keys):
        yield _stat(key, first, second)
    parts = [sections(sheet, with_notes=False) for sheet in both]
    for title in {**parts[0], **parts[1]}:
        left, right = (side.get(title, []) for side in parts)
        yield from _aligned(title, left, right)


def fight_pairs(first: Sheet, second: Sheet, yardstick: Yardstick) -> list[Pair]:
    """Returns their first rounds against one foe, and against each other."""
    left, right = yardstick.measure(first), yardstick.measure(second)
    duel = Yardstick(second).measure(first)
    found = [
        Pair("Against", (yardstick.name, yardstick.name)),
        _means(DEALT, left.dealt, right.dealt),
        _means(TAKEN, left.taken, right.taken, lower_is_better=True),
        _means("Dealt to each other", duel.dealt, duel.taken),
    ]
    unread = [[*side.unread_dealt, *side.unread_taken] for side in (left, right)]
    return [*found, *_aligned("Not read", *unread)]


def _means(name: str, left: Mean, right: Mean, lower_is_better: bool = False) -> Pair:
    texts, amount, ahead = [tenths(left.value), tenths(right.value)], change(left.value, right.value), None
    if amount:
        ahead = int((amount < 0) == lower_is_better)
        texts[ahead] += f"  ({difference(amount if ahead else -amount)})"
    first, second = (dotted(text, ", ".join(mean.used[:3])) for text, mean in zip(texts, (left, right), strict=True))
    return Pair(name, (first, second), ahead)


def _stat(key: str, first: Sheet, second: Sheet) -> Pair:
    left, right = first.stats.get(key), second.stats.get(key)
    texts = [stat.text if stat else "—" for stat in (left, right)]
    name = (first if left else second).stats[key].label
    # Two games may give one name to numbers that have nothing to do with each other.
    if not (left and right and first.game.key == second.game.key and StatChange(left, right).amount):
        return Pair(name, (texts[0], texts[1]))
    ahead = int(StatChange(left, right).better)
    texts[ahead] += f"  ({(StatChange(left, right) if ahead else StatChange(right, left)).brief})"
    return Pair(name, (texts[0], texts[1]), ahead)


def _aligned(title: str, left: Sequence[str], right: Sequence[str]) -> Iterator[Pair]:
    """Pairs up two lists of names. Those in both share a line, and come first."""
    shared = [name for name in left if name in right]
    rest = [[name for name in side if name not in shared] for side in (left, right)]
    for sides in (*zip(shared, shared, strict=True), *zip_longest(rest[0], rest[1], fillvalue="")):
        yield Pair(title, sides)


class CompareDialog(Dialog):
    help_page = "worth.md#compare"

    def __init__(self, editor: Editor, ids: Sequence[str], parent: QWidget) -> None:
        """Builds the dialog. Given only one id, it compares that character with a neighbor, or else a checkpoint."""
        super().__init__("Compare", parent, "Close")
        self._editor = editor
        first = editor.records.listings[ids[0]]
        listings = sorted(
            editor.records.listings.values(), key=lambda listing: (listing.game != first.game, listing.order)
        )
        others = [listing for listing in listings if listing.id != first.id]
        alike = [listing for listing in others if (listing.game, listing.group) == (first.game, first.group)]
        near = [*alike, *others, first][0]
        names = {
            listing.id: brief(f"{listing.name or UNNAMED}, {level_text(listing.level) or listing.summary}", 60)
            for listing in listings
        }
        self.sides = [ComboBox(name, names) for name in ("First character", "Second character")]
        self.versions = [ComboBox(name, {}) for name in ("First version", "Second version")]
        for box, id in zip(self.sides, (first.id, ids[1] if len(ids) > 1 else near.id), strict=True):
            box.choose(id)
        for side in (0, 1):
            self._offer_versions(side)
            self.sides[side].activated.connect(lambda _, side=side: self._turn_to_character(side))
            self.versions[side].activated.connect(self._show)
        self.chart = LevelsChart(editor)
        self.differing, self.every = QCheckBox("Only differences"), QCheckBox("Every number")
        self.grid = TableView(
            "Comparison",
            [Column[Pair]("", lambda pair: pair.label, LABEL_WIDTH, bold=True), _side(0), _side(1)],
            scrolls=True,
        )
        self.grid.horizontalHeader().hide()
        corner = label()
        corner.setFixedWidth(LABEL_WIDTH - 8)
        top = row(corner, *((row((self.sides[side], 3), (self.versions[side], 2), gap=4), 1) for side in (0, 1)))
        self.foe = self.command("Another foe…", self._choose_foe, "swords")
        ticks = row(self.differing, self.every, gap=16)
        self.arrange(top, (self.grid, 1), self.chart, tools=(self.foe,), left=(ticks,))
        self.fit(1040, 900)
        editor.yardsticks.changed.connect(self._show)
        self.cancel.hide()
        self.differing.toggled.connect(self._show)
        self.every.toggled.connect(self._show)
        self._show()

    def _offer_versions(self, side: int) -> None:
        """Offers its checkpoints. Where both sides would be the same, this one takes the latest of those."""
        id, box, checkpoints = self.sides[side].value, self.versions[side], list[Checkpoint]()
        self.attempt(lambda: checkpoints.extend(self._editor.library.history.of(character_key(id))))
        box.offer({None: "Now"} | {checkpoint: _version_name(checkpoint) for checkpoint in checkpoints})
        other = self.versions[1 - side]
        is_twice = id == self.sides[1 - side].value and other.count() > 0 and other.value is None
        box.choose(checkpoints[0] if is_twice and checkpoints else None)
        box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 32)

    def _turn_to_character(self, side: int) -> None:
        self._offer_versions(side)
        self._show()

    def _sheet(self, side: int) -> Sheet:
        checkpoint = self.versions[side].value
        if checkpoint is None:
            return self._editor.records.sheets([self.sides[side].value])[0]
        character = self._editor.library.history.load(checkpoint)
        assert isinstance(character, Character)
        return self._editor.records.evaluate(character)

    def _choose_foe(self) -> None:
        FoeDialog(self._editor, self._sheet(0), self).open()

    def _show(self) -> None:
        self.grid.source.set_rows([])
        self.chart.show_sheets([])
        self.attempt(self._compare)

    def _compare(self) -> None:
        first, second = self._sheet(0), self._sheet(1)
        in_a_fight = []
        self.foe.setEnabled(first.game.key == second.game.key)
        if first.game.key == second.game.key:
            in_a_fight = fight_pairs(first, second, self._editor.yardsticks.of(first))
            names = [box.currentText() for box in self.versions] if first.id == second.id else []
            self.chart.show_sheets([first, second], names)
        found = list(pairs(first, second, self.every.isChecked(), in_a_fight))
        found = [pair for pair in found if pair.sides[0] != pair.sides[1] or not self.differing.isChecked()]
        self.grid.source.set_rows(
            replace(pair, label="") if at and found[at - 1].label == pair.label else pair
            for at, pair in enumerate(found)
        )


def _version_name(checkpoint: Checkpoint) -> str:
    return brief(dotted(checkpoint.reason, level_text(checkpoint.level), when(checkpoint.time)), 80)


def _side(side: int) -> Column[Pair]:
    return Column("", lambda pair: pair.sides[side], tone=lambda pair: pair.tone(side))
