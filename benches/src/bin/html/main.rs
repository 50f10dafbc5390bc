//! HTML against lexbor, html5ever and astral-tl. Arguments pick among the parts.

mod heap;
mod lexbor;
mod shapes;

use std::hint::black_box;
use std::process::Command;

use lexbor::Lexbor;
use pleach::stream::{Flow, Handler};
use pleach::{Dtd, Limit, Node, NodeType, Parser, Tag};
use pleach_benches::{best_times, output, page_files, race, seconds};

const FRAGMENT: &str = r#"<p class="note">Try our <a href="/teas/assam">Assam</a> &amp; <b>Sencha</b>.<br>Both ship today!</p>"#;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    if let [part, name, n] = &wanted[..]
        && part == "one-shape"
    {
        return println!("{}", time_shape(name, n.parse().unwrap()));
    }
    let read = |path| std::fs::read_to_string(path).unwrap();
    let pages: Vec<String> = page_files().iter().map(read).collect();
    let parts: [(&str, &dyn Fn()); 4] = [
        ("speed", &|| speed(&pages)),
        ("heap", &|| heap(&pages)),
        ("fragment", &fragment),
        ("shapes", &shapes),
    ];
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

/// What a program with a handler on every element does.
struct Counter(usize);

impl Handler for Counter {
    fn start(&mut self, tag: Tag<'_>) -> Result<Flow, pleach::Error> {
        self.0 += 1;
        black_box(&tag);
        Ok(Flow::Continue)
    }
}

fn lol_html(page: &str) {
    let handler = lol_html::element!("*", |element| {
        black_box(element);
        Ok(())
    });
    let settings = lol_html::Settings::new().append_element_content_handler(handler);
    let mut rewriter = lol_html::HtmlRewriter::new(settings, |_: &[u8]| {});
    rewriter.write(page.as_bytes()).and_then(|()| rewriter.end()).unwrap();
}

fn parse_and_read(page: &str) -> usize {
    let document = pleach::parse(page).unwrap();
    let length = |node: Node<'_>| match node.node_type() {
        NodeType::Text => node.text().len(),
        _ => node.attributes().map(|each| each.name().len() + each.value().len()).sum(),
    };
    document.root().descendants().map(length).sum()
}

fn speed(pages: &[String]) {
    let (lexbor, plain) = (Lexbor::load(), Parser::new(&Dtd::html()));
    let extended = Parser::new(&Dtd::html().extend_builtin("esi").unwrap());
    let bytes = |page: &String| plain.parse_bytes(page.as_bytes()).unwrap();
    let stream =
        |page: &String| plain.stream(page.as_bytes()).unwrap().drive(&mut Counter(0)).unwrap();
    // The same pages, but for one letter of each declaration.
    let undeclared: Vec<String> = pages
        .iter()
        .map(|page| page.replace("harset", "harsex").replace("HARSET", "HARSEX"))
        .collect();
    race(
        "Parse and drop real pages",
        size(pages),
        15,
        &[
            ("pleach", &|| over(pages, |page| pleach::parse(page).unwrap())),
            ("pleach from bytes", &|| over(pages, bytes)),
            ("pleach, no encoding declared", &|| over(&undeclared, bytes)),
            ("pleach with an extension", &|| over(pages, |page| extended.parse(page).unwrap())),
            ("pleach, reading all of it", &|| over(pages, |page| parse_and_read(page))),
            ("pleach as a stream of bytes", &|| over(pages, stream)),
            ("lol-html", &|| over(pages, |page| lol_html(page))),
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

fn time_shape(name: &str, n: usize) -> f64 {
    let parser = Parser::default().limit(Limit::Depth, 100 * n as u64);
    let all = shapes::shapes(n);
    let text = &all.iter().find(|(each, _)| *each == name).unwrap().1;
    drop(parser.parse(""));
    seconds(|| drop(parser.parse(text).unwrap()))
}

/// Each parse has a process of its own. In one process the allocator would keep the memory of the
/// small input and give back that of the large one, so that only the large one paid for its pages.
fn shapes() {
    const N: usize = 20_000;
    println!("\nHard shapes: ms at N = {N}, ms at 10 N, and their ratio");
    for (name, _) in shapes::shapes(1) {
        let time = |n: usize| {
            let mut own = Command::new(std::env::current_exe().unwrap());
            output(own.args(["one-shape", name, &n.to_string()])).trim().parse::<f64>().unwrap()
                * 1e3
        };
        let times = best_times(3, &[("N", &|| time(N)), ("10 N", &|| time(10 * N))]);
        println!("  {name:<28} {:>7.2} {:>8.2} {:>6.1}", times[0], times[1], times[1] / times[0]);
    }
}
