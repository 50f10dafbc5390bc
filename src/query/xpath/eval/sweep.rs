//! Searches a whole document in the order of its array of nodes.
//!
//! Most expressions start with `//`. Following links takes several times as long as one pass over
//! the array, in which each name is tested once.

use std::iter::successors;
use std::ops::Range;

use super::Evaluator;
use crate::query::xpath::item::Item;
use crate::query::xpath::syntax::expr::NodeTest;
use crate::tree::Node;
use crate::tree::arena::Id;

/// With fewer nodes, a sweep does not repay its setting up.
const LEAST_NODES: usize = 256;

#[derive(Clone, Copy)]
struct Verdict {
    may_pass: bool,
    is_template: bool,
}

impl<'a> Evaluator<'a> {
    pub(super) fn is_worth_sweeping(&self, top: Node<'a>) -> bool {
        self.document.arena.len() >= LEAST_NODES
            && top.parent().is_none_or(|parent| parent == self.document.root())
            && (top == self.document.root() || Some(top) == self.document.root_element())
            && !top.is_template()
    }

    /// The descendants of `top` that pass a test, in document order.
    pub(super) fn sweep(&self, top: Node<'a>, test: &NodeTest) -> Vec<Item<'a>> {
        let (ids, mut templates) = self.candidates(test);
        let node = |id| Node { document: self.document, id };
        let mut ranked: Vec<(u32, Id)> = ids.into_iter().map(|id| (node(id).rank(), id)).collect();
        ranked.sort_unstable_by_key(|&(rank, _)| rank);
        templates.sort_by_key(|template| template.rank());

        // The array also holds what is in templates, and what has been taken out of the tree.
        let (inside, mut hidden) = (ranks_under(top), 0..0);
        let mut templates = templates.into_iter().peekable();
        ranked.retain(|&(rank, id)| {
            while let Some(template) = templates.next_if(|template| template.rank() < rank) {
                if !hidden.contains(&template.rank()) {
                    hidden = ranks_under(template);
                }
            }
            inside.contains(&rank)
                && !hidden.contains(&rank)
                && (test.is_for_names() || self.names.node_passes(node(id), test))
        });
        ranked.into_iter().map(|(_, id)| node(id).into()).collect()
    }

    /// The elements that pass, with all other nodes if the test is not for a name; and the templates.
    fn candidates(&self, test: &NodeTest) -> (Vec<Id>, Vec<Node<'a>>) {
        let document = self.document;
        // First for what is no element, then by name.
        let mut verdicts = vec![None; 1 + document.store.names().len()];
        verdicts[0] = Some(Verdict { may_pass: !test.is_for_names(), is_template: false });
        let (mut ids, mut count, mut templates) = (vec![0; document.arena.len()], 0, Vec::new());
        for id in 0..document.arena.len() as Id {
            let node = Node { document, id };
            let slot = node.data().label.name().map_or(0, |name| name as usize + 1);
            let verdict = *verdicts[slot].get_or_insert_with(|| Verdict {
                may_pass: self.names.node_passes(node, test),
                is_template: node.is_template(),
            });
            // Written in any case, since no processor could predict a branch here.
            ids[count] = id;
            count += usize::from(verdict.may_pass);
            if verdict.is_template {
                templates.push(node);
            }
        }
        ids.truncate(count);
        (ids, templates)
    }
}

fn ranks_under(top: Node<'_>) -> Range<u32> {
    let last = successors(Some(top), |node| node.last_child()).last().unwrap_or(top);
    top.rank() + 1..last.rank() + 1
}
