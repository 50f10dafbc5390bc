//! Namespaces in XML 1.0: which namespace each prefix stands for, and where.

use super::IllFormed;
use crate::base::error::Result;
use crate::base::search::first_repeat;
use crate::input::characters::{XML_NAMESPACE, XMLNS_NAMESPACE, split_qualified};
use crate::scanner::states::xml::Faults;
use crate::store::Store;
use crate::store::names::{NameId, NamespaceId};
use crate::store::token::{Extent, RawAttribute, RawToken};

/// A prefix's [`NameId`] plus one, or 0 for none. So prefixes count toward the limit on names.
type Prefix = u32;

/// When recovering, an undeclared prefix is bound to this URI with the prefix appended.
const UNDECLARED: &str = "urn:x-undeclared:";

pub(super) struct Namespaces {
    faults: Faults,
    /// The namespace that each prefix is now bound to, or 0.
    bound: Vec<NamespaceId>,
    /// The bindings that the declarations in scope have shadowed, the innermost last.
    hidden: Vec<Hidden>,
    /// A cache of resolved element names, indexed by the id of the name as written.
    elements: Vec<Element>,
    /// The namespace of the `xmlns` attributes themselves.
    xmlns: NamespaceId,
}

struct Hidden {
    /// The depth of the element whose declaration shadows this binding.
    depth: usize,
    prefix: Prefix,
    namespace: NamespaceId,
}

/// What an element's name stood for when it was last met.
#[derive(Clone, Copy)]
struct Element {
    prefix: Prefix,
    namespace: NamespaceId,
    qualified: NameId,
}

impl Element {
    const UNSEEN: Element = Element { prefix: Prefix::MAX, namespace: 0, qualified: 0 };
}

impl Namespaces {
    pub fn new(faults: Faults) -> Namespaces {
        Namespaces { faults, bound: Vec::new(), hidden: Vec::new(), elements: Vec::new(), xmlns: 0 }
    }

    /// Binds the `xml` prefix. This waits for the root element, because a DOCTYPE changes all ids.
    pub fn start(&mut self, store: &mut Store) {
        self.xmlns = store.names_mut().intern_namespace(XMLNS_NAMESPACE);
        self.bind(
            store.names_mut().intern("xml") + 1,
            store.names_mut().intern_namespace(XML_NAMESPACE),
        );
    }

    /// The id of an element's name in the namespace that its prefix now stands for.
    #[inline(always)]
    pub fn qualify(&mut self, store: &mut Store, name: NameId, tag: Extent) -> Result<NameId> {
        match self.elements.get(name as usize) {
            Some(last) if self.bound.get(last.prefix as usize) == Some(&last.namespace) => {
                Ok(last.qualified)
            }
            _ => self.qualify_anew(store, name, tag),
        }
    }

    #[inline(never)]
    fn qualify_anew(&mut self, store: &mut Store, name: NameId, tag: Extent) -> Result<NameId> {
        self.elements.resize(store.names().len(), Element::UNSEEN);
        let mut prefix = self.elements[name as usize].prefix;
        if prefix == Element::UNSEEN.prefix {
            let spelling = store.names().spelling(name).to_owned();
            let Some((written, _)) = split_qualified(&spelling) else {
                return self
                    .faults
                    .meet(store, tag, IllFormed::QualifiedName(spelling))
                    .map(|()| name);
            };
            prefix = written.map_or(0, |written| store.names_mut().intern(written) + 1);
        }
        let namespace = self.namespace_of(store, prefix, tag)?;
        let qualified = store.names_mut().qualify(name, namespace);
        self.elements[name as usize] = Element { prefix, namespace, qualified };
        Ok(qualified)
    }

    fn namespace_of(&self, store: &mut Store, prefix: Prefix, at: Extent) -> Result<NamespaceId> {
        let namespace = self.bound.get(prefix as usize).copied().unwrap_or(0);
        if namespace == 0 && prefix != 0 {
            let prefix = store.names().spelling(prefix - 1).to_owned();
            let cause = match &*prefix {
                "xmlns" => IllFormed::XmlnsElement,
                prefix => IllFormed::UndeclaredPrefix(prefix.into()),
            };
            self.faults.meet(store, at, cause)?;
            return Ok(store.names_mut().intern_namespace(&format!("{UNDECLARED}{prefix}")));
        }
        Ok(namespace)
    }

    /// Ends the declarations of the element that has just been closed at `depth`.
    #[inline]
    pub fn leave(&mut self, depth: usize) {
        while let Some(hidden) = self.hidden.pop_if(|hidden| hidden.depth == depth) {
            self.bound[hidden.prefix as usize] = hidden.namespace;
        }
    }

    /// Applies a start tag's namespace declarations, then resolves its other attributes' prefixes.
    #[inline(never)]
    pub fn read_attributes(
        &mut self,
        store: &mut Store,
        tag: RawToken,
        depth: usize,
    ) -> Result<()> {
        let mut prefixed = 0;
        for place in tag.data.attributes().places() {
            let attribute = store.attribute_at(place);
            let (name, at) = (store.text(attribute.name), place_of(store, attribute, tag));
            match split_qualified(name) {
                None => {
                    let cause = IllFormed::QualifiedName(name.into());
                    self.faults.meet(store, at, cause)?;
                }
                Some((None, "xmlns") | (Some("xmlns"), _)) => {
                    let declared = self.declare(store, attribute, depth);
                    declared.or_else(|cause| self.faults.meet(store, at, cause))?;
                    store.attribute_at_mut(place).namespace = self.xmlns;
                }
                Some((prefix, _)) => prefixed += usize::from(prefix.is_some()),
            }
        }
        if prefixed > 0 {
            self.qualify_attributes(store, tag)?;
        }
        if prefixed > 1 { check_distinct(store, tag, self.faults) } else { Ok(()) }
    }

    fn qualify_attributes(&self, store: &mut Store, tag: RawToken) -> Result<()> {
        for place in tag.data.attributes().places() {
            let attribute = store.attribute_at(place);
            let colon = store.text(attribute.name).bytes().position(|byte| byte == b':');
            if let Some(colon) = colon.filter(|&colon| colon > 0 && attribute.namespace == 0) {
                let prefix = store.intern_name(attribute.name.split_at(colon).0) + 1;
                let at = place_of(store, attribute, tag);
                store.attribute_at_mut(place).namespace = self.namespace_of(store, prefix, at)?;
            }
        }
        Ok(())
    }

    fn declare(
        &mut self,
        store: &mut Store,
        attribute: RawAttribute,
        depth: usize,
    ) -> Result<(), IllFormed> {
        let written = attribute.name.split_at(attribute.name.len().min("xmlns:".len())).1;
        match (store.text(written), store.text(attribute.value)) {
            ("xml", XML_NAMESPACE) => {}
            ("xml", _) => return Err(IllFormed::XmlRebound),
            ("xmlns", _) => return Err(IllFormed::XmlnsDeclared),
            (_, uri @ (XML_NAMESPACE | XMLNS_NAMESPACE)) => {
                return Err(IllFormed::ReservedNamespace(uri.into()));
            }
            (prefix, "") if !prefix.is_empty() => {
                return Err(IllFormed::EmptyNamespace(prefix.into()));
            }
            _ => {}
        }
        let prefix = if written.is_empty() { 0 } else { store.intern_name(written) + 1 };
        let namespace = self.bind(prefix, store.intern_namespace(attribute.value));
        self.hidden.push(Hidden { depth, prefix, namespace });
        Ok(())
    }

    /// Binds a prefix, and returns the namespace that it was bound to before.
    fn bind(&mut self, prefix: Prefix, namespace: NamespaceId) -> NamespaceId {
        self.bound.resize(self.bound.len().max(prefix as usize + 1), 0);
        std::mem::replace(&mut self.bound[prefix as usize], namespace)
    }
}

/// Checks that no two attributes have the same expanded name (Namespaces in XML §6.3).
fn check_distinct(store: &mut Store, tag: RawToken, faults: Faults) -> Result<()> {
    let expanded = |attribute: &RawAttribute| {
        let name = store.text(attribute.name);
        let is_declaration = name.starts_with("xmlns:");
        let local = name.split_once(':').filter(|_| !is_declaration).map_or(name, |parts| parts.1);
        (attribute.namespace, local)
    };
    let all = store.attributes(tag.data.attributes());
    let Some(&repeat) = first_repeat(all, expanded) else { return Ok(()) };
    let cause = IllFormed::RepeatedAttribute(store.text(repeat.name).into());
    faults.meet(store, place_of(store, repeat, tag), cause)
}

/// Where an attribute's name was written, or else its tag.
fn place_of(store: &Store, attribute: RawAttribute, tag: RawToken) -> Extent {
    let name = attribute.name;
    if store.is_verbatim(name) { Extent { start: name.start, end: name.end } } else { tag.extent }
}
