//! A `--max-NAME` flag for each of the library's limits.

use pleach::Limit;

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitOptions {
    /// Most elements open at once [default: 100000]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_depth: Option<u64>,

    /// Most nodes in a document [default: a million, and one for each byte]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_nodes: Option<u64>,

    /// Largest document held as a tree, after decompression [default and most: just under 4G; for
    /// a mail, or a page in a WARC file or another container, 128M]
    #[arg(long, value_name = "BYTES", value_parser = amount)]
    max_size: Option<u64>,

    /// Most diagnostics for a document [default: a million]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_diagnostics: Option<u64>,

    /// Most places in a table's grid [default: ten million]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_cells: Option<u64>,

    /// Largest token or run of text in a stream [default: 128M]
    #[arg(long, value_name = "BYTES", value_parser = amount)]
    max_token: Option<u64>,

    /// Most distinct names in a stream [default: 100000]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_names: Option<u64>,

    /// Most text that entities, or making URLs absolute, may add [default: 16M, and ten times the input]
    #[arg(long, value_name = "BYTES", value_parser = amount)]
    max_expansion: Option<u64>,

    /// Most entities open at once [default: 64]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_entity_depth: Option<u64>,

    /// Most steps in one XPath expression [default: 100 million, and 1000 for each node]
    #[arg(long, value_name = "N", value_parser = amount)]
    max_work: Option<u64>,
}

impl LimitOptions {
    /// The limits that the user set.
    pub fn chosen(&self) -> impl Iterator<Item = (Limit, u64)> {
        let all = [
            (Limit::Depth, self.max_depth),
            (Limit::Nodes, self.max_nodes),
            (Limit::Size, self.max_size),
            (Limit::Diagnostics, self.max_diagnostics),
            (Limit::Cells, self.max_cells),
            (Limit::Token, self.max_token),
            (Limit::Names, self.max_names),
            (Limit::Expansion, self.max_expansion),
            (Limit::EntityDepth, self.max_entity_depth),
            (Limit::Work, self.max_work),
        ];
        all.into_iter().filter_map(|(limit, most)| Some((limit, most?)))
    }
}

/// Takes out of each command's help the limits that have no bearing on it. They are still accepted.
pub fn hide_idle_limits(command: clap::Command) -> clap::Command {
    let idle: &[&str] = match command.get_name() {
        "select" => &[],
        "infer" => &["max_cells", "max_work"],
        "edit" => &["max_cells", "max_token", "max_names"],
        "check" | "lsp" => &["max_cells", "max_token", "max_names", "max_work"],
        "wiki" | "green-button" => &["max_size", "max_cells", "max_work"],
        _ => &["max_token", "max_names", "max_work"],
    };
    let hide =
        |arg: clap::Arg| if idle.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg };
    command.mut_args(hide).mut_subcommands(hide_idle_limits)
}

/// A number, or a number of `K`, `M` or `G`, which are powers of 1,024.
fn amount(text: &str) -> Result<u64, &'static str> {
    let (digits, unit) = text.split_at(text.trim_end_matches(char::is_alphabetic).len());
    let shift = match unit.to_ascii_uppercase().as_str() {
        "" => Some(0),
        "K" => Some(10),
        "M" => Some(20),
        "G" => Some(30),
        _ => None,
    };
    let size = digits.parse::<u64>().ok().zip(shift);
    size.map(|(number, shift)| number.saturating_mul(1 << shift))
        .ok_or("expected a size such as 500000, 64K, 10M or 1G")
}
