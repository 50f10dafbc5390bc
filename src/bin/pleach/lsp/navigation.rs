//! Renaming, the outline and folding.

use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, FoldingRange, FoldingRangeKind,
    FoldingRangeParams, LinkedEditingRangeParams, LinkedEditingRanges, Location,
    PrepareRenameResponse, RenameParams, SymbolInformation, SymbolKind, TextDocumentPositionParams,
    TextEdit, WorkspaceEdit,
};
use pleach::__private::assist::OutlineItem;

use super::buffer::Page;
use crate::Result;
use crate::console::printable;

/// Deeper elements are listed at this depth. Each level is two levels of JSON, and common readers
/// of that stop at 128.
const DEEPEST: usize = 48;

pub fn prepare_rename(
    page: &Page<'_>,
    params: TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>> {
    let at = page.text.offset(params.position);
    let own = page.draft.partners(at)?.into_iter().find(|name| at <= name.end);
    Ok(own.map(|name| PrepareRenameResponse::Range(page.text.range(name))))
}

pub fn rename(page: &Page<'_>, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
    page.draft.verify_name(&params.new_name)?;
    let names = page.draft.partners(page.text.offset(params.text_document_position.position))?;
    let edits = Vec::from_iter(
        names.into_iter().map(|name| TextEdit::new(page.text.range(name), params.new_name.clone())),
    );
    Ok((!edits.is_empty()).then(|| page.edit(edits)))
}

/// Editors ask this at each move of the cursor, so a tag without a partner is no error.
pub fn linked_ranges(
    page: &Page<'_>,
    params: LinkedEditingRangeParams,
) -> Result<Option<LinkedEditingRanges>> {
    let at = page.text.offset(params.text_document_position_params.position);
    let is_pair = |names: &Vec<std::ops::Range<usize>>| matches!(&names[..], [start, end] if page.text.as_str()[start.clone()] == page.text.as_str()[end.clone()]);
    Ok(page.draft.partners(at).ok().filter(is_pair).map(|names| LinkedEditingRanges {
        ranges: names.into_iter().map(|name| page.text.range(name)).collect(),
        word_pattern: Some(r#"[^\s"'<>/=]+"#.into()),
    }))
}

#[allow(deprecated, reason = "the protocol's types have a field that must still be filled")]
pub fn outline(page: &Page<'_>, _: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
    let items = page.draft.outline().into_iter();
    if !page.client.nests_symbols {
        let flat = |item: OutlineItem| SymbolInformation {
            name: printable(&item.label),
            kind: SymbolKind::FIELD,
            location: Location::new(page.uri.clone(), page.text.range(item.range)),
            container_name: None,
            tags: None,
            deprecated: None,
        };
        return Ok(Some(DocumentSymbolResponse::Flat(items.map(flat).collect())));
    }
    // The symbols of each level that is open. The last of one level holds those of the next.
    let mut levels = vec![Vec::new()];
    for item in items {
        close_levels(&mut levels, item.depth.min(DEEPEST));
        levels[item.depth.min(DEEPEST)].push(DocumentSymbol {
            name: printable(&item.label),
            detail: item.heading.as_deref().map(printable),
            kind: SymbolKind::FIELD,
            range: page.text.range(item.range),
            selection_range: page.text.range(item.name),
            children: None,
            tags: None,
            deprecated: None,
        });
        levels.push(Vec::new());
    }
    close_levels(&mut levels, 0);
    Ok(levels.pop().map(DocumentSymbolResponse::Nested))
}

/// Hands each level that is deeper than `depth` to the symbol that holds it.
fn close_levels(levels: &mut Vec<Vec<DocumentSymbol>>, depth: usize) {
    while levels.len() > depth + 1 {
        let children = levels.pop().filter(|level| !level.is_empty());
        if let Some(parent) = levels.last_mut().and_then(|level| level.last_mut()) {
            parent.children = children;
        }
    }
}

pub fn folds(page: &Page<'_>, _: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
    let mut folds = Vec::from_iter(page.draft.folds().into_iter().filter_map(|fold| {
        let range = page.text.range(fold.range);
        // The line of what ends it stays in view.
        let end_line = range.end.line.checked_sub(1).filter(|&line| line > range.start.line)?;
        let kind = fold.is_comment.then_some(FoldingRangeKind::Comment);
        Some(FoldingRange {
            start_line: range.start.line,
            end_line,
            kind,
            ..FoldingRange::default()
        })
    }));
    folds.dedup_by_key(|fold| fold.start_line);
    Ok(Some(folds))
}
