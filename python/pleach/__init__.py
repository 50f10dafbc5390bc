"""Builds document trees from a DTD table: the browser's tree for HTML, and XML and SGML too.

>>> import pleach
>>> doc = pleach.parse("<p>See <a href=/assam>Assam</a>")
>>> [(a.text, a["href"]) for a in doc.select("a[href]")]
[('Assam', '/assam')]
"""

import os as _os

from pleach import _native
from pleach._article import Article, article
from pleach._clean import Policy, PolicyOptions, Removal, clean
from pleach._data import PageData, data
from pleach._errors import (
    Diagnostic,
    EditError,
    Error,
    LimitError,
    OutputError,
    ParseError,
    ParseWarning,
    SelectorError,
    TableError,
)
from pleach._native import Document, Node, XPath, __version__
from pleach._options import Options
from pleach._pages import Page, read_pages, read_warc
from pleach._parse import iterparse, parse
from pleach._rows import Row
from pleach._values import Markup

__all__ = [
    "Article",
    "Diagnostic",
    "Document",
    "EditError",
    "Error",
    "LimitError",
    "Markup",
    "Node",
    "Options",
    "OutputError",
    "Page",
    "PageData",
    "ParseError",
    "ParseWarning",
    "Policy",
    "PolicyOptions",
    "Removal",
    "Row",
    "SelectorError",
    "TableError",
    "XPath",
    "__version__",
    "article",
    "clean",
    "data",
    "iterparse",
    "parse",
    "read_pages",
    "read_warc",
]

# Tracebacks and pickles then name each class as a program does.
for _name in __all__:
    if isinstance(_class := globals()[_name], type) and _class.__module__ != __name__:
        _class.__module__ = __name__
del _name, _class

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=lambda: _native.after_fork(is_child=False),
        after_in_child=lambda: _native.after_fork(is_child=True),
    )
