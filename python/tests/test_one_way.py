"""The command and Python open the same files, with the same options, in the same way."""

import bz2
import json
import re
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

import pleach

COMMAND = Path(sys.executable).with_name("pleach")
FEED = b"<?xml version='1.0'?><rss><link>/?a&b</link><title><![CDATA[Tea]]></title></rss>"
XHTML = b"<html xmlns='http://www.w3.org/1999/xhtml'><head><title/></head><body><p>Tea</p></body>"
TABLE = "syntax = 'xml'\n[element.rss]\ncontent = 'any'"

# The file's name, its bytes, the options, and how many warnings there are.
CASES = [
    ("a.html", b"<tr><td>a", {}, 1),
    ("a.html", b"<tr><td>a", {"fragment": True}, 0),
    ("a.html", b"<p>Price \xa3 5", {}, 1),
    ("a.html", "<meta charset=latin1><p>thé".encode(), {}, 1),
    ("a.html", b"<meta charset=utf-8><p>th\xe9", {}, 1),
    ("a.html", "<p>Tea".encode("utf-16le"), {}, 1),
    ("a.html", b"<p>th\xe9", {"encoding": "latin-1"}, 0),
    ("a.html", "<p>茶".encode("euc_jp"), {"encoding": "EUC_JP"}, 0),
    ("a.html", XHTML, {}, 1),
    ("a.html", b"<?xml version='1.0'?>" + XHTML, {}, 0),
    ("a.html", b"<?xml version='1.0'?>" + XHTML, {"syntax": "html"}, 1),
    ("a.html", FEED, {}, 1),
    ("a.xht", XHTML, {}, 0),
    ("a.html.bz2", bz2.compress(b"<p>Tea"), {}, 0),
    ("a.rss", FEED, {}, 1),
    ("a.rss", FEED, {"scripting": True}, 1),
    ("a.rss", FEED.replace(b"&", b"&amp;"), {"extend": "jinja"}, 0),
    ("a.rss", FEED.replace(b"&", b"&amp;"), {"dtd": "table.toml"}, 0),
    ("a", FEED, {}, 1),
    ("a.j2", b"<p>{% if a<b %}Tea{% endif %}", {}, 0),
    ("a.php", b"<p><?php echo '>' ?>{{ a<b }}", {"extend": "jinja"}, 0),
    ("a.eml", b"Content-Type: text/html; charset=latin1\n\n<p>th\xe9", {}, 0),
]
REFUSED = [
    ("a.rss", FEED, {"dtd": "table.toml"}),
    ("a.xml", FEED, {}),
    ("a.html", b"", {"encoding": "klingon"}),
    ("a.html", b"", {"dtd": "jinja"}),
    ("a.html", b"", {"dtd": "ofx", "syntax": "xml"}),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("table.toml").write_text(TABLE)


def command(*arguments, **options):
    flags = [f"--{key}" if it is True else f"--{key}={it}" for key, it in options.items()]
    return subprocess.run([COMMAND, *arguments, *flags], capture_output=True, check=False)


def cause(message):
    """A warning without its place and its advice, which each front words itself."""
    message = re.sub(r"^(pleach: \w+: [^ ]+ |line \d+, column \d+: )", "", message)
    return re.split(r"; | \(| \[", message)[0]


@pytest.mark.parametrize(("name", "content", "options", "count"), CASES)
def test_the_same_tree_and_doubts(name, content, options, count):
    Path(name).write_bytes(content)
    printed = command(name, "--format=json", **options)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", pleach.ParseWarning)
        tree = json.loads(pleach.parse(Path(name), **options).render("json"))
    assert printed.returncode == 0
    assert tree.items() <= json.loads(printed.stdout).items()
    doubts = [cause(line) for line in printed.stderr.decode().splitlines()]
    assert [cause(str(each.message)) for each in caught] == doubts
    assert len(doubts) == count


@pytest.mark.parametrize(("name", "content", "options"), REFUSED)
def test_the_same_refusal(name, content, options):
    Path(name).write_bytes(content)
    printed = command(name, **options)
    with pytest.raises(pleach.Error) as caught:
        pleach.parse(Path(name), **options)
    assert printed.returncode == 2
    assert cause(caught.value.message) in printed.stderr.decode()
    assert not re.search(r" --\w", caught.value.message)


def test_the_same_pages_of_a_folder():
    Path("site").mkdir()
    lines = [{"html": "<p>thé", "url": "https://tea.test/"}, {"html": "<p>b", "status": 404}]
    Path("site/a.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    Path("site/b.html.bz2").write_bytes(bz2.compress(b"<p>c"))
    Path("site/c.xht").write_bytes(XHTML)
    Path("site/d.txt").write_text("<p>no")
    printed = command("select", "p", "--field=t=::text", "--format=json", "site")
    rows = [json.loads(line) for line in printed.stdout.splitlines()]
    pages = [(it.file, it.part, it.url, it.parse().text) for it in pleach.read_pages("site")]
    assert pages == [(it["file"], it.get("part"), it.get("url"), it["fields"]["t"]) for it in rows]
    assert [page[3] for page in pages] == ["thé", "b", "c", "Tea"]
    with pytest.raises(pleach.ParseError, match="read_pages"):
        pleach.parse(Path("site/a.jsonl"))
