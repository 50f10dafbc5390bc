//! Titles, authors, dates and the rest. Each case is the start of a page and what is read from it.

use pleach::layers::article::{Article, Extractor, extract};

use crate::{NEWS, PROSE};

#[track_caller]
fn assert_reads(field: for<'a> fn(&'a Article<'a>) -> Option<&'a str>, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|&(start, expected)| {
        let document = pleach::parse(&format!("{start}{PROSE}")).unwrap();
        let found = field(&extract(&document)).map(str::to_owned);
        let expected = Some(expected).filter(|text| !text.is_empty());
        (found.as_deref() != expected).then(|| format!("{start}\n  {found:?}, not {expected:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn linked(json: &str) -> String {
    format!("<script type=application/ld+json>{json}</script>")
}

#[test]
fn every_field_of_a_news_page() {
    let document = pleach::parse(NEWS).unwrap();
    let article = extract(&document);
    assert_eq!(article.title(), Some("Frost cuts the first flush"));
    assert_eq!(article.author(), Some("Harvest Desk"));
    assert_eq!(article.date(), Some("2024-03-12"));
    assert_eq!(article.language(), Some("en-GB"));
    assert_eq!(article.canonical(), Some("https://courier.test/frost"));
    assert_eq!(article.description(), Some("Growers expect a late, small harvest."));
    assert_eq!(article.site(), Some("The Leaf Courier"));
}

#[test]
fn titles() {
    let site = "<meta property=og:site_name content='Tea Notes'>";
    assert_reads(
        |article| article.title(),
        &[
            ("", ""),
            ("<title>Brewing Assam | Tea Notes</title>", "Brewing Assam"),
            (&format!("{site}<title>Tea Notes - Assam</title>"), "Assam"),
            (&format!("{site}<title>Brewing Assam - Guides - Tea Notes</title>"), "Brewing Assam"),
            ("<title>Second-flush tea_blends</title>", "Second-flush tea_blends"),
            ("<title>春茶今日开始采摘-茶叶网</title>", "春茶今日开始采摘"),
            ("<title>Brewing Assam tea</title><h1>Brewing Assam, well</h1>", "Brewing Assam, well"),
            (&format!("{site}<title>Assam</title><h1>Tea Notes</h1><h2>Assam</h2>"), "Assam"),
            (
                "<title>Brewing - The Tea Book</title><h1>The Tea Book</h1><h2>Brewing</h2>",
                "Brewing",
            ),
            (
                "<title>The Tea Book | Pots</title><h1><a href=/>The Tea Book</a></h1><h2>Pots</h2>",
                "Pots",
            ),
            (
                "<title>Brewing Assam - A guide</title><h1>Brewing Assam</h1><h2>A guide</h2>",
                "Brewing Assam",
            ),
            ("<title>Brewing Assam</title><h1>Welcome to our world</h1>", "Brewing Assam"),
            ("<h1>Brewing<br>Assam<a class=headerlink href=#a>#</a></h1>", "Brewing Assam"),
            ("<meta property=og:title content='Milk &amp;amp; sugar'>", "Milk & sugar"),
            ("<svg><title>A cup</title></svg>", ""),
        ],
    );
}

#[test]
fn authors() {
    let by_id = r##"{"@graph": [{"@type": "Article", "author": [{"@id": "#a"}, "Night Desk"]},
        {"@id": "#a", "name": "Day Desk"}]}"##;
    let twice = "<meta name=citation_author content='Day Desk'>\
        <meta name=citation_author content='Night Desk'>";
    assert_reads(
        |article| article.author(),
        &[
            ("<h1>Tea</h1>", ""),
            (&linked(by_id), "Day Desk, Night Desk"),
            (twice, "Day Desk, Night Desk"),
            ("<meta name=author content='By Day Desk'>", "Day Desk"),
            ("<meta property=article:author content=https://social.test/desk>", ""),
            ("<h1>Tea</h1><p>By Day Desk on 3 May 2024", "Day Desk"),
            ("<h1>Tea</h1><p>By Day\u{1B}Desk", "Day Desk"),
            ("<h1>Tea</h1><p>3 May 2024 | by Day Desk", "Day Desk"),
            ("<h1>Tea</h1><p><a rel=author href=/desk>Day Desk</a>", "Day Desk"),
            ("<h1>Tea</h1><p itemprop=author><span itemprop=name>Day Desk</span>", "Day Desk"),
            ("<h1>Tee</h1><p>Von Redaktion Nord am 3. Mai 2024", "Redaktion Nord"),
            ("<h1>茶</h1><p>作者：记者茶叶组", "茶叶组"),
            ("<h1>Tea</h1><p>By the way, it is hot", ""),
            ("<h1>Tea</h1><p>Bypass Road", ""),
        ],
    );
}

#[test]
fn a_declared_author_stays_as_declared() {
    let by = |author: &str| linked(&format!(r#"{{"@type": "Article", "author": {author}}}"#));
    let ada = linked(r##"{"@type": "Person", "@id": "#ada", "name": "Ada Leaf"}"##);
    assert_reads(
        |article| article.author(),
        &[
            (&by(r#""Contributors to Tea projects""#), "Contributors to Tea projects"),
            (
                &by(r#"["Von Leaf", "Popular Tea", "Author: Day Desk"]"#),
                "Von Leaf, Popular Tea, Day Desk",
            ),
            (&(by(r##""#ada""##) + &ada), "Ada Leaf"),
            (&by(r##""#ada""##), ""),
            (&by(r#"{"givenName": "Ada", "familyName": "Leaf"}"#), "Ada Leaf"),
        ],
    );
}

#[test]
fn only_the_item_of_the_page_itself_counts() {
    let signed = |kind: &str| {
        format!(
            "<div itemscope itemtype=https://schema.org/{kind}><b itemprop=author>Other Desk</b>
             <meta itemprop=datePublished content=2020-01-02></div>"
        )
    };
    let story = |key: &str, value: &str, author: &str, date: &str| {
        linked(&format!(
            r#"{{"@type": "Article", "{key}": "{value}", "author": "{author}", "datePublished": "{date}"}}"#
        ))
    };
    let head = "<link rel=canonical href=https://tea.test/assam><h1>Brewing Assam</h1>";
    let own = "<b itemprop=author>Day Desk</b><meta itemprop=datePublished content=2024-05-03>";
    let both = |key, other, own| {
        story(key, other, "Other Desk", "2020-01-02")
            + &story(key, own, "Day Desk", "2024-05-03")
            + head
    };
    let inside = |kind, own| {
        format!(
            "<article itemscope itemtype=https://schema.org/Article>{head}{}{own}",
            signed(kind)
        )
    };
    for (start, is_signed) in [
        (inside("Comment", own), true),
        (inside("VideoObject", own), true),
        (inside("VideoObject", ""), false),
        (format!("{head}{}", signed("VideoObject")), false),
        (both("headline", "Brewing Ceylon", "Brewing Assam"), true),
        (both("url", "https://tea.test/ceylon", "https://tea.test/assam/"), true),
    ] {
        let document = pleach::parse(&format!("{start}{PROSE}")).unwrap();
        let article = extract(&document);
        let expected = ["Day Desk", "2024-05-03"].map(|it| Some(it).filter(|_| is_signed));
        assert_eq!([article.author(), article.date()], expected, "{start}");
    }
}

#[test]
fn images() {
    let canonical = "<link rel=canonical href=https://tea.test/assam>";
    assert_reads(
        |article| article.image(),
        &[
            ("<img src=logo.png>", ""),
            (
                &format!("{canonical}<meta property=og:image content=/a.jpg>"),
                "https://tea.test/a.jpg",
            ),
            (&linked(r#"{"@type": "Article", "image": [{"url": "b.jpg"}]}"#), "b.jpg"),
        ],
    );
}

#[test]
fn declared_dates() {
    let late = "<meta name=date content=2024-05-04T02:00:00Z><h1>Tea</h1>";
    assert_reads(
        |article| article.date(),
        &[
            ("<h1>Tea</h1>", ""),
            ("<meta name=pubdate content=20240503>", "2024-05-03"),
            ("<time itemprop=datePublished datetime=2024-05-03>Friday</time>", "2024-05-03"),
            ("<link rel=canonical href=https://tea.test/2024/05/03/assam>", "2024-05-03"),
            ("<meta property=article:modified_time content=2024-06-01>", "2024-06-01"),
            ("<meta name=date content=2023-02-29>", ""),
            ("<meta name=date content=1970-01-01T00:00:00Z>", ""),
            // The day that is shown is the publisher's own.
            (&format!("{late}<p>3 May 2024"), "2024-05-03"),
            (&format!("{late}<p>1 May 2024"), "2024-05-04"),
        ],
    );
}

#[test]
fn shown_dates() {
    assert_reads(
        |article| article.date(),
        &[
            ("<h1>Tea</h1><p>May 3rd, 2024", "2024-05-03"),
            ("<h1>Tea</h1><p>3 de mayo de 2024", "2024-05-03"),
            ("<h1>Tea</h1><p>3. März 2024", "2024-03-03"),
            ("<h1>Tea</h1><p>03.05.24", "2024-05-03"),
            ("<h1>Tea</h1><p>2024年5月3日", "2024-05-03"),
            ("<h1>Tea</h1><p>2024년 5월 3일", "2024-05-03"),
            ("<h1>Tea</h1><p>Updated 1 June 2024, published 3 May 2024", "2024-05-03"),
            ("<html lang=en-US><h1>Tea</h1><p>05/03/2024", "2024-05-03"),
            ("<html lang=fr><h1>Tea</h1><p>05/03/2024", "2024-03-05"),
            ("<h1>Tea</h1><p>05/03/2024", ""),
            ("<h1>Tea</h1><p>Two days ago", ""),
            ("<h1>Tea</h1><p>Version 1.2.24", ""),
            ("<h1>Tea</h1><p>16 December 1773", ""),
        ],
    );
}

#[test]
fn a_date_comes_from_the_url_that_is_given() {
    let document = pleach::parse(PROSE).unwrap();
    let article = Extractor::new().extract(&document, Some("https://tea.test/2024-05-03/assam"));
    assert_eq!((article.date(), article.canonical()), (Some("2024-05-03"), None));
}

#[test]
fn a_comment_gives_neither_author_nor_date() {
    let comment = "<div class=comments><p class=author>oolong42</p><time>3 May 2024</time></div>";
    let document = pleach::parse(&format!("<h1>Tea</h1>{PROSE}{comment}")).unwrap();
    let article = extract(&document);
    assert_eq!((article.author(), article.date()), (None, None));
}

#[test]
fn broken_json_ld_is_passed_over() {
    let sound = linked(r#"{"@type": "Article", "author": "Day Desk"}"#);
    assert_reads(
        |article| article.author(),
        &[
            (&(linked(r#"{"@type": "Article", "author": "#) + &sound), "Day Desk"),
            (&(linked(&"[".repeat(100_000)) + &sound), "Day Desk"),
            (&linked(r#"[7, null, {"@type": 7, "headline": [], "author": {"name": 7}}]"#), ""),
            (
                &linked("/*<![CDATA[*/{\"headline\": 1, \"author\": \"Day\nDesk\"}/*]]>*/"),
                "Day Desk",
            ),
        ],
    );
}

#[test]
fn languages() {
    assert_reads(
        |article| article.language(),
        &[
            ("", ""),
            ("<html lang=ZH-hant-tw>", "zh-Hant-TW"),
            ("<meta property=og:locale content=pt_BR>", "pt-BR"),
            ("<html lang=utf-8>", ""),
            ("<html lang='{{ lang }}'><meta http-equiv=Content-Language content='de, en'>", "de"),
        ],
    );
}

#[test]
fn a_label_a_question_or_a_time_is_no_author() {
    assert_reads(
        |article| article.author(),
        &[
            ("<h1>Frost</h1><p class=author>Ada Leaf</p>", "Ada Leaf"),
            ("<h1>Frost</h1><p class=author>Log in</p>", ""),
            ("<h1>Frost</h1><p class=author>Powered by</p>", ""),
            ("<h1>Frost</h1><p class=author>Found A Mistake?</p>", ""),
            ("<h1>Frost</h1><p class=byline>2:49 p.m. EDT</p>", ""),
            ("<h1>霜</h1><div class=writer><p>この記事を書いた人<p>茶山花子</div>", "茶山花子"),
        ],
    );
}
