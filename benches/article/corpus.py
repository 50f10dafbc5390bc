"""The labelled pages, their split by site, and the benchmark's score."""

import gzip
import hashlib
import json
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

PROJECT = Path(__file__).resolve().parents[2]
FOLDER = PROJECT.parent / "shared/articles"
NEWS = PROJECT.parent / "shared/news"
FIELDS = ("title", "author", "date")
# The sites are dealt into five folds. This one is set aside: no model is fitted on it.
ASIDE = 0
FOLDS = (1, 2, 3, 4)
# In the news, each ideograph or kana counts as a word.
IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
NEWS_WORD = re.compile(rf"[{IDEOGRAPHS}]|[^\W{IDEOGRAPHS}]+")

# What a program makes of a page.
Answer = dict[str, Any]


@dataclass(frozen=True)
class Page:
    path: Path
    fold: int
    type: str
    text: str
    # What stands under the headline of news. It is right to give it, and right to leave it out.
    summary: str
    metadata: dict[str, str | None]


def load() -> list[Page]:
    """The pages of WCXB, and then the news."""
    pages = []
    for folder in (FOLDER, NEWS):
        with gzip.open(folder / "expected.jsonl.gz") as lines:
            labels = [json.loads(line) for line in lines]
        pages += [
            Page(
                path=folder / "pages" / label["file"],
                fold=hashlib.sha256(site(label["url"] or "").encode()).digest()[0] % 5,
                type=label.get("type", "news"),
                text=label["text"],
                summary=label.get("summary") or "",
                metadata={
                    "title": label["title"],
                    "author": label.get("author") or ", ".join(label.get("authors") or []),
                    "date": label["date"],
                },
            )
            for label in labels
        ]
    return pages


def command() -> str:
    """The `pleach` command, built for release."""
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=PROJECT, check=True)
    return str(PROJECT / "target/release/pleach")


def site(url: str) -> str:
    """The registered domain, so that a site's subdomains fall into one fold."""
    labels = (urlsplit(url).hostname or "").split(".")
    shared = ("co", "com", "org", "ac", "gov", "net", "edu")
    has_country = len(labels) > 2 and len(labels[-1]) == 2 and labels[-2] in shared
    return ".".join(labels[-3:] if has_country else labels[-2:])


def words(text: str) -> list[str]:
    return NEWS_WORD.findall(text.lower())


def f1(found: str, page: Page) -> float:
    split = words if page.type == "news" else lambda text: re.findall(r"\w+", text.lower())
    ours = Counter(split(found))

    def against(expected: str) -> float:
        theirs = Counter(split(expected))
        total = ours.total() + theirs.total()
        return 2 * (ours & theirs).total() / total if total else 1.0

    return max(map(against, {page.text, f"{page.summary} {page.text}".strip()}))


def is_right(field: str, found: str | None, expected: str) -> bool:
    """Equal but for case and blanks; dates to the day."""
    ours, theirs = ("".join(value.lower().split()) for value in (found or "", expected))
    return ours[:10] == theirs[:10] if field == "date" else ours == theirs


def report(name: str, pages: list[Page], answers: list[Answer]) -> None:
    """Reports on WCXB and on the news apart."""
    for corpus, is_news in (("WCXB", False), ("news", True)):
        places = [at for at, page in enumerate(pages) if (page.type == "news") == is_news]
        if places:
            means(f"{name}, {corpus}", [pages[at] for at in places], [answers[at] for at in places])


def means(name: str, pages: list[Page], answers: list[Answer]) -> None:
    """Prints the mean F1 for each type of page, and how often each field is right."""
    scores: dict[str, list[float]] = {"all": []}
    for page, answer in sorted(zip(pages, answers, strict=True), key=lambda pair: pair[0].type):
        score = f1(answer["text"] or "", page)
        scores["all"].append(score)
        scores.setdefault(page.type, []).append(score)
    for field in FIELDS:
        scores[field] = [
            is_right(field, answer[field], expected)
            for page, answer in zip(pages, answers, strict=True)
            if (expected := page.metadata[field])
        ]
    figures = (f"{key} {sum(values) / len(values):.3f}" for key, values in scores.items())
    print(f"{name} ({len(pages)} pages):", ", ".join(figures), flush=True)
