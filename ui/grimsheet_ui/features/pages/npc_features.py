"""The card that lists an NPC's features, such as a boss's health and tricks."""

from grimsheet.content.catalog import offered
from grimsheet.core.model import edits
from grimsheet.core.model.character import Character
from grimsheet.core.model.feature import Feature
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.statblock.feature_lines import feature_line
from grimsheet.text.words import fold
from grimsheet_ui.fields.forms.inputs import FEATURE_LINES
from grimsheet_ui.fields.pickers.entries import PickedList
from grimsheet_ui.fields.pickers.offers import Offer, PickerSource
from grimsheet_ui.fields.whose import is_gms
from grimsheet_ui.state.binding import CharacterBinding
from grimsheet_ui.widgets.layout import Card, show_once_placed
from grimsheet_ui.widgets.rows_model import Column
from grimsheet_ui.widgets.text import brief


def _offers(sheet: Sheet) -> list[Offer[Feature]]:
    held = {fold(feature.name) for feature in sheet.character.features}
    return [
        Offer(feature, "", "It has this already." if fold(feature.name) in held else "")
        for feature in offered(sheet.game, Feature)
    ]


FEATURES = PickerSource[Character, Feature](
    "features",
    Feature,
    _offers,
    lambda feature: (f"Add {feature.name}", lambda character: edits.append(character, "features", feature)),
    FEATURE_LINES,
    sorts_by_damage=False,
)


def features_card(binding: CharacterBinding) -> Card:
    def name(feature: Feature) -> str:
        is_reached = feature.level <= binding.character.level
        return feature.name if is_reached else f"{feature.name} (from level {feature.level})"

    def about(feature: Feature) -> str:
        is_ready = feature.is_action and feature.level <= binding.character.level
        return feature_line(binding.sheet, feature).text if is_ready else feature.describe(binding.sheet.infos)

    columns = [
        Column[Feature]("Feature", name, 168, bold=True),
        Column[Feature]("What it does", lambda feature: brief(about(feature))),
    ]
    card = PickedList(binding, "NPC features", "features", FEATURES, columns, "None. A boss gets its tricks here.")

    def show(sheet: Sheet) -> None:
        # A creature's abilities are typed into its stat block.
        is_shown = bool(sheet.character.features) or (is_gms(binding) and not sheet.character.quick)
        show_once_placed(card, is_shown)

    binding.watch(show)
    return card
