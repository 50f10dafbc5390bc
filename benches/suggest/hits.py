"""Scores `pleach suggest` on the WCXB pages.

    python benches/suggest/hits.py PLEACH FOLDER lists|titles|sites|products

FOLDER holds `pages/` and `expected.jsonl.gz`. docs/suggest.md describes the measures.
"""

import gzip
import hashlib
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlparse

Json = dict[str, Any]
Verdicts = Iterator[tuple[Json, bool]]
PLEACH, FOLDER, MEASURE = sys.argv[1], Path(sys.argv[2]), sys.argv[3]


def run(page: Json, *words: str) -> list[Json]:
    file = FOLDER / "pages" / page["file"]
    command = [PLEACH, *words, "-q", "-f", "json", "--encoding", "utf-8", str(file)]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(done.stderr.decode())
    return [json.loads(line) for line in done.stdout.splitlines()]


def plain(text: object) -> str:
    """In lower case and without blanks."""
    return "".join(str(text or "").lower().split())


def read(page: Json, selector: str, field: str = "") -> list[str]:
    """A field of each record."""
    records = run(page, "select", selector, "--field", f"it={field}")
    return [plain(it["fields"]["it"]) for it in records]


def agree(found: list[str], real: list[str]) -> bool:
    """Whether each list has most of the other's records, or a part or a wrapper of them."""

    def covers(these: list[str], those: list[str]) -> bool:
        return 2 * sum(any(a and b and (a in b or b in a) for b in these) for a in those) > len(
            those
        )

    return covers(found, real) and covers(real, found)


def lists(pages: list[Json]) -> Verdicts:
    lines = Path(__file__).with_name("lists.tsv").read_text().splitlines()
    labels = dict(line.split("\t") for line in lines if not line.startswith("#"))
    for page in pages:
        if (label := labels.get(page["file"][:4], "none")) != "none":
            real = read(page, label)
            yield (
                page,
                any(agree(read(page, it["selector"]), real) for it in run(page, "suggest")[:3]),
            )


def same_site(pages: list[Json], types: set[str]) -> list[list[Json]]:
    groups = defaultdict(list)
    for page in pages:
        if page["type"] in types:
            groups[urlparse(page["url"]).netloc, page["type"]].append(page)
    return [group for group in groups.values() if len(group) > 1]


def titles(pages: list[Json]) -> Verdicts:
    for first, *others in same_site(pages, {"product", "article", "documentation", "forum"}):
        for guess in run(first, "suggest", "-e", f"title={first['title'] or '?'}")[:1]:
            for page in others:
                found = read(page, guess["selector"], guess["fields"]["title"])
                yield page, agree(found, [plain(page["title"])])


def sites(pages: list[Json]) -> Verdicts:
    for first, *others in same_site(pages, {"collection", "listing"}):
        for guess in run(first, "suggest")[:1]:
            for page in others:
                found = read(page, guess["selector"])
                own = run(page, "suggest")[:3]
                yield page, any(agree(found, read(page, it["selector"])) for it in own)


def declared(page: Json) -> dict[str, str]:
    """The name, price, brand and SKU of the product that a page declares."""
    file = FOLDER / "pages" / page["file"]
    command = [PLEACH, "data", "-q", "--type", "Product", "--encoding", "utf-8", str(file)]
    lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
    item = json.loads(lines[0])["item"] if lines else {}

    def inner(key: str, part: str) -> object:
        value = item.get(key)
        value = value[0] if isinstance(value, list) and value else value
        return value.get(part) if isinstance(value, dict) else value

    facts = {key: inner(key, "name") for key in ("name", "brand", "sku")}
    return {key: str(it) for key, it in (facts | {"price": inner("offers", "price")}).items() if it}


def is_same(found: str, real: str) -> bool:
    try:
        return float(found) == float(real)
    except ValueError:
        return agree([found], [plain(real)])


def products(pages: list[Json]) -> Verdicts:
    for first, *others in same_site(pages, {"product"}):
        labelled = [(page, declared(page)) for page in others]
        for name, value in declared(first).items():
            for guess in run(first, "suggest", "-e", f"{name}={value}")[:1]:
                for page, facts in (it for it in labelled if name in it[1]):
                    found = read(page, guess["selector"], guess["fields"][name])
                    yield page, len(found) == 1 and is_same(found[0], facts[name])


def main() -> None:
    with gzip.open(FOLDER / "expected.jsonl.gz") as file:
        pages = [json.loads(line) for line in file]
    tally: Counter[tuple[bool, bool]] = Counter()
    measures = {"lists": lists, "titles": titles, "sites": sites, "products": products}
    for page, is_right in measures[MEASURE](pages):
        is_aside = hashlib.sha256(urlparse(page["url"]).netloc.encode()).digest()[0] % 2 == 1
        tally[is_aside, is_right] += 1
        if not is_right:
            print("wrong:", page["file"], page["url"], flush=True)
    for is_aside, name in [(False, "development sites"), (True, "sites set aside")]:
        right = tally[is_aside, True]
        print(f"{name}: {right} of {right + tally[is_aside, False]}")


main()
