//! Gives a field the name that a person would.

use super::marks::risk;
use super::outline::Page;
use super::routes::label;
use super::words::{Sign, WORDS, words_of};
use crate::dtd::Kind;

/// A name for the text of `place`, if its markup or its content offers one.
pub(super) fn name_of_text(page: Page<'_>, record: usize, place: usize) -> Option<String> {
    let inside = || page.upwards(place).take_while(|&it| it > record || it == place);
    let near = || inside().take(3);
    let is_price = page.at(place).content.has_price() && page.at(place).content.text.length < 30;
    let declared = || {
        let mut values = WORDS.vocabulary_attributes.iter();
        values.find_map(|it| page.node(place).attribute(it)).and_then(snake_case)
    };
    let by_signs = || {
        near().find_map(|it| {
            let heading = page.is(it, Kind::Heading).then_some("title");
            // A price's label, such as "Regular price", has the same classes as the price.
            let fits = |name: &&str| *name != "price" || page.at(place).content.has_digit;
            page.at(it).signs.field().filter(fits).or(heading).map(str::to_owned)
        })
    };
    inside()
        .find_map(|it| column_heading(page, it))
        .or_else(declared)
        .or_else(|| near().find_map(|it| snake_case(&label(page, it)?)))
        .or_else(|| is_price.then(|| "price".to_owned()))
        .or_else(by_signs)
        .or_else(|| page.node(place).row().is_none().then(|| own_name(page, place)).flatten())
}

fn own_name(page: Page<'_>, place: usize) -> Option<String> {
    snake_case(page.node(place).local_name()?)
}

/// The last word of the element's safest class, if that class means something.
pub(super) fn name_by_class(page: Page<'_>, place: usize) -> Option<String> {
    let mut marks = page.at(place).marks.iter().map(|&mark| page.mark(mark));
    let (class, _) = marks.find(|&(mark, risk)| mark.starts_with('.') && risk < risk::VAGUE)?;
    words_of(class).pop().filter(|word| !WORDS.of_word(word).has(Sign::Record))
}

/// The text of the header cell above a cell.
fn column_heading(page: Page<'_>, cell: usize) -> Option<String> {
    let row = page.at(cell).parent;
    let table = page.upwards(row).take(3).find(|&it| page.is(it, Kind::Table))?;
    let first = page.extent(table).take(100).find(|&it| page.is(it, Kind::Row))?;
    let heading = page.children(first).nth(page.at(cell).position - 1)?;
    let is_aligned = page.children(first).count() == page.children(row).count();
    let is_heading = page.is(row, Kind::Row) && is_aligned && page.is(heading, Kind::HeaderCell);
    snake_case(&page.short_text(heading).filter(|_| is_heading)?)
}

fn snake_case(text: &str) -> Option<String> {
    let words = words_of(text);
    (1..=4).contains(&words.len()).then(|| words.join("_"))
}
