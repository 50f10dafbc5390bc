//! The lists of `dtd/conventions.txt`, which says what each one is for.

use std::sync::LazyLock;

use crate::tree::Node;

/// No generator writes a longer `class`, and the parser's copies of an element share theirs.
const LONGEST_CLASS: usize = 512;

/// One of the lists.
pub(crate) struct Words {
    all: Vec<&'static str>,
    /// Whether each byte starts one of them, which rules most places out at once.
    starts: [bool; 256],
}

macro_rules! lists {
    ($($name:ident)*) => {
        $(pub(crate) static $name: LazyLock<Words> =
            LazyLock::new(|| Words::read(stringify!($name)));)*

        #[test]
        fn the_file_has_each_list() {
            $(assert!(!$name.all.is_empty(), stringify!($name));)*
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
    SET_ATTRIBUTES LAZY_ATTRIBUTES TARGET_ATTRIBUTES PLACEHOLDER_PARTS IMAGE_ENDINGS PAGE_ENDINGS
}

impl Words {
    fn read(name: &str) -> Words {
        let heading = format!("[{}]", name.to_ascii_lowercase().replace('_', "-"));
        let lines = include_str!("../../../dtd/conventions.txt").lines();
        let own = lines.skip_while(|line| *line != heading).skip(1);
        let own = own.take_while(|line| !line.is_empty() && !line.starts_with('['));
        let (all, mut starts) = (Vec::from_iter(own.flat_map(str::split_whitespace)), [false; 256]);
        all.iter().for_each(|word| starts[usize::from(word.as_bytes()[0])] = true);
        Words { all, starts }
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.all.iter().copied()
    }

    /// Whether it has the word, in any letter case.
    pub fn has(&self, word: &str) -> bool {
        self.all.iter().any(|each| each.eq_ignore_ascii_case(word))
    }

    /// Whether one of the words is a part of the text.
    pub fn is_in(&self, text: &str) -> bool {
        self.all.iter().any(|each| each.len() <= text.len() && text.contains(each))
    }

    /// The rest of the text, if it starts with one of the words.
    #[inline]
    pub fn strip<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.may_start(text.as_bytes())
            .then(|| self.all.iter().find_map(|it| text.strip_prefix(it)))?
    }

    /// Whether the text has the first byte of one of the words.
    #[inline]
    pub fn may_start(&self, text: &[u8]) -> bool {
        text.first().is_some_and(|&first| self.starts[usize::from(first)])
    }

    /// The values of the element's attributes that have one of these names.
    pub fn values<'a>(&self, element: Node<'a>) -> impl Iterator<Item = &'a str> {
        self.all.iter().filter_map(move |name| element.attribute(name))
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
