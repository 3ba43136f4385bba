"""The kinds of content that the editor offers: a game's own, and those that all games have."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import built_in, kinds_of, offered
from grimsheet.content.npcs.roles import Kit, Promise, Role
from grimsheet.content.npcs.themes import Theme
from grimsheet.content.npcs.townsfolk import townsfolk
from grimsheet.core.model.feature import Feature
from grimsheet.core.model.play_state import Condition
from grimsheet.core.model.roll_table import RollTable
from grimsheet.core.model.story import WEALTH
from grimsheet.text.lists import joined, split
from grimsheet.text.words import counted, dotted, listed
from grimsheet_ui.fields.forms.content_kind import ContentKind
from grimsheet_ui.fields.forms.inputs import FEATURE_LINES, FormLines, Input
from grimsheet_ui.fields.forms.records_editor import table_rows_input
from grimsheet_ui.fields.game_pages import GamePages
from grimsheet_ui.fields.stat_blocks.creature_kind import CREATURES
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.controls import ComboBox, TextBox
from grimsheet_ui.widgets.layout import STRETCH, column, row
from grimsheet_ui.widgets.rows_editor import RowsEditor
from grimsheet_ui.widgets.text import brief

MOST_CHOICES = 300


def kinds(pages: GamePages) -> dict[str, ContentKind]:
    every = (CREATURES, ROLES, FEATURES, THEMES, CONDITIONS, TABLES)
    shared = (kind for kind in every if kind.entry_type in pages.game.entry_types)
    return {kind.entry_type.kind: kind for kind in (*pages.content_kinds(), *shared)}


def _names_input(caption: str, choices: Sequence[str], height: int) -> Callable[[Sequence[str]], Input]:
    """Returns a maker of inputs for a list of names, which are typed with commas or added from a drop-down."""

    def make(names: Sequence[str]) -> Input:
        text = TextBox(joined(names), tabChangesFocus=True)
        text.setAccessibleName(caption)
        text.setFixedHeight(height)
        box = ComboBox(f"Add to {caption.lower()}", {"": "Add…"} | {choice: brief(choice, 40) for choice in choices})
        box.setFixedWidth(160)

        def add() -> None:
            if box.value:
                text.setPlainText(joined([*split(text.toPlainText()), box.value]))
            box.choose("")

        def get() -> object:
            return split(text.toPlainText())

        box.activated.connect(add)
        both = QWidget()
        both.setLayout(row((text, 1), column(box, STRETCH)))
        return Input(caption, both, get, text.textChanged)

    return make


def _kits_input(kits: Sequence[Kit], caption: str = "Gear") -> Input:
    editor = RowsEditor(caption.lower(), lambda: vars(Kit(one_of=())) | {"one_of": "", "beside": ""})
    columns = [
        editor.column("One of", "one_of", 0),
        editor.column("How many", "quantity", 76, span=range(1000)),
        editor.column("Chance %", "chance", 76, span=range(101)),
        editor.column("From level", "level", 80, span=range(13)),
        editor.column("Only with", "beside", 128),
    ]
    editor.start(
        caption,
        columns,
        [vars(kit) | {"one_of": joined(kit.one_of), "beside": joined(kit.beside)} for kit in kits],
    )
    return Input(caption, editor, lambda: [kit for kit in editor.values() if kit["one_of"].strip()], editor.changed)


def _favored(binding: CharacterBinding) -> list[str]:
    game = binding.sheet.game
    chosen = [
        entry_type
        for kind, entry_type in kinds_of(game).items()
        if kind not in ("item", "spell", "role", "theme", "condition", "table", "creature", "feature")
    ]
    favored = [entry.name for entry_type in reversed(chosen) for entry in offered(game, entry_type)[:MOST_CHOICES]]
    favored += [name for role in offered(game, Role) for name in role.favors]
    return sorted(set(favored))


def _role_lines(binding: CharacterBinding, _: Role | None) -> FormLines:
    game = binding.sheet.game
    return [
        "name",
        "text",
        ("attributes", _names_input("Wants most", game.vitals.attributes, 44)),
        ("favors", _names_input("Favors", _favored(binding), 64)),
        ("promises", _names_input("Promises", [promise.value for promise in Promise], 44)),
        ("always", _names_input("Skills that all have", _favored(binding), 44)),
        ("based_on", _names_input("Fights as one of", [role.name for role in offered(game, Role)], 44)),
        "npc_type",
        ["casts", "mixed", "party"],
        ("gear", _kits_input),
        ("features", lambda kits: _kits_input(kits, "Features")),
    ]


def _theme_lines(binding: CharacterBinding, _: Theme | None) -> FormLines:
    game = binding.sheet.game
    trades = [trade.name for trade in townsfolk(built_in(game)).trades.values()]
    return [
        ["name", "wealth"] if WEALTH in game.story.fields else "name",
        "text",
        ("roles", _names_input("Roles in its band", [role.name for role in offered(game, Role)], 44)),
        ("favors", _names_input("Favors", _favored(binding), 64)),
        ("trades", _names_input("Trades of its commoners", trades, 44)),
        "looks",
        "backgrounds",
        "motives",
        ("gear", _kits_input),
    ]


THEMES = ContentKind(Theme, _theme_lines, lambda _, theme: listed(theme.roles))
ROLES = ContentKind(Role, _role_lines, lambda _, role: listed([name.capitalize() for name in role.attributes]))
FEATURES = ContentKind(Feature, lambda _binding, _entry: FEATURE_LINES)
CONDITIONS = ContentKind(
    Condition, lambda _binding, _entry: ["name", ["turns", "damage"], "text", "effects", "immune", "until_rest"]
)


TABLES = ContentKind(
    RollTable,
    lambda _binding, _entry: [["name", "dice"], ("rows", table_rows_input(280)), "story"],
    lambda _, table: dotted(table.rolled_with.text, counted(len(table.rows), "row")),
)
