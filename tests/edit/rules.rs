//! Many edits in one pass, and the file that lists them.

use std::fs;
use std::path::Path;

use pleach::Parser;
use pleach::edit::Rules;

use crate::folder::{Folder, assert_has, pleach};

const RULES: &str = r#"format = 1

[[rule]]
select = ".m-3"
rename_class = { m-3 = "m-4" }

[[rule]]
select = ".m-4"
rename_class = { m-4 = "m-5" }

[[rule]]
xpath = "//a[@href]"
sub = { attribute = "href", pattern = "^http:", replacement = "https:" }
add_token = { rel = "me" }
before = "<b>"
after = "</b>"

[[rule]]
select = "a"
before = "<i>"
after = "</i>"

[[rule]]
select = "nav, blink"
remove = true
"#;

#[test]
fn each_selector_sees_the_file_as_it_was() {
    let old = "<a class='m-3 m-4' href=http:x></a><p class=m-3><nav><a></a></nav>";
    let new = "<b><i><a class='m-4 m-5' href=https:x rel=\"me\"></a></i></b><p class=m-4>";
    for text in [RULES.to_owned(), format!("\u{FEFF}{}", RULES.replace('\n', "\r\n"))] {
        let edited =
            Rules::from_toml(&text).unwrap().apply(&Parser::default(), old.as_bytes()).unwrap();
        assert_eq!(String::from_utf8_lossy(edited.bytes()), new);
        assert_eq!(edited.matches_by_rule(), [2, 1, 1, 2, 1]);
    }
}

#[test]
fn a_mistake_has_its_line() {
    let cases = [
        ("format = 2\nnew = 1", 1, "reads format 1"),
        ("format = 1", 1, "no `[[rule]]`"),
        ("[[rules]]", 1, "`rule`"),
        ("[[rule]]\nremove = true", 1, "`select` or `xpath`"),
        ("\n[[rule]]\nselect = 'a'\nremove = false", 2, "no action"),
        ("[[rule]]\nselect = 'a['\nremove = true", 2, "`select`"),
        ("[[rule]]\nselect = 'a'\nadd-class = 'b'", 3, "`add_class`"),
        ("[[rule]]\nselect = 'a'\nset = 'b=c'", 3, "takes a table"),
        ("[[rule]]\nselect = 'a'\nremove = true\nappend = 'b'", 4, "cannot go with `remove`"),
        (
            "[[rule]]\nselect = 'a'\nsub = [{ attribute = 'b', pattern = 'c' }]",
            3,
            "needs `replacement`",
        ),
    ];
    for (text, line, cause) in cases {
        let error = Rules::from_toml(text).unwrap_err();
        assert_has(error.message(), cause);
        assert_eq!(error.position().unwrap().line(), line, "{text}");
    }
}

#[test]
fn the_command_counts_each_rule() {
    let folder = Folder::new()
        .with("r.toml", RULES)
        .with("a.html", "<p class=m-3>")
        .with("b.html", "<a></a>");
    let outcome = folder.pleach("edit --rules r.toml -i a.html b.html").run();
    let counts = "pleach: rule 1, `.m-3`: 1 match\npleach: rule 2, `.m-4`: 0 matches\n";
    assert!(outcome.status == 0 && outcome.stderr.starts_with(counts), "{outcome:?}");
    assert!(outcome.stderr.ends_with("pleach: 2 matches; 2 of 2 files changed\n"), "{outcome:?}");
    assert_has(&folder.pleach("edit --rules r.toml --remove").fails(), "cannot be used with");
    assert_has(&folder.pleach("edit --rules a.html").fails(), "a.html:1:");
}

#[test]
fn the_command_has_a_flag_for_each_action() {
    let flags = "--rename-attr b=c --rename-class d=e --add-token rel=f --remove-token rel=g --sub c -(.) $1";
    let run = pleach(&format!("edit -q -x //a {flags}")).stdin("<a b=-1 class=d rel=g>");
    assert_eq!(run.succeeds(), "<a c=1 class=e rel=f>");
    assert_eq!(pleach("edit -q a --replace <hr>").stdin("<a></a>").succeeds(), "<hr>");
    assert_has(&pleach("edit //a --remove").fails(), "-x");
}

#[test]
fn a_site_moves_from_bootstrap_4_to_5() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/cookbook/bootstrap");
    let read = |folder: &Path, name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let names = ["index.html", "order.html.j2"];
    let site = names
        .iter()
        .fold(Folder::new(), |site, name| site.with(name, read(&source.join("site"), name)));
    let run = || site.pleach("edit -i . --rules").arg(source.join("rules.toml")).run();
    assert_has(&run().stderr, "2 of 2 files changed");
    for name in names {
        assert_eq!(read(site.0.path(), name), read(&source.join("expected"), name));
    }
    assert_has(&run().stderr, "0 of 2 files changed");
}
