"""The Sheet and Gear pages, and the game's options."""

from PySide6.QtWidgets import QLayout, QWidget

from grimsheet.content.catalog import offered
from grimsheet.core import edits
from grimsheet.core.sheet import Sheet
from grimsheet.games.daemonia import GAME, body
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.edits import pick_up, why_not_gear
from grimsheet.games.daemonia.entries import Gear
from grimsheet.games.daemonia.sheet import QUEUE
from grimsheet.games.daemonia.terms import Attribute, SizeScale
from grimsheet.games.daemonia.wording import Attack, attacks, gear_facts
from grimsheet_ui.form import Form
from grimsheet_ui.games.daemonia.attributes import Attributes
from grimsheet_ui.games.daemonia.body import body_cards
from grimsheet_ui.games.daemonia.path import PathCard
from grimsheet_ui.models.rows import Column
from grimsheet_ui.widgets.explain import explain
from grimsheet_ui.widgets.fields import choice_field, number_field
from grimsheet_ui.widgets.inputs import choice_input
from grimsheet_ui.widgets.inventory import item_list
from grimsheet_ui.widgets.layout import STRETCH, Card, column, labelled, panel, row
from grimsheet_ui.widgets.picker import Offer, Shelf
from grimsheet_ui.widgets.stats import StatButton
from grimsheet_ui.widgets.table import Table
from grimsheet_ui.widgets.text import label


def main_page(form: Form[Being]) -> QLayout:
    cards = body_cards(form)
    daemon = panel(row((cards, 3), (PathCard(form), 2), gap=12))
    queue = Card("The action queue", label(QUEUE, "muted", wrap=True))
    page = panel(column(Attributes(form), daemon, _attacks(form), queue, STRETCH, gap=12))

    def show(sheet: Sheet[Being]) -> None:
        # A hunter's file may hold corruptions by mistake, and they must be within reach to be removed.
        daemon.setVisible(sheet.character.is_daemon or bool(sheet.character.corruptions))
        cards.setVisible(sheet.character.is_daemon)

    form.watch(show)
    return column(page)


def _attacks(form: Form[Being]) -> Card:
    table = Table[Attack](
        "Attacks",
        [
            Column("Attack", lambda attack: attack.name),
            Column("Roll", lambda attack: attack.roll, 80, bold=True),
            Column("Damage", lambda attack: attack.damage, 136),
            Column("Range", lambda attack: attack.range, 144),
            Column("Cost", lambda attack: attack.cost, 160),
        ],
        empty="Weapons, basic attacks and skills that deal damage show here.",
    )

    def open_row(at: int) -> None:
        explain(form.editor, table.rows[at].stat, table.viewport(), table.visualRect(table.source.index(at, 1)))

    table.clicked.connect(lambda index: open_row(index.row()))
    table.chosen.connect(open_row)
    form.watch(lambda sheet: table.set_rows(attacks(sheet)))
    return Card("Attacks", table)


GEAR = Shelf[Being, Gear](
    "gear",
    Gear,
    lambda sheet: [
        Offer(item, gear_facts(item) or item.describe(sheet.infos), why_not_gear(sheet, item))
        for item in offered(sheet.game, Gear)
    ],
    lambda item: (f"Add {item.name}", lambda character: pick_up(character, item)),
    [
        ["name", "quantity"],
        [
            "damage",
            "range",
            ("attribute", choice_input("Rolls with", {None: "—"} | {one: one.label for one in Attribute})),
        ],
        "ammo",
        "text",
        "effects",
    ],
)


def gear_page(form: Form[Being]) -> QLayout:
    words = label("Arrows and bolts in your gear count as ammo. Packmule lets you carry more.", "muted", wrap=True)
    numbers = StatButton(form, "ammo_carried"), StatButton(form, "max_ammo")
    for one in numbers:
        one.setFixedWidth(112)
    ammo = panel(row(*numbers, (words, 1), margin=8), "card")
    page = panel(column(ammo, item_list(form, GEAR, gear_facts, slots=False), STRETCH))
    form.watch(lambda sheet: ammo.setVisible("max_ammo" in sheet.stats))
    return column(page)


def _base_field(form: Form[Being], name: str) -> QWidget:
    def put(character: Being, value: int) -> Being:
        usual = value == form.sheet.figures[f"base_{name}"].number
        return edits.set_option(character, **{f"base_{name}": None if usual else value})

    return number_field(form, f"Base {name}", range(1000), lambda c: body.base_value(c, form.sheet.figures, name), put)


def options_card(form: Form[Being]) -> Card:
    def scales(sheet: Sheet[Being]) -> dict[SizeScale, str]:
        times = {one: sheet.figures[f"multiplier_{one}"] for one in SizeScale}
        return {one: f"The text’s {one}: " + ", ".join(f"×{times[one].at(at)}" for at in range(3)) for one in SizeScale}

    scale = choice_field(
        form, "Size scale", scales, lambda c: c.options.size_scale, lambda c, one: edits.set_option(c, size_scale=one)
    )
    bases = [labelled(f"Base {name}", _base_field(form, name)) for name in ("health", "stamina")]
    reasons = " ".join(GAME.figures[key].reason for key in ("base_health", "multiplier_table"))
    return Card("Options", row(*bases, (labelled("Size scale", scale), 1)), label(reasons, "muted", wrap=True))
