"""Races the Python package against its peers, each job with its parse: race.py PAGES [JOB...]

The entrants take turns, and each one's best round counts. Times are the processor's, but for the
job `threads`, which goes by the clock and needs two idle cores.
"""

import gc
import hashlib
import sys
import tempfile
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import frostwork
import lxml.etree
import lxml.html
import turbohtml
from bs4 import BeautifulSoup, XMLParsedAsHTMLWarning
from lxml.cssselect import CSSSelector
from selectolax.lexbor import LexborHTMLParser

import pleach
import pleach.soup

ROUNDS = 15
COPIES = 4
LXML_LINKS = CSSSelector("a[href]")
LXML_HREFS = lxml.etree.XPath("//a/@href", smart_strings=False)
LXML_PARSER = lxml.html.HTMLParser(encoding="utf-8")

Entrants = Mapping[str, Callable[[Any], object]]


def lxml_parse(page: str | bytes) -> Any:
    # lxml refuses a string that has an XML declaration.
    is_refused = isinstance(page, str) and "<?xml" in page[:9]
    return lxml.etree.fromstring(str(page).encode() if is_refused else page, LXML_PARSER)


PARSE: Entrants = {
    "pleach": pleach.parse,
    "turbohtml": turbohtml.parse,
    "selectolax": LexborHTMLParser,
    "lxml": lxml_parse,
}
ON_BYTES: Mapping[str, Entrants] = {
    "bytes": PARSE,
    "css": {
        "pleach": lambda page: [a["href"] for a in pleach.parse(page).select("a[href]")],
        "turbohtml": lambda page: [a.attr("href") for a in turbohtml.parse(page).select("a[href]")],
        "selectolax": lambda page: [a.attrs["href"] for a in LexborHTMLParser(page).css("a[href]")],
        "lxml": lambda page: [a.get("href") for a in LXML_LINKS(lxml_parse(page))],
        "frostwork": lambda page: frostwork.extract(page, ["a::attr(href)"])[0],
    },
    "xpath": {
        "pleach": lambda page: pleach.parse(page).xpath("//a/@href"),
        "turbohtml": lambda page: turbohtml.parse(page).xpath("//a/@href"),
        "lxml": lambda page: LXML_HREFS(lxml_parse(page)),
        "frostwork": lambda page: frostwork.extract(page, ["//a/@href"])[0],
    },
    "walk": {
        "pleach": lambda page: [each.name for each in pleach.parse(page).elements()],
        "turbohtml": lambda page: [each.tag for each in turbohtml.parse(page).iter_elements()],
        "selectolax": lambda page: [each.tag for each in LexborHTMLParser(page).css("*")],
        "lxml": lambda page: [each.tag for each in lxml_parse(page).iter("*")],
    },
    "markdown": {
        "pleach": lambda page: pleach.parse(page).markdown,
        "turbohtml": lambda page: turbohtml.parse(page).to_markdown(),
    },
}


def race(
    title: str,
    entrants: Entrants,
    inputs: Callable[[], Iterable[Any]],
    size: int,
    rounds: int = ROUNDS,
    clock: Callable[[], float] = time.process_time,
) -> None:
    """Prints each one's speed, how many things it found, and the first one's lead over it."""
    best, found = dict.fromkeys(entrants, float("inf")), dict.fromkeys(entrants, 0)
    for _ in range(rounds):
        for name, job in entrants.items():
            fresh, found[name] = list(inputs()), 0
            gc.collect()
            start = clock()
            for each in fresh:
                result = job(each)
                found[name] += len(result) if isinstance(result, list) else 0
                del result
            best[name] = min(best[name], clock() - start)
    print(f"\n{title}")
    for name, seconds in best.items():
        lead, count = seconds / next(iter(best.values())), found[name] or ""
        print(f"  {name:<12}{size / seconds / 1e6:8.1f} MB/s{lead:8.2f}x{count:>10}", flush=True)


def write_feed(path: Path) -> None:
    words = ["Assam", "green", "first flush", "smoky", "loose", "thé", "malty"]
    with path.open("w", encoding="utf-8") as feed:
        feed.write('<?xml version="1.0" encoding="UTF-8"?>\n<feed>\n')
        for n in range(50_000):
            about = [words[(n // step + step) % len(words)] for step in range(1, 13 + n % 20)]
            feed.write(
                f'  <item id="{n}" stock="{n % 90}">\n'
                f"    <title>{about[0]} &amp; {about[6]}, no. {n}</title>\n"
                f'    <link href="https://example.com/teas/{n}"/>\n'
                f"    <description>{' '.join(about)}</description>\n"
                f'    <price currency="EUR">{n % 40}.{n % 100:02}</price>\n'
                f"    <tags><tag>{about[1]}</tag><tag>{about[2]}</tag></tags>\n  </item>\n"
            )
        feed.write("</feed>\n")


def pleach_records(path: Path) -> Iterator[object]:
    for item in pleach.iterparse(path, "item"):
        yield item.record(id="@id", title="title::raw", price="price::raw")


def pleach_items(path: Path) -> Iterator[object]:
    for item in pleach.iterparse(path, "item"):
        title, price = item.select_one("title"), item.select_one("price")
        if title and price:
            yield {"id": item.get("id"), "title": title.text, "price": price.text}


def lxml_items(path: Path) -> Iterator[object]:
    for _, item in lxml.etree.iterparse(path, tag="item"):
        title, price = item.findtext("title"), item.findtext("price")
        yield {"id": item.get("id"), "title": title, "price": price}
        item.clear()
        while item.getprevious() is not None:
            del item.getparent()[0]


def drain(rows: Callable[[Path], Iterator[object]], path: Path) -> None:
    deque(rows(path), maxlen=0)


def race_feed() -> None:
    readers = {"pleach": pleach_items, "by record": pleach_records, "lxml": lxml_items}
    with tempfile.TemporaryDirectory() as folder:
        write_feed(feed := Path(folder, "feed.xml"))
        assert list(pleach_items(feed)) == list(pleach_records(feed)) == list(lxml_items(feed))
        entrants = {name: partial(drain, rows) for name, rows in readers.items()}
        race("iterparse", entrants, lambda: [feed], feed.stat().st_size)


def on_threads(count: int, job: Callable[[bytes], object], pages: Sequence[bytes]) -> None:
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(lambda _: deque(map(job, pages), maxlen=0), range(COPIES)))


def race_threads(pages: Sequence[bytes]) -> None:
    """SHA-512 runs without the GIL, so its gain is the most that the machine has to give."""
    size = COPIES * sum(map(len, pages))
    for name, job in {"pleach": ON_BYTES["xpath"]["pleach"], "SHA-512": hashlib.sha512}.items():
        entrants = {"two": partial(on_threads, 2, job), "one": partial(on_threads, 1, job)}
        race(f"threads: {name}", entrants, lambda: [pages], size, clock=time.monotonic)


def main() -> None:
    warnings.simplefilter("ignore", XMLParsedAsHTMLWarning)
    pages = [path.read_bytes() for path in sorted(Path(sys.argv[1]).glob("*.html"))]
    size, few = sum(map(len, pages)), pages[::5]
    soups = {name: partial(BeautifulSoup, features=name) for name in ("pleach", "lxml")}
    jobs: dict[str, Callable[[], None]] = {
        # New strings in each round, since a string remembers its UTF-8 once that is asked for.
        "str": partial(race, "str", PARSE, lambda: (page.decode() for page in pages), size),
        **{job: partial(race, job, all, lambda: pages, size) for job, all in ON_BYTES.items()},
        "iterparse": race_feed,
        "soup": partial(race, "soup", soups, lambda: few, sum(map(len, few)), rounds=5),
        "threads": partial(race_threads, pages),
    }
    for name in sys.argv[2:] or jobs:
        jobs[name]()


if __name__ == "__main__":
    main()
