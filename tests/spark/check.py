"""Runs the Spark example on two executors, and compares its rows with the command's own.

python tests/spark/check.py PAGES, in an environment that has the wheel
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

import pyarrow.parquet
import pyspark
from write_warc import write_archive

EXAMPLE = Path(__file__).parents[2] / "examples/spark_links.py"
PLEACH = Path(sys.executable).with_name("pleach")
ARCHIVES = 6
# Two workers in processes of their own, each with one core and 1,024 MB.
CLUSTER = "local-cluster[2,1,1024]"


def run_on_spark(master, archives, folder):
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
    command = [home / "bin/spark-submit", "--master", master]
    command += [word for name, value in settings.items() for word in ("--conf", f"{name}={value}")]
    command += [EXAMPLE, folder / "list", folder / "links"]
    job = subprocess.run(
        command,
        env=os.environ | environment,
        cwd=folder,
        capture_output=True,
        timeout=900,
        check=False,
    )
    assert (folder / "links/_SUCCESS").exists(), (job.stdout + job.stderr).decode()

    rows = pyarrow.parquet.read_table(folder / "links").to_pylist()
    events = [
        json.loads(line)
        for log in (folder / "events").glob("app-*")
        for line in log.read_bytes().splitlines()
    ]
    tasks = [event["Task Info"] for event in events if event["Event"] == "SparkListenerTaskEnd"]
    return job.returncode, in_order(rows), {task["Executor ID"] for task in tasks}


def in_order(rows):
    return sorted(rows, key=lambda row: (row["file"], row["url"]))


def run_alone(archives):
    def lines(*arguments):
        command = [PLEACH, *arguments, "--detect-base", "--format=json", "--quiet", *archives]
        return map(json.loads, subprocess.check_output(command).splitlines())

    links = defaultdict(list)
    for link in lines("select", "a[href]", "--attribute=href", "--text"):
        links[link["url"]].append({"href": link["attributes"]["href"], "text": link["text"]})
    keys = ("file", "url", "title", "date", "text")
    return in_order(
        {key: page[key] for key in keys} | {"links": links[page["url"]]}
        for page in lines("article")
    )


def main(pages, folder):
    archives = [write_archive(folder / f"{n}.warc.gz", pages[n::ARCHIVES]) for n in range(ARCHIVES)]
    expected = run_alone(archives)
    links = sum(len(row["links"]) for row in expected)
    assert len(expected) == len(pages) and links > 10 * len(pages) > 0

    status, rows, executors = run_on_spark(CLUSTER, archives, folder / "whole")
    assert (status, len(executors)) == (0, 2), (status, executors)
    assert rows == expected, [row["url"] for row in expected if row not in rows]
    print(f"{links} links in {len(pages)} pages: two executors give the command's rows")

    files = [folder / "missing.warc.gz", archives[0]]
    status, rows, _ = run_on_spark("local", files, folder / "partial")
    assert status == 2, status
    assert rows == [row for row in expected if row["file"] == str(archives[0])]
    print("a missing file gives status 2, and the other rows")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        # Every fourth page, since CI's wheel is not optimised.
        main(sorted(Path(sys.argv[1]).glob("*.html"))[::4], Path(temporary))
