//! Reads the value of a CSS field from the element that it has matched, as its endings say.

use std::cell::RefCell;
use std::iter::successors;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::cleanup::Cleaned;
use super::fault::Unfinished;
use super::locale::decimal_mark;
use super::source::{Content, CssField, Finish};
use super::{Value, number};
use crate::base::error::Result;
use crate::output::{Format, Writer};
use crate::query::css::simple::Conventions;
use crate::tree::arena::Id;
use crate::tree::{Node, NodeType};

/// The options with which text and Markdown are written.
#[derive(Clone)]
pub(super) struct Writers {
    pub text: Writer,
    markdown: Writer,
}

impl Writers {
    pub fn new(writer: impl Fn(Format) -> Writer) -> Writers {
        Writers { text: writer(Format::Text), markdown: writer(Format::Markdown) }
    }
}

/// It takes a search of the document to find this, and a program may ask once for each of its rows.
#[derive(Default)]
struct DefaultLanguage(OnceLock<Option<Box<str>>>);

/// Finishes the values of one document.
#[derive(Debug)]
pub(super) struct Finisher<'a> {
    document: &'a Cleaned<'a>,
    /// The language of each element that has been asked for it, and of those above.
    languages: RefCell<FxHashMap<Id, Option<&'a str>>>,
    /// How many bytes making URLs absolute has added.
    #[cfg(feature = "url")]
    added: std::cell::Cell<u64>,
    /// The texts that could not be finished since this was last emptied.
    pub doubts: RefCell<Vec<(String, Unfinished)>>,
}

impl<'a> Finisher<'a> {
    pub fn new(document: &'a Cleaned<'a>) -> Finisher<'a> {
        Finisher {
            document,
            languages: RefCell::default(),
            #[cfg(feature = "url")]
            added: Default::default(),
            doubts: RefCell::default(),
        }
    }

    /// Adds the element's first value or, with `wants_all`, each that the field's pattern finds.
    pub fn add_values(
        &self,
        values: &mut Vec<Value>,
        element: Node<'a>,
        (field, writers): (&CssField, &Writers),
        wants_all: bool,
    ) -> Result<()> {
        let Some(text) = self.content(element, &field.content, writers)? else { return Ok(()) };
        #[cfg(feature = "xpath")]
        if let Some(pattern) = &field.pattern {
            let parts = pattern.parts(&text, element.document())?;
            for part in parts.take(if wants_all { usize::MAX } else { 1 }) {
                values.push(self.finish(part.to_owned(), element, field)?);
            }
            return Ok(());
        }
        let _ = wants_all;
        values.push(self.finish(text, element, field)?);
        Ok(())
    }

    fn content(&self, node: Node<'a>, content: &Content, with: &Writers) -> Result<Option<String>> {
        Ok(Some(match content {
            Content::Attribute(name) => return Ok(node.attribute(name).map(str::to_owned)),
            #[cfg(feature = "url")]
            Content::Target => {
                let target = super::target::target(node);
                return target.map(|(holder, url)| self.absolute(url, holder)).transpose();
            }
            Content::Text => with.text.line(node),
            Content::OwnText => own_text(node),
            Content::Raw => node.text(),
            Content::Html => node.html(),
            Content::Markdown => with.markdown.render(node)?.trim_end_matches('\n').to_owned(),
        }))
    }

    fn finish(&self, text: String, element: Node<'a>, field: &CssField) -> Result<Value> {
        Ok(match field.finish {
            Finish::Text => Value::Text(text),
            #[cfg(feature = "url")]
            Finish::Url if text.trim().is_empty() => Value::Missing,
            #[cfg(feature = "url")]
            Finish::Url => Value::Text(self.absolute(text.trim(), element)?),
            Finish::Number => {
                // An attribute may be written for programs, with a point in any language.
                let is_for_programs = matches!(field.content, Content::Attribute(_));
                let mark = || {
                    let mark = decimal_mark(self.language(element)?);
                    mark.filter(|&mark| mark == '.' || !is_for_programs || !text.contains('.'))
                };
                number::read(&text, mark).map_or_else(
                    |cause| {
                        self.doubts.borrow_mut().push((text.clone(), cause));
                        Value::Missing
                    },
                    Value::Number,
                )
            }
        })
    }

    fn language(&self, element: Node<'a>) -> Option<&'a str> {
        let parsed = self.document.parsed;
        let conventions = Conventions::new(parsed.dtd(), parsed.quirks_mode());
        let (mut known, mut passed) = (self.languages.borrow_mut(), Vec::new());
        let declared = successors(Some(element), |node| node.parent()).find_map(|node| {
            passed.push(node.id);
            known.get(&node.id).copied().or_else(|| conventions.language(node.tag()?).map(Some))
        });
        known.extend(passed.into_iter().map(|id| (id, declared.flatten())));
        let of_page = || {
            let find = || conventions.default_language(parsed).map(Box::from);
            parsed.memo::<DefaultLanguage>().0.get_or_init(find).as_deref()
        };
        declared.flatten().or(self.document.outer_language.as_deref()).or_else(of_page)
    }

    #[cfg(feature = "url")]
    fn absolute(&self, url: &str, holder: Node<'a>) -> Result<String> {
        use crate::base::error::Error;
        use crate::base::limits::Limit;

        let Cleaned { parsed, location, .. } = self.document;
        let base = super::target::base_of(parsed, location)?;
        let Some(absolute) = base.within(holder).resolve(url) else {
            let is_relative = url::Url::parse(url) == Err(url::ParseError::RelativeUrlWithoutBase);
            let doubt = is_relative.then(|| (url.to_owned(), Unfinished::NoBase));
            self.doubts.borrow_mut().extend(doubt);
            return Ok(url.to_owned());
        };
        let size = parsed.original_text().len() as u64;
        let most = parsed.store.limits().after(Limit::Expansion, size);
        self.added.set(self.added.get() + absolute.len().saturating_sub(url.len()) as u64);
        if self.added.get() > most {
            Err(Error::limit(Limit::Expansion, most))
        } else {
            Ok(absolute)
        }
    }
}

/// The text that stands directly in an element, on one line. A child element parts two words.
fn own_text(element: Node<'_>) -> String {
    let pieces = element.children().filter_map(|child| match child.node_type() {
        NodeType::Text => child.value(),
        NodeType::Element => Some(" "),
        _ => None,
    });
    let text: String = pieces.collect();
    let line = text.trim().split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    line.chars()
        .map(|each| if each.is_control() { char::REPLACEMENT_CHARACTER } else { each })
        .collect()
}
