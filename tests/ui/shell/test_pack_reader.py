from grimsheet.content.catalog import offered
from grimsheet.content.packs import Pack
from grimsheet.games.demon_lord import GAME
from grimsheet.games.demon_lord.spells import Spell
from support.library import saving


def test_a_packs_entries_are_read_while_idle_and_not_again(user, qtbot, monkeypatch):
    spell = offered(GAME, Spell)[0]
    pack = Pack(GAME.key, "Many").holding(spell.but(name=f"Spell {number}") for number in range(50))
    user.library.save(saving(pack))
    user.have({"game": GAME.key})
    user.restart()
    qtbot.waitUntil(lambda: not user.window.pack_reader.is_busy)
    monkeypatch.setattr(Spell, "model_validate", None)
    assert offered(user.editor.sheet.game, Spell)[-50:] == list(pack.entries)
