"""Stands in for parsel, the selectors of Scrapy. `pleach.scrapy` puts it into a Scrapy project.

>>> from pleach.parsel import Selector
>>> page = Selector("<table><tr><td><a href=/assam>Assam</a> tea<td>4.50</table>")
>>> page.css("a::attr(href)").get(), page.xpath("//table/tr/td/text()").getall()
('/assam', [' tea', '4.50'])
"""

from ._element import Element
from ._list import SelectorList
from ._selector import (
    CannotDropElementWithoutParent,
    CannotRemoveElementWithoutParent,
    CannotRemoveElementWithoutRoot,
    Selector,
)

__all__ = [
    "CannotDropElementWithoutParent",
    "CannotRemoveElementWithoutParent",
    "CannotRemoveElementWithoutRoot",
    "Element",
    "Selector",
    "SelectorList",
]
