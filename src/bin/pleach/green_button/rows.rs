//! Rows as CSV or JSON Lines, with numbers that keep every digit.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use pleach::__private::methods::*;
use pleach::{Format, Writer};

use crate::console::{self, Guarded, Stdout, TextGuard};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RowFormat {
    /// CSV with a header
    Csv,
    /// JSON Lines
    #[value(alias = "jsonl")]
    Json,
}

pub enum Cell {
    Empty,
    Text(String),
    Number(String),
}

impl Cell {
    pub fn text(text: Option<impl Display>) -> Cell {
        text.map_or(Cell::Empty, |text| Cell::Text(text.to_string()))
    }

    pub fn number(number: Option<impl Display>) -> Cell {
        number.map_or(Cell::Empty, |number| Cell::Number(number.to_string()))
    }

    fn into_csv(self) -> String {
        match self {
            Cell::Empty => String::new(),
            Cell::Text(text) => Writer::new(Format::Csv).csv_field(&text).into_owned(),
            Cell::Number(number) => number,
        }
    }

    fn into_json(self) -> String {
        match self {
            Cell::Empty => "null".to_owned(),
            Cell::Text(text) => serde_json::Value::String(text).to_string(),
            Cell::Number(number) => number,
        }
    }
}

pub struct Rows<const N: usize> {
    format: RowFormat,
    columns: [&'static str; N],
    is_started: bool,
    out: Guarded<BufWriter<Stdout>>,
}

impl<const N: usize> Rows<N> {
    pub fn new(format: RowFormat, columns: [&'static str; N]) -> Self {
        Self { format, columns, is_started: false, out: TextGuard::new().around(console::stdout()) }
    }

    /// Writes the header, once. A run in which no file could be read has none.
    pub fn start(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_started, true) && self.format == RowFormat::Csv {
            self.write(self.columns.map(|name| Cell::text(Some(name))))?;
        }
        Ok(())
    }

    pub fn write(&mut self, cells: [Cell; N]) -> io::Result<()> {
        let mut line = Vec::with_capacity(512);
        match self.format {
            RowFormat::Csv => {
                let mut csv = csv::WriterBuilder::new().buffer_capacity(512).from_writer(&mut line);
                csv.write_record(cells.map(Cell::into_csv))?;
                csv.flush()?;
            }
            RowFormat::Json => {
                for (index, (name, cell)) in self.columns.iter().zip(cells).enumerate() {
                    let before = if index == 0 { '{' } else { ',' };
                    write!(line, "{before}\"{name}\":{}", cell.into_json())?;
                }
                line.extend(b"}\n");
            }
        }
        self.out.write_all(&line)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.out.flush()
    }
}
