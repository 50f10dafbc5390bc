//! `pleach-whole JOB FOLDER ROUNDS` does a job on each page, from its bytes to the answer, and prints
//! the best round's processor time. It uses only what the released manual shows.

use std::hint::black_box;

use cpu_time::ProcessTime;
use pleach::edit::Edit;
use pleach::layers::article::Extractor;
use pleach::stream::{Flow, Handler};
use pleach::{Error, Format, Parser, Selector, Tag, Writer};

struct EachTag;

impl Handler for EachTag {
    fn start(&mut self, tag: Tag<'_>) -> Result<Flow, Error> {
        black_box(&tag);
        Ok(Flow::Continue)
    }
}

type Job = Box<dyn Fn(&str)>;

fn writing(format: Format) -> Job {
    let (parser, writer) = (Parser::default(), Writer::new(format));
    Box::new(move |page| {
        let document = parser.parse_bytes(page.as_bytes()).unwrap();
        black_box(writer.render(document.root()).unwrap());
    })
}

fn editing(selector: &str, action: fn(Edit) -> Edit) -> Job {
    let (parser, edit) = (Parser::default(), action(Edit::new(Selector::new(selector).unwrap())));
    Box::new(move |page| _ = black_box(edit.apply(&parser, page.as_bytes())))
}

fn job(name: &str) -> Job {
    let parser = Parser::default();
    match name {
        "string" => Box::new(move |page| _ = black_box(parser.parse(page).unwrap())),
        "bytes" => {
            Box::new(move |page| _ = black_box(parser.parse_bytes(page.as_bytes()).unwrap()))
        }
        "stream" => Box::new(move |page| {
            parser.stream(page.as_bytes()).unwrap().drive(&mut EachTag).unwrap();
        }),
        "article" => {
            let extractor = Extractor::new();
            Box::new(move |page| {
                let document = parser.parse_bytes(page.as_bytes()).unwrap();
                let article = extractor.extract(&document, None);
                black_box((article.text(), article.metadata().last()));
            })
        }
        "remove" => editing("script", Edit::remove),
        "append" => editing("body", |edit| edit.append("<hr>")),
        "set" => editing("img", |edit| edit.set("loading", "lazy")),
        format => writing(format.parse().unwrap()),
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [name, folder, rounds] = &arguments[..] else { panic!("give JOB FOLDER ROUNDS") };
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == "html"));
    let pages: Vec<String> = paths.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    let job = job(name);
    let times = (0..rounds.parse().unwrap()).map(|_: u32| {
        let start = ProcessTime::now();
        pages.iter().for_each(|page| job(page));
        start.elapsed()
    });
    println!("{}", times.min().unwrap().as_secs_f64());
}
