//! The `pleach` command: one file for each subcommand, and beside them what they share.

#![forbid(unsafe_code)]

mod advice;
mod batch;
mod console;
mod infer;
mod options;
mod print;
mod rewrite;
mod streamed;
mod unmatched;

mod article;
mod check;
mod clean;
mod data;
mod dtd;
mod dump;
mod edit;
mod green_button;
mod lsp;
mod man;
mod select;
mod suggest;
mod wiki;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use pleach::{Error, ErrorKind};

type Result<T, E = Error> = std::result::Result<T, E>;

/// Builds document trees from a DTD table: the browser's tree for HTML, and XML and SGML too.
#[derive(Parser)]
#[command(
    name = "pleach",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Exit status: 0 for success, 1 when `check` finds problems or a search finds \
                  nothing, 2 when the job could not be done."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    dump: dump::Dump,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Command {
    /// Print each document's tree (the default command)
    Dump(dump::Dump),

    /// Print what a CSS selector or XPath finds, as markup, text or records
    Select(select::Select),

    /// Find the selectors for a page's records
    Suggest(suggest::Suggest),

    /// Print the data that each page declares: JSON-LD, microdata, RDFa and Open Graph
    Data(data::Data),

    /// Print each page's main content, with its title, author and date
    Article(article::ArticleCommand),

    /// Make untrusted HTML safe to show
    Clean(clean::Clean),

    /// Change the elements that a CSS selector or XPath finds, and keep every other byte
    Edit(edit::Edit),

    /// Report the parser's repairs and the breaches of the table
    Check(check::Check),

    /// Serve diagnostics and completion from the table to an editor, on standard input and output
    Lsp(lsp::Lsp),

    /// List, show or export the table, or infer one from samples
    #[command(subcommand)]
    Dtd(dtd::DtdCommand),

    /// Print a MediaWiki dump's revisions as JSON Lines
    Wiki(wiki::Wiki),

    /// Print the readings in Green Button files, or their totals
    GreenButton(green_button::GreenButton),

    /// Print a script that completes pleach's arguments in a shell
    Completions { shell: clap_complete::Shell },

    /// Print the man page, which has every command's help
    Man,
}

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Success = 0,
    /// The job was done, and the answer is no: there are problems, or no matches.
    Negative = 1,
    /// Some of the job could not be done, and the cause has been printed.
    Failed = 2,
}

fn main() -> ExitCode {
    let status = match parse_arguments().map_or_else(usage, run) {
        Ok(status) => status,
        Err(error) if console::is_closed_pipe(&error) => Status::Success,
        Err(error) => {
            console::error(&error);
            Status::Failed
        }
    };
    ExitCode::from(status as u8)
}

fn parse_arguments() -> Result<Cli, clap::Error> {
    Cli::from_arg_matches(&options::hide_idle_limits(Cli::command()).try_get_matches()?)
}

fn run(cli: Cli) -> Result<Status> {
    match cli.command {
        None => run_default(&cli.dump),
        Some(Command::Dump(command)) => command.run(),
        Some(Command::Select(command)) => command.run(),
        Some(Command::Article(command)) => command.run(),
        Some(Command::Suggest(command)) => command.run(),
        Some(Command::Data(command)) => command.run(),
        Some(Command::Clean(command)) => command.run(),
        Some(Command::Edit(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Lsp(command)) => command.run(),
        Some(Command::Dtd(command)) => command.run(),
        Some(Command::Wiki(command)) => command.run(),
        Some(Command::GreenButton(command)) => command.run(),
        Some(Command::Completions { shell }) => completions(shell),
        Some(Command::Man) => print(&man::page(options::hide_idle_limits(Cli::command()))?),
    }
}

/// `dump`, unless the user plainly meant something else.
fn run_default(dump: &dump::Dump) -> Result<Status> {
    if std::env::args_os().len() == 1 && io::stdin().is_terminal() {
        return Err(wrong_usage("name a file, or `-` for standard input; --help says more"));
    }
    if let Some(first) = dump.inputs.files.first().filter(|first| !first.exists())
        && let Some(command) = Cli::command().find_subcommand(first)
    {
        return Err(wrong_usage(format!("put `{}` before its options", command.get_name())));
    }
    dump.run()
}

fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "pleach", &mut script);
    print(&script)
}

fn print(text: &[u8]) -> Result<Status> {
    let mut out = console::stdout();
    out.write_all(text)?;
    out.flush()?;
    Ok(Status::Success)
}

/// Prints the help or the version, or cuts clap's complaint down to one line.
fn usage(error: clap::Error) -> Result<Status> {
    use clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand as Incomplete;

    if !error.use_stderr() || error.kind() == Incomplete {
        error.print().map_err(console::from_stdout)?;
        return Ok(if error.use_stderr() { Status::Failed } else { Status::Success });
    }
    let text = error.to_string();
    let cause = text.trim_start_matches("error: ").lines().map(str::trim).take_while(|line| {
        !line.starts_with("Usage:") && !line.starts_with("For more information")
    });
    let cause = cause.filter(|line| !line.is_empty() && !line.starts_with("tip: to pass"));
    Err(wrong_usage(cause.collect::<Vec<_>>().join(" ").replace(" tip: ", "; ")))
}

/// Arguments that make no sense, or none together.
fn wrong_usage(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Usage, message)
}
