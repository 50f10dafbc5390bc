//! Tells the `selectors` crate which selectors we take, and words its complaints.

use std::fmt;

use cssparser::{BasicParseErrorKind, ParseError, ParseErrorKind, ToCss, Token};
use selectors::parser::{self, ParseRelative, SelectorParseErrorKind};
use selectors::{SelectorImpl, SelectorList};

/// How many brackets may be open at once.
const MOST_BRACKETS: u8 = 32;

#[derive(Clone, Debug)]
pub(super) struct Grammar;

/// Why a selector is refused.
pub(super) struct Complaint(pub String);

pub(super) fn parse(text: &str, start: ParseRelative) -> Result<SelectorList<Grammar>, Complaint> {
    let mut input = cssparser::Parser::new(text);
    input.set_nested_block_limit(MOST_BRACKETS);
    SelectorList::parse(&Grammar, &mut input, start).map_err(|error| match error.kind {
        ParseErrorKind::Custom(complaint) => complaint,
        ParseErrorKind::Basic(BasicParseErrorKind::TooManyNestedBlocks) => {
            Complaint(format!("the selector has more than {MOST_BRACKETS} nested brackets"))
        }
        ParseErrorKind::Basic(BasicParseErrorKind::EndOfInput) => {
            Complaint("the selector is incomplete".to_owned())
        }
        ParseErrorKind::Basic(_) => Complaint("this has no place in a selector".to_owned()),
    })
}

impl From<SelectorParseErrorKind> for Complaint {
    fn from(kind: SelectorParseErrorKind) -> Complaint {
        use SelectorParseErrorKind as Kind;

        let message = match kind {
            Kind::EmptySelector => "expected a selector",
            Kind::DanglingCombinator => "expected a selector after the combinator",
            Kind::ClassNeedsIdent => "expected the name of a class after `.`",
            Kind::PseudoElementExpectedIdent | Kind::NoIdentForPseudo => {
                "expected the name of a pseudo-class after `:`"
            }
            Kind::NoQualifiedNameInAttributeSelector | Kind::InvalidQualNameInAttr => {
                "expected the name of an attribute"
            }
            Kind::UnexpectedTokenInAttributeSelector => "expected `]`, or an operator such as `=`",
            Kind::BadValueInAttr => "a value that is not a plain word needs quotes",
            Kind::ExpectedNamespace => {
                "no namespace is declared: write `p\\:name` for a name with a prefix, or `name` \
                 for one in any namespace"
            }
            Kind::InvalidState => "`:has` and pseudo-elements cannot be nested here",
            _ => "this has no place in a selector",
        };
        Complaint(message.to_owned())
    }
}

impl<'i> parser::Parser<'i> for Grammar {
    type Impl = Grammar;
    type Error = Complaint;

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

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<PseudoClass, ParseError<Complaint>> {
        match name.to_ascii_lowercase().as_str() {
            "link" | "any-link" => Ok(PseudoClass::Link),
            "checked" => Ok(PseudoClass::Checked),
            "disabled" => Ok(PseudoClass::Disabled),
            "enabled" => Ok(PseudoClass::Enabled),
            "required" => Ok(PseudoClass::Required),
            "optional" => Ok(PseudoClass::Optional),
            "selected" => refuse(format!("`:{name}` is not CSS; `:checked` finds a chosen option")),
            _ => refuse(format!(
                "`:{name}` is not a supported pseudo-class; a colon in a name is written `\\:`"
            )),
        }
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        arguments: &mut cssparser::Parser<'i>,
        _after_part: bool,
    ) -> Result<PseudoClass, ParseError<Complaint>> {
        match name.to_ascii_lowercase().as_str() {
            "contains" => text(arguments).map(PseudoClass::Contains),
            "lang" => Ok(PseudoClass::Language(Word::from(&**arguments.expect_ident_or_string()?))),
            _ => refuse(format!("`:{name}()` is not a supported pseudo-class")),
        }
    }

    fn parse_pseudo_element(&self, name: &str) -> Result<Never, ParseError<Complaint>> {
        refuse(format!("`::{name}` is a pseudo-element, and only elements can be selected"))
    }

    fn parse_functional_pseudo_element(
        &self,
        name: &str,
        _arguments: &mut cssparser::Parser<'i>,
    ) -> Result<Never, ParseError<Complaint>> {
        self.parse_pseudo_element(name)
    }
}

fn refuse<T>(message: String) -> Result<T, ParseError<Complaint>> {
    Err(ParseError::custom(Complaint(message)))
}

/// The argument of `:contains`: one string or word, or else all that stands in the brackets.
fn text(arguments: &mut cssparser::Parser<'_>) -> Result<Word, ParseError<Complaint>> {
    let start = arguments.position();
    match arguments.next()?.clone() {
        Token::QuotedString(text) => return Ok(Word::from(&*text)),
        Token::Ident(text) if arguments.is_exhausted() => return Ok(Word::from(&*text)),
        _ => {}
    }
    while let Ok(token) = arguments.next() {
        // An apostrophe opens a string, which would swallow the rest of the selector.
        if matches!(token, Token::QuotedString(_) | Token::BadString(_)) {
            return refuse("text with a quotation mark in it needs quotes".to_owned());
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
