//! Lists the paths that lead to an element. Their number has a bound, whatever the page.

use super::marks::risk;
use super::outline::Page;
use super::path::{Condition, Path, Relation};
use crate::dtd::Kind;
use crate::dtd::display::Display;

/// How many of an element's marks are tried, and how many of an ancestor's.
const OWN_MARKS: usize = 6;
const ANCESTORS_MARKS: usize = 3;
/// How many ancestors may anchor a path.
const ANCHORS: usize = 12;

/// The ways to name an element in one step, without its position.
pub(super) fn single_steps(page: Page<'_>, place: usize, most: usize) -> Vec<Path<'_>> {
    let element = page.at(place);
    let name = page.mark(element.name);
    let others = element.marks.iter().filter(|&&it| it != element.name).take(most);
    let others: Vec<_> = others.map(|&it| page.mark(it)).collect();
    let mut steps = vec![Path::to(name)];
    for (count, &(mark, risk)) in others.iter().enumerate() {
        steps.push(Path::to((mark, risk)));
        if most > ANCESTORS_MARKS {
            steps.push(Path::to((name.0, 0.7)).with(Condition::Also(mark), risk));
            let pairs = others[..count].iter().take(2);
            steps.extend(pairs.map(|&it| Path::to(it).with(Condition::Also(mark), risk / 2.0)));
        }
    }
    steps
}

/// Paths from `scope` that find `place`, and maybe more. The last is of positions alone.
pub(super) fn routes<'a>(page: Page<'a>, scope: usize, place: usize) -> Vec<Path<'a>> {
    if place == scope {
        return vec![Path::default()];
    }
    let mut ends = single_steps(page, place, OWN_MARKS);
    ends.push(Path::by_position(page, place));
    ends.extend(by_label(page, place));
    let mut paths = ends.clone();
    // These lead down from the ancestor at hand, child by child: by names, and by positions.
    let (mut by_names, mut by_positions) = (ends.clone(), Path::by_position(page, place));
    for (height, above) in page.upwards(place).skip(1).take_while(|&it| it != scope).enumerate() {
        if height < ANCHORS {
            let mut anchors = single_steps(page, above, ANCESTORS_MARKS);
            anchors.push(Path::by_position(page, above));
            anchors.extend(by_label(page, above));
            for anchor in &anchors {
                paths.extend(ends.iter().map(|end| anchor.then(Relation::Descendant, end)));
                paths.extend(by_names.iter().map(|rest| anchor.then(Relation::Child, rest)));
                if height > 0 {
                    paths.push(anchor.then(Relation::Child, &by_positions));
                }
            }
        }
        let name = Path::to((page.mark(page.at(above).name).0, risk::TELLING));
        by_names.truncate(if height < 3 { usize::MAX } else { 0 });
        by_names = by_names.iter().map(|rest| name.then(Relation::Child, rest)).collect();
        by_positions = Path::by_position(page, above).then(Relation::Child, &by_positions);
    }
    if page.node(scope).is_element() && page.upwards(place).any(|it| it == scope) {
        let from_scope = Path::default();
        paths.extend(by_names.iter().map(|rest| from_scope.then(Relation::Child, rest)));
        by_positions = from_scope.then(Relation::Child, &by_positions);
    }
    paths.push(by_positions);
    paths
}

/// The text of the element before this one, if it reads as this one's label.
pub(super) fn label(page: Page<'_>, place: usize) -> Option<String> {
    let before = page.at(place).previous?;
    let text = page.short_text(before)?;
    let is_term = page.node(before).row_data().is_some_and(|row| row.display == Display::Term);
    let is_label = is_term || page.is(before, Kind::HeaderCell) || text.ends_with([':', '：']);
    is_label.then_some(text)
}

fn by_label(page: Page<'_>, place: usize) -> Option<Path<'_>> {
    let name = |place: usize| Path::to((page.mark(page.at(place).name).0, 0.0));
    let (before, text) = (page.at(place).previous?, label(page, place)?);
    // `:contains()` looks at the text as it is written.
    let is_as_written = page.node(before).text().contains(&text);
    let before = name(before).with(Condition::Says(text), risk::PLAIN);
    is_as_written.then(|| before.then(Relation::Next, &name(place)))
}
