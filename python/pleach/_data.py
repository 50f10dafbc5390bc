"""The data that a page declares."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypedDict

from pleach._errors import ParseWarning
from pleach._native import Document
from pleach._options import Options
from pleach._parse import Data, parse_with

if TYPE_CHECKING:
    from typing_extensions import Unpack


class PageData(TypedDict):
    """What `pleach data` prints for a page."""

    url: str | None
    items: list[dict[str, Any]]
    opengraph: dict[str, str | list[str]]
    meta: dict[str, str | list[str]]


def data(
    page: Document | Data, *, type: str | Iterable[str] = (), **options: Unpack[Options]
) -> PageData:
    """Reads the JSON-LD, microdata, RDFa, Open Graph and `meta` elements of a page.

    `page` is a document, or what `parse` takes with the options. With `type`, such as "Product",
    `items` holds each item of that type, nested ones too. A block that cannot be read gives a
    `ParseWarning`.
    """
    if not isinstance(page, Document):
        page = parse_with(page, options)
    elif unused := options.keys() - {"url"}:
        raise TypeError(f"the document is parsed already, so {min(unused)!r} is of no use")
    types = [type] if isinstance(type, str) else list(type)
    url, text, chosen, faults = page._data(options.get("url") or page.url, types)
    for fault in faults:
        warnings.warn(fault, ParseWarning, stacklevel=2)
    found = json.loads(text)
    items = list(map(json.loads, chosen)) if types else found["items"]
    return PageData(url=url, items=items, opengraph=found["opengraph"], meta=found["meta"])
