"""Builds, plays and prints a Lantern Fen character in the window, and writes what was on screen as JSON.

It runs in a process of its own, in which `grimsheet` is the copy that has the game.
"""

import json
import os
from pathlib import Path

from PySide6.QtWidgets import QApplication

from support.window import User


def build(user):
    user.click("New Lantern Fen character")
    to_do_at_first = user.to_do
    user.type("Name", "Osk Tarn")
    user.type("Brawn points", "2", enter=True)
    user.type("Wits points", "1", enter=True)
    user.click("Add a knack…")
    user.pick("Hardy")
    user.click("Add gear…")
    user.pick("Eelskin Coat")
    return {"to do at first": to_do_at_first, "to do": user.to_do, "sidebar": user.sidebar}


def roll(user, face):
    user.type("Your own dice", face, enter=True)
    return user.find("Result").accessibleDescription()


def health(user):
    return user.find("Change Health").parent().gauge.text


def play(user):
    user.turn_to("Play")
    rolls = [roll(user, "3"), roll(user, "4")]
    user.type("Change Health", "-5", enter=True)
    hurt = health(user)
    user.click("Sleep")
    return {"rolls": rolls, "hurt": hurt, "rested": health(user)}


def restart(user):
    user.restart()
    user.turn_to("Numbers")
    numbers = user.cells("Every number", 1)
    user.turn_to("Play")
    return {"name": user.character.name, "numbers": numbers, "health": health(user)}


def edit_content(user):
    user.menu("Content…")
    user.click_cell("Packs", len(user.cells("Packs")) - 1)
    built_in = user.cells("Entries")
    user.click_cell("Entries", built_in.index("Hardy"))
    user.click("Start from this…")
    user.type("Name", "Stout")
    user.click("Save")
    return {"built in": built_in, "own": user.cells("Entries")}


def main():
    QApplication([])
    user = User(Path(os.environ["GRIMSHEET_LIBRARY"]))
    seen = {"built": build(user), "played": play(user), "restarted": restart(user)}
    user.export_pdf(Path("osk.pdf").resolve())
    user.restart()
    seen["content"] = edit_content(user)
    user.quit()
    print(json.dumps(seen))


if __name__ == "__main__":
    main()
