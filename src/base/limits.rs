//! How much work an input may cause.

/// A bound on the work that one input may cause. Past it comes an error, never a shorter tree.
///
/// Set one with [`Parser::limit`](crate::Parser::limit).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Elements open at once. Default: 100,000.
    Depth,
    /// Nodes built. Default: a million, and one more for each byte read.
    Nodes,
    /// Bytes of text in a document that is held as a tree. The default is also the most that
    /// 32-bit offsets allow: just under 4 GiB.
    Size,
    /// Diagnostics kept. Default: a million.
    Diagnostics,
    /// Places in a table's grid. Default: ten million.
    Cells,
    /// Bytes in one token or run of text in a stream. Default: 128 MiB.
    Token,
    /// Distinct element and namespace names in a stream. Default: 100,000.
    Names,
    /// Bytes that entities and attribute defaults add, and those that making URLs absolute adds.
    /// Default: 16 MiB, and ten more for each byte read.
    Expansion,
    /// Entities open at once. Default: 64.
    EntityDepth,
    /// Steps in one evaluation of an XPath expression. Default: 100 million, and 1,000 more for
    /// each node. All the records of one field share it.
    Work,
}

impl Limit {
    pub(crate) const ALL: &[Limit] = {
        use Limit::*;
        &[Depth, Nodes, Size, Diagnostics, Cells, Token, Names, Expansion, EntityDepth, Work]
    };

    /// The name, as it stands in the command's `--max-NAME` flag.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// What the limit counts.
    pub(crate) fn unit(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Limit::Depth => ("depth", "nested elements"),
            Limit::Nodes => ("nodes", "nodes"),
            Limit::Size => ("size", "bytes"),
            Limit::Diagnostics => ("diagnostics", "diagnostics"),
            Limit::Cells => ("cells", "cells in a table"),
            Limit::Token => ("token", "bytes in one token"),
            Limit::Names => ("names", "distinct names"),
            Limit::Expansion => ("expansion", "bytes of expansion"),
            Limit::EntityDepth => ("entity-depth", "nested entities"),
            Limit::Work => ("work", "steps of work"),
        }
    }

    fn default_after(self, input_size: u64) -> u64 {
        match self {
            Limit::Depth | Limit::Names => 100_000,
            Limit::Nodes => input_size.saturating_add(1_000_000),
            Limit::Size => self.ceiling(),
            Limit::Diagnostics => 1_000_000,
            Limit::Cells => 10_000_000,
            Limit::Token => 128 << 20,
            Limit::Expansion => input_size.saturating_mul(10).saturating_add(16 << 20),
            Limit::EntityDepth => 64,
            Limit::Work => input_size.saturating_mul(1000).saturating_add(100_000_000),
        }
    }

    /// A module of WebAssembly has 4 GB in all, so these defaults stop sooner there.
    fn most_in_webassembly(self) -> Option<u64> {
        match self {
            Limit::Size => Some(128 << 20),
            Limit::Nodes => Some(10_000_000),
            Limit::Expansion => Some(128 << 20),
            _ => None,
        }
    }

    /// What 32-bit ids and offsets allow, whatever the caller asks for.
    fn ceiling(self) -> u64 {
        match self {
            Limit::Size | Limit::Depth => u64::from(u32::MAX) - 1024,
            Limit::Token => 512 << 20,
            _ => u64::MAX,
        }
    }
}

/// The limits that the caller set; the rest keep their defaults.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits(Vec<(Limit, u64)>);

impl Limits {
    pub fn set(&mut self, limit: Limit, most: u64) {
        self.0.retain(|&(other, _)| other != limit);
        self.0.push((limit, most.min(limit.ceiling())));
    }

    pub fn get(&self, limit: Limit) -> u64 {
        self.after(limit, 0)
    }

    /// For the limits whose default grows with the input. Its size is in nodes for [`Limit::Work`],
    /// and in bytes for the others.
    pub fn after(&self, limit: Limit, input_size: u64) -> u64 {
        self.chosen(limit).unwrap_or_else(|| match limit.most_in_webassembly() {
            Some(most) if cfg!(target_family = "wasm") => limit.default_after(input_size).min(most),
            _ => limit.default_after(input_size),
        })
    }

    /// The number that the caller set, if any.
    pub fn chosen(&self, limit: Limit) -> Option<u64> {
        self.0.iter().find(|&&(other, _)| other == limit).map(|&(_, most)| most)
    }
}
