//! Real documents, with what OpenSP makes of them.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;

use flate2::read::GzDecoder;
use pleach::{Dtd, Format, Parser};

use crate::cli::{Run, pleach};
use crate::common::{files, shared};

type Case = HashMap<String, String>;

fn cases(list: &str) -> Vec<Case> {
    let text = fs::read_to_string(shared("sgml").join(list)).unwrap();
    let mut rows = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let keys = rows.next().unwrap();
    rows.map(|row| keys.clone().zip(row).collect()).collect()
}

fn run(arguments: &[&str], case: &Case) -> Run {
    let path = shared("sgml").join(&case["document"]);
    let mut run = pleach(arguments).arg(path.file_name().unwrap());
    run.command.args(["--syntax", "sgml", "--allow-dir", ".", "--encoding", &case["encoding"]]);
    for file in case["prefix"].split(' ').filter(|&file| file != "-") {
        run.command.args([if file.ends_with(".decl") { "--declaration" } else { "--dtd" }, file]);
    }
    run.command.current_dir(path.parent().unwrap()).env("SGML_CATALOG_FILES", &case["catalogs"]);
    run
}

#[test]
#[ignore = "needs ../shared"]
fn valid_documents_give_the_same_esis_and_no_fault() {
    let cases = cases("cases.tsv");
    assert_eq!(cases.len(), 81);
    for case in &cases {
        let file = File::open(shared("sgml").join(&case["expected"])).unwrap();
        let expected = io::read_to_string(GzDecoder::new(file)).unwrap();
        assert!(run(&["--format", "esis"], case).succeeds() == expected, "{}", case["document"]);
        assert_eq!(run(&["check"], case).succeeds(), "");
        let source = run(&["--format", "source"], case).command.output().unwrap().stdout;
        assert!(source == fs::read(shared("sgml").join(&case["document"])).unwrap());
        let xml = run(&["--format", "xml"], case).succeeds();
        assert!(Parser::new(&Dtd::xml()).parse(&xml).is_ok(), "{}", case["document"]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn invalid_documents_have_a_fault_on_the_same_line() {
    for case in &cases("invalid.tsv") {
        let outcome = run(&["check", "--format", "short"], case).run();
        let mut lines = outcome.stdout.lines().filter_map(|line| line.split(':').nth(1));
        assert!(outcome.status == 1 && lines.any(|line| line == case["line"]), "{outcome:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_transaction_is_lost_or_misplaced() {
    for path in files(&shared("sgml/ofx"), ".ofx") {
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let amount = |rest: &str| format!("{}\n", rest.split('<').next().unwrap().trim());
        let expected: String = text.split("<TRNAMT>").skip(1).map(amount).collect();
        let selector = "OFX :is(BANKTRANLIST, INVTRANLIST > INVBANKTRAN) > STMTTRN > TRNAMT";
        for table in ["ofx", "/usr/share/libofx7/libofx/dtd/ofx160.dtd"] {
            let outcome = pleach(["select", selector, "-t", "--dtd", table]).arg(&path).run();
            assert_eq!(outcome.stdout, expected, "{} by {table}", path.display());
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_table_of_1993_gives_the_esis_of_its_dtd() {
    let parser = Parser::new(&Dtd::builtin("html-1993").unwrap());
    for path in files(&shared("sgml/html1993"), ".esis.gz") {
        let expected = io::read_to_string(GzDecoder::new(File::open(&path).unwrap())).unwrap();
        let document =
            parser.parse_bytes(&fs::read(path.with_extension("").with_extension("")).unwrap());
        assert_eq!(document.unwrap().root().render(Format::Esis).unwrap(), expected);
    }
}
