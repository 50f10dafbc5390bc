//! Finds the tags whose partner is not in their own branch. Only those make one path through a
//! template nest otherwise than another.

use crate::check::language::{Block, BlockKind, Branch, Branches, Remark};
use crate::check::tags::{Sort, Tag};

/// How many open elements an end tag is compared with.
const MOST_SEARCHED: usize = 64;

/// What the blocks around a place say of how often it is written.
#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    /// The innermost branch that does not run exactly once.
    pub branch: Option<Branch<'a>>,
    /// The innermost block that may run more than once.
    pub repeater: Option<Block<'a>>,
    /// Whether it is in a block that makes a string of its content.
    pub is_captured: bool,
}

/// The context of each branch's content, by the branch's number.
pub(super) struct Contexts<'a>(Vec<Context<'a>>);

impl<'a> Contexts<'a> {
    pub fn new(branches: &'a Branches<'a>) -> Contexts<'a> {
        let mut all = Contexts(vec![Context::default(); branches.count()]);
        for block in branches.blocks() {
            let mut context = all.of(block.parent());
            let runs_once = block.kind() == BlockKind::Broken
                || (matches!(block.remark(), Some(Remark::Once | Remark::Filter))
                    && block.branches().nth(1).is_none());
            context.is_captured |= block.remark() == Some(Remark::Capture);
            if !runs_once && block.kind() != BlockKind::Choice {
                context.repeater = Some(block);
            }
            for branch in block.branches() {
                let own = if runs_once { context.branch } else { Some(branch) };
                all.0[branch.number()] = Context { branch: own, ..context };
            }
        }
        all
    }

    pub fn of(&self, branch: Option<Branch<'_>>) -> Context<'a> {
        branch.map_or_else(Context::default, |branch| self.0[branch.number()])
    }
}

/// A tag without a partner in its own branch.
#[derive(Clone, Copy)]
pub(super) struct Loose<'a> {
    pub tag: &'a Tag,
    pub context: Context<'a>,
    /// Whether a tag of the server's, such as JSP's `c:if`, parts it from any partner.
    pub is_wrapped: bool,
}

/// In the order of the source. The tags of `html`, `head` and `body` always count, since a parser
/// takes each only once.
pub(super) fn find<'a>(
    tags: &'a [Tag],
    branches: &'a Branches<'a>,
    contexts: &Contexts<'a>,
) -> Vec<Loose<'a>> {
    // The start tags that wait for their end: outside all blocks, and then in each branch.
    let mut stacks: Vec<Vec<Loose<'a>>> = vec![Vec::new(); branches.count() + 1];
    let mut found = Vec::new();
    for tag in tags {
        let context = contexts.of(branches.at(tag.range.start));
        let own = Loose { tag, context, is_wrapped: false };
        let open = &mut stacks[context.branch.map_or(0, |branch| branch.number() + 1)];
        match tag.sort {
            _ if context.is_captured => {}
            _ if tag.frames_page() => found.push(own),
            Sort::Start => {
                open.pop_if(|last| last.tag.may_omit_end && last.tag.name == tag.name);
                open.push(own);
            }
            Sort::End if !tag.is_void => close(own, open, &mut found),
            _ => {}
        }
    }
    found.extend(stacks.into_iter().flatten());
    let mut is_ended = vec![false; tags.len()];
    found.iter().for_each(|it| is_ended[it.tag.name] |= it.tag.sort == Sort::End);
    found.retain(|it| !it.tag.may_omit_end || it.tag.frames_page() || is_ended[it.tag.name]);
    found.sort_by_key(|it| it.tag.range.start);
    found
}

fn close<'a>(end: Loose<'a>, open: &mut Vec<Loose<'a>>, found: &mut Vec<Loose<'a>>) {
    let is_partner = |start: &Loose<'_>| start.tag.name == end.tag.name;
    let mut searched = open.iter().enumerate().rev().take(MOST_SEARCHED);
    let stop =
        searched.find(|(_, it)| is_partner(it) || (it.tag.is_servers && !end.tag.is_servers));
    match stop {
        Some((place, start)) if is_partner(start) => {
            let left_open = open.drain(place..).skip(1).filter(|_| end.tag.is_servers);
            found.extend(left_open.map(|start| Loose { is_wrapped: true, ..start }));
        }
        _ => found.push(Loose { is_wrapped: stop.is_some(), ..end }),
    }
}
