"""Lets Beautiful Soup build its tree with pleach.

>>> import pleach.soup
>>> from bs4 import BeautifulSoup
>>> BeautifulSoup("<p>One<p>Two", "pleach").body
<body><p>One</p><p>Two</p></body>
"""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, cast

from bs4 import BeautifulSoup, XMLParsedAsHTMLWarning
from bs4.builder import HTMLTreeBuilder, ParserRejectedMarkup, builder_registry
from bs4.dammit import UnicodeDammit
from bs4.element import (
    Comment,
    Doctype,
    NamespacedAttribute,
    NavigableString,
    PreformattedString,
    ProcessingInstruction,
)

import pleach
from pleach import _native
from pleach._options import opener_for

__all__ = ["PleachTreeBuilder"]

_XHTML = "http://www.w3.org/1999/xhtml"
# HTML §13.2.6.1, "adjust foreign attributes".
_PREFIXES = {
    "xlink": "http://www.w3.org/1999/xlink",
    "xml": "http://www.w3.org/XML/1998/namespace",
    "xmlns": "http://www.w3.org/2000/xmlns/",
}


class PleachTreeBuilder(HTMLTreeBuilder):
    """The builder named "pleach". It takes `extend`, `fragment`, `scripting` and `limits` too."""

    NAME = "pleach"
    # With no other feature, it is never chosen for a program that did not ask for it.
    features = (NAME,)
    TRACKS_LINE_NUMBERS = True
    picklable = True

    def __init__(self, **keywords: Any) -> None:
        own = keywords.keys() & {"extend", "fragment", "scripting", "limits"}
        self._options = cast(pleach.Options, {name: keywords.pop(name) for name in own})
        self._parsed: pleach.Document | None = None
        super().__init__(**keywords)

    def prepare_markup(
        self,
        markup: str | bytes,
        user_specified_encoding: str | None = None,
        document_declared_encoding: str | None = None,
        exclude_encodings: Iterable[str] | None = None,
    ) -> Iterator[tuple[str | bytes, str | None, str | None, bool]]:
        if isinstance(markup, str):
            yield markup, None, None, False
            return
        # As for html5lib, a byte order mark comes first and then the caller's word, and bytes that
        # are not valid in the encoding become U+FFFD.
        with suppress(pleach.ParseError):
            if user_specified_encoding or not exclude_encodings:
                self._parsed = self._parse(markup, user_specified_encoding)
        if self._parsed is not None:
            yield markup, (self._parsed.encoding or "utf-8").lower(), None, False
            return
        # Only Python can decode what is not an encoding of the web, or leave some out of a guess.
        known = [user_specified_encoding] if user_specified_encoding else []
        read = UnicodeDammit(markup, known, is_html=True, exclude_encodings=exclude_encodings)
        was_lossy = read.contains_replacement_characters
        yield read.unicode_markup or "", read.original_encoding, None, was_lossy

    def feed(self, markup: str | bytes) -> None:
        document, self._parsed = self._parsed or self._parse(markup), None
        soup = self.soup
        assert soup is not None
        if _is_other_xml(document):
            warnings.warn(XMLParsedAsHTMLWarning.MESSAGE, XMLParsedAsHTMLWarning, stacklevel=4)
        # Each open element, with whether the soup has a tag for it and its children still to come.
        stack = [(False, iter(document.children))]
        while stack:
            for node in stack[-1][1]:
                if (name := node.name) is not None:
                    stack.append((self._start(soup, node, name), iter(node.children)))
                    break
                _add_leaf(soup, node)
            else:
                if stack.pop()[0]:
                    soup.popTag()

    def test_fragment_to_document(self, fragment: str) -> str:
        return f"<html><head></head><body>{fragment}</body></html>"

    def _parse(self, markup: str | bytes, encoding: str | None = None) -> pleach.Document:
        """Gives the tree of html5lib, which has no doubts to warn of."""
        opener = opener_for(self._options | {"syntax": "html", "encoding": encoding})
        try:
            return _native.parse(opener, markup, None, None)[0]
        except pleach.LimitError as error:
            raise ParserRejectedMarkup(error) from error

    def _start(self, soup: BeautifulSoup, node: pleach.Node, name: str) -> bool:
        namespace, attributes = node.namespace, self.attribute_dict_class()
        for key, value in node.attrs.items():
            attributes[key if namespace == _XHTML else _namespaced(key)] = value
        line = column = None
        if self.store_line_numbers and (column := node.column) is not None:
            line, column = node.line, column - 1
        return soup.handle_starttag(name, namespace, None, attributes, line, column) is not None


def _is_other_xml(document: pleach.Document) -> bool:
    """Whether it has an XML declaration, and no `html` tag."""
    root, first = document.root, next(iter(document.children), None)
    is_declared = first is not None and first.type == "comment" and first.text.startswith("?xml ")
    return is_declared and root is not None and root.line is None


def _namespaced(name: str) -> str:
    prefix, _, local = name.partition(":")
    return NamespacedAttribute(prefix, local, _PREFIXES[prefix]) if prefix in _PREFIXES else name


def _add_leaf(soup: BeautifulSoup, node: pleach.Node) -> None:
    """Adds it as it stands: the soup's `endData` would shorten a run of blanks."""
    kind: type[NavigableString] = NavigableString
    text = node.text
    match node.type:
        case "text":
            pass
        case "comment":
            kind = Comment
        case "instruction":
            kind, text = ProcessingInstruction, node.html[2:-1]
        case "doctype":
            name, public_id, system_id = node.document.doctype or (None, None, None)
            kind, text = Doctype, str(Doctype.for_name_and_ids(name or "", public_id, system_id))
        case _:
            kind = PreformattedString  # A template's code, which must not be escaped.
    strainer = soup.parse_only if len(soup.tagStack) <= 1 else None
    if not strainer or strainer.allow_string_creation(text):
        soup.object_was_parsed(soup.string_container(kind)(text))


builder_registry.register(PleachTreeBuilder)
