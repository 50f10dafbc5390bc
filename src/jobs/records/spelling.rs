//! Spells a selector's words in the letter case that a document has them in.

use indexmap::{IndexMap, IndexSet};

use crate::tree::Node;

/// How many spellings of one selector are offered.
pub(super) const MOST_TRIES: usize = 32;

pub(super) fn is_between_words(character: char) -> bool {
    !(character.is_alphanumeric() || matches!(character, '-' | '_'))
}

/// The names and attribute values of `top` and all under it.
pub(super) fn texts_in(top: Node<'_>) -> impl Iterator<Item = &str> {
    std::iter::once(top).chain(top.descendants()).flat_map(|node| {
        node.name().into_iter().chain(node.attributes().flat_map(|own| [own.name(), own.value()]))
    })
}

/// `selector` with one or more of its words as `texts` spell them. The first try changes every
/// word that they have only in another case.
pub(super) fn respelled<'a>(selector: &str, texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let words = selector.split(is_between_words).filter(|word| !word.is_empty());
    let mut spellings: IndexMap<&str, IndexSet<&str>> =
        words.take(MOST_TRIES).map(|word| (word, IndexSet::new())).collect();
    for met in texts.flat_map(|text| text.split(is_between_words)) {
        for (_, known) in spellings.iter_mut().filter(|(word, _)| word.eq_ignore_ascii_case(met)) {
            known.insert(met);
        }
    }
    let likeliest = |word: &str| {
        let known = spellings.get(word).filter(|known| !known.contains(word))?;
        known.first().copied()
    };
    let rewrite = |change: Option<(&str, &str)>| -> String {
        let pieces = selector.split_inclusive(is_between_words).flat_map(|piece| {
            let (word, after) = piece.split_at(piece.trim_end_matches(is_between_words).len());
            let chosen = change.filter(|&(own, _)| own == word).map(|(_, new)| new);
            [chosen.or_else(|| likeliest(word)).unwrap_or(word), after]
        });
        pieces.collect()
    };
    let changes =
        spellings.iter().flat_map(|(&word, known)| known.iter().map(move |&new| (word, new)));
    let tries = std::iter::once(None).chain(changes.map(Some)).take(MOST_TRIES).map(rewrite);
    tries.filter(|text| text != selector).collect::<IndexSet<_>>().into_iter().collect()
}
