"""Pages out of a crawl."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pleach import _native
from pleach._errors import Error
from pleach._files import BinaryFile, opened
from pleach._native import Document
from pleach._options import Options, StrPath
from pleach._parse import parse_as, started

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, slots=True)
class Page:
    """A response that a crawler stored. Its `body` is free of chunks and compression."""

    url: str
    status: int
    date: str | None
    media_type: str
    charset: str | None
    truncated: bool
    body: bytes = field(repr=False)

    def parse(self, **options: Unpack[Options]) -> Document:
        """Parses the body, by the server's media type and charset unless the options say else."""
        options["url"] = options.get("url") or self.url
        options["encoding"] = options.get("encoding") or self.charset
        return parse_as(_native.choose(self.media_type, self.body), self.body, options)


def read_warc(
    source: StrPath | BinaryFile,
    *,
    media_types: str | Iterable[str] | None = ("text/html", "application/xhtml+xml", ""),
    max_size: int = 128 << 20,
    on_error: Callable[[Error], object] | None = None,
) -> Iterator[Page]:
    """Yields the pages of a WARC file, compressed or not, one at a time.

    `media_types` says which responses are wanted: "" is one with no type, and None is all. A record
    that is damaged, or has a body of over `max_size` bytes, raises an `Error`. If `on_error` is
    given, it is called with that error instead, and the records after it still follow.
    """
    if isinstance(media_types, str):
        media_types = [media_types]
    wanted = None if media_types is None else list(media_types)

    def pages() -> Generator[Page | None]:
        with opened(source) as (content, path):
            responses = _native.Responses(content, wanted, max_size)
            yield None
            while True:
                try:
                    fields = responses.read()
                except Error as error:
                    if on_error is None:
                        raise
                    error.file = path
                    on_error(error)
                    continue
                if fields is None:
                    return
                yield Page(**fields)

    return started(pages())
