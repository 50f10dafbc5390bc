//! `[code]` in files and in code.

use pleach::template::Delimiters;
use pleach::{Dtd, Parser, Syntax};

use crate::real::LANGUAGES;
use crate::{leaves, table};

#[test]
fn an_exported_table_keeps_its_code_and_its_options() {
    for (extension, _) in LANGUAGES {
        let exported = table(extension).to_toml();
        assert!(exported.contains("[code."));
        assert_eq!(Dtd::from_toml(&exported, Syntax::Html).unwrap().to_toml(), exported);
    }
    assert!(table("vue").to_toml().contains("case_sensitive = true\nself_closing = true\n"));
}

#[test]
fn code_can_be_declared_in_a_program() {
    let file =
        "[code.a]\nopen = ['[[', '<#']\nclose = ']]'\ncomments = ['/*', '*/']\nin_values = false";
    let code = Delimiters::new("a", "[[", "]]").or_open("<#").comments([("/*", "*/")]);
    let dtd = Dtd::html().with_code([code.in_values(false)]).unwrap();
    assert_eq!(dtd.to_toml(), Dtd::html().extend_toml(file).unwrap().to_toml());
    assert_eq!(leaves(&Parser::new(&dtd).parse("<# /* ]] */ ]] ]]").unwrap()), ["<# /* ]] */ ]]"]);
}

#[test]
fn a_file_changes_only_the_keys_that_it_gives() {
    let dtd = table("jinja").extend_toml("[code.expression]\nopen = '${'\nclose = '}'").unwrap();
    assert_eq!(leaves(&Parser::new(&dtd).parse("{{ a }} ${ '}' }").unwrap()), ["${ '}' }"]);
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (file, expected) in [
        ("[code.a]\nopen = '{{'", "line 1, column 7: code `a`: `close` is required"),
        ("[code.a]\nopen = ''\nclose = ''", "line 2, column 1: code `a`: `open` is required"),
        ("[code.a]\nbrackets = [['(']]", "line 2, column 13: `brackets` takes pairs"),
        ("[language]\nending = []", "line 2, column 1: unknown key `ending`; the nearest valid"),
        ("[language.blocks]\nloops = [['for']]", "line 2, column 10: `loops` takes openers with"),
        ("[language.blocks]\nseparators = ['']", "line 2, column 1: `separators` cannot hold"),
        ("[code.a]\nstring = []", "line 2, column 1: unknown key `string`; the nearest valid"),
    ] {
        let error = Dtd::html().extend_toml(file).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
    }
    let error = Dtd::xml().extend_builtin("jinja").unwrap_err();
    assert_eq!(error.message(), "`code` needs the rules of html, and this table has those of xml");
}
