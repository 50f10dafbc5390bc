"""Pages out of crawls, mails, logs, books and folders."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pleach import _native
from pleach._errors import Error, ParseWarning
from pleach._files import BinaryFile, opened
from pleach._native import Document
from pleach._options import Options, Recipe, StrPath, build
from pleach._parse import parse_with, started

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, slots=True)
class Page:
    """A document out of a file. Its `body` is free of chunks, compression and transfer encodings.

    `part` says where in a mail, a log, JSON Lines or a book it stands. What its file does not say
    of it is None.
    """

    url: str | None
    status: int | None
    date: str | None
    media_type: str
    charset: str | None
    truncated: bool
    body: bytes = field(repr=False)
    file: str | None = None
    part: str | None = None

    def parse(self, **options: Unpack[Options]) -> Document:
        """Parses the body, by the server's media type and charset unless the options say else."""
        options["url"] = options.get("url") or self.url
        if self.truncated:
            warnings.warn("the crawler stored only its start", ParseWarning, stacklevel=2)
        is_whole_file = self.url is None and self.part is None and self.file is not None
        clue = self.file if is_whole_file else (self.media_type, self.charset)
        return parse_with(self.body, options, clue)


def read_pages(
    source: StrPath | BinaryFile,
    *,
    glob: str | Iterable[str] = (),
    syntax: Literal["html", "xml", "sgml"] | None = None,
    statuses: Iterable[int] = (),
    html_key: str | None = None,
    url_key: str | None = None,
    max_size: int | None = None,
    on_error: Callable[[Error], object] | None = None,
) -> Iterator[Page]:
    """Yields the documents that the command would read from a file or a folder, one at a time.

    A file is one document, or a WARC file, a mail, an MHTML page, a HAR log, JSON Lines or an EPUB.
    The keywords are the command's flags of the same names. A page that cannot be read raises an
    `Error`. If `on_error` is given, it is called with that error instead, and the rest follow.
    """
    limits = () if max_size is None else (("size", max_size),)
    opener = build(
        Recipe(syntax, limits=limits, statuses=tuple(statuses), html_key=html_key, url_key=url_key)
    )

    def pages() -> Generator[Page | None]:
        if not (isinstance(source, str | os.PathLike) and os.path.isdir(source)):
            with opened(source) as (read, path):
                content = _native.OpenFile(opener, read, path)
                yield None
                yield from _drain(content, path, on_error)
            return
        files = _native.list_folder(source, [glob] if isinstance(glob, str) else list(glob))
        yield None
        for file in files:
            with opened(file) as (read, path):
                try:
                    content = _native.OpenFile(opener, read, path)
                except Error as error:
                    if on_error is None:
                        raise
                    on_error(error)
                    continue
                yield from _drain(content, path, on_error)

    return started(pages())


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
        with opened(source) as (read, path):
            responses = _native.Responses(read, wanted, max_size)
            yield None
            yield from _drain(responses, path, on_error)

    return started(pages())


def _drain(
    content: _native.OpenFile | _native.Responses,
    path: str | None,
    on_error: Callable[[Error], object] | None,
) -> Iterator[Page]:
    while True:
        try:
            fields = content.read()
        except Error as error:
            if on_error is None:
                raise
            error.file = path
            on_error(error)
            continue
        if fields is None:
            return
        yield Page(**fields, file=path)
