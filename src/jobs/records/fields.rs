//! The fields of a record, and reading them from a match.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::cleanup::Cleaned;
use super::query::{Found, Match, Query};
use super::source::{CssField, Ending};
use super::spelling::{respelled, texts_in};
use super::{Record, Value};
use crate::base::error::{Error, ErrorKind, Result};
use crate::output::{Format, Writer};
use crate::query::css::reach::first_looking_outside;
#[cfg(feature = "xpath")]
use crate::query::xpath::{Evaluator, XPath};
use crate::tree::{Document, Node};

/// Named selectors that make each match a [`Record`]. They are compiled once, and serve any number
/// of documents and threads.
///
/// A field takes its first match or, if its name ends in `[]`, a list of them all.
#[derive(Clone)]
#[must_use]
pub struct Fields {
    names: Arc<Vec<Box<str>>>,
    fields: Vec<Field>,
    text: Writer,
    markdown: Writer,
}

#[derive(Clone)]
struct Field {
    is_list: bool,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Css(Arc<CssField>),
    #[cfg(feature = "xpath")]
    XPath(XPath),
}

impl Default for Fields {
    fn default() -> Fields {
        let [text, markdown] = [Format::Text, Format::Markdown].map(Writer::new);
        Fields { names: Arc::default(), fields: Vec::new(), text, markdown }
    }
}

impl Fields {
    /// No fields yet.
    pub fn new() -> Fields {
        Fields::default()
    }

    /// Adds a field whose selector is matched as if it began with `:scope`. It may start with a
    /// combinator, and when empty it is the match itself.
    ///
    /// It may end in `@NAME` for an attribute, or in `::text` (the default, as
    /// [`Node::text_line`]), `::raw` (as [`Node::text`]), `::html` or `::markdown`.
    ///
    /// # Errors
    ///
    /// As [`Selector::new`](crate::Selector::new), or [`ErrorKind::Usage`] if the name is empty or
    /// taken.
    pub fn css(self, name: &str, selector: &str) -> Result<Fields, Error> {
        self.with(name, Source::Css(Arc::new(CssField::new(selector)?)))
    }

    /// Adds a field whose expression has the match as its context. An element gives its
    /// [`Node::text_line`], and anything else its value.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`] if the name is empty or taken.
    #[cfg(feature = "xpath")]
    pub fn xpath(self, name: &str, expression: XPath) -> Result<Fields, Error> {
        self.with(name, Source::XPath(expression))
    }

    fn with(mut self, name: &str, source: Source) -> Result<Fields> {
        let (name, is_list) = name.strip_suffix("[]").map_or((name, false), |name| (name, true));
        if name.is_empty() {
            return Err(Error::new(ErrorKind::Usage, "a field needs a name"));
        }
        if self.names().any(|own| own == name) {
            return Err(Error::new(ErrorKind::Usage, format!("two fields are named `{name}`")));
        }
        Arc::make_mut(&mut self.names).push(name.into());
        self.fields.push(Field { is_list, source });
        Ok(self)
    }

    /// Gives the options with which text and Markdown are written.
    pub fn writers(self, writer: impl Fn(Format) -> Writer) -> Fields {
        Fields { text: writer(Format::Text), markdown: writer(Format::Markdown), ..self }
    }

    /// The fields' names, without `[]`.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(|name| &**name)
    }

    /// A record for each match of `query`.
    ///
    /// # Errors
    ///
    /// As [`Query::find`] and [`Extractor::record`].
    pub fn records(&self, query: &Query, document: &Document) -> Result<Vec<Record>, Error> {
        let document = Cleaned::from(document);
        let mut extractor = self.extractor(&document);
        query.find(document.parsed)?.into_iter().map(|found| extractor.record(found)).collect()
    }

    /// Prepares to read records from one document.
    pub fn extractor<'a>(&'a self, document: &'a Cleaned<'a>) -> Extractor<'a> {
        Extractor {
            fields: self,
            document,
            #[cfg(feature = "xpath")]
            evaluators: Vec::new(),
        }
    }

    /// Makes sure that the tree of one match, as a stream builds it, is all that they need.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Selector`], which names the first field that may look outside its match.
    pub fn check_inside(&self) -> Result<(), Error> {
        self.names().zip(&self.fields).try_for_each(|(name, field)| {
            let piece = match &field.source {
                Source::Css(css) => first_looking_outside(css.selector_text()),
                #[cfg(feature = "xpath")]
                Source::XPath(xpath) => (!xpath.stays_inside()).then(|| xpath.as_str().to_owned()),
            };
            let Some(piece) = piece else { return Ok(()) };
            let cause =
                format!("`{piece}` looks outside the match, which is all that a stream holds");
            Err(Error::new(ErrorKind::Selector, format!("field `{name}`: {cause}")))
        })
    }

    /// For a CSS field that finds nothing in `element`: its selector in another letter case, in
    /// which it finds something.
    pub fn in_other_case(&self, name: &str, element: Node<'_>) -> Option<String> {
        let field = &self.fields[self.names().position(|own| own == name)?];
        let text = match &field.source {
            Source::Css(css) => &css.text,
            #[cfg(feature = "xpath")]
            Source::XPath(_) => return None,
        };
        let document = Cleaned::from(element.document());
        respelled(text, texts_in(element)).into_iter().find(|text| {
            let record = Fields::new()
                .css(name, text)
                .and_then(|fields| fields.extractor(&document).record(element));
            record.is_ok_and(|record| !record.values[0].is_missing())
        })
    }
}

impl fmt::Debug for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fields").field(&self.names).finish()
    }
}

/// Reads records from one document. It remembers what it has searched, so one for all the matches
/// is faster than one for each.
#[derive(Debug)]
pub struct Extractor<'a> {
    fields: &'a Fields,
    document: &'a Cleaned<'a>,
    /// One for each XPath field, once it has been read.
    #[cfg(feature = "xpath")]
    evaluators: Vec<Option<Evaluator<'a>>>,
}

impl<'a> Extractor<'a> {
    /// The record of a match, or of any node, in the document as it was parsed.
    ///
    /// # Errors
    ///
    /// If an XPath field uses a variable or a prefix that has no namespace, or if the match is a
    /// string, a number or a boolean.
    pub fn record(&mut self, found: impl Into<Match<'a>>) -> Result<Record, Error> {
        let (found, Fields { names, fields, .. }) = (found.into(), self.fields);
        let mut values = Vec::with_capacity(fields.len());
        for (place, field) in fields.iter().enumerate() {
            let mut value = if field.is_list { Value::List(Vec::new()) } else { Value::Missing };
            let keep = |item| match &mut value {
                Value::List(items) => {
                    items.push(item);
                    ControlFlow::Continue(())
                }
                value => {
                    *value = item;
                    ControlFlow::Break(Ok(()))
                }
            };
            self.read(place, &found, keep).break_value().transpose().map_err(|error| {
                Error::new(error.kind(), format!("field `{}`: {}", names[place], error.message()))
            })?;
            values.push(value);
        }
        Ok(Record { names: Arc::clone(names), values })
    }

    /// Gives `keep` each value of one field.
    fn read(
        &mut self,
        place: usize,
        found: &Match<'a>,
        mut keep: impl FnMut(Value) -> ControlFlow<Result<()>>,
    ) -> ControlFlow<Result<()>> {
        match (&self.fields.fields[place].source, &found.0) {
            (Source::Css(css), &Found::Node(element)) => css.selector.each(element, |node| {
                match self.document.node(node).and_then(|node| self.content(node, &css.ending)) {
                    Some(Ok(text)) => keep(Value::Text(text)),
                    Some(Err(error)) => ControlFlow::Break(Err(error)),
                    None => ControlFlow::Continue(()),
                }
            }),
            #[cfg(feature = "xpath")]
            (Source::Css(_), _) => ControlFlow::Continue(()),
            #[cfg(feature = "xpath")]
            (Source::XPath(xpath), context) => {
                let value = match self.evaluate(place, xpath, context) {
                    Ok(value) => value,
                    Err(error) => return ControlFlow::Break(Err(error)),
                };
                Match::all_of(value).filter_map(|each| self.document.get(&each)).try_for_each(
                    |each| {
                        let line = each.node().map(|node| Value::Text(self.fields.text.line(node)));
                        keep(line.unwrap_or_else(|| each.into_value()))
                    },
                )
            }
        }
    }

    fn content(&self, node: Node<'_>, ending: &Ending) -> Option<Result<String>> {
        Some(match ending {
            Ending::Attribute(name) => Ok(node.attribute(name)?.to_owned()),
            Ending::Text => Ok(self.fields.text.line(node)),
            Ending::Raw => Ok(node.text()),
            Ending::Html => Ok(node.html()),
            Ending::Markdown => self.fields.markdown.render(node).map(|mut text| {
                text.truncate(text.trim_end_matches('\n').len());
                text
            }),
        })
    }

    #[cfg(feature = "xpath")]
    fn evaluate(
        &mut self,
        place: usize,
        xpath: &XPath,
        context: &Found<'a>,
    ) -> Result<crate::query::xpath::Value<'a>> {
        self.evaluators.resize_with(self.fields.fields.len(), || None);
        let evaluator = match &mut self.evaluators[place] {
            Some(evaluator) => evaluator,
            none => none.insert(xpath.evaluator(self.document.parsed)?),
        };
        match *context {
            Found::Node(node) => evaluator.evaluate(node),
            Found::Leaf(item) => evaluator.evaluate(item),
            Found::Value(_) => Err(Error::new(
                ErrorKind::Usage,
                "the match is a computed value, and has no fields",
            )),
        }
    }
}
