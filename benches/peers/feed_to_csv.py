"""Writes a feed's items as CSV with lxml's iterparse, in constant memory: feed_to_csv.py FEED"""

import csv
import sys

from lxml import etree


def main() -> None:
    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(["id", "title", "price", "url", "tags"])
    for _, item in etree.iterparse(sys.argv[1], tag="item"):
        url = item.find("link").get("href")
        tags = "\n".join(tag.text for tag in item.iter("tag"))
        rows.writerow([item.get("id"), item.findtext("title"), item.findtext("price"), url, tags])
        item.clear()
        while item.getprevious() is not None:
            del item.getparent()[0]


if __name__ == "__main__":
    main()
