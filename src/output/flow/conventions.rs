//! The lists of `dtd/conventions.txt`, which says what each one is for.

use std::sync::LazyLock;

use crate::tree::Node;

/// No generator writes a longer `class`, and the parser's copies of an element share theirs.
const LONGEST_CLASS: usize = 512;

/// One of the lists.
pub(crate) struct Words(Vec<&'static str>);

macro_rules! lists {
    ($($name:ident)*) => {
        $(pub(crate) static $name: LazyLock<Words> =
            LazyLock::new(|| Words::read(stringify!($name)));)*

        #[test]
        fn the_file_has_each_list() {
            $(assert!(!$name.0.is_empty(), stringify!($name));)*
        }
    };
}

lists! {
    LINE_NUMBER_PARTS LINE_NUMBER_CLASSES LINE_NUMBER_ATTRIBUTES CODE_PARTS CODE_CONTROL_PARTS
    LANGUAGE_PREFIXES WRAPPER_LANGUAGE_PREFIXES CODE_LANGUAGE_PREFIXES LOOSE_LANGUAGE_PREFIXES
    LANGUAGE_MARKERS LANGUAGE_ATTRIBUTES LOOSE_LANGUAGE_ATTRIBUTES NO_LANGUAGE LANGUAGES
    TEX_SCRIPT_TYPES RENDERING_PREFIXES TEX_ATTRIBUTES FORMULA_PARTS DISPLAY_PARTS RENDERER_PARTS
    TEX_COMMANDS PERMALINK_SIGNS PERMALINK_CLASSES PERMALINK_WORDS LEFT_OUT_ELEMENTS TITLE_ELEMENTS ID_ATTRIBUTES
    PLAIN_TEXT_NAMESPACES
}

impl Words {
    fn read(name: &str) -> Words {
        let heading = format!("[{}]", name.to_ascii_lowercase().replace('_', "-"));
        let lines = include_str!("../../../dtd/conventions.txt").lines();
        let own = lines.skip_while(|line| *line != heading).skip(1);
        let own = own.take_while(|line| !line.is_empty() && !line.starts_with('['));
        Words(own.flat_map(str::split_whitespace).collect())
    }

    /// Whether it has the word, in any letter case.
    pub fn has(&self, word: &str) -> bool {
        self.0.iter().any(|each| each.eq_ignore_ascii_case(word))
    }

    /// Whether one of the words is a part of the text.
    pub fn is_in(&self, text: &str) -> bool {
        self.0.iter().any(|each| text.contains(each))
    }

    /// The rest of the text, if it starts with one of the words.
    #[inline]
    pub fn strip<'t>(&self, text: &'t str) -> Option<&'t str> {
        let first = text.as_bytes().first();
        let mut likely = self.0.iter().filter(|each| each.as_bytes().first() == first);
        likely.find_map(|each| text.strip_prefix(each))
    }

    /// The values of the element's attributes that have one of these names.
    pub fn values<'a>(&self, element: Node<'a>) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter_map(move |name| element.attribute(name))
    }
}

/// The start of an element's `class`.
pub(super) fn class(element: Node<'_>) -> &str {
    let all = element.attribute("class").unwrap_or_default();
    &all[..all.floor_char_boundary(LONGEST_CLASS)]
}

pub(super) fn classes(element: Node<'_>) -> std::str::SplitAsciiWhitespace<'_> {
    class(element).split_ascii_whitespace()
}
