//! Reads the SGML declaration, `<!SGML ...>`, which says how names and references are written.

use std::ops::RangeInclusive;

use super::catalog::Words;
use super::literal::{self, Reference};
use super::{Malformed, Unsupported};
use crate::base::error::Result;
use crate::dtd::concrete::{Characters, Concrete};
use crate::input::Charset;

/// The scanner tries short references throughout the text, so their number and length are bounded.
const MOST_SHORT_REFERENCES: usize = 256;
const LONGEST_SHORT_REFERENCE: usize = 32;
const MOST_FUNCTIONS: usize = 256;
const MOST_RANGES: usize = 4096;

const OPENER: &str = "<!SGML";

pub(super) fn is_at_start(text: &str) -> bool {
    text.get(..OPENER.len()).is_some_and(|start| start.eq_ignore_ascii_case(OPENER))
}

/// The length of the declaration that `text` starts with, if all of it is there.
pub(crate) fn length(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find(['>', '"', '\'', '-'])?;
        at += match ["--", "\"", "'"].into_iter().find(|mark| text[at..].starts_with(mark)) {
            Some(mark) => text[at + mark.len()..].find(mark)? + 2 * mark.len(),
            None if text[at..].starts_with('>') => return Some(at + 1),
            None => 1,
        };
    }
}

/// Reads the declaration in `text`, which comments may precede.
pub(crate) fn read(text: &str) -> Result<Concrete> {
    let start = text.match_indices('<').map(|(at, _)| at).find(|&at| is_at_start(&text[at..]));
    let text = &text[start.ok_or(Malformed::NoSgmlDeclaration)?..];
    let length = length(text).ok_or(Malformed::Unclosed { construct: "`<!SGML`", mark: ">" })?;
    let text = &text[OPENER.len()..length - 1];
    let mut rest = Words(text);
    let mut words = Vec::new();
    while let Some(word) = rest.next()? {
        words.push(Word { text: word, is_quoted: rest.is_after_literal(text) });
    }
    let concrete = Concrete { is_declared: true, ..Concrete::default() };
    Declaration { words: &words, concrete }.read()
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    is_quoted: bool,
}

impl Word<'_> {
    fn is(self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    fn number(self) -> Option<u32> {
        self.text.parse().ok().filter(|_| !self.is_quoted)
    }
}

/// The words after the first `from`, up to the next `to`.
fn between<'w, 'a>(words: &'w [Word<'a>], from: &str, to: &str) -> &'w [Word<'a>] {
    let rest = words.iter().position(|word| word.is(from)).map_or(&[][..], |at| &words[at + 1..]);
    &rest[..rest.iter().position(|word| word.is(to)).unwrap_or(rest.len())]
}

/// Whether `keyword` is followed by anything but `NO`, or `None` if the keyword is absent.
fn is_on(words: &[Word<'_>], keyword: &str) -> Option<bool> {
    between(words, keyword, "").first().map(|answer| !answer.is("NO"))
}

/// An SGML declaration being read. Its capacities and quantities yield to the parser's limits.
struct Declaration<'a> {
    words: &'a [Word<'a>],
    concrete: Concrete,
}

impl Declaration<'_> {
    fn read(mut self) -> Result<Concrete> {
        let syntax = between(self.words, "SYNTAX", "FEATURES");
        let features = between(self.words, "FEATURES", "");
        if syntax.is_empty() || features.is_empty() {
            return Err(Malformed::PartialSgmlDeclaration.into());
        }
        self.character_set(between(self.words, "CHARSET", "CAPACITY"))?;
        self.functions(between(syntax, "FUNCTION", "NAMING"))?;
        self.naming(between(syntax, "NAMING", "DELIM"))?;
        self.delimiters(between(syntax, "DELIM", "NAMES"))?;
        if between(syntax, "NAMES", "QUANTITY").len() > 1 {
            return Err(Unsupported::RenamedKeywords.into());
        }
        let concrete = &mut self.concrete;
        concrete.omits_tags = is_on(features, "OMITTAG").unwrap_or(true);
        concrete.shortens_tags = is_on(features, "SHORTTAG").unwrap_or(true);
        let application = between(features, "APPINFO", "").first().filter(|it| it.is_quoted);
        concrete.application = application.map(|word| literal::one_line(word.text));
        Ok(self.concrete)
    }

    /// charset = ("BASESET" literal "DESCSET" (number count (number | literal | "UNUSED"))*)*
    fn character_set(&mut self, words: &[Word<'_>]) -> Result<()> {
        let (mut unused, mut highest) = (Vec::new(), None);
        for set in words.split(|word| word.is("BASESET")).skip(1) {
            let upper_half = set.first().and_then(|id| upper_half_of(id.text));
            for &[first, count, base] in between(set, "DESCSET", "").as_chunks().0 {
                let (Some(first), Some(count @ 1..)) = (first.number(), count.number()) else {
                    return Err(Malformed::CharacterRange.into());
                };
                let numbers = first..=first.saturating_add(count - 1);
                highest = highest.max(Some(*numbers.end()));
                match (base.number(), upper_half) {
                    (Some(base), Some(charset)) => self.renumber_half(numbers, base, charset),
                    (Some(base), None) if base != first => {
                        self.concrete.renumbered.push((numbers, base));
                    }
                    _ => unused.extend(base.is("UNUSED").then_some(numbers)),
                }
            }
        }
        // If the set is numbered as Unicode is, the characters past its end are unused.
        let highest = highest.filter(|_| self.concrete.renumbered.is_empty());
        unused.extend(highest.map(|highest| highest.saturating_add(1)..=char::MAX.into()));
        self.concrete.unused.add(unused);
        if self.concrete.renumbered.len() > MOST_RANGES {
            return Err(Unsupported::TooManyRanges(MOST_RANGES).into());
        }
        Ok(())
    }

    fn renumber_half(&mut self, numbers: RangeInclusive<u32>, base: u32, charset: Charset) {
        for (number, position) in numbers.zip(base..128) {
            let byte = [position as u8 | 0x80];
            let found = charset.decode_without_bom_handling(&byte).0.chars().next();
            let code = found.map(u32::from).filter(|&code| code != number);
            self.concrete.renumbered.extend(code.map(|code| (number..=number, code)));
        }
    }

    /// functions = "RE" number "RS" number "SPACE" number (name class number)*
    fn functions(&mut self, words: &[Word<'_>]) -> Result<()> {
        let Some(added) = words.get(6..) else { return Ok(()) };
        let function = |[name, _, number]: &[Word<'_>; 3]| {
            Some((name.text.to_owned(), char::from_u32(number.number()?)?))
        };
        self.concrete.functions = added.as_chunks().0.iter().filter_map(function).collect();
        if self.concrete.functions.len() > MOST_FUNCTIONS {
            return Err(Unsupported::TooManyFunctions(MOST_FUNCTIONS).into());
        }
        Ok(())
    }

    /// naming = (class (literal | number | number "-" number)*)* "NAMECASE" ...
    fn naming(&mut self, words: &[Word<'_>]) -> Result<()> {
        if words.is_empty() {
            return Ok(());
        }
        let (mut starts, mut later, mut is_start) = (Vec::new(), Vec::new(), false);
        for word in words.iter().take_while(|word| !word.is("NAMECASE")) {
            let set: &mut Vec<RangeInclusive<u32>> =
                if is_start { &mut starts } else { &mut later };
            let (first, last) = word.text.split_once('-').unwrap_or((word.text, word.text));
            if word.is_quoted {
                set.extend(self.text(*word)?.chars().map(|each| each.into()..=each.into()));
            } else if let (Ok(first), Ok(last)) = (first.parse(), last.parse()) {
                set.push(first..=last);
            } else {
                is_start = word.text.to_ascii_uppercase().ends_with("STRT");
            }
        }
        let concrete = &mut self.concrete;
        concrete.name_characters = Characters::of(&['A'..='Z', 'a'..='z', '0'..='9']);
        concrete.name_characters.add(later.into_iter().chain(starts.clone()));
        concrete.name_starts.add(starts);
        if "<>&/=;\"' \t\r\n\0".chars().any(|each| concrete.name_characters.has(each)) {
            return Err(Unsupported::DelimiterInNames.into());
        }
        concrete.folds_names = is_on(words, "GENERAL").unwrap_or(true);
        concrete.folds_entities = is_on(words, "ENTITY").unwrap_or(false);
        Ok(())
    }

    /// delimiters = "GENERAL" "SGMLREF" (name literal)* "SHORTREF" ("SGMLREF" | "NONE") literal*
    fn delimiters(&mut self, words: &[Word<'_>]) -> Result<()> {
        for [name, _] in between(words, "SGMLREF", "SHORTREF").as_chunks().0 {
            if name.is("NESTC") || name.is("PIC") {
                return Err(Unsupported::DeclarationOfXml.into());
            } else if !name.is("HCRO") {
                return Err(Unsupported::ChangedDelimiter(name.text.into()).into());
            }
            self.concrete.has_hex_references = true;
        }
        for &word in between(words, "SHORTREF", "") {
            if word.is("NONE") {
                self.concrete.short_references.clear();
            } else if word.is_quoted {
                let delimiter = self.text(word)?;
                self.concrete.short_references.push(delimiter);
            }
        }
        let all = &self.concrete.short_references;
        let is_unfit = |it: &String| !(1..=LONGEST_SHORT_REFERENCE).contains(&it.len());
        if all.len() > MOST_SHORT_REFERENCES || all.iter().any(is_unfit) {
            return Err(Unsupported::TooManyShortReferences.into());
        }
        Ok(())
    }

    /// A literal with its character references replaced.
    fn text(&self, word: Word<'_>) -> Result<String> {
        let (mut text, mut rest) = (String::new(), word.text);
        while let Some(at) = rest.find("&#") {
            let (reference, length) = Reference::at(&rest[at..], &self.concrete, false)?;
            text.push_str(&rest[..at]);
            text.push(match reference {
                Reference::Number(it) | Reference::Function(it) => literal::as_record_mark(it),
                _ => '&',
            });
            rest = &rest[at + length..];
        }
        Ok(text + rest)
    }
}

/// The part of ISO 8859 whose upper half a base set's identifier designates.
fn upper_half_of(id: &str) -> Option<Charset> {
    let designator = literal::one_line(id.rsplit("//").next()?);
    let parts = ["1", "2", "3", "4", "12", "7", "6", "8", "13"];
    let part = parts.iter().position(|it| designator.strip_prefix("ESC 2/13 4/") == Some(it))?;
    encoding_rs::Encoding::for_label(format!("iso-8859-{}", part + 1).as_bytes())
}
