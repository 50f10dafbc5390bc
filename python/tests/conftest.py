import signal
from pathlib import Path

import pytest


def pytest_configure():
    # A shell's background job inherits an ignored Ctrl-C, and the tests that send one would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def checkout(monkeypatch):
    """Runs the test in the checkout, where `fixtures` and `docs` are."""
    root = Path(__file__).parents[2]
    monkeypatch.chdir(root)
    return root
