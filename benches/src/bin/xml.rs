//! XML: a stream against quick-xml, a tree against roxmltree, and the memory that 5 GB take.
//!
//! `xml speed` or `xml memory` runs one part.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, BufReader, Read};

use bzip2::read::MultiBzDecoder;
use pleach::stream::Event;
use pleach::{Dtd, Parser};
use pleach_benches::{race, seconds, shared};
use quick_xml::events::Event as Quick;
use quick_xml::{NsReader, XmlVersion};

const ROUNDS: usize = 25;

/// What a consumer has read. Both streams must arrive at the same.
#[derive(Debug, Default, PartialEq)]
struct Tally {
    elements: usize,
    name_bytes: usize,
    value_bytes: usize,
    text_bytes: usize,
}

fn pleach_stream(input: impl Read) -> Tally {
    let mut reader = Parser::new(&Dtd::xml()).stream(input).unwrap();
    let mut tally = Tally::default();
    loop {
        match reader.next_event().unwrap() {
            Event::Start(tag) => {
                black_box(tag.namespace());
                tally.elements += 1;
                tally.name_bytes += tag.name().len();
                tally.value_bytes += tag.attributes().map(|it| it.value().len()).sum::<usize>();
            }
            Event::Text(text) | Event::Cdata(text) => tally.text_bytes += text.as_str().len(),
            Event::EndOfInput => return tally,
            _ => {}
        }
    }
}

fn quick_xml_stream(input: impl Read) -> Tally {
    let mut reader = NsReader::from_reader(BufReader::with_capacity(64 * 1024, input));
    reader.config_mut().enable_all_checks(true);
    let (mut tally, mut buffer, mut depth) = (Tally::default(), Vec::new(), 0);
    loop {
        buffer.clear();
        let event = reader.read_event_into(&mut buffer).unwrap();
        depth += i32::from(matches!(event, Quick::Start(_)));
        match event {
            Quick::Start(tag) | Quick::Empty(tag) => {
                black_box(reader.resolver().resolve_element(tag.name()));
                tally.elements += 1;
                tally.name_bytes += tag.name().as_ref().len();
                for attribute in tag.attributes() {
                    let value = attribute.unwrap().normalized_value(XmlVersion::Implicit1_0);
                    tally.value_bytes += value.unwrap().len();
                }
            }
            Quick::End(_) => depth -= 1,
            Quick::Text(text) if depth > 0 => tally.text_bytes += text.xml10_content().len(),
            Quick::CData(text) => tally.text_bytes += text.xml10_content().len(),
            Quick::GeneralRef(name) => {
                tally.text_bytes += match name.resolve_char_ref().unwrap() {
                    Some(character) => character.len_utf8(),
                    None => quick_xml::escape::resolve_xml_entity(&name).unwrap().len(),
                };
            }
            Quick::Eof => return tally,
            _ => {}
        }
    }
}

fn compare(title: &str, texts: &[String]) {
    let parser = Parser::new(&Dtd::xml());
    for text in texts {
        let tally = pleach_stream(text.as_bytes());
        assert_eq!(tally, quick_xml_stream(text.as_bytes()));
        let (ours, theirs) =
            (parser.parse(text).unwrap(), roxmltree::Document::parse(text).unwrap());
        assert_eq!(ours.root().descendants().filter(|it| it.is_element()).count(), tally.elements);
        assert_eq!(theirs.descendants().filter(|it| it.is_element()).count(), tally.elements);
    }
    let bytes = texts.iter().map(String::len).sum();
    let time = |work: &dyn Fn(&str)| seconds(|| texts.iter().for_each(|text| work(text)));
    let ours = || time(&|text| _ = black_box(pleach_stream(text.as_bytes())));
    let theirs = || time(&|text| _ = black_box(quick_xml_stream(text.as_bytes())));
    race(
        &format!("{title}, as a stream"),
        bytes,
        ROUNDS,
        &[("pleach", &ours), ("quick-xml", &theirs)],
    );
    let ours = || time(&|text| _ = black_box(parser.parse(text)));
    let theirs = || time(&|text| _ = black_box(roxmltree::Document::parse(text)));
    race(
        &format!("{title}, as a tree"),
        bytes,
        ROUNDS,
        &[("pleach", &ours), ("roxmltree", &theirs)],
    );
}

fn speed() {
    for dump in ["enwiki-2016", "enwiktionary-2018", "jawiki-2023"] {
        let file = File::open(shared(&format!("wiki/{dump}.xml.bz2"))).unwrap();
        compare(dump, &[io::read_to_string(MultiBzDecoder::new(file)).unwrap()]);
    }
    let paths = fs::read_dir(shared("greenbutton")).unwrap().map(|entry| entry.unwrap().path());
    let texts = paths.filter_map(|path| fs::read_to_string(path).ok());
    let is_xml = |text: &String| roxmltree::Document::parse(text).is_ok();
    compare("Green Button", &texts.filter(is_xml).collect::<Vec<_>>());
}

/// Numbered records, made as they are read.
struct Records {
    numbers: std::ops::Range<usize>,
    record: io::Cursor<String>,
}

impl Read for Records {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.record.position() == self.record.get_ref().len() as u64
            && let Some(number) = self.numbers.next()
        {
            let text = "Assam &amp; Sencha, 茶.\r\n".repeat(number % 64);
            self.record = io::Cursor::new(format!(
                "<page id='{number}' xmlns:t='urn:tea'><!-- {number} --><t:by>&house;</t:by>\
                 <text>{text}</text><![CDATA[<{number}>]]></page>\n"
            ));
        }
        self.record.read(buffer)
    }
}

fn memory() {
    const RECORDS: usize = 5_500_000;
    let start =
        "<!DOCTYPE dump [<!ENTITY house 'Tea House'><!ATTLIST page lang CDATA 'en'>]><dump>";
    let records = Records { numbers: 0..RECORDS, record: io::Cursor::default() };
    let mut input = start.as_bytes().chain(records).chain("</dump>".as_bytes()).take(u64::MAX);
    assert_eq!(pleach_stream(&mut input).elements, 1 + 3 * RECORDS);
    let status = fs::read_to_string("/proc/self/status").expect("the peak is read from /proc");
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim();
    let gigabytes = (u64::MAX - input.limit()) as f64 / 1e9;
    println!("A generated stream of {gigabytes:.2} GB: peak resident memory {peak}");
}

fn main() {
    let only = std::env::args().nth(1);
    // Memory comes first, while the process has held nothing else.
    for (name, part) in [("memory", memory as fn()), ("speed", speed)] {
        if only.as_ref().is_none_or(|only| only == name) {
            part();
        }
    }
}
