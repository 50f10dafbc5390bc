//! Tells the `selectors` crate which selectors we take, and sorts its complaints.

use std::fmt;

use cssparser::{BasicParseErrorKind, ParseError, ParseErrorKind, ToCss, Token};
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use selectors::{SelectorImpl, SelectorList};

use super::fault::CssFault;

/// How many brackets may be open at once.
const MOST_BRACKETS: u8 = 32;

#[derive(Clone, Debug)]
pub(super) struct Grammar;

pub(super) fn parse(text: &str, start: ParseRelative) -> Result<SelectorList<Grammar>, CssFault> {
    let mut input = cssparser::Parser::new(text);
    input.set_nested_block_limit(MOST_BRACKETS);
    SelectorList::parse(&Grammar, &mut input, start).map_err(|error| match error.kind {
        ParseErrorKind::Custom(fault) => fault,
        ParseErrorKind::Basic(BasicParseErrorKind::TooManyNestedBlocks) => {
            CssFault::TooDeep(MOST_BRACKETS)
        }
        ParseErrorKind::Basic(BasicParseErrorKind::EndOfInput) => CssFault::Incomplete,
        ParseErrorKind::Basic(_) => CssFault::Misplaced,
    })
}

impl From<SelectorParseErrorKind> for CssFault {
    fn from(kind: SelectorParseErrorKind) -> CssFault {
        use SelectorParseErrorKind as Kind;

        CssFault::Expected(match kind {
            Kind::EmptySelector => "a selector",
            Kind::DanglingCombinator => "a selector after the combinator",
            Kind::ClassNeedsIdent => "the name of a class after `.`",
            Kind::PseudoElementExpectedIdent | Kind::NoIdentForPseudo => {
                "the name of a pseudo-class after `:`"
            }
            Kind::NoQualifiedNameInAttributeSelector | Kind::InvalidQualNameInAttr => {
                "the name of an attribute"
            }
            Kind::UnexpectedTokenInAttributeSelector => "`]`, or an operator such as `=`",
            Kind::BadValueInAttr => return CssFault::UnquotedValue,
            Kind::ExpectedNamespace => return CssFault::Namespace,
            Kind::InvalidState => return CssFault::Nested,
            _ => return CssFault::Misplaced,
        })
    }
}

impl<'i> parser::Parser<'i> for Grammar {
    type Impl = Grammar;
    type Error = CssFault;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    /// A browser drops what it does not know from `:is()`, which hides a mistake.
    fn allow_forgiving_selectors(&self) -> bool {
        false
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<PseudoClass, ParseError<CssFault>> {
        match name.to_ascii_lowercase().as_str() {
            "link" | "any-link" => Ok(PseudoClass::Link),
            "checked" => Ok(PseudoClass::Checked),
            "disabled" => Ok(PseudoClass::Disabled),
            "enabled" => Ok(PseudoClass::Enabled),
            "required" => Ok(PseudoClass::Required),
            "optional" => Ok(PseudoClass::Optional),
            "selected" => refuse(CssFault::Selected(name.into())),
            _ => refuse(CssFault::PseudoClass(name.into())),
        }
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        arguments: &mut cssparser::Parser<'i>,
        _after_part: bool,
    ) -> Result<PseudoClass, ParseError<CssFault>> {
        match name.to_ascii_lowercase().as_str() {
            "contains" => text(arguments).map(PseudoClass::Contains),
            "lang" => Ok(PseudoClass::Language(Word::from(&**arguments.expect_ident_or_string()?))),
            _ => refuse(CssFault::PseudoFunction(name.into())),
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Never, ParseError<CssFault>> {
        refuse(CssFault::PseudoElement(name.into()))
    }

    fn parse_functional_pseudo_element(
        &self,
        name: &str,
        _arguments: &mut cssparser::Parser<'i>,
    ) -> Result<Never, ParseError<CssFault>> {
        self.parse_pseudo_element(name)
    }
}

fn refuse<T>(fault: CssFault) -> Result<T, ParseError<CssFault>> {
    Err(ParseError::custom(fault))
}

/// The argument of `:contains`: one string or word, or else all that stands in the brackets.
fn text(arguments: &mut cssparser::Parser<'_>) -> Result<Word, ParseError<CssFault>> {
    let start = arguments.position();
    match arguments.next()?.clone() {
        Token::QuotedString(text) => return Ok(Word::from(&*text)),
        Token::Ident(text) if arguments.is_exhausted() => return Ok(Word::from(&*text)),
        _ => {}
    }
    while let Ok(token) = arguments.next() {
        // An apostrophe opens a string, which would swallow the rest of the selector.
        if matches!(token, Token::QuotedString(_) | Token::BadString(_)) {
            return refuse(CssFault::UnquotedText);
        }
    }
    Ok(Word::from(arguments.slice_from(start).trim_ascii()))
}

impl SelectorImpl for Grammar {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Word;
    type Identifier = Word;
    type LocalName = Word;
    type NamespaceUrl = Word;
    type NamespacePrefix = Word;
    type BorrowedNamespaceUrl = Word;
    type BorrowedLocalName = Word;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = Never;
}

/// A name or a value, with its escapes decoded.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Word(pub Box<str>);

impl From<&str> for Word {
    fn from(text: &str) -> Word {
        Word(text.into())
    }
}

impl ToCss for Word {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

/// Only the crate's own matcher asks for it.
impl precomputed_hash::PrecomputedHash for Word {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

/// The pseudo-classes that the crate leaves to us.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum PseudoClass {
    Link,
    Checked,
    Disabled,
    Enabled,
    Required,
    Optional,
    Contains(Word),
    Language(Word),
}

impl parser::NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

impl ToCss for PseudoClass {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        match self {
            PseudoClass::Link => out.write_str(":any-link"),
            PseudoClass::Checked => out.write_str(":checked"),
            PseudoClass::Disabled => out.write_str(":disabled"),
            PseudoClass::Enabled => out.write_str(":enabled"),
            PseudoClass::Required => out.write_str(":required"),
            PseudoClass::Optional => out.write_str(":optional"),
            PseudoClass::Contains(text) => write!(out, ":contains({})", text.to_css_string()),
            PseudoClass::Language(tag) => write!(out, ":lang({})", tag.to_css_string()),
        }
    }
}

/// There are no pseudo-elements.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Never {}

impl parser::PseudoElement for Never {}

impl ToCss for Never {
    fn to_css<W: fmt::Write>(&self, _: &mut W) -> fmt::Result {
        match *self {}
    }
}
