//! An edit from bytes to bytes, against lol-html, which builds no tree.

use std::hint::black_box;

use lol_html::html_content::{ContentType, Element};
use lol_html::{HtmlRewriter, Settings, element};
use pleach::edit::Edit;
use pleach::{Parser, Selector};
use pleach_benches::{page_files, race, seconds};

/// A selector, and one action as each of the two spells it.
type Job = (&'static str, &'static str, fn(Edit) -> Edit, fn(&mut Element<'_, '_>));

const JOBS: &[Job] = &[
    (
        "img",
        "--set loading=lazy",
        |edit| edit.set("loading", "lazy"),
        |image| {
            image.set_attribute("loading", "lazy").unwrap();
        },
    ),
    (
        "a[href]",
        "--set rel=noopener",
        |edit| edit.set("rel", "noopener"),
        |link| {
            link.set_attribute("rel", "noopener").unwrap();
        },
    ),
    ("script", "--remove", Edit::remove, |script| script.remove()),
    (
        "body",
        "--append <hr>",
        |edit| edit.append("<hr>"),
        |body| body.append("<hr>", ContentType::Html),
    ),
];

fn rewrite(page: &[u8], selector: &str, action: fn(&mut Element<'_, '_>)) -> Vec<u8> {
    let mut out = Vec::with_capacity(page.len());
    let handler = element!(selector, move |element| {
        action(element);
        Ok(())
    });
    let settings = Settings::new().append_element_content_handler(handler);
    let mut rewriter = HtmlRewriter::new(settings, |chunk: &[u8]| out.extend_from_slice(chunk));
    rewriter.write(page).and_then(|()| rewriter.end()).unwrap();
    out
}

fn main() {
    let pages: Vec<Vec<u8>> =
        page_files().iter().map(|path| std::fs::read(path).unwrap()).collect();
    // The peer is told the encoding too.
    let parser = Parser::default().encoding("utf-8");
    for &(selector, flags, ours, theirs) in JOBS {
        // The selector is compiled for each page, as the peer must.
        let edit = |page| ours(Edit::new(Selector::new(selector).unwrap())).apply(&parser, page);
        let refused = pages.iter().filter(|page| edit(page).is_err()).count();
        let ours = || seconds(|| pages.iter().for_each(|page| _ = black_box(edit(page))));
        let peer = || {
            seconds(|| pages.iter().for_each(|page| _ = black_box(rewrite(page, selector, theirs))))
        };
        let title = format!("{selector} {flags} ({refused} of {} pages refused)", pages.len());
        race(
            &title,
            pages.iter().map(Vec::len).sum(),
            9,
            &[("lol-html", &peer), ("pleach", &ours)],
        );
    }
}
