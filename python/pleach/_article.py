"""The main content of a page."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from pleach import _native
from pleach._native import Document
from pleach._options import Options, StrPath, absolute
from pleach._parse import Data, parse_with

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, slots=True)
class Article:
    """The main content of a page, and what the page says of it, or None where it does not.

    `date` is the day of publication as YYYY-MM-DD. The headline is no part of the content, and
    `html` is not sanitised.
    """

    title: str | None
    author: str | None
    date: str | None
    language: str | None
    canonical: str | None
    description: str | None
    site: str | None
    text: str = field(repr=False)
    markdown: str = field(repr=False)
    html: str = field(repr=False)


def article(
    data: Document | Data, *, hints: StrPath | Iterable[StrPath] = (), **options: Unpack[Options]
) -> Article:
    """Finds the main content of a document, or of what `parse` makes of `data` and the options.

    `hints` names TOML files of hints to add to the built-in ones.
    """
    if not isinstance(data, Document):
        data = parse_with(data, options)
    elif unused := options.keys() - {"url"}:
        raise TypeError(f"the document is parsed already, so {min(unused)!r} is of no use")
    extractor = _extractor(tuple((path, _native.read_toml(path)) for path in absolute(hints)))
    return Article(**extractor.extract(data, options.get("url") or data.url))


@lru_cache(maxsize=16)
def _extractor(hints: tuple[tuple[str, str], ...]) -> _native.Extractor:
    return _native.Extractor(hints)
