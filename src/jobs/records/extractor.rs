//! Reads the fields of one document's records.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::cleanup::Cleaned;
use super::cut::is_cut_short;
use super::fault::{FieldDoubt, InField};
use super::fields::{Field, Fields, Source};
use super::finish::Finisher;
use super::query::{Found, Match, Query};
use super::source::Content;
use super::{Record, Value};
use crate::base::error::{Error, Result};
#[cfg(feature = "xpath")]
use crate::query::xpath::{Evaluator, Item, XPath};
use crate::tree::{Document, Node};

/// How many characters of a text a doubt quotes.
const QUOTED: usize = 60;

/// No field climbs further than this by `..`, and a deep document must not cost each record its depth.
const MOST_LEVELS: usize = 64;

impl Fields {
    /// A record for each match of `query`.
    ///
    /// # Errors
    ///
    /// As [`Query::find`], [`Extractor::record`] and [`Cleaned::check_whole`]. An [`Extractor`]
    /// gives the records that came before a cut.
    pub fn records(&self, query: &Query, document: &Document) -> Result<Vec<Record>, Error> {
        let document = Cleaned::from(document);
        document.check_whole()?;
        let mut extractor = self.extractor(&document);
        query.find(document.parsed)?.into_iter().map(|found| extractor.record(found)).collect()
    }

    /// Prepares to read records from one document.
    pub fn extractor<'a>(&'a self, document: &'a Cleaned<'a>) -> Extractor<'a> {
        Extractor {
            fields: self,
            document,
            finisher: Finisher::new(document),
            #[cfg(feature = "xpath")]
            evaluators: Vec::new(),
            inner: Vec::new(),
        }
    }
}

/// Reads records from one document. It remembers what it has searched, so one for all the matches
/// is faster than one for each.
#[derive(Debug)]
pub struct Extractor<'a> {
    fields: &'a Fields,
    document: &'a Cleaned<'a>,
    finisher: Finisher<'a>,
    /// By field: one for each that is XPath, once it has been read.
    #[cfg(feature = "xpath")]
    evaluators: Vec<Option<Evaluator<'a>>>,
    /// By field: one for each that holds records, once it has been read.
    inner: Vec<Option<Extractor<'a>>>,
}

impl<'a> Extractor<'a> {
    /// The record of a match, or of any node, in the document as it was parsed.
    ///
    /// # Errors
    ///
    /// If an XPath field uses a variable or a prefix that has no namespace, if the match is a
    /// string, a number or a boolean, if the input ends inside the record, or if the document is a
    /// match of a stream and a field may look outside that. All the records of one field share
    /// one [`Limit::Work`](crate::Limit::Work).
    pub fn record(&mut self, found: impl Into<Match<'a>>) -> Result<Record, Error> {
        let (found, Fields { names, fields, .. }) = (found.into(), self.fields);
        self.document.check_whole_of(&found)?;
        let (mut values, mut doubts) = (Vec::with_capacity(fields.len()), Vec::new());
        for (place, (name, field)) in names.iter().zip(fields).enumerate() {
            if self.document.parsed.outer.is_some() {
                within_reach(&found, |_| true, |depth| field.check_under(name, depth))?;
            }
            let start = values.len();
            self.read(place, &found, &mut values).map_err(|error| match is_cut_short(&error) {
                true => error,
                false => InField { name: name.to_string(), error }.into(),
            })?;
            if field.is_list {
                let items = values.split_off(start);
                values.push(Value::List(items));
            }
            values.resize(start + 1, Value::Missing);
            doubts.extend(self.finisher.doubts.get_mut().drain(..).map(|(text, cause)| {
                let text = text.chars().take(QUOTED).collect();
                FieldDoubt { field: name.clone(), text, cause }
            }));
            if field.inner.is_some() {
                doubts.extend(values[start].records().flat_map(Record::doubts).cloned());
            }
        }
        Ok(Record { names: Arc::clone(names), values, doubts })
    }

    /// As [`Extractor::record`], but `None` if the input ends inside the record or one of its fields.
    ///
    /// # Errors
    ///
    /// The other errors of [`Extractor::record`].
    pub fn whole_record(&mut self, found: impl Into<Match<'a>>) -> Result<Option<Record>, Error> {
        match self.record(found) {
            Err(error) if is_cut_short(&error) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Adds the values of one field: all of them for a list, and otherwise the first.
    fn read(&mut self, place: usize, found: &Match<'a>, values: &mut Vec<Value>) -> Result<()> {
        let (field, start) = (&self.fields.fields[place], values.len());
        match (&field.source, &found.0) {
            (Source::Css(css), &Found::Node(element)) => {
                let flow = css.selector.each(element, |node| {
                    match self.read_element(place, node, values) {
                        Ok(()) if field.is_list || values.len() == start => {
                            ControlFlow::Continue(())
                        }
                        result => ControlFlow::Break(result),
                    }
                });
                flow.break_value().unwrap_or(Ok(()))
            }
            #[cfg(feature = "xpath")]
            (Source::Css(_), _) => Ok(()),
            #[cfg(feature = "xpath")]
            (Source::XPath(xpath), context) => {
                for each in Match::all_of(self.evaluate(place, xpath, context)?) {
                    match each.0 {
                        Found::Node(node) => self.read_element(place, node, values)?,
                        Found::Value(value) => values.push(value),
                        Found::Leaf(_) => {
                            self.document.check_whole_of(&each)?;
                            values.extend(self.document.get(&each).map(Match::into_value));
                        }
                    }
                }
                Ok(())
            }
        }
    }

    fn read_element(&mut self, place: usize, node: Node<'a>, to: &mut Vec<Value>) -> Result<()> {
        let (Fields { fields, writers, .. }, document) = (self.fields, self.document);
        let Field { is_list, source, inner } = &fields[place];
        let Some(cleaned) = document.node(node) else { return Ok(()) };
        if !matches!(source, Source::Css(css) if matches!(css.content, Content::Attribute(_))) {
            document.check_whole_of(&node.into())?;
        }
        match (inner, source) {
            (Some(inner), _) => {
                self.inner.resize_with(fields.len(), || None);
                let extractor = self.inner[place].get_or_insert_with(|| inner.extractor(document));
                to.push(Value::Record(Box::new(extractor.record(node)?)));
            }
            (None, Source::Css(css)) => {
                self.finisher.add_values(to, cleaned, (css, writers), *is_list)?;
            }
            #[cfg(feature = "xpath")]
            (None, Source::XPath(_)) => to.push(Value::Text(writers.text.line(cleaned))),
        }
        Ok(())
    }

    #[cfg(feature = "xpath")]
    fn evaluate(
        &mut self,
        place: usize,
        xpath: &XPath,
        context: &Found<'a>,
    ) -> Result<crate::query::xpath::Value<'a>> {
        let (Fields { fields, .. }, document) = (self.fields, self.document);
        if let Err(cut) = document.check_whole() {
            let is_whole = |node: Node<'_>| document.is_whole(&node.into());
            let test = |depth| xpath.outlasts_cut(depth).then_some(()).ok_or(());
            within_reach(&Match(context.clone()), is_whole, test).map_err(|()| cut)?;
        }
        self.evaluators.resize_with(fields.len(), || None);
        let evaluator = match &mut self.evaluators[place] {
            Some(evaluator) => evaluator,
            none => none.insert(xpath.evaluator(document.parsed)?),
        };
        let context = match *context {
            Found::Node(node) => node.into(),
            Found::Leaf(item) => item,
            Found::Value(_) => return Err(super::fault::RecordFault::ComputedMatch.into()),
        };
        let is_kept = |item: Item<'a>| document.node(item.node()).is_some();
        evaluator.evaluate_field(context, if fields[place].is_list { None } else { Some(&is_kept) })
    }
}

/// Tests a field with the number of elements above its record that are all there. Most fields need
/// none of them, so they are counted only if the test fails without.
fn within_reach<E>(
    record: &Match<'_>,
    is_there: impl Fn(Node<'_>) -> bool,
    test: impl Fn(usize) -> Result<(), E>,
) -> Result<(), E> {
    test(0).or_else(|_| {
        let above = std::iter::successors(record.parent(), |node| node.parent());
        test(above.take(MOST_LEVELS).take_while(|&it| it.is_element() && is_there(it)).count())
    })
}
