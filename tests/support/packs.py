import json
from pathlib import Path

from grimsheet.library.store import Library
from support.files import run

UNDERWOOD = Path(__file__).parent.parent / "formats" / "1" / "pack.toml"


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def catalog(game, kind):
    """What the library offers, by name."""
    done = run("catalog", game, "--kind", kind, "--json")
    assert done.exit_code == 0, done.stderr
    return {entry["name"]: entry for entry in json.loads(done.stdout)}


def stored_packs(game):
    with Library() as library:
        return {pack.name: pack for pack in library.packs.of(game)}


def refusal(*arguments):
    done = run(*arguments)
    assert done.exit_code == 1, done.output
    return done.stderr
