"""Beautiful Soup's own tests for tree builders. SOUP_TESTS names `bs4/tests` of its source."""

import importlib.util
import os
import sys
from pathlib import Path

import pytest

from pleach.soup import PleachTreeBuilder

if "SOUP_TESTS" not in os.environ:
    pytest.skip(".ci/python fetches these tests", allow_module_level=True)

spec = importlib.util.spec_from_file_location(
    "soup_tests", Path(os.environ["SOUP_TESTS"], "__init__.py")
)
sys.modules[spec.name] = soup_tests = importlib.util.module_from_spec(spec)
spec.loader.exec_module(soup_tests)


@pytest.mark.filterwarnings("default")
class TestBuilder(soup_tests.HTML5TreeBuilderSmokeTest):
    default_builder = PleachTreeBuilder

    # Both expect a tree that no browser builds, and its html5lib builder overrides them too.
    test_correctly_nested_tables = test_processing_instruction = None
