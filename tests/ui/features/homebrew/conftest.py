from unittest.mock import patch

import pytest

from grimsheet_ui.widgets import ask
from support.window import settle


class Brewer:
    """Uses the content editor."""

    def __init__(self, user):
        self.user = user

    def open(self, game=""):
        self.user.menu("Content…")
        if game:
            self.user.choose("Game", game)

    def new(self, kind, name):
        (action,) = (one for one in self.user.find("New…").menu().actions() if one.text() == kind)
        action.trigger()
        self.user.type("Name", name)

    def select(self, view, name):
        (row,) = (at for at, text in enumerate(self.user.cells(view)) if text.partition(", ")[0] == name)
        found = self.user.find(view)
        found.setCurrentIndex(found.model().index(row, 0))
        settle()

    def preview(self, path):
        with patch.object(ask, "open_paths", lambda *_: [path]):
            self.user.click("Import…")

    def take(self, path):
        self.preview(path)
        self.user.click(self.user.front.ok.text())


@pytest.fixture
def brewer(user):
    return Brewer(user)
