//! The repairs of `check --fix`, as code actions.

use lsp_types::{CodeAction, CodeActionKind, CodeActionOrCommand, CodeActionParams, TextEdit};
use pleach::Span;
use pleach::fix::Fix;

use super::buffer::Page;
use super::diagnostics;
use crate::Result;

pub fn offer(
    page: &Page<'_>,
    params: CodeActionParams,
) -> Result<Option<Vec<CodeActionOrCommand>>> {
    let [start, end] = [params.range.start, params.range.end].map(|it| page.text.offset(it) as u64);
    let is_here = |span: Span| span.start() <= end && start <= span.end();
    // A kind stands also for those beneath it, as `source` does for `source.fixAll`.
    let only = params.context.only;
    let is_asked = |kind: &CodeActionKind| {
        let holds = |it: &CodeActionKind| {
            it.as_str().is_empty()
                || format!("{}.", kind.as_str()).starts_with(&format!("{}.", it.as_str()))
        };
        only.as_ref().is_none_or(|only| only.iter().any(holds))
    };
    // Editors ask at each move of the cursor, and fixes cost several parses.
    let wants_all = only.is_some() && is_asked(&CodeActionKind::SOURCE_FIX_ALL);
    if !wants_all && !page.draft.problems()?.iter().any(|(problem, _)| is_here(problem.span())) {
        return Ok(Some(Vec::new()));
    }
    let fixes = page.draft.fixes()?;
    let edit = |fix: &Fix| TextEdit::new(page.text.span(fix.span()), fix.replacement().into());
    let here = fixes.iter().filter(|fix| is_here(fix.diagnostic().span()));
    let mut actions = Vec::from_iter(here.map(|fix| {
        CodeAction {
            title: fix.title().into(),
            kind: Some(CodeActionKind::QUICKFIX),
            diagnostics: (page.draft.severity(fix.diagnostic()))
                .map(|severity| vec![diagnostics::one(page, fix.diagnostic(), severity)]),
            edit: Some(page.edit(vec![edit(fix)])),
            is_preferred: Some(true),
            ..CodeAction::default()
        }
    }));
    // Unasked, it is offered only beside one of its repairs.
    if (wants_all && !fixes.is_empty()) || (!actions.is_empty() && fixes.len() > 1) {
        actions.push(CodeAction {
            title: "Make every safe repair in this file".into(),
            kind: Some(CodeActionKind::SOURCE_FIX_ALL),
            edit: Some(page.edit(fixes.iter().map(edit).collect())),
            ..CodeAction::default()
        });
    }
    actions.retain(|action| action.kind.as_ref().is_some_and(is_asked));
    Ok(Some(actions.into_iter().map(Into::into).collect()))
}
