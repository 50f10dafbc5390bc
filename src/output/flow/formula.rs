//! A formula as one line of text.

use super::look::Look;
use super::style::Is;
use super::tex::{Tex, is_prose};
use crate::dtd::display::Display;
use crate::dtd::{Kind, Syntax};
use crate::tree::Node;

/// What is still to be written.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Node(Node<'a>),
    /// A node, in brackets unless it is one name or number.
    Operand(Node<'a>),
    Sign(&'a str),
    /// The end of a part that no letter or digit may join: `1/2 x` is not `1/2x`.
    Edge,
}

/// The TeX of a whole formula, if its author gave that.
pub(super) fn whole_tex<'a>(look: &Look<'a>) -> Option<Tex<'a>> {
    let own = source(look).filter(|source| look.display != Display::Formula || !is_prose(source));
    let is_script = look.node.kind() == Some(Kind::Script);
    let own = own.filter(|_| !is_script && !look.style.has(Is::Rendering));
    let mut tex = own.map(|source| Tex::new(source, false)).or_else(|| look.attached_tex())?;
    tex.is_displayed |= look.is_block || has_block_of_its_own(look.node);
    Some(tex)
}

/// Outside HTML, a formula is displayed by a block such as `disp-formula` around it.
fn has_block_of_its_own(formula: Node<'_>) -> bool {
    let is_html = formula.document.dtd().syntax() == Syntax::Html;
    formula.parent().filter(|_| !is_html).is_some_and(|parent| {
        let Look { kind, is_block, .. } = Look::of(parent);
        let mut beside = formula.previous_sibling().into_iter().chain(formula.next_sibling());
        is_block && kind == Kind::Composite && !beside.any(Node::is_words)
    })
}

/// Its TeX, or else its `alttext`, or else its structure in the notation of a calculator.
pub(super) fn text(formula: Node<'_>) -> String {
    let (mut line, mut pieces) = (Line::default(), vec![Piece::Node(formula)]);
    while let Some(piece) = pieces.pop() {
        let first = pieces.len();
        match piece {
            Piece::Sign(sign) => line.text.push_str(sign),
            Piece::Edge => line.is_at_edge = true,
            Piece::Operand(node) if is_atom(node) => pieces.push(Piece::Node(node)),
            Piece::Operand(node) => {
                pieces.extend([Piece::Sign("("), Piece::Node(node), Piece::Sign(")")]);
            }
            Piece::Node(node) => {
                let look = Look::of(node);
                match node.value().or_else(|| source(&look)) {
                    Some(token) => line.push_token(token),
                    None if look.display == Display::Tex && node == formula => {
                        line.push_token(&node.text());
                    }
                    None if is_left_out(&look) && node != formula => {}
                    None => spell_out(&look, &mut pieces),
                }
            }
        }
        pieces[first..].reverse();
    }
    line.text
}

/// The one child of a set of alternatives that shows, and its text if that is TeX.
pub(super) fn choose<'a>(alternatives: Node<'a>) -> Option<(Node<'a>, Option<&'a str>)> {
    let looks = alternatives.content().filter(|node| node.is_element()).map(Look::of);
    let with_tex = looks.clone().find_map(|look| Some((look.node, Some(tex(&look)?))));
    let shown = looks.filter(|look| !is_left_out(look));
    let is_text = |look: &Look<'_>| look.display == Display::Formula || look.kind == Kind::Table;
    let first = || shown.clone().find(is_text).or_else(|| shown.clone().next());
    with_tex.or_else(|| Some((first()?.node, None)))
}

fn is_left_out(look: &Look<'_>) -> bool {
    look.display == Display::None || look.node.hides_content(look.kind)
}

/// The text that the author gave for the whole of it.
fn source<'a>(look: &Look<'a>) -> Option<&'a str> {
    match look.display {
        Display::Tex => tex(look),
        Display::Alternatives => choose(look.node)?.1,
        Display::Formula => {
            let is_choice = |node: &Node<'_>| Look::of(*node).display == Display::Alternatives;
            let holder = look.node.only_content().filter(is_choice).unwrap_or(look.node);
            let alt = look.node.attribute("alttext").filter(|text| !text.trim().is_empty());
            choose(holder).and_then(|(_, tex)| tex).or(alt)
        }
        _ => None,
    }
}

fn tex<'a>(look: &Look<'a>) -> Option<&'a str> {
    if look.display != Display::Tex {
        return None;
    }
    let is_tex = match look.node.attribute("encoding") {
        Some(encoding) => encoding.trim().to_ascii_lowercase().ends_with("tex"),
        None => look.kind != Kind::Metadata,
    };
    let text = look.node.only_content().filter(|_| is_tex)?.value()?;
    // Publishers wrap each formula in a document of its own.
    let body = text.split_once("\\begin{document}").map(|(_, rest)| {
        let body = rest.split("\\end{document}").next().unwrap_or_default().trim();
        let unwrapped = |mark| body.strip_prefix(mark)?.strip_suffix(mark);
        unwrapped("$$").or_else(|| unwrapped("$")).unwrap_or(body)
    });
    Some(body.unwrap_or(text))
}

/// Adds an element's pieces, the first first.
fn spell_out<'a>(look: &Look<'a>, pieces: &mut Vec<Piece<'a>>) {
    use Piece::{Edge, Operand, Sign};
    let node = look.node;
    let parts: Vec<Node<'a>> =
        node.content().filter(|&part| !is_left_out(&Look::of(part))).collect();
    let mut list = |open, separator, close| {
        pieces.push(Sign(open));
        for (place, &part) in parts.iter().enumerate() {
            pieces.extend([Sign(if place == 0 { "" } else { separator }), Piece::Node(part)]);
        }
        pieces.push(Sign(close));
    };
    match (look.display, &parts[..]) {
        (Display::Fraction, &[above, below]) => {
            // With no line, it is a binomial coefficient.
            let has_no_line = node.attribute("linethickness").is_some_and(|thickness| {
                thickness.trim_end_matches(char::is_alphabetic).parse() == Ok(0.0)
            });
            let sign = Sign(if has_no_line { "; " } else { "/" });
            pieces.extend([Edge, Operand(above), sign, Operand(below), Edge]);
        }
        (Display::Power, &[base, power]) => {
            pieces.extend([Operand(base), Sign("^"), Operand(power), Edge]);
        }
        (Display::Scripts, [base, scripts @ ..]) => {
            pieces.push(Operand(*base));
            for (&script, sign) in scripts.iter().zip(["_", "^"].into_iter().cycle()) {
                if !script.is_element() || script.first_child().is_some() {
                    pieces.extend([Sign(sign), Operand(script)]);
                }
            }
            pieces.push(Edge);
        }
        (Display::Root, &[base, index]) => {
            pieces.extend([Edge, Operand(base), Sign("^(1/"), Operand(index), Sign(")")]);
        }
        (Display::SquareRoot, &[only]) => pieces.extend([Sign("√"), Operand(only), Edge]),
        (Display::SquareRoot, _) => list("√(", "", ")"),
        (Display::Fenced, _) => {
            let given = |name, default| node.attribute(name).unwrap_or(default).trim();
            let separator = match given("separators", ",") {
                "" => "",
                given if given.starts_with(';') => "; ",
                _ => ", ",
            };
            list(given("open", "("), separator, given("close", ")"));
        }
        (Display::Matrix, _) => list("", "; ", ""),
        // Cells that align the sides of an equation are no list.
        (Display::MatrixRow, [_, rest @ ..])
            if rest.iter().any(|&cell| starts_with_relation(cell)) =>
        {
            list("", "", "");
        }
        (Display::MatrixRow, _) => list("", ", ", ""),
        (Display::Alternatives, _) => pieces.extend(choose(node).map(|(one, _)| Piece::Node(one))),
        (Display::Box, []) => pieces.push(Sign(" ")),
        _ => list("", "", ""),
    }
}

fn starts_with_relation(cell: Node<'_>) -> bool {
    let first = cell.descendants().take(8).find(|node| node.is_words()).and_then(Node::value);
    first
        .is_some_and(|text| text.trim_start().starts_with(['=', '<', '>', '≤', '≥', '≈', '≠', '≡']))
}

/// Whether it is one name or number, or has brackets of its own.
fn is_atom(node: Node<'_>) -> bool {
    let is_wrapper = |node: &Node<'_>| Look::of(*node).display == Display::Normal;
    let inner = |node: &Node<'_>| is_wrapper(node) && node.only_content().is_some();
    let wrapped = std::iter::successors(Some(node), |&node| node.only_content());
    let Some(core) = wrapped.into_iter().find(|node| !inner(node)) else { return true };
    if !is_wrapper(&core) {
        return Look::of(core).display == Display::Fenced;
    }
    let signs =
        || core.content().map(|part| part.only_content().and_then(Node::value).map(str::trim));
    let is_bracket = |sign: &Option<&str>| matches!(sign, Some("(" | ")"));
    let is_bracketed = signs().next() == Some(Some("("))
        && signs().last() == Some(Some(")"))
        && signs().filter(is_bracket).count() == 2;
    core.first_child().is_none() || is_bracketed
}

#[derive(Default)]
struct Line {
    text: String,
    /// Whether the next letter or digit must not join the last.
    is_at_edge: bool,
}

impl Line {
    fn push_token(&mut self, token: &str) {
        let token = token.trim_ascii();
        // Function application, and the invisible times, separator and plus.
        if token.chars().all(|each| matches!(each, '\u{2061}'..='\u{2064}')) {
            return;
        }
        let is_word = token.chars().nth(1).is_some() && token.starts_with(char::is_alphabetic);
        let must_part = std::mem::replace(&mut self.is_at_edge, is_word) || is_word;
        let both = |is: fn(char) -> bool| self.text.ends_with(is) && token.starts_with(is);
        if both(char::is_numeric) || (must_part && both(char::is_alphanumeric)) {
            self.text.push(' ');
        }
        for (place, word) in token.split_ascii_whitespace().enumerate() {
            self.text.extend([if place == 0 { "" } else { " " }, word]);
        }
    }
}
