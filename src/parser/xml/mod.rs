//! The XML parser: one root, every element closed where it was opened, and repairs only on request.

mod attributes;
mod doctype;
mod error;
mod namespaces;
mod nesting;
mod validity;

use self::attributes::Attlists;
pub use self::doctype::Identifiers;
pub(crate) use self::error::IllFormed;
use self::namespaces::Namespaces;
use self::nesting::OpenNames;
use self::validity::Validity;
use super::Parser;
use crate::base::diagnostic::xml::NO_DTD;
use crate::base::error::{Error, Result};
use crate::base::limits::Limit;
use crate::declarations::Loader;
use crate::scanner::Scanner;
use crate::scanner::states::xml::{Faults, Mode, References, Xml};
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::sink::findings::Findings;
use crate::store::sink::{Insertion, Progress, Rules, Sink};
use crate::store::token::{Extent, RawToken, TokenKind};

/// Which part of the document the parser has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    BeforeDoctype,
    BeforeRoot,
    FromRootOn,
}

/// An element whose end tag is still to come.
#[derive(Clone, Copy)]
struct Open<N> {
    node: N,
    /// The element's name as it was written, with no namespace resolved.
    name: NameId,
    /// The entity that holds the start tag, and so must hold the end tag.
    entity: u64,
    /// The start tag's offset in the whole document. It has no meaning inside an entity.
    offset: u64,
}

pub(super) struct XmlRules<K: Sink> {
    scanner: Scanner<Xml>,
    sink: K,
    stage: Stage,
    /// The innermost open element, or else the document.
    current: Open<K::Node>,
    /// The ancestors of `current`, starting with the document.
    outer: Vec<Open<K::Node>>,
    open_names: OpenNames<K::Node>,
    open_at_end: usize,
    most_depth: u64,
    is_pedantic: bool,
    namespaces: Option<Namespaces>,
    /// It is `None` if the table changes no tag, so that most documents pay for only one test.
    attlists: Option<Attlists>,
    /// The validity checks that run during the parse, if there is a DTD and diagnostics are wanted.
    validity: Option<Validity>,
}

impl<K: Sink> XmlRules<K> {
    pub fn new(parser: &Parser, store: Store, sink: K) -> XmlRules<K> {
        let (resolver, location) = (parser.resolver.clone(), parser.location.clone());
        // The caller's encoding does not apply to entities, each of which declares its own.
        let loader = Loader::new(resolver, location, None, store.limits().clone());
        let room = if K::FORGETS { Limit::Token } else { Limit::Size };
        let references = References::new(loader, (room, store.limits().get(room)));
        let faults = if parser.recover { Faults::Repaired } else { Faults::Fatal };
        XmlRules {
            most_depth: store.limits().get(Limit::Depth),
            is_pedantic: parser.pedantic,
            scanner: Scanner::new(store, Xml::new(references, faults)),
            current: Open { node: sink.root(), name: NameId::MAX, entity: 0, offset: 0 },
            sink,
            stage: Stage::BeforeDoctype,
            outer: Vec::new(),
            open_names: OpenNames::new(),
            open_at_end: 0,
            namespaces: parser.namespaces.then(|| Namespaces::new(faults)),
            attlists: None,
            validity: None,
        }
    }

    /// Fails on a well-formedness error, or records it if the parser recovers.
    fn fault(&mut self, extent: Extent, cause: IllFormed) -> Result<()> {
        self.scanner.states.faults.meet(&mut self.scanner.store, extent, cause)
    }

    #[inline]
    fn place(&self) -> Insertion<K::Node> {
        Insertion::In(self.current.node)
    }

    #[inline(always)]
    fn start_tag(&mut self, mut tag: RawToken) -> Result<()> {
        let depth = self.outer.len();
        if depth == 0 || depth as u64 >= self.most_depth {
            self.start_at_edge(tag.name, tag.extent)?;
        }
        if let Some(attlists) = &mut self.attlists {
            tag.data =
                attlists.apply(&mut self.scanner, tag.by_field(), self.validity.as_ref())?.into();
        }
        let (name, place) = (tag.name, self.place());
        let Scanner { store, states, .. } = &mut self.scanner;
        if let Some(namespaces) = &mut self.namespaces {
            if !tag.data.is_empty() && states.has_prefixes {
                namespaces.read_attributes(store, tag.by_field(), depth)?;
            }
            tag.name = namespaces.qualify(store, name, tag.extent)?;
        }
        let node = self.sink.open(store, place, &tag);
        if tag.is_self_closing() {
            self.close(node, tag.extent.after());
        } else {
            let offset = store.source().dropped + u64::from(tag.extent.start);
            let open = Open { node, name, entity: states.entities.serial, offset };
            self.outer.push(std::mem::replace(&mut self.current, open));
            states.expected = name;
        }
        Ok(())
    }

    /// Handles the rare start tags: one outside all elements, or one past the limit of depth.
    #[cold]
    fn start_at_edge(&mut self, name: NameId, tag: Extent) -> Result<()> {
        let store = &mut self.scanner.store;
        if self.outer.len() as u64 >= self.most_depth {
            return Err(store.locate(Error::limit(Limit::Depth, self.most_depth), tag));
        }
        if self.stage == Stage::FromRootOn {
            let cause = IllFormed::SecondRoot(store.names().spelling(name).into());
            self.scanner.states.mode = Mode::Content;
            return self.fault(tag, cause);
        }
        if let Some(namespaces) = &mut self.namespaces {
            namespaces.start(store);
        }
        if self.is_pedantic && !store.names().table().is_complete {
            store.report(NO_DTD, tag);
        }
        self.attlists = Attlists::of(store, self.namespaces.is_some());
        (self.stage, self.scanner.states.mode) = (Stage::FromRootOn, Mode::Content);
        Ok(())
    }

    #[inline(always)]
    fn end_tag(&mut self, tag: RawToken) -> Result<()> {
        let Open { node, name, entity, .. } = self.current;
        if tag.name == name
            && entity == self.scanner.states.entities.serial
            && let Some(parent) = self.outer.pop()
        {
            (self.current, self.scanner.states.expected) = (parent, parent.name);
            self.close(node, tag.extent);
            return Ok(());
        }
        self.misplaced_end(tag.by_field())
    }

    #[inline(always)]
    fn close(&mut self, element: K::Node, end: Extent) {
        self.sink.close(&mut self.scanner.store, element, end);
        if let Some(namespaces) = &mut self.namespaces {
            namespaces.leave(self.outer.len());
        }
        if self.outer.is_empty() {
            self.scanner.states.mode = Mode::Outside;
        }
    }

    #[inline(always)]
    fn text(&mut self, text: RawToken) {
        if let Some(validity) = &self.validity {
            validity.check_text(&mut self.scanner.store, self.current.name, text.by_field());
        }
        let place = self.place();
        self.sink.text(&mut self.scanner.store, place, &text);
    }

    /// Handles a CDATA section, a comment or a processing instruction.
    #[inline(never)]
    fn rare_token(&mut self, token: RawToken) -> Result<()> {
        match token.kind {
            TokenKind::Cdata => {
                if !token.data.is_empty() {
                    self.text(token);
                } else if let Some(validity) = &self.validity {
                    validity.check_text(&mut self.scanner.store, self.current.name, token);
                }
                return Ok(());
            }
            TokenKind::Instruction if self.namespaces.is_some() => {
                let store = &self.scanner.store;
                let target = store.text(store.attributes(token.data.attributes())[0].name);
                if target.contains(':') {
                    self.fault(token.extent, IllFormed::ColonInTarget(target.into()))?;
                }
            }
            _ => {}
        }
        let place = self.place();
        self.sink.leaf(&mut self.scanner.store, place, &token);
        Ok(())
    }
}

impl<K: Sink> Rules<K> for XmlRules<K> {
    fn advance(&mut self) -> Result<Progress> {
        let input = self.scanner.store.input();
        while let Some(token) = self.scanner.next_token(&input) {
            // A stream must report undecodable bytes in order. A tree sorts its diagnostics later.
            if K::FORGETS {
                self.scanner.report_replacements()?;
            }
            match token.kind {
                TokenKind::StartTag => self.start_tag(token)?,
                TokenKind::EndTag => self.end_tag(token)?,
                TokenKind::Text => self.text(token),
                TokenKind::Doctype => {
                    if !self.doctype(token.extent)? {
                        break;
                    }
                }
                _ => self.rare_token(token.by_field())?,
            }
            let store = &self.scanner.store;
            if self.sink.needs_attention(store) && self.sink.attend(store, token.extent)? {
                return Ok(Progress::Paused);
            }
        }
        self.scanner.report_replacements()?;
        self.out_of_tokens()
    }

    fn release_window(&mut self) -> usize {
        let length = std::mem::take(&mut self.scanner.at);
        self.scanner.start = 0;
        length
    }

    fn parts(&self) -> (&Store, &K) {
        (&self.scanner.store, &self.sink)
    }

    fn parts_mut(&mut self) -> (&mut Store, &mut K) {
        (&mut self.scanner.store, &mut self.sink)
    }

    fn open_at_end(&self) -> usize {
        self.open_at_end
    }

    fn into_parts(self: Box<Self>) -> (Store, K, Findings) {
        let findings = Findings { open_at_end: self.open_at_end, ..Findings::default() };
        (self.scanner.store, self.sink, findings)
    }
}
