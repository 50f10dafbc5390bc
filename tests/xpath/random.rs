//! Seeded random expressions and documents.
//!
//! They avoid what the oracles get wrong, which `expressions.rs` tests instead: axes other than
//! `parent` from an attribute, numbers with exponents, and fractions written as strings.

use crate::soup::Random;

const AXES: &[&str] = &[
    "",
    "",
    "self::",
    "parent::",
    "descendant::",
    "descendant-or-self::",
    "ancestor::",
    "ancestor-or-self::",
    "following-sibling::",
    "preceding-sibling::",
    "following::",
    "preceding::",
];

pub struct Writer {
    pub random: Random,
    pub elements: &'static [&'static str],
    pub attributes: &'static [&'static str],
    /// Whether the documents are so small that an oracle can take time in their cube.
    pub is_free: bool,
}

impl Writer {
    pub fn expression(&mut self) -> String {
        match self.random.below(6) {
            0 => self.string(2),
            1 => self.number(2),
            2 => self.boolean(2),
            _ => self.nodes(2),
        }
    }

    /// Picks a form, and fills in each of its `%` marks. At depth 0 it picks a leaf.
    fn fill(&mut self, depth: usize, leaves: &[&str], forms: &[&str]) -> String {
        let is_leaf = depth == 0 || self.random.below(4) == 0;
        let mut pieces = self.random.pick(if is_leaf { leaves } else { forms }).split('%');
        let (mut text, inner) = (pieces.next().unwrap().to_owned(), depth.saturating_sub(1));
        for piece in pieces {
            text += &match (&piece[..1], self.random.below(4)) {
                ("L", _) | ("X", 0) => self.nodes(inner),
                ("S", _) | ("X", 1) => self.string(inner),
                ("N", _) | ("X", 2) => self.number(inner),
                ("B" | "X", _) => self.boolean(inner),
                ("P", _) => self.path(depth),
                ("Q", _) => self.predicate(inner),
                ("A", _) => self.random.pick(self.attributes).to_owned(),
                _ => self.random.pick(&["=", "=", "!=", "<", "<=", ">", ">="]).to_owned(),
            };
            text += &piece[1..];
        }
        text
    }

    fn nodes(&mut self, depth: usize) -> String {
        let forms = ["%P", "%P", "%P/@%A", "%P/@%A/..", "(%P | %P)", "(%P)[%Q]", "(%P | %P)/*"];
        self.fill(depth, &["%P", "%P", "@%A", "."], &forms)
    }

    fn path(&mut self, depth: usize) -> String {
        let starts: &[&str] = match (depth, self.is_free) {
            (2, _) => &["//"],
            (_, true) => &["", "", "", "//", ".//"],
            (_, false) => &[""],
        };
        let mut text = self.random.pick(starts).to_owned();
        for place in 0..=self.random.below(3) {
            if place > 0 {
                text += self.random.pick(if self.is_free { &["/", "/", "//"] } else { &["/"] });
            }
            let is_first_of_all = place == 0 && depth == 2;
            let axes = match self.is_free {
                true => AXES,
                false if is_first_of_all => &AXES[..1],
                false => &AXES[..10],
            };
            text += self.random.pick(axes);
            text += match self.random.below(8) {
                0..=2 if self.is_free || !is_first_of_all => "*",
                3 => self.random.pick(&["node()", "text()", "comment()"]),
                _ => self.random.pick(self.elements),
            };
            while self.random.below(3) == 0 {
                text += &format!("[{}]", self.predicate(depth.saturating_sub(1)));
                if depth == 0 {
                    break;
                }
            }
        }
        text
    }

    fn predicate(&mut self, depth: usize) -> String {
        let leaves = ["1", "2", "last()", "last() - 1", "position() %C 2", "@%A"];
        self.fill(depth, &leaves, &["%B", "%B", "%L", "%X", "position() %C %N", "%B or last() = 2"])
    }

    fn boolean(&mut self, depth: usize) -> String {
        let forms = [
            "(%X %C %X)",
            "(%L %C %X)",
            "(%L %C %L)",
            "(%X and %X)",
            "(%X or %X)",
            "not(%X)",
            "contains(%L, %S)",
            "starts-with(%S, %S)",
        ];
        self.fill(depth, &["true()", "false()", "boolean(%P)", "lang('en')"], &forms)
    }

    fn number(&mut self, depth: usize) -> String {
        let forms = [
            "count(%L)",
            "sum(%L)",
            "number(%X)",
            "string-length(%L)",
            "(%N + %X * %N)",
            "(%N - %N div %N)",
            "(%N mod %N)",
            "round(%N)",
            "floor(%N)",
            "ceiling(-%N)",
        ];
        self.fill(depth, &["0", "1", "2", "1.5", "count(%P)"], &forms)
    }

    fn string(&mut self, depth: usize) -> String {
        let forms = [
            "string(%L)",
            "local-name(%L)",
            "namespace-uri(%L)",
            "normalize-space(%L)",
            "concat(%S, %B, count(%L))",
            "substring(%S, %N)",
            "substring(%L, %N, %N)",
            "substring-before(%L, %S)",
            "substring-after(%L, %S)",
            "translate(%L, %S, %S)",
        ];
        self.fill(depth, &["''", "'x'", "'1'", "' '", "'a'", "string(%P)"], &forms)
    }
}

/// With `p` bound to `urn:p`, in one way or another.
pub fn document(random: &mut Random) -> String {
    const NAMES: &[&str] = &["a", "a", "b", "b", "c", "p:a", "q:b"];
    const ATTRIBUTES: &[&str] =
        &["", "", " k='1'", " k='2' l='x'", " l='1.5'", " p:k='x'", " xml:lang='en-GB'"];
    let mut text = "<r xmlns:p='urn:p' xmlns:q='urn:p'>".to_owned();
    let mut open = vec!["r"];
    for _ in 0..70 {
        match random.below(10) {
            0..=3 => {
                open.push(random.pick(NAMES));
                text += &format!("<{}{}>", open[open.len() - 1], random.pick(ATTRIBUTES));
            }
            4..=7 if open.len() > 1 => text += &format!("</{}>", open.pop().unwrap()),
            _ => text += random.pick(&["1", "2", "x", " ", "é ", "<!--1-->", "<?a x?>"]),
        }
    }
    text + &open.iter().rev().map(|name| format!("</{name}>")).collect::<String>()
}
