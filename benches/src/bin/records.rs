//! A generated feed to CSV, against lxml's `iterparse`; and the cost of taking records.
//!
//! It needs GNU `time`. With the argument `huge` it also pipes 5 GB through the command.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufWriter, Write};
use std::process::{ChildStdin, Command, Stdio};

use pleach::records::{Documents, Query};
use pleach::stream::Callbacks;
use pleach::{Dtd, Parser};
use pleach_benches::{command, output, project, python, race, seconds};

const CSS: &str = "item --field id=@id --field title=title --field price=price \
    --field url=link@href --field tags[]=tag";
const XPATH: &str = "-x //item --field id=@id --field title=title --field price=price \
    --field url=link/@href --field tags[]=tags/tag";

/// Items of about 450 bytes, up to `size` in all.
fn write_feed(size: usize, out: impl Write) {
    const WORDS: [&str; 7] = ["Assam", "green", "first flush", "smoky", "loose", "thé", "malty"];

    let (mut out, mut written) = (BufWriter::new(out), 0);
    out.write_all(b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<feed>\n").unwrap();
    for n in 0.. {
        let word = |step: usize| WORDS[(n / step + step) % WORDS.len()];
        let description = (1..=12 + n % 20).map(word).collect::<Vec<_>>().join(" ");
        let item = format!(
            "  <item id=\"{n}\" stock=\"{}\">\n    <title>{} &amp; {}, no. {n}</title>\n    \
             <link href=\"https://example.com/teas/{n}\"/>\n    \
             <description>{description}</description>\n    \
             <price currency=\"EUR\">{}.{:02}</price>\n    <weight>{} g</weight>\n    \
             <tags><tag>{}</tag><tag>{}</tag></tags>\n  </item>\n",
            n % 90,
            word(1),
            word(7),
            n % 40,
            n % 100,
            n % 500,
            word(2),
            word(3)
        );
        out.write_all(item.as_bytes()).unwrap();
        written += item.len();
        if written >= size {
            break;
        }
    }
    out.write_all(b"</feed>\n").unwrap();
}

/// The processor seconds and the peak resident megabytes of a whole process.
fn measure(run: &Command, feed: impl FnOnce(ChildStdin)) -> (f64, f64) {
    let mut timed = Command::new("time");
    timed.args(["-f", "%U %S %M"]).arg(run.get_program()).args(run.get_args());
    let timed = timed.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = timed.spawn().expect("the benchmark needs GNU time");
    feed(child.stdin.take().unwrap());
    let done = child.wait_with_output().unwrap();
    let report = String::from_utf8(done.stderr).unwrap();
    assert!(done.status.success(), "{report}");
    let figures: Vec<f64> = report.split_whitespace().map(|each| each.parse().unwrap()).collect();
    (figures[0] + figures[1], figures[2] * 1024.0 / 1e6)
}

fn to_csv(size: usize) {
    let (pleach, path) = (command(), project().join("benches/target/feed.xml"));
    write_feed(size, File::create(&path).unwrap());
    let select = |arguments: &str| {
        let mut select = Command::new(&pleach);
        select.args(["select", "--stream"]).args(arguments.split_whitespace());
        select
    };
    let mut runs = [select(CSS), select(XPATH), Command::new(python(&["lxml==6.2.1"]))];
    runs[2].arg(project().join("benches/peers/feed_to_csv.py"));
    let rows = runs.each_mut().map(|run| output(run.arg(&path)));
    assert!(rows.iter().all(|each| *each == rows[0]), "the rows differ");

    let [css, xpath, lxml] = runs.each_ref().map(|run| move || measure(run, drop).0);
    let runners =
        [("select --stream", &css as _), ("with XPath", &xpath as _), ("lxml", &lxml as _)];
    race("A feed to CSV", size, 5, &runners);
    println!("  peak memory: {:.1?} MB", runs.each_ref().map(|run| measure(run, drop).1));

    if std::env::args().any(|argument| argument == "huge") {
        let (time, memory) =
            measure(select(CSS).arg("--syntax=xml"), |pipe| write_feed(5_000_000_000, pipe));
        println!("\n5 GB through a pipe: {time:.0} s, peak memory {memory:.1} MB");
    }
}

fn take(size: usize) {
    let (parser, mut feed) = (Parser::new(&Dtd::xml()), Vec::new());
    write_feed(size, &mut feed);
    let stream = || parser.stream(&feed[..]).unwrap();
    let tree = || seconds(|| _ = black_box(parser.parse_bytes(&feed).unwrap()));
    let lent = || {
        let mut items = Callbacks::new(()).on_element("item", |(), item| _ = black_box(item));
        seconds(|| stream().drive(&mut items).unwrap())
    };
    let owned = || {
        let items = Documents::new(stream(), &Query::css("item").unwrap()).unwrap();
        seconds(|| items.for_each(|item| _ = black_box(item.unwrap())))
    };
    race(
        "Taking records",
        size,
        5,
        &[("the whole tree", &tree), ("on_element", &lent), ("Documents", &owned)],
    );
}

fn main() {
    to_csv(100_000_000);
    take(100_000_000);
}
