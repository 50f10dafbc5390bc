//! Real pages, templates, XML and SGML.

use std::fs;
use std::path::{Path, PathBuf};

use pleach::{Dtd, FileResolver, Parser, Syntax};

use crate::actions::on;
use crate::common::{files, shared};
use crate::random::try_edits;
use crate::soup::Random;
use crate::{parser, source_of, templates};

const LANGUAGES: &str = "angular ejs email erb go handlebars jinja jsp liquid php svelte vue";
const ADDED: &str = " added=\"1\"";

#[derive(Debug, Default)]
struct Counts {
    files: usize,
    /// Those in which every tag was given an attribute.
    marked: usize,
    /// Those whose random edits could be written.
    edited: usize,
}

fn without_added(bytes: &[u8]) -> (Vec<u8>, usize) {
    let forms: [Vec<u8>; 3] = [
        ADDED.into(),
        ADDED.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ADDED.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let (mut rest, mut kept, mut count) = (bytes, Vec::with_capacity(bytes.len()), 0);
    while let [first, after @ ..] = rest {
        let forms = forms.iter().filter(|_| matches!(first, b' ' | 0));
        match forms.into_iter().find_map(|form| {
            let (start, after) = rest.split_at_checked(form.len())?;
            start.eq_ignore_ascii_case(form).then_some(after)
        }) {
            Some(after) => (rest, count) = (after, count + 1),
            None => (rest, _) = (after, kept.push(*first)),
        }
    }
    (kept, count)
}

/// Each file that parses comes back as it is, takes attributes, and takes random edits.
fn try_all(cases: impl IntoIterator<Item = (PathBuf, Parser)>) -> Counts {
    let (mut counts, mut random) = (Counts::default(), Random(13));
    let rounds = std::env::var("PLEACH_ROUNDS").map_or(1, |count| count.parse().unwrap());
    for (path, parser) in cases {
        let bytes = fs::read(&path).unwrap();
        let Ok(document) = parser.parse_bytes(&bytes) else { continue };
        counts.files += 1;
        assert!(source_of(&document).unwrap() == bytes, "{}", path.display());
        counts.edited += (0..rounds).filter(|_| try_edits(&parser, &document, &mut random)).count();

        // The parser's copies of a tag are edited with it.
        let is_written = |node: &pleach::Node<'_>| {
            let is_here = node.span().is_some_and(|span| span.source() == 0);
            node.is_element()
                && is_here
                && node.source().is_some_and(|tag| tag.starts_with('<') && !tag.starts_with("</"))
        };
        let is_copy = |node: &pleach::Node<'_>| {
            node.is_implied()
                && node.row().is_some_and(|row| row.htext())
                && node.name() != Some("br")
                && document.dtd().syntax() == Syntax::Html
        };
        let (nodes, mut marked) = (document.root().descendants(), document.clone());
        for node in nodes.clone().filter(|node| is_written(node) || is_copy(node)) {
            marked.set_attribute(node.id(), "added", "1").unwrap();
        }
        match pleach::edit::forced_source(&marked) {
            Ok(source) => {
                let expected = (bytes, nodes.filter(is_written).count());
                assert!(without_added(&source) == expected, "{}", path.display());
                counts.marked += 1;
            }
            Err(error) => println!("{}: {error}", path.display()),
        }
    }
    counts.edited /= rounds;
    println!("{counts:?}");
    assert!(counts.edited > counts.files / 2);
    counts
}

#[test]
#[ignore = "needs ../shared"]
fn pages_keep_their_bytes() {
    let paths = ["pages/utf8", "pages/legacy"].iter().flat_map(|it| files(&shared(it), ".html"));
    let counts = try_all(paths.map(|path| (path, parser(Syntax::Html))));
    assert_eq!((counts.files, counts.marked), (221, 221));
}

#[test]
#[ignore = "needs ../shared"]
fn templates_keep_their_bytes_with_their_extension_and_without() {
    let of = |language| files(&shared("templates").join(language), "");
    let plain =
        LANGUAGES.split(' ').chain(["razor"]).flat_map(of).map(|path| (path, parser(Syntax::Html)));
    let extended = LANGUAGES.split(' ').flat_map(|language| {
        let parser = templates::parser(language);
        of(language).into_iter().map(move |path| (path, parser.clone()))
    });
    let counts = try_all(plain.chain(extended));
    assert!(counts.files > 450 && counts.marked == counts.files);
}

fn rows(list: &Path) -> Vec<Vec<String>> {
    let text = fs::read_to_string(list).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn xml_keeps_its_bytes() {
    let folder = shared("xmlconf");
    let xml = parser(Syntax::Xml).resolver(FileResolver::new().allow_dir(&folder).unwrap());
    let counts = try_all(rows(&folder.join("cases.tsv")).iter().map(|row| {
        let path = folder.join(&row[4]);
        (path.clone(), xml.clone().namespaces(row[3] == "yes").location(path))
    }));
    assert!(counts.files > 700 && counts.marked == counts.files);
}

#[test]
#[ignore = "needs ../shared"]
fn sgml_keeps_its_bytes() {
    let (folder, ofx) = (shared("sgml"), Dtd::builtin("ofx").unwrap());
    let cases = rows(&folder.join("cases.tsv"));
    let with_doctype = cases.iter().filter(|row| row[2] == "-").map(|row| {
        let (path, files) = (folder.join(&row[1]), FileResolver::new().allow_dir(&folder).unwrap());
        let files = row[3].split(':').fold(files, |files, catalog| files.catalog(catalog).unwrap());
        (path.clone(), parser(Syntax::Sgml).resolver(files).encoding(&row[4]).location(path))
    });
    let statements = files(&folder.join("ofx"), ".ofx").into_iter();
    let counts = try_all(
        with_doctype.chain(statements.map(|path| (path, Parser::new(&ofx).keep_source(true)))),
    );
    assert_eq!((counts.files, counts.marked), (54, 54));
}

#[test]
#[ignore = "needs ../shared"]
fn refusals_are_rare_on_real_pages() {
    let (edit, parser) = (on("img").set("data-seen", "1"), Parser::default());
    let (mut edited, mut refused) = (0, 0);
    for path in ["pages/utf8", "pages/legacy"].iter().flat_map(|it| files(&shared(it), ".html")) {
        match edit.apply(&parser, &fs::read(&path).unwrap()) {
            Ok(page) => edited += usize::from(page.is_changed()),
            Err(error) => {
                println!("{}: {error}", path.display());
                refused += 1;
            }
        }
    }
    println!("{edited} pages were edited, and {refused} refused");
    assert!(edited > 150 && refused * 20 <= edited + refused);
}
