//! What something other than the HTML parser reads or writes. Parsing the file again cannot show
//! what a fix would do to that.

use crate::check::language::{Block, BlockKind, Branches, Remark};
use crate::check::paths::Stretches;
use crate::check::placement::stands_for_code;
use crate::dtd::Kind;
use crate::store::token::Slice;
use crate::tree::{Document, Node, NodeType};

/// Whether the file starts with front matter that its table does not know: with a fence such as
/// `---` or `+++`, or with JSON. Some generator then makes the page from it, by rules of its own.
pub(super) fn has_unknown_front_matter(document: &Document) -> bool {
    let text = document.original_text();
    let rest = text.trim_start_matches(|it: char| it.is_whitespace() || it == '\u{FEFF}');
    let is_opened = match *rest.as_bytes() {
        [b'{', ..] => true,
        [one, two, three, ..] => one.is_ascii_punctuation() && [two, three] == [one; 2],
        _ => false,
    };
    is_opened && !document.store.holds_code(Slice::new(0, text.len() - rest.len() + 1))
}

/// The blocks and components whose content an engine may escape, or use as a key.
pub(super) fn read_by_engine(document: &Document) -> Stretches {
    let is_plain = |block: &Block<'_>| {
        matches!(block.kind(), BlockKind::Choice | BlockKind::Loop)
            || block.remark() == Some(Remark::Once)
    };
    let branches = Branches::of(document);
    let blocks = branches.blocks().filter(|block| !is_plain(block)).map(Block::range);
    let components = document.all_nodes().filter(|&it| it.is_element() && stands_for_code(it));
    blocks.chain(components.filter_map(|it| Some(it.span()?.offsets()))).collect()
}

/// Where the first thing starts that may open an element with no tag that the parser sees: a
/// script, a comment such as `<!--#include ...-->` or `<!--[if IE]>`, or a server's own tag.
pub(super) fn first_unseen_writer(document: &Document) -> Option<usize> {
    let is_prose = |it: char| it.is_alphanumeric() || it.is_whitespace() || ",-".contains(it);
    let may_write = |node: &Node<'_>| match node.node_type() {
        NodeType::Comment => node.source().is_none_or(|written| {
            let inside = written.strip_prefix("<!--").and_then(|it| it.strip_suffix("-->"));
            inside.is_none_or(|it| !it.chars().all(is_prose))
        }),
        NodeType::Element => node.row().is_none_or(|row| row.kind() == Kind::Script),
        _ => false,
    };
    document.all_nodes().filter(may_write).filter_map(|it| Some(it.span()?.offsets().start)).min()
}
