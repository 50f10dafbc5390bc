"""Scores `pleach suggest` on the WCXB pages.

    python benches/suggest/hits.py PLEACH FOLDER lists|titles|sites

FOLDER holds `pages/` and `expected.jsonl.gz`. docs/suggest.md describes the three measures.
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


def read(page: Json, selector: str, field: str = "") -> list[str]:
    """A field of each record, in lower case and without blanks."""
    records = run(page, "select", selector, "--field", f"it={field}")
    return ["".join(str(it["fields"]["it"] or "").lower().split()) for it in records]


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
                yield page, agree(found, ["".join((page["title"] or "").lower().split())])


def sites(pages: list[Json]) -> Verdicts:
    for first, *others in same_site(pages, {"collection", "listing"}):
        for guess in run(first, "suggest")[:1]:
            for page in others:
                found = read(page, guess["selector"])
                own = run(page, "suggest")[:3]
                yield page, any(agree(found, read(page, it["selector"])) for it in own)


def main() -> None:
    with gzip.open(FOLDER / "expected.jsonl.gz") as file:
        pages = [json.loads(line) for line in file]
    tally: Counter[tuple[bool, bool]] = Counter()
    for page, is_right in {"lists": lists, "titles": titles, "sites": sites}[MEASURE](pages):
        is_aside = hashlib.sha256(urlparse(page["url"]).netloc.encode()).digest()[0] % 2 == 1
        tally[is_aside, is_right] += 1
        if not is_right:
            print("wrong:", page["file"], page["url"], flush=True)
    for is_aside, name in [(False, "development sites"), (True, "sites set aside")]:
        right = tally[is_aside, True]
        print(f"{name}: {right} of {right + tally[is_aside, False]}")


main()
