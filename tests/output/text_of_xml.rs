//! Text and Markdown from XML: with no table, and with the ready extensions.

use pleach::{Document, Dtd, Format, Parser};

fn parse(extension: Option<&str>, xml: &str) -> Document {
    let dtd = extension.map_or(Dtd::xml(), |name| Dtd::xml().extend_builtin(name).unwrap());
    Parser::new(&dtd).parse(xml).unwrap()
}

#[test]
fn an_element_with_no_row_is_a_block_unless_its_name_stands_beside_text() {
    let cases = [
        ("<doc><title>Intro</title><p>One.</p><p>Two.</p></doc>", "Intro\nOne.\nTwo.\n"),
        ("<doc><p>Two <i>thr</i>ee</p><p><i>a</i><i>b</i></p></doc>", "Two three\nab\n"),
        ("<p>a<b><i>b</i></b>c</p>", "abc\n"),
        (
            "<p xmlns:m='http://www.w3.org/1998/Math/MathML'>a <m:math><m:mfrac><m:mn>1</m:mn><m:mn>2</m:mn></m:mfrac></m:math></p>",
            "a 1/2\n",
        ),
    ];
    for (xml, expected) in cases {
        assert_eq!(parse(None, xml).root().render(Format::Text).unwrap(), expected);
    }
}

#[test]
fn an_edit_can_put_an_element_beside_text() {
    let mut doc = parse(None, "<doc><i>a</i><i>b</i></doc>");
    assert_eq!(doc.root().text_line(), "a b");
    let last = doc.root_element().unwrap().last_child().unwrap().id();
    let text = doc.create_text("c").unwrap();
    doc.insert(pleach::Place::After(last), text).unwrap();
    assert_eq!(doc.root().text_line(), "a bc");
}

const PAPER: &str = r#"<article xmlns:xlink="http://www.w3.org/1999/xlink">
<front><journal-meta><journal-id>x</journal-id></journal-meta><article-meta>
<title-group><article-title>On <italic>tea</italic></article-title><alt-title>x</alt-title></title-group>
<contrib-group><contrib><name><surname>Lu</surname><given-names>Yu</given-names></name></contrib></contrib-group>
</article-meta></front>
<body><sec><label>1.</label><title>Leaves</title>
<p>About 10<sup>6</sup>, or <inline-formula><alternatives><inline-graphic xlink:href="f.gif"/>
<tex-math>\documentclass{minimal}\begin{document}$$n^2$$\end{document}</tex-math></alternatives></inline-formula>.</p>
<sec><title>Steps</title><list list-type="order"><list-item><p>Pick</p></list-item></list>
<table-wrap><label>Table 1</label><caption><p>Yield</p></caption>
<table><tfoot><tr><td>All</td></tr></tfoot><tbody><tr><th>Assam</th></tr></tbody></table></table-wrap>
</sec></sec></body></article>"#;

#[test]
fn a_paper_in_jats_has_its_headings_and_tables() {
    let doc = parse(Some("jats"), PAPER);
    let expected = "# On *tea*\n\nLu Yu\n\n## 1. Leaves\n\nAbout 10<sup>6</sup>, or $n^2$.\n\n\
        ### Steps\n\n1. Pick\n\nTable 1 Yield\n\n| Assam |\n| --- |\n| All |\n";
    assert_eq!(doc.root().render(Format::Markdown).unwrap(), expected);
    assert_eq!(doc.root().render(Format::Csv).unwrap(), "Assam\nAll\n");
}

#[test]
fn a_feed_shows_the_html_that_it_holds() {
    let rss = "<rss><channel><title>Tea</title><ttl>5</ttl><item><title>a &lt;b></title>\
        <description>&lt;p>One &lt;b>cup&lt;/b>&lt;p>&amp;amp; two</description></item></channel></rss>";
    let doc = parse(Some("rss"), rss);
    let expected = "# Tea\n\n## a \\<b>\n\nOne **cup**\n\n& two\n";
    assert_eq!(doc.root().render(Format::Markdown).unwrap(), expected);
    assert_eq!(doc.paragraphs().last().unwrap().node().name(), Some("description"));

    let atom = "<feed xmlns='http://www.w3.org/2005/Atom'><title type='html'>a&lt;i>b&lt;/i></title>\
        <entry><title>c</title><link href='https://example.org/'/><summary>&lt;d></summary>\
        <content type='xhtml'><div xmlns='http://www.w3.org/1999/xhtml'><p>e<br/>f</p></div></content></entry></feed>";
    let expected = "ab\n\nc\n\nhttps://example.org/\n\n<d>\n\ne\nf\n";
    assert_eq!(parse(Some("rss"), atom).root().render(Format::Text).unwrap(), expected);
}
