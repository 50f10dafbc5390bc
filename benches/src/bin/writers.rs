//! Each writer on the real pages, against the parse that comes before it and against scraper.

use std::hint::black_box;
use std::io::sink;

use pleach::{Document, Format, Writer};
use pleach_benches::{page_files, race, seconds};

const ROUNDS: usize = 7;

/// A run of `work` on every item.
fn each<T, R>(items: &[T], work: impl Fn(&T) -> R) -> impl Fn() -> f64 {
    move || seconds(|| items.iter().for_each(|item| drop(black_box(work(item)))))
}

fn main() {
    let pages: Vec<String> =
        page_files().iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let bytes = pages.iter().map(String::len).sum();
    let documents: Vec<Document> = pages.iter().map(|page| pleach::parse(page).unwrap()).collect();
    let writing = |writer: Writer| {
        each(&documents, move |document| writer.write(document.root(), sink()).unwrap())
    };
    race(
        "Parsing, and writing the tree",
        bytes,
        ROUNDS,
        &[
            ("parse", &each(&pages, |page| pleach::parse(page))),
            ("html", &writing(Writer::new(Format::Html))),
            ("html, pretty", &writing(Writer::new(Format::Html).pretty(true))),
            ("text", &writing(Writer::new(Format::Text))),
            ("markdown", &writing(Writer::new(Format::Markdown))),
            ("tree", &writing(Writer::new(Format::Tree))),
            ("xml", &writing(Writer::new(Format::Xml))),
            ("json", &writing(Writer::new(Format::Json))),
            ("json, with spans", &writing(Writer::new(Format::Json).spans(true))),
        ],
    );

    let peers: Vec<_> = pages.iter().map(|page| scraper::Html::parse_document(page)).collect();
    race(
        "A tree as a string of HTML",
        bytes,
        ROUNDS,
        &[
            ("pleach", &each(&documents, |document| document.root().html())),
            ("scraper (html5ever)", &each(&peers, scraper::Html::html)),
        ],
    );
}
