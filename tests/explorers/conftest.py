import pytest

from hogcourse.explorers._engine.sources import library


@pytest.fixture(autouse=True)
def _no_uploads(monkeypatch):
    monkeypatch.setattr(library, "own", {})
    monkeypatch.setattr(library, "_shrunk", set())
