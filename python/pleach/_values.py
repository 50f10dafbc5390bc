"""The small types that nodes give and take."""

from __future__ import annotations

from collections.abc import MutableMapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pleach._native import Node


class Markup(str):
    """HTML or XML that you trust. An edit parses it, and takes a plain str as text."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


class Attributes(dict[str, str]):
    """An element's attributes as they were when asked for. A change is made in the element too."""

    __slots__ = ("_element",)
    _element: Node

    def __setitem__(self, name: str, value: str) -> None:
        if element := getattr(self, "_element", None):
            element[name] = value
        super().__setitem__(name, value)

    def __delitem__(self, name: str) -> None:
        super().__delitem__(name)
        if (element := getattr(self, "_element", None)) and name in element:
            del element[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)

    # A dict's own methods would pass by the two above.
    if not TYPE_CHECKING:
        clear = MutableMapping.clear
        popitem = MutableMapping.popitem
        setdefault = MutableMapping.setdefault
        update = MutableMapping.update

        def pop(self, name, *default):
            if name not in self:
                return super().pop(name, *default)
            value = self[name]
            del self[name]
            return value

        def __ior__(self, other):
            self.update(other)
            return self
