import pytest

from grimsheet.core.belongings.gear import WEAPONS, Category
from grimsheet.core.model import edits
from grimsheet.games.demon_lord.entries import Talent
from grimsheet.games.demon_lord.items import Gear
from grimsheet_ui.fields.forms.entry_dialog import EntryDialog
from grimsheet_ui.fields.forms.inputs import shown_when
from grimsheet_ui.state.binding import CharacterBinding
from support.window import settle

TALENT = ["name", "text", "action", "effects", "immune"]
GEAR = [
    ["name", "category"],
    shown_when("category", (Category.ARMOR,), "defense"),
    shown_when("category", WEAPONS, "damage"),
    "text",
    "action",
]
BOLT = "Make a Will attack roll against the target's Agility. It takes 4d6 + 1 damage. Three times a rest."


@pytest.fixture
def form(user):
    user.have({"game": "demon-lord", "ancestry": "Goblin", "options": {"edition": "released"}})

    def open(entry_type, lines, start):
        field = "talents" if entry_type is Talent else "inventory"
        binding = CharacterBinding(user.editor, user.editor.sheet)

        def add(entry):
            return "Add", lambda character: edits.append(character, field, entry)

        EntryDialog(binding, "Entry", entry_type, lines, start, add, user.window).open()
        settle()

    return open


def write(user, text):
    user.find("What it does").setPlainText(text)
    settle()


def test_pasted_text_fills_the_action_in_at_once(user, form):
    form(Talent, TALENT, {"name": "Bolt"})
    write(user, BOLT)
    assert (user.find("Damage").text(), user.find("Against").currentText()) == ("4d6+1", "Agility")
    assert "Read from the text" in user.words
    user.click("Add")
    (bolt,) = user.character.talents
    assert (bolt.roll, bolt.against, bolt.damage, bolt.uses, bolt.uses_per) == ("will", "agility", "4d6+1", 3, "rest")


def test_a_corrected_part_stays_while_the_others_follow_the_text(user, form):
    form(Talent, TALENT, {"name": "Bolt"})
    write(user, BOLT)
    user.type("Damage", "2d6")
    user.click("Remove: A roll to hit")
    write(user, BOLT.replace("Three times", "Twice"))
    user.click("Add")
    (bolt,) = user.character.talents
    assert (bolt.roll, bolt.against, bolt.damage, bolt.uses) == (None, None, "2d6", 2)


def test_an_action_that_the_user_removed_is_not_read_again(user, form):
    form(Talent, TALENT, {"name": "Boast"})
    write(user, "The target takes 9d6 damage.")
    user.click("Remove: Damage")
    user.click("Add")
    user.restart()
    assert not user.character.talents[0].is_action


def test_parts_are_added_by_hand(user, form):
    form(Talent, TALENT, {"name": "Second Wind"})
    user.choose("Add to the action", "Healing")
    user.type("Heals", "1d6+[level]")
    user.choose("Add to the action", "Limited uses")
    user.choose("Uses", "Power")
    user.choose("Uses come back", "each fight")
    user.type("Immune to", "Poisoned, Diseased")
    user.click("Add")
    (wind,) = user.character.talents
    assert (wind.heals, wind.uses, wind.uses_per) == ("1d6+[level]", "power", "fight")
    assert wind.immune == ("Poisoned", "Diseased")


def test_several_attacks_an_area_and_a_stats_start_are_set_by_hand(user, form):
    form(Talent, TALENT, {"name": "Flurry"})
    user.choose("Add to the action", "Several attacks")
    user.type("Makes the attacks", "Unarmed, Unarmed")
    user.choose("Add to the action", "An area")
    user.click("Add effect")
    user.choose("Change", "Start")
    user.choose("Stat", "Defense")
    user.choose("Times", "Will")
    user.click("Add")
    sheet = user.editor.sheet
    flurry = next(action for action in sheet.actions if action.name == "Flurry")
    assert ([attack.name for attack in flurry.attacks], flurry.is_area) == (["Unarmed", "Unarmed"], True)
    assert sheet["defense"] == 9  # a Goblin's Will, in place of its Agility of 12


def test_opening_and_applying_changes_nothing(user, form):
    start = Talent(name="Odd", origin="A book", basis="text", text=BOLT, to_hit=0, uses=37, inflicts="Moonstruck")
    form(Talent, TALENT, start)
    user.click("Apply")
    assert user.character.talents == (start,)


def test_an_effect_reads_as_a_sentence_and_previews(user, form):
    form(Talent, TALENT, {"name": "Nimble"})
    user.click("Add effect")
    user.choose("Stat", "Defense")
    user.type("By", "2")
    user.choose("When", "while unarmored")
    assert user.would["Defense"] == "+2"
    user.choose("When", "with a shield")
    assert "Defense" not in user.would


def test_a_form_shows_only_its_kinds_fields_and_drops_the_others(user, form):
    form(Gear, GEAR, {"name": "Thing", "category": Category.ARMOR})
    user.type("Defense", "15")
    user.choose("Kind", "Melee weapon")
    assert "Defense" not in user.words
    write(user, "It deals 1d6 damage.")
    assert user.find("Damage").text() == "1d6"
    user.click("Add")
    assert [(one.defense, one.damage) for one in user.character.inventory] == [(0, "1d6")]


def test_a_figure_that_an_entry_came_with_is_shown_and_kept(user, form):
    form(Gear, GEAR, Gear(name="Ring", defense=1))
    assert user.find("Defense").value() == 1
    user.click("Apply")
    assert user.character.inventory[0].defense == 1
