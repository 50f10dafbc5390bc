//! A page, which is read as HTML and as XML. After a form feed comes a file of hints, or a URL.

#![no_main]

use pleach::layers::article::{Article, Extractor};
use pleach::{Dtd, Parser};

pleach_fuzz::target!(|data| {
    let (page, hints) = pleach_fuzz::halves(data);
    let extended = Extractor::new().extend_toml(&String::from_utf8_lossy(hints));
    let extractor = extended.unwrap_or_default();
    for dtd in [Dtd::html(), Dtd::xml()] {
        let Ok(document) = Parser::new(&dtd).parse_bytes(page) else { continue };
        check(&extractor.extract(&document, str::from_utf8(hints).ok()));
    }
});

fn check(article: &Article<'_>) {
    let (text, _, _) = (article.text(), article.markdown(), article.html());
    assert!(!article.nodes().is_empty() || text.trim().is_empty());
    for pair in article.nodes().windows(2) {
        assert!(pair[1].ancestors().all(|ancestor| ancestor != pair[0]));
    }
    for line in [article.title(), article.author(), article.description(), article.site()] {
        assert!(line.is_none_or(|line| !line.is_empty() && !line.contains(char::is_control)));
    }
    assert!(article.date().is_none_or(|date| date.len() == "2024-02-29".len()));
}
