"""Prints selectolax's matches and processor seconds as JSON: select_pages.py SELECTOR FILE..."""

import json
import sys
import time
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser


def count(pages: list[bytes], selector: str) -> int:
    return sum(len(LexborHTMLParser(page).css(selector)) for page in pages)


def main() -> None:
    selector, *paths = sys.argv[1:]
    pages = [Path(path).read_bytes().removeprefix(b"\xef\xbb\xbf") for path in paths]
    count(pages, selector)  # Warms the allocator, as the rounds before do for pleach.
    start = time.process_time()
    matches = count(pages, selector)
    print(json.dumps([matches, time.process_time() - start]))


if __name__ == "__main__":
    main()
