"""What `Selector.root` gives in place of an element of lxml."""

from __future__ import annotations

from .._native import Spot


class Element:
    """The few parts of an lxml element that spiders read. It cannot change the tree."""

    __slots__ = ("_spot", "base")

    def __init__(self, spot: Spot, base: str | None = None) -> None:
        self._spot = spot
        self.base = base

    @property
    def tag(self) -> str | None:
        """Its name, or None for a comment."""
        return self._spot.tag()

    @property
    def attrib(self) -> dict[str, str]:
        """A copy of its attributes."""
        return dict(self._spot.attributes())

    @property
    def text(self) -> str | None:
        """The text before its first child element."""
        return self._spot.text()

    def get(self, name: str, default: str | None = None) -> str | None:
        """The value of an attribute."""
        return self.attrib.get(name, default)

    def getparent(self) -> Element | None:
        """The element that holds it."""
        parent = self._spot.parent()
        return None if parent is None else type(self)(parent, self.base)

    def text_content(self) -> str:
        """All the text in it."""
        return str(self._spot.xpath("string()", {}, {})[0])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Element) and self._spot == other._spot

    def __repr__(self) -> str:
        return f"<pleach.parsel.Element {self.tag}>"
