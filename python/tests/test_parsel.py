"""`pleach.parsel` beside parsel itself, and in a real crawl on loopback."""

import doctest
import functools
import http.server
import json
import re
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import pleach.parsel

PAGE = """<html><head><noscript><img src=/p.gif></noscript><meta name=a content=b></head><body>
<table id=1><form action=/go><tr><td class="A x">a&nbsp;<b>b</b><td><input name=q checked hidden></tr>
</form></table><template><p>inside</p></template>
<div class=row><p>one <i>two</i> three</p><div class=row><a href="/a b" title='"'>link</a></div></div>
<picture><source srcset=a><source srcset=b><img src=c></picture>
<picture><source srcset=d /><source srcset=e></source><img src=f></picture>
<ul><li><a name='a b'></a><svg viewBox='0 0 1 1'></svg></li><li></li></ul>
<select><option>1</option><option>2</option></select></body></html>"""


@pytest.mark.parametrize(
    "query",
    [
        "//table/form/tr/td/text()",
        "//table/tbody",
        "//form//input/@checked",
        "/html/head/meta/@content",
        "//head/noscript/img",
        "count(//p)",
        "//td",
        "..",
        "//picture/source/source/img/@src",
        "//picture | //ul",
        "#1 td.A::text",
        "td.a",
        "td[class!=x]::attr(class), td ::text",
        "div *::text",
        "div > ::text",
        "template p",
        "option:checked",
        "html > body > .row",
        "a",
    ],
)
def test_it_finds_what_parsel_finds(query):
    parsel = pytest.importorskip("parsel")
    method = "xpath" if query.startswith(("/", "count", "..")) else "css"
    ours, theirs = (getattr(it.Selector(PAGE), method)(query) for it in (pleach.parsel, parsel))
    assert ours.getall() == theirs.getall()


def test_css_starts_at_the_context_and_looks_no_higher():
    inner = pleach.parsel.Selector(PAGE).css(".row .row")
    assert [len(inner.css(query)) for query in (".row", ".row a", ".row .row", "body a")] == [
        1,
        1,
        0,
        0,
    ]


def test_rows_need_no_table():
    assert pleach.parsel.Selector("<tr><td>a<tr><td>b").xpath("//tr/td/text()").getall() == [
        "a",
        "b",
    ]


def test_the_texts_around_a_dropped_element_become_one():
    page = pleach.parsel.Selector("<p>a<b>1</b>b<b>2</b><b>3</b>c")
    page.css("b").drop()
    assert page.css("p::text").getall() == ["abc"]


def test_prefixes_in_css():
    xml = "<f xmlns='u' xmlns:m='v'><m:link>1</m:link><link>2</link></f>"
    feed = pleach.parsel.Selector(xml, "xml", namespaces={"a": "u", "b": "v"})
    found = [feed.css(f"{name}::text").getall() for name in ("a|link", "b|link", "link")]
    assert found == [["2"], ["1"], ["2"]]


def test_the_examples(checkout):
    text = re.sub("(?m)^```.*", "", (checkout / "docs/scrapy.md").read_text(encoding="utf-8"))
    test = doctest.DocTestParser().get_doctest(text, {}, "scrapy.md", None, 0)
    assert test.examples and doctest.DocTestRunner().run(test).failed == 0
    assert doctest.testmod(pleach.parsel) == (0, 3)


def test_a_spider_gives_the_same_items_with_the_addon(tmp_path):
    pytest.importorskip("scrapy")
    for number in range(3):
        onward = f"<a class=next href=list{number + 1}.html>On</a>" if number < 2 else ""
        (tmp_path / f"list{number}.html").write_text(
            f"<meta charset=utf-8><table><tr><td><a href=tea{number}.html>Thé {number}</a></table>"
            f"{onward}<nav><a href=about.html>About</a></nav>",
            encoding="utf-8",
        )
        (tmp_path / f"tea{number}.html").write_text(
            f"<h1>Tea {number}</h1><p class=price>$4.{number}0 <s>old</s></p><ul><li>a</li><li>b</li></ul>"
        )
    (tmp_path / "about.html").write_text("<form action=tea0.html><input name=q value=1></form>")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            plain = crawl(server.server_port, tmp_path / "plain.jsonl", "{}")
            ours = crawl(server.server_port, tmp_path / "ours.jsonl", '{"pleach.scrapy.Addon": 0}')
        finally:
            server.shutdown()
    assert {item.pop("by") for item in plain} == {"scrapy.selector.unified"}
    assert {item.pop("by") for item in ours} == {"pleach.scrapy"}
    assert len(plain) == 7 and ours == plain


def crawl(port, output, addons):
    spider = Path(__file__).with_name("tea_spider.py")
    settings = [f"-sADDONS={addons}", "-sTELNETCONSOLE_ENABLED=0", "-sHTTPPROXY_ENABLED=0"]
    command = ["scrapy", "runspider", spider, f"-aport={port}", "-o", output, *settings]
    run = subprocess.run(
        [sys.executable, "-m", *command], capture_output=True, text=True, check=True
    )
    assert "ERROR" not in run.stderr, run.stderr
    return [json.loads(line) for line in sorted(output.read_text(encoding="utf-8").splitlines())]
