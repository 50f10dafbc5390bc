"""Races `pleach.clean` against its peers, on whole pages and on single paragraphs: clean.py PAGES

Each is given the elements and attributes that nh3 allows by default, and removes other tags.
"""

import sys
import warnings
from functools import partial
from pathlib import Path

import nh3
from race import Entrants, race
from turbohtml import clean as turbohtml

import pleach

TAGS = frozenset(nh3.ALLOWED_TAGS)
ATTRIBUTES = {tag: frozenset(nh3.ALLOWED_ATTRIBUTES.get(tag, ())) for tag in TAGS}
PEERS: Entrants = {
    "turbohtml": turbohtml.Sanitizer(
        turbohtml.Policy(
            tags=TAGS,
            attributes=ATTRIBUTES,
            on_disallowed_tag=turbohtml.OnDisallowed.STRIP,
            remove_with_content=frozenset({"script", "style"}),
        )
    ).sanitize,
    "nh3": nh3.Cleaner().clean,
}


def decoded(texts: list[bytes]) -> list[str]:
    """New strings for each round, since a string remembers its UTF-8 once that is asked for."""
    return [text.decode() for text in texts]


def main() -> None:
    warnings.simplefilter("ignore", pleach.ParseWarning)
    pages = [path.read_bytes() for path in sorted(Path(sys.argv[1]).glob("*.html"))]
    parse = partial(pleach.parse, encoding="utf-8")
    paragraphs = [p.html.encode() for page in pages for p in parse(page).select("p")]
    same = pleach.Policy(None, allow=ATTRIBUTES, link_rel="noopener noreferrer")
    entrants: Entrants = {"pleach": same.clean, "by default": pleach.clean, **PEERS}
    for title, texts in ("pages", pages), ("paragraphs", paragraphs):
        race(title, entrants, partial(decoded, texts), sum(map(len, texts)))


if __name__ == "__main__":
    main()
