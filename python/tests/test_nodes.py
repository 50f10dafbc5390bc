import json

import pytest

import pleach

PAGE = """<!DOCTYPE html><ul id=teas>
<li class="a b" data-n=1>Assam <b>hot</b></li><!--new--><li data-n=2>Sencha</ul>"""


@pytest.fixture
def doc():
    return pleach.parse(PAGE)


def names(nodes):
    return [node.name or node.type for node in nodes]


def test_relatives(doc):
    first, second = doc.select("li")
    assert names(doc.children) == ["doctype", "html"]
    assert names(first.parent.children) == ["text", "li", "comment", "li"]
    assert names(first.descendants) == ["text", "b", "text"]
    assert names(first.ancestors) == ["ul", "body", "html", "document"]
    assert names(first.next_siblings) == ["comment", "li"]
    assert names(second.previous_siblings) == ["comment", "li", "text"]
    assert names(doc.elements("b", "ul")) == ["ul", "b"]
    assert names(doc.root.elements()) == ["head", "body", "ul", "li", "b", "li"]
    assert first.next_sibling == second.previous_sibling and first.next_sibling.text == "new"
    assert (first.next_element_sibling, second.previous_element_sibling) == (second, first)
    assert doc.parent is None and second.next_sibling is None
    assert isinstance(doc.root.parent, pleach.Document) and first.document == doc


def test_attributes(doc):
    item = doc.select_one("li")
    assert json.dumps(item.attrs) == '{"class": "a b", "data-n": "1"}'
    assert (item["CLASS"], item.get("id"), item.get("id", 0), "id" in item) == (
        "a b",
        None,
        0,
        False,
    )
    with pytest.raises(KeyError):
        item["id"]


def test_text_and_markup(doc):
    item = doc.select_one("li")
    assert (item.text, item.inner_html, item.line, item.column) == (
        "Assam hot",
        "Assam <b>hot</b>",
        2,
        1,
    )
    assert item.source == '<li class="a b" data-n=1>Assam <b>hot</b></li>'
    assert str(item) == item.html == item.source.replace("=1", '="1"')
    assert doc.markdown == "- Assam **hot**\n- Sencha\n"
    assert doc.text_line == "Assam hot Sencha"
    assert (doc.source, doc.doctype, doc.root.line) == (PAGE, ("html", None, None), None)
    assert doc.select_one("body").source.startswith("<body><ul id=teas>")
    with pytest.raises(pleach.Error, match="markdown"):
        doc.render("pdf")


def test_xml():
    doc = pleach.parse("<?go far?><t:pot xmlns:t='urn:tea'><br/></t:pot>", syntax="xml")
    assert (doc.root.name, doc.root.local_name, doc.root.namespace) == ("t:pot", "pot", "urn:tea")
    assert (doc.children[0].target, doc.children[0].text) == ("go", "far")
    assert str(doc.root).strip() == '<t:pot xmlns:t="urn:tea"><br/></t:pot>'


def test_equality_is_by_node(doc):
    assert len({*doc.select("li"), *doc.xpath("//li"), *pleach.parse(PAGE).select("li")}) == 4
    assert doc.root != "html"
    assert all(doc.descendants)


def test_repr_is_short():
    doc = pleach.parse(f"<p title={'é' * 999}>a\nb")
    assert repr(doc.select_one("p").children) == '[<pleach.Node text "a\\nb" at line 1>]'
    assert len(repr(doc.select_one("p"))) < 100


def test_selectors(doc):
    bold = doc.select_one("b")
    assert bold.matches("li > b") and not bold.matches("li")
    assert (bold.closest("b"), bold.closest("[id]").name, bold.closest("p")) == (bold, "ul", None)
    assert doc.select("p") == [] and doc.select_one("p") is None
    for search, column in [(doc.select, 3), (doc.xpath, 4), (pleach.XPath, 4)]:
        with pytest.raises(pleach.SelectorError) as caught:
            search("li[[")
        assert (caught.value.line, caught.value.column) == (1, column)


def test_more_selectors_than_the_cache_holds(doc):
    assert [n for n in range(3000) if doc.select(f"[data-n='{n}']")] == [1, 2]


def test_xpath_values_and_variables(doc):
    items = doc.select("li")
    assert doc.xpath("//b | //b/text() | //ul/@id") == ["teas", doc.select_one("b"), "hot"]
    assert doc.xpath("count(//li) > 1") is True
    assert items[0].xpath("string(b)") == "hot"
    assert doc.xpath("//li[$n]", n=2) == doc.xpath("//li[. = $s]", s="Sencha") == items[1:]
    assert doc.xpath("count($all | $one) + $yes", all=items, one=doc.root, yes=True) == 4
    with pytest.raises(pleach.Error, match="another document"):
        doc.xpath("$x", x=pleach.parse("").root)
    with pytest.raises(TypeError):
        doc.xpath("$x", x={})


def test_records(doc):
    twice = pleach.XPath("@data-n * 2")
    assert doc.records("li", query="b", twice=twice, all=["b::html"]) == [
        {"query": "hot", "twice": 2, "all": ["<b>hot</b>"]},
        {"query": None, "twice": 4, "all": []},
    ]
    assert doc.select_one("li").records(pleach.XPath("b"), text="") == [{"text": "hot"}]
    with pytest.raises(TypeError, match="`tags`"):
        doc.records("li", tags=["a", "b"])


def test_grid(doc):
    table = pleach.parse("<table><tr><th colspan=2>Tea<tr><td> a\nb").select_one("table")
    assert table.grid() == [["Tea", "Tea"], ["a b", None]]
    with pytest.raises(pleach.Error, match="table"):
        doc.grid()


def test_article(tmp_path):
    prose = "Warm the pot, and give the <a href=leaves>leaves</a> four minutes in boiled water."
    page = f"<html lang=en><nav><a href=/>Home</a></nav><article><h1>Assam</h1><p>{prose}"
    article = pleach.article(page.encode())
    assert (article.title, article.language, article.author) == ("Assam", "en", None)
    assert "[leaves](leaves)" in article.markdown and "Home" not in article.text + article.html
    assert pleach.article(pleach.parse(page)) == article
    (hints := tmp_path / "hints.toml").write_text("=")
    with pytest.raises(pleach.TableError, match=r"hints\.toml"):
        pleach.article(page, hints=hints)
