import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test's saves and settings away from the user's own."""
    folder = tmp_path / "cardecs hôme"
    monkeypatch.setenv("CARDECS_HOME", str(folder))
    return folder
