//! `pleach dtd`

use std::io::Write;
use std::path::PathBuf;

use pleach::files::Opener;
use pleach::{AttributeType, Dtd, ElementType};

use crate::console::{self, TextGuard, printable};
use crate::infer::Infer;
use crate::options::TableOptions;
use crate::{Result, Status, wrong_usage};

#[derive(clap::Subcommand)]
pub enum DtdCommand {
    /// List the built-in tables and extensions, and the elements of the table
    List(Table),

    /// Show the six columns of rows, and the rule of the HTML standard that parses each
    Show {
        /// The elements to show, such as `dd` or "svg path" [default: all]
        #[arg(value_name = "ELEMENT")]
        elements: Vec<String>,

        #[command(flatten)]
        table: Table,
    },

    /// Print the table as a file that --dtd reads back
    Export(Table),

    /// Write a table from sample documents
    Infer(Box<Infer>),
}

/// Which table to look at.
#[derive(clap::Args)]
pub struct Table {
    /// The table that this file is read by, with its language and what pleach.toml adds for it
    #[arg(long = "for", value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    options: TableOptions,
}

impl Table {
    fn load(&self) -> Result<Dtd> {
        let opener = Opener::new(self.options.options()?);
        let Some(file) = &self.file else { return opener.table() };
        let setup = opener.project(self.options.project.find()?).for_file(Some(file), b"")?;
        Ok(setup.parser().dtd().clone())
    }
}

impl DtdCommand {
    pub fn run(&self) -> Result<Status> {
        let table = match self {
            Self::List(table) | Self::Show { table, .. } | Self::Export(table) => table,
            Self::Infer(command) => return command.run(),
        };
        let dtd = table.load()?;
        let mut out = TextGuard::new().around(console::stdout());
        match self {
            Self::List(_) => list(&dtd, &mut out)?,
            Self::Show { elements, .. } => show(&dtd, elements, &mut out)?,
            _ => out.write_all(dtd.to_toml().as_bytes())?,
        }
        out.flush()?;
        Ok(Status::Success)
    }
}

fn list(dtd: &Dtd, out: &mut impl Write) -> Result<()> {
    let mut line = |sort: &str, name: &str, about: &str| {
        writeln!(out, "{sort:<9}  {:<12}  {}", printable(name), printable(about))
    };
    Dtd::builtin_tables().try_for_each(|(name, about)| line("table", name, about))?;
    Dtd::builtin_extensions().try_for_each(|(name, about)| line("extension", name, about))?;
    dtd.elements().try_for_each(|row| line("element", row.name(), &row.kind().to_string()))?;
    Ok(())
}

fn show(dtd: &Dtd, names: &[String], out: &mut impl Write) -> Result<()> {
    let find = |name: &String| {
        dtd.element(name).ok_or_else(|| {
            wrong_usage(format!("the table has no row for `{name}`; `dtd list` names its elements"))
        })
    };
    let rows = match names {
        [] => dtd.elements().collect(),
        names => names.iter().map(find).collect::<Result<Vec<_>>>()?,
    };
    for (place, row) in rows.into_iter().enumerate() {
        if place > 0 {
            writeln!(out)?;
        }
        for (column, value) in columns(row) {
            writeln!(out, "{}", line(column, &value))?;
        }
        if row.rule() != "added" {
            writeln!(out, "{}", line("rule", row.rule()))?;
        }
        if row.display() != "normal" {
            writeln!(out, "{}", line("display", row.display()))?;
        }
    }
    Ok(())
}

/// One line of a row, as `dtd show` and an editor's hover have it.
pub fn line(heading: &str, value: &str) -> String {
    format!("{heading:<10}  {}", printable(value))
}

pub fn columns(row: ElementType<'_>) -> [(&'static str, String); 6] {
    let attributes = row.attributes().map(|all| listed(all.map(|it| attribute(&it)), "none"));
    [
        ("name", row.name().into()),
        ("content", row.content()),
        ("attributes", attributes.unwrap_or_else(|| "any".into())),
        ("parents", listed(row.parents().map(str::to_owned), "any")),
        ("kind", row.kind().to_string()),
        ("htext", row.htext().to_string()),
    ]
}

fn attribute(attribute: &AttributeType) -> String {
    let values = attribute.values().map(|value| if value.is_empty() { "\"\"" } else { value });
    let notes = [
        Some(values.collect::<Vec<_>>().join(" | ")).filter(|values| !values.is_empty()),
        attribute.default_value().map(|value| format!("default \"{value}\"")),
        attribute.is_required().then(|| "required".into()),
    ];
    match notes.into_iter().flatten().collect::<Vec<_>>().join("; ") {
        notes if notes.is_empty() => attribute.name().into(),
        notes => format!("{} ({notes})", attribute.name()),
    }
}

fn listed(items: impl Iterator<Item = String>, otherwise: &str) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { otherwise.into() } else { items.join(", ") }
}
