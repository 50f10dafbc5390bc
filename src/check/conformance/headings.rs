//! A heading may be at most one level below the one before it (HTML 4.3.11).

use super::facts::Subject;
use crate::base::diagnostic::conformance as codes;
use crate::check::report::{Report, place_of, tag_of};
use crate::dtd::rule::Rule;
use crate::tree::Node;

const DEEPEST_LEVEL: u32 = 9;

#[derive(Default)]
pub(super) struct Outline<'a> {
    /// The last heading and its level, unless code has come since.
    pub last: Option<(Node<'a>, u32)>,
    /// The open elements that shift the levels inside them, each with the whole shift there.
    shifts: Vec<(Node<'a>, u32)>,
}

impl<'a> Outline<'a> {
    pub fn enter(&mut self, subject: &Subject<'a>, element: Node<'a>, report: &mut Report<'_>) {
        let mut shift = self.shifts.last().map_or(0, |&(_, shift)| shift);
        let (offset, reset) =
            (element.attribute("headingoffset"), element.attribute("headingreset"));
        if offset.or(reset).is_some() {
            let own = offset.and_then(|text| text.parse().ok()).unwrap_or(0).min(DEEPEST_LEVEL);
            shift = (own + if reset.is_some() { 0 } else { shift }).min(DEEPEST_LEVEL);
            self.shifts.push((element, shift));
        }
        let Some(row) = element.row_data().filter(|row| row.rule == Rule::Heading) else { return };
        let level = (u32::from(row.level) + shift).min(DEEPEST_LEVEL);
        let own = (!subject.is_dynamic(element)).then_some((element, level));
        if let Some((before, above)) = std::mem::replace(&mut self.last, own)
            && own.is_some()
            && level > above + 1
        {
            let (tag, before, next) = (tag_of(element), place_of(before), above + 1);
            let message = format!("{tag} follows {before}, and skips level {next}");
            report.node(codes::SKIPPED_HEADING_LEVEL, element, message);
        }
    }

    pub fn leave(&mut self, node: Node<'a>) {
        self.shifts.pop_if(|(element, _)| *element == node);
    }
}
