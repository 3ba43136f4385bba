"""An NPC's want and features, in files that other programs open."""

import csv
import json
from random import Random

import pytest

import grimsheet
from grimsheet.core.records.audience import Audience
from grimsheet.files.foundry import write_actors
from grimsheet.files.records import from_record
from grimsheet.games import GAMES, evaluate
from grimsheet.generating.features import as_type
from grimsheet.generating.npcs import GeneratorOptions, generate
from grimsheet.sharing.view import seen_by

STORY = {"looks": "Tall", "want": "A ship", "voice": "Low"}


def miller(**fields):
    return from_record({"game": "demon-lord", "name": "Orla", "npc_type": "commoner", "story": STORY} | fields)


@pytest.mark.parametrize("fields", [{}, {"quick": {}}], ids=["built", "creature"])
@pytest.mark.parametrize("gm_notes", ["", "A spy.\n\nOwes gold."])
def test_a_want_is_secret_in_foundry_and_comes_back(tmp_path, fields, gm_notes):
    npc = miller(gm_notes=gm_notes, **fields)
    (path,), _ = write_actors([npc], tmp_path)
    system = json.loads(path.read_text("utf-8"))["system"]
    shown, _, secret = system["description"].partition('<section class="secret">')
    assert "A ship" not in shown
    assert "Want: A ship" in secret + system.get("gmnote", "")
    (back,) = grimsheet.load(path)
    assert (back.story, back.gm_notes) == (npc.story, gm_notes)


def test_a_want_that_was_edited_in_foundry_is_kept_in_the_gm_notes(tmp_path):
    (path,), _ = write_actors([miller()], tmp_path)
    path.write_text(path.read_text("utf-8").replace("Want: A ship", "Want: A ship of gold"), "utf-8")
    assert grimsheet.load(path)[0].gm_notes == "Want: A ship of gold"


def test_a_want_stays_secret_when_the_npc_becomes_an_ordinary_one():
    ordinary = as_type(GAMES["demon-lord"], miller(), None, Random(1))
    assert [field.name for field in seen_by(ordinary, Audience.OWNER).story] == ["Looks", "Voice"]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_boss_keeps_its_features_in_a_row_without_a_record(game, tmp_path):
    (boss,) = generate(GeneratorOptions(game, range(3, 4), "boss"), 1, Random(1))
    character, path = boss.sheet.character, tmp_path / "boss.csv"
    grimsheet.save([character], path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        columns = [column for column in zip(*csv.reader(file), strict=True) if "Grimsheet record" not in column[0]]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(zip(*columns, strict=True))
    (back,) = grimsheet.load(path)
    reached = character.reached(character.features)
    assert [feature.name for feature in back.features] == [feature.name for feature in reached] != []
    health = game.vitals.stats[0]
    assert evaluate(back)[health] == boss.sheet[health]
