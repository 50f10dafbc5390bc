"""Prints each of the given templates that Jinja2 compiles."""

import sys
from pathlib import Path

import jinja2

environment = jinja2.Environment(extensions=["jinja2.ext.i18n", "jinja2.ext.do"])
for path in sys.argv[1:]:
    try:
        environment.compile(Path(path).read_text(encoding="utf-8"))
    except jinja2.TemplateSyntaxError:
        continue
    print(path)
