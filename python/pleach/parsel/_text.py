"""Tells a text's type, and searches it with a regular expression."""

from __future__ import annotations

import html
import json
import re
from html.entities import name2codepoint
from typing import Any

_DECLARATION = re.compile(r"[\s\ufeff]*<\?xml\s")
_CONTAINER = re.compile(r"\s*[\[{]")
_REFERENCE = re.compile(r"&(?:(?P<name>[a-zA-Z\d]+)|#\d+|#[xX][\da-fA-F]+)(?P<end>;?)")


def loaded(text: str | None) -> Any:
    """The value of a JSON text, or None if it is not one."""
    try:
        return json.loads(text or "")
    except ValueError:
        return None


def type_of(text: str) -> tuple[str, Any]:
    """The type that a text shows, with its value if that is "json"."""
    value = loaded(text) if _CONTAINER.match(text) else None
    if value is not None:
        return "json", value
    return ("xml" if _DECLARATION.match(text) else "html"), None


def search(pattern: str | re.Pattern[str], text: str, decodes: bool) -> list[str]:
    """The group `extract` of the first match or, without one, the groups of every match."""
    compiled = re.compile(pattern)
    if "extract" in compiled.groupindex:
        first = compiled.search(text)
        found = [] if first is None or first["extract"] is None else [first["extract"]]
    elif compiled.groups > 1:
        found = [group for groups in compiled.findall(text) for group in groups]
    else:
        found = compiled.findall(text)
    return [_REFERENCE.sub(_character, each) for each in found] if decodes else found


def _character(reference: re.Match[str]) -> str:
    """What parsel makes of a reference. It keeps the two that would change the markup."""
    name = reference["name"]
    if name is None:
        return html.unescape(reference[0])
    if name.lower() in ("lt", "amp"):
        return reference[0]
    code = name2codepoint.get(name) or name2codepoint.get(name.lower())
    if code is None:
        return "" if reference["end"] else reference[0]
    return chr(code)
