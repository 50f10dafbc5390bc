"""Runs parsel's own tests on `pleach.parsel`. PARSEL_TESTS names their folder in its source package."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

# The tests of the translator to XPath and of parsel's private helpers have nothing to stand in for.
FILES = [
    "test_selector.py",
    "test_selector_csstranslator.py::TestCSSSelector",
    "test_selector_csstranslator.py::TestCSSSelectorBytes",
    "test_selector_jmespath.py",
    "test_xml_attacks.py",
    "test_xpathfuncs.py",
]

NEED_LXML = {
    "test_make_links_absolute": "calls a method of lxml's element",
    "test_html_root": "gives an element of lxml as the root",
    "test_smart_strings": "reads lxml's smart strings",
    "test_xml_syntax_error_reraised": "patches lxml",
    "test_xml_syntax_error_with_encoding_error_recovers": "patches lxml",
    "test_set_xpathfunc": "registers a function with lxml",
    "test_regexp": "calls re:match, which makes new elements of lxml",
    "test_repeated_queries_do_not_leak_memory": "calls libexslt's str:padding",
    "test_has_class_error_invalid_unicode": "expects lxml's error for a query in bytes",
    "test_deep_nesting": "expects libxml2 to cut the tree off at a depth of 256",
    "test_huge_tree_warning_skips_other_errors": "expects libxml2's warning about that depth",
    "test_xml_entity_expansion": "expects lxml's node for a reference to an entity",
    "test_billion_laughs[xml-None]": "expects that node too, where pleach stops at its limit",
}

PLUGIN = """
import parsel, parsel.selector, pleach.parsel
for module in (parsel, parsel.selector):
    for name in pleach.parsel.__all__:
        setattr(module, name, getattr(pleach.parsel, name))
parsel.selector._NOT_SET = pleach.parsel._selector.NOT_SET

def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if item.name not in {left_out!r}]
"""


@pytest.mark.skipif("PARSEL_TESTS" not in os.environ, reason="PARSEL_TESTS is not set")
def test_parsels_own_tests_pass(tmp_path):
    (tmp_path / "stand_in.py").write_text(PLUGIN.format(left_out=list(NEED_LXML)))
    (tmp_path / "pytest.ini").touch()
    paths = [str(tmp_path), *(str(Path(each).absolute()) for each in sys.path)]
    tests = [f"{os.environ['PARSEL_TESTS']}/{name}" for name in FILES]
    options = ["-q", "-p", "stand_in", "-p", "no:cacheprovider", "-c", "pytest.ini", "--noconftest"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options, *tests],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
        capture_output=True,
        text=True,
        check=False,
    )
    print(run.stdout)
    assert run.returncode == 0, run.stderr
