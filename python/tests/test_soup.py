import pickle

from bs4 import BeautifulSoup, SoupStrainer
from bs4.builder import builder_registry

import pleach.soup


def test_the_tree_is_the_browsers():
    page = "<!DOCTYPE html><b>1<p>2</b>  \n <table>3<td class='a b'><!--4--><template><i></i></template>"
    soup = BeautifulSoup(page, "pleach")
    assert soup.decode().replace(">\n", ">", 1) == pleach.parse(page).html
    assert soup.td["class"] == ["a", "b"]
    assert pickle.loads(pickle.dumps(soup)).td == soup.td


def test_it_is_never_the_default():
    assert builder_registry.lookup("html") is not pleach.soup.PleachTreeBuilder


def test_bytes_lines_and_foreign_attributes():
    soup = BeautifulSoup(b"<meta charset=koi8-r>\n <p>\xfe\xc1\xca<svg xlink:href=a>", "pleach")
    assert (soup.p.text, soup.original_encoding) == ("Чай", "koi8-r")
    assert (soup.p.sourceline, soup.p.sourcepos) == (2, 1)
    assert next(iter(soup.svg.attrs)).namespace == "http://www.w3.org/1999/xlink"


def test_a_strainer_keeps_only_its_matches():
    soup = BeautifulSoup("a<p><a>b<i>c</i></a>d<a>e", "pleach", parse_only=SoupStrainer("a"))
    assert str(soup) == "<a>b<i>c</i></a><a>e</a>"


def test_a_templates_code_is_not_escaped():
    page = "<p>{% if a<b %}&lt;{% endif %}</p>"
    assert str(BeautifulSoup(page, "pleach", extend=["jinja"], fragment=True)) == page


def test_from_encoding_holds_after_a_bad_byte():
    soup = BeautifulSoup("<p>café ".encode() + b"\xff", "pleach", from_encoding="utf-8")
    assert (soup.p.text, soup.original_encoding) == ("café \ufffd", "utf-8")
    assert BeautifulSoup(b"<p>\x82", "pleach", from_encoding="cp437").p.text == "é"
