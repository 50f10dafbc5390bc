//! Encodings that are guessed, misnamed or not supported, and input that is not copied.

use pleach::{Dtd, EncodingSource, ErrorKind, Parser};

use crate::records::record;
use crate::{Folder, assert_has, pleach};

const PRICE: &[u8] = b"<p>Price \xA3 5";

#[test]
fn a_guess_other_than_utf8_gets_a_warning() {
    let outcome = pleach("-f text").stdin(PRICE).run();
    assert_has(&outcome.stderr, "is a guess; name the right one with --encoding");
    assert_eq!(pleach("-f text --encoding latin1").stdin(PRICE).succeeds(), "Price £ 5\n");
    assert_eq!(pleach("-f text").stdin("<p>Price £ 5").succeeds(), "Price £ 5\n");
}

#[test]
fn the_top_level_domain_informs_the_guess() {
    let text_from = |url: &str| {
        let fields = format!("WARC-Type: response\r\nWARC-Target-URI: {url}\r\n");
        let file = record(&fields, &[b"HTTP/1.1 200 OK\r\n\r\n", PRICE].concat());
        pleach("select p -t -q").stdin(file).succeeds()
    };
    assert_eq!(text_from("http://u:p@Shop.Co.UK.:8080/a.pl"), "Price £ 5\n");
    assert_eq!(text_from("https://sklep.pl?a.uk"), "Price Ł 5\n");
    for odd in ["http://чай.рф/", "http://[::1]/", "http://./", "http://"] {
        assert_has(&text_from(odd), "Price ");
    }
}

#[test]
fn utf8_that_declares_nothing_is_known_however_late_it_shows_and_wherever_a_stream_cuts_it() {
    let parser = Parser::new(&Dtd::html());
    for padding in [0, 65_530, 65_531, 65_532, 200_000] {
        let page = format!("<p>{}茶é{}", "a".repeat(padding), "é".repeat(40_000));
        let encodings = [
            parser.parse_bytes(page.as_bytes()).unwrap().encoding().unwrap(),
            parser.stream(page.as_bytes()).unwrap().encoding(),
        ];
        assert_eq!(
            encodings.map(|it| (it.name(), it.source())),
            [("UTF-8", EncodingSource::Guess); 2]
        );
    }
}

#[test]
fn a_large_owned_string_or_vec_becomes_the_documents_source() {
    let parser = Parser::new(&Dtd::html());
    let source = format!("<p>{}", "Thé ".repeat(250_000));
    for mark in ["", "\u{FEFF}"] {
        let text = format!("{mark}{source}");
        let bytes = text.as_bytes().to_vec();
        let addresses = [text.as_ptr(), bytes.as_ptr()];
        let documents = [parser.parse_string(text), parser.parse_vec(bytes)].map(Result::unwrap);
        let sources = documents.each_ref().map(|document| document.root().source().unwrap());
        assert!(sources == [&source; 2]);
        assert_eq!(sources.map(str::as_ptr), addresses);
    }
    let legacy = parser.encoding("latin1").parse_vec(b"<p>Th\xE9".to_vec()).unwrap();
    assert_eq!(legacy.root().text(), "Thé");
}

#[test]
fn utf32_is_refused_by_name() {
    for text in ["\u{FEFF}<p>tea", "<p>tea"] {
        for order in [u32::to_le_bytes, u32::to_be_bytes] {
            let bytes: Vec<u8> = text.chars().map(u32::from).flat_map(order).collect();
            assert_has(&pleach("").stdin(&bytes).fails(), "UTF-32");
            let error = Parser::new(&Dtd::xml()).stream(&bytes[..]).unwrap_err();
            assert!(error.kind() == ErrorKind::Encoding && error.message().contains("UTF-32"));
        }
    }
}

#[test]
fn ofx_2_may_declare_usascii() {
    let file = "<?xml version=\"1.0\" encoding=\"USASCII\"?>\n<?OFX OFXHEADER=\"200\"?>\n\
                <OFX><MEMO>Tea</MEMO></OFX>";
    let folder = Folder::new().with("a.ofx", file).with("a.xml", file).with("a", file);
    assert_eq!(folder.pleach("select MEMO -t a.ofx a.xml a").succeeds(), "Tea\n".repeat(3));
}

#[test]
fn a_stream_guesses_as_a_tree_does_however_late_the_first_sign_comes() {
    let french = b"Le th\xE9 est d\xE9j\xE0 pr\xEAt, et le caf\xE9 aussi.";
    for length in [10, 65_530, 70_000, 400_000] {
        for words in [&french[..], "Le thé est déjà prêt, et le café aussi.".as_bytes()] {
            let page = [b"<div>", &*vec![b'a'; length], b"</div><p>", words].concat();
            let [tree, stream] =
                ["select p -t", "select p -t --stream"].map(|it| pleach(it).stdin(&page).run());
            assert_eq!(tree.stdout, "Le thé est déjà prêt, et le café aussi.\n");
            assert_eq!(stream, tree);
        }
    }
}
