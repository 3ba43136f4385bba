import random

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import offered
from grimsheet.content.packs import Pack
from grimsheet.core.model.character import NpcType
from grimsheet.core.model.creature import Creature
from grimsheet.files.characters import examples
from grimsheet.games import GAMES, evaluate
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.importing.book.text import BookText, read_book
from grimsheet.statblock.grammar.scores import WrittenScore, read_score
from grimsheet.statblock.text import stat_blocks
from support.fights import LIGHT, LORD, creature
from support.fights import built as built_character
from support.further import SPELLS, priest

EVERY_GAME = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
BOTH_FORMS = pytest.mark.parametrize("markdown", [False, True], ids=["plain", "markdown"])
NUMBERS = ("to_hit", "boons", "against", "damage", "damage_20", "heals", "save", "save_halves", "uses")


def read_back(sheets, markdown):
    game = sheets[0].game
    reading = read_book(BookText(stat_blocks(sheets, markdown)), game, Pack(game.key, "Chat"))
    assert reading.faults == []
    return [evaluate(character_of(game, creature)) for creature in reading.made]


def stats(sheet):
    keys = [*sheet.attributes, *sheet.vitals, *sheet.game.vitals.block.magic]
    return {key: sheet.stats[key].value for key in keys}


def name_of(action):
    is_spell = getattr(action.source, "kind", "") == "spell"  # a renamed one is written with both its names
    return (getattr(action.source, "label", action.name) if is_spell else action.name).lower()


def numbers(sheet, names):
    named = {name_of(action): action for action in reversed(sheet.actions)}
    return {name: {key: getattr(named[name], key) for key in NUMBERS} for name in names}


def attacks_and_spells(sheet):
    block = sheet.game.vitals.block
    wanted = [action for action in sheet.actions if action.group in ("Attacks", "Spells", block.title("spells"))]
    return {name_of(action) for action in wanted} - {"attack"}  # a bare one


def check_round_trip(sheets, markdown):
    for sheet, back in zip(sheets, read_back(sheets, markdown), strict=True):
        names = attacks_and_spells(sheet)
        assert stats(back) == stats(sheet), sheet.name
        assert numbers(back, names) == numbers(sheet, names), sheet.name


def built(game):
    generated = generate(GeneratorOptions(game, game.character_type.levels), 15, random.Random(25))
    return [*map(evaluate, examples(game)), *(npc.sheet for npc in generated)]


@EVERY_GAME
@BOTH_FORMS
def test_built_characters_keep_their_numbers(game, markdown):
    check_round_trip(built(game), markdown)


@EVERY_GAME
@BOTH_FORMS
def test_the_bestiary_keeps_its_numbers(game, markdown):
    check_round_trip([evaluate(character_of(game, creature)) for creature in offered(game, Creature)], markdown)


@EVERY_GAME
@BOTH_FORMS
def test_creatures_made_from_built_characters_keep_their_numbers(game, markdown):
    check_round_trip(read_back(built(game), markdown), markdown)


@EVERY_GAME
@BOTH_FORMS
def test_a_creatures_own_spell_keeps_its_words(game, markdown):
    text = "The target takes 3d6 damage."
    creature = Creature(name="Hag", quick={"spells": [{"name": "Sour Milk", "text": text, "damage": "3d6", "uses": 2}]})
    (back,) = read_back([evaluate(character_of(game, creature))], markdown)
    (spell,) = back.character.quick.spells
    assert (spell.name, spell.text, spell.damage, spell.uses) == ("Sour Milk", text, "3d6", 2)


@BOTH_FORMS
@pytest.mark.parametrize("size", ["", "½"])
def test_a_descriptor_in_capitals_does_not_hide_the_scores(size, markdown):
    creature = Creature(name="Hag", quick={"size": size, "kind": "Bog Witch", "stats": {"health": 33}})
    (back,) = read_back([evaluate(character_of(GAMES["demon-lord"], creature))], markdown)
    assert (back.character.quick.size, back.summary, back["health"]) == (size, "Bog Witch", 33)


def test_a_spell_that_states_no_numbers_takes_them_from_its_words():
    game = GAMES["daemonia"]
    text = """Ida
Daemonia · Level 4 · Hunter
Health 40 | AC 12
Spells:
- Mend (Light 2 · 2 stamina · 2 Hexis): By touch, it heals 1d4 and cleanses 1 effect.
"""
    (ida,) = read_book(BookText(text), game, Pack(game.key, "Chat")).made
    assert [(spell.heals, spell.cost) for spell in ida.quick.spells] == [("1d4", 2)]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("1,000", WrittenScore(1000)),
        ("–2", WrittenScore(-2)),
        ("—", WrittenScore(None)),
        ("15 (+5); darksight", WrittenScore(15, (), "darksight")),
        ("17 (mail (rusty)) (2d6)", WrittenScore(17, ("mail (rusty)", "2d6"))),
        ("2d6", None),
    ],
)
def test_a_score_is_read_as_books_and_people_write_it(text, score):
    assert read_score(text) == score


@BOTH_FORMS
def test_a_spell_with_corrected_numbers_keeps_its_situations(markdown):
    text = "The target takes 1d6 damage. If it is wet, it takes 2d6 extra damage. It shrinks by 1d4 × its age."
    spell = {"name": "Zap", "tradition": "Storm", "uses": 1, "text": text, "damage": "3d6"}
    (read,) = read_back([evaluate(creature(LORD, "Hag", {"health": 9, "defense": 9}, spells=[spell]))], markdown)
    (zap,) = read.character.typed_in.spells
    assert (zap.damage, zap.unread) == ("3d6", ("It shrinks by 1d4 × its age",))
    assert [(situation.words, situation.damage) for situation in zap.situations] == [("If it is wet", "2d6")]


@EVERY_GAME
@BOTH_FORMS
@pytest.mark.parametrize("npc_type", NpcType)
def test_an_npc_keeps_its_type(game, markdown, npc_type):
    npcs = [examples(game)[0], character_of(game, offered(game, Creature)[0])]
    sheets = [evaluate(npc.but(npc_type=npc_type)) for npc in npcs]
    for back, plain in zip(read_back(sheets, markdown), read_back(list(map(evaluate, npcs)), markdown), strict=True):
        assert back.character.npc_type is npc_type
        assert [trait.name for trait in back.character.quick.abilities] == [
            trait.name for trait in plain.character.quick.abilities
        ]


@pytest.mark.parametrize(
    ("game", "fields"), [("demons-of-light", {"save": "save", "save_bonus": -2}), (LORD, {"maddens": "-1d3"})]
)
def test_a_spell_keeps_a_number_with_a_minus(game, fields):
    spell = {"name": "Lull", "tradition": "Song", "uses": 1, "text": "It hums.", **fields}
    (read,) = read_back([evaluate(creature(game, "Hag", {"defense": 9}, spells=[spell]))], markdown=False)
    assert {key: getattr(read.character.typed_in.spells[0], key) for key in fields} == fields


def spell_read_back(**fields):
    spell = {"name": "Fume", "tradition": "Air", "rank": 0, **fields}
    sheet = evaluate(built_character(LORD, "Ada", ancestry="Human", level=0, spells=[spell]))
    (read,) = read_back([sheet], markdown=False)
    return read.character.typed_in.spells[0]


def test_a_spell_is_read_back_with_its_duration():
    text = "At the end of each round for the duration, the target must make a Strength challenge roll. "
    text += "On a failure, it takes 1d6 damage and becomes dazed for 1 round."
    fume = spell_read_back(text=text, target="Up to three creatures", duration="1 minute")
    assert (fume.damage, fume.inflicts, fume.repeats, fume.unread) == ("1d6", "Dazed", True, ())


def test_a_spell_keeps_the_conditions_that_its_text_does_not_name():
    assert spell_read_back(text="It hums.", inflicts="Dazed", also_inflicts=["Prone"]).inflicted == ("Dazed", "Prone")


def test_a_spell_keeps_a_condition_that_only_its_line_breaks_made_clear():
    spell = {"name": "Soot", "text": "Chimneycraft\nEveryone in a cone is blinded."}
    sheet = evaluate(built_character("demons-of-light", "Bo", spells=[spell]))
    (read,) = read_back([sheet], markdown=False)
    assert read.character.typed_in.spells[0].inflicts == "Blinded"


FURTHER = {"save": "strength", "or_save": "agility", "save_boons": -1, "boons_times": "1d3", "kills": True}
FURTHER |= {"expends": ("Life", "Fire"), "least_rank": 1, "maddens": "[rank]", "without_fright": True}


@BOTH_FORMS
@pytest.mark.parametrize("section", ["abilities", "attacks", "special_attacks", "end_of_round", "spells"])
def test_a_creature_keeps_the_fields_that_its_text_does_not_give(section, markdown):
    given = FURTHER | {"roll": "intellect", "or_roll": "will", "damage": "2d6", "text": "It hums."}
    stats = {"health": 9, "defense": 10, "intellect": 10, "will": 12}
    hag = built_character(LORD, "Hag", quick={"stats": stats, section: [{"name": "Dirge", **given}]})
    (back,) = read_back([evaluate(hag)], markdown)
    (entry,) = getattr(back.character.quick, section)
    assert {key: getattr(entry, key) for key in given} == given


@BOTH_FORMS
def test_a_creature_of_another_game_keeps_them_too(markdown):
    given = {"save": "might", "or_save": "save", "kills": True, "text": "It stares."}
    stats = {"max_hp": 9, "defense": 1, "save": 5}
    (back,) = read_back(
        [evaluate(creature(LIGHT, "Toad", stats, special_actions=[{"name": "Gaze", **given}]))], markdown
    )
    assert {key: getattr(back.character.quick.special_actions[0], key) for key in given} == given


@BOTH_FORMS
def test_a_built_characters_spells_and_talents_keep_them_too(markdown):
    ada = priest({"name": "Knell", "group": "Other", **FURTHER}, spells=[SPELLS[0] | FURTHER | {"text": "It hums."}])
    (back,) = read_back([evaluate(ada)], markdown)
    for name in ("Salve", "Knell"):
        (source,) = [action.source for action in back.actions if action.name.lower() == name.lower()]
        assert {key: getattr(source, key) for key in FURTHER} == FURTHER


@BOTH_FORMS
@pytest.mark.parametrize(
    ("game", "damage"),
    [(LORD, "[rank]d6"), (LORD, "1d6+[power]"), (LORD, "[target_health]/2"), (LIGHT, "[dice]d6"), (LIGHT, "[sum]")],
)
def test_an_attack_keeps_the_names_in_its_damage(game, damage, markdown):
    hag = built_character(game, "Hag", quick={"attacks": [{"name": "Lash", "to_hit": 2, "damage": damage}]})
    (back,) = read_back([evaluate(hag)], markdown)
    assert [(attack.damage, attack.plus) for attack in back.character.quick.attacks] == [(damage, "")]
