import dataclasses
import pickle

import pytest

import pleach

PROSE = "<p>Warm the pot, and give the <a href=leaves>leaves</a> four minutes in boiled water."
PAGE = f"<link rel=canonical href=https://own.test/><h1>Assam</h1>{PROSE}"


def test_links_are_absolute_and_the_document_stays():
    page = pleach.parse(PAGE)
    assert "(https://tea.test/leaves)" in pleach.article(page, url="https://tea.test/").markdown
    assert "(https://tea.test/leaves)" in pleach.article(PAGE, url="https://tea.test/").markdown
    assert "(https://own.test/leaves)" in pleach.article(page, detect_base=True).markdown
    assert page.select_one("a")["href"] == "leaves"


def test_nodes_are_the_documents_own_and_do_not_travel():
    page = pleach.parse(PAGE)
    article = pleach.article(page, url="https://tea.test/")
    assert article.nodes == [page.select_one("p")]
    assert "nodes" not in dataclasses.asdict(article)
    copy = pickle.loads(pickle.dumps(article))
    assert copy == article
    with pytest.raises(ValueError, match="does not hold its document"):
        _ = copy.nodes


def test_html_is_cleaned_unless_asked_not_to():
    page = PAGE.replace("href=leaves", "href=javascript:f() onclick=f()")
    assert "f()" not in pleach.article(page).html
    assert 'onclick="f()"' in pleach.article(page, clean=False).html


def test_chunks_and_front_matter():
    article = pleach.article(PAGE, links=False)
    assert "](" not in article.markdown
    assert article.render() == f"# Assam\n\n{article.markdown}"
    assert article.render("text", front_matter=True).startswith("---\ntitle: ")
    [chunk] = article.chunks(500)
    assert (chunk["url"], chunk["title"]) == ("https://own.test/", "Assam")
    assert chunk["text"] == article.render()


def test_remove_nodes():
    assert "leaves" not in pleach.article(PAGE, remove_nodes="a").text


def test_a_page_with_too_many_nodes_is_refused():
    for page in (PAGE, pleach.parse(PAGE)):
        with pytest.raises(pleach.LimitError):
            pleach.article(page, limits={"nodes": 5})


def test_data(checkout):
    page = checkout / "fixtures/data/assam.html"
    assert pleach.data(page)["opengraph"] == {"og:image": "https://shop.test/assam.jpg"}
    found = pleach.data(pleach.parse(page), type="Product", url="https://tea.test/")
    assert [item.get("url") for item in found["items"]] == [None, "https://tea.test/ceylon"]
    with pytest.warns(pleach.ParseWarning, match="line 1: a block of JSON-LD"):
        assert pleach.data("<script type=application/ld+json>{</script>")["items"] == []
