//! `pleach man`: one man page, made from the help of every command.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

pub fn page(command: Command) -> io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (mut page, man) = (Vec::new(), Man::new(command.clone()));
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    if let Some(statuses) = command.get_after_help() {
        Roff::new().control("PP", []).text([roman(statuses.to_string())]).to_writer(&mut page)?;
    }
    let mut waiting = Vec::from_iter(command.get_subcommands());
    waiting.reverse();
    while let Some(next) = waiting.pop() {
        let inner = Vec::from_iter(next.get_subcommands());
        if inner.is_empty() {
            section(next, &mut page)?;
        }
        waiting.extend(inner.into_iter().rev());
    }
    Ok(page)
}

/// Writes what would be a command's own page as one section.
fn section(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let title = command.get_bin_name().unwrap_or_default().to_uppercase();
    Roff::new().control("SH", [title.as_str()]).to_writer(page)?;
    let (man, mut parts) = (Man::new(command.clone()), Vec::new());
    man.render_description_section(&mut parts)?;
    man.render_synopsis_section(&mut parts)?;
    man.render_options_section(&mut parts)?;
    page.write_all(String::from_utf8_lossy(&parts).replace("\n.SH ", "\n.SS ").as_bytes())
}
