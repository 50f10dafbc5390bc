//! The syntax that a file gets when no flag names one.

use pleach::files::{Choice, FileType};

use crate::records::response;
use crate::{Folder, assert_has, pleach};

const CHAPTER: &str = "<?xml version='1.0'?>\n<html xmlns='http://www.w3.org/1999/xhtml'><head>\
    <title/><script src='a'/></head><body><p><a id='x'/>One&nbsp;<![CDATA[<two>]]><p>3</body></html>";
const FEED: &str = "<rss><item><link>/?a&amp;b</link><title><![CDATA[Tea]]></title></item></rss>";
const STATEMENT: &str =
    "OFXHEADER:100\nDATA:OFXSGML\n\n<OFX><STMTTRN><TRNAMT>-5<NAME>Tea</STMTTRN></OFX>";

/// The text as it is, and as other programs save it.
fn variants(text: &str) -> [Vec<u8>; 5] {
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [format!("\u{FEFF}{text}"), text.replace('\n', "\r\n"), format!("\n\n{text}\n\n")];
    let [marked, windows, spaced] = others.map(String::into_bytes);
    [text.into(), marked, windows, spaced, utf16]
}

#[test]
fn xhtml_keeps_its_text() {
    let text = "One\u{A0}<two>\n3\n";
    for bytes in variants(CHAPTER) {
        assert_eq!(
            Folder::new().with("1.XHTML", bytes).pleach("select p -t 1.XHTML").succeeds(),
            text
        );
    }
    let served = response("", "Content-Type: Application/XHTML+XML; charset=utf-8\r\n", CHAPTER);
    assert_eq!(pleach("select p -t").stdin(served).succeeds(), text);
}

#[test]
fn declared_xhtml_is_read_as_that_only_if_html_would_lose_its_text() {
    let text = "One\u{A0}<two>\n3\n";
    for bytes in variants(CHAPTER) {
        assert_eq!(pleach("select p -t").stdin(&bytes).succeeds(), text);
        assert_eq!(pleach("select p -t --stream").stdin(&bytes).succeeds(), text);
        assert_eq!(
            Folder::new().with("a.html", bytes).pleach("select p -t a.html").succeeds(),
            text
        );
    }
    assert_has(
        &pleach("select p --syntax html").stdin(CHAPTER).run().stderr,
        "`<title/>` on line 2",
    );
    let harmless = "<?xml version='1.0'?><html><body><b/>bold</body></html>";
    assert_eq!(pleach("select b -t").stdin(harmless).succeeds(), "bold\n");
}

#[test]
fn an_ending_chooses_the_template_language_and_a_folder_gives_its_files() {
    let folder = (Folder::new().with("a.php", "<p a=<?= 1 > 0 ?>>php"))
        .with("b.html.J2", "<p {% if 1 > 0 %}a{% endif %}>jinja")
        .with("c.stories.svelte", "<p a={1 > 0}>svelte")
        .with("d.xml.j2", "<P/><p {% if 1 > 0 %}a{% endif %}><![CDATA[xml]]></p>")
        .with("nginx.conf.j2", "<p>no");
    assert_eq!(folder.pleach("select p -t -q .").succeeds(), "php\njinja\nsvelte\nxml\n");
    assert_eq!(folder.pleach("select p -t --extend email a.php").succeeds(), "php\n");
    for flag in ["--extend jinja", "--syntax html"] {
        assert_eq!(folder.pleach(&format!("select p -t {flag} a.php")).succeeds(), "0 ?>>php\n");
    }
}

#[test]
fn html_that_loses_its_body_to_such_a_tag_gets_a_warning() {
    let undeclared = &CHAPTER[CHAPTER.find("<html").unwrap()..];
    for page in
        [undeclared, "<script src=a /><p>lost<script></script><p>kept", "<p>a<textarea/><p>b"]
    {
        let outcome = Folder::new().with("a.html", page).pleach("a.html").run();
        assert_has(&outcome.stderr, "/>` on line ");
    }
    pleach("").stdin("<title/>a</title><script src=a /></script><div/>a < b").succeeds();
}

#[test]
fn the_endings_of_xml_formats_and_of_ofx_are_known_in_any_case() {
    for name in ["a.rss", "a.ATOM", "a.svg", "a.nxml", "a.opf", "a.Xsl", "a.gpx", "a.b.kml"] {
        let found =
            Folder::new().with(name, FEED).pleach("select link,title -t").arg(name).succeeds();
        assert_eq!(found, "/?a&b\nTea\n", "{name}");
    }
    let folder = Folder::new().with("a.QBO", STATEMENT);
    assert_eq!(folder.pleach("select TRNAMT -t a.QBO").succeeds(), "-5\n");
    assert_eq!(["rss", "a.gz", "a.rss.txt", "a."].map(Choice::by_ending), [None; 4]);
}

#[test]
fn with_no_such_ending_the_content_decides() {
    let feed = format!("<?xml version='1.0'?>\n<?a b?><!-- <html> -->\n{FEED}");
    for (text, element, expected) in [(&*feed, "link", "/?a&b\n"), (STATEMENT, "TRNAMT", "-5\n")] {
        for bytes in variants(text) {
            assert_eq!(pleach("select -q -t").arg(element).stdin(&bytes).succeeds(), expected);
            let folder = Folder::new().with("get.php", bytes);
            assert_eq!(
                folder.pleach("select -q -t").arg(element).arg("get.php").succeeds(),
                expected
            );
        }
    }
    for html in [
        CHAPTER,
        "<?xml version='1.0'?><!doctype HTML><p>",
        "<?xml encoding='UTF-8'><p>",
        "<?xml encoding='UTF-8' ?><p>a<br>b</p>",
    ] {
        assert_eq!(Choice::new(None, html.as_bytes()).file_type(), FileType::Html, "{html}");
    }
}

#[test]
fn flags_come_before_the_ending_and_the_ending_before_the_content() {
    let feed = format!("<?xml version='1.0'?>{FEED}");
    let folder =
        ["a.rss", "a", "a.html"].iter().fold(Folder::new(), |it, name| it.with(name, &feed));
    for file in ["a.rss", "a"] {
        for flag in ["--syntax html", "--dtd html", "--fragment", "--context p", "--scripting"] {
            let link = folder.pleach(&format!("select link -t -q {flag} {file}")).succeeds();
            assert_eq!(link, "\n", "{flag} {file}");
        }
    }
    let outcome = folder.pleach("select link -t a.html").run();
    assert_eq!(outcome.stdout, "\n");
    assert_has(&outcome.stderr, "try --syntax xml");
}

#[test]
fn xml_that_was_only_inferred_is_repaired_and_other_xml_names_the_flag() {
    let feed = "<?xml version='1.0'?><rss><link>/?a&b&nbsp;c</link></b></rss>";
    let folder = ["a.rss", "a"].iter().fold(Folder::new(), |it, name| it.with(name, feed));
    let folder = folder.with("a.xml", &feed[feed.find("<rss").unwrap()..]);
    for arguments in ["a.rss", "a", "a.xml --recover"] {
        let streamed = folder.pleach(&format!("select link -t --stream {arguments}")).run();
        let outcome = folder.pleach(&format!("select link -t {arguments}")).run();
        assert_eq!((outcome.status, &*outcome.stdout), (0, "/?a&b\u{A0}c\n"));
        assert_eq!(outcome.stderr.lines().count(), 1);
        assert_has(&outcome.stderr, "(repaired, with 2 more");
        assert_eq!(streamed, outcome);
        let listed = folder.pleach(&format!("check -f short {arguments}")).run();
        assert_eq!((listed.status, listed.stdout.matches("[not-well-formed]").count()), (1, 3));
    }
    assert_has(&folder.pleach("a.xml").fails(), "--recover");
    assert_has(&folder.pleach("a.rss --syntax xml").fails(), "--recover");
}

#[test]
fn what_stands_outside_the_root_is_written_inside_it() {
    for (input, expected) in [
        ("<OFX><A>1</OFX>end & more", "<OFX><A>1</A>end &amp; more</OFX>"),
        ("start<OFX><A>1</OFX><OFX></OFX>", "<OFX>start<A>1</A><OFX/></OFX>"),
    ] {
        let xml = pleach("--dtd ofx -f xml").stdin(input).succeeds();
        assert_eq!(xml, format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{expected}\n"));
        pleach("check --syntax xml").stdin(xml).succeeds();
    }
}

#[test]
fn xml_with_no_declaration_is_known_by_its_root() {
    let link = |root: &str| {
        let name = root.split_whitespace().next().unwrap();
        let document = format!("\u{FEFF}\r\n<{root}><link>a</link></{name}>");
        pleach("select link --text").stdin(document).succeeds()
    };
    for root in ["rss version='2.0'", "feed\r\n xmlns='urn:atom'", "rdf:RDF xmlns:rdf='urn:rdf'"] {
        assert_eq!(link(root), "a\n", "{root}");
    }
    // In HTML, `link` is void.
    for root in ["div xmlns='urn:x'", "tea-cup", "cup", "cup xmlns='http://www.w3.org/1999/xhtml'"]
    {
        assert_eq!(link(root), "\n", "{root}");
    }
}
