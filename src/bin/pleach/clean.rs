//! `pleach clean`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use pleach::__private::binding::removal_json;
use pleach::clean::{Policy, Removal};
use serde_json::Value;

use crate::batch::{Input, Inputs, Output};
use crate::console::{self, TextGuard};
use crate::options::ParseOptions;
use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct Clean {
    /// What may stay: prose, comment, email, standard, or a table file
    #[arg(short, long, value_name = "NAME|FILE", default_value = "prose")]
    #[arg(value_hint = ValueHint::FilePath)]
    policy: PathBuf,

    /// Read and write each input as a whole page, and not as the content of a `div`
    #[arg(long, conflicts_with_all = ["fragment", "context"])]
    document: bool,

    /// Also keep SVG drawings
    #[arg(long)]
    svg: bool,

    /// Show the tags that are not allowed as text, in place of removing them
    #[arg(long)]
    escape: bool,

    /// Turn the URLs and mail addresses in text into links
    #[arg(long)]
    linkify: bool,

    /// Keep images from other hosts, which the policy `email` removes
    #[arg(long)]
    remote_images: bool,

    /// Make URLs absolute, as if the document had come from this one
    #[arg(short, long, value_name = "URL")]
    base: Option<String>,

    /// Make URLs absolute by the document's `<base>` and, in a file that holds pages, its own URL
    #[arg(short = 'B', long)]
    detect_base: bool,

    /// How to write the result
    #[arg(short, long, ignore_case = true, default_value = "html")]
    format: Layout,

    #[command(flatten)]
    inputs: Inputs,

    #[command(flatten)]
    options: ParseOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Layout {
    /// The clean HTML
    Html,
    /// What was removed, one thing on each line, with its place
    Removed,
    /// One line of JSON for each document, with both
    #[value(alias = "jsonl")]
    Json,
}

impl Clean {
    pub fn run(&self) -> Result<Status> {
        let (policy, guard) = (self.policy()?, TextGuard::new());
        let options = self.options.as_html((!self.document).then_some(Policy::CONTEXT));
        let tally = self.inputs.run(&options, std::convert::identity, |input, output| {
            let document = input.parser().parse_bytes(without_last_line_end(input.bytes()))?;
            input.warn_of_doubts(&document, output);
            let own = match self.detect_base.then(|| input.base_url(output)).flatten() {
                Some(url) => Some(policy.clone().resolve_urls(Some(url))?),
                None => None,
            };
            let policy = own.as_ref().unwrap_or(&policy);
            if self.format == Layout::Html {
                let html = policy.clean_tree(&document)?;
                heading(input, output)?;
                let line_end = if html.is_empty() { "" } else { "\n" };
                return Ok(write!(guard.around(output), "{html}{line_end}")?);
            }
            let (html, removals) = policy.clean_and_list(&document)?;
            Ok(match self.format {
                Layout::Json => writeln!(guard.around(output), "{}", json(input, html, &removals)),
                _ => removals.iter().try_for_each(|it| writeln!(output, "{}", line(input, it))),
            }?)
        })?;
        Ok(tally.status(Status::Success))
    }

    fn policy(&self) -> Result<Policy> {
        let mut policy = named_policy(&self.policy)?;
        if self.svg {
            policy = policy.extend_builtin("svg")?;
        }
        type Switch = fn(Policy, bool) -> Policy;
        let switches: [(bool, Switch); 3] = [
            (self.escape, Policy::escape),
            (self.linkify, Policy::linkify),
            (self.remote_images, Policy::remote_images),
        ];
        let given = switches.into_iter().filter(|&(is_given, _)| is_given);
        policy = given.fold(policy, |policy, (_, switch)| switch(policy, true));
        if self.base.is_none() && !self.detect_base {
            return Ok(policy);
        }
        policy
            .resolve_urls(self.base.as_deref())
            .map_err(|error| wrong_usage(format!("--base: {error}")))
    }
}

/// A built-in name comes first, so that no file in the current folder can stand in for it.
fn named_policy(argument: &Path) -> Result<Policy> {
    match argument.to_str().filter(|word| !word.contains(['.', '/', '\\'])).map(Policy::builtin) {
        Some(builtin) if builtin.is_ok() || !argument.exists() => builtin,
        _ => Policy::from_toml_file(argument),
    }
}

/// The line end that closes a text file is no part of its HTML. The output gets one of its own, and
/// would otherwise grow each time that it is cleaned.
fn without_last_line_end(bytes: &[u8]) -> &[u8] {
    let endings: [&[u8]; 3] = match bytes {
        [0xFF, 0xFE, ..] => [b"\r\0\n\0", b"\n\0", b"\r\0"],
        [0xFE, 0xFF, ..] | [.., 0, b'\n'] => [b"\0\r\0\n", b"\0\n", b"\0\r"],
        _ => [b"\r\n", b"\n", b"\r"],
    };
    endings.iter().find_map(|ending| bytes.strip_suffix(*ending)).unwrap_or(bytes)
}

/// A name may come from a crawl, so it is escaped to keep the whole output safe.
fn heading(input: &Input, output: &mut Output<'_>) -> Result<()> {
    if input.is_one_of_many() {
        let name = console::printable(input.name()).replace('&', "&amp;").replace('<', "&lt;");
        writeln!(output, "==> {name} <==")?;
    }
    Ok(())
}

fn line(input: &Input, removal: &Removal) -> String {
    let at = removal.position().map(|at| format!(":{at}")).unwrap_or_default();
    console::printable(&format!("{}{at}: {removal}", input.name()))
}

fn json(input: &Input, html: String, removals: &[Removal]) -> Value {
    let removed = removals.iter().map(removal_json).collect();
    input.object([("html", html.into()), ("removed", removed)]).into()
}
