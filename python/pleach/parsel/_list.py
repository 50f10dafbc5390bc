"""The list that each query gives."""

from __future__ import annotations

from collections.abc import Mapping
from re import Pattern
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeVar, overload

if TYPE_CHECKING:
    from typing_extensions import Self

_Each = TypeVar("_Each", bound=Any)
_Default = TypeVar("_Default")


class SelectorList(list[_Each]):
    """A list of selectors. Its queries run on each, and give all the results in one list."""

    @overload
    def __getitem__(self, place: SupportsIndex) -> _Each: ...
    @overload
    def __getitem__(self, place: slice) -> Self: ...
    def __getitem__(self, place: Any) -> Any:
        found = list.__getitem__(self, place)
        return type(self)(found) if isinstance(place, slice) else found

    def __getstate__(self) -> NoReturn:
        raise TypeError("a SelectorList cannot be pickled")

    def css(self, query: str) -> Self:
        """As `Selector.css`."""
        return type(self)([found for each in self for found in each.css(query)])

    def xpath(
        self, xpath: str, namespaces: Mapping[str, str] | None = None, **variables: Any
    ) -> Self:
        """As `Selector.xpath`."""
        return type(self)(
            [it for each in self for it in each.xpath(xpath, namespaces, **variables)]
        )

    def jmespath(self, query: str, **options: Any) -> Self:
        """As `Selector.jmespath`."""
        return type(self)([found for each in self for found in each.jmespath(query, **options)])

    def re(self, regex: str | Pattern[str], replace_entities: bool = True) -> list[str]:
        """As `Selector.re`."""
        return [text for each in self for text in each.re(regex, replace_entities)]

    def re_first(
        self, regex: str | Pattern[str], default: Any = None, replace_entities: bool = True
    ) -> Any:
        """The first string that `re` would give, or `default`."""
        return next((text for each in self for text in each.re(regex, replace_entities)), default)

    @overload
    def get(self) -> str | None: ...
    @overload
    def get(self, default: _Default) -> str | _Default: ...
    def get(self, default: Any = None) -> Any:
        """The first selector's string, or `default`."""
        return next(iter(self)).get() if self else default

    def getall(self) -> list[str]:
        """Each selector's string."""
        return [each.get() for each in self]

    extract = getall
    extract_first = get

    @property
    def attrib(self) -> Mapping[str, str]:
        """The attributes of the first, if there is one."""
        return self[0].attrib if self else {}

    def drop(self) -> None:
        """Takes each out of the tree."""
        for each in self:
            each.drop()
