"""Races `pleach article` on one core against trafilatura and resiliparse, in processor time.

The command's time includes its start, reading the files and writing JSON. The peers get the pages
in memory.
"""

import resource
import subprocess
import time
from collections.abc import Callable

import corpus
import trafilatura
from resiliparse.extract.html2text import extract_plain_text

ROUNDS = 3


def seconds(work: Callable[[], object]) -> float:
    """The processor time of this process and its children."""

    def now() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = now()
    work()
    return now() - start


def main() -> None:
    files = sorted((corpus.FOLDER.parent / "pages/utf8").glob("*.html"))
    pages = [file.read_text(encoding="utf-8") for file in files]
    command = [
        corpus.command(),
        "article",
        "--quiet",
        "--jobs=1",
        "--encoding=utf-8",
        *map(str, files),
    ]
    runners: dict[str, Callable[[], object]] = {
        "pleach article": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        "resiliparse": lambda: [extract_plain_text(page, main_content=True) for page in pages],
        "trafilatura, text alone": lambda: [trafilatura.extract(page) for page in pages],
    }
    # They take turns, so that the machine's moods hit all alike.
    rounds = [[seconds(run) for run in runners.values()] for _ in range(ROUNDS)]
    best = [min(times) for times in zip(*rounds, strict=True)]
    print(f"{len(pages)} pages, best of {ROUNDS}")
    for name, taken in zip(runners, best, strict=True):
        print(f"  {name:<24} {len(pages) / taken:6.0f} pages/s {taken / best[0]:6.1f}x")


if __name__ == "__main__":
    main()
