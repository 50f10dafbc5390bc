//! `pleach data`

use std::io::Write;

use serde_json::Value;

use crate::batch::Inputs;
use crate::options::{ParseOptions, check_base};
use crate::{Result, Status};

#[derive(clap::Args)]
pub struct Data {
    /// Print a line for each item of this type, such as Product, nested ones too; may be repeated
    #[arg(short, long = "type", value_name = "TYPE", value_delimiter = ',')]
    types: Vec<String>,

    /// Make URLs absolute as if the document had come from this one, unless it has its own
    #[arg(short, long, value_name = "URL")]
    base: Option<String>,

    /// Accepted as in the other commands; here URLs are always made absolute
    #[arg(short = 'B', long, hide = true)]
    detect_base: bool,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

impl Data {
    pub fn run(&self) -> Result<Status> {
        check_base(self.base.as_deref())?;
        let tally = self.inputs.run(&self.options, std::convert::identity, |input, output| {
            let document = input.parse(output)?;
            input.warn_of_omissions(&document, output);
            let url = input.base_url(output).or(self.base.as_deref());
            let data = pleach::data::read(&document, url)?;
            for warning in data.warnings() {
                let at = warning.position().map(|at| format!(":{at}")).unwrap_or_default();
                output.warn(format!("{}{at}: {warning}", input.place()));
            }
            let mut origin = input.object([]);
            let objects = if self.types.is_empty() {
                origin.entry("url").or_insert(data.url().into());
                vec![data.json()?]
            } else {
                let items = data.json_of_types(&self.types)?;
                items.iter().map(|item| format!(r#"{{"item":{item}}}"#)).collect()
            };
            output.found(objects.len());
            // Each line joins the members of two objects.
            let origin = Value::Object(origin).to_string();
            for object in objects {
                output.write_text(&format!("{},{}", &origin[..origin.len() - 1], &object[1..]))?;
                writeln!(output)?;
            }
            Ok(())
        })?;
        let is_fruitless = tally.found == 0 && !self.types.is_empty();
        Ok(tally.status(if is_fruitless { Status::Negative } else { Status::Success }))
    }
}
