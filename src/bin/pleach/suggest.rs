//! `pleach suggest`

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use clap::parser::ValueSource;
use clap::{Args, CommandFactory};
use pleach::__private::binding::record_json;
use pleach::ErrorKind;
use pleach::suggest::{self, Guess};
use serde_json::{Map, json};

use crate::batch::Inputs;
use crate::console::{self, printable};
use crate::options::{ParseOptions, pair};
use crate::{Cli, Result, Status};

/// The pages are held in memory together, and more than these add little evidence.
const MOST_PAGES: usize = 32;
/// How many characters of a sample's value are shown.
const WIDEST: usize = 36;

#[derive(Args)]
pub struct Suggest {
    /// A field's name and its value in one record, as the page shows it (repeatable)
    #[arg(short, long, value_name = "NAME=VALUE", value_parser = pair)]
    example: Vec<(String, String)>,

    /// How to print the guesses
    #[arg(short, long, value_enum, ignore_case = true, default_value_t = Report::Text)]
    format: Report,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Report {
    /// Sample rows, and a command to paste
    Text,
    /// A line of JSON for each guess
    Json,
}

impl Suggest {
    pub fn run(&self) -> Result<Status> {
        let (pages, met) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let tally = self.inputs.run(&self.options, std::convert::identity, |input, output| {
            output.wait_for_turn();
            match met.fetch_add(1, Ordering::Relaxed) {
                ..MOST_PAGES => {
                    let page = input.parse(output)?;
                    pages.lock().unwrap_or_else(PoisonError::into_inner).push(page);
                }
                MOST_PAGES => output.warn(format!("only the first {MOST_PAGES} pages are used")),
                _ => {}
            }
            Ok(())
        })?;
        let pages = pages.into_inner().unwrap_or_else(PoisonError::into_inner);
        if pages.is_empty() {
            return Ok(tally.status(Status::Negative));
        }
        let examples = self.example.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let found = match self.example.is_empty() {
            true => suggest::lists(&pages),
            false => suggest::by_example(&pages, examples),
        };
        let lack = match found {
            Ok(guesses) if !guesses.is_empty() => {
                self.print(&guesses)?;
                return Ok(tally.status(Status::Success));
            }
            Ok(_) if self.example.is_empty() => {
                "nothing repeats; for a page about one thing, give --example NAME=VALUE".to_owned()
            }
            Ok(_) => "no selector gives those values".to_owned(),
            Err(error) if error.kind() == ErrorKind::Data => error.to_string(),
            Err(error) => return Err(error),
        };
        if !self.inputs.quiet {
            console::warning(lack);
        }
        Ok(tally.status(Status::Negative))
    }

    fn print(&self, guesses: &[Guess]) -> Result<()> {
        let (mut out, inputs) = (console::stdout(), input_arguments());
        for (place, guess) in guesses.iter().enumerate() {
            let command = command(guess, &inputs);
            match self.format {
                Report::Json => writeln!(out, "{}", json_line(guess, &command))?,
                Report::Text => {
                    let (gap, count) = (if place == 0 { "" } else { "\n" }, guess.count());
                    let noun = if count == 1 { "record" } else { "records" };
                    let selector = printable(guess.selector());
                    writeln!(out, "{gap}{}. {selector} ({count} {noun})", place + 1)?;
                    table(guess).iter().try_for_each(|line| writeln!(out, "   {line}"))?;
                    writeln!(out, "   {}", printable(&command))?;
                }
            }
        }
        Ok(out.flush()?)
    }
}

fn json_line(guess: &Guess, command: &str) -> serde_json::Value {
    let fields: Map<_, _> = guess.fields().map(|(name, it)| (name.into(), it.into())).collect();
    json!({
        "selector": guess.selector(),
        "count": guess.count(),
        "fields": fields,
        "samples": Vec::from_iter(guess.samples().iter().map(record_json)),
        "command": command,
    })
}

/// The fields' names over the sample rows, in columns.
fn table(guess: &Guess) -> Vec<String> {
    let mut lines = vec![String::new(); guess.samples().len() + 1];
    for (column, (name, _)) in guess.fields().enumerate() {
        let values = guess.samples().iter().map(|record| record.values()[column].to_string());
        let cells: Vec<_> = std::iter::once(name.to_owned()).chain(values).map(cell).collect();
        let width = cells.iter().map(|it| it.chars().count()).max().unwrap_or(0) + 2;
        lines.iter_mut().zip(cells).for_each(|(line, cell)| *line += &format!("{cell:width$}"));
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

fn cell(value: String) -> String {
    let text = printable(&value.replace('\n', ", "));
    match text.chars().count() > WIDEST {
        true => text.chars().take(WIDEST - 1).chain(['…']).collect(),
        false => text,
    }
}

/// The `select` command for a guess, as a POSIX shell takes it.
fn command(guess: &Guess, inputs: &[String]) -> String {
    // A selector that starts with a hyphen would be taken for a flag, unless the hyphen is escaped.
    let escape = if guess.selector().starts_with('-') { "\\" } else { "" };
    let mut words = vec!["pleach".into(), "select".into(), format!("{escape}{}", guess.selector())];
    for (name, selector) in guess.fields() {
        words.extend(["--field".to_owned(), format!("{name}={selector}")]);
    }
    words.iter().chain(inputs).map(|word| shell_word(word)).collect::<Vec<_>>().join(" ")
}

fn shell_word(word: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "_-./:=@,+".contains(it);
    match !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// This run's files, with the flags that say how to read them. `select` needs the same, or it
/// would see another tree.
fn input_arguments() -> Vec<String> {
    let Ok(matches) = Cli::command().try_get_matches() else { return Vec::new() };
    let Some((_, matches)) = matches.subcommand() else { return Vec::new() };
    let shared = ParseOptions::augment_args(Inputs::augment_args(clap::Command::new("")));
    let (mut flags, mut files) = (Vec::new(), Vec::new());
    for argument in shared.get_arguments() {
        let id = argument.get_id().as_str();
        if matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        let values = matches.get_raw(id).into_iter().flatten().map(|it| it.to_string_lossy());
        match argument.get_long() {
            None => files.extend(values.map(String::from)),
            Some(long) if argument.get_action().takes_values() => {
                flags.extend(values.map(|value| format!("--{long}={value}")));
            }
            Some(long) => flags.push(format!("--{long}")),
        }
    }
    if files.iter().any(|file| file.starts_with('-') && file != "-") {
        flags.push("--".to_owned());
    }
    [flags, files].concat()
}
