//! Tokens as users see them. Streams and trees hand out the same types.

use std::fmt;

use super::Store;
use super::token::{AttributeRange, Extent, RawAttribute, RawToken, Slice, TokenKind};
use crate::base::diagnostic::{Position, Span};
use crate::dtd::{ElementType, Kind, Syntax};

/// A piece of markup, with its references decoded.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Token<'a> {
    /// A start tag, `<name ...>`.
    Start(Tag<'a>),
    /// An end tag, `</name>`.
    End(Tag<'a>),
    /// A run of text.
    Text(Text<'a>),
    /// A CDATA section, `<![CDATA[...]]>`.
    Cdata(Text<'a>),
    /// A comment, `<!--...-->`.
    Comment(Text<'a>),
    /// A document type declaration, `<!DOCTYPE ...>`.
    Doctype(Doctype<'a>),
    /// A processing instruction, `<?target data?>`.
    Instruction(Instruction<'a>),
    /// A template's code, with its delimiters.
    Code(Text<'a>),
}

impl<'a> Token<'a> {
    #[inline(always)]
    pub(crate) fn new(store: &'a Store, token: RawToken) -> Token<'a> {
        let RawToken { data, extent, .. } = token;
        match token.kind {
            TokenKind::StartTag => Token::Start(Tag { store, token }),
            TokenKind::EndTag => Token::End(Tag { store, token }),
            TokenKind::Text => Token::Text(Text::new(store, token)),
            TokenKind::Cdata => Token::Cdata(Text::new(store, token)),
            TokenKind::Comment => Token::Comment(Text::new(store, token)),
            TokenKind::Code => Token::Code(Text::new(store, token)),
            TokenKind::Doctype => Token::Doctype(Doctype {
                store,
                data: data.attributes(),
                extent,
                forces_quirks: token.forces_quirks(),
            }),
            TokenKind::Instruction => {
                Token::Instruction(Instruction::new(store, data.attributes(), extent))
            }
        }
    }

    /// Where it was written.
    pub fn span(self) -> Option<Span> {
        match self {
            Token::Start(tag) | Token::End(tag) => tag.span(),
            Token::Text(text) | Token::Cdata(text) | Token::Comment(text) | Token::Code(text) => {
                text.span()
            }
            Token::Doctype(doctype) => doctype.span(),
            Token::Instruction(instruction) => instruction.span(),
        }
    }
}

/// A start tag or an end tag.
#[derive(Clone, Copy)]
pub struct Tag<'a> {
    pub(crate) store: &'a Store,
    pub(crate) token: RawToken,
}

impl<'a> Tag<'a> {
    /// The element's name, with its prefix if it has one.
    #[inline]
    pub fn name(self) -> &'a str {
        self.store.names().spelling(self.token.name)
    }

    /// The name without its namespace prefix. Only XML has prefixes.
    #[inline]
    pub fn local_name(self) -> &'a str {
        let names = self.store.names();
        let has_prefixes =
            names.namespace(self.token.name) != 0 && names.table().syntax == Syntax::Xml;
        without_prefix(self.name(), has_prefixes)
    }

    /// The URI of the element's namespace.
    #[inline]
    pub fn namespace(self) -> Option<&'a str> {
        let names = self.store.names();
        match names.namespace(self.token.name) {
            // A table's first namespace is that of its own elements.
            0 if names.table().syntax == Syntax::Html => names.namespace_uri(1),
            namespace => names.namespace_uri(namespace),
        }
    }

    /// The value of the attribute with this name. Letter case matters only in XML.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.store.attribute(self.token.data.attributes(), name)
    }

    /// The attributes, in source order. An end tag has none.
    #[inline]
    pub fn attributes(self) -> Attributes<'a> {
        Attributes::new(self.store, self.token.data.attributes())
    }

    /// The element's row, if the table has one for it.
    pub fn row(self) -> Option<ElementType<'a>> {
        self.store.names().row(self.token.name).map(ElementType)
    }

    /// The row's kind; without a row, [`Kind::Composite`].
    pub fn kind(self) -> Kind<'a> {
        self.row().map_or(Kind::Composite, ElementType::kind)
    }

    /// Whether the tag ends in `/>`.
    pub fn is_self_closing(self) -> bool {
        self.token.is_self_closing()
    }

    /// Whether the parser supplied the tag. Then it has no span.
    pub fn is_implied(self) -> bool {
        self.token.extent.is_none()
    }

    /// Where the tag was written.
    pub fn span(self) -> Option<Span> {
        self.store.span(self.token.extent)
    }

    /// The line and column of the tag's `<`.
    pub fn position(self) -> Option<Position> {
        self.store.position(self.span()?)
    }
}

#[inline]
fn without_prefix(name: &str, has_prefixes: bool) -> &str {
    let colon = if has_prefixes { name.bytes().position(|byte| byte == b':') } else { None };
    colon.map_or(name, |colon| &name[colon + 1..])
}

impl fmt::Debug for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}", self.name())?;
        self.attributes().try_for_each(|attribute| write!(f, " {attribute:?}"))?;
        f.write_str(">")
    }
}

/// An attribute of an element.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    pub(crate) store: &'a Store,
    pub(crate) raw: &'a RawAttribute,
}

impl<'a> Attribute<'a> {
    /// The name, with its prefix if it has one.
    #[inline]
    pub fn name(self) -> &'a str {
        self.store.text(self.raw.name)
    }

    /// The name without its namespace prefix.
    #[inline]
    pub fn local_name(self) -> &'a str {
        without_prefix(self.name(), self.raw.namespace != 0)
    }

    /// The URI of the attribute's namespace. Most attributes have none.
    pub fn namespace(self) -> Option<&'a str> {
        self.store.names().namespace_uri(self.raw.namespace)
    }

    /// The value, with its references decoded.
    #[inline]
    pub fn value(self) -> &'a str {
        self.store.text(self.raw.value)
    }
}

impl fmt::Debug for Attribute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={:?}", self.name(), self.value())
    }
}

/// An element's attributes, in source order.
#[derive(Clone)]
pub struct Attributes<'a> {
    store: &'a Store,
    rest: std::slice::Iter<'a, RawAttribute>,
}

impl<'a> Attributes<'a> {
    #[inline]
    pub(crate) fn new(store: &'a Store, attributes: AttributeRange) -> Attributes<'a> {
        Attributes { store, rest: store.attributes(attributes).iter() }
    }
}

impl<'a> Iterator for Attributes<'a> {
    type Item = Attribute<'a>;

    #[inline]
    fn next(&mut self) -> Option<Attribute<'a>> {
        Some(Attribute { store: self.store, raw: self.rest.next()? })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl ExactSizeIterator for Attributes<'_> {}

impl fmt::Debug for Attributes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// The text of a run, a CDATA section or a comment.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Option<Span>,
}

impl<'a> Text<'a> {
    #[inline(always)]
    pub(crate) fn new(store: &'a Store, token: RawToken) -> Text<'a> {
        Text { text: store.text(token.data.text()), span: store.span(token.extent) }
    }

    /// The text, with references decoded and line ends as LF.
    #[inline]
    pub fn as_str(self) -> &'a str {
        self.text
    }

    /// Where it was written, delimiters included.
    pub fn span(self) -> Option<Span> {
        self.span
    }
}

/// A document type declaration.
#[derive(Clone, Copy)]
pub struct Doctype<'a> {
    pub(crate) store: &'a Store,
    pub(crate) data: AttributeRange,
    pub(crate) extent: Extent,
    pub(crate) forces_quirks: bool,
}

impl<'a> Doctype<'a> {
    fn part(self, place: usize, pick: fn(&RawAttribute) -> Slice) -> Option<&'a str> {
        self.store.optional_text(pick(self.store.attributes(self.data).get(place)?))
    }

    /// The name of the document's element.
    pub fn name(self) -> Option<&'a str> {
        self.part(0, |pair| pair.name)
    }

    /// The public identifier.
    pub fn public_id(self) -> Option<&'a str> {
        self.part(1, |pair| pair.name)
    }

    /// The system identifier.
    pub fn system_id(self) -> Option<&'a str> {
        self.part(1, |pair| pair.value)
    }

    /// The declarations between `[` and `]`, as written.
    pub fn internal_subset(self) -> Option<&'a str> {
        self.part(0, |pair| pair.value)
    }

    /// Whether the DOCTYPE is so broken that a browser uses quirks mode, whatever it names.
    pub fn forces_quirks(self) -> bool {
        self.forces_quirks
    }

    /// Where it was written.
    pub fn span(self) -> Option<Span> {
        self.store.span(self.extent)
    }
}

impl fmt::Debug for Doctype<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Doctype")
            .field("name", &self.name())
            .field("public_id", &self.public_id())
            .field("system_id", &self.system_id())
            .finish_non_exhaustive()
    }
}

/// A processing instruction.
#[derive(Clone, Copy, Debug)]
pub struct Instruction<'a> {
    pub(crate) target: &'a str,
    pub(crate) data: &'a str,
    pub(crate) span: Option<Span>,
}

impl<'a> Instruction<'a> {
    pub(crate) fn new(store: &'a Store, pair: AttributeRange, extent: Extent) -> Instruction<'a> {
        let pair = Attributes::new(store, pair).next();
        let (target, data) = pair.map_or(("", ""), |pair| (pair.name(), pair.value()));
        Instruction { target, data, span: store.span(extent) }
    }

    /// The name after `<?`.
    pub fn target(self) -> &'a str {
        self.target
    }

    /// What follows the target.
    pub fn data(self) -> &'a str {
        self.data
    }

    /// Where it was written.
    pub fn span(self) -> Option<Span> {
        self.span
    }
}
