import pytest

from grimsheet.library.store import Library


@pytest.fixture
def library(library_path):
    with Library() as library:
        yield library
