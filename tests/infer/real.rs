//! Real documents.

use std::collections::HashMap;
use std::fs;

use pleach::{Dtd, FileResolver, Format, Parser, Syntax};

use crate::common::{files, shared};
use crate::{infer, problems};

/// Each DocBook document as XML, and as the text that the `docbook` extension gives.
fn docbook() -> (Vec<String>, Vec<String>) {
    let dtd = Dtd::new(Syntax::Sgml).extend_builtin("docbook").unwrap();
    let cases = fs::read_to_string(shared("sgml/cases.tsv")).unwrap();
    let convert = |line: &str| -> (String, String) {
        let fields: Vec<&str> = line.split('\t').collect();
        let path = shared("sgml").join(fields[1]);
        let catalogs = fields[3].split(':').try_fold(FileResolver::new(), FileResolver::catalog);
        let files = catalogs.unwrap().allow_dir(path.parent().unwrap()).unwrap();
        let parser = Parser::new(&dtd).resolver(files).encoding(fields[4]);
        let document = parser.location(&path).parse_bytes(&fs::read(&path).unwrap()).unwrap();
        [Format::Xml, Format::Text].map(|format| document.root().render(format).unwrap()).into()
    };
    cases.lines().filter(|line| line.starts_with("docbook\t")).map(convert).collect()
}

#[test]
#[ignore = "needs ../shared and DocBook's DTDs"]
fn docbook_passes_and_has_its_words_parted_as_by_the_extension() {
    let (texts, shown) = docbook();
    let inferred = infer(&Dtd::xml(), &texts);
    let (mut wanted, mut missed, mut extra) = (0, 0, 0);
    for (text, ready) in texts.iter().zip(&shown) {
        assert_eq!(problems(&inferred, text), [""; 0]);
        let ours = Parser::new(&inferred).parse(text).unwrap().root().render(Format::Text).unwrap();
        let mut balance = HashMap::<&str, i64>::new();
        ready.split_whitespace().for_each(|word| *balance.entry(word).or_default() += 1);
        wanted += balance.values().sum::<i64>();
        ours.split_whitespace().for_each(|word| *balance.entry(word).or_default() -= 1);
        missed += balance.values().filter(|&&count| count > 0).sum::<i64>();
        extra -= balance.values().filter(|&&count| count < 0).sum::<i64>();
    }
    println!("{wanted} words, {missed} missed, {extra} more");
    assert!(wanted > 100_000 && missed * 100 <= wanted, "{missed} of {wanted}");
}

#[test]
#[ignore = "needs ../shared"]
fn real_pages_and_templates_have_no_unknown_element_left() {
    let mut paths = files(&shared("pages/utf8"), ".html");
    paths = paths.into_iter().step_by(5).collect();
    for language in ["angular", "email", "jsp", "svelte", "vue"] {
        paths.extend(files(&shared("templates").join(language), ""));
    }
    let read = |path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let texts: Vec<String> = paths.iter().map(read).collect();
    let dtd = infer(&Dtd::html(), &texts);
    for (path, text) in paths.iter().zip(&texts) {
        assert!(!problems(&dtd, text).contains(&"unknown-element"), "{}", path.display());
    }
}
