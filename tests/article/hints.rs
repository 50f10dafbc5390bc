//! A user's hints.

use pleach::ErrorKind;
use pleach::layers::article::Extractor;

use crate::{NEWS, NEWS_TEXT, PROSE, text};

fn text_with(hints: &str, page: &str) -> String {
    let extractor = Extractor::new().extend_toml(hints).unwrap();
    extractor.extract(&pleach::parse(page).unwrap(), None).text()
}

#[test]
fn always_and_never_are_orders() {
    let kept = text_with("[markup]\nalways = ['<footer>']", NEWS);
    assert_eq!(kept, format!("{NEWS_TEXT}\n\n© The Leaf Courier. All rights reserved."));
    for class in ["tasting-note", "x TastingNote", "my_tasting_note_2"] {
        let page = format!("{PROSE}<p class='{class}'>It is malty, with a little honey.{PROSE}");
        assert!(text(&page).contains("malty"));
        assert!(!text_with("[markup]\nnever = ['tasting-note']", &page).contains("malty"));
    }
}

#[test]
fn a_word_counts_as_the_built_in_ones_of_its_key_do() {
    let page = |class| format!("<h1>Te</h1>{PROSE}<div class={class}><p>Made in Wales.</div>");
    assert!(text(&page("troedyn")).ends_with("Wales."));
    assert_eq!(text(&page("footer")), text(PROSE));
    assert_eq!(text_with("[markup]\nfooter = ['troedyn']", &page("troedyn")), text(PROSE));
}

#[test]
fn hints_teach_a_language_and_a_meta_name() {
    let hints =
        "\u{FEFF}[text]\r\nby = ['Gan']\r\nmarch = ['Mawrth']\r\n[meta]\r\nsite = ['Safle']";
    let page =
        format!("<meta name=safle content=Paned><h1>Te</h1><p>gan Desg<p>1 Mawrth 2024{PROSE}");
    let document = pleach::parse(&page).unwrap();
    let plain = Extractor::new();
    let article = plain.extend_toml(hints).unwrap().extract(&document, None);
    let fields = [article.author(), article.date(), article.site()];
    assert_eq!(fields, ["Desg", "2024-03-01", "Paned"].map(Some));
    let article = plain.extract(&document, None);
    assert_eq!([article.author(), article.date(), article.site()], [None; 3]);
}

#[test]
fn the_url_tells_the_replies_of_a_thread_from_comments() {
    let reply = |number| {
        format!("<div class=comment><p>I would give it {number} minutes, and not one more.</div>")
    };
    let page = format!("<h1>Te</h1><div>{PROSE}</div>{}", String::from_iter((2..6).map(reply)));
    let document = pleach::parse(&page).unwrap();
    let extractor = Extractor::new().extend_toml("[url]\nthread = ['sgwrs']").unwrap();
    let replies = |url| extractor.extract(&document, Some(url)).text().matches("I would").count();
    assert_eq!(replies("https://te.test/sgwrs/1"), 4);
    assert_eq!(replies("https://te.test/blog/sgwrs-1"), 0);
}

#[test]
fn a_mistake_is_reported_with_its_line() {
    for (hints, message) in [
        ("[markup]\nfooter = [", "line 2: "),
        ("\n[classes]", "line 2: expected [markup], [text], [meta] or [url]"),
        ("[markup]\nfoter = ['a']", "line 2: unknown key `foter`; the keys here are always, never"),
        ("[text]\n\nby = 'gan'", "line 3: expected a list of words in quotes"),
        ("[text]\nby = [' ']", "line 2: expected a list of words in quotes"),
        ("[markup]\nnever = ['two words']", "line 2: `two words` can never match"),
        ("[markup]\nnever = ['has-ads']", "line 2: `has-ads` can never match"),
    ] {
        let error = Extractor::new().extend_toml(hints).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Table);
        assert!(error.to_string().contains(message), "{error}");
    }
}
