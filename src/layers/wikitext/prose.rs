//! A tree as running text.

use std::ops::Range;

use super::expand::{Piece, expand};
use super::kind::Kind;
use super::node::{Children, Node};
use super::scan::find_any;
use super::tags::{self, Display};
use super::typesetter::{Gap, Typesetter};
use super::variants::Conversion;

impl Node<'_> {
    /// The running text of this node, without markup.
    ///
    /// Links give their labels, entities their characters, and formulas their TeX. A template gives
    /// what the table says, if anything: see [`Dialect::templates`](super::Dialect::templates).
    /// References, tables, files, categories and comments are left out, and so is a heading with
    /// nothing under it. A blank line separates paragraphs and headings, and each list item has a
    /// line of its own.
    pub fn prose(self) -> String {
        let mut prose = Prose {
            source: self.page().source,
            out: Typesetter::with_capacity(self.span().len() / 2),
            tasks: Vec::new(),
            literal: 0,
            conversion: None,
        };
        // What is left out of a page still has prose when it is asked for by itself.
        match self.kind() {
            Kind::Text | Kind::Entity | Kind::Link | Kind::Template | Kind::ParserFunction => {
                prose.enter(self);
            }
            _ => prose.descend(self, Exit::Inline),
        }
        prose.run();
        prose.out.finish()
    }
}

/// What the end of a node does.
#[derive(Clone, Copy)]
enum Exit {
    Inline,
    Literal,
    Script,
    Block,
    Heading,
    Verbatim,
    Table,
}

enum Task<'a> {
    Nodes(Children<'a>, Exit),
    /// What a template says beside its parameters.
    Text(&'a str),
}

struct Prose<'a> {
    source: &'a str,
    out: Typesetter,
    /// What is still to be written, the next last.
    tasks: Vec<Task<'a>>,
    /// How many open tags hold no language variants.
    literal: usize,
    /// The last set of variants that was met.
    conversion: Option<Conversion>,
}

impl<'a> Prose<'a> {
    fn run(&mut self) {
        while let Some(task) = self.tasks.last_mut() {
            match task {
                Task::Nodes(children, exit) => match (children.next(), *exit) {
                    (Some(child), _) => {
                        self.enter(child);
                        continue;
                    }
                    (None, exit) => self.leave(exit),
                },
                Task::Text(text) => self.out.words(text),
            }
            self.tasks.pop();
        }
    }

    fn descend(&mut self, node: Node<'a>, exit: Exit) {
        self.tasks.push(Task::Nodes(Children::of(node), exit));
    }

    fn enter(&mut self, node: Node<'a>) {
        let kind = node.kind();
        if kind == Kind::Text {
            return self.text(node.span());
        }
        self.out.line_is_blank = false;
        if self.conversion.as_ref().is_some_and(|it| it.hides(node.span().start)) {
            return;
        }
        match kind {
            Kind::Entity => self.out.words(&tags::decode(node.source()).unwrap_or_default()),
            Kind::Link if node.content().trim_ascii().is_empty() => self.title(node),
            Kind::ExternalLink if !node.source().starts_with('[') => self.out.words(node.source()),
            Kind::Link | Kind::Bold | Kind::Italic => self.descend(node, Exit::Inline),
            Kind::ExternalLink if !node.content().is_empty() => self.descend(node, Exit::Inline),
            Kind::Template | Kind::ParserFunction => self.template(node),
            Kind::Heading(level) => {
                self.out.open_heading(level);
                self.descend(node, Exit::Heading);
            }
            Kind::Rule => self.out.separate(Gap::Paragraph),
            Kind::List(_) | Kind::Item | Kind::Term | Kind::Definition => self.block(node),
            Kind::Row | Kind::Cell | Kind::HeaderCell | Kind::Caption => self.block(node),
            Kind::Table => self.table(node),
            Kind::Tag => self.tag(node),
            Kind::Target | Kind::Name | Kind::Attributes => {}
            _ => self.out.elided = true,
        }
    }

    fn leave(&mut self, exit: Exit) {
        match exit {
            Exit::Inline => {}
            Exit::Literal => self.literal -= 1,
            Exit::Script => self.out.script = Some(' '),
            Exit::Block => self.out.separate(Gap::Line),
            Exit::Heading => self.out.close_heading(),
            Exit::Verbatim => {
                self.out.verbatim -= 1;
                self.out.separate(Gap::Line);
            }
            Exit::Table => self.out.in_table = false,
        }
    }

    /// Writes a run of the source, with one variant of each conversion in it.
    fn text(&mut self, Range { mut start, end }: Range<usize>) {
        while start < end {
            if let Some(Conversion { whole, shown }) = self.conversion.clone()
                && whole.contains(&start)
            {
                self.out.lines(
                    self.source.get(start.max(shown.start)..end.min(shown.end)).unwrap_or_default(),
                );
                start = whole.end;
            } else if let Some(next) = self.next_conversion(start, end) {
                self.out.lines(&self.source[start..next.whole.start]);
                (start, self.conversion) = (next.whole.start, Some(next));
            } else {
                return self.out.lines(&self.source[start..end]);
            }
        }
    }

    fn next_conversion(&self, start: usize, end: usize) -> Option<Conversion> {
        if self.literal + self.out.verbatim > 0 {
            return None;
        }
        let bytes = self.source.as_bytes();
        let brace_after =
            |&at: &usize| Some(find_any(bytes, at + 1, end, *b"{")).filter(|&at| at < end);
        let braces = std::iter::successors(brace_after(&start), brace_after);
        braces
            .filter(|&at| bytes[at - 1] == b'-')
            .find_map(|at| Conversion::at(self.source, at - 1))
    }

    fn template(&mut self, call: Node<'a>) {
        let Some(pieces) = expand(call) else { return self.out.elided = true };
        // `3{{frac|1|2}}` is not `31/2`.
        self.out.script.get_or_insert(' ');
        self.tasks.extend(pieces.into_iter().rev().map(|piece| match piece {
            Piece::Text(text) => Task::Text(text),
            Piece::Value(nodes) => Task::Nodes(nodes, Exit::Inline),
        }));
    }

    fn block(&mut self, node: Node<'a>) {
        self.out.separate(Gap::Line);
        self.descend(node, Exit::Block);
    }

    fn table(&mut self, node: Node<'a>) {
        self.out.separate(Gap::Paragraph);
        if !node.is_closed() {
            self.out.in_table = true;
            self.descend(node, Exit::Table);
        }
    }

    fn tag(&mut self, node: Node<'a>) {
        let Some(tag) = node.tag() else { return };
        match tag.display() {
            Display::Inline if is_hidden(node) => {}
            Display::Inline => self.descend(node, Exit::Inline),
            Display::Literal => {
                self.literal += 1;
                self.descend(node, Exit::Literal);
            }
            Display::Formula => self.out.formula(node.content()),
            Display::Script(mark) => {
                self.out.script = Some(mark);
                self.descend(node, Exit::Script);
            }
            Display::Block => self.block(node),
            Display::Table => self.table(node),
            Display::Verbatim => {
                self.out.separate(Gap::Line);
                self.out.verbatim += 1;
                self.descend(node, Exit::Verbatim);
            }
            Display::Hidden => self.out.elided = true,
        }
    }

    /// A link without a label shows its target, less the colon of `[[:Category:Tea]]`.
    fn title(&mut self, link: Node<'a>) {
        let parts = link.children().take(1).flat_map(Node::children);
        for (index, part) in parts.enumerate() {
            match part.kind() {
                Kind::Text if index == 0 => {
                    self.out.words(part.source().trim_ascii_start().trim_start_matches(':'));
                }
                Kind::Text | Kind::Entity => self.enter(part),
                _ => {}
            }
        }
    }
}

/// Whether its style hides a tag, as it does the key that a number is sorted by.
fn is_hidden(tag: Node<'_>) -> bool {
    let declarations = tag.attribute("style").into_iter().flat_map(|style| style.split(';'));
    let mut pairs = declarations.filter_map(|declaration| declaration.split_once(':'));
    let is = |text: &str, word| text.trim().eq_ignore_ascii_case(word);
    let hides = |(name, value): (&str, &str)| {
        is(name, "display") && is(value.split('!').next().unwrap_or(value), "none")
    };
    tag.is_closed() && pairs.any(hides)
}
