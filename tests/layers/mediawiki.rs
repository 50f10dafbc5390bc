//! Dumps: their fields, their compression, their indexes, and what a broken one gives.

use std::cell::Cell;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use bzip2::read::BzEncoder;
use flate2::read::GzEncoder;
use pleach::layers::mediawiki::{Dump, Page, Revision, excerpt};
use pleach::{Error, ErrorKind};

use crate::common::fixture;

pub fn teawiki() -> String {
    std::fs::read_to_string(fixture("layers/teawiki.xml")).unwrap()
}

fn all(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

pub fn bzip2(text: &str) -> Vec<u8> {
    all(BzEncoder::new(text.as_bytes(), bzip2::Compression::fast()))
}

pub fn gzip(text: &str) -> Vec<u8> {
    all(GzEncoder::new(text.as_bytes(), flate2::Compression::fast()))
}

/// A dump with a stream for its head, each page and its end; and its index.
pub fn multistream(xml: &str) -> (Vec<u8>, String) {
    let (head, pages) = xml.split_at(xml.find("<page>").unwrap());
    let (mut dump, mut index) = (bzip2(head), String::new());
    for part in pages.split_inclusive("</page>") {
        if let Some((_, title)) = part.split_once("</title>").and_then(|it| it.0.rsplit_once('>')) {
            index += &format!("{}:1:{title}\n", dump.len());
        }
        dump.extend(bzip2(part));
    }
    (dump, index)
}

/// Every revision up to the end or the error.
fn read(input: impl Read) -> (Vec<(Page, Revision)>, Option<Error>) {
    let mut revisions = Vec::new();
    let outcome = Dump::new(input).and_then(|mut dump| {
        while let Some(page) = dump.next_page()? {
            while let Some(revision) = dump.next_revision()? {
                revisions.push((page.clone(), revision));
            }
        }
        Ok(())
    });
    (revisions, outcome.err())
}

fn ids(revisions: &[(Page, Revision)]) -> Vec<u64> {
    revisions.iter().map(|(_, revision)| revision.id().unwrap()).collect()
}

#[track_caller]
fn read_all(input: impl Read) -> Vec<(Page, Revision)> {
    let (revisions, error) = read(input);
    assert!(error.is_none(), "{error:?}");
    revisions
}

#[test]
fn site_information() {
    let xml = teawiki();
    let dump = Dump::new(xml.as_bytes()).unwrap();
    let site = dump.site();
    assert_eq!(
        [site.schema(), site.language(), site.name(), site.database(), site.generator()],
        ["0.11", "de", "Teewiki", "teawiki", "MediaWiki 1.43"].map(Some)
    );
    assert_eq!(site.namespaces().len(), 4);
    assert_eq!(["Kategorie:Tee", "Tea: a history"].map(|it| site.namespace_of(it)), [14, 0]);
    assert_eq!(site.canonical_title("datei: cup_&_saucer.jpg"), "Datei:Cup & saucer.jpg");
}

#[test]
fn revisions_with_deleted_fields_and_several_slots() {
    let revisions = read_all(teawiki().as_bytes());
    let [(_, deleted), (tea, edit), (sencha, by_address), (_, file), (_, module)] = &revisions[..]
    else {
        panic!("{revisions:?}");
    };
    assert_eq!([deleted.text(), deleted.comment(), deleted.sha1()], [None; 3]);
    assert!(deleted.contributor().is_none() && !deleted.is_minor());

    assert_eq!(
        (tea.title(), tea.namespace(), tea.id(), tea.redirect()),
        ("Green tea", Some(0), Some(1), None)
    );
    assert_eq!(
        (edit.parent_id(), edit.is_minor(), edit.comment()),
        (Some(10), true, Some("Steep & serve"))
    );
    let author = edit.contributor().unwrap();
    assert_eq!((author.username(), author.id()), (Some("Kettle"), Some(7)));
    assert_eq!(edit.sha1(), Some("thisisnotthehashofthetextatall0"));

    assert_eq!(sencha.redirect(), Some("Green tea"));
    assert_eq!(by_address.contributor().unwrap().ip(), Some("192.0.2.1"));
    let slots: Vec<_> = file.slots().map(|slot| (slot.role(), slot.text().unwrap())).collect();
    assert_eq!(slots, [("main", ""), ("mediainfo", r#"{"type":"mediainfo"}"#)]);
    assert!(edit.is_wikitext() && !module.is_wikitext());
}

#[test]
fn early_schemas_stubs_and_unknown_elements() {
    let xml = "<mediawiki><logitem><id>9</id></logitem><page><title>Empty</title></page>\
        <page><title>A</title><id> 1 </id><redirect/>\
        <revision><id>2</id><text id='5' bytes='12'/></revision><upload><comment>u</comment></upload>\
        <revision><id>3</id><new><id>4</id></new><text> a<![CDATA[<]]>b\n</text></revision></page></mediawiki>";
    let revisions = read_all(xml.as_bytes());
    assert_eq!(ids(&revisions), [2, 3]);
    let page = &revisions[0].0;
    assert_eq!((page.id(), page.namespace(), page.redirect()), (Some(1), None, Some("")));
    assert_eq!([revisions[0].1.text(), revisions[1].1.text()], [None, Some(" a<b\n")]);
}

#[test]
fn revisions_that_are_not_asked_for_are_passed_over() {
    let xml = teawiki();
    for asked in 0..3 {
        let (mut dump, mut pages) = (Dump::new(xml.as_bytes()).unwrap(), Vec::new());
        assert!(dump.next_revision().unwrap().is_none());
        while let Some(page) = dump.next_page().unwrap() {
            pages.extend(page.id());
            (0..asked).for_each(|_| drop(dump.next_revision().unwrap()));
        }
        assert_eq!(pages, [1, 2, 3, 4]);
    }
}

#[test]
fn every_packing_gives_the_same() {
    let xml = teawiki();
    let windows = format!("\u{feff}{}", xml.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let members = [gzip(&xml[..900]), gzip(&xml[900..])].concat();
    let expected = format!("{:?}", read_all(xml.as_bytes()));
    for bytes in
        [gzip(&xml), members, bzip2(&xml), multistream(&xml).0, utf16, windows.into_bytes()]
    {
        assert_eq!(format!("{:?}", read_all(&bytes[..])), expected);
    }
}

/// Pages whose text hardly compresses.
fn noise(pages: usize, page_len: usize) -> String {
    let mut state = 8u64;
    let mut letter = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        char::from(b'?' + (state >> 59) as u8 * 2)
    };
    let page = |id| {
        let text: String = (0..page_len).map(|_| letter()).filter(|&c| c != ']').collect();
        format!(
            "<page><title>P{id}</title><revision><id>{id}</id><text>{text}</text></revision></page>"
        )
    };
    format!("<mediawiki>{}</mediawiki>", (0..pages).map(page).collect::<String>())
}

#[test]
fn streams_keep_their_order_up_to_a_fault() {
    let (mut dump, index) = multistream(&noise(60, 30_000));
    assert_eq!(ids(&read_all(&dump[..])), Vec::from_iter(0..60));

    let start: usize = index.lines().nth(45).unwrap().split(':').next().unwrap().parse().unwrap();
    let (revisions, error) = read(&dump[..start + 100]);
    assert_eq!(ids(&revisions), Vec::from_iter(0..45));
    assert_eq!(
        error.unwrap().message(),
        "stopped after the page \"P44\": the compressed data is truncated"
    );

    dump[start + 5] ^= 0xFF;
    let (revisions, error) = read(&dump[..]);
    assert_eq!(ids(&revisions), Vec::from_iter(0..45));
    assert!(error.unwrap().message().contains("damaged"));
}

#[test]
fn a_stream_too_long_for_a_batch() {
    let xml = noise(15, 1_000_000);
    let (first, rest) = xml.split_at(250_000);
    let long = bzip2(rest);
    assert!(long.len() > 8 << 20);
    assert_eq!(ids(&read_all(&[bzip2(first), long].concat()[..])), Vec::from_iter(0..15));
}

#[test]
fn a_dump_cut_anywhere_gives_every_whole_revision_and_an_error() {
    let xml = teawiki();
    for cut in 0..xml.trim_end().len() {
        let (revisions, error) = read(&xml.as_bytes()[..cut]);
        assert_eq!(revisions.len(), xml[..cut].matches("</revision>").count(), "cut at {cut}");
        assert!(error.unwrap().position().is_some(), "cut at {cut}");
    }
    let error = read(&xml.as_bytes()[..xml.find("#WEITER").unwrap()]).1.unwrap();
    assert!(error.message().starts_with("stopped in the page \"Sencha\""), "{error}");

    for packed in [gzip(&xml), multistream(&xml).0] {
        let counts = (0..packed.len()).step_by(7).map(|cut| {
            let (revisions, error) = read(&packed[..cut]);
            assert!(error.is_some(), "cut at {cut}");
            revisions.len()
        });
        let counts: Vec<_> = counts.collect();
        assert!(counts.is_sorted() && counts.contains(&3) && counts.contains(&5), "{counts:?}");
    }
}

#[test]
fn a_history_is_read_no_further_than_it_is_asked_for() {
    struct Endless(Cursor<&'static str>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.set_position(self.0.position() % self.0.get_ref().len() as u64);
            self.0.read(buffer)
        }
    }
    let history = Endless(Cursor::new("<revision><text>tea</text></revision>"));
    let mut dump = Dump::new(b"<mediawiki><page><title>T</title>".chain(history)).unwrap();
    assert_eq!(dump.next_page().unwrap().unwrap().title(), "T");
    for _ in 0..10_000 {
        assert_eq!(dump.next_revision().unwrap().unwrap().text(), Some("tea"));
    }
}

#[test]
fn what_is_no_dump_is_refused() {
    for (input, kind, cause) in [
        (&b"<feed/>"[..], ErrorKind::Data, "its root is <feed>"),
        (b"7z\xBC\xAF\x27\x1C", ErrorKind::Unsupported, "packed with 7z"),
        (b"<mediawiki><page><id>one</id></page></mediawiki>", ErrorKind::Data, "found \"one\""),
        (b"<mediawiki/><mediawiki/>", ErrorKind::Syntax, "second root"),
    ] {
        let error = read(input).1.unwrap();
        assert!(error.kind() == kind && error.message().contains(cause), "{error:?}");
    }
}

fn titles_in_excerpt(dump: impl Read + Seek, index: &[u8], titles: &[&str]) -> Vec<String> {
    let revisions = read_all(excerpt(dump, index, titles).unwrap());
    revisions.iter().map(|(page, _)| page.title().to_owned()).collect()
}

#[test]
fn an_index_finds_titles_in_any_spelling() {
    let (dump, index) = multistream(&teawiki());
    let windows = format!("\u{feff}{}", index.replace('\n', "\r\n\r\n"));
    for index in [bzip2(&index), index.into_bytes(), windows.into_bytes()] {
        let titles = ["Modul:Steep", "datei:cup_&_saucer.jpg", "Coffee"];
        let found = titles_in_excerpt(Cursor::new(&dump), &index, &titles);
        assert_eq!(found, ["Datei:Cup & saucer.jpg", "Modul:Steep"]);
    }
}

#[test]
fn an_index_spares_the_rest_of_the_dump() {
    struct Counted<'a>(Cursor<&'a [u8]>, &'a Cell<usize>);
    impl Read for Counted<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(buffer).inspect(|len| self.1.set(self.1.get() + len))
        }
    }
    impl Seek for Counted<'_> {
        fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
            self.0.seek(to)
        }
    }
    let ((dump, index), count) = (multistream(&noise(60, 20_000)), Cell::new(0));
    assert_eq!(
        titles_in_excerpt(Counted(Cursor::new(&dump), &count), index.as_bytes(), &["P50"]),
        ["P50"]
    );
    assert!(count.get() < dump.len() / 10);
}

#[test]
fn an_index_that_does_not_fit_is_refused() {
    let xml = teawiki();
    let dump = multistream(&xml).0;
    for (dump, index, cause) in [
        (&dump[..], "17:2:Sencha", "no stream starts at byte 17"),
        (&dump[..], "99999999:2:Sencha", "no stream starts at byte 99999999"),
        (&dump[..], "1:1:Tea\nSencha", "line 2 of the index"),
        (xml.as_bytes(), "17:2:Sencha", "in bzip2"),
    ] {
        let error = excerpt(Cursor::new(dump), index.as_bytes(), ["Sencha"]).err().unwrap();
        assert!(error.message().contains(cause), "{error}");
    }
}
