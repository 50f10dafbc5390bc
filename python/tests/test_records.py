import signal
import sys
import threading
import time
from io import BytesIO

import pytest

import pleach

CUT = b"<rss><item><a>5.00</a></item><item><a>12"


def test_the_first_result_of_xpath():
    doc = pleach.parse("<a href=1>x</a><a href=2>y</a>")
    assert doc.xpath_one("//a[@href = $n]", n=2).text == "y"
    assert [doc.xpath_one(path) for path in ("//@href", "//b", "count(//a)")] == ["1", None, 2]


def test_nested_records_and_finished_values():
    page = "<div><a href=a>Assam</a><p><b>100 g</b> $4.50<p><b>1 kg</b> $1,030.00</div>"
    doc = pleach.parse(page, url="https://tea.test/")
    size = {"size": "b", "price": "::own-text::number"}
    (row,) = doc.records("div", link={"url": "a::url"}, sizes=[("p", size)], seller=("q", size))
    sizes = [{"size": "100 g", "price": 4.5}, {"size": "1 kg", "price": 1030}]
    assert row == {"link": {"url": "https://tea.test/a"}, "sizes": sizes, "seller": None}
    assert doc.record(last=(pleach.XPath("//p[2]"), size)) == {"last": sizes[1]}
    size["again"] = size
    with pytest.raises(ValueError, match="nest"):
        doc.record(size=size)


def test_a_value_that_cannot_be_finished_gives_a_warning():
    with pytest.warns(pleach.ParseWarning, match="`1,299` may have thousands"):
        assert pleach.parse("<p>1,299").records("p", n="::number") == [{"n": None}]


def test_rows_forms_and_dicts():
    doc = pleach.parse("<form><table><tr><th>Tea<tr><td>Assam</table><button name=go value=1>")
    assert doc.select_one("table").rows() == [{"Tea": "Assam"}]
    form = doc.select_one("form")
    assert (form.form_data(), form.form_data(doc.select_one("button"))) == ([], [("go", "1")])
    feed = pleach.parse("<e k='1'><t>a</t><t/></e>", syntax="xml")
    assert feed.to_dict() == {"e": {"@k": "1", "t": ["a", None]}}
    with pytest.raises(pleach.Error, match="only a table"):
        form.rows()


def test_why_a_selector_finds_nothing():
    doc = pleach.parse("<table class=teas><tr><td>Assam</table>")
    assert doc.explain("table.taes").endswith("the nearest is `.teas`")
    assert "tbody" in doc.explain(pleach.XPath("//table/tr"))
    assert doc.explain("td") is None


@pytest.mark.filterwarnings("ignore::pleach.ParseWarning")
def test_a_record_that_was_cut_is_left_out():
    doc = pleach.parse(CUT, syntax="xml", recover=True)
    with pytest.warns(pleach.ParseWarning, match="cut short"):
        assert doc.records("item", a="a") == [{"a": "5.00"}]
    with pytest.raises(pleach.ParseError, match="cut short"):
        doc.select("item")[1].record(a="a")
    items = pleach.iterparse(BytesIO(CUT), "item", syntax="xml", recover=True)
    assert next(items).text == "5.00"
    with pytest.raises(pleach.ParseError, match="cut short"):
        next(items)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal to its own thread")
def test_ctrl_c_ends_a_long_evaluation():
    doc = pleach.parse("<p>" * 3000, limits={"work": 2**62})
    endless = "count(//p[count(following::p[count(following::p) > position()]) = 1])"
    main = threading.main_thread().ident
    sender = threading.Thread(
        target=lambda: (time.sleep(0.3), signal.pthread_kill(main, signal.SIGINT))
    )
    with pytest.raises(KeyboardInterrupt):
        sender.start()
        doc.xpath(endless)
    sender.join()
    assert doc.xpath("count(//p)") == 3000
