import bz2
import gzip
import io
import random
import subprocess
import sys
from pathlib import Path

import pytest

import pleach

FEED = b"<?xml version='1.0'?><rss><link>Tea</link></rss>"


@pytest.mark.parametrize("kind", [bytes, bytearray, memoryview, io.BytesIO, bytes.decode])
def test_each_kind_of_input_gives_the_browsers_tree(kind):
    doc = pleach.parse(kind("\ufeff<p>Thé<p>茶".encode()))
    assert doc.html == "<html><head></head><body><p>Thé</p><p>茶</p></body></html>"


@pytest.mark.parametrize("data", [None, 1, ["<p>"]])
def test_other_input_is_a_type_error(data):
    with pytest.raises(TypeError, match="expected a str"):
        pleach.parse(data)


def test_every_string_is_read_as_python_would_encode_it():
    chance = random.Random(1)
    rare = "\x7f\x80\xff\u0100\u07ff\u0800\u7fff\u8000\uffff\U00010000\U0010ffff"
    for length in [*range(100), 1000]:
        for weight in (1, 30, 3000):
            text = "".join(chance.choices("a" + rare, [weight] + [1] * len(rare), k=length))
            assert pleach.parse(text).source == text
    long = ("a" * 999 + rare) * 1100
    assert pleach.parse(long).source == long


def test_a_lone_surrogate_is_replaced():
    doc = pleach.parse("<p title='\udc80'>a\ud800" + "b" * 40)
    assert doc.record(title="p@title", text="p") == {"title": "�", "text": "a�" + "b" * 40}


def test_a_parse_leaves_no_copy_on_the_string():
    text = "<p>Thé" * 1000
    size = sys.getsizeof(text)
    pleach.parse(text)
    assert sys.getsizeof(text) == size


def test_encodings():
    doc = pleach.parse(b"<meta charset=koi8-r><p>\xfe\xc1\xca")
    assert (doc.text, doc.encoding) == ("Чай", "KOI8-R")
    assert pleach.parse(b"<meta charset=koi8-r>\xe9", encoding="latin1").text == "é"
    assert pleach.parse("<p>").encoding is None
    with pytest.raises(pleach.ParseError, match="klingon"):
        pleach.parse(b"", encoding="klingon")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("latin-1", "é"),
        ("utf_8_sig", "é"),
        ("iso8859_16", "ș"),
        ("mac_roman", "é"),
        ("euc_kr", "차"),
        ("cp932", "茶"),
        ("utf_16_be", "茶"),
    ],
)
def test_an_encoding_may_have_its_name_in_python(name, text):
    assert pleach.parse(text.encode(name), encoding=name).text == text


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_a_file_is_read_as_what_it_holds(tmp_path, pack):
    (path := tmp_path / "feed").write_bytes(pack(FEED))
    with path.open("rb") as file:
        for source in (path, file):
            assert pleach.parse(source).select_one("link").text == "Tea"
        assert not file.closed
    assert pleach.parse(path, syntax="html").select_one("link").text == ""
    with pytest.warns(pleach.ParseWarning, match="syntax='xml'"):
        assert pleach.parse(FEED).syntax == "html"


def test_files_that_cannot_be_read(tmp_path):
    with pytest.raises(FileNotFoundError):
        pleach.parse(tmp_path / "missing.html")
    with pytest.raises(pleach.ParseError, match="read_warc"):
        pleach.parse(io.BytesIO(b"WARC/1.1\r\nContent-Length: 0\r\n\r\n"))
    with pytest.raises(TypeError, match="binary mode"):
        pleach.parse(io.StringIO("<p>"))
    (path := tmp_path / "cut.html.gz").write_bytes(gzip.compress(b"<p>Tea" * 99)[:-9])
    with pytest.raises(pleach.ParseError) as caught:
        pleach.parse(path)
    assert caught.value.file == str(path)


def test_an_error_says_where(tmp_path):
    (path := tmp_path / "bad.xml").write_text("<a>\n<b></a>")
    with pytest.raises(pleach.ParseError) as caught:
        pleach.parse(path)
    assert str(caught.value) == f"{path}:2:4: {caught.value.message}"


def test_repairs_warn_unless_they_were_asked_for(tmp_path):
    (path := tmp_path / "news.rss").write_text("<rss>Tea & milk</rss>")
    with pytest.warns(pleach.ParseWarning, match="column 10") as caught:
        assert pleach.parse(path).text == "Tea & milk"
    assert caught[0].filename == __file__
    assert [each.code for each in pleach.parse(path, recover=True).diagnostics] == [
        "not-well-formed"
    ]
    with pytest.raises(pleach.ParseError):
        pleach.parse(path, recover=False)


def test_an_entity_is_read_only_from_an_allowed_folder(tmp_path):
    (tmp_path / "tea.txt").write_text("Assam")
    (path := tmp_path / "a.xml").write_text("<!DOCTYPE a [<!ENTITY t SYSTEM 'tea.txt'>]><a>&t;</a>")
    with pytest.warns(pleach.ParseWarning):
        assert "Assam" not in pleach.parse(path).text
    assert pleach.parse(path, allow_dirs=tmp_path).text == "Assam"


def test_options():
    assert pleach.parse("<td>a", context="tr").html == "<td>a</td>"
    assert pleach.parse("<body><noscript><p>", scripting=True).select("p") == []
    assert pleach.parse("<p:a/>", syntax="xml", namespaces=False).root.local_name == "p:a"
    with pytest.raises(pleach.LimitError):
        pleach.parse("<div>" * 20, limits={"depth": 10})


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"sintax": "xml"}, TypeError, "'sintax'.*syntax"),
        ({"syntax": "json"}, pleach.Error, "html, xml, sgml"),
        ({"limits": {"width": 1}}, pleach.Error, "depth"),
        ({"extend": "jinga"}, pleach.TableError, "jinja"),
        ({"extend": ["ofx"]}, pleach.TableError, "dtd='ofx'"),
        ({"dtd": "jinja"}, pleach.TableError, "extend="),
        ({"dtd": "ofx", "syntax": "xml"}, pleach.TableError, "for sgml"),
        ({"extend": ["missing.toml"]}, FileNotFoundError, "missing.toml"),
        ({"extend": [pleach.Row("a", contents="any")]}, pleach.TableError, "`extend`: .*content"),
    ],
)
def test_a_wrong_option_is_named(options, error, words):
    with pytest.raises(error, match=words):
        pleach.parse("<p>", **options)


def test_a_table_file_is_read_again_when_it_changes(tmp_path):
    table = tmp_path / "shop.toml"
    for content, text in [("empty", ""), ("any", "Tea")]:
        table.write_bytes(f'\ufeff[element.icon]\r\ncontent = "{content}"\r\n'.encode())
        assert pleach.parse("<icon>Tea", extend=["jinja", table]).select_one("icon").text == text


def test_rows_may_name_each_other():
    rows = [
        pleach.Row("x-tab", parents=["x-tabs"], htext=False),
        pleach.Row("x-tabs", content="x-tab*"),
    ]
    doc = pleach.parse("<x-tabs><x-tab>a<x-tab>b", extend=rows)
    assert doc.xpath("//x-tabs/x-tab/text()") == ["a", "b"]


def test_sgml_by_a_dtd_and_by_a_files_ending(checkout):
    doc = pleach.parse(Path("fixtures/sgml/memo.sgml"), dtd="fixtures/sgml/memo.dtd")
    assert (doc.syntax, doc.root.name, doc.check()) == ("sgml", "MEMO", [])
    assert pleach.parse(Path("fixtures/sgml/statement.ofx")).select("stmttrn > trnamt")


def test_check_judges_the_edited_tree():
    doc = pleach.parse("<ul>\n<p>Tea</ul>", fragment=True)
    assert [(each.code, each.line) for each in doc.check()] == [("element-not-allowed", 2)]
    doc.select_one("p").rename("li")
    assert doc.check() == []


@pytest.mark.skipif("site-packages" not in pleach.__file__, reason="only a wheel has the command")
def test_the_wheel_has_the_command():
    command = Path(sys.executable).with_name("pleach")
    assert pleach.__version__ in subprocess.check_output([command, "--version"], text=True)
