//! `pleach dump`

use crate::batch::Inputs;
use crate::options::ParseOptions;
use crate::print::{FormatName, PrintOptions};
use crate::{Result, Status};

#[derive(clap::Args)]
pub struct Dump {
    #[command(flatten)]
    print: PrintOptions,

    #[command(flatten)]
    pub inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

impl Dump {
    pub fn run(&self) -> Result<Status> {
        let printer = self.print.printer(FormatName::Tree);
        let tally = self.inputs.run(
            &self.options,
            |parser| self.print.configure(parser),
            |input, output| {
                let document = input.parse(output)?;
                input.warn_of_omissions(&document, output);
                printer.heading(input, output)?;
                printer.print([document.root()], input, output)
            },
        )?;
        Ok(tally.status(Status::Success))
    }
}
