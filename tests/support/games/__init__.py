"""For each game: STARTS, typed records to begin from, and random_edit(character, random)."""

from importlib import import_module


def of(game_key):
    return import_module(f"{__name__}.{game_key.replace('-', '_')}")
