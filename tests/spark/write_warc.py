"""Has warcio store pages as a crawler would: write_warc.py OUTPUT FILE..."""

import io
import sys
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

HEADERS = [("Content-Type", "text/html; charset=utf-8")]


def write_archive(archive, pages):
    with archive.open("wb") as file:
        writer = WARCWriter(file)
        for page in pages:
            url, body = f"https://example.com/{page.name}", io.BytesIO(page.read_bytes())
            head = StatusAndHeaders("200 OK", HEADERS, "HTTP/1.1")
            writer.write_record(writer.create_warc_record(url, "response", body, http_headers=head))
    return archive


if __name__ == "__main__":
    write_archive(Path(sys.argv[1]), map(Path, sys.argv[2:]))
