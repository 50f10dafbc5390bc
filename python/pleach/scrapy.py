"""Has a Scrapy project parse and search with pleach. Put this line in its settings:

ADDONS = {"pleach.scrapy.Addon": 0}
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import parsel
import scrapy
import scrapy.loader
import scrapy.selector
import scrapy.utils.response
from scrapy.http import HtmlResponse, JsonResponse, TextResponse, XmlResponse

from .parsel import _element, _list, _selector

__all__ = ["Addon", "Selector", "SelectorList"]

_TYPES = {HtmlResponse: "html", XmlResponse: "xml", JsonResponse: "json"}


class _Element(_element.Element):
    """Scrapy's link extractors and `FormRequest.from_response` read lxml's objects, so they are
    given a copy of the element in lxml."""

    __slots__ = ()

    def iter(self, *tags: Any) -> Iterator[Any]:
        copy = self._in_lxml()
        tag = self.tag
        own = copy if self._spot.parent() is None else next(copy.iter(tag), copy)
        found: Iterator[Any] = own.iter(*tags)
        return found

    def xpath(self, query: str, **options: Any) -> Any:
        if self._spot.parent() is not None:
            raise TypeError("only the root can be searched by lxml: use the selector's `xpath`")
        return self._in_lxml().xpath(query, **options)

    def _in_lxml(self) -> Any:
        kind = "xml" if self._spot.is_xml else "html"
        return parsel.Selector(self._spot.markup(), kind, base_url=self.base).root


class SelectorList(_list.SelectorList[Any], scrapy.selector.SelectorList):  # type: ignore[misc, unused-ignore]
    """The list of `pleach.parsel`, which Scrapy takes for its own."""


class Selector(_selector.Behaviour, scrapy.Selector, is_plain=True):  # type: ignore[misc]
    """The selector of `pleach.parsel`, with the arguments of Scrapy's."""

    __slots__ = _selector._STATE

    selectorlist_cls = SelectorList
    _element_cls = _Element

    def __init__(
        self,
        response: TextResponse | None = None,
        text: str | None = None,
        type: str | None = None,
        root: Any = _selector.NOT_SET,
        **options: Any,
    ) -> None:
        if response is not None and text is not None:
            raise ValueError("Selector got both a response and text")
        if response is not None:
            text = response.text
            options.setdefault("base_url", scrapy.utils.response.get_base_url(response))
            type = type or next((it for of, it in _TYPES.items() if isinstance(response, of)), None)
        elif text is not None:
            type = type or "html"
        self.response = response
        super().__init__(text=text, type=type, root=root, **options)

    def __getattr__(self, name: str) -> Any:
        # As in Scrapy, the result of a query has no response.
        if name == "response":
            return None
        raise AttributeError(f"'Selector' object has no attribute {name!r}")


class Addon:
    """Makes `Selector` that of every response and item loader in this process."""

    def update_settings(self, settings: object) -> None:
        """Scrapy calls it once, before the crawl."""
        scrapy.selector.Selector = Selector
        scrapy.loader.ItemLoader.default_selector_class = Selector
