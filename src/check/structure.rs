//! The `content` and `parents` columns.

use std::collections::HashSet;

use super::placement::{Element, Placement, Standing, stands_for_code};
use super::prefixes;
use super::report::{LISTED, Report, alternatives, nearest_name, tag, tag_of};
use crate::base::diagnostic::{Code, table as codes};
use crate::dtd::Syntax;
use crate::dtd::matcher::{Exceptions, Matcher, Progress, Symbol};
use crate::dtd::model::{Declared, Term};
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::Table;
use crate::tree::{Document, Edge, Node, NodeType};

/// An open element.
#[derive(Clone, Copy)]
struct Open<'a> {
    element: Element<'a>,
    /// The open element whose model its children follow: itself, unless it is transparent.
    holder: usize,
    /// The open element that is its children's parent, wrappers aside. `None` takes any child.
    parent: Option<usize>,
    progress: Progress,
    /// Its content has a fault already, or a stand-in for more, so what it lacks goes unsaid.
    may_lack: bool,
    /// A template's code stands in it, so its children may be those of several branches.
    has_code: bool,
}

/// What is wrong with a child's place.
type Breach = (Code, String);

pub(super) struct StructureCheck<'a> {
    document: &'a Document,
    table: &'a Table,
    matcher: Matcher,
    exceptions: Exceptions,
    placement: Placement<'a>,
    open: Vec<Open<'a>>,
    /// Where the nodes start that the parser has called out of place.
    reported: HashSet<u64>,
    /// The starts of names for all of which the table claims to have rows.
    prefixes: &'a [String],
}

impl<'a> StructureCheck<'a> {
    pub fn new(document: &'a Document, prefixes: &'a [String]) -> StructureCheck<'a> {
        let (dtd, repairs) = (document.dtd(), document.store.diagnostics_with_explanations());
        let misplaced = repairs.filter(|repair| repair.code().places_node());
        StructureCheck {
            document,
            table: dtd.table(),
            matcher: Matcher::new(dtd),
            exceptions: Exceptions::default(),
            placement: Placement::new(dtd.table()),
            open: Vec::new(),
            reported: misplaced.map(|repair| repair.span().start()).collect(),
            prefixes,
        }
    }

    pub fn visit(&mut self, edge: Edge<'a>, report: &mut Report<'_>) {
        match edge {
            Edge::Enter(node) => match self.placement.element(node, &mut self.matcher.symbols) {
                Some(element) => self.enter(element, report),
                None => self.leaf(node, report),
            },
            Edge::Leave(node) if node.is_element() => self.leave(report),
            Edge::Leave(_) => {}
        }
    }

    /// Whether an element could come next. It is not taken.
    pub fn admits(&mut self, node: Node<'a>) -> bool {
        let Some(child) = self.placement.element(node, &mut self.matcher.symbols) else {
            return false;
        };
        match self.open.last() {
            Some(&around) => {
                self.undoing(|check| check.check_place(child, around, false)).is_none()
            }
            None => self.check_root(child).is_none(),
        }
    }

    /// Runs `trial`, and then takes back the children that it gave to the open element.
    pub fn undoing<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.open.last().map(|around| (around.holder, self.open[around.holder]));
        let result = trial(self);
        before.into_iter().for_each(|(holder, open)| self.open[holder] = open);
        result
    }

    /// Whether the open element has all the content that it needs.
    pub fn may_end(&self) -> bool {
        self.open.last().is_some_and(|open| open.may_lack || self.matcher.may_end(open.progress))
    }

    fn enter(&mut self, element: Element<'a>, report: &mut Report<'_>) {
        self.note_code(element.node);
        let is_unknown = self.check_name(element, report);
        let breach = match self.open.last() {
            Some(&around) => self.check_place(element, around, is_unknown),
            None => self.check_root(element),
        };
        let is_in_place = breach.is_none();
        self.report_place(breach, element.node, report);

        let (here, around) = (self.open.len(), self.open.last());
        let mut open = Open {
            element,
            holder: here,
            parent: Some(here),
            progress: Progress::ANY,
            may_lack: false,
            has_code: false,
        };
        match (element.row, around) {
            (_, Some(around)) if element.is_transparent() && is_in_place => {
                open.holder = around.holder;
                open.parent = if element.is_wrapper() { around.parent } else { open.parent };
            }
            // What is in it would have been judged by a model that is not known.
            _ if element.is_transparent() || is_unknown => open.parent = None,
            (Some((id, _)), _) => open.progress = self.matcher.start(id),
            (None, _) => {}
        }
        if let Some((id, _)) = element.row {
            self.exceptions.open(id, &mut self.matcher.symbols);
        }
        self.open.push(open);
    }

    fn leave(&mut self, report: &mut Report<'_>) {
        let Some(Open { element, progress, may_lack, .. }) = self.open.pop() else { return };
        if let Some((id, _)) = element.row {
            self.exceptions.close(id);
        }
        if progress == Progress::ABANDONED {
            let name = tag_of(element.node);
            let message = format!("the model of {name} costs too much to follow to the end");
            report.node(codes::MODEL_TOO_COMPLEX, element.node, message);
        } else if element.declares(&Declared::Empty) && self.hides_content(element.node) {
            let message = format!("{} must be empty", tag_of(element.node));
            report.node(codes::TEXT_NOT_ALLOWED, element.node, message);
        } else if !may_lack && !self.matcher.may_end(progress) && !element.node.is_template() {
            let wanted = match self.matcher.required(progress) {
                Some(symbol) => self.describe(symbol),
                None => self.expected(progress),
            };
            let message = format!("{} ends without {wanted}", tag_of(element.node));
            report.node(codes::MISSING_CONTENT, element.node, message);
        }
    }

    /// Whether an XML element holds markup that left no node: an empty entity or CDATA section.
    fn hides_content(&self, element: Node<'_>) -> bool {
        let before_end = || element.source()?.rsplit_once("</").map(|(before, _)| before);
        self.table.syntax == Syntax::Xml
            && element.first_child().is_none()
            && before_end().is_some_and(|text| text.ends_with(';') || text.ends_with("]]>"))
    }

    fn note_code(&mut self, node: Node<'_>) {
        if let Some(around) = self.open.last().filter(|_| stands_for_code(node)) {
            let holder = around.holder;
            (self.open[holder].has_code, self.open[holder].may_lack) = (true, true);
        }
    }

    /// Text, a comment, an instruction or code.
    fn leaf(&mut self, node: Node<'a>, report: &mut Report<'_>) {
        self.note_code(node);
        let Some(&Open { element, holder, .. }) = self.open.last() else { return };
        let is_text = node.node_type() == NodeType::Text;
        let is_blank = node.value().is_none_or(|text| text.trim_ascii().is_empty());
        let is_raw = self.document.scripting && element.node.rule() == Some(Rule::ScriptFallback);
        let breach = if element.declares(&Declared::Empty) {
            let message = format!("{} must be empty", tag_of(element.node));
            Some((codes::TEXT_NOT_ALLOWED, message))
        } else if is_text && !is_blank && !is_raw && !self.step(holder, Symbol::TEXT) {
            Some((codes::TEXT_NOT_ALLOWED, self.refuse(holder, "text")))
        } else {
            None
        };
        self.report_place(breach, node, report);
    }

    fn report_place(&self, breach: Option<Breach>, node: Node<'_>, report: &mut Report<'_>) {
        if let Some((code, message)) = breach
            && !node.is_implied()
            && !node.span().is_some_and(|span| self.reported.contains(&span.start()))
        {
            report.node(code, node, message);
        }
    }

    /// Reports an obsolete or unknown element, and tells whether the table should have known it.
    fn check_name(&self, element: Element<'_>, report: &mut Report<'_>) -> bool {
        let node = element.node;
        if element.row.is_some_and(|(_, row)| row.facts.has(Facts::OBSOLETE)) && !node.is_implied()
        {
            report.node(codes::OBSOLETE_ELEMENT, node, format!("{} is obsolete", tag_of(node)));
        }
        if node.traits().is_some_and(|own| own.facts.has(Facts::NAMED_BY_CODE)) {
            return true;
        }
        if prefixes::lacks_row(self.prefixes, element, report) {
            return true;
        }
        if element.standing != Standing::Undeclared || !self.table.is_complete {
            return false;
        }
        // SVG and MathML have room for other vocabularies: under a prefix, or in `any` content.
        let is_invited = element.is_foreign()
            && (node.name().is_some_and(|name| name.contains(':'))
                || self.open.last().is_some_and(|around| {
                    around.element.is_foreign()
                        && self.open[around.holder].progress == Progress::ANY
                }));
        if report.has_whole_dtd() && !is_invited {
            let names =
                self.table.rows.iter().filter(|row| row.name.contains(' ') == element.is_foreign());
            let near =
                nearest_name(node.name().unwrap_or_default(), names.map(|row| row.split_name().1));
            let message = format!("the table has no row for {}{near}", tag_of(node));
            report.node(codes::UNKNOWN_ELEMENT, node, message);
        }
        true
    }

    fn check_root(&self, element: Element<'_>) -> Option<Breach> {
        let root = self.table.root.as_deref().filter(|_| self.table.syntax == Syntax::Xml)?;
        (element.node.name() != Some(root)).then(|| {
            let message = format!("the root is {}, not {}", tag_of(element.node), tag(root));
            (codes::WRONG_ROOT, message)
        })
    }

    /// Moves the content around `child` past it.
    fn check_place(
        &mut self,
        child: Element<'a>,
        around: Open<'a>,
        is_unknown: bool,
    ) -> Option<Breach> {
        let is_taken = self.take(child, around.holder, is_unknown);
        let symbols = &mut self.matcher.symbols;
        if let Some(parent) = around.parent.map(|place| self.open[place].element)
            && !self.placement.may_hold(parent, child, symbols)
            && !self.placement.may_hold(around.element, child, symbols)
        {
            self.open[around.holder].may_lack = true;
            let listed = child.row.iter().flat_map(|(_, row)| row.parents.iter());
            let listed = alternatives(listed.map(|name| tag(name)));
            let (name, parent) = (tag_of(child.node), tag_of(parent.node));
            return Some((
                codes::WRONG_PARENT,
                format!("{name} belongs in {listed}, not in {parent}"),
            ));
        }
        let message = match self.exceptions.excluder(child.symbol, symbols) {
            Some(row) => {
                let excluder = tag(&self.table.row(row).name);
                format!("{} cannot stand anywhere inside {excluder}", tag_of(child.node))
            }
            None if is_taken => return None,
            None => self.refuse(around.holder, &tag_of(child.node)),
        };
        Some((codes::ELEMENT_NOT_ALLOWED, message))
    }

    /// Whether the holder's model takes the child, or lets it pass.
    fn take(&mut self, child: Element<'a>, holder: usize, is_unknown: bool) -> bool {
        if self.step(holder, child.symbol)
            || self.exceptions.includes(child.symbol, &mut self.matcher.symbols)
            || child.is_wrapper()
        {
            return true;
        }
        let is_open = self.placement.has_open_model(self.open[holder].element);
        match child.standing {
            Standing::Custom => is_open && self.step(holder, Symbol::TEXT),
            standing if is_unknown || (is_open && standing == Standing::Guest) => {
                self.open[holder].may_lack = true;
                true
            }
            _ => false,
        }
    }

    fn step(&mut self, holder: usize, child: Symbol) -> bool {
        let progress = &mut self.open[holder].progress;
        self.matcher.step(*progress, child).map(|next| *progress = next).is_some()
            || (self.open[holder].has_code && self.is_named_by_model(holder, child))
    }

    /// Whether the holder's model has a place for the child anywhere.
    fn is_named_by_model(&mut self, holder: usize, child: Symbol) -> bool {
        let Some((_, row)) = self.open[holder].element.row else { return false };
        let symbols = &mut self.matcher.symbols;
        let leaves = |term: &&Term| matches!(term, Term::Text | Term::Element(_) | Term::Group(_));
        row.content.terms().filter(leaves).any(|term| {
            let named = symbols.term(term);
            symbols.labels(child).contains(&named)
        })
    }

    /// Says why the holder has no place for `what`, and picks where its content goes on from.
    fn refuse(&mut self, holder: usize, what: &str) -> String {
        let Open { element, progress, .. } = self.open[holder];
        // Where something required is missing, all that follows would be refused for that.
        if !self.matcher.may_end(progress) {
            self.open[holder].progress = Progress::ANY;
        }
        let (name, expected) = (tag_of(element.node), self.expected(progress));
        match &*expected {
            _ if element.declares(&Declared::Empty) => format!("{name} must be empty"),
            "" => format!("{what} cannot stand here in {name}, which should have ended"),
            _ => format!("{what} cannot stand here in {name}, which expects {expected}"),
        }
    }

    fn expected(&self, progress: Progress) -> String {
        let symbols = self.matcher.expected(progress, LISTED + 1);
        alternatives(symbols.into_iter().map(|symbol| self.describe(symbol)))
    }

    fn describe(&self, symbol: Symbol) -> String {
        match self.matcher.symbols.to_term(symbol) {
            Term::Element(name) => tag(&name),
            Term::Group(name) => format!("{name} content"),
            _ => "text".into(),
        }
    }
}
