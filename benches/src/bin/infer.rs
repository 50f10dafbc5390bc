//! How well an inferred DTD generalises, beside trang's. Each tenth of a set is held out in turn,
//! and `xmllint` holds it against what was inferred from the rest. trang's DTDs rename prefixes, so
//! its RELAX NG is tried too.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use pleach::files::Decompressed;
use pleach::infer::Samples;
use pleach::{Dtd, FileResolver, Format, Parser, Syntax};
use pleach_benches::{output, project, shared};

const FOLDS: usize = 10;

fn unpacked(folder: &str, ending: &str) -> Vec<Vec<u8>> {
    let paths = fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|it| it.to_string_lossy().ends_with(ending)).collect();
    paths.sort();
    let read = |path: &PathBuf| {
        let mut bytes = Vec::new();
        Decompressed::new(File::open(path).unwrap()).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    };
    paths.iter().map(read).collect()
}

/// As `pleach -f xml` converts them.
fn docbook() -> Vec<Vec<u8>> {
    let files = FileResolver::new().system_catalogs().unwrap().allow_dir(shared("sgml")).unwrap();
    let parser = Parser::new(&Dtd::new(Syntax::Sgml)).resolver(files);
    let cases = fs::read_to_string(shared("sgml/cases.tsv")).unwrap();
    let names = cases.lines().filter_map(|line| line.strip_prefix("docbook\t")?.split('\t').next());
    let convert = |path: PathBuf| {
        let document = parser.clone().location(&path).parse_reader(File::open(&path).unwrap());
        document.unwrap().root().render(Format::Xml).unwrap().into_bytes()
    };
    names.map(|name| shared("sgml").join(name)).map(convert).collect()
}

fn accepts(schema: &Path, document: &Path) -> bool {
    let is_dtd = schema.extension().is_some_and(|ending| ending == "dtd");
    let mut xmllint = Command::new("xmllint");
    xmllint
        .args(["--noout", if is_dtd { "--dtdvalid" } else { "--relaxng" }])
        .args([schema, document]);
    // 3 is the status of an invalid document.
    let status = xmllint.output().unwrap().status.code();
    assert!(matches!(status, Some(0 | 3)), "{xmllint:?}");
    status == Some(0)
}

fn compare(title: &str, documents: &[Vec<u8>]) {
    let folder = project().join("benches/target/infer");
    fs::create_dir_all(&folder).unwrap();
    let mut results = ["pleach.dtd", "trang.dtd", "trang.rng"].map(|name| (folder.join(name), 0));
    let (parser, mut paths) = (Parser::new(&Dtd::xml()), Vec::new());
    for (number, bytes) in documents.iter().enumerate() {
        paths.push(folder.join(format!("{number}.xml")));
        fs::write(&paths[number], bytes).unwrap();
    }
    for fold in 0..FOLDS {
        let (held_out, rest): (Vec<_>, Vec<_>) =
            (0..paths.len()).partition(|it| it % FOLDS == fold);
        let mut samples = Samples::new();
        rest.iter().for_each(|&number| samples.add(&parser, &*documents[number]).unwrap());
        fs::write(&results[0].0, samples.to_declarations().unwrap()).unwrap();
        for (schema, _) in &results[1..] {
            output(
                Command::new("trang").args(rest.iter().map(|&number| &paths[number])).arg(schema),
            );
        }
        for (schema, accepted) in &mut results {
            *accepted += held_out.iter().filter(|&&number| accepts(schema, &paths[number])).count();
        }
    }
    println!("\n{title}: {} documents", documents.len());
    for (schema, accepted) in results {
        println!("  {:<12} {accepted:>3} accepted", schema.file_name().unwrap().display());
    }
}

fn main() {
    compare("Wikimedia dumps", &unpacked("wiki", ".xml.bz2"));
    compare("Green Button", &unpacked("greenbutton", ".xml"));
    compare("DocBook", &docbook());
}
