"""Scores the `pleach` command and trafilatura on the labelled pages.

With --aside it takes the sites that no model is fitted on. Look at those seldom, or they become
sites that it is fitted on.
"""

import argparse
import gzip
import json
import subprocess

import corpus
import trafilatura
from corpus import Answer, Page

KEPT = corpus.PROJECT / f"benches/target/trafilatura-{trafilatura.__version__}.json"


def of_pleach(pages: list[Page]) -> list[Answer]:
    files = [str(page.path) for page in pages]
    printed = subprocess.check_output(
        [corpus.command(), "article", "--quiet", "--encoding=utf-8", *files]
    )
    return list(map(json.loads, printed.splitlines()))


def of_trafilatura(pages: list[Page]) -> list[Answer]:
    """Its answers are kept, since they take minutes."""
    kept = json.loads(KEPT.read_text()) if KEPT.exists() else {}
    for page in (page for page in pages if page.path.name not in kept):
        html = gzip.decompress(page.path.read_bytes()).decode()
        found = trafilatura.bare_extraction(html, with_metadata=True)
        kept[page.path.name] = {key: getattr(found, key, None) for key in ("text", *corpus.FIELDS)}
    KEPT.parent.mkdir(exist_ok=True)
    KEPT.write_text(json.dumps(kept))
    return [kept[page.path.name] for page in pages]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--aside", action="store_true")
    is_aside = parser.parse_args().aside
    pages = [page for page in corpus.load() if (page.fold == corpus.ASIDE) == is_aside]
    corpus.report("pleach" if is_aside else "pleach, fitted on these", pages, of_pleach(pages))
    corpus.report("trafilatura", pages, of_trafilatura(pages))


if __name__ == "__main__":
    main()
