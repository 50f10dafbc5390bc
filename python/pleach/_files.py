"""Opens what may be a path or a binary file."""

from __future__ import annotations

import io
import os
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Protocol

from pleach._errors import LimitError, ParseError
from pleach._options import StrPath


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes: ...


@contextmanager
def opened(source: StrPath | BinaryFile) -> Iterator[tuple[Callable[[int], bytes], str | None]]:
    """Gives its `read` method and its path. A file that the caller opened is left open."""
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(open(source, "rb", buffering=0))
        elif not hasattr(source, "read"):
            raise TypeError(f"expected a path or a binary file, not {type(source).__name__}")
        name = getattr(source, "name", None)
        path = os.fspath(name) if isinstance(name, str | os.PathLike) else None
        # On a pipe, `read` would wait until it has all that was asked for.
        read = partial(source.read1 if type(source) is io.BufferedReader else source.read)
        try:
            # The garbage collector cannot see what the library holds, so only this frame keeps it.
            yield weakref.proxy(read), path
        except (ParseError, LimitError) as error:
            error.file = path if error.file in (None, "<stdin>") else error.file
            raise
