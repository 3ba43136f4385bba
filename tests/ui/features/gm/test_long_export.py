"""Each stage of a long export shows its progress, and can be cancelled."""

import json

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog

import grimsheet
from grimsheet_ui.widgets import ask

COUNT = 150  # more than one transaction notes as sent


@pytest.mark.parametrize("stage", ["Leaving out the secrets…", "Preparing…", "Writing…"])
def test_a_cancelled_export_writes_nothing_and_can_be_tried_again(user, stage, tmp_path, monkeypatch):
    crowd, path = tmp_path / "crowd.json", tmp_path / "sent.json"
    records = [{"game": "demon-lord", "name": f"Peasant {at}", "gm_notes": "A spy"} for at in range(COUNT)]
    crowd.write_text(json.dumps(records))
    user.editor.add("Add", grimsheet.load(crowd))
    monkeypatch.setattr(ask, "save_path", lambda *_: path)

    def cancel_late(dialog, done):
        if (dialog.accessibleName(), done) == (stage, COUNT - 5):
            dialog.cancel()

    user.menu("Export…")
    dialog = user.front
    user.choose("What", next(title for title in user.find("What").choices.values() if title.startswith("Whole")))
    with monkeypatch.context() as patch:
        patch.setattr(QProgressDialog, "setValue", cancel_late)
        dialog.for_players.click()
        assert dialog.ok.isEnabled() == dialog.for_players.isChecked() == (not stage.startswith("Leaving"))
        dialog.accept()
    assert not path.exists() and dialog.isVisible() and QGuiApplication.overrideCursor() is None
    user.export(audience="players")
    sent = grimsheet.load(path)
    assert len(sent) >= COUNT and all(character.left_as.versions for character in sent)
    assert "A spy" not in path.read_text()
