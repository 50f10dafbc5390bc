"""From keyword options to the library's opener."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, TypedDict

from pleach import _native
from pleach._rows import Row

StrPath = str | os.PathLike[str]
ROWS = "the rows in `extend`"


class Options(TypedDict, total=False):
    """The keyword options of `parse`, which describes them, and of the functions like it."""

    syntax: Literal["html", "xml", "sgml"] | None
    dtd: StrPath | None
    extend: StrPath | Row | Iterable[StrPath | Row]
    encoding: str | None
    fragment: bool
    context: str | None
    scripting: bool
    recover: bool | None
    namespaces: bool
    url: str | None
    limits: Mapping[str, int] | None
    catalogs: StrPath | Iterable[StrPath]
    allow_dirs: StrPath | Iterable[StrPath]


class Rows(NamedTuple):
    """A table or an extension. With TOML's text in it, a pickle needs no file."""

    name: str
    toml: str | None = None
    is_dtd_file: bool = False
    modified: int = 0


class Recipe(NamedTuple):
    """All that makes an opener, in a form that can be hashed and pickled."""

    syntax: str | None = None
    dtd: Rows | None = None
    extend: tuple[Rows, ...] = ()
    encoding: str | None = None
    fragment: bool = False
    context: str | None = None
    scripting: bool = False
    recover: bool | None = None
    namespaces: bool = True
    limits: tuple[tuple[str, int], ...] = ()
    catalogs: tuple[str, ...] = ()
    allow_dirs: tuple[str, ...] = ()
    statuses: tuple[int, ...] = ()
    html_key: str | None = None
    url_key: str | None = None


@lru_cache(maxsize=128)
def build(recipe: Recipe) -> _native.Opener:
    return _native.Opener(recipe)


_DEFAULT = build(Recipe())


def opener_for(options: Options) -> _native.Opener:
    return build(recipe_for(options)) if options else _DEFAULT


def recipe_for(options: Options) -> Recipe:
    if unknown := options.keys() - Options.__optional_keys__:
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"no option is named {min(unknown)!r}; there are {known}")
    syntax, dtd, recover = options.get("syntax"), options.get("dtd"), options.get("recover")
    return Recipe(
        None if syntax is None else str(syntax),
        None if dtd is None else _rows(dtd, is_extension=False),
        tuple(_extensions(options.get("extend"))),
        _label(encoding) if (encoding := options.get("encoding")) else None,
        bool(options.get("fragment")),
        options.get("context"),
        bool(options.get("scripting")),
        None if recover is None else bool(recover),
        bool(options.get("namespaces", True)),
        tuple((options.get("limits") or {}).items()),
        absolute(options.get("catalogs")),
        absolute(options.get("allow_dirs")),
    )


@lru_cache(maxsize=128)
def _label(encoding: str) -> str:
    """The name itself if the library knows it, and else Python's main name for that codec."""
    try:
        _native.parse(_native.Opener(Recipe(encoding=encoding)), b"", None, None)
    except ValueError:
        with suppress(LookupError):
            return codecs.lookup(encoding).name
    return encoding


def absolute(paths: StrPath | Iterable[StrPath] | None) -> tuple[str, ...]:
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    return tuple(map(os.path.abspath, paths)) if paths else ()


def _rows(word: StrPath, is_extension: bool) -> Rows:
    rows = Rows(*_native.find_rows(word, is_extension))
    # The time is a part of the key under which `build` keeps its opener.
    return rows._replace(modified=os.stat(word).st_mtime_ns) if rows.is_dtd_file else rows


def _extensions(given: StrPath | Row | Iterable[StrPath | Row] | None) -> Iterator[Rows]:
    if isinstance(given, str | os.PathLike | Row):
        given = [given]
    # Rows that stand together are added together, so each may name the others.
    for _, group in groupby(given or (), key=lambda each: isinstance(each, Row)):
        rows = ""
        for each in group:
            if isinstance(each, Row):
                rows += each._toml
            else:
                yield _rows(each, is_extension=True)
        if rows:
            yield Rows(ROWS, rows)
