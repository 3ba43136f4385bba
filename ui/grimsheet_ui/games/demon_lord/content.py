"""The game's kinds in the content editor."""

from grimsheet.content.catalog import offered
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import ANCESTRY, OTHER, Ancestry, Path, Profession, Talent
from grimsheet.games.demon_lord.items import Gear
from grimsheet.games.demon_lord.print.sheet import ancestry_facts, benefits
from grimsheet.games.demon_lord.rules.gear import gear_facts
from grimsheet.games.demon_lord.spells import Spell
from grimsheet.games.demon_lord.traditions import TraditionEntry
from grimsheet.text.words import dotted
from grimsheet_ui.fields.forms.content_kind import ContentKind
from grimsheet_ui.fields.forms.inputs import FormLines, choice_input, without
from grimsheet_ui.games.demon_lord import forms
from grimsheet_ui.state.binding import CharacterBinding


def _talent_lines(binding: CharacterBinding[Hero], talent: Talent | None) -> FormLines:
    asked = {level.talent_choice for path in offered(binding.sheet.game, Path) for level in path.levels}
    groups = {"": "Any"} | {group: group for group in (ANCESTRY, *sorted(asked - {""}), OTHER)}
    return [*forms.talent_lines(binding, talent), [("group", choice_input("Chosen among", groups)), "ancestry"]]


def _path_facts(sheet: Sheet[Hero], path: Path) -> str:
    first = benefits(sheet, path.levels[0]) if path.levels else []
    return dotted(path.tier.label if path.tier else "", *first, path.reference)


def _with_text(lines: FormLines) -> FormLines:
    """Adds the text field, which pickers show but the dialog on a character leaves out."""
    return [lines[0], "text", *lines[1:]]


KINDS = (
    ContentKind(
        Ancestry,
        lambda binding, ancestry: _with_text(forms.ancestry_lines(binding, ancestry)),
        lambda sheet, ancestry: " · ".join(ancestry_facts(sheet, ancestry)),
    ),
    ContentKind(Path, lambda binding, path: _with_text(forms.path_lines(binding, None, path)), _path_facts),
    ContentKind(
        Spell,
        lambda binding, spell: without(forms.spell_lines(binding, spell), Spell.personal),
        lambda _, spell: dotted(spell.line, spell.reference),
    ),
    ContentKind(Gear, lambda binding, _entry: forms.gear_lines(binding), gear_facts),
    ContentKind(Talent, _talent_lines, lambda _, talent: talent.group),
    ContentKind(
        TraditionEntry,
        lambda binding, _entry: ["name", *forms.tradition_lines(binding), ["source", "page"], "text"],
        lambda sheet, tradition: dotted(
            sheet.infos[tradition.attribute].label, "dark magic" if tradition.dark else "", tradition.reference
        ),
    ),
    ContentKind(Profession, forms.plain_lines),
)
