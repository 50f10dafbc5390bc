"""What can go wrong, and where."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


def _located(message: str, file: str | None, line: int | None, column: int | None) -> str:
    if file is None:
        return message if line is None else f"line {line}, column {column}: {message}"
    return f"{file}: {message}" if line is None else f"{file}:{line}:{column}: {message}"


class Error(ValueError):
    """The base of pleach's exceptions. `file`, `line` and `column` are None where unknown."""

    def __init__(
        self,
        message: str,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return _located(self.message, self.file, self.line, self.column)


class ParseError(Error):
    """The input cannot be read, as XML that is not well formed or a damaged archive cannot."""


class LimitError(Error):
    """The input is past one of the `limits`."""


class SelectorError(Error):
    """A CSS selector or an XPath expression is wrong or unsupported."""


class TableError(Error):
    """A table, an extension or a row is wrong."""


class EditError(Error):
    """An edit cannot be made, or cannot be written back as source."""


class OutputError(Error):
    """A tree cannot be written in the format asked for."""


class ParseWarning(UserWarning):
    """A document may have been misread, or the parser repaired XML or left something out."""


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A repair that the parser made, or a breach of the table.

    `file` is that of an external entity, and None for the document itself.
    """

    code: str
    message: str
    line: int | None
    column: int | None
    file: str | None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        return _located(f"{self.message} [{self.code}]", self.file, self.line, self.column)
