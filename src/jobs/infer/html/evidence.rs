//! Counts how the tags that the table lacks are written.

use super::outline::{Ending, Outline, Piece};
use super::ready::{Signs, find_code};
use crate::base::error::Result;
use crate::dtd::element::RowData;
use crate::dtd::model::Declared;
use crate::dtd::rule::Rule;
use crate::dtd::table::Table;
use crate::dtd::{Dtd, Kind};
use crate::jobs::infer::tally::{Absorb, ByName, Sightings, evidence, update};
use crate::jobs::infer::values::Values;
use crate::store::view::{Tag, Token};
use crate::stream::tokenizer::Tokenizer;
use crate::tree::Document;

evidence! {
    Element {
        seen: Sightings,
        spellings: ByName<u64>,
        self_closed: u64,
        end_tags: u64,
        /// How many end tags had no open element to close.
        stray_end_tags: u64,
        /// How many had something before their end tag.
        with_content: u64,
        /// How many were left open, and how many of those had something after them that could be
        /// their content.
        unclosed: u64,
        unclosed_with_content: u64,
        /// How many came first in their parent, and how many came after another of their name.
        leading: u64,
        repeated: u64,
        /// How often each parent held the element, by folded name. The file's top is "".
        parents: ByName<u64>,
        in_head: u64,
        /// How many held rows, options, items or other parts of a standard element.
        around_parts: u64,
        around_blocks: u64,
        beside_text: u64,
        attributes: ByName<Attribute>,
        /// How many tags had code, or other text that is no name, among their attributes.
        with_odd_attributes: u64,
    }
}

evidence! {
    Attribute {
        spellings: ByName<u64>,
        values: Values,
    }
}

#[derive(Clone, Debug)]
pub(in crate::jobs::infer) struct Evidence {
    pub dtd: Dtd,
    pub files: u64,
    pub has_tags: bool,
    /// The evidence for each element that the table lacks, by folded name.
    pub elements: ByName<Element>,
    /// The SVG and MathML elements that the table lacks, as in `svg blob`.
    pub foreign: ByName<Sightings>,
    pub code: ByName<Signs>,
}

impl Evidence {
    pub fn read(document: &Document) -> Result<Evidence> {
        let (dtd, source) = (document.dtd(), document.store.source().text.as_str());
        let mut evidence = Evidence {
            dtd: dtd.clone(),
            files: 1,
            has_tags: false,
            elements: ByName::new(),
            foreign: ByName::new(),
            code: ByName::new(),
        };
        let outline = evidence.read_tags(dtd, source)?;
        evidence.read_outline(&outline);
        evidence.read_tree(document);
        Ok(evidence)
    }

    pub fn absorb(&mut self, other: Evidence) {
        self.files += other.files;
        self.has_tags |= other.has_tags;
        self.elements.absorb(other.elements);
        self.foreign.absorb(other.foreign);
        self.code.absorb(other.code);
    }

    fn read_tags<'t>(&mut self, dtd: &'t Dtd, source: &str) -> Result<Outline<'t>> {
        let (table, mut tokens) = (dtd.table(), Tokenizer::new(dtd, source)?);
        let (mut outline, mut markup) = (Outline::default(), String::new());
        // The unknown names since `<head>`. They count only if `</head>` or `<body>` follows.
        let mut in_head: Option<Vec<String>> = None;
        let (mut foreign_depth, mut is_raw) = (0_usize, false);
        while let Some(token) = tokens.next_token() {
            let written = token.span().and_then(|it| source.get(it.offsets()));
            let written = written.unwrap_or_default();
            if !(is_raw || written.starts_with("<!--")) {
                markup += written;
            }
            is_raw = false;
            let (tag, is_start) = match token {
                Token::Start(tag) => (tag, true),
                Token::End(tag) => (tag, false),
                Token::Text(text) | Token::Cdata(text) if !text.as_str().trim().is_empty() => {
                    outline.text();
                    continue;
                }
                _ => continue,
            };
            let key = table.key(tag.name()).into_owned();
            let row = dtd.element(&key).map(|row| row.0);
            let is_unknown = row.is_none() && foreign_depth == 0 && !holds_code(table, &key);
            match (row.map(|row| row.rule), is_start) {
                (Some(Rule::Head), true) => in_head = Some(Vec::new()),
                (Some(Rule::Head), false) | (Some(Rule::Body), true) => {
                    for key in in_head.take().unwrap_or_default() {
                        update(&mut self.elements, &key, |element| element.in_head += 1);
                    }
                }
                (Some(Rule::Drawing | Rule::Formula), _) if !tag.is_self_closing() => {
                    foreign_depth =
                        foreign_depth.saturating_add_signed(if is_start { 1 } else { -1 });
                }
                _ => {}
            }
            if !is_start {
                let is_stray = !outline.end(&key);
                if is_unknown {
                    update(&mut self.elements, &key, |element| {
                        element.end_tags += 1;
                        element.stray_end_tags += u64::from(is_stray);
                    });
                }
                continue;
            }
            if is_unknown {
                update(&mut self.elements, &key, |element| element.add(tag, written, table));
                in_head.iter_mut().for_each(|keys| keys.push(key.clone()));
            }
            self.has_tags = true;
            is_raw = row.is_some_and(|row| row.content.declared == Declared::Cdata);
            outline.start(tag, key, row);
        }
        self.code = find_code(&markup);
        Ok(outline)
    }

    /// Counts how unknown elements nest, from the inside out, to recognise a wrapper of wrappers.
    fn read_outline(&mut self, outline: &Outline<'_>) {
        let pieces = &outline.pieces;
        let mut holds = vec![Holds::default(); pieces.len()];
        for parent in (0..pieces.len()).rev().map(Some).chain([None]) {
            let children: Vec<usize> = outline.children(parent).collect();
            let parent_key = parent.and_then(|at| pieces[at].key.as_deref()).unwrap_or_default();
            let shows = |at: usize| pieces[at].row.map_or(holds[at], Holds::of);
            let mut met = std::collections::HashSet::new();
            for (place, &at) in children.iter().enumerate() {
                let Piece { key: Some(key), row: None, ending, past } = &pieces[at] else {
                    continue;
                };
                let Some(element) = self.elements.get_mut(key) else { continue };
                let (before, after) = (children[..place].last(), children.get(place + 1));
                let is_text =
                    |side: Option<&usize>| side.is_some_and(|&at| pieces[at].key.is_none());
                update(&mut element.parents, parent_key, |count| *count += 1);
                element.leading += u64::from(before.is_none());
                element.repeated += u64::from(!met.insert(key));
                let mut own = holds[at];
                if *ending == Ending::Missing {
                    let content = after.filter(|&&next| pieces[next].key.as_ref() != Some(key));
                    element.unclosed += 1;
                    element.unclosed_with_content += u64::from(content.is_some());
                    own.blocks = content.is_some_and(|&next| shows(next).blocks);
                } else {
                    element.with_content += u64::from(*past > at + 1);
                    element.beside_text += u64::from(is_text(before) || is_text(after));
                }
                element.around_parts += u64::from(own.parts);
                element.around_blocks += u64::from(own.blocks);
            }
            let all = children.iter().fold(Holds::default(), |all, &at| all.and(shows(at)));
            parent.inspect(|&parent| holds[parent] = all);
        }
    }

    /// Counts unknown foreign elements. Only the parser knows which tags end up in SVG or MathML.
    fn read_tree(&mut self, document: &Document) {
        let (names, table) = (document.store.names(), document.dtd().table());
        let mut unseen = ByName::<Element>::new();
        for node in document.root().descendants().filter(|node| node.row_data().is_none()) {
            let Some(id) = node.data().label.name() else { continue };
            let (name, key) = (names.spelling(id), table.key(names.spelling(id)));
            match names.namespace_name(names.namespace(id)) {
                _ if holds_code(table, name) => {}
                // SVG and MathML have room for other vocabularies.
                Some(_) if name.contains(':') => {}
                Some(namespace) => {
                    update(&mut self.foreign, &format!("{namespace} {key}"), Sightings::add)
                }
                None if self.elements.get(&*key).is_some_and(|it| it.seen.times > 0) => {}
                None => node.tag().into_iter().for_each(|tag| {
                    update(&mut unseen, &key, |it| {
                        it.add(tag, node.source().unwrap_or_default(), table)
                    });
                }),
            }
        }
        self.elements.absorb(unseen);
    }
}

impl Element {
    /// Counts one start tag. `written` starts with the tag as it stands in the source.
    fn add(&mut self, tag: Tag<'_>, written: &str, table: &Table) {
        let mut rest = written;
        let mut spelling = |name: &'_ str| spelling(&mut rest, name).unwrap_or(name).to_owned();
        self.seen.add();
        self.self_closed += u64::from(tag.is_self_closing());
        *self.spellings.entry(spelling(tag.name())).or_default() += 1;
        for attribute in tag.attributes() {
            // What follows the start of some code is not attributes either.
            let name = attribute.name();
            if holds_code(table, name) || name.contains(|mark| "{}<%\"'=\\".contains(mark)) {
                self.with_odd_attributes += 1;
                break;
            }
            update(&mut self.attributes, &table.key(name), |known| {
                *known.spellings.entry(spelling(name)).or_default() += 1;
                known.values.add(attribute.value());
            });
        }
    }
}

/// Moves past the next word that is `name` in some letter case, and gives that word.
fn spelling<'s>(rest: &mut &'s str, name: &str) -> Option<&'s str> {
    let is_gap = |mark: char| mark.is_ascii_whitespace() || "</\"'".contains(mark);
    while let Some((_, after)) = rest.split_once(is_gap) {
        *rest = after;
        if let Some(word) = after.get(..name.len()).filter(|word| word.eq_ignore_ascii_case(name)) {
            return Some(word);
        }
    }
    None
}

fn holds_code(table: &Table, name: &str) -> bool {
    let in_tags = table.code.iter().filter(|code| code.in_tags);
    in_tags.flat_map(|code| code.open.iter()).any(|open| name.contains(&**open))
}

/// What stands directly in an element, or in the unknown elements in it.
#[derive(Clone, Copy, Default)]
struct Holds {
    parts: bool,
    blocks: bool,
}

impl Holds {
    fn of(row: &RowData) -> Holds {
        let is_shown = !matches!(row.kind(), Kind::Metadata | Kind::Script);
        // A part, such as a row or an option, is in no content group, and lists its few parents.
        let parts = is_shown && row.groups.is_empty() && !row.parents.is_empty();
        Holds { parts, blocks: is_shown && !row.htext }
    }

    fn and(self, other: Holds) -> Holds {
        Holds { parts: self.parts || other.parts, blocks: self.blocks || other.blocks }
    }
}
