//! Real scrapers' expressions on real pages, against turbohtml and lxml. Only evaluation is timed.

use std::hint::black_box;
use std::process::Command;

use pleach::xpath::{Value, XPath};
use pleach_benches::{best_times, output, page_files, project, python, seconds, shared};

/// How many results there are, and the seconds that they took.
fn run(pages: &[String], expressions: &[XPath]) -> (usize, f64) {
    let (mut results, mut time) = (0, 0.0);
    for page in pages {
        let document = pleach::parse(page).unwrap();
        let root = document.root_element().unwrap();
        let count = |xpath: &XPath| match black_box(xpath.evaluate(root).unwrap()) {
            Value::Nodes(items) => items.len(),
            _ => 1,
        };
        time += seconds(|| results += expressions.iter().map(count).sum::<usize>());
    }
    (results, time)
}

fn main() {
    let (python, files) = (python(&["turbohtml==1.16.5", "lxml==6.2.1"]), page_files());
    let pages: Vec<String> =
        files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let list = shared("xpath/spiders.txt");
    let expressions: Vec<XPath> =
        std::fs::read_to_string(&list).unwrap().lines().map(|line| line.parse().unwrap()).collect();

    let peer = |name: &str| {
        let script = project().join("benches/peers/xpath_pages.py");
        let printed = output(Command::new(&python).arg(script).arg(name).arg(&list).args(&files));
        serde_json::from_str::<(usize, f64)>(&printed).unwrap()
    };
    let timed = |name: &str, (results, time): (usize, f64)| {
        println!("{name}: {results} results in {time:.2} s");
        time
    };
    let runners: [(&str, &dyn Fn() -> f64); 3] = [
        ("pleach", &|| timed("pleach", run(&pages, &expressions))),
        ("turbohtml", &|| timed("turbohtml", peer("turbohtml"))),
        ("lxml", &|| timed("lxml", peer("lxml"))),
    ];
    let times = best_times(3, &runners);
    println!("\n{} expressions on {} pages, best of 3", expressions.len(), pages.len());
    for ((name, _), time) in runners.iter().zip(&times) {
        let each = time * 1e6 / (pages.len() * expressions.len()) as f64;
        println!("  {name:<12} {each:>7.1} µs each {:>7.2}x", time / times[0]);
    }
}
