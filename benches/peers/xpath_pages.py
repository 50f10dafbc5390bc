"""Prints a peer's results and processor seconds as JSON: xpath_pages.py PEER LIST FILE..."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import turbohtml
from lxml import etree


def turbohtml_root(page: bytes) -> Any:
    return turbohtml.parse(page.decode("utf-8-sig")).root


def lxml_root(page: bytes) -> Any:
    return etree.fromstring(page, etree.HTMLParser(encoding="utf-8"))


PEERS: dict[str, tuple[Callable[[bytes], Any], Callable[..., Any]]] = {
    "turbohtml": (turbohtml_root, turbohtml.XPath),
    "lxml": (lxml_root, etree.XPath),
}


def main() -> None:
    peer, listing, *paths = sys.argv[1:]
    parse, compile_xpath = PEERS[peer]
    lines = Path(listing).read_text(encoding="utf-8").splitlines()
    expressions = [compile_xpath(line, smart_strings=False) for line in lines]
    results, seconds = 0, 0.0
    for path in paths:
        root = parse(Path(path).read_bytes())
        start = time.process_time()
        values = [expression(root) for expression in expressions]
        seconds += time.process_time() - start
        results += sum(len(value) if isinstance(value, list) else 1 for value in values)
    print(json.dumps([results, seconds]))


if __name__ == "__main__":
    main()
