"""`pleach.clean` and `pleach.Policy`."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import pleach

TEA = "<p onclick=f()>Hot <font>tea</font><script>f()</script>"


def test_it_takes_what_parse_takes(tmp_path):
    (path := tmp_path / "tea.xml").write_text("<?xml version='1.0'?>" + TEA)
    for html in TEA, TEA.encode(), path, pleach.parse(TEA).select_one("p"):
        assert pleach.clean(html) == "<p>Hot tea</p>"
    assert pleach.clean("é\ud800" * 2000) == "é\ufffd" * 2000
    with pytest.raises(TypeError):
        pleach.clean(None)


def test_a_page_stays_a_page():
    page = '<html><head><meta charset="utf-8"></head><body><p>Hot tea</p></body></html>'
    assert pleach.clean(TEA, document=True) == pleach.clean(pleach.parse(TEA)) == page


@pytest.mark.parametrize(
    ("options", "html", "expected"),
    [
        ({"policy": "comment"}, "<h1>a", "a"),
        ({"policy": None}, "<b>a", "a"),
        ({"policy": None, "allow": {"b"}}, "<b id=a><i>a", "<b>a</b>"),
        ({"allow": {"*": {"class"}, "p": "align"}}, "<p class align>", '<p class="" align=""></p>'),
        ({"allow": [pleach.Row("x-a", attributes=["b"])]}, "<x-a b c>", '<x-a b=""></x-a>'),
        ({"escape": True}, "<x>", "&lt;x&gt;"),
        ({"svg": True}, "<svg>", "<svg></svg>"),
        ({"drop": ("nav",), "schemes": {"https"}}, "<nav>a</nav><a href=http:b>", "<a></a>"),
        ({"base": "http://a.test"}, "<img src=b>", '<img src="http://a.test/b">'),
        ({"linkify": True}, "a@b.test", '<a href="mailto:a@b.test">a@b.test</a>'),
    ],
)
def test_options(options, html, expected):
    assert pleach.clean(html, **options) == expected


def test_a_policy_is_shared_and_pickled_without_its_file(tmp_path):
    (path := tmp_path / "font.toml").write_text("[element.font]")
    policy, empty = pleach.Policy(pleach.Policy(path), allow=["p"]), pleach.Policy(None)
    path.unlink()
    assert pickle.loads(pickle.dumps(empty)).clean(TEA) == "Hot tea"
    with ThreadPoolExecutor(2) as pool:
        results = set(pool.map(pickle.loads(pickle.dumps(policy)).clean, [TEA] * 8))
    assert results == {"<p>Hot <font>tea</font></p>"}


def test_the_list_has_places():
    html, removed = pleach.Policy().clean_and_list(TEA)
    assert (html, removed[0]) == ("<p>Hot tea</p>", ("attribute", "p", "onclick", 1, 4))
    assert [each.what for each in removed] == ["attribute", "tags", "element"]


def test_mistakes_are_refused():
    for options in {"allow": ["script"]}, {"schemes": ["javascript"]}, {"policy": "proze"}:
        with pytest.raises(pleach.TableError):
            pleach.clean("", **options)
    with pytest.raises(TypeError, match="no option is named 'tags'"):
        pleach.clean("", tags={"b"})
    with pytest.raises(pleach.LimitError):
        pleach.Policy().clean("<b>" * 9, limits={"depth": 5})
