//! Renames, fills, surrounds and removes elements, and notes what must be written as it was given.

use super::lines::{Line, Placing, keeps_blanks};
use super::plan::{ContentPlan, Fate};
use super::refusal::Refusal;
use super::targets::Target;
use crate::base::error::{ErrorKind, Result};
use crate::dtd::Syntax;
use crate::jobs::change::links::Place;
use crate::jobs::change::links::Slot;
use crate::jobs::change::markup::Scopes;
use crate::output::source::given::{Given, Reliance};
use crate::tree::arena::{Id, NONE};
use crate::tree::record::Anchor;
use crate::tree::{Document, Node, NodeId, NodeType};

/// The text of a comment that stands for an element in the markup around it.
const HOLE: &str = "pleach: the match";

pub(super) struct Editor {
    pub document: Document,
    pub given: Given,
    scopes: Scopes,
    /// Whether all the markup for the present element has had lines of its own.
    is_laid_out: bool,
}

impl Editor {
    pub fn new(document: Document, given: Given) -> Editor {
        Editor { document, given, scopes: Scopes::default(), is_laid_out: true }
    }

    /// `is_raw` says that the plan's text is markup.
    pub fn edit(
        &mut self,
        target: &Target,
        plan: &ContentPlan,
        is_raw: bool,
        placing: Placing,
    ) -> Result<()> {
        let (id, element) = (target.element, self.document.id_of(target.element));
        self.is_laid_out = true;
        if let Some(name) = &plan.name {
            target.all().try_for_each(|id| self.document.rename(self.document.id_of(id), name))?;
        }
        if let Some(text) = &plan.text {
            self.set_text(element, text, is_raw)?;
        }
        self.insert(Place::FirstIn(element), &plan.prepend, placing.prepend.as_ref())?;
        self.insert(Place::LastIn(element), &plan.append, placing.append.as_ref())?;
        if !self.wrap(element, plan, &placing)? {
            self.insert(Place::Before(element), &plan.before, placing.before.as_ref())?;
            self.insert(Place::After(element), &plan.after, placing.after.as_ref())?;
        }
        if let Fate::Replaced(markup) = &plan.fate
            && !markup.is_empty()
        {
            let slot = Slot {
                anchor: Anchor::InPlaceOf(id),
                ..self.document.slot(Place::Before(element))?
            };
            let line = placing.replacement.as_ref().filter(|_| self.is_laid_out);
            let nodes = self.nodes_for(slot.parent, markup, line)?;
            self.document.splice(slot, &nodes, NONE)?;
        }
        let lines = &mut self.given.lines;
        lines.reliances.extend((!plan.prepend.is_empty()).then_some(Reliance::StartTag(id)));
        lines
            .reliances
            .extend((plan.append.len() + plan.after.len() > 0).then_some(Reliance::End(id)));
        if self.is_laid_out {
            lines.dropped.extend(placing.dropped);
            lines.kept.extend(placing.kept);
        }
        target.all().try_for_each(|id| match plan.fate {
            Fate::Kept => Ok(()),
            Fate::Unwrapped => self.document.unwrap(self.document.id_of(id)),
            Fate::Replaced(_) => self.document.remove(self.document.id_of(id)),
        })
    }

    fn set_text(&mut self, element: NodeId, text: &str, is_raw: bool) -> Result<()> {
        let first = self.document.at(element.0).first_child();
        let is_as_it_was = first.map_or(text.is_empty(), |only| {
            only.is_only_child() && only.node_type() == NodeType::Text && only.value() == Some(text)
        });
        if is_raw && !text.is_empty() {
            let nodes = self.nodes_for(element.0, text, None)?;
            self.document.replace_children(element, &nodes)
        } else if is_as_it_was {
            Ok(())
        } else {
            self.document.set_text(element, text)
        }
    }

    fn insert(&mut self, place: Place, markup: &str, line: Option<&Line>) -> Result<()> {
        if markup.is_empty() {
            return Ok(());
        }
        let slot = self.document.slot(place)?;
        let nodes = self.nodes_for(slot.parent, markup, line)?;
        self.document.splice(slot, &nodes, NONE)
    }

    /// What stands for some markup inside `parent`: a node that marks its place, and its own.
    fn nodes_for(&mut self, parent: Id, markup: &str, line: Option<&Line>) -> Result<Vec<Id>> {
        let nodes = match self.parse(parent, markup) {
            Ok(nodes) => nodes,
            Err(error) if error.kind() != ErrorKind::Syntax => return Err(error),
            Err(_) if self.given.is_forced => Vec::new(),
            Err(error) => return Err(Refusal::BadMarkup(error.message().to_owned()).into()),
        };
        Ok(std::iter::once(self.mark(markup, &nodes, line)?).chain(nodes).collect())
    }

    fn parse(&mut self, parent: Id, markup: &str) -> Result<Vec<Id>> {
        let (first, parent) = (self.document.arena.len() as Id, self.document.id_of(parent));
        let nodes = self.document.parse_inside(parent, markup, &mut self.scopes)?;
        self.given.spelled.extend(first..self.document.arena.len() as Id);
        Ok(nodes)
    }

    /// `nodes` are those at the top of the markup. Markup that starts or ends with a line end has
    /// been laid out by its author.
    fn mark(&mut self, markup: &str, nodes: &[Id], line: Option<&Line>) -> Result<Id> {
        let mark = self.document.create_text("")?.0;
        self.given.markup.insert(mark, markup.to_owned());
        let bare = markup.trim_matches([' ', '\t']);
        let Some(line) = line.filter(|_| !bare.starts_with(['\n', '\r']) && !bare.ends_with('\n'))
        else {
            self.is_laid_out = false;
            return Ok(mark);
        };
        let tops = nodes.iter().map(|&id| self.document.at(id));
        let mut all = tops.flat_map(|top| std::iter::once(top).chain(top.descendants()));
        let text = line.holding(markup, markup.contains('\n') && all.all(takes_indentation));
        self.given.lines.inserted.insert(mark, (line.at, text));
        Ok(mark)
    }

    /// Inserts the markup before and after the element as one, if the first opens what the second
    /// closes. Says whether it did.
    fn wrap(&mut self, element: NodeId, plan: &ContentPlan, placing: &Placing) -> Result<bool> {
        let ContentPlan { before, after, .. } = plan;
        if before.is_empty() || after.is_empty() {
            return Ok(false);
        }
        let slot = self.document.slot(Place::Before(element))?;
        let Ok(mut nodes) = self.parse(slot.parent, &format!("{before}<!--{HOLE}-->{after}"))
        else {
            return Ok(false);
        };
        let is_hole =
            |node: &Node<'_>| node.node_type() == NodeType::Comment && node.value() == Some(HOLE);
        let hole = nodes.iter().find_map(|&id| self.document.at(id).descendants().find(is_hole));
        let Some(hole) = hole else { return Ok(false) };
        // The wrapper of one line shares it, and so adds no blanks inside a link or a label.
        let has_lines = !placing.is_on_one_line && !hole.ancestors().any(keeps_blanks);
        let [first, last] =
            [&placing.before, &placing.after].map(|it| it.as_ref().filter(|_| has_lines));
        let (hole, marks) =
            (hole.id(), [self.mark(before, &nodes, first)?, self.mark(after, &nodes, last)?]);
        nodes.insert(0, marks[0]);
        self.document.splice(slot, &nodes, NONE)?;
        self.document.sink(element, hole)?;
        self.document.insert(Place::After(element), self.document.id_of(marks[1]))?;
        Ok(true)
    }
}

/// Whether blanks after each line end in a node would change nothing but the layout.
fn takes_indentation(node: Node<'_>) -> bool {
    let has_lines = |text: &str| text.contains('\n');
    match node.node_type() {
        NodeType::Element => {
            let keeps_lines =
                keeps_blanks(node) && node.descendants().filter_map(Node::value).any(has_lines);
            !keeps_lines && !node.attributes().any(|each| has_lines(each.value()))
        }
        NodeType::Text => {
            let is_html = node.document.dtd().syntax() == Syntax::Html;
            is_html || !node.is_words() || !node.value().is_some_and(has_lines)
        }
        _ => !node.value().is_some_and(has_lines),
    }
}
