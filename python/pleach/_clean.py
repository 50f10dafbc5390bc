"""Makes untrusted HTML safe to show."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple, TypedDict

from pleach import _native
from pleach._errors import TableError
from pleach._native import Document, Node
from pleach._options import Options, StrPath
from pleach._parse import Data, parse
from pleach._rows import Row, _toml

if TYPE_CHECKING:
    from typing_extensions import Unpack

_KEYWORDS = "the keywords of the policy"
_Attributes = Iterable[str | Mapping[str, object]]
_Layers = tuple[tuple[str, str | None], ...]


class PolicyOptions(TypedDict, total=False):
    """The keywords of `Policy`, which describes them, and of `clean`."""

    allow: Mapping[str, _Attributes] | Iterable[str | Row]
    svg: bool
    escape: bool
    unwrap: Iterable[str]
    drop: Iterable[str]
    drop_attributes: Iterable[str]
    others: Literal["unwrap", "drop", "escape"]
    schemes: Iterable[str]
    relative_urls: bool
    data_images: bool
    remote_images: bool
    link_rel: str
    id_prefix: str
    style_properties: Iterable[str]
    linkify: bool
    declare_encoding: bool


class Removal(NamedTuple):
    """One thing that a policy took out, and where it started in the input."""

    what: Literal["element", "tags", "escaped", "attribute", "value", "comment"]
    element: str | None
    attribute: str | None
    line: int | None
    column: int | None


class Policy:
    """What HTML may stay. It is compiled once, serves any number of threads, and can be pickled.

    `extends` is "prose", "comment", "email", "standard", a table file, another policy, or None to
    start from nothing.

    Options:
        allow: More elements: names, `Row`s, or a dict from each name to its attributes, in which
            "*" stands for every element.
        svg: Whether to keep drawings too.
        escape: Whether to show the tags that are not allowed as text.
        The rest are the keys of a table file's `[clean]` section.

    Raises:
        TableError: If the policy has a mistake, or allows what no policy may.

    >>> Policy(None, allow={"b": [], "a": ["href"]}).clean("<a href=/x id=y><i>Tea</i></a>")
    '<a href="/x">Tea</a>'
    """

    __slots__ = ("_cleaner", "_layers")
    _layers: _Layers

    def __init__(
        self, extends: Policy | StrPath | None = "prose", **options: Unpack[PolicyOptions]
    ) -> None:
        below = extends._layers if isinstance(extends, Policy) else _named(extends)
        self.__setstate__((below + _layers_of(options),))

    def __getstate__(self) -> tuple[_Layers]:
        return (self._layers,)

    def __setstate__(self, state: tuple[_Layers]) -> None:
        (self._layers,) = state
        self._cleaner = _compile(self._layers)

    def clean(
        self,
        html: Node | Data,
        *,
        document: bool = False,
        base: str | None = None,
        **options: Unpack[Options],
    ) -> str:
        """Cleans HTML as the content of a `div`, or with `document` as a whole page.

        `html` is what `parse` takes, with its options, or else a tree or a node of one. `base`
        makes URLs absolute, as if the HTML had come from there.
        """
        if isinstance(html, str) and not (document or options) and base is None:
            return self._cleaner.clean_text(html)
        return self._cleaner.clean(_tree(html, document, options), base)

    def clean_and_list(
        self,
        html: Document | Data,
        *,
        document: bool = False,
        base: str | None = None,
        **options: Unpack[Options],
    ) -> tuple[str, list[Removal]]:
        """As `clean`, with the list of what was removed."""
        if not isinstance(tree := _tree(html, document, options), Document):
            raise TypeError("the list is made for a whole document, not for one of its nodes")
        cleaned, removals = self._cleaner.clean_and_list(tree, base)
        return cleaned, [Removal._make(each) for each in removals]


def clean(
    html: Node | Data,
    policy: Policy | StrPath | None = "prose",
    *,
    document: bool = False,
    base: str | None = None,
    **options: Unpack[PolicyOptions],
) -> str:
    """Makes untrusted HTML safe to show. It is short for `Policy(policy, ...).clean(html, ...)`.

    >>> clean("<p onclick=f()>Hot <font>tea</font><script>f()</script>")
    '<p>Hot tea</p>'
    """
    if not options and isinstance(policy, str) and policy.isalpha():
        policy = _builtin(policy)
    elif options or not isinstance(policy, Policy):
        policy = Policy(policy, **options)
    return policy.clean(html, document=document, base=base)


@lru_cache(maxsize=16)
def _builtin(name: str) -> Policy:
    return Policy(name)


def _tree(html: Node | Data, document: bool, options: Options) -> Node:
    if isinstance(html, Node):
        if options:
            raise TypeError(f"the document is parsed already, so {min(options)!r} is of no use")
        return html
    # Untrusted text must not choose its own syntax, as it could by starting with `<?xml`.
    given: Options = {"syntax": "html"} if options.get("dtd") is None else {}
    if not (document or options.get("fragment")):
        given["context"] = _native.Cleaner.CONTEXT
    return parse(html, **(given | options))


@lru_cache(maxsize=64)
def _compile(layers: _Layers) -> _native.Cleaner:
    try:
        return _native.Cleaner(layers)
    except TableError as error:
        if error.file == _KEYWORDS:
            error.line = error.column = None
        raise


def _named(policy: StrPath | None) -> _Layers:
    """A bare word is a built-in name, so that no file in the current folder can stand in for it."""
    if policy is None:
        return ()
    if isinstance(policy, str) and (policy.isalpha() or not policy):
        return ((policy, None),)
    return ((os.fspath(policy), _native.read_toml(os.fspath(policy))),)


def _layers_of(options: PolicyOptions) -> _Layers:
    if not options:
        return ()
    if unknown := options.keys() - PolicyOptions.__optional_keys__:
        known = ", ".join(PolicyOptions.__annotations__)
        raise TypeError(f"no option is named {min(unknown)!r}; there are {known}")
    section: dict[str, object] = dict(options)
    drawings: _Layers = (("svg", None),) if section.pop("svg", False) else ()
    if section.pop("escape", False):
        section["others"] = "escape"
    section.pop("allow", None)
    text = f"clean = {_toml({key: _listed(value) for key, value in section.items()})}\n"
    return (*drawings, (_KEYWORDS, text + _rows(options.get("allow", ()))))


def _rows(allow: Mapping[str, _Attributes] | Iterable[str | Row]) -> str:
    if not isinstance(allow, Mapping):
        given = [allow] if isinstance(allow, str | Row) else allow
        return "".join((each if isinstance(each, Row) else Row(each))._toml for each in given)
    rows = {name: _listed([own] if isinstance(own, str) else own) for name, own in allow.items()}
    text = f"global_attributes = {_toml(rows.pop('*', []))}\n"
    return text + "".join(Row(name, add_attributes=own)._toml for name, own in rows.items())


def _listed(value: object) -> object:
    """A set, or any other collection, as the list that TOML needs."""
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        return list(value)
    return value
