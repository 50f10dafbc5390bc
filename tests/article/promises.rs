//! What holds for any page.

use std::collections::HashMap;

use pleach::layers::article::{Extractor, extract};
use pleach::{Document, ErrorKind, Limit, NodeId};

use crate::soup::{Random, soup};
use crate::{PROSE, common, text};

/// Checks the article of a document, and says whether it has any content.
#[track_caller]
fn check(document: &Document, name: &str) -> bool {
    let before = document.root().html();
    let article = extract(document);
    let (text, _, _) = (article.text(), article.markdown().unwrap(), article.html());
    assert_eq!(document.root().html(), before, "{name}");
    assert!(!article.nodes().is_empty() || text.is_empty(), "{name}");
    let places: HashMap<NodeId, usize> =
        document.root().descendants().map(|node| node.id()).zip(0..).collect();
    for pair in article.nodes().windows(2) {
        assert!(places[&pair[0].id()] < places[&pair[1].id()], "{name}");
        assert!(pair[1].ancestors().all(|ancestor| ancestor != pair[0]), "{name}");
    }
    !text.is_empty()
}

#[test]
fn the_nodes_of_tag_soup_are_in_order_and_apart() {
    let mut random = Random(18);
    let with_content = (0..1000).filter(|_| {
        let page = [soup(&mut random), PROSE.into(), soup(&mut random)].concat();
        check(&pleach::parse(&page).unwrap(), &page)
    });
    assert!(with_content.count() > 500);
}

#[test]
fn depth_takes_no_stack() {
    let page = format!("{}{PROSE}", "<div class=post>".repeat(50_000));
    let deep = std::thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let document = pleach::parse(&page).unwrap();
        let article = extract(&document);
        (article.text(), article.html())
    });
    assert_eq!(deep.unwrap().join().unwrap(), (text(PROSE), PROSE.to_owned()));
}

#[test]
fn a_page_that_would_take_too_much_memory_is_refused() {
    let document = pleach::parse(PROSE).unwrap();
    let error = Extractor::new().max_nodes(3).try_extract(&document, None).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit(Limit::Nodes));
    let reopened = format!("<p><b title={}>{}", "x".repeat(1 << 20), "<p>x".repeat(300));
    let error = Extractor::new().try_extract(&pleach::parse(&reopened).unwrap(), None).unwrap_err();
    assert!(error.message().contains("256 MiB of attributes"), "{error}");
}

#[test]
#[ignore = "needs ../shared/pages"]
fn real_pages_have_content() {
    let files = common::files(&common::shared("pages/utf8"), ".html");
    let empty = files.iter().filter(|file| {
        let document = pleach::parse(&std::fs::read_to_string(file).unwrap()).unwrap();
        !check(&document, &file.display().to_string())
    });
    assert_eq!((files.len(), empty.collect::<Vec<_>>()), (200, vec![]));
}
