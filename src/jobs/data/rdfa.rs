//! RDFa Lite 1.1: `vocab`, `typeof`, `property`, `resource` and `prefix`.

use std::collections::HashMap;

use super::facts::short_name;
use super::graph::{Graph, Stored};
use super::marks::{Declarations, Mark};
use crate::base::error::Result;
use crate::dtd::Kind;

/// What an element passes on to those inside it.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    /// The place of the first mark that is outside it.
    end: usize,
    vocab: &'a str,
    /// The thing that properties describe. Without one they describe the page.
    subject: Option<usize>,
    /// How many prefixes were declared outside it.
    prefixes: usize,
}

#[derive(Default)]
struct Prefixes<'a> {
    urls: HashMap<&'a str, &'a str>,
    /// Each declaration in force, with the URL that its prefix had before.
    declared: Vec<(&'a str, Option<&'a str>)>,
}

impl<'a> Prefixes<'a> {
    fn declare(&mut self, attribute: &'a str) {
        let mut words = attribute.split_ascii_whitespace();
        while let Some(word) = words.next() {
            if let Some((prefix, url)) =
                word.strip_suffix(':').and_then(|it| Some((it, words.next()?)))
            {
                self.declared.push((prefix, self.urls.insert(prefix, url)));
            }
        }
    }

    fn forget_after(&mut self, count: usize) {
        for (prefix, before) in self.declared.drain(count..).rev() {
            match before {
                Some(url) => self.urls.insert(prefix, url),
                None => self.urls.remove(prefix),
            };
        }
    }

    /// A term or a compact URL in full (RDFa Core, section 7.4), or short if it is of schema.org.
    fn expand(&self, vocab: &str, name: &str) -> String {
        let full = match name.split_once(':') {
            Some((prefix, term)) => {
                self.urls.get(prefix).map_or_else(|| name.to_owned(), |url| format!("{url}{term}"))
            }
            None if vocab.is_empty() || vocab.ends_with(['/', '#']) => format!("{vocab}{name}"),
            None => format!("{vocab}/{name}"),
        };
        short_name(&full).to_owned()
    }
}

pub(super) fn read<'a>(graph: &mut Graph<'a>, marks: &[Mark<'a>]) -> Result<()> {
    let (mut scopes, mut prefixes) = (Vec::<Scope<'a>>::new(), Prefixes::default());
    let mut page = None;
    for (place, mark) in marks.iter().enumerate() {
        let Declarations { r#typeof, property, resource, vocab, prefix, .. } = mark.has;
        if r#typeof.or(property).or(resource).or(vocab).or(prefix).is_none() {
            continue;
        }
        while let Some(left) = scopes.pop_if(|scope| scope.end <= place) {
            prefixes.forget_after(left.prefixes);
        }
        let (has, outer) = (&mark.has, scopes.last().copied().unwrap_or_default());
        let vocab = has.vocab.map_or(outer.vocab, str::trim);
        let mut scope = Scope { end: mark.end, vocab, prefixes: prefixes.declared.len(), ..outer };
        prefixes.declare(has.prefix.unwrap_or_default());
        // The page's own `meta` elements are reported apart from its items.
        let is_of_page = |name: &str| {
            let has_no_scope = outer.subject.is_none() && (vocab.is_empty() || name.contains(':'));
            graph.vocabulary.is_opengraph(name)
                || (has_no_scope && mark.node.kind() == Some(Kind::Metadata))
        };
        let names = has.property.unwrap_or_default().split_ascii_whitespace();
        let names =
            Vec::from_iter(names.filter(|name| !name.starts_with('@') && !is_of_page(name)));
        if has.r#typeof.is_some() || (has.resource.is_some() && has.property.is_none()) {
            let thing = graph.add_thing(mark.node, names.is_empty() || outer.subject.is_none())?;
            for name in has.r#typeof.unwrap_or_default().split_ascii_whitespace() {
                graph.add_type(thing, &prefixes.expand(vocab, name))?;
            }
            graph.things[thing].id = target(mark).map(|url| graph.resolve(url)).transpose()?;
            scope.subject = Some(thing);
        }
        let is_item = has.r#typeof.is_some();
        if !names.is_empty() && (outer.subject.is_some() || !is_item) {
            let subject = match outer.subject.or(page) {
                Some(subject) => subject,
                None => *page.insert(graph.add_thing(graph.document.root(), true)?),
            };
            for name in names.into_iter().map(|name| prefixes.expand(vocab, name)) {
                let value = match scope.subject.filter(|_| is_item) {
                    Some(thing) => Stored::Thing(thing),
                    None => value(graph, mark, &name)?,
                };
                graph.add_value(subject, &name, value)?;
            }
        }
        scopes.push(scope);
    }
    Ok(())
}

/// The URL that an element names (RDFa Core, section 7.5, step 5).
fn target<'a>(mark: &Mark<'a>) -> Option<&'a str> {
    mark.has.resource.or_else(|| mark.node.attribute("href")).or_else(|| mark.node.attribute("src"))
}

/// A property's value (RDFa Core, section 7.5, step 11, and HTML+RDFa, section 3.1).
fn value<'a>(graph: &mut Graph<'a>, mark: &Mark<'a>, name: &str) -> Result<Stored> {
    let attribute = |name| mark.node.attribute(name);
    // With `rel`, the URL belongs to that relation and the property has the text.
    let url = target(mark).filter(|_| attribute("rel").or(attribute("datatype")).is_none());
    let text = match (attribute("content").or_else(|| attribute("datetime")), url) {
        (Some(text), _) => text.trim().to_owned(),
        (None, Some(url)) if mark.has.resource.is_some() => {
            let reference = graph.add_thing(mark.node, false)?;
            graph.things[reference].id = Some(graph.resolve(url)?);
            return Ok(Stored::Thing(reference));
        }
        (None, Some(url)) => graph.resolve(url)?,
        (None, None) => mark.text(graph)?,
    };
    Ok(Stored::Text(graph.text_for(name, text)?))
}
