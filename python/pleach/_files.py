"""Opens what may be a path or a binary file."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Protocol

from pleach import _native
from pleach._errors import LimitError, ParseError
from pleach._options import StrPath


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


@contextmanager
def opened(source: StrPath | BinaryFile) -> Iterator[tuple[_native.Input, str | None]]:
    """Gives its content and its path. A file that the caller opened is left open."""
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(open(source, "rb", buffering=0))
        elif not hasattr(source, "read"):
            raise TypeError(f"expected a path or a binary file, not {type(source).__name__}")
        name = getattr(source, "name", None)
        path = os.fspath(name) if isinstance(name, str | os.PathLike) else None
        # On a pipe, `read` would wait until it has all that was asked for.
        read = source.read1 if type(source) is io.BufferedReader else source.read
        try:
            yield _native.Input(read, path), path
        except (ParseError, LimitError) as error:
            error.file = error.file or path
            raise
