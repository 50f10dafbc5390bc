//! The `content` column, and the DTD notation that it is written in.

use std::borrow::Cow;
use std::fmt;

use super::{List, Str};

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Declared {
    Empty,
    Any,
    Cdata,
    Rcdata,
    /// Whatever the parent may hold.
    Transparent,
    /// A content model, as its particles in prefix order: each group precedes its members.
    Model(List<Particle>),
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Content {
    pub declared: Declared,
    /// `-(a | b)`: forbidden at any depth inside.
    pub exclusions: List<Term>,
    /// `+(a | b)`: allowed anywhere inside.
    pub inclusions: List<Term>,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Particle {
    pub term: Term,
    pub occurs: Occurs,
    /// How many particles this one spans, itself included.
    pub size: u32,
}

#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    /// Text, which a model writes as `#PCDATA`.
    Text,
    Element(Str),
    /// `%name;`: any element whose row lists this among its `groups`.
    Group(Str),
    /// A group joined by `,`, whose members all occur, in order.
    Sequence,
    /// A group joined by `|`, of whose members one occurs.
    Choice,
    /// A group joined by `&`, whose members all occur, in any order.
    All,
}

keywords! {
    #[doc(hidden)]
    pub enum Occurs {
        Once = "",
        Optional = "?",
        Repeated = "+",
        OptionalRepeated = "*",
    }
}

const KEYWORDS: [(&str, Declared); 5] = [
    ("empty", Declared::Empty),
    ("any", Declared::Any),
    ("cdata", Declared::Cdata),
    ("rcdata", Declared::Rcdata),
    ("transparent", Declared::Transparent),
];

const CONNECTORS: [(&str, Term); 3] =
    [(",", Term::Sequence), ("|", Term::Choice), ("&", Term::All)];

impl Content {
    pub(crate) const fn plain(declared: Declared) -> Content {
        Content { declared, exclusions: Cow::Borrowed(&[]), inclusions: Cow::Borrowed(&[]) }
    }

    pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
        KEYWORDS.into_iter().map(|(word, _)| word)
    }

    pub(crate) fn particles(&self) -> &[Particle] {
        match &self.declared {
            Declared::Model(particles) => particles,
            _ => &[],
        }
    }

    /// Every term in the model and its exceptions.
    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        let in_model = self.particles().iter().map(|particle| &particle.term);
        in_model.chain(self.exclusions.iter()).chain(self.inclusions.iter())
    }

    /// content = (keyword | model) exclusions? inclusions?
    pub(crate) fn parse(text: &str) -> Result<Content, ModelError> {
        let mut notation = Notation(text);
        let mut content = Content::plain(notation.declared()?);
        if notation.eat("-(") {
            content.exclusions = notation.exceptions()?;
        }
        if notation.eat("+(") {
            content.inclusions = notation.exceptions()?;
        }
        if notation.0.trim().is_empty() {
            Ok(content)
        } else {
            Err(notation.expected("`,`, `|`, `&` or the end"))
        }
    }
}

/// Why some text is not a content model.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ModelError {
    #[error("expected {0} at the end")]
    EndsEarly(&'static str),
    #[error("expected {0} before `{1}`")]
    Unexpected(&'static str, String),
    #[error("expected `#PCDATA`, not `{0}`")]
    UnknownKeyword(String),
    #[error("a `)` closes nothing")]
    StrayParenthesis,
    #[error("one group mixes `,`, `|` and `&`: add parentheses")]
    MixedConnectors,
}

/// What is left to read of a content model.
struct Notation<'a>(&'a str);

/// A group whose `)` is still to come.
struct OpenGroup {
    at: usize,
    connector: Option<Term>,
}

impl<'a> Notation<'a> {
    fn eat(&mut self, mark: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(mark);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn expected(&self, what: &'static str) -> ModelError {
        match self.0.trim() {
            "" => ModelError::EndsEarly(what),
            rest => ModelError::Unexpected(what, rest.into()),
        }
    }

    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        let ends_word = |c: char| c.is_whitespace() || "()|,&?*+;".contains(c);
        let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        self.0 = rest;
        word
    }

    fn declared(&mut self) -> Result<Declared, ModelError> {
        let mut ahead = Notation(self.0);
        let word = ahead.word();
        match KEYWORDS.into_iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word)) {
            Some((_, declared)) => {
                *self = ahead;
                Ok(declared)
            }
            None => Ok(Declared::Model(self.model()?.into())),
        }
    }

    /// term = "#PCDATA" | "%" name ";"? | name
    fn term(&mut self) -> Result<Term, ModelError> {
        let word = self.word();
        if word.is_empty() {
            Err(self.expected("a name or `(`"))
        } else if word.eq_ignore_ascii_case("#PCDATA") {
            Ok(Term::Text)
        } else if word.starts_with('#') {
            Err(ModelError::UnknownKeyword(word.into()))
        } else if let Some(group) = word.strip_prefix('%') {
            self.eat(";");
            Ok(Term::Group(group.to_owned().into()))
        } else {
            Ok(Term::Element(word.to_owned().into()))
        }
    }

    fn occurs(&mut self) -> Occurs {
        if self.0.trim_start().starts_with("+(") {
            return Occurs::Once;
        }
        let marked = [Occurs::Optional, Occurs::Repeated, Occurs::OptionalRepeated];
        marked.into_iter().find(|occurs| self.eat(occurs.name())).unwrap_or(Occurs::Once)
    }

    fn connector(&mut self) -> Option<Term> {
        CONNECTORS.into_iter().find(|(mark, _)| self.eat(mark)).map(|(_, term)| term)
    }

    /// model = particle (connector particle)*; particle = (term | "(" model ")") occurs?
    fn model(&mut self) -> Result<Vec<Particle>, ModelError> {
        let group = Particle { term: Term::Sequence, occurs: Occurs::Once, size: 1 };
        let mut particles = vec![group.clone()];
        let mut current = OpenGroup { at: 0, connector: None };
        let mut outer = Vec::new();
        loop {
            while self.eat("(") {
                let inner = OpenGroup { at: particles.len(), connector: None };
                outer.push(std::mem::replace(&mut current, inner));
                particles.push(group.clone());
            }
            particles.push(Particle { term: self.term()?, occurs: self.occurs(), size: 1 });
            while self.eat(")") {
                let around = outer.pop().ok_or(ModelError::StrayParenthesis)?;
                std::mem::replace(&mut current, around).close(&mut particles, self.occurs());
            }
            let Some(connector) = self.connector() else { break };
            if *current.connector.get_or_insert(connector.clone()) != connector {
                return Err(ModelError::MixedConnectors);
            }
        }
        if !outer.is_empty() {
            return Err(self.expected("`)`"));
        }
        // The outermost parentheses may be left out; where they are written, they are the group.
        if current.connector.is_none() && particles.len() > 2 {
            particles.remove(0);
        } else {
            current.close(&mut particles, Occurs::Once);
        }
        Ok(particles)
    }

    /// exceptions = term (connector term)* ")"
    fn exceptions(&mut self) -> Result<List<Term>, ModelError> {
        let mut terms = vec![self.term()?];
        while self.connector().is_some() {
            terms.push(self.term()?);
        }
        if self.eat(")") { Ok(terms.into()) } else { Err(self.expected("`)`")) }
    }
}

impl OpenGroup {
    fn close(self, particles: &mut [Particle], occurs: Occurs) {
        let size = (particles.len() - self.at) as u32;
        let term = self.connector.unwrap_or(Term::Sequence);
        particles[self.at] = Particle { term, occurs, size };
    }
}

impl Term {
    pub(crate) fn is_connector(&self) -> bool {
        matches!(self, Term::Sequence | Term::Choice | Term::All)
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Text => f.write_str("#PCDATA"),
            Term::Element(name) => f.write_str(name),
            Term::Group(name) => write!(f, "%{name};"),
            Term::Sequence => f.write_str(", "),
            Term::Choice => f.write_str(" | "),
            Term::All => f.write_str(" & "),
        }
    }
}

/// The notation that [`Content::parse`] reads back.
impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match KEYWORDS.iter().find(|(_, declared)| *declared == self.declared) {
            Some((keyword, _)) => f.write_str(keyword)?,
            None => write_model(self.particles(), f)?,
        }
        for (sign, terms) in [('-', &self.exclusions), ('+', &self.inclusions)] {
            if !terms.is_empty() {
                let terms: Vec<String> = terms.iter().map(Term::to_string).collect();
                write!(f, " {sign}({})", terms.join(" | "))?;
            }
        }
        Ok(())
    }
}

fn write_model(particles: &[Particle], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut open: Vec<(usize, &Particle)> = Vec::new();
    for (at, particle) in particles.iter().enumerate() {
        if let Some((_, group)) = open.last().filter(|(start, _)| at > start + 1) {
            write!(f, "{}", group.term)?;
        }
        if particle.term.is_connector() {
            f.write_str("(")?;
            open.push((at, particle));
        } else {
            write!(f, "{}{}", particle.term, particle.occurs.name())?;
        }
        while let Some((_, group)) =
            open.pop_if(|(start, group)| *start + group.size as usize == at + 1)
        {
            write!(f, "){}", group.occurs.name())?;
        }
    }
    Ok(())
}
