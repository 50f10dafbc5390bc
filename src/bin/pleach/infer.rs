//! `pleach dtd infer`

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use pleach::Syntax;
use pleach::infer::Samples;

use crate::batch::Inputs;
use crate::console::{self, TextGuard};
use crate::options::ParseOptions;
use crate::{Result, Status};

#[derive(clap::Args)]
pub struct Infer {
    /// How to write the table
    #[arg(short, long, value_enum, ignore_case = true, default_value_t = Notation::Toml)]
    format: Notation,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Notation {
    /// A table file: for HTML an extension, and otherwise a whole table
    Toml,
    /// <!ELEMENT> and <!ATTLIST> declarations, for XML and SGML
    Dtd,
}

impl Infer {
    pub fn run(&self) -> Result<Status> {
        let all = Mutex::new(Samples::new());
        let tally = self.inputs.run_opened(&self.options, |input, bytes, output| {
            let mut sample = Samples::new();
            if input.parser().dtd().syntax() == Syntax::Html {
                let document = input.parser().parse_reader(bytes)?;
                input.warn_of_doubts(&document, output);
                sample.add_html(&document)?;
            } else {
                sample.add(input.parser(), bytes)?;
            }
            // So that the first document settles the syntax, however many are read at once.
            output.wait_for_turn();
            all.lock().unwrap_or_else(PoisonError::into_inner).merge(sample)
        })?;
        let all = all.into_inner().unwrap_or_else(PoisonError::into_inner);
        let table = match self.format {
            Notation::Toml => all.to_toml()?,
            Notation::Dtd => all.to_declarations()?,
        };
        let mut out = TextGuard::new().around(console::stdout());
        out.write_all(table.as_bytes())?;
        out.flush()?;
        Ok(tally.status(Status::Success))
    }
}
