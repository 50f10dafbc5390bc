"""Whole documents, and the matches of a stream."""

from __future__ import annotations

import warnings
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, TypeVar, cast

from pleach import _native
from pleach._errors import Diagnostic, ParseWarning, TableError
from pleach._files import BinaryFile, opened
from pleach._native import Document, Node, XPath
from pleach._options import ROWS, Options, StrPath, opener_for

if TYPE_CHECKING:
    from typing_extensions import Unpack

Data = bytes | bytearray | memoryview | StrPath | BinaryFile
_T = TypeVar("_T")


def parse(data: Data, **options: Unpack[Options]) -> Document:
    """Parses a str or bytes as HTML, or a `pathlib.Path` or binary file as what it holds.

    A str is always markup, never a file's name. A file may be compressed, and may be a mail or
    another container that holds one page. A sign that it was misread gives a `ParseWarning`.

    Options:
        syntax: "html", "xml" or "sgml".
        dtd: The table: a built-in one's name, a TOML file, or a file with a DTD.
        extend: What to add to the table: built-in extensions' names, TOML files and `Row`s.
        encoding: Reads bytes in this encoding, whatever the document declares.
        fragment: Whether it is a fragment of HTML, a bare `<tr>` included.
        context: Parses a fragment as the content of this element.
        scripting: Whether to read `noscript` as a browser with scripts does.
        recover: Whether to repair XML that is not well formed.
        namespaces: Whether XML's names have namespaces, as they do by default.
        url: Where it came from, for `Document.resolve_urls` and to guess an encoding.
        limits: Bounds on the work that it may cause, such as `{"depth": 500}`.
        catalogs, allow_dirs: The catalogs and folders that DTDs and entities may come from.

    Raises:
        ParseError: If XML is not well formed. HTML always has a tree.
        LimitError: If the input is past a limit.
    """
    return parse_with(data, options)


def parse_with(
    data: Data, options: Options, clue: str | tuple[str, str | None] | None = None
) -> Document:
    """As `parse`, for a public function to call. `clue` is what is known of a page's bytes."""
    opener, url = opener_for(options), options.get("url")
    if isinstance(data, (bytearray, memoryview)):
        data = bytes(data)
    try:
        if isinstance(data, (str, bytes)):
            document, doubts, omissions = _native.parse(opener, data, url, clue)
        elif hasattr(data, "read") or hasattr(data, "__fspath__"):
            with opened(data) as (read, path):
                content = _native.OpenFile(opener, read, path)
                document, doubts, omissions = _native.parse_file(content, url)
        else:
            raise TypeError(
                f"expected a str, bytes, a path or a binary file, not {type(data).__name__}"
            )
    except TableError as error:
        if error.file == ROWS:
            error.line = error.column = None
        raise
    if doubts or omissions:
        _warn(doubts, omissions, options, stacklevel=4)
    return document


def iterparse(
    source: StrPath | BinaryFile, query: str | XPath, **options: Unpack[Options]
) -> Iterator[Node]:
    """Yields each element of a file that matches `query`, in memory that does not grow.

    `source` is a path or a binary file, compressed or not, and the options are those of `parse`.
    `query` is a CSS selector or an `XPath` that can be decided at a start tag. Each element stands
    alone in a small document of its own, so it can be kept, and nothing needs clearing.
    """

    def matches() -> Generator[Node | None]:
        with opened(source) as (read, path):
            content = _native.OpenFile(opener_for(options), read, path)
            found = _native.Matches(content, query, options.get("url"))
            yield None
            yield from found
        _warn(found.doubts, found.diagnostics, options, stacklevel=3)

    return started(matches())


def started(generator: Generator[_T | None]) -> Iterator[_T]:
    """Runs a generator to its first `yield`, so that a wrong argument fails at the call."""
    next(generator)
    return cast("Iterator[_T]", generator)


def _warn(
    doubts: list[str], omissions: list[Diagnostic], options: Options, stacklevel: int
) -> None:
    """Warns of each, but not of the repairs that were asked for."""
    asked = "not-well-formed" if options.get("recover") else None
    for message in doubts + [str(each) for each in omissions if each.code != asked]:
        warnings.warn(message, ParseWarning, stacklevel)
