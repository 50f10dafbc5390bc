//! URLs that are made absolute.

use pleach::{Dtd, ErrorKind, Limit, Link, Parser, Row};

use crate::{Folder, assert_has, pleach};

#[test]
fn a_long_base_with_many_links_meets_a_limit() {
    for link in ["<a href=b></a>", "<a href=../></a>", "<img srcset='b 2x'>"] {
        let page =
            format!("<base href=http://a.test/{}/>{}", "a".repeat(200_000), link.repeat(9000));
        let mut document = pleach::parse(&page).unwrap();
        let before = document.root().html();
        assert_eq!(
            document.resolve_urls(None).unwrap_err().kind(),
            ErrorKind::Limit(Limit::Expansion)
        );
        assert!(document.root().html() == before);
    }
    let page = format!("<base href=http://a.test/{}/>{}", "a".repeat(900), "<a href=b>".repeat(9));
    assert_has(&pleach("select a -B --max-expansion 5000").stdin(page).fails(), "--max-expansion");
}

#[test]
fn xml_base_holds_in_trees_and_streams() {
    let feed = "<feed xml:base='shop/'><entry xml:base='green/'><a href='1'/><a xml:base='/' href='2'/>\
        </entry><entry><a href='3'/></entry></feed>";
    let folder = Folder::new().with("a.xml", feed).with("a.toml", "[element.a]\nkind = 'link'");
    let expected = ["shop/green/1", "2", "shop/3"].map(|path| format!("https://tea.test/{path}"));
    for flags in ["", "--stream"] {
        let run =
            folder.pleach(&format!("select a --attribute href --extend a.toml {flags} a.xml"));
        assert_eq!(run.arg("--base=https://tea.test/").succeeds(), expected.join("\n") + "\n");
    }
    let dtd = Dtd::xml().extend(Row::new("a").kind(pleach::Kind::Link)).unwrap();
    let document = Parser::new(&dtd).parse(feed).unwrap();
    let base = document.base_url(Some("https://tea.test/")).unwrap();
    let links: Vec<_> = document.all::<Link>().filter_map(|link| link.resolve(&base)).collect();
    assert_eq!(links, expected);

    let html = pleach("select a --attribute href --base=https://tea.test/");
    assert_eq!(html.stdin("<a xml:base=/b/ href=1>").succeeds(), "https://tea.test/1\n");
}

#[test]
fn the_html_in_a_feeds_entry_gets_absolute_urls() {
    let feed = "<feed xmlns='http://www.w3.org/2005/Atom' xml:base='blog/'>\
        <entry><content type='html'>&lt;p>Hot &lt;a href=tea>tea&lt;/a> &amp;amp; cake</content></entry>\
        <entry xml:base='2/'><content type='xhtml'><div xmlns='http://www.w3.org/1999/xhtml'>\
        <img alt='Pot' src='pot.png'/></div></content></entry>\
        <entry><content type='html'>&lt;P>No links</content></entry></feed>";
    let run = |flags: &str| {
        let command = format!("select content --extend rss --base=https://tea.test/ {flags}");
        pleach(&command).stdin(feed).succeeds()
    };
    for flags in ["-f markdown", "-f markdown --stream"] {
        assert_has(&run(flags), "Hot [tea](https://tea.test/blog/tea) & cake");
        assert_has(&run(flags), "![Pot](https://tea.test/blog/2/pot.png)");
    }
    assert_has(&run("--raw"), "<P>No links");
}
