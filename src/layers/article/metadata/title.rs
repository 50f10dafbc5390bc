//! The headline: the block that is most like the titles that the page declares.

use super::super::hints::{Field, Hint, lower_case};
use super::{Sources, one_line, tidy};

/// In bytes.
const LONGEST: usize = 400;
/// What parts a title from the name of its site or section.
const SEPARATORS: &[&str] = &[
    "|", "｜", " - ", " – ", " — ", " · ", " • ", " » ", " « ", " :: ", " / ", " > ", " : ", "_",
    "--", " ‹ ",
];

/// The title, and the block that shows it.
pub fn find(sources: &Sources<'_>) -> (Option<String>, Option<usize>) {
    let site = Site::of(sources);
    let declared =
        sources.declared.all(Field::Title).take(1).chain(sources.linked.headline.as_deref());
    let declared = declared.chain(sources.declared.title.as_deref()).filter_map(tidy);
    let whole: Vec<String> = declared.collect();
    let titles: Vec<&str> =
        whole.iter().map(|title| site.strip(title)).filter(|title| !site.is(title)).collect();
    let headline = headline(sources, &titles, &site);
    let shown =
        headline.and_then(|block| one_line(sources.page.text(block).trim_end_matches(['¶', '#'])));
    let title = shown.or_else(|| {
        titles.first().copied().or(whole.first().map(String::as_str)).map(str::to_owned)
    });
    (title, headline)
}

fn headline(sources: &Sources<'_>, titles: &[&str], site: &Site) -> Option<usize> {
    let page = sources.page;
    let titles: Vec<Pairs> = titles.iter().map(|title| Pairs::of(title)).collect();
    let mut best = (0.75, None);
    for (index, block) in page.blocks.iter().enumerate() {
        let (text, level) = (page.text(index), page.heading_level(index));
        let is_as_long = |title: &Pairs| title.bytes.abs_diff(text.len()) * 8 <= text.len();
        if text.len() > LONGEST || (level.is_none() && !titles.iter().any(is_as_long)) {
            continue;
        }
        let pairs = Pairs::of(text);
        let likeness = titles.iter().map(|title| title.likeness(&pairs)).fold(0.0, f32::max);
        let has = |hint| page.lineage(block.holder).take(4).any(|part| part.hints.has(hint));
        let rank = match level {
            Some(1) => 0.7,
            Some(2) => 0.1,
            Some(_) => 0.05,
            None => -0.15,
        };
        let mut score = likeness + rank;
        if score + 0.1 <= best.0 {
            continue;
        }
        score += if has(Hint::Title) { 0.1 } else { 0.0 };
        score -= if has(Hint::Navigation) || has(Hint::Dialog) { 0.3 } else { 0.0 };
        score -= if block.linked > 0 { 0.1 } else { 0.0 };
        score -= if site.is(text) { 0.8 } else { 0.0 };
        // Of two that are much alike, the first is the headline.
        if score > best.0 {
            best = (score + 0.05, Some(index));
        }
    }
    best.1
}

/// The pairs of neighbouring letters in a text, by which texts in any script can be compared.
struct Pairs {
    bits: [u64; 32],
    bytes: usize,
}

impl Pairs {
    fn of(text: &str) -> Pairs {
        let (mut bits, mut previous) = ([0; 32], 0_u32);
        for letter in letters(text).map(u32::from) {
            let bit = (previous << 11 ^ letter).wrapping_mul(0x9E37_79B1) >> 21;
            bits[bit as usize / 64] |= 1 << (bit % 64);
            previous = letter;
        }
        Pairs { bits, bytes: text.len() }
    }

    /// Dice's coefficient, from 0 to 1.
    fn likeness(&self, other: &Pairs) -> f32 {
        let words = self.bits.iter().zip(&other.bits);
        let (shared, all) = words.fold((0, 0), |(shared, all), (own, other)| {
            (shared + (own & other).count_ones(), all + own.count_ones() + other.count_ones())
        });
        2.0 * shared as f32 / all.max(1) as f32
    }
}

fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| character.is_alphanumeric()).map(lower_case)
}

/// The letters of the site's names, and of its host.
struct Site(Vec<String>);

impl Site {
    fn of(sources: &Sources<'_>) -> Site {
        let host = sources.canonical().or(sources.url).and_then(|url| url.split('/').nth(2));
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

    /// A title without the site's name at either end. Where the name is not known, it is the shorter end.
    fn strip<'t>(&self, title: &'t str) -> &'t str {
        let mut title = title;
        for separator in SEPARATORS {
            let (Some((first, but_first)), Some((but_last, last))) =
                (title.split_once(separator), title.rsplit_once(separator))
            else {
                continue;
            };
            let is_sure = separator.contains(['|', '｜']);
            if *separator == "_" && title.is_ascii() {
                continue;
            } else if self.is(first)
                || (self.is_in(first) && !self.is_in(last) && first.len() < but_first.len())
            {
                title = but_first.trim();
            } else if is_sure || *separator == "_" {
                title =
                    if first.len() * 2 < last.len() && !self.is_in(last) { last } else { first }
                        .trim();
            } else if self.is_in(last) || (self.0.is_empty() && last.len() < but_last.len()) {
                title = but_last.trim();
            }
        }
        title
    }
}
