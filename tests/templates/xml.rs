//! A template whose output is XML.

use pleach::{Dtd, Parser};

use crate::{count, edit, edited, source};

const FEED: &str = r#"---
layout: null
---
<?xml version="1.0"?>
<!DOCTYPE rss [<!ENTITY tea "a>b">]>
<rss><channel><title>{{ site.title }} &amp; <b>more</b></title>
<atom:link href="{{ "/feed.xml" | url }}"/><link>{{ site.url }}</link>
{% for post in posts %}<item><pubDate/><body><p><p>a</p></p></body><table>b</table>
<description><![CDATA[<i>{{ a[b[0]]>1 }}]]></description></item>{% endfor %}
</channel></rss>
"#;

fn table() -> Dtd {
    Dtd::builtin("xml-template").unwrap().extend_builtin("liquid").unwrap()
}

#[test]
fn no_name_has_the_meaning_that_html_gives_it() {
    let parser = Parser::new(&table()).fragment(true).diagnostics(true).keep_source(true);
    let document = parser.parse(FEED).unwrap();
    let found = ["title > b", "channel > link", "item > pubDate + body > p > p", "item > table"];
    assert_eq!(found.map(|selector| count(&document, selector)), [1; 4]);
    assert_eq!(["pubdate", "i"].map(|selector| count(&document, selector)), [0; 2]);
    assert_eq!(document.check().unwrap(), []);
    assert_eq!(source(&document), FEED);
}

#[test]
fn it_can_be_edited() {
    let change = edit("pubDate").set_text("a & {{ b }}");
    let expected = FEED.replace("<pubDate/>", "<pubDate>a &amp; &#123;{ b }}</pubDate>");
    assert_eq!(edited(&table(), FEED, change), expected);
    let change = edit(r"atom\:link").set("xml:Lang", "");
    assert_eq!(edited(&table(), FEED, change), FEED.replace(r#"}}"/>"#, r#"}}" xml:Lang=""/>"#));
}
