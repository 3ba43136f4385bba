"""The lines of the dialogs that make or change an entry. Their captions follow the open character's edition."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QPlainTextEdit, QWidget

from grimsheet.core.belongings.gear import WEAPONS, Category
from grimsheet.core.model.entry import Entry
from grimsheet.core.records.record import LINE_LIMIT
from grimsheet.core.stats.effect import Effect
from grimsheet.games.demon_lord import rule_tables
from grimsheet.games.demon_lord.character import FITS, Hero
from grimsheet.games.demon_lord.entries import FixedTalent, PathLevel, Talent, Tier
from grimsheet.games.demon_lord.rules.levels import BENEFITS
from grimsheet.games.demon_lord.rules.magic import traditions_of
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.terms import Attribute, Edition, text_of
from grimsheet_ui.fields.forms.effects import EffectsEditor
from grimsheet_ui.fields.forms.inputs import ITEM_LINE, FieldSpec, FormLines, Input, choice_input, shown_when
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import ComboBox, SpinBox, TextBox, line_edit
from grimsheet_ui.widgets.layout import GRID, STRETCH, column, row
from grimsheet_ui.widgets.rows_editor import FieldValues, RowsEditor
from grimsheet_ui.widgets.text import label

TALENTS_HINT = "Talents, one to a line. Name: what it does"


def _spin(name: str, value: int, least: int = -99) -> SpinBox:
    spin = SpinBox(name, range(min(least, value), max(99, value) + 1))
    spin.setValue(value)
    return spin


def _stat(binding: CharacterBinding[Hero], key: str, least: int = -99) -> FieldSpec:
    def make(value: int) -> Input:
        spin = _spin(binding.sheet.infos[key].label, value, least)
        return Input(spin.accessibleName(), spin, spin.value, spin.valueChanged)

    return key, make


def _prose(name: str, text: str, height: int, hint: str = "") -> QPlainTextEdit:
    made = TextBox(text, tabChangesFocus=True, placeholderText=hint)
    made.setAccessibleName(name)
    made.setFixedHeight(height)
    return made


def _in_edition_words(binding: CharacterBinding[Hero], owner: Entry | None) -> Callable[[str], str]:
    return lambda text: text_of(owner, text, binding.character.edition) if owner else text


def _text(
    binding: CharacterBinding[Hero], owner: Entry | None, caption: str = "What it does", height: int = 80
) -> FieldSpec:
    """Returns a text field in the edition's words. Unedited text is kept as stored, so it still follows the edition."""

    def make(value: str) -> Input:
        field = _prose(caption, _in_edition_words(binding, owner)(value), height)
        first = field.toPlainText()
        return Input(
            caption, field, lambda: value if field.toPlainText() == first else field.toPlainText(), field.textChanged
        )

    return "text", make


def _talents(
    name: str, every: Sequence[FixedTalent], edition: Edition, shown: Callable[[str], str], height: int
) -> Input:
    """Returns an input for talents, one to a line.

    A talent keeps its effects while its name or its text is unchanged. Talents of the other edition are hidden and
    kept.
    """
    held = [fixed for fixed in every if fixed.is_in(edition)]
    lines = [": ".join(filter(None, (fixed.name, " ".join(shown(fixed.text).split())))) for fixed in held]
    field = _prose(name, "\n".join(lines), height, TALENTS_HINT)

    def talent(line: str) -> object:
        if line in lines:
            return held[lines.index(line)]
        typed = FixedTalent.from_word(line)
        name, text = typed["name"].strip(), typed["text"]
        same = (fixed for fixed in held if fixed.name == name or (text and shown(fixed.text) == text))
        return next((vars(fixed) for fixed in same), {}) | typed

    def get() -> list[object]:
        typed = [talent(line) for line in field.toPlainText().splitlines() if line.strip()]
        return list(every) if typed == held else [*(fixed for fixed in every if fixed not in held), *typed]

    return Input(name, field, get, field.textChanged)


class LevelGrid(QWidget):
    """A path's levels as the book prints them: a row of figures each, with its talents beneath."""

    changed = Signal()

    def __init__(
        self, binding: CharacterBinding[Hero], place: Tier | None, levels: Sequence[PathLevel], owner: Entry | None
    ) -> None:
        """With no `place`, the path may be of any tier."""
        super().__init__()
        tiers = FITS[place] if place else tuple(Tier)
        tier = (Tier.at(levels[0].level) if levels else None) or place or Tier.EXPERT
        self._edition = binding.character.edition
        self._names = {field: binding.sheet.infos[stat].label for field, stat in BENEFITS.items()}
        self._names["spell_picks"] = "Spell picks"
        self.tier = ComboBox("Kind of path", {fitting: _tier_name(fitting, place or fitting) for fitting in tiers})
        self.tier.choose(tier)
        self._grid = QGridLayout()
        self._grid.setSpacing(GRID // 2)
        layout = column(self.tier, self._grid)
        self.setLayout(layout)
        self.tier.setVisible(len(tiers) > 1)
        for at, name in enumerate(self._names.values(), 1):
            self._grid.addWidget(label(name, "muted"), 0, at, Qt.AlignmentFlag.AlignLeft)
            self._grid.setColumnStretch(at, 1)
        self._held = list(levels)
        self._rows: list[tuple[QLabel, dict[str, SpinBox], Input]] = []
        for at in range(max(len(fitting.levels) for fitting in tiers)):
            if at >= len(self._held):
                self._held.append(PathLevel(level=0))
            self._add_row(at, _in_edition_words(binding, owner))
        self._limit = line_edit("Picks are limited to", "Any tradition, or some, such as: Air, Storm")
        self._first_limit = ", ".join(dict.fromkeys(name for level in levels for name in level.traditions))
        self._limit.setText(self._first_limit)
        self._limit.textChanged.connect(self.changed)
        layout.addLayout(row(label("Picks are limited to", "muted"), (self._limit, 1)))
        self._increases = SpinBox("Attributes raised at its first level", range(5))
        self._increases.setSpecialValueText("As usual")
        self._increases.setValue(self._held[0].increases)
        self._increases.valueChanged.connect(self.changed)
        layout.addLayout(row(label(self._increases.accessibleName(), "muted"), (self._increases, 1)))
        self.tier.currentIndexChanged.connect(self._relabel)
        self._relabel()

    def _add_row(self, at: int, shown: Callable[[str], str]) -> None:
        held, title = self._held[at], label(role="strong")
        spins = {key: _spin(key, getattr(held, key), 0 if key == "spell_picks" else -99) for key in self._names}
        talents = _talents("Talents", held.talents, self._edition, shown, 52)
        self._grid.addWidget(title, 2 * at + 1, 0)
        for position, spin in enumerate(spins.values(), 1):
            self._grid.addWidget(spin, 2 * at + 1, position)
            spin.valueChanged.connect(self.changed)
        self._grid.addWidget(talents.widget, 2 * at + 2, 1, 1, len(spins))
        talents.changed.connect(self.changed)
        self._rows.append((title, spins, talents))

    def _relabel(self) -> None:
        levels = self.tier.value.levels
        for at, (title, spins, talents) in enumerate(self._rows):
            used = at < len(levels)
            for widget in (title, talents.widget, *spins.values()):
                widget.setVisible(used)
            if used:
                title.setText(f"Level {levels[at]} ")
                talents.widget.setAccessibleName(f"Talents at level {levels[at]}")
                for key, spin in spins.items():
                    spin.setAccessibleName(f"{self._names[key]} at level {levels[at]}")
        self.changed.emit()

    def values(self) -> list[dict[str, Any]]:
        # A file may limit each level differently, which stays so unless the line is changed.
        limit = {} if self._limit.text() == self._first_limit else {"traditions": self._limit.text()}
        return [
            vars(held)
            | limit
            | ({"increases": self._increases.value()} if level == self.tier.value.levels[0] else {})
            | {key: spin.value() for key, spin in spins.items()}
            | {"level": level, "talents": talents.get()}
            for level, held, (_, spins, talents) in zip(self.tier.value.levels, self._held, self._rows, strict=False)
        ]


def _tier_name(tier: Tier, place: Tier) -> str:
    return f"{tier.label} path" if tier is place else "Second expert path: its levels 3 and 6 count at 7 and 10"


def path_lines(binding: CharacterBinding[Hero], place: Tier | None, owner: Entry | None = None) -> FormLines:
    def levels(held: Sequence[PathLevel]) -> Input:
        grid = LevelGrid(binding, place, held, owner)
        return Input("Benefits", grid, grid.values, grid.changed)

    return [
        "name",
        ("levels", levels),
        ["source", "page", "extra_professions"],
        ["languages", "extra_languages", "languages_or_professions"],
        "effects",
    ]


def _number_or_dice(binding: CharacterBinding[Hero], key: str) -> FieldSpec:
    def make(value: int | str) -> Input:
        field = line_edit(binding.sheet.infos[key].label, "Number or dice")
        field.setText(str(value))
        field.setToolTip("A number, or dice to roll, such as 1d3+8")
        return Input(field.accessibleName(), field, lambda: field.text().strip() or None, field.textChanged)

    return key, make


def _level_4_defense(binding: CharacterBinding[Hero]) -> Callable[[int], Input]:
    def make(value: int) -> Input:
        spin = _spin(f"{binding.sheet.infos['defense'].label} at level 4", value)
        return Input(spin.accessibleName(), spin, spin.value, spin.valueChanged)

    return make


def _starting_tradition(names: Sequence[str]) -> Input:
    field = line_edit("Tradition", "None")
    field.setText(", ".join(names))
    field.setToolTip("The tradition that it starts with. Of several, with commas between, the player takes one")
    return Input("Tradition", field, field.text, field.textChanged)


def _forms(binding: CharacterBinding[Hero], held: Sequence[FixedTalent]) -> Input:
    """Returns an input with a row for each caste or form. Effects stay as stored unless their cell is changed."""

    def in_words(effects: Sequence[Effect]) -> str:
        return "; ".join(effect.text(binding.sheet.infos) for effect in effects)

    def typed(draft: FieldValues) -> FieldValues:
        fields = {key: value for key, value in draft.items() if key != "said"}
        kept = {in_words([effect]): effect for effect in draft["effects"]}
        parts = filter(None, (part.strip() for part in draft["said"].split(";")))
        return fields | {"effects": [kept.get(part, part) for part in parts]}

    editor = RowsEditor("a form", lambda: {"name": "", "text": "", "effects": (), "said": ""})
    columns = [
        editor.column("Caste or form", "name", 136),
        editor.column("Effects, as in Strength +2; Speed -2", "said", 264),
        editor.column("What it does", "text", 0),
    ]
    editor.start("Castes or forms", columns, [vars(form) | {"said": in_words(form.effects)} for form in held])
    return Input("Castes or forms", editor, lambda: list(map(typed, editor.values())), editor.changed)


def _own_levels(binding: CharacterBinding[Hero], held: Sequence[PathLevel], owner: Entry | None) -> Input:
    has_levels, grid = QCheckBox("It takes the place of a novice path"), LevelGrid(binding, Tier.NOVICE, held, owner)
    has_levels.setChecked(bool(held))
    both = QWidget()
    both.setLayout(column(row(has_levels, STRETCH), grid))
    grid.setVisible(bool(held))
    has_levels.toggled.connect(grid.setVisible)
    has_levels.toggled.connect(grid.changed)
    return Input("Own levels", both, lambda: grid.values() if has_levels.isChecked() else [], grid.changed)


def _level_4_effects(binding: CharacterBinding[Hero], held: Sequence[Effect]) -> Input:
    editor = EffectsEditor(binding.sheet.infos, held, "an effect at level 4")
    return Input("Else at level 4", editor, editor.values, editor.changed)


def ancestry_lines(binding: CharacterBinding[Hero], owner: Entry | None = None) -> FormLines:
    return [
        "name",
        [_number_or_dice(binding, key.value) for key in Attribute],
        ["health", "perception", "speed", _stat(binding, "defense", 0)],
        ["power", _number_or_dice(binding, "insanity"), _number_or_dice(binding, "corruption"), "free_points"],
        ["level_4_health", ("level_4_defense", _level_4_defense(binding)), "half_path_health"],
        ["size", "other_size", "unarmed_damage", ("traditions", _starting_tradition)],
        ["languages", "extra_language"],
        (
            "talents",
            lambda held: _talents("Talents", held, binding.character.edition, _in_edition_words(binding, owner), 64),
        ),
        ("forms", lambda held: _forms(binding, held)),
        ("levels", lambda held: _own_levels(binding, held, owner)),
        ("level_4_effects", lambda held: _level_4_effects(binding, held)),
        "effects",
    ]


def plain_lines(binding: CharacterBinding[Hero], owner: Entry | None = None) -> FormLines:
    """Returns the lines of the dialog for a profession."""
    return ["name", _text(binding, owner), "effects", "immune"]


def talent_lines(binding: CharacterBinding[Hero], talent: Talent | None = None) -> FormLines:
    return [*fixed_talent_lines(binding, talent), ["first_picks", "second_picks"]]


def fixed_talent_lines(binding: CharacterBinding[Hero], owner: Entry | None) -> FormLines:
    """Returns the lines of a talent's dialog. `owner`, its path or ancestry or itself, decides the text's edition."""
    return ["name", _text(binding, owner), "action", ["halves", "needs_boon"], "effects", "immune"]


def _typed_or_chosen(caption: str, names: Sequence[str]) -> Callable[[str | None], Input]:
    def make(value: str | None) -> Input:
        box = ComboBox(caption, dict(zip(names, names, strict=True)))
        box.setEditable(True)
        box.setInsertPolicy(ComboBox.InsertPolicy.NoInsert)
        box.setEditText(value or "")
        if line := box.lineEdit():
            line.setMaxLength(LINE_LIMIT)
            line.setPlaceholderText("Choose or type")
        return Input(caption, box, box.currentText, box.editTextChanged)

    return make


def spell_lines(binding: CharacterBinding[Hero], owner: Spell | None = None) -> FormLines:
    def tradition(value: str | None) -> Input:
        character = binding.character
        usual = {key: known.name for key, known in rule_tables.traditions(character.edition).items()}
        return _typed_or_chosen("Tradition", sorted((traditions_of(character.spells) | usual).values()))(value)

    learned: FormLines = [["level", "incantation", "granted"]] if owner else []
    return [
        "name",
        [("tradition", tradition), "type", "rank"],
        _text(binding, owner),
        ["source", "page", "own_name"],
        ["target", "area"],
        ["duration", "requirement"],
        "action",
        *learned,
        "effects",
    ]


def tradition_lines(binding: CharacterBinding[Hero]) -> FormLines:
    choices = {key: binding.sheet.infos[key].label for key in (Attribute.INTELLECT, Attribute.WILL)}
    return [("attribute", choice_input("Attribute", choices)), "dark"]


def gear_lines(binding: CharacterBinding[Hero]) -> FormLines:
    reach: FieldSpec = ("range", _typed_or_chosen("Range", rule_tables.ranges()))
    return [
        ["name", "category"],
        ["quantity", "slots", "per_slot"],
        ITEM_LINE,
        shown_when("category", [Category.GEAR], _stat(binding, "defense")),
        shown_when("category", [Category.ARMOR], [_stat(binding, "defense"), "plus_agility", "heavy"], "strength"),
        shown_when("category", [Category.SHIELD], [_stat(binding, "defense"), "strength", "damage"]),
        shown_when(
            "category",
            WEAPONS,
            ["damage", "strength", "or_agility"],
            ["finesse", "off_hand", "two_hands", "cumbersome"],
        ),
        shown_when("category", [Category.MELEE], [reach, "thrown", "reach"]),
        shown_when("category", [Category.RANGED], [reach, "reload", "misfire"]),
        "text",
        shown_when("category", [Category.GEAR, *WEAPONS], "action"),
        "effects",
        "immune",
    ]
