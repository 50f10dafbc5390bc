"""Writes the main content and the links of each page in a crawl to Parquet, on Spark's executors.

    spark-submit examples/spark_links.py LIST OUTPUT

The executors need the pleach package. LIST names one WARC file on each line, by a path that every
executor can read. A bad file or page is reported in its executor's log, the rest are written, and
the job then ends with status 2.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from pyspark import Accumulator
from pyspark.sql import SparkSession

import pleach

SCHEMA = """file string, url string, title string, date string, text string,
    links array<struct<href: string, text: string>>"""

Row = tuple[str, str, str | None, str | None, str, list[dict[str, str]]]


def rows(path: str, failures: "Accumulator[int]") -> Iterator[Row]:
    """Yields a row for each page of one WARC file, and holds one page at a time."""

    def report(problem: object) -> None:
        print(problem, file=sys.stderr)
        failures.add(1)

    try:
        for page in pleach.read_warc(path, on_error=report):
            try:
                doc = page.parse()
                doc.resolve_urls()
                article = pleach.article(doc)
            except pleach.Error as error:
                report(f"{path}: {page.url}: {error}")
                continue
            links = doc.records("a[href]", href="@href", text="::text")
            yield path, page.url or "", article.title, article.date, article.text, links
    except (OSError, pleach.Error) as error:
        report(error)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("list", type=Path, help="the list of WARC files")
    parser.add_argument("output", help="a new folder for the Parquet files")
    arguments = parser.parse_args()
    lines = arguments.list.read_text(encoding="utf-8-sig").splitlines()
    paths = [line for line in lines if line.strip()]

    with SparkSession.builder.appName("pleach links").getOrCreate() as spark:
        failures = spark.sparkContext.accumulator(0)
        files = spark.sparkContext.parallelize(paths, max(len(paths), 1))
        pages = files.flatMap(lambda path: rows(path, failures))
        spark.createDataFrame(pages, SCHEMA).write.parquet(arguments.output)
        if failures.value:
            print("some documents could not be read; see the executors' logs", file=sys.stderr)
        return 2 if failures.value else 0


if __name__ == "__main__":
    sys.exit(main())
