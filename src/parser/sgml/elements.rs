//! Handles start and end tags, and keeps the stack of open elements.

use super::text::Record;
use super::types::{Child, Fit};
use super::{SgmlRules, Stage};
use crate::base::diagnostic::{html, sgml as codes, table};
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::dtd::matcher::Progress;
use crate::dtd::table::RowId;
use crate::scanner::states::sgml::{Close, Context, Details, Mode};
use crate::store::names::NameId;
use crate::store::sink::Sink;
use crate::store::token::{Extent, Oddity, RawToken, TokenKind};

#[derive(Clone, Copy)]
pub(super) struct Open<N> {
    pub node: N,
    pub name: NameId,
    /// The element's row. An undeclared element and the document have none.
    pub row: Option<RowId>,
    pub progress: Progress,
    pub context: Context,
    pub omits_end: bool,
    /// Whether the last child was text, so that more text needs no step in the content model.
    pub is_in_text: bool,
    /// Whether the element is undeclared, and no end tag for it is in sight.
    pub is_endless: bool,
    /// The stack index of the innermost element that a null end tag (`/`) would close, or 0.
    null_ended: u32,
    /// If the element is an inclusion, its parent's record state, which resumes when it ends.
    interrupted: Option<Record>,
}

impl<N> Open<N> {
    pub fn document(node: N) -> Open<N> {
        Open {
            node,
            name: NameId::MAX,
            row: None,
            progress: Progress::ANY,
            context: Context::default(),
            omits_end: false,
            is_in_text: false,
            is_endless: false,
            null_ended: 0,
            interrupted: None,
        }
    }
}

impl<K: Sink> SgmlRules<K> {
    #[inline]
    pub(super) fn current(&self) -> &Open<K::Node> {
        &self.open[self.open.len() - 1]
    }

    #[inline]
    pub(super) fn current_mut(&mut self) -> &mut Open<K::Node> {
        let last = self.open.len() - 1;
        &mut self.open[last]
    }

    #[inline(always)]
    pub(super) fn start_tag(&mut self, input: &str) -> Result<()> {
        let Details { name, close, .. } = self.scanner.states.details;
        let name = if name.is_some() { name } else { self.name_of_empty_tag()? };
        let Some(name) = name else { return self.data(input) };
        if self.is_pedantic {
            self.point_out_unclosed(input, close);
        }
        let child = self.child(name);
        let fit = self.find_place(child, name)?;
        self.make_way(fit);
        let (data, has_content_reference) = self.attributes(input, child.row)?;
        let token = RawToken::new(TokenKind::StartTag, data, self.scanner.extent());
        self.push(
            RawToken { name, oddity: Oddity::SelfClosing.when(close == Close::Empty), ..token },
            child.row,
            fit,
        )?;
        if close == Close::Empty || has_content_reference || self.types.get(child.row).is_empty {
            self.pop(token.extent.after());
        } else if close == Close::NullEnd {
            self.current_mut().null_ended = self.open.len() as u32 - 1;
            self.current_mut().context.has_null_end = true;
            self.scanner.states.context.has_null_end = true;
        } else if close == Close::Endless {
            self.current_mut().is_endless = true;
        }
        Ok(())
    }

    /// The name that the empty start tag `<>` stands for: the current element's, or the root's.
    #[cold]
    fn name_of_empty_tag(&mut self) -> Result<Option<NameId>> {
        let name = if self.open.len() > 1 { Some(self.current().name) } else { self.types.root() };
        self.loader
            .charge(name.map_or(0, |name| self.scanner.store.names().spelling(name).len()))?;
        Ok(name)
    }

    #[inline(always)]
    fn child(&mut self, name: NameId) -> Child {
        if self.scanner.states.is_strict.get(name as usize) == Some(&true) {
            return Child::of_row(name);
        }
        let names = self.scanner.store.names();
        match names.row_id(name).filter(|&row| !names.table().row(row).is_placeholder) {
            Some(row) => Child::of_row(row),
            None => self.undeclared_child(name),
        }
    }

    #[cold]
    fn undeclared_child(&mut self, name: NameId) -> Child {
        if self.types.table().is_complete {
            self.fault(table::UNKNOWN_ELEMENT, |store| {
                format!("the element `{:.60}` is not declared", store.names().spelling(name))
            });
        }
        let spelling = self.scanner.store.names().spelling(name);
        Child { symbol: self.types.matcher.symbols.element(spelling), row: None }
    }

    #[cold]
    fn point_out_unclosed(&mut self, input: &str, close: Close) {
        let (before, after) = input.split_at(self.scanner.at);
        if close != Close::NullEnd && !before.ends_with('>') && after.starts_with('<') {
            self.scanner.store.report(codes::UNCLOSED_TAG, self.scanner.extent());
        }
    }

    /// Opens an element whose start tag the document does not have.
    pub(super) fn supply(&mut self, row: RowId, fit: Fit) -> Result<()> {
        self.make_way(fit);
        let data = self.default_attributes(row)?;
        self.push(RawToken { data: data.into(), ..RawToken::implied(row) }, Some(row), fit)
    }

    /// Prepares for a child element: flushes pending text, and advances the parent's content model.
    #[inline(always)]
    fn make_way(&mut self, fit: Fit) {
        if let Fit::Model(progress) = fit {
            self.keep_record_end();
            let parent = self.current_mut();
            (parent.progress, parent.is_in_text) = (progress, false);
        }
        self.flush_text();
    }

    #[inline(always)]
    fn push(&mut self, tag: RawToken, row: Option<RowId>, fit: Fit) -> Result<()> {
        if self.open.len() as u64 > self.most_depth {
            return Err(Error::limit(Limit::Depth, self.most_depth));
        }
        let (own, place) = (self.types.get(row), self.place());
        let Open { context: outer, null_ended, .. } = *self.current();
        let context = Context { mode: own.mode, map: own.map.unwrap_or(outer.map), ..outer };
        let outer_record = std::mem::take(&mut self.record);
        let open = Open {
            node: self.sink.open(&mut self.scanner.store, place, &tag),
            name: tag.name,
            row,
            progress: row.map_or(Progress::ANY, |row| self.types.matcher.start(row)),
            context,
            omits_end: own.omits_end,
            is_in_text: false,
            is_endless: false,
            null_ended,
            interrupted: matches!(fit, Fit::Inclusion).then_some(outer_record),
        };
        self.open.push(open);
        if own.has_exceptions {
            self.types.enter(row);
            self.loader.charge(self.types.exceptions.take_excess())?;
        }
        *self.open_count(tag.name) += 1;
        (self.scanner.states.context, self.stage) = (context, Stage::FromRootOn);
        Ok(())
    }

    #[inline(always)]
    fn open_count(&mut self, name: NameId) -> &mut u32 {
        if name as usize >= self.open_counts.len() {
            self.open_counts.resize(self.scanner.store.names().len(), 0);
        }
        &mut self.open_counts[name as usize]
    }

    /// Pops the current element, which must not be the document.
    #[inline(always)]
    fn pop(&mut self, end: Extent) {
        self.flush_text();
        let Open { node, name, row, progress, interrupted, .. } = *self.current();
        self.open.pop();
        if progress == Progress::ABANDONED {
            self.scanner.fault(table::MODEL_TOO_COMPLEX, end, |store| {
                format!(
                    "the model of `{:.60}` costs too much to follow",
                    store.names().spelling(name)
                )
            });
        }
        self.sink.close(&mut self.scanner.store, node, end);
        self.types.leave(row);
        self.open_counts[name as usize] -= 1;
        self.record = Record::after_element(interrupted);
        self.scanner.states.context = self.current().context;
    }

    /// Pops the current element, and reports it if its content model is not yet satisfied.
    #[inline(always)]
    fn close(&mut self, end: Extent) {
        let Open { name, progress, .. } = *self.current();
        if !self.types.matcher.may_end(progress) {
            let (types, extent) = (&self.types, self.scanner.extent());
            self.scanner.fault(table::MISSING_CONTENT, extent, |store| {
                let (name, expected) = (store.names().spelling(name), types.expected(progress));
                format!("`{name:.60}` ends where it needs {expected}")
            });
        }
        self.pop(end);
    }

    /// Ends elements without their end tags, until `count` are open, the document included.
    #[inline]
    pub(super) fn close_down_to(&mut self, count: usize) {
        while self.open.len() > count {
            self.close_unasked();
        }
    }

    #[inline]
    fn close_unasked(&mut self) {
        let Open { name, omits_end, .. } = *self.current();
        if !omits_end {
            self.fault(html::UNCLOSED_ELEMENT, |store| {
                format!("`{:.60}` ends here, but needs its end tag", store.names().spelling(name))
            });
        }
        self.close(self.scanner.extent().before());
    }

    #[inline(always)]
    pub(super) fn end_tag(&mut self, input: &str) -> Result<()> {
        if self.is_pedantic {
            self.point_out_unclosed(input, Close::Plain);
        }
        let name = self.scanner.states.details.name.unwrap_or(self.current().name);
        if name != self.current().name || self.open.len() == 1 {
            if self.open_counts.get(name as usize).is_none_or(|&count| count == 0) {
                return self.stray_end_tag(input);
            }
            self.close_down_to(self.open.iter().rposition(|it| it.name == name).unwrap_or(0) + 1);
        }
        self.close(self.scanner.extent());
        Ok(())
    }

    /// Reports an end tag that matches no open element. In CDATA or RCDATA it is kept as text.
    #[cold]
    fn stray_end_tag(&mut self, input: &str) -> Result<()> {
        let tag = input[self.scanner.start..self.scanner.at].trim_ascii_end();
        self.fault(html::DROPPED_END_TAG, |_| format!("`{tag:.60}` ends no open element"));
        if matches!(self.current().context.mode, Mode::Cdata | Mode::Rcdata) {
            self.scanner.at = self.scanner.start + 1;
            return self.data(input);
        }
        Ok(())
    }

    pub(super) fn null_end_tag(&mut self) {
        self.close_down_to(self.current().null_ended as usize + 1);
        self.close(self.scanner.extent());
    }
}
