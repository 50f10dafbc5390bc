import doctest
import inspect
import os
import re
from pathlib import Path

import pytest

import pleach
import pleach.soup


@pytest.mark.parametrize("is_released", [False, True])
def test_the_examples_of_the_manual(checkout, monkeypatch, is_released):
    if is_released:
        monkeypatch.chdir(os.environ.get("PLEACH_MANUAL") or pytest.skip("run `.ci/manual`"))
    pages = [Path("README.md"), *Path("docs").glob("*.md")]
    pages = [page for page in pages if "```pycon" in page.read_text(encoding="utf-8")]
    assert len(pages) >= 2
    assert [page for page in pages if failures(page)] == []


def failures(page):
    text = page.read_text(encoding="utf-8")
    # Without its fence, each block ends at a blank line.
    text, name = re.sub("(?m)^```.*", "", text), str(page)
    test = doctest.DocTestParser().get_doctest(text, {"pleach": pleach}, name, name, 0)
    return doctest.DocTestRunner().run(test).failed


@pytest.mark.parametrize("module", [pleach, pleach.soup])
def test_the_examples_of_docstrings(module):
    results = doctest.testmod(module)
    assert results.attempted and not results.failed


def test_all_that_is_public_has_a_docstring():
    things = [getattr(pleach, name) for name in pleach.__all__ if name != "__version__"]
    for kind in (pleach.Node, pleach.Document):
        things += [each for name, each in vars(kind).items() if not name.startswith("_")]
    assert [each for each in things if not inspect.getdoc(each)] == []
