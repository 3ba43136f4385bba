import pytest

from grimsheet_ui.widgets import ask
from support.window import User


@pytest.fixture
def user(qtbot, library_path):
    """qtbot turns an exception inside a slot into a failure."""
    user = User(library_path)
    yield user
    user.quit()


@pytest.fixture
def questions(monkeypatch):
    """Agrees to everything, and collects what was asked."""
    asked = []
    monkeypatch.setattr(ask, "choose", lambda _parent, _title, text, answers: asked.append(text) or answers[0])
    return asked
