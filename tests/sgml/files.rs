//! Which files the command reads, and how it finds them.

use std::fs;

use tempfile::TempDir;

use crate::cli::{Run, pleach};

const DTD: &str = "<!element a o o (#pcdata)><!entity who 'catalog'>";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Folder(folder)
    }

    fn run(&self, arguments: &str) -> Run {
        let mut run = pleach(arguments.split(' '));
        run.command.current_dir(self.0.path()).env("SGML_CATALOG_FILES", "default.cat");
        run
    }
}

#[test]
fn catalogs_find_a_dtd_by_each_of_its_names() {
    for (doctype, catalog) in [
        ("public '-//A//DTD  B//EN'", "-- c -- public \"-//A//DTD B//EN\" dtd/a"),
        ("system 'http://tea.test/a'", "SYSTEM 'http://tea.test/a' 'dtd/a'"),
        ("system", "\u{FEFF}DOCTYPE A dtd/a\r\n"),
        ("system", "CATALOG dtd/more"),
        ("[<!entity % d system>%d;]", "ENTITY %d dtd/a"),
        ("public 'p' 'other'", "OVERRIDE YES PUBLIC p dtd/a"),
    ] {
        let folder = Folder::with(&[
            ("a.sgml", &format!("<!doctype a {doctype}>&who;")),
            ("default.cat", catalog),
            ("dtd/more", "DOCTYPE a a"),
            ("dtd/a", DTD),
            ("other", "<!entity who 'system'>"),
        ]);
        assert_eq!(folder.run("-f text --allow-dir . a.sgml").succeeds(), "catalog\n", "{catalog}");
    }
}

#[test]
fn a_declaration_comes_from_the_flag_or_else_the_catalog() {
    let declaration = |name| {
        format!("<!SGML 'ISO 8879:1986' SYNTAX PUBLIC 'reference' FEATURES APPINFO '{name}'>")
    };
    let folder = Folder::with(&[
        ("a.sgml", "<!doctype a public 'p'>x"),
        ("default.cat", "PUBLIC p a.dtd SGMLDECL any"),
        ("other.cat", "PUBLIC p a.dtd SGMLDECL any DTDDECL p own"),
        ("a.dtd", DTD),
        ("any", &declaration("any")),
        ("own", &declaration("own")),
        ("flag", &declaration("flag")),
    ]);
    for (flags, name) in
        [("", "any"), (" --catalog other.cat", "own"), (" --declaration flag", "flag")]
    {
        let esis = folder.run(&format!("-f esis a.sgml{flags}")).succeeds();
        assert_eq!(esis, format!("#{name}\n(A\n-x\n)A\nC\n"));
    }
    assert!(folder.run("--declaration a.dtd a.sgml").fails().contains("expected `<!SGML`"));
}

#[test]
fn the_dtd_flag_takes_a_bare_dtd_or_a_doctype() {
    let folder = Folder::with(&[
        ("page.html", "&who;"),
        ("page.xml", "<a>&who;</a>"),
        ("dtd/a.dtd", DTD),
        ("dtd/x.dtd", "<!ENTITY who 'catalog'>"),
        ("dtd/doctype", "<!DOCTYPE a SYSTEM 'a.dtd'>"),
        ("broken.dtd", "\n<!element a - - (b,c|d)>"),
    ]);
    for arguments in ["dtd/a.dtd page.html", "dtd/doctype page.html", "dtd/x.dtd page.xml"] {
        assert_eq!(folder.run(&format!("-f text --dtd {arguments}")).succeeds(), "catalog\n");
    }
    assert!(folder.run("--dtd broken.dtd page.html").fails().contains("broken.dtd:2:"));
    assert!(folder.run("--dtd dtd/x.dtd page.html").fails().contains("declares no element"));
}

#[test]
fn a_books_other_files_need_their_directory_allowed() {
    let book = "<!doctype a [<!element a o o any>
        <!entity one system 'one.sgml'><!entity out system '../outside'>]>&one;&out;";
    let folder = Folder::with(&[
        ("book/main.sgml", book),
        ("book/one.sgml", "One\n</b>"),
        ("outside", "Out"),
    ]);
    let refused = folder.run("-f text book/main.sgml").run();
    assert!(refused.stdout.is_empty() && refused.stderr.contains("--allow-dir"), "{refused:?}");
    let allowed = folder.run("-f text --allow-dir book book/main.sgml").run();
    assert_eq!((&*allowed.stdout, allowed.stderr.matches("--allow-dir").count()), ("One\n", 1));
    let checked = folder.run("check -f short --allow-dir . book/main.sgml").run();
    assert!(checked.stdout.contains("one.sgml:2:1: `</b>`"), "{checked:?}");
}

#[test]
fn a_document_cannot_borrow_the_trust_of_a_listed_dtd() {
    let folder = Folder::with(&[
        ("a.sgml", "<!doctype a system [<!entity % id \"system 'outside'\">]>&e;"),
        ("default.cat", "DOCTYPE a a.dtd"),
        ("a.dtd", "<!element a o o any><!entity e %id;>"),
        ("outside", "Out"),
    ]);
    let outcome = folder.run("-f text a.sgml").run();
    assert!(outcome.stdout.is_empty() && outcome.stderr.contains("--allow-dir"), "{outcome:?}");
}

#[test]
fn a_detour_does_not_tell_which_folders_exist() {
    let dtd =
        "<!element a o o any><!entity x system 'there/../ok/e'><!entity y system 'not/../ok/e'>";
    let text = format!("<!doctype a [{dtd}]>&x;&y;");
    let folder = Folder::with(&[("a.sgml", &text), ("ok/e", "e"), ("there/file", "")]);
    assert_eq!(folder.run("-f text --allow-dir ok a.sgml").succeeds(), "ee\n");
    assert_eq!(crate::parse(&text).dtd().entity("x"), None);
}
