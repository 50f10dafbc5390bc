//! HTML against lexbor, html5ever and astral-tl. Arguments pick among the parts.

mod heap;
mod lexbor;
mod shapes;

use std::hint::black_box;

use lexbor::Lexbor;
use pleach::stream::Handler;
use pleach::{Dtd, Limit, Parser};
use pleach_benches::{best_times, page_files, race, seconds};

const FRAGMENT: &str = r#"<p class="note">Try our <a href="/teas/assam">Assam</a> &amp; <b>Sencha</b>.<br>Both ship today!</p>"#;

fn main() {
    let read = |path| std::fs::read_to_string(path).unwrap();
    let pages: Vec<String> = page_files().iter().map(read).collect();
    let parts: [(&str, &dyn Fn()); 4] = [
        ("speed", &|| speed(&pages)),
        ("heap", &|| heap(&pages)),
        ("fragment", &fragment),
        ("shapes", &shapes),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|each| each == name) {
            run();
        }
    }
}

/// The time to do something with each page, and to drop what comes of it.
fn over<P, T>(pages: &[P], work: impl Fn(&P) -> T) -> f64 {
    seconds(|| pages.iter().for_each(|page| drop(black_box(work(black_box(page))))))
}

fn size(pages: &[String]) -> usize {
    pages.iter().map(String::len).sum()
}

fn astral_tl(page: &str) {
    black_box(tl::parse(page, tl::ParserOptions::default()).unwrap());
}

fn speed(pages: &[String]) {
    struct Idle;
    impl Handler for Idle {}

    let (lexbor, plain) = (Lexbor::load(), Parser::new(&Dtd::html()));
    let extended = Parser::new(&Dtd::html().extend_builtin("esi").unwrap());
    let stream = |page: &String| plain.stream(page.as_bytes()).unwrap().drive(&mut Idle).unwrap();
    race(
        "Parse and drop real pages",
        size(pages),
        15,
        &[
            ("pleach", &|| over(pages, |page| pleach::parse(page).unwrap())),
            ("pleach with an extension", &|| over(pages, |page| extended.parse(page).unwrap())),
            ("pleach as a stream of bytes", &|| over(pages, stream)),
            ("lexbor", &|| over(pages, |page| lexbor.parse_and_drop(page))),
            ("astral-tl", &|| over(pages, |page| astral_tl(page))),
            ("html5ever", &|| over(pages, |page| scraper::Html::parse_document(page))),
        ],
    );
}

fn heap(pages: &[String]) {
    println!("\nPeak heap over the input's size: all pages, the median page, the worst page");
    let parsers = [
        ("pleach", (|page| drop(pleach::parse(page).unwrap())) as fn(&str)),
        ("astral-tl", astral_tl),
        ("html5ever", |page| drop(scraper::Html::parse_document(page))),
    ];
    for (name, parse) in parsers {
        let peaks: Vec<f64> = pages.iter().map(|page| heap::peak(|| parse(page)) as f64).collect();
        let all = peaks.iter().sum::<f64>() / size(pages) as f64;
        let mut ratios: Vec<f64> =
            peaks.iter().zip(pages).map(|(peak, page)| peak / page.len() as f64).collect();
        ratios.sort_by(f64::total_cmp);
        let (median, worst) = (ratios[ratios.len() / 2], ratios[ratios.len() - 1]);
        println!("  {name:<28} {all:>6.2} {median:>6.2} {worst:>6.2}");
    }
}

fn fragment() {
    let (lexbor, copies) = (Lexbor::load(), vec![FRAGMENT.to_owned(); 20_000]);
    let parser = Parser::new(&Dtd::html()).fragment(true);
    race(
        &format!("Parse and drop {} bytes at a time", FRAGMENT.len()),
        size(&copies),
        9,
        &[
            ("pleach", &|| over(&copies, |text| pleach::parse(text).unwrap())),
            ("pleach as a fragment", &|| over(&copies, |text| parser.parse(text).unwrap())),
            ("lexbor", &|| over(&copies, |text| lexbor.parse_and_drop(text))),
            ("html5ever", &|| over(&copies, |text| scraper::Html::parse_fragment(text))),
        ],
    );
}

fn shapes() {
    const N: usize = 20_000;
    println!("\nHard shapes: ms at N = {N}, ms at 10 N, and their ratio");
    let parser = Parser::new(&Dtd::html()).limit(Limit::Depth, 100 * N as u64);
    for ((name, small), (_, large)) in shapes::shapes(N).iter().zip(shapes::shapes(10 * N)) {
        let time = |text: &str| seconds(|| drop(parser.parse(text).unwrap())) * 1e3;
        let times = best_times(3, &[("N", &|| time(small)), ("10 N", &|| time(&large))]);
        println!("  {name:<28} {:>7.2} {:>8.2} {:>6.1}", times[0], times[1], times[1] / times[0]);
    }
}
