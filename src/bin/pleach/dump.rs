//! `pleach dump`

use crate::batch::Inputs;
use crate::options::ParseOptions;
use crate::print::{self, FormatName, PrintOptions, ProseOptions};
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct Dump {
    #[command(flatten)]
    print: PrintOptions,

    #[command(flatten)]
    prose: ProseOptions,

    #[command(flatten)]
    pub inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

impl Dump {
    pub fn run(&self) -> Result<Status> {
        let format = self.format()?;
        let printer = self.print.printer(format).with(|writer| self.prose.writer(writer));
        let tally = self.inputs.run(
            &self.options,
            |parser| self.print.configure(parser),
            |input, output| {
                let document = input.parse(output)?;
                input.warn_of_omissions(&document, output);
                if let Some(most) = self.prose.chunks {
                    let writer = self.prose.writer(self.print.writer(format.format()));
                    let chunks = writer.chunks(document.root(), most)?;
                    return print::write_chunks(&chunks, input, None, output);
                }
                printer.heading(input, output)?;
                if !self.prose.front_matter {
                    return printer.print([document.root()], input, output);
                }
                let title = pleach::chunks::title(&document);
                let fields = title.iter().map(|title| ("title", &**title)).chain(input.origin());
                let printer = printer.with(|writer| writer.front_matter(fields));
                printer.print([document.root()], input, output)
            },
        )?;
        Ok(tally.status(Status::Success))
    }

    fn format(&self) -> Result<FormatName> {
        match self.print.format {
            given if !self.prose.is_given() => Ok(given.unwrap_or(FormatName::Tree)),
            Some(given @ (FormatName::Markdown | FormatName::Text)) => Ok(given),
            // Chunks are always lines of JSON, so that format says nothing of their text.
            Some(FormatName::Json) if self.prose.chunks.is_some() => Ok(FormatName::Markdown),
            None => Ok(FormatName::Markdown),
            Some(_) => Err(wrong_usage(
                "--chunks, --no-links, --no-images and --front-matter need --format markdown or text",
            )),
        }
    }
}
