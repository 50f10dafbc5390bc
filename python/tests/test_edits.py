import pytest

import pleach


def fragment(markup):
    return pleach.parse(markup, fragment=True)


@pytest.mark.parametrize(
    ("method", "arguments", "source"),
    [
        ("remove", [], "<P>a  c</P>"),
        ("unwrap", [], "<P>a b c</P>"),
        ("rename", ["i"], "<P>a <i id=x>b</i> c</P>"),
        ("set_text", ["<&"], "<P>a <B id=x>&lt;&amp;</B> c</P>"),
        ("set_inner_html", ["<br>"], "<P>a <B id=x><br></B> c</P>"),
        ("append", ["<br>"], "<P>a <B id=x>b&lt;br&gt;</B> c</P>"),
        ("prepend", [pleach.Markup("<br>")], "<P>a <B id=x><br>b</B> c</P>"),
        ("insert_before", ["1"], "<P>a 1<B id=x>b</B> c</P>"),
        ("insert_after", ["1"], "<P>a <B id=x>b</B>1 c</P>"),
        ("replace_with", ["1"], "<P>a 1 c</P>"),
        ("replace_with", [pleach.Markup("<i>1</i>2")], "<P>a <i>1</i>2 c</P>"),
        ("__setitem__", ["id", "y"], "<P>a <B id=y>b</B> c</P>"),
        ("__delitem__", ["id"], "<P>a <B>b</B> c</P>"),
    ],
)
def test_an_edit_leaves_the_rest_of_the_source(method, arguments, source):
    doc = fragment("<P>a <B id=x>b</B> c</P>")
    getattr(doc.select_one("b"), method)(*arguments)
    assert doc.source == source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_bytes_keep_their_encoding(encoding):
    page = "<meta charset=windows-1252>" * (encoding == "cp1252") + "<P>Thé\r\n<P id=a>é"
    doc = pleach.parse(page.encode(encoding))
    assert bytes(doc) == page.encode(encoding)
    doc.select_one("#a")["id"] = "b"
    assert bytes(doc) == page.replace("id=a", "id=b").encode(encoding)


def test_attrs_change_the_element():
    link = fragment("<a a=1 b=2 c=3>").root
    attrs = link.attrs
    attrs["d"] = "4"
    del attrs["a"]
    assert (attrs.pop("b"), attrs.pop("b", None), attrs.setdefault("e", "5")) == ("2", None, "5")
    attrs.update(c="6")
    attrs |= {"f": "7"}
    assert link.attrs == attrs == {"c": "6", "d": "4", "e": "5", "f": "7"}
    attrs.copy().clear()
    assert link.attrs
    attrs.clear()
    assert link.html == "<a></a>"


def test_wrapping():
    doc = fragment("<img src=a>")
    image, figure = doc.root, doc.create_element("figure")
    image.replace_with(figure)
    figure.append(image)
    assert doc.source == "<figure><img src=a></figure>"


def test_xml_takes_markup_of_its_own():
    doc = pleach.parse("<a xmlns:t='urn:t'></a>", syntax="xml")
    doc.root.append(pleach.Markup("<t:b/>"))
    assert doc.select_one("b").namespace == "urn:t"


def test_resolving_urls():
    doc = pleach.parse("<a href=b>", url="https://example.com/a/")
    doc.resolve_urls()
    assert doc.xpath("//@href") == ["https://example.com/a/b"]


def test_a_refused_edit_changes_nothing():
    doc = fragment("<p><b>a</b></p><script></script>")
    outer, inner, script = doc.elements()
    for edit in (
        lambda: inner.append(outer),
        lambda: inner.append(fragment("<i>").root),
        lambda: script.set_text("</script>"),
        lambda: inner.rename("a b"),
        doc.remove,
    ):
        with pytest.raises(pleach.EditError):
            edit()
    with pytest.raises(KeyError):
        del inner["id"]
    with pytest.raises(TypeError):
        inner.append(1)
    assert doc.source == doc.html == "<p><b>a</b></p><script></script>"


def test_a_tree_that_no_source_gives_is_refused():
    doc = fragment("<p>a</p>")
    doc.root.append(doc.create_element("div"))
    with pytest.raises(pleach.EditError):
        _ = doc.source


def template(markup):
    return pleach.parse(markup, fragment=True, extend="jinja")


def test_code_in_an_old_value_stays_code_and_new_text_stays_text():
    doc = template('<a href="http://x/{{ id }}"></a>')
    doc.root["href"] = doc.root["href"].replace("http:", "https:") + "{{ 7 }}"
    assert doc.source == doc.html == '<a href="https://x/{{ id }}&#123;{ 7 }}"></a>'


def test_markup_is_a_raw_value():
    doc = template("<a href=x></a>")
    doc.root["href"] = pleach.Markup("{{ url('a') }}")
    doc.root.attrs["title"] = pleach.Markup("&lt;")
    assert doc.root["title"] == "<"
    assert doc.source == """<a href="{{ url('a') }}" title="&lt;"></a>"""
    with pytest.raises(TypeError):
        doc.root["href"] = 1


@pytest.mark.parametrize(
    ("markup", "method", "arguments", "cause"),
    [
        ("<div>ad<p>Article</p>", "remove", [], "no end tag"),
        ("<script src=a /><p>Article</p>", "remove", [], "ignores the `/>`"),
        ("<a @if($u->admin) b @endif></a>", "__setitem__", ["c", "1"], "misread"),
        ("{% if a %}<b>{% else %}<b>{% endif %}</b>", "rename", ["i"], "unclear"),
        ("<a {% if x %}c=0{% endif %}></a>", "__setitem__", ["c", "1"], "some branches"),
        ("<a c='{{ x }}'></a>", "__setitem__", ["c", "1"], "drop the code"),
    ],
)
@pytest.mark.filterwarnings("ignore::pleach.ParseWarning")
def test_what_was_not_understood_is_written_only_by_force(markup, method, arguments, cause):
    doc = template(markup)
    getattr(doc.root, method)(*arguments)
    for write in (bytes, lambda doc: doc.source):
        with pytest.raises(pleach.EditError, match=cause):
            write(doc)
    assert doc.forced_bytes() != markup.encode()


@pytest.mark.filterwarnings("ignore::pleach.ParseWarning")
def test_razor_is_refused_by_its_ending(tmp_path):
    path = tmp_path / "a.cshtml"
    path.write_text("<a href=x></a>")
    doc = pleach.parse(path)
    doc.select_one("a")["href"] = "y"
    with pytest.raises(pleach.EditError, match="Razor"):
        bytes(doc)
