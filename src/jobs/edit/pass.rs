//! Makes any number of edits in one pass over a file.

use std::cell::OnceCell;

use indexmap::IndexMap;

use super::content::Editor;
use super::lines::{Layout, Placing};
use super::plan::{ContentPlan, Plan};
use super::refusal::Refusal;
use super::targets::{Found, Target};
use super::{Edit, Edited, attributes, unnamed};
use crate::base::error::Result;
use crate::output::source;
use crate::output::source::blocks::Blocks;
use crate::output::source::fault::at_node;
use crate::output::source::given::Given;
use crate::output::source::original::Original;
use crate::parser::Parser;
use crate::tree::arena::Id;
use crate::tree::{Document, Edge};

/// An element, with the plans of all the edits that match it.
struct Task<'a> {
    target: Target,
    plans: Vec<&'a Plan>,
}

impl Task<'_> {
    fn content(&self) -> ContentPlan {
        let mut joined = ContentPlan::default();
        self.plans.iter().for_each(|plan| joined.join(&plan.content));
        joined
    }
}

pub(super) fn run(edits: &[Edit], parser: &Parser, bytes: &[u8]) -> Result<Edited> {
    let finders = Vec::from_iter(edits.iter().map(|edit| &edit.finder));
    let found = Found::search(&finders, parser, bytes)?;
    let in_code = found.in_code(&finders);
    Ok(Edited { in_code, ..edit_if_sure(edits, found, parser, bytes)? })
}

/// Makes the edits, unless they would come out otherwise in another likely reading of the file.
fn edit_if_sure(edits: &[Edit], found: Found, parser: &Parser, bytes: &[u8]) -> Result<Edited> {
    let finders = Vec::from_iter(edits.iter().map(|edit| &edit.finder));
    let matching = || edits.iter().zip(&found.targets).filter(|(_, all)| !all.is_empty());
    if matching().all(|(edit, _)| edit.plan.is_forced) {
        return edit_all(edits, found, bytes, true);
    }
    let tags = matching().all(|(edit, _)| edit.plan.content.is_empty()).then(|| found.start_tags());
    let slashes = found.check_slashes(&finders, parser, bytes);
    let language = unnamed::language(&found.document, tags.as_deref());
    let edited = edit_all(edits, found, bytes, false);
    if edited.as_ref().is_ok_and(|edited| !edited.is_changed) {
        return edited;
    }
    if let Some((name, dtd)) = language {
        let mut as_template = parser.clone();
        as_template.dtd = dtd;
        let other = Found::search(&finders, &as_template, bytes)
            .and_then(|found| edit_all(edits, found, bytes, false));
        let is_same = match (&edited, other) {
            (Ok(edited), Ok(other)) => edited.bytes == other.bytes,
            (Err(error), Err(other)) => error.message() == other.message(),
            _ => false,
        };
        if !is_same {
            return Err(Refusal::UnnamedLanguage(name).into());
        }
    }
    edited.and_then(|edited| slashes.map(|()| edited))
}

fn edit_all(edits: &[Edit], found: Found, bytes: &[u8], is_forced: bool) -> Result<Edited> {
    let Found { document, mut targets } = found;
    let original = Original::of(&document)?;
    for (edit, targets) in edits.iter().zip(&mut targets) {
        pass_over_unwritten(&edit.plan, &original, targets)?;
    }
    let matches = targets.iter().map(Vec::len).collect();
    let tasks = tasks(edits, targets, &document);

    let prepared = prepare(&original, &tasks)?;
    let names = edits.iter().filter_map(|edit| edit.plan.content.name.clone()).collect();
    let given = Given { names, is_forced, overlooks_implied: true, ..Given::default() };
    let mut editor = Editor::new(document, given);
    for (task, (outcome, placing)) in tasks.iter().zip(prepared) {
        let placing = placing.map_or_else(Placing::default, |placing| *placing);
        let done = carry_out(&mut editor, task, outcome, placing);
        done.map_err(|error| at_node(editor.document.at(task.target.element), error))?;
    }
    let Editor { document, given, .. } = editor;
    let edited = source::bytes(&document, &given)?.into_owned();
    Ok(Edited {
        is_changed: edited != bytes,
        bytes: edited,
        matches,
        in_code: Vec::new(),
        document,
    })
}

/// What one task does to the attributes, and where its markup goes.
type Prepared = (Option<attributes::Outcome>, Option<Box<Placing>>);

/// Asks all that must be asked of the source, while the tree is still as it was parsed.
fn prepare(original: &Original<'_>, tasks: &[Task<'_>]) -> Result<Vec<Prepared>> {
    let (blocks, layout) = (Blocks::of(original.document), OnceCell::new());
    let prepare = |task: &Task<'_>| {
        let (element, plans) = (original.document.at(task.target.element), &task.plans);
        let has_attributes = plans.iter().any(|plan| plan.changes_attributes());
        let outcome = has_attributes.then(|| attributes::edit(original, &blocks, element, plans));
        let mut moving = plans.iter().filter(|plan| plan.content.changes_layout()).peekable();
        let follows_layout = moving.peek().is_some() && moving.all(|plan| !plan.is_raw);
        let place = || layout.get_or_init(|| Layout::new(original)).place(element, &task.content());
        let outcome = outcome.transpose().map_err(|error| at_node(element, error))?;
        Ok((outcome, follows_layout.then(|| Box::new(place()))))
    };
    tasks.iter().map(prepare).collect()
}

fn carry_out(
    editor: &mut Editor,
    task: &Task<'_>,
    outcome: Option<attributes::Outcome>,
    placing: Placing,
) -> Result<()> {
    if let Some(outcome) = outcome {
        for id in task.target.all() {
            let element = editor.document.id_of(id);
            outcome.apply_to(&mut editor.document, element)?;
        }
        let tags = &mut editor.given.tags;
        tags.extend(task.target.copies.iter().map(|&copy| (copy, outcome.changes.clone())));
        tags.insert(task.target.element, outcome.changes);
    }
    let with_text = task.plans.iter().rfind(|plan| plan.content.text.is_some());
    editor.edit(&task.target, &task.content(), with_text.is_some_and(|plan| plan.is_raw), placing)
}

/// An element with no written tag is an error. If others have theirs, force leaves it out.
fn pass_over_unwritten(
    plan: &Plan,
    original: &Original<'_>,
    targets: &mut Vec<Target>,
) -> Result<()> {
    let is_unwritten =
        |target: &mut Target| plan.needs_start_tag() && !original.has_start_tag(target.element);
    let unwritten: Vec<Target> = targets.extract_if(.., is_unwritten).collect();
    let Some(&Target { element: id, .. }) = unwritten.first() else { return Ok(()) };
    let (element, fault) = (original.document.at(id), original.why_unwritten(id));
    match (targets.is_empty(), plan.is_forced) {
        (true, _) => Err(at_node(element, fault)),
        (false, false) => Err(at_node(element, Refusal::SomeUnwritten(fault.to_string()))),
        (false, true) => Ok(()),
    }
}

/// One task for each element, the outer before the inner, without those in content that is dropped.
fn tasks<'a>(edits: &'a [Edit], targets: Vec<Vec<Target>>, document: &Document) -> Vec<Task<'a>> {
    let mut tasks: IndexMap<Id, Task<'a>> = IndexMap::new();
    for (edit, targets) in edits.iter().zip(targets) {
        for target in targets {
            let entry = tasks.entry(target.element);
            entry.or_insert(Task { target, plans: Vec::new() }).plans.push(&edit.plan);
        }
    }
    if edits.len() > 1 {
        tasks.sort_unstable_by(|&one, _, &other, _| document.at(one).cmp(&document.at(other)));
    }
    let mut tasks = Vec::from_iter(tasks.into_values());
    let drops = |task: &Task<'_>| task.plans.iter().any(|plan| plan.content.drops_content());
    if tasks.iter().any(drops) {
        let dropping = tasks.iter().filter(|task| drops(task)).flat_map(|task| task.target.all());
        let is_dropped = inside(document, dropping);
        tasks.retain(|task| task.target.all().any(|id| !is_dropped[id as usize]));
    }
    tasks
}

/// By id: whether a node is inside one of these elements.
fn inside(document: &Document, elements: impl Iterator<Item = Id>) -> Vec<bool> {
    let mut is_inside = vec![false; document.arena.len()];
    for element in elements {
        let mut walk = document.at(element).walk();
        walk.next();
        while let Some(edge) = walk.next() {
            // No subtree is walked twice, however many of the elements are around it.
            if let Edge::Enter(node) = edge
                && std::mem::replace(&mut is_inside[node.id as usize], true)
            {
                walk.skip_children();
            }
        }
    }
    is_inside
}
