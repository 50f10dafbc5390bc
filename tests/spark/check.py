"""Runs the Spark example on two executors, and compares its rows with the command's own.

python tests/spark/check.py PLEACH PAGES
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import pyarrow.parquet
import pyspark
from write_warc import write_archive

EXAMPLE = Path(__file__).parents[2] / "examples/spark_links.py"
ARCHIVES = 6


def run_on_spark(pleach, archives, folder):
    """Gives the job's status, its rows, and the executors that ran a task."""
    (folder / "events").mkdir(parents=True)
    (folder / "list").write_text("".join(f"{path}\n" for path in archives))
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.log.level": "WARN",
        "spark.cores.max": "2",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.scheduler.maxRegisteredResourcesWaitingTime": "300s",
        "spark.eventLog.enabled": "true",
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
        "spark.eventLog.dir": folder / "events",
    }
    home = Path(pyspark.__file__).parent
    environment = {
        "SPARK_HOME": str(home),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
    }
    # Two workers in processes of their own, each with one core and 1,024 MB.
    command = [home / "bin/spark-submit", "--master", "local-cluster[2,1,1024]"]
    command += [word for name, value in settings.items() for word in ("--conf", f"{name}={value}")]
    command += [EXAMPLE, pleach, folder / "list", folder / "links"]
    job = subprocess.run(
        command,
        env=os.environ | environment,
        cwd=folder,
        capture_output=True,
        timeout=900,
        check=False,
    )
    assert (folder / "links/_SUCCESS").exists(), (job.stdout + job.stderr).decode()

    rows = Counter(
        tuple(row.values()) for row in pyarrow.parquet.read_table(folder / "links").to_pylist()
    )
    events = [
        json.loads(line)
        for log in (folder / "events").glob("app-*")
        for line in log.read_bytes().splitlines()
    ]
    tasks = [event["Task Info"] for event in events if event["Event"] == "SparkListenerTaskEnd"]
    return job.returncode, rows, {task["Executor ID"] for task in tasks}


def run_alone(pleach, archives):
    command = [pleach, "select", "a[href]", "-a", "href", "-t", "-B", "-f", "json", "-q", *archives]
    links = map(json.loads, subprocess.check_output(command).splitlines())
    return Counter(
        (link["file"], link["url"], link["attributes"]["href"], link["text"]) for link in links
    )


def main(pleach, pages, folder):
    archives = [write_archive(folder / f"{n}.warc.gz", pages[n::ARCHIVES]) for n in range(ARCHIVES)]
    expected = run_alone(pleach, archives)
    assert expected.total() > 10 * len(pages) > 0

    status, rows, executors = run_on_spark(pleach, archives, folder / "whole")
    assert (status, len(executors)) == (0, 2), (status, executors)
    assert rows == expected, (list(rows - expected)[:5], list(expected - rows)[:5])
    print(f"{rows.total()} links in {len(pages)} pages: two executors give the command's rows")

    status, rows, _ = run_on_spark(
        pleach, [folder / "missing.warc.gz", archives[0]], folder / "partial"
    )
    assert (status, rows) == (2, run_alone(pleach, archives[:1])), status
    print("a missing file gives status 2, and the other rows")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).resolve(), sorted(Path(sys.argv[2]).glob("*.html")), Path(temporary))
