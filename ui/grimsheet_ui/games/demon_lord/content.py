"""The game's kinds in the content editor."""

from grimsheet.content.catalog import offered
from grimsheet.core.sheet import Sheet
from grimsheet.games.demon_lord.character import Hero
from grimsheet.games.demon_lord.entries import ANCESTRY, OTHER, Ancestry, Gear, Path, Profession, Spell, Talent
from grimsheet.games.demon_lord.gear import gear_facts
from grimsheet.games.demon_lord.sheet import ancestry_facts, benefits
from grimsheet_ui.form import Form
from grimsheet_ui.games.demon_lord import forms
from grimsheet_ui.homebrew.kinds import Kind
from grimsheet_ui.widgets.inputs import Lines, choice_input, without


def _talent_lines(form: Form[Hero], talent: Talent | None) -> Lines:
    asked = {level.talent_choice for path in offered(form.sheet.game, Path) for level in path.levels}
    groups = {"": "Any"} | {group: group for group in (ANCESTRY, *sorted(asked - {""}), OTHER)}
    return [*forms.plain_lines(form, talent), ("group", choice_input("Chosen among", groups))]


def _path_facts(sheet: Sheet[Hero], path: Path) -> str:
    first = benefits(sheet, path.levels[0]) if path.levels else []
    return " · ".join(filter(None, (path.tier and path.tier.label, *first, path.reference)))


def _described(lines: Lines) -> Lines:
    """Pickers show the text, which a character's own form leaves out."""
    return [lines[0], "text", *lines[1:]]


KINDS = (
    Kind(
        Ancestry,
        lambda form, one: _described(forms.ancestry_lines(form, one)),
        lambda sheet, one: " · ".join(ancestry_facts(sheet, one)),
    ),
    Kind(Path, lambda form, one: _described(forms.path_lines(form, None, one)), _path_facts),
    Kind(
        Spell,
        lambda form, one: without(forms.spell_lines(form, one), Spell.personal),
        lambda _, spell: " · ".join(filter(None, (spell.line, spell.reference))),
    ),
    Kind(Gear, lambda form, _one: forms.gear_lines(form), gear_facts),
    Kind(Talent, _talent_lines, lambda _, talent: talent.group),
    Kind(Profession, forms.plain_lines),
)
