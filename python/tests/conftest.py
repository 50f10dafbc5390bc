from pathlib import Path

import pytest


@pytest.fixture
def checkout(monkeypatch):
    """Runs the test in the checkout, where `fixtures` and `docs` are."""
    root = Path(__file__).parents[2]
    monkeypatch.chdir(root)
    return root
