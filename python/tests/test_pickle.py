import copy
import io
import multiprocessing
import pickle
from pathlib import Path

import pytest

import pleach


def carried(thing):
    return pickle.loads(pickle.dumps(thing))


@pytest.mark.parametrize(
    "data", ["\ufeff<P>é", "\ufeff<P>é".encode(), b"<P>caf\xe9", b"\xef\xbb\xbf\xff", b""]
)
@pytest.mark.filterwarnings("ignore::pleach.ParseWarning")
def test_a_document_keeps_its_input(data):
    doc = pleach.parse(data, url="https://example.com/")
    new = carried(doc)
    assert (new.html, new.encoding, new.url, bytes(new)) == (
        doc.html,
        doc.encoding,
        doc.url,
        bytes(doc),
    )


def test_nodes_share_their_document():
    doc = pleach.parse("<p>a<p>b" + " " * 10_000)
    new, first, second = carried([doc, *doc.select("p")])
    assert new.select("p") == [first, second]
    assert len(pickle.dumps(list(doc.descendants))) < 12_000


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    doc = pleach.parse("<p>a")
    duplicate(doc).select_one("p").remove()
    assert doc.text == "a"


def test_a_new_process_needs_no_table_file(tmp_path):
    (table := tmp_path / "shop.toml").write_text("[element.icon]\ncontent = 'empty'")
    doc = pleach.parse("<p><icon>Tea", extend=[table])
    table.unlink()
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(str, [doc.select_one("p")]) == "<p><icon>Tea</p>"
        assert pool.apply(pleach.parse, ["<p>Tea"]).text == "Tea"
        with pytest.raises(pleach.SelectorError) as caught:
            pool.apply(pleach.XPath, ["a[["])
    assert caught.value.column == 3


def test_other_values():
    node = pleach.parse("<a b=c></i>", fragment=True).root
    for value in (
        node.attrs,
        node.document.check(),
        pleach.article("<p>"),
        pleach.XPath("a", {"b": "c"}),
    ):
        assert carried(value) == value
    assert repr(carried(pleach.Row("a", htext=False))) == "Row('a', htext=False)"


@pytest.mark.parametrize(
    "markup",
    [
        b"<title>a</title><table><tr><td>b<svg><g><title>c</title></g></svg></table><math><mi>",
        b"<?xml version='1.0'?><a xmlns='urn:a' xmlns:p='urn:p'><p:b p:c='d'>e<f/></p:b></a>",
        Path("fixtures/sgml/statement.ofx"),
    ],
)
def test_the_matches_of_a_stream(checkout, markup):
    source = io.BytesIO(markup) if isinstance(markup, bytes) else markup
    items = list(pleach.iterparse(source, "*"))
    assert len(items) > 2
    for item in items:
        item["id"] = "new"
        new = carried(item)
        assert (new.name, new.namespace, new.text, new["id"]) == (
            item.name,
            item.namespace,
            item.text,
            "new",
        )


def outline(top):
    return [
        (each.type, each.name, each.namespace, each.attrs, each.text) for each in top.descendants
    ]


def test_a_pickle_holds_nothing_that_was_removed():
    doc = pleach.parse("<P title=hidden>Tea<b>secret</b></P>\n<p>two")
    doc.select_one("b").remove()
    for count in range(2000):
        doc.select_one("p")["title"] = f"number {count}"
    doc.select_one("p").append("!")
    data = pickle.dumps(doc)
    assert len(data) < 2000
    assert [word for word in (b"secret", b"hidden", b"number 1998") if word in data] == []
    new = pickle.loads(data)
    assert (outline(new), new.source, new.select("p")[1].line) == (outline(doc), doc.source, 2)
    new.select("p")[1]["id"] = "a"
    assert new.source == doc.source.replace("<p>", '<p id="a">')


def test_a_tree_that_no_source_gives_is_carried():
    doc = pleach.parse("<!DOCTYPE html><p>a</p><!--b--><div>c<svg><a xlink:href=d /></svg></div>")
    doc.select_one("p").append(doc.select_one("div"))
    assert (outline(carried(doc)), carried(doc).doctype) == (outline(doc), doc.doctype)


def test_a_removed_node_is_carried_without_its_document():
    doc = pleach.parse("<p>secret<div><b>a</b></div>")
    bold = doc.select_one("b")
    doc.select_one("div").remove()
    assert b"secret" not in pickle.dumps(bold)
    assert (carried(bold).parent.html, carried(bold).parent.parent) == ("<div><b>a</b></div>", None)


def test_loading_reads_no_file(tmp_path):
    (entity := tmp_path / "e.xml").write_text("<b>one</b>")
    (path := tmp_path / "a.xml").write_text("<!DOCTYPE a [<!ENTITY e SYSTEM 'e.xml'>]>\n<a>&e;</a>")
    data = pickle.dumps(pleach.parse(path, allow_dirs=tmp_path))
    entity.write_text("<c>two</c>")
    new = pickle.loads(data)
    assert (new.root.xml.strip(), new.root.line, new.source) == (
        "<a><b>one</b></a>",
        2,
        path.read_text(),
    )
