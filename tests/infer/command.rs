//! `pleach dtd infer`

use std::fs;

use crate::cli::pleach;

#[test]
fn a_folder_gives_a_table_that_the_other_commands_take() {
    let folder = tempfile::tempdir().unwrap();
    for (samples, format, flag) in
        [("shop", "toml", "--extend"), ("books", "toml", "--dtd"), ("books", "dtd", "--dtd")]
    {
        let (samples, path) =
            (format!("fixtures/infer/{samples}"), folder.path().join("t").with_extension(format));
        fs::write(&path, pleach(["dtd", "infer", "-f", format, &samples]).succeeds()).unwrap();
        pleach(["check", &samples, flag]).arg(&path).succeeds();
    }
}

#[test]
fn a_bad_document_is_reported_and_left_out_whole() {
    let good = "fixtures/infer/books/shelf.xml";
    let run =
        pleach(["dtd", "infer", "--syntax", "xml", good, "-"]).stdin("<shelf><new/><a>").run();
    assert_eq!((run.status, run.stdout), (2, pleach(["dtd", "infer", good]).succeeds()));
    assert!(run.stderr.contains("<stdin>:1:"), "{}", run.stderr);
}

#[test]
fn the_first_document_settles_the_syntax() {
    let run = pleach(["dtd", "infer", "fixtures/infer/books", "fixtures/tea.html"]).run();
    assert_eq!(run.status, 2);
    assert!(run.stdout.contains("[element.shelf]"));
    assert!(run.stderr.contains("tea.html: this is HTML, and the samples before it are XML"));
}

#[test]
fn no_usable_document_is_an_error() {
    assert!(pleach(["dtd", "infer"]).stdin("only text").fails().contains("no usable document"));
    let run = pleach(["dtd", "infer", "--syntax", "xml"]).stdin("<a>").run();
    assert_eq!((run.status, &*run.stdout), (2, ""));
    assert!(pleach(["dtd", "infer", "-f", "dtd"]).stdin("<icon>").fails().contains("only for XML"));
}
