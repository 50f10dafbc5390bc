"""Races `pleach.parsel` against parsel, and says how often they agree: parsel_race.py SHARED

Each job includes its parse. The entrants take turns, and each one's best processor time counts.
"""

import gc
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import parsel

import pleach.parsel

ROUNDS = 5
EXPRESSIONS_PER_PAGE = 10


def spider(page: Any) -> list[Any]:
    """What a spider usually asks of a page: a few values, its links, and a loop over rows."""
    return [
        page.css("title::text").get(),
        page.xpath("//meta[@name='description']/@content").get(),
        page.css("h1 ::text, h2 ::text").getall(),
        page.css("a::attr(href)").getall(),
        page.xpath("//p//text()").getall(),
        [(row.css("a::text").get(), row.xpath(".//a/@href").get()) for row in page.css("li")],
    ]


def race(title: str, job: Callable[[int, Any], object], pages: list[bytes]) -> None:
    best = dict.fromkeys((pleach.parsel, parsel), float("inf"))
    for _ in range(ROUNDS):
        for module in best:
            texts = [page.decode() for page in pages]
            gc.collect()
            start = time.process_time()
            for number, text in enumerate(texts):
                job(number, module.Selector(text, "html"))
            best[module] = min(best[module], time.process_time() - start)
    same = sum(
        job(number, parsel.Selector(text, "html"))
        == job(number, pleach.parsel.Selector(text, "html"))
        for number, text in enumerate(texts)
    )
    lead = best[parsel] / best[pleach.parsel]
    print(f"{title:<12}{lead:6.1f}x as fast, with equal results on {same} of {len(pages)} pages")


def main() -> None:
    shared = Path(sys.argv[1])
    pages = [path.read_bytes() for path in sorted(shared.glob("pages/utf8/*.html"))]
    paths = (shared / "xpath/spiders.txt").read_text(encoding="utf-8").splitlines()

    def real_paths(number: int, page: Any) -> list[Any]:
        places = range(number * EXPRESSIONS_PER_PAGE, (number + 1) * EXPRESSIONS_PER_PAGE)
        return [page.xpath(paths[place % len(paths)]).getall() for place in places]

    race("links", lambda _, page: page.css("a::attr(href)").getall(), pages)
    race("spider", lambda _, page: spider(page), pages)
    race("real paths", real_paths, pages)


if __name__ == "__main__":
    main()
