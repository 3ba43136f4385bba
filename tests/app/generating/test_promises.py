"""What a role promises, checked with the rules' own terms and not with the generator's."""

from collections import Counter
from random import Random
from statistics import mean

import pytest

from grimsheet.content.catalog import offered
from grimsheet.content.npcs.roles import Role
from grimsheet.core.model.entry import Item
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate, unkept_promises
from support.files import run

EDITIONS = {"demon-lord": [{"edition": "preview"}, {"edition": "released"}]}
CASES = [
    pytest.param(key, role, traits, id=" ".join((key, role.name, *traits.values())))
    for key, game in GAMES.items()
    for role in offered(game, Role)
    if not (role.npc_type or role.party)
    for traits in EDITIONS.get(key, [{}])
]
AMMO = {"Bow": "Arrows", "Longbow": "Arrows", "Shortbow": "Arrows", "Crossbow": "Bolts", "Pistol": "Powder and Shot"}
ARMS = ("might", "strength", "wrath", "agility")
BAND = 6


def band(game, role, level, count, seed, traits=None, theme=""):
    options = GeneratorOptions(GAMES[game], range(level, level + 1), role, traits or {}, theme=theme)
    return list(generate(options, count, Random(seed)))


def spell_actions(sheet):
    return [one for one in sheet.actions if one.group == "Spells"]


def heals_others(sheet):
    return any(one.heals and not one.damage for one in spell_actions(sheet))


def skills_of(sheet):
    character = sheet.character
    if character.game == "daemonia":
        return {skill.name for skill, _ in character.taken().values()}
    return {one.name for one in (character.professions if character.game == "demon-lord" else character.skills)}


def check_usable(sheet):
    character, scores = sheet.character, {key: sheet[key] for key in sheet.attributes}
    carried = {item.name for item in character.inventory}
    assert sheet.problems == ()
    assert {AMMO[name] for name in carried if name in AMMO} <= carried
    if character.game == "demon-lord":
        assert not [one for one in character.inventory if one.too_much_for(scores["strength"], scores["agility"])]
    for action in sheet.actions:
        for track, _ in action.costs:
            assert track != "ammo" or carried & {"Arrows", "Bolts"}, action.name
            assert track != "Sling Stones" or track in carried
        if action.roll not in scores or scores[action.roll] >= mean(scores.values()) or action.adds_to:
            continue
        if isinstance(action.source, Item):
            assert scores[action.roll] == max(scores.get(key, 0) for key in ARMS), (action.name, scores)
        elif character.game == "daemonia":
            # Basic attacks come with a metamorphosis, and a Mastery slot must take one of the few that are open.
            assert getattr(action.source, "type", "") in ("basic-attack", "mastery"), (action.name, scores)


def check_promises(sheet, role):
    scores = {key: sheet[key] for key in sheet.attributes}
    if "heals" in role.promises:
        assert heals_others(sheet)
    if "attacks" in role.promises:
        assert any(one.damage and scores.get(one.roll, 0) >= mean(scores.values()) for one in sheet.actions)
    if "casts" in role.promises:
        assert spell_actions(sheet)
        rolled = {one.roll for one in spell_actions(sheet) if one.roll}
        if sheet.game.key == "demon-lord":
            rolled |= {sheet.character.tradition(one.tradition).attribute for one in sheet.character.picked()}
        assert all(scores[key] == max(scores.values()) for key in rolled), (rolled, scores)


@pytest.mark.parametrize(("game", "role", "traits"), CASES)
def test_a_role_keeps_its_promises(game, role, traits):
    assert role.promises
    for level in (1, 4, GAMES[game].character_type.levels[-1]):
        drafts = band(game, role.name, level, BAND, f"{role.name} {level}", traits)
        assert unkept_promises(drafts) == []
        for draft in drafts:
            check_usable(draft.sheet)
            check_promises(draft.sheet, role)
            assert set(role.always) <= skills_of(draft.sheet)
        counts = Counter(name for one in drafts for name in skills_of(one.sheet) - set(role.always))
        assert [name for name, count in counts.items() if count > BAND * 2 / 3] == [], level


@pytest.mark.parametrize("game", ["demon-lord", "demons-of-light"])
def test_twelve_healers_of_level_1_all_heal(game):
    assert all(heals_others(one.sheet) for one in band(game, "Healer", 1, 12, 162445))


@pytest.mark.parametrize("traits", EDITIONS["demon-lord"], ids=str)
def test_no_magician_knows_the_spells_of_its_weaker_attribute(traits):
    for draft in band("demon-lord", "Caster", 3, 12, 584856, traits):
        character = draft.sheet.character
        rolled = {draft.sheet[character.tradition(one.tradition).attribute] for one in character.picked()}
        assert rolled == {max(draft.sheet["intellect"], draft.sheet["will"])}


@pytest.mark.parametrize(
    ("edition", "level", "professions"), [("released", 0, 2), ("released", 1, 3), ("preview", 1, 2)]
)
def test_a_released_novice_path_adds_a_profession(edition, level, professions):
    (draft,) = band("demon-lord", "Brute", level, 1, 1, {"edition": edition})
    assert len(draft.sheet.character.professions) == professions


def test_of_forty_hunters_no_more_than_two_thirds_share_a_skill():
    counts = Counter(name for one in band("daemonia", "Hunter", 4, 40, 1) for name in skills_of(one.sheet))
    assert max(counts.values()) <= 26


def test_a_hunter_is_legal_at_each_level_on_the_way():
    for draft in band("daemonia", "Hunter Houndmaster", 8, 2, 1) + band("daemonia", "Caster", 10, 2, 1):
        game, character = draft.sheet.game, draft.sheet.character
        problems = {level: game.evaluate(character.but(level=level, inventory=())).problems for level in range(1, 8)}
        assert not any(problems[level] for level in range(1, 6))
        # The points of level 6 may be saved for the tier that opens at level 8.
        assert {problem.code for level in (6, 7) for problem in problems[level]} <= {"unspent"}


@pytest.mark.parametrize(
    ("arguments", "note"),
    [
        ("demon-lord --role caster --level 0", "A level 0 Caster has no spell (3 NPCs)."),
        ("demon-lord --role healer --level 0", "A level 0 Healer has no spell and no way to heal others (3 NPCs)."),
        ("daemonia --role caster --with intelligence=beast", "A level 1 Caster has no spell (3 NPCs)."),
        ("demon-lord --role caster --level 1", ""),
    ],
)
def test_a_promise_that_cannot_be_kept_is_said_and_not_refused(arguments, note, tmp_path):
    done = run("generate", *arguments.split(), "--count", "3", "--seed", "1", "-o", tmp_path / "out.json")
    assert (done.exit_code, done.stderr.strip()) == (0, note and f"Note: {note}")
    assert (tmp_path / "out.json").exists()


def test_the_roles_of_demons_of_light_use_every_starter_class_and_most_spells():
    game = GAMES["demons-of-light"]
    npcs = [npc.sheet.character for role in offered(game, Role) for npc in band(game.key, role.name, 4, 16, 1)]
    assert len({held.name for npc in npcs for held in npc.classes}) == 10
    assert len({spell.name for npc in npcs for spell in npc.spells}) > 20
