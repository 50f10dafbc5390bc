//! How far a selector that finds nothing got, and what may have been meant.

use std::fmt;

use indexmap::IndexSet;

use super::source::outside_brackets;
use super::spelling::{MOST_TRIES, is_between_words, texts_in};
use crate::dtd::rule::Rule;
use crate::tree::Node;

/// The first piece of a selector that nothing passes.
#[derive(Clone, Debug)]
pub struct Shortfall {
    /// The start of the selector that still finds something, with how many it finds.
    reached: Option<(String, usize)>,
    /// The piece that follows it, with its combinator.
    missed: String,
    is_xpath: bool,
    advice: Option<Advice>,
}

#[derive(Clone, Debug)]
enum Advice {
    /// The piece, with a word that the document has in place of one that it lacks.
    Nearest(String),
    /// The selector, with a backslash before a colon or a dot that is part of a name.
    Escaped(String),
    /// The selector with one more step, to an element of this name.
    Between { name: String, is_implied: bool, mended: String },
}

impl Shortfall {
    /// `find` gives the matches of a selector, or `None` if it is no selector. Other words are
    /// looked for in and under `scopes`.
    pub(super) fn of<'a>(
        text: &str,
        is_xpath: bool,
        scopes: &[Node<'a>],
        find: impl Fn(&str) -> Option<Vec<Node<'a>>>,
    ) -> Option<Shortfall> {
        let text = text.trim();
        let (mut at, mut reached) = (0, Vec::new());
        let end = ends_of_pieces(text, is_xpath).into_iter().take(MOST_TRIES).find(|&end| {
            let Some(found) = find(&text[..end]) else { return false };
            let is_missed = found.is_empty();
            if !is_missed {
                (at, reached) = (end, found);
            }
            is_missed
        })?;
        let (start, missed) = (&text[..at], &text[at..end]);
        let finds = |text: &str| find(text).is_some_and(|found| !found.is_empty());
        let parents = if at == 0 { scopes } else { &reached };
        let between =
            between(parents, missed, is_xpath, |step| finds(&format!("{start}{step}{missed}")));
        let between = between.map(|(element, step)| Advice::Between {
            name: element.name().unwrap_or_default().to_owned(),
            is_implied: element.is_implied(),
            mended: format!("{start}{step}{}", &text[at..]).trim().to_owned(),
        });
        let escaped = || {
            let in_name = |at: &usize| !is_xpath && *at > 0 && text[*at..].starts_with([':', '.']);
            let mut tries = [at, end].into_iter().filter(in_name);
            let mended = |at| format!("{}\\{}", &text[..at], &text[at..]);
            tries.find_map(|at| Some(mended(at)).filter(|it| finds(it))).map(Advice::Escaped)
        };
        let nearest = || {
            let mut tries = respellings(missed, scopes).into_iter();
            tries.find(|piece| finds(&format!("{start}{piece}"))).map(Advice::Nearest)
        };
        Some(Shortfall {
            reached: (at > 0).then(|| (start.to_owned(), reached.len())),
            missed: missed.to_owned(),
            is_xpath,
            advice: between.or_else(escaped).or_else(nearest),
        })
    }

    /// Makes it that of a field, whose selector starts at the `count` matches of `query`.
    pub(super) fn of_field(mut self, query: &str, count: usize) -> Shortfall {
        if self.reached.is_none() {
            let joint = if self.is_xpath { "/" } else { " " };
            self.missed.insert_str(0, joint);
            self.reached = Some((query.to_owned(), count));
        }
        self
    }

    /// Whether it says more than that nothing was found.
    pub(crate) fn is_telling(&self) -> bool {
        self.reached.is_some() || self.advice.is_some()
    }

    /// What may have been meant, in words.
    fn advice(&self) -> Option<String> {
        Some(match self.advice.as_ref()? {
            Advice::Nearest(piece) => format!("the nearest is `{}`", bare(piece, self.is_xpath)),
            Advice::Escaped(mended) => {
                format!("a colon or a dot in a name needs a backslash: write `{mended}`")
            }
            Advice::Between { name, is_implied, mended } => {
                let cause =
                    if *is_implied { ", which the parser adds as a browser does" } else { "" };
                format!("a `{name}` stands between{cause}: write `{mended}`")
            }
        })
    }
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let piece = bare(&self.missed, self.is_xpath);
        let joint = &self.missed[..self.missed.len() - piece.len()];
        let relation = match joint.trim() {
            _ if joint.is_empty() => "is also",
            "" | "//" => "holds",
            ">" => "has the child",
            "+" | "~" => "is followed by",
            _ => "has",
        };
        match &self.reached {
            Some((start, count)) => {
                write!(f, "`{start}` finds {count}, and none {relation} `{piece}`")?
            }
            None => write!(f, "there is no `{piece}`")?,
        }
        self.advice().map_or(Ok(()), |advice| write!(f, "; {advice}"))
    }
}

/// A piece without the combinator that leads to it.
fn bare(piece: &str, is_xpath: bool) -> &str {
    let joints = if is_xpath { "/ \t\n" } else { ">+~ \t\n" };
    piece.trim_start_matches(|each| joints.contains(each))
}

/// Where each step, predicate or simple selector ends, in the first of a list of selectors.
fn ends_of_pieces(text: &str, is_xpath: bool) -> Vec<usize> {
    let (starters, joints, lists): (&[u8], &[u8], _) = match is_xpath {
        true => (b"/[", b"/", b'|'),
        false => (b".#[: \t\n>+~", b" \t\n>+~", b','),
    };
    let mut ends = Vec::new();
    for (at, byte) in outside_brackets(text).filter(|&(at, _)| at > 0) {
        let before = text.as_bytes()[at - 1];
        if (byte == lists || starters.contains(&byte)) && !joints.contains(&before) {
            ends.push(at);
        }
        if byte == lists {
            return ends;
        }
    }
    ends.push(text.len());
    ends
}

/// A child of one of the parents through which a step to children succeeds, with the step to it. It
/// is one that nobody wrote, or a group of rows.
fn between<'a>(
    parents: &[Node<'a>],
    missed: &str,
    is_xpath: bool,
    succeeds: impl Fn(&str) -> bool,
) -> Option<(Node<'a>, String)> {
    let is_unnoticed = |node: &Node<'_>| node.is_implied() || node.rule() == Some(Rule::Section);
    let mut names = IndexSet::new();
    let children = parents.iter().flat_map(|parent| parent.children()).filter(is_unnoticed);
    children.filter(|child| names.insert(child.name())).take(MOST_TRIES).find_map(|child| {
        let step = match (is_xpath, missed.trim_start().as_bytes().first()?) {
            (true, b'/') => format!("/{}", child.name()?),
            (true, _) => format!("{}/", child.name()?),
            (false, b'>') if missed.starts_with('>') => format!("> {} ", child.name()?),
            (false, b'>') => format!(" > {}", child.name()?),
            _ => return None,
        };
        succeeds(&step).then_some((child, step))
    })
}

/// The piece with one of its words changed to a like one of the document's, the likest first.
fn respellings(piece: &str, scopes: &[Node<'_>]) -> Vec<String> {
    let outermost = scopes.iter().take(MOST_TRIES).flat_map(|&scope| texts_in(scope));
    let known: IndexSet<&str> = outermost.flat_map(|text| text.split(is_between_words)).collect();
    let mut tries = Vec::new();
    let words = piece.split(is_between_words).filter(|word| (3..=64).contains(&word.len()));
    for word in words.take(MOST_TRIES) {
        let (lower, most) = (word.to_lowercase(), word.len().div_ceil(4));
        let start = word.as_ptr().addr() - piece.as_ptr().addr();
        for other in known.iter().filter(|other| other.len().abs_diff(word.len()) <= most) {
            let distance = strsim::osa_distance(&lower, &other.to_lowercase());
            if distance <= most && word != *other {
                tries.push((
                    distance,
                    [&piece[..start], other, &piece[start + word.len()..]].concat(),
                ));
            }
        }
    }
    tries.sort_by_key(|&(distance, _)| distance);
    tries.into_iter().take(MOST_TRIES).map(|(_, piece)| piece).collect()
}
