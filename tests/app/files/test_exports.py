import pytest

from grimsheet.files.characters import examples
from grimsheet.files.exports import export
from grimsheet.games import GAMES
from grimsheet.library.store import Library
from grimsheet.sharing.outgoing import Outgoing
from grimsheet.text.errors import Cancelled, GrimsheetError


def cancel_after_one(characters):
    yield characters[0]
    raise Cancelled


@pytest.mark.parametrize("name", ["out.json", "out.csv", "out.xlsx", ""], ids=lambda name: name or "foundry")
def test_a_cancelled_export_leaves_the_folder_as_it_was(tmp_path, name):
    folder = tmp_path / "exports"
    folder.mkdir()
    old = folder / (name or "other.foundry.json")
    old.write_text("as it was")
    outgoing = Outgoing(examples(GAMES["demon-lord"]))
    with Library(tmp_path / "library.sqlite") as library, pytest.raises(GrimsheetError, match="Cancelled"):
        export(
            library, outgoing, folder / name, for_players=False, to_foundry=not name, keep=True, watch=cancel_after_one
        )
    assert list(folder.iterdir()) == [old] and old.read_text() == "as it was"
