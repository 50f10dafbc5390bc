"""Checks that `pleach data` finds each item that extruct finds, and races the two on one core.

An item is known by its type and its name. The command's time includes its start, reading and
decompressing the files and writing JSON. extruct gets the pages in memory.

Usage: extruct_race.py PLEACH. It needs `pip install extruct`, and ends with status 1 if an item is missed.
"""

import gzip
import html
import json
import logging
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import extruct
from w3lib.html import get_base_url

SHARED = Path(__file__).resolve().parents[3] / "shared"
BASE = "https://page.test/"


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def unescape(text: str) -> str:
    """pleach decodes references once and extruct never, and some sites escape them twice."""
    return text if (plain := html.unescape(text)) == text else unescape(plain)


def base_of(page: bytes) -> str:
    """extruct reads no `<base>`, but leaves that to its caller."""
    return str(get_base_url(page.decode(errors="replace"), BASE))


def items(value: Any) -> Iterator[tuple[str, str]]:
    """The type of each item at any depth, with the letters of its name."""
    for each in as_list(value):
        if not isinstance(each, dict) or "@value" in each:
            continue
        name = each.get("name")
        letters = re.sub(r"\W", "", unescape(name)) if isinstance(name, str) else ""
        for kind in as_list(each.get("@type", [])):
            # The vocabulary's own URL names no type, and extruct shortens it to nothing.
            yield re.split("[/#:]", str(kind).strip("/ ").removesuffix("//schema.org"))[-1], letters
        for key, inner in each.items():
            yield from items(inner) if key != "@context" else ()


def seconds() -> float:
    """The processor time of this process and its children."""
    return sum(os.times()[:4])


def extract(page: bytes, base: str, syntaxes: list[str]) -> Any:
    return extruct.extract(page, base, "utf-8", syntaxes, errors="ignore", uniform=True)


def main() -> None:
    logging.disable()
    files = sorted(file for name in ("articles", "news") for file in SHARED.glob(f"{name}/pages/*"))
    pages = [gzip.decompress(file.read_bytes()) for file in files]
    bases = {page: base_of(page) for page in pages}
    start = seconds()
    command = [sys.argv[1], "data", "--quiet", "--jobs=1", "--encoding=utf-8", f"--base={BASE}"]
    printed = subprocess.check_output([*command, *files])
    middle = seconds()
    theirs = [extract(page, bases[page], ["json-ld", "microdata", "opengraph"]) for page in pages]
    end = seconds()
    total = missed = 0
    for file, page, line, found in zip(files, pages, printed.splitlines(), theirs, strict=True):
        # extruct's RDFa is slow, so it stays out of the race and runs only where there is some.
        rdfa = extract(page, bases[page], ["rdfa"]) if b"typeof=" in page else {}
        wanted = Counter(items({**found, "opengraph": [], **rdfa}))
        ours = Counter(items(json.loads(line)["items"]))
        # extruct gives no name for a reference or in RDFa, so there any item of the type will do.
        ours.update((kind, "") for kind, name in list(ours.elements()) if name)
        total, missed = total + wanted.total(), missed + (wanted - ours).total()
        if wanted - ours:
            print(file.name, *(wanted - ours))
    print(f"{len(pages)} pages: pleach misses {missed} of extruct's {total} items")
    print(f"pleach {middle - start:.1f} s, extruct without RDFa {end - middle:.1f} s")
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
