//! The edits that parse markup.

use std::collections::{BTreeSet, HashMap};
use std::iter::once;
use std::rc::Rc;

use super::refusal::Refusal;
use crate::base::diagnostic::Position;
use crate::base::error::{Error, Result};
use crate::dtd::{Dtd, Syntax};
use crate::input::characters::continues_name;
use crate::jobs::change::links::Place;
use crate::parser::Parser;
use crate::parser::xml::IllFormed;
use crate::tree::arena::{Id, NONE};
use crate::tree::{Document, Node, NodeId};

/// The name of the element that XML is parsed inside.
const HOLDER: &str = "inserted-markup";

impl Document {
    /// Parses HTML as the content of the element that holds `place`, and puts its nodes there.
    /// Gives the nodes at its top. This is for markup that you trust; [`Document::set_text`] is
    /// for text.
    ///
    /// ```
    /// let mut doc = pleach::parse("<table><tr><td>Tea</table>")?;
    /// let row = doc.all::<pleach::Table>().flat_map(|table| table.rows()).next().unwrap().id();
    /// doc.insert_html(pleach::Place::LastIn(row), "<td>3")?;
    /// assert_eq!(doc.get(row).unwrap().inner_html(), "<td>Tea</td><td>3</td>");
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Document::insert`] and [`Parser::parse`], or if the document is not HTML.
    pub fn insert_html(&mut self, place: Place, html: &str) -> Result<Vec<NodeId>, Error> {
        self.insert_parsed(place, |document, parent| document.parse_html(parent, html))
    }

    /// As [`Document::insert_html`], for XML: any number of elements, with text and comments. It
    /// can use the prefixes that are declared at that place, and the document's entities. SGML
    /// takes it too.
    ///
    /// ```
    /// let mut doc = pleach::Parser::new(&pleach::Dtd::xml()).parse("<a xmlns:p='urn:p'/>")?;
    /// let root = doc.root_element().unwrap().id();
    /// let new = doc.insert_xml(pleach::Place::LastIn(root), "<p:b/>Tea")?;
    /// assert_eq!(doc.get(new[0]).unwrap().namespace(), Some("urn:p"));
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Document::insert`], or if it is not well formed, or the document is HTML.
    pub fn insert_xml(&mut self, place: Place, xml: &str) -> Result<Vec<NodeId>, Error> {
        self.insert_parsed(place, |document, parent| {
            document.parse_xml(parent, xml, &mut Scopes::default())
        })
    }

    /// As [`Document::insert_html`], in place of all that the node holds.
    ///
    /// # Errors
    ///
    /// As [`Document::insert_html`].
    pub fn set_inner_html(&mut self, node: NodeId, html: &str) -> Result<(), Error> {
        let nodes = self.parse_html(node, html)?;
        self.replace_children(node, &nodes)
    }

    fn insert_parsed(
        &mut self,
        place: Place,
        parse: impl FnOnce(&mut Document, NodeId) -> Result<Vec<Id>>,
    ) -> Result<Vec<NodeId>> {
        let slot = self.slot(place)?;
        let nodes = parse(self, self.id_of(slot.parent))?;
        self.splice(slot, &nodes, NONE)?;
        Ok(nodes.into_iter().map(|id| self.id_of(id)).collect())
    }

    /// Makes the nodes that markup of the document's own syntax would be inside `parent`.
    #[cfg(feature = "edit")]
    pub(crate) fn parse_inside(
        &mut self,
        parent: NodeId,
        markup: &str,
        scopes: &mut Scopes,
    ) -> Result<Vec<Id>> {
        match self.dtd().syntax() {
            Syntax::Html => self.parse_html(parent, markup),
            _ => self.parse_xml(parent, markup, scopes),
        }
    }

    fn parse_html(&mut self, parent: NodeId, html: &str) -> Result<Vec<Id>> {
        let mut parser = Parser::new(self.dtd()).scripting(self.scripting).fragment(true);
        parser.limits = self.store.limits().clone();
        if let Some(tag) = self.known(parent)?.tag() {
            let names = self.store.names();
            parser = parser.context(match names.namespace_name(names.namespace(tag.token.name)) {
                Some(namespace) => format!("{namespace} {}", tag.name()),
                None => tag.name().to_owned(),
            });
        }
        self.adopt(parser.parse(html)?.root())
    }

    fn parse_xml(&mut self, parent: NodeId, xml: &str, scopes: &mut Scopes) -> Result<Vec<Id>> {
        let mut parser = match self.dtd().syntax() {
            Syntax::Html => return Err(Refusal::XmlInHtml.into()),
            Syntax::Xml => Parser::new(self.dtd()).namespaces(self.has_namespaces),
            Syntax::Sgml => Parser::new(&Dtd::xml()).namespaces(false),
        };
        parser.limits = self.store.limits().clone();
        let holder = self.known(parent)?;
        let mut text_with =
            |names| format!("<{HOLDER}{}\n>{xml}</{HOLDER}>", scopes.declarations(holder, names));
        let fragment = parser.parse(&text_with(declarations_named_in(xml))).or_else(|_| {
            // An entity or a default attribute may use a prefix that the markup does not show.
            let text = text_with(declarations_around(holder));
            parser.parse(&text).map_err(in_markup)
        })?;
        self.adopt(fragment.root_element().unwrap_or(fragment.root()))
    }
}

/// Remembers which namespace declarations apply where, so that markup can be parsed at many
/// places in linear time. It must not outlive a change to those declarations.
#[derive(Default)]
pub(crate) struct Scopes(HashMap<String, HashMap<Id, Option<Rc<str>>>>);

impl Scopes {
    /// Those of these `xmlns` attributes that apply inside a node, on one line.
    fn declarations(&mut self, node: Node<'_>, names: BTreeSet<String>) -> String {
        Vec::from_iter(names.into_iter().filter_map(|name| self.declaration(node, name))).concat()
    }

    fn declaration(&mut self, node: Node<'_>, name: String) -> Option<Rc<str>> {
        let known = self.0.entry(name.clone()).or_default();
        let mut passed = Vec::new();
        let found = once(node).chain(node.ancestors()).find_map(|above| {
            if let Some(known) = known.get(&above.id) {
                return Some(known.clone());
            }
            passed.push(above.id);
            let uri = above.attribute(&name)?.chars().map(|each| format!("&#{};", u32::from(each)));
            Some(Some(format!(" {name}='{}'", uri.collect::<String>()).into()))
        });
        let found = found.flatten();
        known.extend(passed.into_iter().map(|id| (id, found.clone())));
        found
    }
}

/// The attributes that would declare the default namespace and each prefix in some markup.
fn declarations_named_in(xml: &str) -> BTreeSet<String> {
    let words = xml.split(|each| !continues_name(each));
    let prefixed = words.filter_map(|word| Some(format!("xmlns:{}", word.split_once(':')?.0)));
    prefixed.chain(["xmlns".to_owned()]).collect()
}

fn declarations_around(node: Node<'_>) -> BTreeSet<String> {
    let attributes = once(node).chain(node.ancestors()).flat_map(Node::attributes);
    let names = attributes.map(|each| each.name());
    names.filter(|name| *name == "xmlns" || name.starts_with("xmlns:")).map(String::from).collect()
}

/// Gives an error its place in the markup itself, which follows a line and a `>`.
fn in_markup(error: Error) -> Error {
    let Some(at) = error.position() else { return error };
    let at = Position::new(at.line().max(2) - 1, at.column() - u64::from(at.line() == 2));
    match error.typed() {
        // The parser's own words for these would name the holder, or count its line.
        Some(
            IllFormed::NoStartTag(_)
            | IllFormed::WrongEndTag { .. }
            | IllFormed::Unclosed(_)
            | IllFormed::SecondRoot(_),
        ) => Refusal::UnpairedTags(at).into(),
        _ => Refusal::InMarkup { at, kind: error.kind(), message: error.message().into() }.into(),
    }
}
