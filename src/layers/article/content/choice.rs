//! From beliefs to a choice of blocks that reads as a whole.

use std::ops::Range;

use super::super::hints::{Genre, Hint, Hints, Phrase};
use super::super::page::letters;
use super::completion;
use super::evidence::Evidence;
use super::tallies::CHROME;
use super::tally::ratio;
use crate::Kind;

/// No block is content on less belief than this, even if nothing else is.
const LEAST_BELIEF: f32 = 0.15;
/// Links and chrome are no content by themselves, unless they are worth this many letters.
const LEAST_SUBSTANCE: f32 = 20.0;
/// A heading with no content in this many blocks after it heads something else.
const SEQUEL: usize = 4;
/// One with this much belief may also be parted from its section by a gallery or the like.
const SURE: f32 = 0.85;
const LONGEST_HEADING: f32 = 100.0;
/// A pull quote has so many bytes, and stands within this many blocks of the words that it repeats.
const PULL_QUOTE: Range<usize> = 30..600;
const REACH_OF_QUOTE: usize = 20;

pub fn choose(evidence: &Evidence<'_>, hints: &Hints) -> Vec<bool> {
    let all = 0..evidence.beliefs.len();
    let beliefs: Vec<f32> = all.clone().map(|block| belief(evidence, block)).collect();
    let bar = bar(evidence, &beliefs).max(LEAST_BELIEF);
    let mut chosen: Vec<bool> = beliefs.iter().map(|&belief| belief >= bar).collect();
    let span = span(evidence, &chosen);
    // From the end, so that a heading can go by the headings under it.
    for block in all.rev() {
        let sequel = &chosen[block + 1..];
        chosen[block] = if evidence.clues.title_block == Some(block) {
            false
        } else if evidence.settings[block].hints.has(Hint::Always) {
            true
        } else if !span.contains(&block) || is_signpost(evidence, hints, block) {
            false
        } else if is_plain_heading(evidence, block) {
            let bar = if sequel.first() == Some(&true) { bar * 0.75 } else { bar };
            let reach = if beliefs[block] >= SURE { 3 * SEQUEL } else { SEQUEL };
            sequel.iter().take(reach).any(|&is_chosen| is_chosen) && beliefs[block] >= bar
        } else {
            chosen[block]
        };
    }
    if evidence.is_article {
        drop_pull_quotes(evidence, &mut chosen);
    }
    completion::complete(evidence, hints, &mut chosen);
    chosen
}

/// Content neither starts nor ends with a byline or a label, or with the headline once more.
fn span(evidence: &Evidence<'_>, chosen: &[bool]) -> Range<usize> {
    let title = evidence.clues.title_block.map(|block| evidence.originals[block]);
    let solid = (0..chosen.len()).filter(|&block| {
        let is_echo =
            evidence.is_heading(block) && evidence.clues.echoes.binary_search(&block).is_ok();
        let is_title = is_echo || title == Some(evidence.originals[block]);
        chosen[block] && !evidence.is_trimming(block) && !is_title
    });
    // A listing may end with a heading. At the end of an article, those are tags and other stories.
    let may_end = |block: &usize| {
        let is_listed = !evidence.is_article && evidence.regions.listing.contains(block);
        !evidence.is_heading(*block) || evidence.clues.genre != Some(Genre::Article) || is_listed
    };
    let last = solid.clone().rfind(may_end).or_else(|| solid.clone().next_back());
    match (solid.clone().next(), last) {
        (Some(first), Some(last)) if has_substance(evidence, solid) => first..last + 1,
        _ => 0..0,
    }
}

/// Leaves out each quotation that only repeats some words of a kept paragraph, to catch the eye.
fn drop_pull_quotes(evidence: &Evidence<'_>, chosen: &mut [bool]) {
    for (block, setting) in evidence.settings.iter().enumerate() {
        if !(setting.in_quote && chosen[block]) || evidence.kind(block) == Some(Kind::Preformatted)
        {
            continue;
        }
        let words = evidence.texts[block].trim_matches(|mark: char| !mark.is_alphanumeric());
        let mut near =
            block.saturating_sub(REACH_OF_QUOTE)..chosen.len().min(block + REACH_OF_QUOTE);
        let has_words = |at: usize| {
            chosen[at] && !evidence.settings[at].in_quote && evidence.texts[at].contains(words)
        };
        // One paragraph of a longer quotation stays with the rest of it.
        let mut around = evidence.page.lineage(evidence.page.blocks[block].holder).take(3);
        let is_alone = around.any(|it| it.kind == Some(Kind::Quote) && it.blocks.len() == 1);
        let is_announced = block > 0 && letters::is_lead_in(evidence.texts[block - 1]);
        if is_alone && !is_announced && PULL_QUOTE.contains(&words.len()) && near.any(has_words) {
            chosen[block] = false;
        }
    }
}

/// Whether it is a line amid an article that only points elsewhere, such as "Advertisement",
/// "Read also: ...", or in news the linked headline of another story.
fn is_signpost(evidence: &Evidence<'_>, hints: &Hints, block: usize) -> bool {
    let (own, text, tallies) =
        (&evidence.page.blocks[block], evidence.page.text(block), &evidence.tallies);
    let is_line = !evidence.is_heading(block)
        && evidence.settings[block].row.is_none()
        && evidence.kind(block) != Some(Kind::Preformatted);
    if !is_line || !evidence.is_article {
        return false;
    } else if tallies.labels.has(block) {
        let rest = hints.after_phrase(Phrase::Chrome, text).unwrap_or(text);
        let is_bare = !rest.contains(char::is_alphanumeric) && !evidence.settings[block].in_item;
        return is_bare || (own.ends_in_link && text.contains([':', '：']));
    }
    let is_link =
        |blocks: Range<usize>| tallies.linked.sum(&blocks) > 0.9 * tallies.length.sum(&blocks);
    let list = evidence.settings[block].plain_list.map(|list| &evidence.page.parts[list].blocks);
    let core = &evidence.regions.core;
    evidence.clues.is_news
        && is_link(list.cloned().unwrap_or(block..block + 1))
        && tallies.sentences.sum(core) > 0.6 * tallies.length.sum(core)
        && !(block > 0
            && letters::is_lead_in(evidence.page.text(block - 1))
            && !evidence.is_trimming(block - 1))
}

/// Whether it heads a section, as a summary, or the name of a product or a linked story, does not.
fn is_plain_heading(evidence: &Evidence<'_>, block: usize) -> bool {
    evidence.is_heading(block)
        && evidence.length(block) <= LONGEST_HEADING
        && !evidence.regions.is_in_card(block)
        && evidence.page.blocks[block].linked == 0.0
}

/// The cells of a row of data stay or go together, and so do the items of a plain list.
fn belief(evidence: &Evidence<'_>, block: usize) -> f32 {
    let (setting, tallies) = (&evidence.settings[block], &evidence.tallies);
    setting.plain_list.or(setting.row).map_or(evidence.beliefs[block], |group| {
        let blocks = &evidence.page.parts[group].blocks;
        ratio(tallies.believed.sum(blocks), tallies.length.sum(blocks))
    })
}

/// The model compares blocks with each other, so it also finds a best one among nothing but menus.
fn has_substance(evidence: &Evidence<'_>, blocks: impl Iterator<Item = usize>) -> bool {
    let (mut substance, mut length) = (0.0, 0.0);
    for block in blocks {
        let (own, hints) = (&evidence.page.blocks[block], evidence.settings[block].close_hints);
        let worth = if hints.meets(CHROME) || hints.has(Hint::Fallback) { 0.1 } else { 1.0 };
        substance += worth * (own.length - 0.9 * own.linked);
        length += own.length;
    }
    substance >= LEAST_SUBSTANCE.min(length / 2.0)
}

/// The least belief that a block needs. A block raises the F1 that can be expected if the belief in
/// it is over half of that F1, so the bar is lower on a page where little is certain.
fn bar(evidence: &Evidence<'_>, beliefs: &[f32]) -> f32 {
    // Each round brings the bar nearer to that half.
    (0..4).fold(0.0, |bar, _| {
        let (mut right, mut length) = (0.0, 0.0);
        for (block, &belief) in beliefs.iter().enumerate().filter(|&(_, &belief)| belief >= bar) {
            right += belief * evidence.length(block);
            length += evidence.length(block);
        }
        ratio(right, length + evidence.believed)
    })
}
