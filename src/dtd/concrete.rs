//! What an SGML declaration settles: how names and references are written.

use std::borrow::Cow;
use std::ops::RangeInclusive;

/// In an entity's text, a line feed ends one record and starts the next, as it does in a file.
/// These two controls, which no SGML document may hold, stand for either half alone.
pub(crate) const RECORD_END: char = '\u{1D}';
pub(crate) const RECORD_START: char = '\u{1E}';

/// XML's `NameStartChar`.
#[rustfmt::skip]
pub(crate) const XML_NAME_STARTS: [RangeInclusive<char>; 16] = [
    ':'..=':', 'A'..='Z', '_'..='_', 'a'..='z', '\u{C0}'..='\u{D6}', '\u{D8}'..='\u{F6}',
    '\u{F8}'..='\u{2FF}', '\u{370}'..='\u{37D}', '\u{37F}'..='\u{1FFF}',
    '\u{200C}'..='\u{200D}', '\u{2070}'..='\u{218F}', '\u{2C00}'..='\u{2FEF}',
    '\u{3001}'..='\u{D7FF}', '\u{F900}'..='\u{FDCF}', '\u{FDF0}'..='\u{FFFD}',
    '\u{10000}'..='\u{EFFFF}',
];

/// What XML's `NameChar` adds to those.
pub(crate) const XML_NAME_OTHERS: [RangeInclusive<char>; 5] =
    ['-'..='.', '0'..='9', '\u{B7}'..='\u{B7}', '\u{300}'..='\u{36F}', '\u{203F}'..='\u{2040}'];

/// A set of characters, in which ASCII is tested by one table look-up.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Characters {
    /// Whether each byte is in the set. Bytes above ASCII never are.
    ascii: [bool; 256],
    others: Vec<RangeInclusive<u32>>,
}

impl Default for Characters {
    fn default() -> Characters {
        Characters { ascii: [false; 256], others: Vec::new() }
    }
}

impl Characters {
    pub fn of(ranges: &[RangeInclusive<char>]) -> Characters {
        let mut set = Characters::default();
        set.add(ranges.iter().map(|range| u32::from(*range.start())..=u32::from(*range.end())));
        set
    }

    pub fn add(&mut self, ranges: impl IntoIterator<Item = RangeInclusive<u32>>) {
        for range in ranges.into_iter().filter(|range| !range.is_empty()) {
            let in_ascii = *range.start()..=(*range.end()).min(127);
            in_ascii.for_each(|code| self.ascii[code as usize] = true);
            self.others.extend((*range.end() > 127).then_some(range));
        }
        self.others.sort_by_key(|range| *range.start());
        self.others.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*next.end().max(kept.end());
            }
            overlaps
        });
    }

    #[cold]
    fn span(&self, text: &str) -> usize {
        text.find(|each| !self.has(each)).unwrap_or(text.len())
    }

    /// Whether one range of the set holds this character and all that come after it.
    pub fn has_all_from(&self, character: char) -> bool {
        let spans = |it: &RangeInclusive<u32>| {
            [character, char::MAX].iter().all(|&c| it.contains(&c.into()))
        };
        self.others.last().is_some_and(spans)
    }

    #[inline]
    pub fn has(&self, character: char) -> bool {
        let code = u32::from(character);
        if code < 128 {
            return self.ascii[code as usize];
        }
        let place = self.others.partition_point(|range| *range.end() < code);
        self.others.get(place).is_some_and(|range| range.contains(&code))
    }
}

/// A concrete syntax, with the features and the character set of its SGML declaration.
#[derive(Clone, Debug)]
pub(crate) struct Concrete {
    pub name_starts: Characters,
    /// The characters of a name, which include those that may start one.
    pub name_characters: Characters,
    pub folds_names: bool,
    pub folds_entities: bool,
    /// Whether `&#x41;` is a reference.
    pub has_hex_references: bool,
    pub omits_tags: bool,
    pub shortens_tags: bool,
    /// The characters that `&#NAME;` can name, beside RE, RS and SPACE.
    pub functions: Vec<(String, char)>,
    /// The ranges of character numbers that differ from Unicode, each with its first code point.
    pub renumbered: Vec<(RangeInclusive<u32>, u32)>,
    /// The numbers of the characters that the document's set leaves out.
    pub unused: Characters,
    /// The delimiters that a map may use. Each `B` stands for one blank or more.
    pub short_references: Vec<String>,
    pub application: Option<String>,
    /// Whether these settings come from an SGML declaration, and are not the defaults.
    pub is_declared: bool,
}

/// The settings that are implied where there is no SGML declaration.
impl Default for Concrete {
    fn default() -> Concrete {
        Concrete {
            name_starts: Characters::of(&['A'..='Z', 'a'..='z']),
            name_characters: Characters::of(&['A'..='Z', 'a'..='z', '0'..='9', '-'..='.']),
            folds_names: true,
            folds_entities: false,
            has_hex_references: false,
            omits_tags: true,
            shortens_tags: true,
            functions: vec![("TAB".into(), '\t')],
            renumbered: Vec::new(),
            unused: Characters::default(),
            short_references: reference_delimiters(),
            application: None,
            is_declared: false,
        }
    }
}

impl Concrete {
    /// The syntax of a table that was not read from a DTD, which also allows `:` and `_` in names.
    pub fn lenient() -> Concrete {
        let mut concrete = Concrete::default();
        concrete.name_characters.add([':', '_'].map(|each| u32::from(each)..=u32::from(each)));
        Concrete { has_hex_references: true, ..concrete }
    }

    /// The names of XML 1.0, fifth edition.
    pub fn xml() -> Concrete {
        Concrete {
            name_starts: Characters::of(&XML_NAME_STARTS),
            name_characters: Characters::of(&[&XML_NAME_STARTS[..], &XML_NAME_OTHERS].concat()),
            folds_names: false,
            has_hex_references: true,
            functions: Vec::new(),
            short_references: Vec::new(),
            ..Concrete::default()
        }
    }

    #[inline]
    pub fn starts_name(&self, text: &str) -> bool {
        text.chars().next().is_some_and(|first| self.name_starts.has(first))
    }

    /// The name characters that `text` starts with.
    #[inline(always)]
    pub fn token<'t>(&self, text: &'t str) -> &'t str {
        let is_in = |byte: &u8| self.name_characters.ascii[usize::from(*byte)];
        let mut length = text.bytes().take_while(is_in).count();
        if text.as_bytes().get(length).is_some_and(|byte| !byte.is_ascii()) {
            length = self.name_characters.span(text);
        }
        &text[..length]
    }

    /// The name that `text` starts with.
    #[inline]
    pub fn name<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.starts_name(text).then(|| self.token(text))
    }

    /// Folds the case of any name but an entity's, if `NAMECASE GENERAL` says so.
    pub fn fold<'n>(&self, name: &'n str) -> Cow<'n, str> {
        upper_case_if(self.folds_names, name)
    }

    pub fn fold_entity<'n>(&self, name: &'n str) -> Cow<'n, str> {
        upper_case_if(self.folds_entities, name)
    }

    /// The character that a reference by number stands for.
    pub fn character(&self, number: u32) -> Option<char> {
        let moved = self.renumbered.iter().find(|(numbers, _)| numbers.contains(&number));
        let code = |(numbers, first): &(RangeInclusive<u32>, u32)| {
            first.saturating_add(number - numbers.start())
        };
        char::from_u32(moved.map_or(number, code))
    }
}

/// The short references of the reference concrete syntax.
fn reference_delimiters() -> Vec<String> {
    let (start, end) = (RECORD_START, RECORD_END);
    let lines = format!("{end} {start} {start}B {start}{end} {start}B{end} B{end} BB --");
    let single = "\t \"#%'()*+,-:;=@[]^_{|}~".chars().map(String::from);
    lines.split(' ').map(String::from).chain(single).collect()
}

pub(crate) fn upper_case_if(folds: bool, name: &str) -> Cow<'_, str> {
    if folds && name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        Cow::Owned(name.to_ascii_uppercase())
    } else {
        Cow::Borrowed(name)
    }
}
