"""`Node.selector`."""

import pleach


def test_a_node_gives_a_selector_that_finds_it():
    page = pleach.parse("<p class=price>3<div id=offer><p class='css-1x9k2 price'>4</div>")
    second = page.select("p")[1]
    assert second.selector() == "#offer .price"
    assert page.select(second.selector()) == [second]
    assert page.selector() is None
