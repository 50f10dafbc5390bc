"""The main content of a page."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pleach import _native
from pleach._native import Document, Node
from pleach._options import Options, StrPath, absolute
from pleach._parse import Data, parse_with

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Request(NamedTuple):
    """What the native half needs in order to find an article again."""

    document: Document
    url: str | None
    detect_base: bool
    remove_nodes: list[str]
    links: bool
    images: bool
    clean: bool
    max_nodes: int


class _Found:
    """Holds an article's tie to its document, which is no field, and so is not pickled or copied."""

    __slots__ = ("_source",)
    _source: tuple[_native.Extractor, _Request, list[Node]]

    def _found(self) -> tuple[_native.Extractor, _Request, list[Node]]:
        try:
            return self._source
        except AttributeError:
            raise ValueError("a copied or pickled article does not hold its document") from None


@dataclass(frozen=True, slots=True)
class Article(_Found):
    """The main content of a page, and what the page says of it, or None where it does not.

    `date` is the day of publication as YYYY-MM-DD. The headline is no part of `text`, `markdown`
    or `html`. An article keeps its document alive, and `copy.copy` gives one that does not.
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
    image: str | None = None

    @property
    def nodes(self) -> list[Node]:
        """The largest nodes of the document that are all content, as the page wrote them."""
        return list(self._found()[2])

    def render(self, format: str = "markdown", *, front_matter: bool = False) -> str:
        """The headline and the content as "markdown" or "text", after the metadata if asked."""
        extractor, request, _ = self._found()
        return extractor.render(request, format, front_matter)

    def chunks(self, size: int, format: str = "markdown") -> list[dict[str, Any]]:
        """The headline and the content in pieces of at most `size` characters, as `Node.chunks`."""
        extractor, request, _ = self._found()
        return extractor.chunks(request, size, format)


def article(
    data: Document | Data,
    *,
    hints: StrPath | Iterable[StrPath] = (),
    remove_nodes: str | Iterable[str] = (),
    detect_base: bool = False,
    links: bool = True,
    images: bool = True,
    clean: bool = True,
    **options: Unpack[Options],
) -> Article:
    """Finds the main content of a document, or of what `parse` makes of `data` and the options.

    A document is not changed. Links are made absolute if the page has a `url`.

    Args:
        hints: TOML files of hints to add to the built-in ones.
        remove_nodes: CSS selectors of elements to leave out.
        detect_base: Makes links absolute by the page's canonical URL, if it has no `url`.
        links, images: Whether Markdown has them.
        clean: Whether `html` is made safe to show, by the policy `prose`.

    Raises:
        LimitError: If the page has more than two million nodes, or than `limits` allows.
    """
    limits = {"nodes": _native.Extractor.MAX_NODES, **(options.get("limits") or {})}
    if not isinstance(data, Document):
        options["limits"] = limits
        data = parse_with(data, options)
    elif unused := options.keys() - {"url", "limits"}:
        raise TypeError(f"the document is parsed already, so {min(unused)!r} is of no use")
    extractor = _extractor(tuple((path, _native.read_toml(path)) for path in absolute(hints)))
    unwanted = [remove_nodes] if isinstance(remove_nodes, str) else list(remove_nodes)
    url = options.get("url") or data.url
    request = _Request(data, url, detect_base, unwanted, links, images, clean, limits["nodes"])
    fields, nodes = extractor.extract(request)
    found = Article(**fields)
    object.__setattr__(found, "_source", (extractor, request, nodes))
    return found


@lru_cache(maxsize=16)
def _extractor(hints: tuple[tuple[str, str], ...]) -> _native.Extractor:
    return _native.Extractor(hints)
