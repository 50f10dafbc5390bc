//! How far a selector that finds nothing got.

use crate::command::select;

const PAGE: &str = "<div class=item><h2 class=title>A</h2></div><div class=item><p></div>\
    <table><tr><td>1</table><ac:link></ac:link>";

#[test]
fn the_warning_names_the_piece_that_failed_and_what_may_be_meant() {
    let tbody = "a `tbody` stands between, which the parser adds as a browser does: write";
    for (arguments, ending) in [
        (
            ".item .titel",
            "`.item` finds 2, and none holds `.titel`; the nearest is `.title`".into(),
        ),
        ("div.itme > h2", "`div` finds 2, and none is also `.itme`; the nearest is `.item`".into()),
        ("ac:link", r"needs a backslash: write `ac\:link`".into()),
        (".itme, nav", "there is no `.itme`; the nearest is `.item`".into()),
        ("h2+p a", "`h2` finds 1, and none is followed by `p`".into()),
        ("table > tr > td", format!("none has the child `tr`; {tbody} `table > tbody > tr > td`")),
        ("-x  //table/tr/td", format!("none has `tr`; {tbody} `//table/tbody/tr/td`")),
        ("-x  //h2[@class='titel']", "the nearest is `[@class='title']`".into()),
        (
            ".item  --field  t=.titel",
            "`.item` finds 2, and none holds `.titel`; the nearest is `.title`".into(),
        ),
        ("table  --field  t=> tr", format!("{tbody} `> tbody > tr`")),
        ("-x  //table  --field  t=tr/td", format!("{tbody} `tbody/tr/td`")),
    ] {
        let warning = select(arguments).stdin(PAGE).run().stderr;
        let ending: String = ending;
        assert!(warning.trim_end().ends_with(&ending), "{arguments}: {warning}");
    }
}
