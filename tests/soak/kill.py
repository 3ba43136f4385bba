"""Kills the program again and again in the middle of its work, and checks the library after each kill.

    .venv/bin/python tests/soak/kill.py [KILLS]

The victim is the real window, offscreen, and takes the kinds of work in turn. It edits, and between edits runs the real
import command. Or it takes a step that changes several records, and is killed while the library stores that step.
Then a program is killed while it upgrades a large library of format 2.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

IMPORTED, TOWN = 40, 12
WORK = ("edit", "fight", "hand_out", "town")
PARTY, COIN = ("Ada", "Bo"), "gp"
PLACED, CARRIED = Counter({"Ring": 3, COIN: 6}), Counter({"Idol": 1, COIN: 4})  # in each encounter, and by its foe
STORING_SECONDS = 0.03  # a little longer than a step takes to store


def goods_of(holders):
    found = Counter()
    for holder in holders:
        found.update(holder.coins.counts)
        for item in holder.inventory:
            found[item.name] += item.quantity
    return +found


def times(goods, count):
    return +Counter({name: amount * count for name, amount in goods.items()})


def check(path):
    """Asserts that nothing is stored in part, lost or doubled. Returns how often each kind of work is stored."""
    from grimsheet.library.store import Library

    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    with Library(path) as library:
        listings, documents = library.listings(), library.documents.all()
        hero, party = library.load("hero"), [library.load(id) for id in PARTY]
        foes = [library.load(listing.id) for listing in listings if listing.id.startswith("foe ")]
    campaign = documents.pop("c")
    fights = sum(encounter.was_fought for encounter in documents.values())
    members = sum(listing.campaign == "c" for listing in listings)
    townsfolk, imported = members - len(party) - len(foes), len(listings) - members - 1
    assert hero.notes == (str(hero.xp) * 500 if hero.xp else ""), "an edit is stored in part"
    assert imported % IMPORTED == 0, "an import is stored in part"
    assert townsfolk % TOWN == 0, "a town is stored in part"
    assert goods_of(foes) == times(CARRIED, len(documents) - fights), "a foe's goods are lost or doubled"
    assert goods_of([campaign.stash, *party]) == times(PLACED + CARRIED, fights), "loot is lost or doubled"
    assert sum(taken.count for taken in campaign.stash.collected) == fights * PLACED.total(), "loot can be taken twice"
    assert {len(campaign.log), *(len(member.journal) for member in party)} == {fights}, "a fight is written in part"
    assert party[0].coins == party[1].coins, "only one has their share"
    hand_outs = sum(bool(payment.amount) for payment in party[0].payments)
    return Counter(edit=hero.xp, imports=imported // IMPORTED, fight=fights, hand_out=hand_outs, town=townsfolk // TOWN)


def killed(work, folder, steps, seconds):
    """Kills a victim `seconds` after it has begun to store so many steps. Returns the lines that it printed."""
    env = os.environ | {
        "GRIMSHEET_LIBRARY": str(Path(folder, "library.sqlite")),
        "QT_QPA_PLATFORM": "offscreen",
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).resolve().parents[1]), *sys.path]),
    }
    command = [sys.executable, "-c", f"from soak import victim; victim.main(victim.{work})"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env, cwd=folder) as process:
        lines = []
        while sum(line.startswith(("saved", "storing")) for line in lines) < steps:
            lines.append(process.stdout.readline())
            assert lines[-1], "the program did not get to its work"
        time.sleep(seconds)
        assert process.poll() is None, "the program ended by itself"
        process.kill()
        return lines + [line for line in process.stdout if line.endswith("\n")]


def soak(kills, folder):
    """Returns how many of the kills came at each point of the work."""
    Path(folder, "ghouls.json").write_text(json.dumps([{"game": "demons-of-light", "inventory": ["Chain"]}] * IMPORTED))
    random, stored, points = Random(1), Counter(), Counter()
    for count in range(kills):
        work = WORK[count % len(WORK)]
        steps = 1 if count < len(WORK) else random.randint(1, 2)
        share = random.random()  # cubed below, since a small step is stored within a few milliseconds
        lines = killed(work, folder, steps, 0.4 * share if work == "edit" else STORING_SECONDS * share**3)
        reported = stored + Counter(line.split()[1] for line in lines if line.startswith("done"))
        reported["edit"] += sum(line.startswith("saved") for line in lines)
        reported["imports"] += sum(line.startswith("Added") for line in lines)
        stored = check(Path(folder, "library.sqlite"))
        assert stored >= reported, f"{reported - stored} was shown as saved, but is not stored"
        assert (stored - reported).total() <= 1, f"{stored - reported} is stored, but only one step was under way"
        if work == "edit":
            points["import" if lines[-1].startswith("importing") else work] += 1
        else:
            is_stored = stored != reported or lines[-1].startswith("done")
            points[f"{work}, {'stored' if is_stored else 'not yet stored'}"] += 1
    return points


def old_library(path):
    """Format 2's frozen library, with enough copies of a character for its upgrade to take a while."""
    shutil.copy(Path(__file__).parents[1] / "formats" / "2" / "library.sqlite", path)
    path.chmod(0o644)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE document SET deleted = 1 WHERE kind = 'encounter'")
        row = connection.execute("SELECT * FROM character").fetchone()
        marks = ", ".join("?" * len(row))
        connection.executemany(
            f"INSERT INTO character VALUES ({marks})", [(f"copy {n}", *row[1:]) for n in range(1500)]
        )
        return connection.execute("SELECT id, record FROM character").fetchall()


def soak_upgrade(kills, folder):
    """Returns how many of the kills came before the upgrade was complete."""
    from grimsheet.library.store import Library

    random, unfinished = Random(1), 0
    script = (
        "from grimsheet.library import database; from grimsheet.library.sqlite import migrations;"
        "last = migrations.MIGRATIONS[-1];"
        "announced = lambda connection: (print(flush=True), last(connection));"
        "import pathlib, sys; database.Database(pathlib.Path(sys.argv[1]), (*migrations.MIGRATIONS[:-1], announced))"
    )
    for count in range(kills):
        path = Path(folder, f"old {count}.sqlite")
        characters = old_library(path)
        with subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE) as process:
            assert process.stdout.readline(), "the upgrade did not start"
            time.sleep(random.uniform(0, 0.1) if count else 0)
            process.kill()
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            unfinished += connection.execute("PRAGMA user_version").fetchone() == (2,)
        with Library(path) as library:
            assert library.documents.all() and library.history.trash(), "a campaign or the trash is lost"
        with closing(sqlite3.connect(path)) as connection:
            stored = connection.execute("SELECT id, record FROM record WHERE kind = 'character'").fetchall()
        assert sorted(stored) == sorted(characters), "a character is lost or changed"
        path.unlink()
        shutil.rmtree(path.with_name(f"{path.name}-backups"))
    return unfinished


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 200
    with tempfile.TemporaryDirectory() as folder:
        points = "; ".join(f"{point}: {count}" for point, count in sorted(soak(kills, folder).items()))
        print(f"{kills} kills ({points}).")
        upgrades = max(kills // 5, 2)
        print(f"{upgrades} kills, {soak_upgrade(upgrades, folder)} of them during an upgrade.")
    print("There was nothing lost, and nothing stored in part.")
