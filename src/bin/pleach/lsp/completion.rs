//! Completion and hover: the table, at the cursor.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionParams, CompletionResponse,
    CompletionTriggerKind, Hover, HoverContents, HoverParams, InsertTextFormat, MarkupContent,
    MarkupKind, TextEdit,
};
use pleach::__private::assist::{Described, Offer, OfferKind};

use super::buffer::Page;
use crate::console::printable;
use crate::{Result, dtd};

pub fn complete(page: &Page<'_>, params: CompletionParams) -> Result<Option<CompletionResponse>> {
    let at = page.text.offset(params.text_document_position.position);
    // A blank or a quote that is typed in running text must not bring up a list of tags.
    let is_asked =
        params.context.is_none_or(|it| it.trigger_kind != CompletionTriggerKind::TRIGGER_CHARACTER);
    let found = match page.draft.complete(at)? {
        Some(found) => found,
        None if is_asked => page.draft.complete_content(at),
        None => Default::default(),
    };
    let range = page.text.range(found.range);
    let item = |(place, offer): (usize, Offer)| {
        let is_snippet =
            page.client.has_snippets && offer.kind == OfferKind::Attribute { wants_value: true };
        let text = match is_snippet {
            true => format!("{}=\"$1\"", offer.text.replace('\\', "\\\\").replace('$', "\\$")),
            false => offer.text,
        };
        CompletionItem {
            label: printable(&offer.label),
            kind: Some(match offer.kind {
                OfferKind::Element | OfferKind::EndTag => CompletionItemKind::CLASS,
                OfferKind::Attribute { .. } => CompletionItemKind::PROPERTY,
                OfferKind::Value => CompletionItemKind::VALUE,
            }),
            detail: offer.detail.as_deref().map(printable),
            sort_text: Some(format!("{place:05}")),
            insert_text_format: is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, text).into()),
            ..CompletionItem::default()
        }
    };
    Ok(Some(CompletionResponse::Array(found.offers.into_iter().enumerate().map(item).collect())))
}

pub fn hover(page: &Page<'_>, params: HoverParams) -> Result<Option<Hover>> {
    let at = page.text.offset(params.text_document_position_params.position);
    let Some((range, described)) = page.draft.describe(at)? else { return Ok(None) };
    let lines = match described {
        Described::Element(row) => dtd::columns(row).into(),
        Described::Attribute(lines) => lines,
    };
    let text =
        String::from_iter(lines.iter().map(|(heading, line)| dtd::line(heading, line) + "\n"));
    // Each line starts with a heading of ours, so no text of a table can close the fence.
    let (kind, value) = match page.client.has_markdown {
        true => (MarkupKind::Markdown, format!("```text\n{text}```")),
        false => (MarkupKind::PlainText, text),
    };
    Ok(Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: Some(page.text.range(range)),
    }))
}
