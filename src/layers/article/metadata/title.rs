//! The headline: the block that is most like the titles that the page declares.

use super::super::hints::{Field, Hint, is_ideograph};
use super::super::page::Page;
use super::likeness::{Pairs, letters};
use super::{Sources, one_line, tidy};
use crate::{Format, Kind, Node, Writer};

/// In bytes.
const LONGEST: usize = 400;
/// What parts a title from the name of its site or section. The last two do so only in scripts
/// that have no use for them in words.
const SEPARATORS: &[&str] = &[
    "|", "｜", " - ", " – ", " — ", " · ", " • ", " » ", " « ", " :: ", " / ", " > ", " : ", "--",
    " ‹ ", "_", "-",
];

/// As in "Headline - Section - Site".
const MOST_CUTS: usize = 2;
/// A heading in one of these is seldom the headline.
const ELSEWHERE: [Hint; 4] = [Hint::Navigation, Hint::Dialog, Hint::Comments, Hint::Related];
/// A main heading that is less like the declared titles than this is a slogan or a section's name.
const LEAST_LIKENESS: f32 = 0.4;
/// A block that is this much like a declared title repeats it.
const ECHO: f32 = 0.85;

pub struct Title {
    pub text: Option<String>,
    /// The block that heads the content, and whether the text is taken from it.
    pub headline: Option<usize>,
    pub is_shown: bool,
    /// The blocks that say much the same as a declared title, in order.
    pub echoes: Vec<usize>,
}

pub fn find(sources: &Sources<'_>) -> Title {
    let declared = sources.declared.all(Field::Title).take(1).chain(sources.own.headline());
    let whole: Vec<String> = declared.chain(sources.tab.as_deref()).filter_map(tidy).collect();
    let mut site = Site::of(sources);
    let titles = whole.iter().filter(|title| title.len() <= LONGEST);
    site.0.extend(titles.clone().find_map(|title| book(sources.page, title)));
    let titles = titles.map(|title| site.strip(title));
    let titles: Vec<&str> = titles.filter(|title| !site.is(title)).collect();
    let is_cut_off = |text: &str| {
        let is_end = |title: &String| title.starts_with(text) || title.ends_with(text);
        whole.iter().any(is_end) && !titles.iter().any(|title| title.contains(text))
    };
    let mut echoes = Vec::new();
    let best =
        headline(sources.page, &titles, &mut echoes, |text| site.is(text) || is_cut_off(text));
    let shown = best.filter(|&(_, likeness)| likeness >= LEAST_LIKENESS || titles.is_empty());
    let shown = shown.and_then(|(block, _)| text_of(sources.page, block, &titles));
    let declared =
        || titles.first().copied().or(whole.first().map(String::as_str)).map(str::to_owned);
    Title {
        echoes,
        is_shown: shown.is_some(),
        text: shown.or_else(declared),
        headline: best.map(|(block, _)| block),
    }
}

/// The letters of the name of a book or a site, if a heading shows it at one end of the title and a
/// later heading shows the rest. At the start it must be marked as a masthead, or it may be a
/// headline over its subtitle.
fn book(page: &Page<'_>, title: &str) -> Option<String> {
    let heading = |text: &str, from: usize| {
        (from..page.blocks.len()).find(|&block| {
            let is_same = |shown: &str| {
                shown.len().abs_diff(text.len()) < 8 && letters(shown).eq(letters(text))
            };
            page.blocks[block].level.is_some()
                && page.text_up_to(block, LONGEST).is_some_and(is_same)
        })
    };
    let is_masthead = |&block: &usize| {
        let has =
            |hint| page.lineage(page.blocks[block].holder).take(4).any(|it| it.hints.has(hint));
        page.blocks[block].linked > 0.0 || has(Hint::Navigation)
    };
    separators(title).filter(|separator| !matches!(*separator, "_" | "-")).find_map(|separator| {
        let (but_last, last) = title.rsplit_once(separator)?;
        let (first, but_first) = title.split_once(separator)?;
        let at_end = heading(last, 0)
            .and_then(|at| heading(but_last, at + 1).or_else(|| heading(first, at + 1)));
        let at_start = || heading(but_first, heading(first, 0).filter(is_masthead)? + 1);
        let name = at_end.map(|_| last).or_else(|| at_start().map(|_| first))?;
        Some(letters(name).collect())
    })
}

/// The separators that a title may have, since it has all their bytes.
fn separators(title: &str) -> impl Iterator<Item = &'static str> {
    let mut has = [false; 256];
    title.bytes().for_each(|byte| has[usize::from(byte)] = true);
    SEPARATORS.iter().copied().filter(move |it| it.bytes().all(|byte| has[usize::from(byte)]))
}

/// The best block, and its likeness to the titles.
fn headline(
    page: &Page<'_>,
    titles: &[&str],
    echoes: &mut Vec<usize>,
    is_site: impl Fn(&str) -> bool,
) -> Option<(usize, f32)> {
    let titles: Vec<Pairs> = titles.iter().map(|title| Pairs::of(title)).collect();
    let (mut best, mut to_beat) = (None, 0.7);
    for (index, block) in page.blocks.iter().enumerate() {
        let (text, level) = (page.text(index), block.level);
        let is_as_long = |title: &Pairs| title.bytes.abs_diff(text.len()) * 8 <= text.len();
        if text.len() > LONGEST || (level.is_none() && !titles.iter().any(is_as_long)) {
            continue;
        }
        let pairs = Pairs::of(text);
        let likeness = titles.iter().map(|title| title.likeness(&pairs)).fold(0.0, f32::max);
        echoes.extend((likeness >= ECHO).then_some(index));
        let rank = match level {
            Some(1) if likeness < 0.5 => 0.72 - likeness / 2.0,
            Some(1) => 0.6,
            Some(2) if titles.is_empty() => 0.65,
            Some(2) => 0.1,
            Some(_) => 0.05,
            // The last item of a trail of breadcrumbs repeats the title.
            None if page.parts[block.container].kind == Some(Kind::Item) => -0.35,
            None => -0.15,
        };
        let mut score = likeness + rank;
        if score + 0.1 <= to_beat {
            continue;
        }
        let has = |hint| page.lineage(block.holder).take(4).any(|part| part.hints.has(hint));
        score += if has(Hint::Title) { 0.1 } else { 0.0 };
        score -= if ELSEWHERE.into_iter().any(has) { 0.3 } else { 0.0 };
        score -= if block.linked > 0.0 { 0.1 } else { 0.0 };
        // Of two that are much alike, the first is the headline.
        if score > to_beat && !is_site(text) {
            (best, to_beat) = (Some((index, likeness)), score + 0.05);
        }
    }
    best
}

/// A headline's text, without a button, or a label that has an element of its own.
fn text_of(page: &Page<'_>, block: usize, titles: &[&str]) -> Option<String> {
    let holder = page.blocks[block].holder;
    let parts = &page.parts[holder..page.parts[holder].end];
    let own = parts.iter().filter(|part| part.blocks == (block..block + 1));
    let texts = own.clone().filter_map(|part| part.node.value());
    let mut declared =
        texts.filter(|text| titles.iter().any(|title| letters(title).eq(letters(text))));
    let whole = || {
        let buttons = own
            .filter(|part| part.kind == Some(Kind::Field))
            .skip_while(|part| part.node == parts[0].node);
        let left_out =
            buttons.map(|part| part.node).chain(page.unwanted.iter().copied()).map(Node::id);
        let is_alone = parts[0].blocks.len() == 1;
        if is_alone {
            Writer::new(Format::Text).leave_out(left_out).line(parts[0].node)
        } else {
            page.text(block).to_owned()
        }
    };
    let line = declared.next().map_or_else(whole, str::to_owned);
    one_line(line.trim_end().trim_end_matches(['¶', '§']))
}

/// The letters of the site's names, and of its host.
struct Site(Vec<String>);

impl Site {
    fn of(sources: &Sources<'_>) -> Site {
        let host = sources.urls().next().and_then(|url| url.split('/').nth(2));
        let host = host.map(|host| host.trim_start_matches("www."));
        let labels = host.into_iter().flat_map(|host| host.rsplit('.').skip(1).take(3));
        let names = sources.site_names().filter_map(tidy).map(|name| letters(&name).collect());
        Site(
            names
                .chain(host.into_iter().chain(labels).map(|name| letters(name).collect()))
                .collect(),
        )
    }

    fn is(&self, text: &str) -> bool {
        self.0.iter().any(|name| letters(text).eq(name.chars()))
    }

    fn is_in(&self, text: &str) -> bool {
        let text: String = letters(text).collect();
        self.0.iter().any(|name| {
            name.len() > 3 && text.contains(name) && text.len() < name.len() + 16 || *name == text
        })
    }

    /// A title without the names of its site and section.
    fn strip<'t>(&self, title: &'t str) -> &'t str {
        separators(title).fold(title, |title, separator| {
            let cuts = std::iter::successors(Some(title), |title| self.cut(title, separator));
            cuts.take(1 + MOST_CUTS).last().unwrap_or(title)
        })
    }

    /// Cuts off the end that has the site's name. Where that is not known, it is a short end.
    fn cut<'t>(&self, title: &'t str, separator: &str) -> Option<&'t str> {
        let (first, but_first) = title.split_once(separator)?;
        let (but_last, last) = title.rsplit_once(separator)?;
        let is_in_word = matches!(separator, "_" | "-")
            && !(last.starts_with(is_ideograph) && last.ends_with(is_ideograph));
        let (names_first, names_last) = (self.is_in(first), self.is_in(last));
        let is_label = self.0.is_empty() || (!names_first && last.split(' ').count() <= 2);
        let rest = if is_in_word {
            return None;
        } else if self.is(first) || (names_first && !names_last && first.len() < but_first.len()) {
            but_first
        } else if matches!(separator, "|" | "｜" | "_") {
            if first.len() * 2 < last.len() && !names_last { last } else { first }
        } else if names_last || (is_label && last.len() < but_last.len()) {
            but_last
        } else {
            return None;
        };
        Some(rest.trim())
    }
}
