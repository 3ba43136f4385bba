import random
import textwrap

import pytest

from grimsheet.content.bestiary import character_of
from grimsheet.content.catalog import offered
from grimsheet.content.packs import Pack
from grimsheet.core.model.creature import Creature
from grimsheet.files.characters import examples
from grimsheet.games import GAMES, evaluate
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.importing.book.text import AS_CREATURE, BookText, game_of_text, read_book
from grimsheet.statblock.text import stat_blocks
from grimsheet.text.errors import GrimsheetError
from support.book import mangled

LORD, LIGHT = GAMES["demon-lord"], GAMES["demons-of-light"]
KINDS = [(LIGHT, {}), (GAMES["daemonia"], {})]
KINDS += [(LORD, {"options": {"edition": edition}}) for edition in ("preview", "released")]

ODO = """\
Odo *the* Warder
Shadow of the Demon Lord · Level 5 · Orc Warrior · Guard
Strength 13 (+3) | Agility 11 (+1) | Intellect 9 (−1) | Will 12 (+2)
Health 41 (injured at 21) | Healing Rate 10 | Defense 18 | Perception 10 | Speed 12 (Size ½) | Power 1 | Corruption 1
Attacks (2 to an action):
- Maul (old): Roll −1, 2 banes, Damage 3d6, Properties two hands, 20+: +1d6
- Sling: Roll +1, Damage 1d3, Properties off hand, medium (20 yards)
Spells (1 of 1):
- Stove (Hearth) (Fire attack 0 · Will +2 · 1 boon · ×2): Attack the Agility of a creature. A hit deals 1d6 damage.
Incantations:
- Knit (Life utility 1 · Will +2 · ×1): It mends.
Talents:
- Grit (Warrior · each day · ×1 of 3): You heal 2 damage. Immune to asleep, charmed and diseased.
- Heavy Blows (Warrior): Your weapons deal 1d6 more damage.
Coins: 1 gc
Story:
- Looks: Tall: very
Notes: Keeps the keys.
Gear: none of your business
"""


def read(text, game=LORD):
    return read_book(BookText(text), game, Pack(game.key, "Chat"))


def attacks(sheet):
    found = (one for one in sheet.actions if one.group == "Attacks")
    return {(one.name, one.to_hit, one.boons, one.damage, one.damage_20) for one in found}


@pytest.mark.parametrize(("game", "fields"), KINDS, ids=["light", "daemonia", "preview", "released"])
def test_built_characters_read_back_among_creatures(game, fields):
    rng = random.Random(17)
    options = GeneratorOptions(game, game.character_type.levels, fields=fields)
    built = [*(one.sheet for one in generate(options, 10, rng)), *map(evaluate, examples(game))]
    creatures = [evaluate(character_of(game, one)) for one in rng.sample(list(offered(game, Creature)), 5)]
    sheets = rng.sample(built + creatures, len(built + creatures))
    for markdown in (False, True):
        text = stat_blocks(sheets, markdown)
        assert game_of_text(text) is game
        reading = read(text, game)
        assert (reading.faults, reading.remarks, reading.skipped) == ([], [], [])
        assert reading.notes == [AS_CREATURE]
        for sheet, creature in zip(sheets, reading.made, strict=True):
            back = evaluate(character_of(game, creature))
            if sheet.character.quick:
                assert stat_blocks([back], markdown) == stat_blocks([sheet], markdown)
            else:
                check_same(sheet, back)


def check_same(sheet, back):
    was, now = sheet.character, back.character
    assert (now.name, now.level, now.notes.split()) == (was.name, was.level, was.notes.split())
    keys = [*sheet.attributes, *sheet.vitals, *sheet.game.vitals.block.magic]
    assert [(back.stats[key].label, back[key]) for key in keys] == [
        (sheet.stats[key].label, sheet[key]) for key in keys
    ]
    assert attacks(sheet) - attacks(back) <= {one for one in attacks(sheet) if one[0] == "Attack"}  # a bare one
    quick = now.quick
    held = {one.name for one in (*quick.attacks, *quick.abilities, *quick.special_actions, *quick.spells)}
    uses = {one.name: (one.uses, one.uses_per) for one in back.actions if one.uses}
    for action in sheet.actions:
        if action.group not in ("Attacks", "Gear", "Incantations") and hasattr(action.source, "name"):
            name = getattr(action.source, "label", action.source.name)  # a renamed spell has two
            assert name in held
            assert uses.get(name) == ((action.uses, action.uses_per) if action.uses else None), name


def test_each_part_finds_its_field():
    (odo,) = read(ODO).made
    quick = odo.quick
    assert (odo.name, odo.level, odo.variant) == ("Odo *the* Warder", 5, "")
    assert (quick.kind, quick.size, odo.text) == ("Orc Warrior", "½", "Keeps the keys.\nGear: none of your business")
    assert quick.immune == ("asleep", "charmed", "diseased")
    maul, sling = quick.attacks
    assert (maul.reach, sling.reach) == ("", "medium range")
    assert [one.is_action for one in quick.abilities] == [True, False]
    assert (maul.name, maul.to_hit, maul.boons, maul.damage, maul.damage_20) == ("Maul (old)", -1, -2, "3d6", "1d6")
    grit, stove, knit = (one for one in evaluate(character_of(LORD, odo)).actions if one.uses)
    assert (stove.name, stove.source.tradition, stove.to_hit, stove.boons) == ("Stove (Hearth)", "Fire", 2, 1)
    assert [(one.uses, one.uses_per) for one in (stove, knit, grit)] == [(2, "rest"), (1, "never"), (3, "day")]
    details = {one.name: one.text for one in quick.details}
    assert details == {"Attacks": "2 to an action", "Coins": "1 gc", "Looks": "Tall: very", "Tags": "Guard"}


def test_markdown_gives_the_same_words():
    sheets = [
        evaluate(one.but(name=r"*A* [b] \_ #1", notes="- x\n# y\n1. **z** | &amp;")) for one in examples(LIGHT)[:1]
    ]
    (plain,), (marked,) = (read(stat_blocks(sheets, markdown), LIGHT).made for markdown in (False, True))
    assert plain == marked
    assert (plain.name, plain.text) == (sheets[0].name, sheets[0].character.notes)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: textwrap.indent(text, "> "),
        lambda text: f"```\n{text}```\n",
        lambda text: text.replace("\n- ", "\n• ").replace("\n", "\r\n"),
        lambda text: text.replace(" a creature. ", "\na creature.\n").replace("| Speed", "|\nSpeed"),
        lambda text: text.replace("\n- ", "\r").replace("\n", "\n\n").replace("keys.\n", "keys."),
    ],
    ids=["quoted", "fenced", "bullets", "wrapped", "paragraphs"],
)
def test_what_a_chat_does_to_it_changes_nothing(change):
    assert read(change(ODO)).made == read(ODO).made


def test_what_follows_a_block_is_part_of_no_entry():
    creature = stat_blocks([evaluate(character_of(LORD, offered(LORD, Creature)[0]))])
    reading = read(f"{creature}\n{ODO}\nAnn: see you on Friday\n\n{ODO}{creature}")
    assert reading.made == [*read(creature).made, *read(ODO).made * 2, *read(creature).made]
    (unused,) = reading.skipped
    assert "see you on Friday" in unused


def test_what_cannot_be_read_is_kept_and_named():
    reading = read(ODO.replace("Roll −1", "Roll high").replace("Defense 18", "Defense good"))
    (odo,), (remark,) = reading.made, reading.remarks
    assert "Roll high" in odo.text and "Defense good" in odo.text
    assert "Roll high" in remark and "no Defense" in remark


def test_another_games_block_is_named():
    other = stat_blocks([evaluate(examples(LIGHT)[0])])
    reading = read(f"{ODO}\n{other}")
    assert len(reading.made) == 1
    assert "is for Demons of Light" in reading.faults[0]
    with pytest.raises(GrimsheetError, match="is for Demons of Light"):
        read(other)


def test_a_mangled_block_is_read_or_refused():
    rng = random.Random(1)
    for _ in range(60):
        results = read(f"{ODO}\n{ODO[:200]}{mangled(rng, ODO[200:])}").results
        assert results[0].made
        assert all(bool(one.made) != bool(one.fault) for one in results)
