import gzip
import io
import itertools
import random
import signal
import subprocess
import sys

import pytest

import pleach

FEED = b"<feed>\n<item id='1'><link>a</link></item>\n<item id='2'/></feed>"


class Endless:
    def __init__(self, fault=None):
        self.pieces = itertools.chain([b"<feed>"], itertools.repeat(b"<item>Tea</item>" * 99, 999))
        self.fault = fault

    def read(self, size):
        if piece := next(self.pieces, None):
            return piece
        raise self.fault


def test_matches_can_be_kept(tmp_path):
    (path := tmp_path / "feed.xml.gz").write_bytes(gzip.compress(FEED))
    with gzip.open(path) as file:
        for source in (path, str(path), file):
            items = list(pleach.iterparse(source, "item"))
            assert [(it["id"], it.line, it.xpath("link/text()")) for it in items] == [
                ("1", 2, ["a"]),
                ("2", 3, []),
            ]
    assert items[1].source == "<item id='2'/>"


def test_a_match_is_the_same_whichever_others_were_kept_or_edited():
    chance = random.Random(1)
    names = [f"{chance.choice(['', 'p:'])}n{chance.randrange(400)}" for _ in range(3000)]
    items = "".join(f"<i><{name} p:a='&lt;{name}'>{name}</{name}></i>" for name in names)
    feed = f"<feed xmlns:p='urn:p'>{items}</feed>".encode()
    expected, kept = pleach.parse(feed, syntax="xml").select("i"), {}
    found = pleach.iterparse(io.BytesIO(feed), "i", syntax="xml")
    for whole in expected:
        item = next(found)
        assert (item.xml, item.column, item.source) == (whole.xml, whole.column, whole.source)
        match chance.randrange(40):
            case 0:
                kept[whole] = item
            case 1:
                item.append(item.document.create_element("new"))
            case 2 | 3 | 4:
                del item
    assert [item.xml for item in kept.values()] == [whole.xml for whole in kept] != []


def test_xpath_and_options():
    (item,) = pleach.iterparse(io.BytesIO(FEED), pleach.XPath("/feed/item[2]"), syntax="xml")
    item["id"] = "3"
    assert item.xml.strip() == '<item id="3"/>'
    with pytest.raises(pleach.OutputError):
        _ = item.source


def test_a_wrong_argument_fails_at_the_call(tmp_path):
    with pytest.raises(FileNotFoundError):
        pleach.iterparse(tmp_path / "missing.xml", "item")
    with pytest.raises(pleach.SelectorError, match="last-child"):
        pleach.iterparse(io.BytesIO(FEED), "item:last-child")
    with pytest.raises(TypeError, match="binary file"):
        pleach.iterparse(FEED, "item")


def test_the_matches_before_a_fault_come_first():
    items = pleach.iterparse(io.BytesIO(FEED.replace(b"'2'", b"2")), "item", syntax="xml")
    assert next(items)["id"] == "1"
    with pytest.raises(pleach.ParseError, match="line 3"):
        next(items)
    assert list(items) == []


def test_a_files_own_exception_comes_through():
    items = pleach.iterparse(Endless(ConnectionResetError()), "other", syntax="xml")
    with pytest.raises(ConnectionResetError):
        next(items)


def test_a_match_comes_before_the_file_ends():
    assert next(pleach.iterparse(Endless(AssertionError()), "item", syntax="xml")).text == "Tea"


def test_repairs_warn():
    with pytest.warns(pleach.ParseWarning):
        list(pleach.iterparse(io.BytesIO(b"<?xml version='1.0'?><a>&</a>"), "a"))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
def test_ctrl_c_stops_a_search_that_finds_nothing(tmp_path):
    (path := tmp_path / "feed.xml.gz").write_bytes(
        gzip.compress(b"<feed>") + gzip.compress(b"<a/>" * 2_000_000) * 2000
    )
    program = """if True:
        import signal, sys, pleach
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        items = pleach.iterparse(sys.argv[1], "item")
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        next(items)
    """
    done = subprocess.run(
        [sys.executable, "-c", program, path], capture_output=True, timeout=30, check=False
    )
    assert done.returncode == -signal.SIGINT, done.stderr


def record(name, media_type, body, more=""):
    block = f"HTTP/1.1 200 OK\r\nContent-Type: {media_type}\r\n{more}\r\n".encode() + body
    head = f"WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://example.com/{name}\r\n"
    return gzip.compress(
        f"{head}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"
    )


CRAWL = [
    record(
        "a",
        "text/html; charset=koi8-r",
        gzip.compress(b"\xfe\xc1\xca"),
        "Content-Encoding: gzip\r\n",
    ),
    record("b", "application/rss+xml", b"<rss/>"),
    record("c", "text/html", b"x" * 999),
    record("d", "text/html", b"Tea"),
]


def test_warc_pages():
    first, *rest = pleach.read_warc(io.BytesIO(b"".join(CRAWL)))
    assert (first.status, first.parse().text, first.parse().url) == (200, "Чай", first.url)
    assert first.parse(encoding="latin1").text == "þÁÊ"
    assert [page.url[-1] for page in rest] == ["c", "d"]
    pages = pleach.read_warc(io.BytesIO(b"".join(CRAWL)), media_types=None)
    assert [page.parse().syntax for page in pages] == ["html", "xml", "html", "html"]


def test_a_bad_record_raises_or_is_reported():
    with pytest.raises(pleach.LimitError):
        list(pleach.read_warc(io.BytesIO(b"".join(CRAWL)), max_size=99))
    errors = []
    pages = pleach.read_warc(io.BytesIO(b"".join(CRAWL)), max_size=99, on_error=errors.append)
    assert ([page.url[-1] for page in pages], len(errors)) == (["a", "d"], 1)
    with pytest.raises(pleach.ParseError, match="not a WARC file"):
        list(pleach.read_warc(io.BytesIO(b"<p>")))


def test_a_field_that_looks_outside_a_match_raises():
    first = next(pleach.iterparse(io.BytesIO(FEED), "item", syntax="xml"))
    assert first.records("link", id=pleach.XPath("string(../@id)")) == [{"id": "1"}]
    with pytest.raises(pleach.SelectorError, match="outside the match"):
        first.record(place=pleach.XPath("count(preceding-sibling::item)"))
