//! Adds what the chosen text cannot do without, however little it looks like content by itself.

use std::collections::HashSet;
use std::ops::Range;

use super::super::hints::{Genre, Hint, HintSet, Hints, Phrase};
use super::super::page::letters;
use super::evidence::Evidence;
use super::tallies::CHROME;
use super::tally::{Tally, ratio};
use crate::Kind;

/// What follows the content is no part of it if it adds one of these to the content's own hints.
const APART: HintSet = CHROME.with(HintSet::of(&[Hint::Hidden, Hint::Fallback, Hint::Reviews]));
/// How many labels, such as a language's name and "Copy", may stand before code, and their length.
const MOST_LABELS: usize = 3;
const LONGEST_LABEL: f32 = 30.0;
/// A shorter line before a list of links is a label such as "Read also:", in whatever language.
const SHORTEST_LEAD_IN: f32 = 30.0;
/// How many blocks may part a list of references from the content.
const REACH_OF_NOTES: usize = 3;
/// How many levels above a block its list, its table or its post is looked for.
const MOST_LEVELS: usize = 12;
/// In bytes.
const LONGEST_NAME: usize = 60;

pub fn complete(evidence: &Evidence<'_>, hints: &Hints, chosen: &mut [bool]) {
    let is_thread = evidence.clues.genre == Some(Genre::Thread);
    if is_thread {
        add_posts(evidence, chosen);
    }
    add_sequels(evidence, hints, chosen);
    add_headers(evidence, chosen);
    if is_thread {
        add_writers(evidence, chosen);
    }
    if let Some(title) = evidence.clues.title_block {
        chosen[title] = false;
    }
}

/// Adds the code, tables and lists that kept text leads into, and the references that follow it.
fn add_sequels(evidence: &Evidence<'_>, hints: &Hints, chosen: &mut [bool]) {
    let mut last = None;
    for block in 0..chosen.len() {
        if let Some(leader) = last.filter(|_| !chosen[block]) {
            let sequel = code(evidence, leader, block)
                .or_else(|| structure(evidence, hints, leader, block))
                .or_else(|| continuation(evidence, leader, block, chosen))
                .or_else(|| references(evidence, hints, leader, block));
            chosen[sequel.unwrap_or_default()].fill(true);
        }
        last = if chosen[block] { Some(block) } else { last };
    }
}

/// Adds the cells that head the columns of a table, if the row after them is kept.
fn add_headers(evidence: &Evidence<'_>, chosen: &mut [bool]) {
    let row = |block: usize| evidence.settings[block].row;
    for block in (1..chosen.len()).rev() {
        let is_header = || {
            let mut around =
                evidence.page.lineage(evidence.page.blocks[block - 1].container).take(3);
            around.any(|part| part.kind == Some(Kind::HeaderCell))
        };
        let is_in_data = row(block).is_some() && row(block - 1).is_some();
        chosen[block - 1] |= chosen[block] && is_in_data && is_header();
    }
}

fn is_apart(evidence: &Evidence<'_>, leader: usize, block: usize) -> bool {
    let [leader, own] = [leader, block].map(|block| evidence.settings[block].hints);
    own.without(leader).meets(APART)
}

fn is_label(evidence: &Evidence<'_>, block: usize) -> bool {
    evidence.tallies.labels.has(block)
}

/// The code at `block`. A heading or a line that leads into the code is kept with it.
fn code(evidence: &Evidence<'_>, leader: usize, block: usize) -> Option<Range<usize>> {
    if evidence.kind(block) != Some(Kind::Preformatted) || block - leader > MOST_LABELS + 1 {
        return None;
    }
    let leads = |&at: &usize| {
        let is_lead = evidence.is_heading(at) || letters::is_lead_in(evidence.page.text(at));
        is_lead && !is_apart(evidence, leader, at) && !is_label(evidence, at)
    };
    let start = (leader + 1..block).rev().take_while(leads).last().unwrap_or(block);
    let is_near = (leader + 1..start).all(|at| evidence.length(at) <= LONGEST_LABEL);
    // Highlighters call their wrappers toolbars and the like, so right after the text no hint counts.
    let is_own = !is_apart(evidence, leader, block)
        || (block == leader + 1
            && !evidence.settings[block].hints.meets(HintSet::of(&[Hint::Hidden, Hint::Comments])));
    (is_near && is_own).then_some(start..block + 1)
}

/// The largest list or table that starts with a block, and whether it is a table.
fn enclosing(evidence: &Evidence<'_>, block: usize) -> Option<(Range<usize>, bool)> {
    let around = evidence.page.lineage(evidence.page.blocks.get(block)?.holder).take(MOST_LEVELS);
    let starting = around.take_while(|part| part.blocks.start == block);
    let is_structure = |kind| matches!(kind, Kind::List | Kind::OrderedList | Kind::Table);
    let part = starting.filter(|part| part.kind.is_some_and(is_structure)).last()?;
    Some((part.blocks.clone(), part.kind == Some(Kind::Table)))
}

/// The list, the table of data or the formula that starts right after `leader`, if that leads into it.
fn structure(
    evidence: &Evidence<'_>,
    hints: &Hints,
    leader: usize,
    block: usize,
) -> Option<Range<usize>> {
    if block != leader + 1 || is_apart(evidence, leader, block) || is_label(evidence, leader) {
        return None;
    }
    let (is_announced, setting) =
        (letters::is_lead_in(evidence.page.text(leader)), &evidence.settings[block]);
    // A line that ends in "by" leads into a name.
    let last_word = evidence.page.text(leader).rsplit(' ').next().unwrap_or_default();
    let is_credit = hints.after_phrase(Phrase::Credit, last_word) == Some("");
    if setting.close_hints.has(Hint::Formula)
        || (is_credit && setting.close_hints.has(Hint::Author))
    {
        return Some(block..block + 1);
    }
    let (blocks, is_table) = enclosing(evidence, block)?;
    let share = |tally: &Tally| ratio(tally.sum(&blocks), evidence.tallies.length.sum(&blocks));
    let is_unlinked = share(&evidence.tallies.linked) < 0.3;
    let is_data = is_table && setting.row.is_some();
    let [before, around] = [leader, block].map(|at| evidence.page.blocks[at].container);
    let parent = evidence.page.parts[before].parent;
    let is_beside = evidence.page.parts[parent].blocks.end >= blocks.end && around > parent;
    let is_kept = if is_announced {
        (is_data || !is_table) && (is_unlinked || evidence.length(leader) >= SHORTEST_LEAD_IN)
    } else {
        let is_prose = evidence.kind(leader) == Some(Kind::Paragraph) && !setting.in_form;
        is_prose && is_beside && is_unlinked && (is_data || setting.plain_list.is_some())
    };
    is_kept.then_some(blocks)
}

/// The next row of a table of data, or a plain paragraph between two of its kept siblings.
fn continuation(
    evidence: &Evidence<'_>,
    leader: usize,
    block: usize,
    chosen: &[bool],
) -> Option<Range<usize>> {
    let (page, own) = (evidence.page, block..block + 1);
    if block != leader + 1 || 2.0 * page.blocks[block].linked > evidence.length(block) {
        return None;
    } else if let (Some(above), Some(row)) =
        (evidence.settings[leader].row, evidence.settings[block].row)
    {
        let table = |row| page.lineage(row).take(3).find(|part| part.kind == Some(Kind::Table));
        let is_next = table(above).map(|it| it.node) == table(row).map(|it| it.node);
        return (is_next && !is_apart(evidence, leader, block))
            .then(|| page.parts[row].blocks.clone());
    }
    let parent = |at: usize| page.parts[page.blocks[at].container].parent;
    let is_amid = chosen.get(block + 1) == Some(&true)
        && [leader, block + 1].into_iter().all(|at| parent(at) == parent(block));
    let is_plain = evidence.kind(block) == Some(Kind::Paragraph)
        && letters::is_sentence(page.text(block))
        && !evidence.settings[block].close_hints.has(Hint::Caption)
        && !evidence.tallies.notices.has(block)
        && !is_label(evidence, block);
    (is_amid && is_plain).then_some(own)
}

/// A heading such as "References" at `block` with what it heads, or a list that is marked as notes.
fn references(
    evidence: &Evidence<'_>,
    hints: &Hints,
    leader: usize,
    block: usize,
) -> Option<Range<usize>> {
    let is_heading = |at: usize| {
        let rest = hints.after_phrase(Phrase::Notes, evidence.page.text(at));
        rest.is_some_and(|rest| !rest.contains(char::is_alphabetic))
    };
    if block - leader > REACH_OF_NOTES + 1 {
        return None;
    }
    let first = if is_heading(block) { block + 1 } else { block };
    let setting = evidence.settings.get(first)?;
    let is_marked = setting.hints.has(Hint::Notes)
        && evidence.page.blocks[first].linked < evidence.length(first);
    let is_headed = first > block || (block == leader + 1 && is_heading(leader));
    // Notes often stand in the article's own footer, or in an aside.
    let usual = HintSet::of(&[Hint::Footer, Hint::Aside]);
    let added = setting.hints.without(evidence.settings[leader].hints).without(usual);
    if !(is_headed || is_marked) || added.meets(CHROME) {
        return None;
    }
    let has_heading = first > block && evidence.is_heading(block);
    let paragraphs = || {
        let style = evidence.settings[first].styles;
        let is_alike =
            |&at: &usize| evidence.settings[at].styles == style && !evidence.is_heading(at);
        Some((first..evidence.settings.len()).take_while(is_alike).last()? + 1)
    };
    let end = enclosing(evidence, first).map(|(blocks, _)| blocks.end);
    // Long notes with no heading are a shop's small print.
    let end = end
        .filter(|&end| is_headed || evidence.tallies.length.sum(&(first..end)) < evidence.believed);
    let note = (first == block && is_marked && !setting.in_item && !added.has(Hint::Footer))
        .then_some(block + 1);
    Some(block..end.or_else(|| has_heading.then(paragraphs)?).or(note)?)
}

/// Adds the posts that are written as the chosen ones are. A site lays the question out apart from
/// its answers, and some of those apart from the rest, but their text has the same markup.
fn add_posts(evidence: &Evidence<'_>, chosen: &mut [bool]) {
    let page = evidence.page;
    let is_prose = |&block: &usize| evidence.kind(block) == Some(Kind::Paragraph);
    let kept = (0..chosen.len()).filter(|&block| chosen[block]).filter(is_prose);
    let clans = &evidence.clans.groups.of;
    let believed = |block: usize| evidence.clans.believed[clans[block]];
    let Some(model) = kept.max_by(|&a, &b| believed(a).total_cmp(&believed(b))) else { return };
    let mut next = evidence.clues.headline.map_or(0, |headline| headline + 1);
    for block in 0..chosen.len() {
        let is_alike = clans[block] == clans[model];
        if block >= next && is_alike && !is_apart(evidence, model, block) {
            let post = &page.parts[page.parts[page.blocks[block].container].parent];
            // Bare elements look alike wherever they stand.
            if post.hints.has(Hint::Article) || post.node.attribute("class").is_some() {
                let own = (post.blocks.start.max(next)..post.blocks.end)
                    .filter(|&at| !is_apart(evidence, block, at));
                own.for_each(|at| chosen[at] = true);
            }
            next = post.blocks.end;
        }
    }
}

/// Adds the first name that is marked as an author's in each post of a thread.
fn add_writers(evidence: &Evidence<'_>, chosen: &mut [bool]) {
    let (page, kept) = (evidence.page, Tally::of(chosen.iter().copied()));
    let total = kept.sum(&(0..chosen.len()));
    let is_comment = |block: usize| evidence.settings[block].hints.has(Hint::Comments);
    let kept_comments =
        Tally::of((0..chosen.len()).map(|block| chosen[block] && is_comment(block)));
    let mut signed = HashSet::new();
    for (index, part) in page.parts.iter().enumerate().filter(|(_, it)| it.hints.has(Hint::Author))
    {
        let block = part.blocks.start;
        let is_name = |text: &str| text.contains(char::is_alphabetic) && !is_label(evidence, block);
        if part.blocks.is_empty() || !page.text_up_to(block, LONGEST_NAME).is_some_and(is_name) {
            continue;
        }
        let others = |blocks: &Range<usize>| kept.sum(blocks) - kept.sum(&(block..block + 1));
        let mut around = page.lineage(index).take(MOST_LEVELS).map(|part| &part.blocks);
        let post = around.find(|blocks| others(blocks) > 0.0);
        // Who wrote a comment that is left out did not write the post above it.
        let post = post.filter(|post| !is_comment(block) || kept_comments.sum(post) > 0.0);
        // What holds the whole thread is no post, and its author is that of some other thing.
        if post.is_some_and(|post| kept.sum(post) < total && signed.insert(post.clone())) {
            chosen[block] = true;
        }
    }
}
