"""The Gear page."""

from functools import partial

from PySide6.QtWidgets import QLayout

from grimsheet.content.catalog import offered
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.daemonia.character import Being
from grimsheet.games.daemonia.entries import Gear
from grimsheet.games.daemonia.rules.edits import pick_up, why_not_gear
from grimsheet.games.daemonia.rules.wording import gear_facts
from grimsheet.games.daemonia.terms import Attribute, Protection
from grimsheet_ui.fields.forms.inputs import ITEM_LINE, choice_input, shown_when
from grimsheet_ui.fields.gear.gear_page import gear_layout
from grimsheet_ui.fields.gear.item_list import ItemList
from grimsheet_ui.fields.pickers.offers import Facet, Offer, PickerSource
from grimsheet_ui.fields.stats import StatButton
from grimsheet_ui.games.daemonia.queue_inputs import PACE, count_input, line_input
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.layout import panel, row
from grimsheet_ui.widgets.text import label


def _type(item: Gear) -> str:
    if item.counts_as:
        return item.counts_as.label
    if item.ammo:
        return "Ammo"
    return "Weapon" if item.is_weapon else "Gear"


def _facts(sheet: Sheet[Being], item: Gear) -> str:
    return gear_facts(item) or item.describe(sheet.infos)


GEAR = PickerSource[Being, Gear](
    "gear",
    Gear,
    lambda sheet: [
        Offer(item, partial(_facts, sheet, item), why_not_gear(sheet, item)) for item in offered(sheet.game, Gear)
    ],
    lambda item: (f"Add {item.name}", lambda character: pick_up(character, item)),
    [
        ["name", "quantity"],
        ITEM_LINE,
        "text",
        "ammo",
        shown_when(
            "ammo",
            (False,),
            [
                "damage",
                "range",
                (
                    "attribute",
                    choice_input("Rolls with", {None: "—"} | {attribute: attribute.label for attribute in Attribute}),
                ),
            ],
            [
                (
                    "counts_as",
                    choice_input(
                        "Counts as", {None: "—"} | {protection: protection.label for protection in Protection}
                    ),
                ),
                ("shoots", line_input("Shoots", "Arrows")),
            ],
            [PACE, ("restores", count_input("Stamina restored"))],
        ),
        "action",
        "effects",
        "immune",
    ],
    facets=[Facet("Type", _type)],
)


def gear_page(binding: CharacterBinding[Being]) -> QLayout:
    words = label("Arrows and bolts in your gear count as ammo. Packmule lets you carry more.", "muted", wrap=True)
    numbers = StatButton(binding, "ammo_carried"), StatButton(binding, "max_ammo")
    for stat_button in numbers:
        stat_button.setFixedWidth(112)
    ammo = panel(row(*numbers, (words, 1), margin=8), "card")
    page = gear_layout(binding, ammo, ItemList(binding, GEAR, gear_facts, slots=False))
    binding.watch(lambda sheet: ammo.setVisible("max_ammo" in sheet.stats))
    return page
