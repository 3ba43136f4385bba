"""Builds an entry's effects from drop-downs."""

from collections.abc import Iterable, Mapping

from grimsheet.core.effect import Effect, Rounding
from grimsheet.core.sheet import QUANTITIES
from grimsheet.core.stat import Op, StatInfo
from grimsheet_ui.widgets.rows_editor import RowsEditor


class EffectsEditor(RowsEditor):
    def __init__(self, stats: Mapping[str, StatInfo], effects: Iterable[Effect]) -> None:
        super().__init__("effect", lambda: dict(vars(Effect(stat=next(iter(stats))))))
        names = {key: info.label for key, info in stats.items()}
        per = {None: "—"} | {key: key.title() for key in QUANTITIES} | names
        columns = [
            self.column("Stat", "stat", 0, choices=lambda: names),
            self.column("Change", "op", 88, choices=lambda: {op: op.label for op in Op}),
            self.column("By", "amount", 60, span=range(-999, 1000)),
            self.column("Times", "per", 96, choices=lambda: per),
            self.column("÷", "divide", 52, span=range(1, 100)),
            self.column("Round", "rounding", 76, choices=lambda: {way: way.label for way in Rounding}),
            self.column("Only while", "switch", 88),
        ]
        self.start("Effects", columns, [dict(vars(effect)) for effect in effects])
