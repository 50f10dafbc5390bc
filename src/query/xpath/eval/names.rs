//! Node tests (section 2.3), with the document's rules for names.

use crate::base::error::Error;
use crate::dtd::Syntax;
use crate::input::characters::XML_NAMESPACE;
use crate::query::naming::Naming;
use crate::query::xpath::fault::XPathFault;
use crate::query::xpath::item::{Item, is_declaration};
use crate::query::xpath::syntax::Program;
use crate::query::xpath::syntax::expr::{Binding, NodeTest};
use crate::store::view::Attribute;
use crate::tree::{Document, Node, NodeType};

/// What a program's names mean in one document.
pub(super) struct Names<'a> {
    pub naming: Naming,
    /// Whether a name with no prefix is matched as it is written, in any namespace.
    is_loose: bool,
    /// Where else a name with no prefix matches, beside no namespace.
    default: Option<Box<str>>,
    /// For each of the program's prefixes, its URI. `None` is matched as it is written.
    prefixes: Vec<Option<&'a str>>,
}

impl<'a> Names<'a> {
    pub fn bind(program: &Program, document: &'a Document) -> Result<Names<'a>, Error> {
        let (syntax, known) = (document.dtd().syntax(), document.store.names());
        let mut names = Names {
            naming: Naming::of(document),
            is_loose: syntax != Syntax::Xml && !program.options.is_strict,
            default: program.options.namespaces.get("").map(|uri| uri.as_str().into()),
            prefixes: vec![None; program.prefixes.len()],
        };
        // In HTML the first namespace is HTML's own. XML has none if it was read without them.
        match (syntax, known.namespace_uri(1), program.options.is_strict) {
            (Syntax::Html, html, true) => names.default = html.map(Box::from),
            (Syntax::Xml, Some(_), false) => names.bind_to_root(program, document)?,
            _ => {}
        }
        Ok(names)
    }

    fn bind_to_root(&mut self, program: &Program, document: &'a Document) -> Result<(), Error> {
        self.default = self.default.take().or_else(|| document.root_namespace("").map(Box::from));
        for (uri, prefix) in self.prefixes.iter_mut().zip(&program.prefixes) {
            let always = (&*prefix.name == "xml").then_some(XML_NAMESPACE);
            let undeclared = || XPathFault::UndeclaredPrefix(prefix.name.to_string());
            let declared = always.or_else(|| document.root_namespace(&prefix.name));
            *uri = Some(declared.ok_or_else(|| program.error(prefix.at, undeclared()))?);
        }
        Ok(())
    }

    /// On an axis whose principal type is the element.
    #[inline]
    pub fn node_passes(&self, node: Node<'_>, test: &NodeTest) -> bool {
        match test {
            NodeTest::Node => node.node_type() != NodeType::Doctype,
            NodeTest::Text => node.node_type() == NodeType::Text,
            NodeTest::Comment => node.node_type() == NodeType::Comment,
            NodeTest::Instruction(target) => node
                .as_instruction()
                .is_some_and(|own| target.as_deref().is_none_or(|target| own.target() == target)),
            NodeTest::AnyName => node.is_element(),
            NodeTest::Name(name) if self.is_loose => {
                node.name().is_some_and(|own| self.naming.same(own, name))
            }
            NodeTest::Name(name) => {
                node.local_name().is_some_and(|own| self.naming.same(own, name))
                    && node.namespace().is_none_or(|own| Some(own) == self.default.as_deref())
            }
            NodeTest::Prefixed { .. } => {
                node.tag().is_some_and(|tag| self.has_prefixed(tag.name(), tag.namespace(), test))
            }
        }
    }

    #[inline(always)]
    pub fn attribute_passes(&self, attribute: Attribute<'_>, test: &NodeTest) -> bool {
        match test {
            NodeTest::Node | NodeTest::AnyName => true,
            NodeTest::Name(name) => self.has_name(attribute, name),
            _ => self.has_prefixed(attribute.name(), attribute.namespace(), test),
        }
    }

    #[inline(always)]
    fn has_name(&self, attribute: Attribute<'_>, name: &str) -> bool {
        attribute.raw.name.len() == name.len() && self.naming.same(attribute.name(), name)
    }

    /// The values of `@name`. Only a template can have more than one.
    #[inline(always)]
    pub fn attribute_values(&self, item: Item<'a>, name: &str) -> impl Iterator<Item = &'a str> {
        let is_it = move |&own: &Attribute<'_>| {
            self.has_name(own, name) && !is_declaration(own) && item.as_node().is_some()
        };
        item.node().attributes().filter(is_it).map(Attribute::value)
    }

    pub fn namespace_passes(prefix: &str, test: &NodeTest) -> bool {
        match test {
            NodeTest::Node | NodeTest::AnyName => true,
            NodeTest::Name(name) => prefix == &**name,
            _ => false,
        }
    }

    fn has_prefixed(&self, name: &str, namespace: Option<&str>, test: &NodeTest) -> bool {
        let NodeTest::Prefixed { prefix, binding, local } = test else { return false };
        let (own_prefix, own_local) = name.split_once(':').unwrap_or(("", name));
        let uri = match binding {
            Binding::Uri(uri) => Some(&**uri),
            Binding::Document(slot) => self.prefixes[*slot],
        };
        local.as_deref().is_none_or(|local| self.naming.same(own_local, local))
            && match uri {
                Some(uri) => namespace.unwrap_or_default() == uri,
                None => self.naming.same(own_prefix, prefix),
            }
    }
}
