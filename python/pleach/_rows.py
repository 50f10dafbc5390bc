"""Rows of a table, written in Python."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence


class Row:
    """Teaches the parser an element, when given in `extend`.

    The keywords are the keys of a row in a table file: `content`, `attributes`, `parents`, `kind`,
    `htext`, `like` and the rest. They are checked when the row is first used.

    >>> Row("icon", content="empty", attributes=["name"])
    Row('icon', content='empty', attributes=['name'])
    """

    __slots__ = ("_keys", "_name", "_toml")

    def __init__(self, name: str, /, **keys: object) -> None:
        self._name, self._keys = name, keys
        lines = [f"{_toml(key)} = {_toml(value)}\n" for key, value in keys.items()]
        self._toml = f"[element.{_toml(name)}]\n" + "".join(lines)

    def __repr__(self) -> str:
        keys = "".join(f", {key}={value!r}" for key, value in self._keys.items())
        return f"Row({self._name!r}{keys})"


def _toml(value: object) -> str:
    if isinstance(value, str | int):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(it)}" for key, it in value.items()) + "}"
    if isinstance(value, Sequence):
        return "[" + ", ".join(map(_toml, value)) + "]"
    raise TypeError(f"a row holds strings, numbers, booleans, lists and dicts, not {value!r}")
