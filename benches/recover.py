"""Compares `--recover` with libxml2's recovery, on the ill-formed cases of the W3C suite.

The argument is the path of the `pleach` command. It needs lxml.
"""

import subprocess
import sys
from collections import Counter
from pathlib import Path

from lxml import etree

SUITE = Path(__file__).resolve().parents[2] / "shared/xmlconf"
ALL_TEXT = ["select", "--xpath", "string(/)", "--raw", "--syntax=xml", "--recover", "--quiet"]


def letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, text))


def by_pleach(path: Path) -> Counter[str] | None:
    run = subprocess.run([sys.argv[1], *ALL_TEXT, path], capture_output=True, check=False)
    return letters(run.stdout.decode()) if run.returncode < 2 else None


def by_libxml2(path: Path) -> Counter[str] | None:
    try:
        root = etree.fromstring(path.read_bytes(), etree.XMLParser(recover=True))
        return None if root is None else letters(root.xpath("string(/)"))
    except (etree.XMLSyntaxError, UnicodeDecodeError):
        return None


def main() -> None:
    rows = [line.split("\t") for line in (SUITE / "cases.tsv").read_text().splitlines()]
    tally = Counter[str]()
    for path in (SUITE / row[4] for row in rows if row[1:3] == ["not-wf", "none"]):
        ours, theirs = by_pleach(path), by_libxml2(path)
        tally["cases"] += 1
        tally["pleach gives nothing"] += ours is None
        tally["libxml2 gives nothing"] += theirs is None
        if ours is not None and theirs is not None:
            tally["pleach has text that libxml2 lacks"] += bool(ours - theirs)
            tally["libxml2 has text that pleach lacks"] += bool(theirs - ours)
    print("libxml2", ".".join(map(str, etree.LIBXML_VERSION)), dict(tally))


if __name__ == "__main__":
    main()
