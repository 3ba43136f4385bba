import json
import os
import subprocess
import sys

import pytest

import grimsheet
from support.files import run, written
from support.games.demons_of_light import YSOLDE


@pytest.fixture
def ysolde(tmp_path):
    return written(tmp_path / "ysolde.json", YSOLDE)


def stored():
    return [(one["name"], one["level"]) for one in json.loads(run("list", "--json").stdout)]


def test_calc_prints_steps_and_problems_in_input_order(tmp_path, ysolde):
    dead = written(tmp_path / "dead.json", [{"game": "demons-of-light", "name": "Odo", "attributes": {"might": 4}}])
    done = run("calc", ysolde, dead, "--json")
    first, second = json.loads(done.stdout)
    assert done.exit_code == 0
    assert (first["name"], first["game"], second["name"]) == ("Ysolde", "demons-of-light", "Odo")
    assert first["stats"]["defense"] == {
        "value": 8,
        "steps": [
            {"label": "Chain", "op": "add", "amount": 4, "basis": "text"},
            {"label": "¼ Agility", "op": "add", "amount": 4, "basis": "text"},
        ],
    }
    assert {"code": "unspent", "message": "8 skill slots are empty."} in first["problems"]
    assert "Defense 8 Chain +4; ¼ Agility +4" in " ".join(run("calc", ysolde).stdout.split())


def test_help_and_version():
    assert run("--version").stdout == f"Grimsheet {grimsheet.__version__}\n"
    for command in ("open", "calc", "pdf", "import", "list", "export"):
        assert f"\n  {command} " in run("--help").stdout
        assert run(command, "--help").exit_code == 0


@pytest.mark.parametrize("command", ["calc", "import", "open", "pdf"])
@pytest.mark.parametrize("content", [None, {"game": "demons-of-light", "levle": 2}])
def test_one_bad_file_stops_everything(tmp_path, ysolde, command, content):
    bad = written(tmp_path / "bad.json", content) if content else tmp_path / "bad.json"
    done = run(command, ysolde, bad, *(["-o", tmp_path / "out.pdf"] if command == "pdf" else []))
    assert (done.exit_code, done.stdout) == (1, "")
    assert ("bad.json: levle: unknown field" if content else "bad.json: cannot be read") in done.stderr
    assert stored() == []
    assert not (tmp_path / "out.pdf").exists()


def test_without_an_id_each_import_adds_and_with_one_it_does_not(tmp_path, ysolde):
    run("import", ysolde, ysolde)
    run("export", "-o", tmp_path / "all.json")
    assert "2 were there already" in run("import", tmp_path / "all.json").stdout
    assert stored() == [("Ysolde", 3)] * 2


@pytest.mark.parametrize(
    ("flags", "code", "after"),
    [
        ([], 1, [("Ysolde", 3)]),
        (["--keep-both"], 0, [("Ysolde", 3), ("Odo", 3), ("Ysolde", 5)]),
        (["--replace"], 0, [("Ysolde", 5), ("Odo", 3)]),
    ],
)
def test_a_changed_character_never_silently_replaces_the_stored_one(tmp_path, flags, code, after):
    run("import", written(tmp_path / "a.json", YSOLDE | {"id": "y"}))
    newer = written(tmp_path / "b.json", [YSOLDE | {"name": "Odo"}, YSOLDE | {"id": "y", "level": 5}])
    assert run("import", newer, *flags).exit_code == code
    assert stored() == after


def test_export_by_name(tmp_path, ysolde, library_path):
    run("import", ysolde, written(tmp_path / "odo.json", YSOLDE | {"name": "Odo"}))
    out = tmp_path / "out.json"
    assert run("export", "-o", out, "odo").exit_code == 0
    assert 'Did you mean "Ysolde"?' in run("export", "-o", out, "Isolde").stderr
    assert [character.name for character in grimsheet.load(out)] == ["Odo"]
    assert "the library itself" in run("export", "-o", library_path).stderr


@pytest.mark.parametrize("arguments", [["calc"], ["pdf", "-o", "out.pdf"]])
def test_calc_and_pdf_need_no_library_and_load_neither_qt_nor_sqlmodel(tmp_path, ysolde, library_path, arguments):
    command = [sys.executable, "-X", "importtime", "-m", "grimsheet_ui", *arguments, ysolde]
    done = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=True)
    assert "pydantic" in done.stderr
    assert [name for name in ("PySide6", "sqlmodel", "sqlalchemy") if name in done.stderr] == []
    assert not library_path.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_no_display_is_a_plain_message():
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    done = subprocess.run([sys.executable, "-m", "grimsheet_ui"], capture_output=True, text=True, env=bare)
    assert (done.returncode, "no display" in done.stderr) == (1, True)


@pytest.mark.parametrize("command", [["generate", "daemonia"], ["pdf", "--blank", "daemonia"], ["export"]])
def test_no_command_writes_over_the_library(ysolde, library_path, command):
    run("import", ysolde)
    assert "the library itself" in run(*command, "-o", library_path).stderr
    assert stored() == [("Ysolde", 3)]
