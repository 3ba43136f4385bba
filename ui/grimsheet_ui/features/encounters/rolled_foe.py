"""Generates one foe to add to an encounter: a minion to come in numbers, a boss, or an NPC of any other role."""

from random import Random
from statistics import median_high

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import offered
from grimsheet.content.npcs.roles import Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.core.model.character import Character, NpcType
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.text.errors import GrimsheetError
from grimsheet_ui.features.encounters.binding import EncounterBinding
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, button, line_edit
from grimsheet_ui.widgets.layout import STRETCH, column, labelled, row
from grimsheet_ui.widgets.text import brief, label

_FIRST = (NpcType.MINION, NpcType.BOSS)


class RolledFoe(QWidget):
    changed = Signal()
    role_changed = Signal()

    def __init__(self, binding: EncounterBinding) -> None:
        super().__init__()
        self._binding, game = binding, binding.game
        self._party = [fighter.character for fighter in binding.lineup.party]
        self._rolled: Character | None = None
        self._is_named = False  # by the user
        roles = [role for role in offered(game, Role) if not role.party]
        roles.sort(key=lambda role: _FIRST.index(role.npc_type) if role.npc_type in _FIRST else len(_FIRST))
        self._roles = {role.name: role for role in roles}
        self.role = ComboBox("Role", {name: brief(name, 40) for name in self._roles})
        self.theme = ComboBox(
            "Theme", {"": "None"} | {theme.name: brief(theme.name, 40) for theme in offered(game, Theme)}
        )
        self.level = SpinBox("Level", game.character_type.levels)
        self.level.setKeyboardTracking(False)
        self.level.setValue(median_high([member.level for member in self._party] or [1]))
        self.name = line_edit("Name")
        self.name.setMaxLength(LINE_LIMIT)
        self.about = label(role="muted", wrap=True)
        choices = row(
            (labelled("Role", self.role), 2), (labelled("Theme", self.theme), 2), (labelled("Level", self.level), 1)
        )
        again = button("Re-roll", self.roll, "dice")
        self.setLayout(column(choices, self.about, labelled("Name", self.name), row(again, STRETCH), STRETCH, gap=12))
        self.role.activated.connect(self.role_changed)
        for changed in (self.role.activated, self.theme.activated, self.level.valueChanged):
            changed.connect(self.roll)
        self.name.textEdited.connect(self._rename)

    @property
    def usual_count(self) -> int:
        """Returns as many minions as the party has members, and one of any other role."""
        return max(len(self._party), 3) if self._roles[self.role.value].npc_type is NpcType.MINION else 1

    @property
    def characters(self) -> list[Character]:
        return [self._rolled.but(name=self.name.text().strip() or self._rolled.name)] if self._rolled else []

    def roll(self) -> None:
        editor, game, level = self._binding.editor, self._binding.game, self.level.value()
        fields = editor.in_view.rules_for_new(game.key).fields({})
        if self._party:  # so that it is of the party's edition
            fields["options"] = self._party[0].options
        taken = {foes.name for foes in self._binding.lineup.encounter.foes}
        options = GeneratorOptions(
            game, range(level, level + 1), self.role.value, fields=fields, theme=self.theme.value, taken_names=taken
        )
        try:
            sheet = next(generate(options, 1, Random(editor.random.random()))).sheet
        except GrimsheetError as error:
            self._rolled = None
            self.about.setText(str(error))
        else:
            self._rolled = sheet.character
            self.about.setText(brief(self._roles[self.role.value].text))
            if not self._is_named:
                self.name.setText(self._rolled.name)
        self.changed.emit()

    def _rename(self, name: str) -> None:
        self._is_named = bool(name.strip())
        self.changed.emit()
