"""Writes the links in a crawl to Parquet, with the WARC files spread over Spark's executors.

    spark-submit examples/spark_links.py target/release/pleach LIST OUTPUT

LIST names one WARC file on each line, by a path that every executor can read. A bad document is
reported in its executor's log, the rest are written, and the job then ends with status 2.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyspark import Accumulator, SparkFiles
from pyspark.sql import SparkSession

SELECT = ["select", "a[href]", "--attribute=href", "--text", "--detect-base", "--format=json"]
SCHEMA = "file string, url string, href string, text string"

Row = tuple[str, str | None, str, str]


def links(program: str, paths: Iterable[str], failures: "Accumulator[int]") -> Iterator[Row]:
    """Runs the command once over a partition's files, and yields rows as they come."""
    with tempfile.TemporaryFile() as listing:
        listing.write("\n".join(paths).encode())
        listing.seek(0)
        # Spark gives a task one core.
        command = [SparkFiles.get(program), *SELECT, "--jobs=1", "--files-from=-"]
        with subprocess.Popen(command, stdin=listing, stdout=subprocess.PIPE) as pleach:
            for link in map(json.loads, pleach.stdout or ()):
                yield link["file"], link.get("url"), link["attributes"]["href"], link["text"]
    if pleach.returncode == 2:
        failures.add(1)
    elif pleach.returncode not in (0, 1):
        raise subprocess.CalledProcessError(pleach.returncode, command)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pleach", type=Path, help="the command, built for the executors")
    parser.add_argument("list", type=Path, help="the list of WARC files")
    parser.add_argument("output", help="a new folder for the Parquet files")
    arguments = parser.parse_args()
    lines = arguments.list.read_text(encoding="utf-8-sig").splitlines()
    paths = [line for line in lines if line.strip()]

    with SparkSession.builder.appName("pleach links").getOrCreate() as spark:
        context = spark.sparkContext
        context.addFile(str(arguments.pleach.resolve()))
        program, failures = arguments.pleach.name, context.accumulator(0)
        files = context.parallelize(paths, max(len(paths), 1))
        rows = files.mapPartitions(lambda partition: links(program, partition, failures))
        spark.createDataFrame(rows, SCHEMA).write.parquet(arguments.output)
        if failures.value:
            print("some documents could not be read; see the executors' logs", file=sys.stderr)
        return 2 if failures.value else 0


if __name__ == "__main__":
    sys.exit(main())
