"""The real program on a real X server. GRIMSHEET_PROGRAM names another installation or build to try."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from pypdf import PdfWriter

from grimsheet.games import GAMES
from grimsheet.library.location import log_path
from support.files import written
from support.games.demons_of_light import YSOLDE
from support.pdf import pdf_text

PROGRAM = os.environ.get("GRIMSHEET_PROGRAM") or shutil.which("grimsheet", path=sysconfig.get_path("scripts"))
# The Windows build has a program of its own for the window.
WINDOW_PROGRAM = shutil.which(str(Path(PROGRAM).with_name("grimsheetw.exe"))) or PROGRAM

needs_x = pytest.mark.skipif(sys.platform != "linux", reason="Xvfb is for Linux")


class Desktop:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.env = {
            key: value for key, value in os.environ.items() if key not in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY")
        }

    def start_x(self):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.processes.append(server)
        self.env["DISPLAY"] = f":{server.stdout.readline().strip()}"

    def start(self, *arguments):
        self.processes.append(subprocess.Popen([WINDOW_PROGRAM, *arguments], env=self.env, cwd=self.folder))
        return self.processes[-1]

    def run(self, *command):
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=60)
        return done.stdout

    def focus(self, title):
        """Waits for a window with this title. With no window manager, the focus must be given by hand."""
        for _ in range(600):
            for window in self.run("xdotool", "search", "--onlyvisible", "--name", "").split():
                if self.run("xdotool", "getwindowname", window).strip() == title:
                    self.run("xdotool", "windowfocus", "--sync", window)
                    return
            time.sleep(0.1)
        pytest.fail(f"No window is called {title}")

    def keys(self, *keys):
        self.run("xdotool", "key", "--delay", "60", *keys)


@pytest.fixture
def desktop(tmp_path):
    desktop = Desktop(tmp_path)
    yield desktop
    for process in reversed(desktop.processes):
        process.terminate()
        process.communicate()


@needs_x
def test_a_new_character_is_there_again_after_a_crash(desktop):
    desktop.start_x()
    program = desktop.start()
    desktop.focus("Grimsheet")
    desktop.keys("space")  # New has the focus
    desktop.focus("Unnamed — Grimsheet")
    desktop.keys("O", "d", "o")
    desktop.focus("Odo — Grimsheet")
    program.kill()
    program.wait()

    program = desktop.start()
    desktop.focus("Odo — Grimsheet")
    desktop.keys("ctrl+q")
    assert program.wait(60) == 0
    assert [one["name"] for one in json.loads(desktop.run(PROGRAM, "list", "--json"))] == ["Odo"]


@needs_x
def test_open_imports_and_shows_the_first_character_ready_to_print(desktop, tmp_path):
    desktop.start_x()
    desktop.start("open", written(tmp_path / "a.json", [YSOLDE, YSOLDE | {"name": "Abel"}]))
    desktop.focus("Ysolde — Grimsheet")
    desktop.keys(*["ctrl+Next"] * 8, "ctrl+p")
    desktop.focus("Print")
    assert [one["name"] for one in json.loads(desktop.run(PROGRAM, "list", "--json"))] == ["Ysolde", "Abel"]
    assert not log_path().exists(), log_path().read_text(encoding="utf-8")


@needs_x
def test_the_manual_comes_along(desktop):
    desktop.start_x()
    desktop.start()
    desktop.focus("Grimsheet")
    desktop.keys("space")
    desktop.focus("Unnamed — Grimsheet")
    desktop.keys("F1")
    desktop.focus("Demons of Light — Manual")
    assert not log_path().exists(), log_path().read_text(encoding="utf-8")


@needs_x
def test_the_window_reopens_at_a_new_zoom_with_its_character(desktop):
    desktop.start_x()
    first = desktop.start()
    desktop.focus("Grimsheet")
    desktop.keys("space")
    desktop.focus("Unnamed — Grimsheet")
    desktop.keys("ctrl+minus", "ctrl+minus", "alt+r")
    assert first.wait(60) == 0
    desktop.focus("Unnamed — Grimsheet")  # it ends with the X server
    geometry = desktop.run("xdotool", "getwindowfocus", "getwindowgeometry")
    assert "1093x656" in geometry  # 80% of 1366 × 820
    assert not log_path().exists(), log_path().read_text(encoding="utf-8")


def test_the_window_opens_a_file_on_this_systems_own_desktop(desktop, tmp_path, library_path):
    """As "Open with" runs it. Only a window that has opened can have imported the file."""
    if sys.platform == "linux":
        desktop.start_x()
    program = desktop.start(written(tmp_path / "Жрица Ночи.json", YSOLDE))
    for _ in range(120):
        time.sleep(0.5)
        assert program.poll() is None
        if library_path.exists() and "Ysolde" in desktop.run(PROGRAM, "list"):
            break
    else:
        pytest.fail("The window never imported the file")
    assert not log_path().exists(), log_path().read_text(encoding="utf-8")


def test_redirected_output_is_utf_8_whatever_the_code_page(desktop, tmp_path):
    desktop.env["PYTHONIOENCODING"] = "cp1252"
    text = desktop.run(PROGRAM, "statblock", written(tmp_path / "a.json", YSOLDE | {"name": "Жрица −2"}))
    assert "жрица −2" in text.lower()


@pytest.mark.parametrize("game", GAMES)
def test_every_game_generates_and_exports_a_spreadsheet(desktop, game):
    """These reach modules that are imported by name, which a frozen build can lack."""
    desktop.run(PROGRAM, "generate", game, "--count", "2", "-o", "npcs.xlsx")
    assert "Added 2 characters" in desktop.run(PROGRAM, "import", "npcs.xlsx")


def test_a_pdf_is_printed_and_imported_again(desktop, tmp_path):
    file = written(tmp_path / "a.json", YSOLDE | {"name": "Жрица", "notes": "ظل الليل 影"})
    desktop.run(PROGRAM, "pdf", file, "-o", "a.pdf")
    text = pdf_text(tmp_path / "a.pdf")
    assert "Жрица" in text and "Defense 8" in text and "影" in text
    assert "Added 1 character" in desktop.run(PROGRAM, "import", "a.pdf")


def test_an_encrypted_pdf_is_imported(desktop, tmp_path):
    """pypdf loads its ciphers only if they are there, so a frozen build can lack them and still start."""
    desktop.run(PROGRAM, "pdf", written(tmp_path / "a.json", YSOLDE), "-o", "a.pdf")
    locked = PdfWriter(clone_from=tmp_path / "a.pdf")
    locked.encrypt(user_password="", owner_password="owner", algorithm="AES-256")
    locked.write(tmp_path / "locked.pdf")
    assert "Added 1 character" in desktop.run(PROGRAM, "import", "locked.pdf")


def test_the_window_paints_before_the_heavy_imports():
    script = """
import os, sys
from grimsheet_ui import main
from grimsheet_ui.shell import frame
paint = frame.Frame.paintEvent
def report(self, event):
    paint(self, event)
    print([name for name in ("sqlmodel", "reportlab", "pydantic") if name in sys.modules], flush=True)
    os._exit(0)
frame.Frame.paintEvent = report
main.main()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60).stdout == "[]\n"


@pytest.mark.parametrize("command", [["calc"], ["pdf", "-o", "sheet.pdf"]])
def test_a_command_loads_only_the_game_of_its_character(command, tmp_path):
    (tmp_path / "typed.json").write_text('{"game": "demon-lord", "name": "Harrow"}')
    script = (
        "import sys; from grimsheet_ui.cli import grimsheet; grimsheet(sys.argv[1:], standalone_mode=False); "
        "print(*{name.split('.')[2] for name in sys.modules if name.startswith('grimsheet.games.')})"
    )
    arguments = [sys.executable, "-X", "utf8", "-c", script, *command, "typed.json"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.splitlines()[-1] == b"demon_lord"
