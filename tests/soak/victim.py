"""The real window, which does one kind of work over and over until kill.py ends it.

It prints "done WORK" once the window shows a step as saved, and "storing" as the library begins to store one.
"""

import os
import sys
from pathlib import Path
from unittest.mock import patch

from PySide6.QtWidgets import QApplication

from grimsheet.encounters.campaign import Campaign
from grimsheet.encounters.encounter import Encounter
from grimsheet.games.demons_of_light import GAME
from grimsheet.library.store import Library
from grimsheet_ui.cli import grimsheet
from soak.kill import CARRIED, COIN, PARTY, PLACED
from support.encounter_screen import damage
from support.window import User, settle


def edit(user):
    editor = user.editor
    editor.open("hero")
    for _ in range(10):
        editor.apply("Edit", lambda c: c.but(xp=c.xp + 1, level=c.xp % 10 + 1, notes=str(c.xp + 1) * 500))
        assert user.window.saved.text() == "All changes saved"
        print("saved", editor.sheet.character.xp, flush=True)
    print("importing", flush=True)
    grimsheet(["import", "ghouls.json"], standalone_mode=False)
    sys.stdout.flush()


def goods(amounts):
    items = [{"name": name, "quantity": count} for name, count in amounts.items() if name != COIN]
    return {"inventory": items, "coins": {COIN: amounts[COIN]}}


def win_a_fight(user):
    """Leaves the dialog open, with all ticked: the loot, the foe's sheet, the log and the journals."""
    number = len(user.editor.records.documents(Encounter))
    foe = GAME.new(id=f"foe {number}", name="Harl", campaign="c", played_by="gm", **goods(CARRIED))
    encounter = Encounter(game=GAME.key, campaign="c", party=PARTY, loot=goods(PLACED)).adding(foe)
    user.editor.apply_documents("Add", {encounter.id: encounter}, {foe.id: foe})
    user.window.menus.encounters.show(encounter.id)
    user.click("Start the fight")
    damage(user, "50", "Harl")
    user.click("End the fight")
    user.click("Take all")
    user.find("Remove it from their sheets").setChecked(True)


def store(user, button, work, is_aimed_at=True):
    commit = Library.commit

    def announced(*arguments, **options):
        if is_aimed_at:
            print("storing", flush=True)
        return commit(*arguments, **options)

    with patch.object(Library, "commit", announced):
        user.click(button)
    assert user.window.saved.text() == "All changes saved"
    print("done", work, flush=True)
    while user.front is not user.frame:
        user.front.reject()
        settle()


def fight(user, is_aimed_at=True):
    win_a_fight(user)
    store(user, "End the fight", "fight", is_aimed_at)


def hand_out(user):
    if user.editor.records.documents(Campaign)["c"].stash.is_empty:
        fight(user, is_aimed_at=False)
    user.menu("Party stash…")
    table = user.find("Stash").model()
    for row in range(table.rowCount()):
        table.setData(table.index(row, table.columnCount() - 2), PARTY[row % len(PARTY)])
    user.click("Split all the coins")
    store(user, "Hand out", "hand_out")


def town(user):
    user.menu("Generate NPCs…")
    user.click("A town of twelve")
    store(user, "Keep", "town")


def main(work):
    _app = QApplication([])
    user = User(Path(os.environ["GRIMSHEET_LIBRARY"]))
    if not user.editor.records.listings:
        party = {id: GAME.new(id=id, name=id, campaign="c", played_by="player") for id in PARTY}
        campaign = Campaign(id="c", game=GAME.key, name="Ford")
        user.editor.apply_documents("New", {"c": campaign}, party | {"hero": GAME.new(id="hero")})
    user.editor.turn_to_campaign("" if work is edit else "c")
    while True:
        work(user)
