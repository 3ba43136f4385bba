import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["QT_QPA_PLATFORM"] = "offscreen"

settings.register_profile(
    "seeded", derandomize=True, max_examples=40, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def library_path(tmp_path, monkeypatch):
    """No test may touch the user's own library, or reach CUPS. tests/ui/conftest.py guards other printers."""
    path = tmp_path / "library.sqlite"
    monkeypatch.setenv("GRIMSHEET_LIBRARY", str(path))
    monkeypatch.setenv("CUPS_SERVER", str(tmp_path / "no-printers"))
    return path
