import sqlite3
from contextlib import closing

from grimsheet.games.demons_of_light import GAME
from grimsheet.library.store import Library


def sheets(*ids, **fields):
    """Characters named after their ids, ready to save."""
    return {id: GAME.evaluate(GAME.new(id=id, **{"name": id} | fields)) for id in ids}


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def on_disk():
    """What another program would find in the library, by name."""
    with Library() as library:
        return {one.name: library.load(one.id) for one in library.listings()}
