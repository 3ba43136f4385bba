import json
from random import Random

import pytest

import grimsheet
from grimsheet.content.catalog import offered
from grimsheet.content.links import flaws
from grimsheet.content.npcs.themes import Theme
from grimsheet.core.story_edits import field_of, known_languages, write
from grimsheet.games import GAMES
from grimsheet.generating.npcs import GeneratorOptions, generate, unkept_promises
from support.files import run
from support.pdf import pdf_text

THEMES = [
    pytest.param(game, theme, id=f"{key} {theme.name}")
    for key, game in GAMES.items()
    for theme in offered(game, Theme)
    if theme.name != "Townsfolk"  # its lines come with the trades, and test_townsfolk.py reads them
]
PACK = """
game = "demon-lord"
name = "River"

[[theme]]
name = "River smugglers"
roles = "Skirmisher"
favors = "Bargehand"
gear = ["Rope"]
looks = ["Tar on both hands", "Wet boots"]
backgrounds = ["You were a ferryman."]
motives = ["Informs for the customs house"]
"""


def band(game, theme, count, level=2, role=""):
    return list(generate(GeneratorOptions(game, range(level, level + 1), role, theme=theme), count, Random(3)))


@pytest.mark.parametrize(("game", "theme"), THEMES)
def test_a_theme_gives_its_roles_looks_and_motives_and_a_whole_story(game, theme):
    assert flaws(game, [theme]) == []
    drafts = band(game, theme.name, len(theme.roles))
    assert (sorted(one.role.name for one in drafts), unkept_promises(drafts)) == (sorted(theme.roles), [])
    for sheet in (one.sheet for one in drafts):
        character = sheet.character
        assert (sheet.problems, character.notes) == ((), "")
        assert field_of(character, "Looks").text in theme.looks.splitlines()
        assert field_of(character, "Background").text in theme.backgrounds.splitlines()
        assert character.gm_notes in theme.motives.splitlines()
        assert known_languages(sheet) and all(field_of(character, name).text for name in game.story.fields)


def test_a_pack_adds_a_theme_that_chooses_profession_gear_and_looks(tmp_path):
    pack, out = tmp_path / "river.toml", tmp_path / "out.json"
    pack.write_text(PACK)
    done = run("generate", "demon-lord", "--theme", "river-smugglers", "--pack", pack, "--seed", 1, "-o", out)
    assert (done.exit_code, done.stderr) == (0, "")
    written = json.loads(out.read_text(encoding="utf-8"))
    (npc,) = written if isinstance(written, list) else [written]
    assert npc["tags"] == ["Skirmisher", "River smugglers"]
    assert "Bargehand" in [one["name"] for one in npc["professions"]]
    assert "Rope" in [one["name"] for one in npc["inventory"]]
    assert {"Tar on both hands", "Wet boots"} & {one["text"] for one in npc["story"]}


def test_an_unknown_theme_is_refused_with_the_nearest(tmp_path):
    done = run("generate", "daemonia", "--theme", "bandit", "-o", tmp_path / "out.json")
    assert done.exit_code == 1 and "Bandits" in done.stderr and not (tmp_path / "out.json").exists()


def printed(character, path, layout):
    grimsheet.write_pdf([character], path, layout=layout)
    return " ".join(pdf_text(path).split())


def test_a_handout_shows_looks_and_keeps_the_secrets(tmp_path):
    character = band(GAMES["demon-lord"], "Cultists", 1)[0].sheet.character
    text = printed(character, tmp_path / "a.pdf", "handout")
    assert field_of(character, "Looks").text in text
    assert character.gm_notes not in text and "Cultists" not in text


def test_a_crowded_card_leaves_out_a_rolled_story_but_not_a_written_one(tmp_path):
    plain, crowded = (
        band(GAMES["demon-lord"], "Nobles", 1, level, role)[0].sheet.character
        for level, role in ((0, "Leader"), (5, "Caster"))
    )
    assert field_of(plain, "Background").text in printed(plain, tmp_path / "a.pdf", "cards")
    text = printed(write(crowded, "Age", "Ninety-nine"), tmp_path / "b.pdf", "cards")
    assert field_of(crowded, "Background").text not in text
    assert field_of(crowded, "Looks").text in text and "Ninety-nine" in text
