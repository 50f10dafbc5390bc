//! `--list-codes` and `--explain`.

use std::io::Write;

use pleach::Code;
use pleach::check::{Explanation, Severity};

use crate::{Result, Status, console};

pub fn list() -> Result<Status> {
    let mut out = console::stdout();
    for code in Code::all() {
        let mark = if code.severity() == Severity::Warning { " (a warning)" } else { "" };
        writeln!(out, "{:<32}  {}{mark}", code.name(), code.summary())?;
    }
    out.flush()?;
    Ok(Status::Success)
}

pub fn explain(code: Code) -> Result<Status> {
    let (mut out, explanation) = (console::stdout(), Explanation::of(code)?);
    writeln!(out, "{}[{code}]: {}\n", code.severity().name(), code.summary())?;
    writeln!(out, "{}\n\nSee {}.", explanation.rule(), explanation.section())?;
    let examples = explanation.example().map(|(wrong, right)| [("Wrong", wrong), ("Right", right)]);
    let table = explanation.table().map(|text| ("With this table file", text));
    for (title, text) in table.into_iter().chain(examples.into_iter().flatten()) {
        writeln!(out, "\n{title}:")?;
        text.split('\n').try_for_each(|line| writeln!(out, "    {}", console::printable(line)))?;
    }
    out.flush()?;
    Ok(Status::Success)
}
