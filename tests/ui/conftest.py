import pytest

from support.window import User


@pytest.fixture
def user(qtbot, library_path):
    """qtbot turns an exception inside a slot into a failure."""
    user = User(library_path)
    yield user
    user.quit()
