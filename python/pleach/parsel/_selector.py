"""A document, a node in one, or a value that a query has found."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from re import Pattern
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from .._native import Spot
from . import _text
from ._element import Element
from ._list import SelectorList

if TYPE_CHECKING:
    from typing_extensions import Self

NOT_SET: Any = object()

_SHOWN = 40
_EXSLT = {"re": "http://exslt.org/regular-expressions", "set": "http://exslt.org/sets"}
_STATE = ("_value", "_own_namespaces", "_namespaces", "_base_url")


class CannotRemoveElementWithoutRoot(Exception):
    """A text, an attribute or a computed value cannot be dropped."""


class CannotRemoveElementWithoutParent(Exception):
    """The root element cannot be dropped."""


class CannotDropElementWithoutParent(CannotRemoveElementWithoutParent):
    """What `drop` raises for the root element."""


class Behaviour:
    """All that a selector does. It has no slots, so it can also be mixed into Scrapy's class."""

    if not TYPE_CHECKING:
        __slots__ = ()

    selectorlist_cls: ClassVar[Any] = SelectorList
    _element_cls: ClassVar[type[Element]] = Element
    # Whether results can be made without a call of `__init__`, which takes most of a query's time.
    _is_plain: ClassVar[bool] = False

    def __init_subclass__(cls, *, is_plain: bool = False, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls._is_plain = is_plain or (cls._is_plain and "__init__" not in vars(cls))

    def __init__(
        self,
        text: str | None = None,
        type: str | None = None,
        body: bytes | bytearray = b"",
        encoding: str = "utf-8",
        namespaces: Mapping[str, str] | None = None,
        root: Any = NOT_SET,
        base_url: str | None = None,
        _expr: str | None = None,
        huge_tree: bool = True,
    ) -> None:
        if type not in (None, "html", "xml", "json", "text"):
            raise ValueError(f"Invalid type: {type}")
        self._text, self._expr, self._base_url = text, _expr, base_url
        self.namespaces = {**_EXSLT, **(namespaces or {})}
        self._value: Any
        self.type: str
        if text is None and body:
            if not isinstance(body, bytes | bytearray):
                raise TypeError(f"body argument should be of type bytes, got {body.__class__}")
            self._read(body.decode(encoding, "replace").removeprefix("\ufeff"), type)
        elif text is not None:
            if root is not NOT_SET:
                warnings.warn("Selector got both text and root, and ignores root", stacklevel=2)
            if not isinstance(text, str):
                raise TypeError(f"text argument should be of type str, got {text.__class__}")
            self._read(text, type)
        elif root is NOT_SET:
            raise ValueError("Selector needs text, body, or root arguments")
        elif isinstance(root, Element):
            if type in ("json", "text"):
                raise ValueError(f"Selector got an element object as root, and {type!r} as type")
            self._value, self.type = root._spot, type or "html"
            self._base_url = base_url or root.base
        elif hasattr(root, "getroottree"):
            raise TypeError("pleach.parsel cannot search a tree of lxml: give it the text")
        else:
            self._value, self.type = root, type or "json"

    def _read(self, text: str, given: str | None) -> None:
        self.type, self._value = _text.type_of(text) if given is None else (given, text)
        if self.type in ("html", "xml"):
            self._value = Spot(text, self.type == "xml")
        elif given == "json":
            self._value = _text.loaded(text)

    @property
    def namespaces(self) -> dict[str, str]:
        """The prefixes that its queries may use."""
        # Results share their query's dict, until one of them may change it.
        if not self._own_namespaces:
            self.namespaces = dict(self._namespaces)
        return self._namespaces

    @namespaces.setter
    def namespaces(self, namespaces: dict[str, str]) -> None:
        self._namespaces: dict[str, str] = namespaces
        self._own_namespaces: bool = True

    @property
    def root(self) -> Any:
        """An `Element`, or the string, number, boolean or JSON value that it holds."""
        value = self._value
        return self._element_cls(value, self._base_url) if isinstance(value, Spot) else value

    def css(self, query: str) -> SelectorList[Self]:
        """The matches in and under it. A selector may end in `::text` or `::attr(NAME)`."""
        spot = self._spot("css")
        return self._results(() if spot is None else spot.css(query, self._namespaces), query)

    def xpath(
        self, query: str, namespaces: Mapping[str, str] | None = None, **variables: Any
    ) -> SelectorList[Self]:
        """The results of an XPath expression. Each other keyword sets a `$variable`."""
        spot = self._spot("xpath")
        if spot is None:
            is_itself = isinstance(self._value, str) and query.strip() == "."
            return self._results([self._value] if is_itself else (), query)
        bound = {**self._namespaces, **namespaces} if namespaces else self._namespaces
        return self._results(spot.xpath(query, bound, variables), query)

    def jmespath(self, query: str, **options: Any) -> SelectorList[Self]:
        """The results of a JMESPath query on the JSON that it holds. It needs the package `jmespath`."""
        data = self._value
        if isinstance(data, str | Spot):
            data = _text.loaded(data if isinstance(data, str) else data.text())
        found = __import__("jmespath").search(query, data, **options)
        values = found if isinstance(found, list) else [] if found is None else [found]
        results: SelectorList[Self] = self.selectorlist_cls(
            type(self)(text=each, type="text", _expr=query)
            if isinstance(each, str)
            else type(self)(root=each, _expr=query)
            for each in values
        )
        return results

    def _spot(self, language: str) -> Spot | None:
        """The node that queries start at. A value that a query has found has none."""
        if isinstance(self._value, Spot):
            return self._value
        if self.type == "json":
            raise ValueError(f"Cannot use {language} on a Selector of type 'json'")
        return Spot(str(self._value), False) if self.type == "text" else None

    def _results(self, values: Iterable[Any], query: str) -> SelectorList[Self]:
        cls, kind = type(self), "xml" if self.type == "xml" else "html"
        namespaces = dict(self._namespaces) if self._own_namespaces else self._namespaces
        results: SelectorList[Self] = self.selectorlist_cls()
        if not cls._is_plain:
            for value in values:
                root = self._element_cls(value, self._base_url) if type(value) is Spot else value
                results.append(cls(root=root, type=kind, namespaces=namespaces, _expr=query))
            return results
        new, add, base_url = object.__new__, results.append, self._base_url
        for value in values:
            result = new(cls)
            result._value, result.type, result._expr = value, kind, query
            result._namespaces, result._own_namespaces, result._base_url = (
                namespaces,
                False,
                base_url,
            )
            add(result)
        return results

    def get(self) -> Any:
        """An element's markup, or any other result as a string. JSON is given as it is."""
        value = self._value
        if type(value) is str or self.type in ("json", "text"):
            return value
        if isinstance(value, Spot):
            return value.markup()
        return str(int(value) if isinstance(value, bool) else value)

    extract = get

    def getall(self) -> list[str]:
        """What `get` gives, in a list."""
        return [self.get()]

    def re(self, regex: str | Pattern[str], replace_entities: bool = True) -> list[str]:
        """The groups of each match of a regular expression in what `get` gives."""
        return _text.search(regex, self.get(), replace_entities)

    def re_first(
        self, regex: str | Pattern[str], default: Any = None, replace_entities: bool = True
    ) -> Any:
        """The first string that `re` would give, or `default`."""
        return next(iter(self.re(regex, replace_entities)), default)

    @property
    def attrib(self) -> dict[str, str]:
        """A copy of an element's attributes."""
        return dict(self._value.attributes()) if isinstance(self._value, Spot) else {}

    def register_namespace(self, prefix: str, uri: str) -> None:
        """Binds a prefix for its queries, and for those on their results."""
        self.namespaces[prefix] = uri

    def remove_namespaces(self) -> None:
        """Puts it and all under it in no namespace, so that paths need no prefixes."""
        if isinstance(self._value, Spot):
            self._value.remove_namespaces()

    def drop(self) -> None:
        """Takes the element out of the tree, and leaves the text that follows it."""
        if not isinstance(self._value, Spot):
            raise CannotRemoveElementWithoutRoot(
                "select the element, and not its text or attribute"
            )
        if self._value.parent() is None:
            raise CannotDropElementWithoutParent("the element has no parent")
        self._value.drop()

    def __getstate__(self) -> NoReturn:
        raise TypeError("a Selector cannot be pickled")

    def __bool__(self) -> bool:
        return isinstance(self._value, Spot) or bool(self.get())

    def __str__(self) -> str:
        return str(self.get())

    def __repr__(self) -> str:
        data = str(self)
        shown = data if len(data) <= _SHOWN else data[: _SHOWN - 3] + "..."
        return f"<{type(self).__name__} query={self._expr!r} data={shown!r}>"


class Selector(Behaviour, is_plain=True):
    """HTML, XML or JSON to be searched, from `text` or from `body` and its `encoding`.

    `type` is "html", "xml", "json" or "text". By default the content decides. `huge_tree` is
    ignored.
    """

    __slots__ = (*_STATE, "__weakref__", "_expr", "_text", "type")
