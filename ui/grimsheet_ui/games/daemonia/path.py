"""The corruption path as a timeline, where each corruption offers its choice."""

from functools import partial

from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import offered
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Metamorphosis
from grimsheet.games.daemonia.rules import corruption, edits
from grimsheet.games.daemonia.rules.corruption import Stage
from grimsheet.text.words import dotted
from grimsheet_ui.fields.controls import edit_button
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.forms.inputs import FormLines
from grimsheet_ui.fields.pickers.offers import Offer, PickerSource
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.controls import button, tool
from grimsheet_ui.widgets.layout import STRETCH, Card, column, order_tabs, row
from grimsheet_ui.widgets.text import brief, label
from grimsheet_ui.widgets.timeline import Stop

LINES: FormLines = ["name", ["health", "stamina", "dr"], "weak_to", "text", "effects", "immune"]
MOST_STOPS = 40  # the rest show as these are removed


def pick_metamorphosis(binding: CharacterBinding[Being], stage: Stage, parent: QWidget) -> None:
    from grimsheet_ui.games.daemonia.future import metamorphosis_future

    def offers(sheet: Sheet[Being]) -> list[Offer[Metamorphosis]]:
        return [
            Offer(
                metamorphosis,
                corruption.growth(metamorphosis),
                corruption.why_not_metamorphosis(sheet.character, stage, metamorphosis),
            )
            for metamorphosis in offered(sheet.game, Metamorphosis)
        ]

    def take(metamorphosis: Metamorphosis) -> NamedEdit[Being]:
        return f"Take {metamorphosis.name} at level {stage.level}", lambda character: edits.choose_corruption(
            character, stage, metamorphosis
        )

    source = PickerSource(
        "a metamorphosis",
        Metamorphosis,
        offers,
        take,
        LINES,
        many=False,
        future=partial(metamorphosis_future, stage=stage),
    )
    Picker(binding, source, parent, f"Metamorphosis for level {stage.level}").open()


class StageStop(Stop):
    def __init__(self, binding: CharacterBinding[Being], number: int) -> None:
        title, text = label(role="strong", wrap=True), label(role="muted", wrap=True)
        super().__init__()
        self._binding, self.title, self.text = binding, title, text
        self.stage = Stage(1)
        self.choose = button("Metamorphosis…", lambda: pick_metamorphosis(binding, self.stage, self))
        self.mastery = button("Mastery", lambda: binding.apply(*self._mastery()))
        self.edit = tool("edit", f"Edit the metamorphosis of corruption {number}", self._edit)
        self.clear = tool("close", f"Clear corruption {number}", lambda: binding.apply(*self._clearing()))
        self.choose.setAccessibleName(f"Choose a metamorphosis for corruption {number}")
        self.mastery.setAccessibleName(f"Choose Mastery and Hexis for corruption {number}")
        binding.previews(self.mastery, self._mastery)
        binding.previews(self.clear, self._clearing)
        self.body.addLayout(
            row((column(title, text, gap=0), 1), column(row(self.edit, self.clear, gap=0), STRETCH), gap=0)
        )
        self.body.addLayout(row(self.choose, self.mastery, STRETCH, gap=4))
        self.body.setContentsMargins(44, 0, 0, 12)

    def show_stage(self, stage: Stage, last: bool) -> None:
        sheet, self.stage, metamorphosis = self._binding.sheet, stage, stage.metamorphosis
        reached = stage.level <= sheet.character.level
        figures = sheet.figures
        gift = f"{figures['corruption_mastery'].number} Mastery, {figures['corruption_hexis'].number} Hexis"
        if stage.is_open:
            title = "First corruption" if stage.first else "Corruption"
            text = f"A metamorphosis, {'with' if stage.first else 'or'} {gift}"
        else:
            title = metamorphosis.name if metamorphosis else "Mastery and Hexis"
            text = dotted(
                corruption.growth(metamorphosis) if metamorphosis else "", gift if stage.gives_mastery else ""
            )
        when = ""
        if not reached:
            when = f"at level {stage.level}" if stage.is_open else "planned"
        self.title.setText(dotted(brief(title, 40), "consumed" if stage.consumed else "", when))
        self.text.setText(text)
        self.choose.setText("Metamorphosis…" if stage.is_open else "Metamorphosis instead…")
        self.choose.setVisible(metamorphosis is None)
        self.mastery.setVisible(stage.is_open and not stage.first)
        self.edit.setVisible(metamorphosis is not None)
        self.clear.setVisible(stage.row is not None)
        self.set_mark(str(stage.level), reached, last)

    def _mastery(self) -> NamedEdit[Being]:
        stage = self.stage
        return f"Take Mastery and Hexis at level {stage.level}", lambda character: edits.choose_corruption(
            character, stage, None
        )

    def _clearing(self) -> NamedEdit[Being]:
        stage = self.stage
        name = stage.metamorphosis.name if stage.metamorphosis else f"the corruption of level {stage.level}"
        return f"Give up {name}", lambda character: edits.clear_corruption(character, stage)

    def _edit(self) -> None:
        stage = self.stage

        def choice(rewritten: Metamorphosis) -> NamedEdit[Being]:
            return f"Edit {rewritten.name}", lambda character: edits.rewrite_metamorphosis(
                self._binding.sheet.game.evaluate(character), stage, rewritten
            )

        if stage.metamorphosis:
            EntryDialog(
                self._binding, "Edit metamorphosis", Metamorphosis, LINES, stage.metamorphosis, choice, self
            ).open()


class PathCard(Card):
    def __init__(self, binding: CharacterBinding[Being]) -> None:
        line, consume = column(gap=0), button("Consume hunters", picture="plus", role="quiet")
        super().__init__("Corruption", line, STRETCH, tools=(consume,))
        self._binding, self._line, self._consume = binding, line, consume
        self.stops: list[StageStop] = []
        consume.setToolTip("One more corruption at this level, from eating hunters")
        edit_button(
            binding,
            consume,
            lambda: ("Consume hunters", edits.consume_hunters) if binding.character.is_daemon else None,
        )
        binding.watch(self._show)

    def _show(self, sheet: Sheet[Being]) -> None:
        stages = corruption.path(sheet.character, sheet.figures)[:MOST_STOPS]
        while len(self.stops) < len(stages):
            self.stops.append(StageStop(self._binding, len(self.stops) + 1))
            self._line.addWidget(self.stops[-1])
            if parent := self.parentWidget():
                order_tabs(parent)
        for at, stop in enumerate(self.stops):
            stop.setVisible(at < len(stages))
            if at < len(stages):
                stop.show_stage(stages[at], last=at == len(stages) - 1)
        due = self.stops[: len(stages)]
        unchosen = [stop.choose for stop in due if stop.stage.is_open and stop.stage.level <= sheet.character.level]
        surplus = [stop.clear for stop in due if not stop.stage.milestone]
        self._binding.places["corruptions"] = next(iter(unchosen + surplus), self._consume)
