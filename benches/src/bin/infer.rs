//! How well an inferred DTD generalises, beside trang's. Each tenth of a set is held out in turn,
//! and `xmllint` holds it against the DTD that was inferred from the rest.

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

/// How many faults `xmllint` finds.
fn faults(dtd: &Path, document: &Path) -> usize {
    let mut xmllint = Command::new("xmllint");
    let run = xmllint.args(["--noout", "--dtdvalid"]).args([dtd, document]).output().unwrap();
    let faults = String::from_utf8_lossy(&run.stderr).matches("validity error").count();
    assert_eq!(run.status.success(), faults == 0, "{xmllint:?}");
    faults
}

fn compare(title: &str, documents: &[Vec<u8>]) {
    let folder = project().join("benches/target/infer");
    fs::create_dir_all(&folder).unwrap();
    let (ours, trangs) = (folder.join("pleach.dtd"), folder.join("trang.dtd"));
    let (parser, mut elements) = (Parser::new(&Dtd::xml()), 0);
    let mut paths = Vec::new();
    for (number, bytes) in documents.iter().enumerate() {
        paths.push(folder.join(format!("{number}.xml")));
        fs::write(&paths[number], bytes).unwrap();
        elements += parser.parse_bytes(bytes).unwrap().select("*").unwrap().count();
    }
    let mut results = [("pleach", &ours, Vec::new()), ("trang", &trangs, Vec::new())];
    for fold in 0..FOLDS {
        let (held_out, rest): (Vec<_>, Vec<_>) =
            (0..paths.len()).partition(|it| it % FOLDS == fold);
        let mut samples = Samples::new();
        rest.iter().for_each(|&number| samples.add(&parser, &*documents[number]).unwrap());
        fs::write(&ours, samples.to_declarations().unwrap()).unwrap();
        output(Command::new("trang").args(rest.iter().map(|&number| &paths[number])).arg(&trangs));
        for (_, dtd, counts) in &mut results {
            counts.extend(held_out.iter().map(|&number| faults(dtd, &paths[number])));
        }
    }
    println!("\n{title}: {} documents, {elements} elements", documents.len());
    for (name, _, counts) in results {
        let accepted = counts.iter().filter(|&&faults| faults == 0).count();
        let rate = 100.0 * counts.iter().sum::<usize>() as f64 / elements as f64;
        println!(
            "  {name:<7} {accepted:>3} accepted, {rate:>5.2} faults in 100 elements: {counts:?}"
        );
    }
}

fn main() {
    compare("Wikimedia dumps", &unpacked("wiki", ".xml.bz2"));
    compare("Green Button", &unpacked("greenbutton", ".xml"));
    compare("DocBook", &docbook());
}
