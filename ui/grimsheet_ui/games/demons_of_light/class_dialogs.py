"""The picker and the forms for a class and its templates."""

from PySide6.QtWidgets import QWidget

from grimsheet.content.catalog import offered
from grimsheet.core.sheets.sheet import Sheet
from grimsheet.games.demons_of_light.character import DISCARNATE_SOUL, Adventurer
from grimsheet.games.demons_of_light.classes import LETTERS, Class, ClassAbility, ClassTable, TableUse, Taken, Template
from grimsheet.games.demons_of_light.rules import edits
from grimsheet.games.demons_of_light.rules.class_tables import spell_names
from grimsheet.text.words import counted, dotted, first_few, fold
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.forms.inputs import FormLines, choice_input, tabs_input
from grimsheet_ui.fields.forms.records_editor import records_input, table_rows_input
from grimsheet_ui.fields.pickers.offers import Facet, Future, Milestone, Offer, PickerSource
from grimsheet_ui.fields.pickers.picker import Picker
from grimsheet_ui.games.demons_of_light.inputs import amount_input, count_input
from grimsheet_ui.state.binding import CharacterBinding, NamedEdit
from grimsheet_ui.widgets.text import brief

ABOUT = 400  # letters of a class's description, so that its templates stay in view
ABILITY_LINES: FormLines = ["name", "text", "action", "effects", "immune"]
RARE_LINES: FormLines = [
    [("hurts", amount_input("HP that it costs", "None, or 1d6")), ("returns_dice", count_input("Magic Dice back"))],
    "safe_push",
]
TABLE_USES = {
    TableUse.PLAY: "only its words",
    TableUse.MISHAPS: "a mishap",
    TableUse.DOOMS: "a doom",
    TableUse.SPELLS: "a spell",
    TableUse.SKILLS: "a starting skill",
    TableUse.CAREERS: "a skill and its gear",
    TableUse.GEAR: "starting gear",
    TableUse.BACKGROUND: "a background",
}
TABLE_LINES: FormLines = [
    ["name", "dice", ("use", choice_input("A row gives", TABLE_USES))],
    ("rows", table_rows_input(120)),
]


def _template_lines(sheet: Sheet[Adventurer], lines: FormLines) -> FormLines:
    return [*lines, ("abilities", records_input("Further abilities", "ability", ClassAbility, lines, sheet))]


def class_lines(sheet: Sheet[Adventurer], letter: str = "A") -> FormLines:
    titles = [f"Template {template_letter}" for template_letter in LETTERS]
    templates = tabs_input(titles, Template, _template_lines(sheet, ABILITY_LINES), sheet, LETTERS.index(letter))
    tables = records_input("Tables", "table", ClassTable, TABLE_LINES, sheet)
    return ["name", "caster", "gear", "skills", ("templates", templates), ("tables", tables)]


def edit_class(binding: CharacterBinding[Adventurer], taken: Taken, parent: QWidget) -> None:
    def choice(rewritten: Class) -> NamedEdit[Adventurer]:
        return f"Edit {taken.of.name}", lambda character: edits.rewrite_class(character, taken.of.name, rewritten)

    EntryDialog(binding, "Edit class", Class, class_lines(binding.sheet, taken.letter), taken.of, choice, parent).open()


def edit_template(binding: CharacterBinding[Adventurer], taken: Taken, parent: QWidget) -> None:
    def choice(template: Template) -> NamedEdit[Adventurer]:
        return f"Edit {taken.name}", lambda character: edits.rewrite_template(character, taken, template)

    lines = _template_lines(binding.sheet, [*ABILITY_LINES, *RARE_LINES])
    EntryDialog(binding, f"Edit {taken.label}", Template, lines, taken.template, choice, parent).open()


def _future(sheet: Sheet[Adventurer], class_entry: Class, level: int) -> Future:
    next_letter = edits.take_template(sheet.character, level, class_entry).planned_templates[level].letter
    milestones = []
    for letter in LETTERS:
        taken = Taken(class_entry, letter)
        gains = dotted(
            f"Yours at level {level}" if letter == next_letter else "",
            "1 Magic Die · 1 spell slot" if class_entry.caster else "",
        )
        abilities = [
            ({taken.label: "Also", taken.name: ""}.get(entry.name, entry.name), entry.describe(sheet.infos))
            for entry in taken.entries
        ] or [("", "Blank: fill it in once you have taken it.")]
        milestones.append(Milestone(letter, taken.name, gains, abilities, reached=letter <= next_letter))
    start, spells = [*class_entry.gear, *class_entry.skills], spell_names(class_entry)
    about = dotted(
        f"Starts with {brief(first_few(start, 4), 100)}" if start else "",
        counted(len(spells), "spell") if spells else "",
        counted(len(class_entry.tables), "table") if class_entry.tables else "",
    )
    return Future(brief(class_entry.describe(sheet.infos), ABOUT), milestones, about)


def _source(binding: CharacterBinding[Adventurer], level: int) -> PickerSource[Adventurer, Class]:
    def offers(sheet: Sheet[Adventurer]) -> list[Offer[Class]]:
        character, found = sheet.character, []
        # The character's own copy of a class comes first, and stands in for the catalog's.
        classes: dict[str, Class] = {}
        for class_entry in (*character.classes, *offered(sheet.game, Class)):
            classes.setdefault(fold(class_entry.name), class_entry)
        alive = sheet["max_hp"] > 0
        for name, class_entry in classes.items():
            taken = edits.take_template(character, level, class_entry).planned_templates[level]
            needs_death = name == fold(DISCARNATE_SOUL) and taken.letter == "A" and alive
            facts = dotted(taken.template.title, "caster" if class_entry.caster else "")
            parts = (part for template in class_entry.templates for part in template.parts)
            text = " ".join([class_entry.text[:ABOUT], *(f"{part.name} {part.text}" for part in parts)])
            found.append(
                Offer(
                    class_entry, facts, "Only for those who died before play." if needs_death else "", taken.label, text
                )
            )
        return found

    def take(class_entry: Class) -> NamedEdit[Adventurer]:
        return f"Take {class_entry.name} at level {level}", lambda character: edits.take_template(
            character, level, class_entry
        )

    return PickerSource(
        "a class template",
        Class,
        offers,
        take,
        class_lines(binding.sheet),
        many=False,
        facets=[Facet("Type", lambda class_entry: "Caster" if class_entry.caster else "Without magic")],
        future=lambda sheet, class_entry: _future(sheet, class_entry, level),
    )


def pick_template(binding: CharacterBinding[Adventurer], level: int, parent: QWidget) -> None:
    """Opens the picker on this level's class, or else on the latest before it, which most players go on with."""
    earlier = [held.name for held in binding.character.classes if held.level <= level]
    title = f"Class template for level {level}"
    Picker(binding, _source(binding, level), parent, title, at=earlier[-1] if earlier else "").open()
