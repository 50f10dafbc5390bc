//! Does to each target what a plan says, and notes what must be written as it was given.

use std::collections::HashSet;

use super::plan::{Fate, Plan};
use super::targets::Target;
use super::{attributes, refusals};
use crate::base::error::{Error, ErrorKind, Result};
use crate::jobs::change::markup::Scopes;
use crate::output::source::{Given, at_node};
use crate::tree::arena::{Id, NONE};
use crate::tree::{Document, Edge, Node, NodeId, NodeType, Place};

/// The text of a comment that stands for an element in the markup around it.
const HOLE: &str = "pleach: the match";

pub(super) struct Editor<'a> {
    plan: &'a Plan,
    document: Document,
    given: Given,
    scopes: Scopes,
}

impl<'a> Editor<'a> {
    pub fn new(plan: &'a Plan, document: Document) -> Editor<'a> {
        let names = plan.set.iter().map(|(name, _)| name).chain(&plan.name).cloned().collect();
        let given =
            Given { names, is_forced: plan.is_forced, overlooks_implied: true, ..Given::default() };
        Editor { plan, document, given, scopes: Scopes::default() }
    }

    /// Also gives the number of the targets that count as matches.
    pub fn edit(mut self, mut targets: Vec<Target>) -> Result<(Document, Given, usize)> {
        refusals::pass_over_unwritten(self.plan, &self.document, &mut targets)?;
        let matches = targets.len();
        if self.plan.drops_content() {
            let outermost = outermost(&self.document, &targets);
            targets.retain(|target| target.all().any(|id| outermost.contains(&id)));
        }
        refusals::check(self.plan, &self.document, &targets)?;
        for target in &targets {
            self.edit_one(target).map_err(|error| at_node(self.node(target.element), error))?;
        }
        Ok((self.document, self.given, matches))
    }

    fn node(&self, id: Id) -> Node<'_> {
        Node { document: &self.document, id }
    }

    fn edit_one(&mut self, target: &Target) -> Result<()> {
        let (plan, element) = (self.plan, self.document.id_of(target.element));
        attributes::edit(plan, &mut self.document, &mut self.given, target)?;
        if let Some(name) = &plan.name {
            target.all().try_for_each(|id| self.document.rename(self.document.id_of(id), name))?;
        }
        if let Some(text) = &plan.text {
            self.set_text(element, text)?;
        }
        self.insert(Place::FirstIn(element), &plan.prepend)?;
        self.insert(Place::LastIn(element), &plan.append)?;
        if !self.wrap(element)? {
            self.insert(Place::Before(element), &plan.before)?;
            self.insert(Place::After(element), &plan.after)?;
        }
        target.all().try_for_each(|id| match plan.fate {
            Fate::Kept => Ok(()),
            Fate::Unwrapped => self.document.unwrap(self.document.id_of(id)),
            Fate::Removed => self.document.remove(self.document.id_of(id)),
        })
    }

    fn set_text(&mut self, element: NodeId, text: &str) -> Result<()> {
        let only = self.node(element.0).first_child().filter(|child| child.is_only_child());
        if self.plan.is_raw && !text.is_empty() {
            let nodes = self.nodes_for(element, text)?;
            self.document.replace_children(element, &nodes)
        } else if only
            .is_some_and(|only| only.node_type() == NodeType::Text && only.value() == Some(text))
        {
            Ok(())
        } else {
            self.document.set_text(element, text)
        }
    }

    fn insert(&mut self, place: Place, markup: &str) -> Result<()> {
        if markup.is_empty() {
            return Ok(());
        }
        let slot = self.document.slot(place)?;
        let nodes = self.nodes_for(self.document.id_of(slot.parent), markup)?;
        self.document.splice(slot, &nodes, NONE)
    }

    /// What stands for some markup inside `parent`: a node that marks its place, and its own.
    fn nodes_for(&mut self, parent: NodeId, markup: &str) -> Result<Vec<Id>> {
        let nodes = match self.parse(parent, markup) {
            Ok(nodes) => nodes,
            Err(error) if error.kind() != ErrorKind::Syntax => return Err(error),
            Err(_) if self.plan.is_forced => Vec::new(),
            Err(error) => return Err(Error::new(ErrorKind::Risk, error.message())),
        };
        Ok(std::iter::once(self.mark(markup)?).chain(nodes).collect())
    }

    fn parse(&mut self, parent: NodeId, markup: &str) -> Result<Vec<Id>> {
        let first = self.document.arena.len() as Id;
        let nodes = self.document.parse_inside(parent, markup, &mut self.scopes)?;
        self.given.spelled.extend(first..self.document.arena.len() as Id);
        Ok(nodes)
    }

    fn mark(&mut self, markup: &str) -> Result<Id> {
        let mark = self.document.create_text("")?.0;
        self.given.markup.insert(mark, markup.to_owned());
        Ok(mark)
    }

    /// Inserts the markup before and after the element as one, if the first opens what the second
    /// closes. Says whether it did.
    fn wrap(&mut self, element: NodeId) -> Result<bool> {
        let Plan { before, after, .. } = self.plan;
        if before.is_empty() || after.is_empty() {
            return Ok(false);
        }
        let slot = self.document.slot(Place::Before(element))?;
        let markup = format!("{before}<!--{HOLE}-->{after}");
        let Ok(mut nodes) = self.parse(self.document.id_of(slot.parent), &markup) else {
            return Ok(false);
        };
        let is_hole =
            |node: &Node<'_>| node.node_type() == NodeType::Comment && node.value() == Some(HOLE);
        let hole = nodes.iter().find_map(|&id| self.node(id).descendants().find(is_hole));
        let Some(hole) = hole.map(Node::id) else { return Ok(false) };
        nodes.insert(0, self.mark(before)?);
        self.document.splice(slot, &nodes, NONE)?;
        self.document.sink(element, hole)?;
        let mark = self.mark(after)?;
        self.document.insert(Place::After(element), self.document.id_of(mark))?;
        Ok(true)
    }
}

/// The elements of the targets that are inside no other.
fn outermost(document: &Document, targets: &[Target]) -> HashSet<Id> {
    let all: HashSet<Id> = targets.iter().flat_map(Target::all).collect();
    let (mut walk, mut outermost) = (document.root().walk(), HashSet::new());
    while let Some(edge) = walk.next() {
        if let Edge::Enter(node) = edge
            && node.is_element()
            && all.contains(&node.id)
        {
            outermost.insert(node.id);
            walk.skip_children();
        }
    }
    outermost
}
