//! XML, as a tree and as a stream.

#[path = "../common/mod.rs"]
mod common;

mod canonical;
#[cfg(feature = "cli")]
mod command;
mod conformance;
mod dtd;
mod encodings;
mod recover;
mod safety;
mod stream;
mod well_formed;
mod writer;

use std::collections::HashMap;

use pleach::{Diagnostic, Dtd, Error, ErrorKind, Parser, Request, Resolver, Resource};
use proptest::test_runner::{Config, RngSeed};

fn parser() -> Parser {
    Parser::new(&Dtd::xml())
}

struct Files(HashMap<String, String>);

impl Resolver for Files {
    fn resolve(&self, request: &Request<'_>) -> Result<Resource, Error> {
        let found = request.system_id().and_then(|id| self.0.get_key_value(id));
        let (name, text) = found.ok_or_else(|| Error::new(ErrorKind::Data, "no such file"))?;
        Ok(Resource::new(name, text.as_str()))
    }
}

/// A parser that finds these texts by their system identifiers.
fn with_files(files: &[(&str, &str)]) -> Parser {
    parser().resolver(Files(files.iter().map(|&(name, text)| (name.into(), text.into())).collect()))
}

fn codes(diagnostics: &[Diagnostic]) -> Vec<&'static str> {
    diagnostics.iter().map(|diagnostic| diagnostic.code().name()).collect()
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Each input's canonical form is the text beside it.
#[track_caller]
fn assert_trees(parser: &Parser, cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        let document = parser.parse(input).unwrap_or_else(|error| panic!("{input:?}: {error}"));
        assert_eq!(canonical::form(&document), *expected, "{input:?}");
    }
}

/// Each input is refused at this `line:column`, with a message that holds these words.
#[track_caller]
fn assert_errors(parser: &Parser, cases: &[(&str, &str, &str)]) {
    for (input, position, cause) in cases {
        let Err(error) = parser.parse(input) else { panic!("{input:?} was accepted") };
        assert!(error.message().contains(cause), "{input:?}: {error}");
        assert_eq!(error.position().unwrap().to_string(), *position, "{input:?}: {error}");
    }
}
