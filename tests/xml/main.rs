//! XML, as a tree and as a stream.

#[path = "../common/mod.rs"]
mod common;

mod canonical;
mod encodings;
mod well_formed;
mod writer;

use pleach::{Dtd, Parser};
use proptest::test_runner::{Config, RngSeed};

fn parser() -> Parser {
    Parser::new(&Dtd::xml())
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
