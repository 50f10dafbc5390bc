"""From keyword options to a parser."""

from __future__ import annotations

import codecs
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, TypedDict

from pleach import _native
from pleach._errors import Error, ParseError, TableError
from pleach._rows import Row

StrPath = str | os.PathLike[str]
Choice = tuple[str, bool]
"""The type that a file is taken to have, and whether its faults are to be repaired."""

HTML: Choice = ("html", False)
ROWS = "the rows in `extend`"
_TABLES, _EXTENSIONS = _native.builtin_names()
# Where Python's name for an encoding is none of the web's.
_WEB_LABELS = {
    "cp874": "windows-874",
    "cp932": "shift_jis",
    "cp949": "euc-kr",
    "cp950": "big5",
    "iso2022-jp": "iso-2022-jp",
    "mac-cyrillic": "x-mac-cyrillic",
    "mac-roman": "macintosh",
    "utf-16-be": "utf-16be",
    "utf-16-le": "utf-16le",
    "utf-8-sig": "utf-8",
}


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
    """All that makes a parser, in a form that can be hashed and pickled."""

    file_type: str = "html"
    syntax: str | None = None
    dtd: Rows | None = None
    extend: tuple[Rows, ...] = ()
    encoding: str | None = None
    fragment: bool = False
    context: str | None = None
    scripting: bool = False
    recover: bool = False
    namespaces: bool = True
    limits: tuple[tuple[str, int], ...] = ()
    catalogs: tuple[str, ...] = ()
    allow_dirs: tuple[str, ...] = ()


@lru_cache(maxsize=128)
def build(recipe: Recipe) -> _native.Parser:
    try:
        return _native.Parser(recipe)
    except TableError as error:
        if error.file == ROWS:
            error.line = error.column = None
        raise


_DEFAULT = build(Recipe())


def parser_for(choice: Choice, options: Options) -> _native.Parser:
    """The options come before the choice that a file's name or content suggests."""
    if choice is HTML and not options:
        return _DEFAULT
    if unknown := options.keys() - Options.__optional_keys__:
        known = ", ".join(Options.__annotations__)
        raise TypeError(f"no option is named {min(unknown)!r}; there are {known}")

    file_type, recovers = choice
    if file_type == "warc":
        raise ParseError("this is a WARC file; read its pages with pleach.read_warc")
    syntax: str | None = options.get("syntax")
    dtd, recover = options.get("dtd"), options.get("recover")
    fragment, context = bool(options.get("fragment")), options.get("context")
    if syntax is not None:
        if (syntax := str(syntax).lower()) not in ("html", "xml", "sgml"):
            raise Error(f"no syntax is named {syntax!r}; there are html, xml, sgml")
        file_type, recovers = "ofx" if (file_type, syntax) == ("ofx", "sgml") else syntax, False
    elif recovers and (fragment or context):
        file_type, recovers = HTML
    return build(
        Recipe(
            file_type,
            syntax,
            None if dtd is None else _table(os.fspath(dtd)),
            tuple(_extensions(options.get("extend"))),
            _web_label(encoding) if (encoding := options.get("encoding")) else None,
            fragment,
            context,
            bool(options.get("scripting")),
            recovers if recover is None else bool(recover),
            bool(options.get("namespaces", True)),
            tuple((options.get("limits") or {}).items()),
            absolute(options.get("catalogs")),
            absolute(options.get("allow_dirs")),
        )
    )


@lru_cache(maxsize=128)
def _web_label(encoding: str) -> str:
    """An encoding's label on the web, from that or from its name in Python, such as `latin-1`."""
    labels = [encoding]
    with suppress(LookupError):
        name = codecs.lookup(encoding).name.replace("_", "-")
        labels.append(_WEB_LABELS.get(name, name).replace("iso8859", "iso-8859"))
    for label in labels:
        with suppress(ParseError):
            _native.parse(_native.Parser(Recipe(encoding=label)), b"", None, None)
            return label
    raise ParseError(f"`{encoding}` is not an encoding of the web; decode the bytes yourself")


def absolute(paths: StrPath | Iterable[StrPath] | None) -> tuple[str, ...]:
    if isinstance(paths, str | os.PathLike):
        paths = [paths]
    return tuple(map(os.path.abspath, paths)) if paths else ()


def read_toml(path: str) -> str:
    with open(path, "rb") as file:
        data = file.read()
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        raise TableError("the file is not in UTF-8: save it as that", path) from None


def _is_name(word: str, builtin: list[str]) -> bool:
    """Whether it is a built-in name, or else a bare word that names no file."""
    return word.lower() in builtin or not (set(word) & set("./\\") or os.path.exists(word))


def _table(word: str) -> Rows:
    if word.lower() in _EXTENSIONS:
        raise TableError(f"`{word}` is an extension; use extend=[{word!r}]")
    if _is_name(word, _TABLES):
        return Rows(word)
    if word.lower().endswith(".toml"):
        return Rows(word, read_toml(word))
    return Rows(os.path.abspath(word), is_dtd_file=True, modified=os.stat(word).st_mtime_ns)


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
                yield _extension(os.fspath(each))
        if rows:
            yield Rows(ROWS, rows)


def _extension(word: str) -> Rows:
    if word.lower() in _TABLES:
        raise TableError(f"`{word}` is a whole table; use dtd={word!r}")
    return Rows(word) if _is_name(word, _EXTENSIONS) else Rows(word, read_toml(word))
