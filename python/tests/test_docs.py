import doctest
import inspect
import re

import pytest

import pleach
import pleach.soup


@pytest.mark.parametrize("page", ["docs/python.md", "docs/clean.md", "README.md"])
def test_the_examples_of_a_page(checkout, page):
    text = (checkout / page).read_text(encoding="utf-8")
    # Without its fence, each block ends at a blank line.
    test = doctest.DocTestParser().get_doctest(re.sub("(?m)^```.*", "", text), {}, page, page, 0)
    assert test.examples
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("module", [pleach, pleach.soup])
def test_the_examples_of_docstrings(module):
    results = doctest.testmod(module)
    assert results.attempted and not results.failed


def test_all_that_is_public_has_a_docstring():
    things = [getattr(pleach, name) for name in pleach.__all__ if name != "__version__"]
    for kind in (pleach.Node, pleach.Document):
        things += [each for name, each in vars(kind).items() if not name.startswith("_")]
    assert [each for each in things if not inspect.getdoc(each)] == []
