//! Gathers evidence from a stream of events. Memory grows only with the vocabulary and the depth.

use std::collections::BTreeMap;
use std::io::Read;

use indexmap::IndexSet;

use crate::base::diagnostic::Code;
use crate::base::diagnostic::declarations::{UNDECLARED_ENTITY, UNREAD_ENTITY};
use crate::base::error::Result;
use crate::dtd::attribute::Presence;
use crate::dtd::model::Declared;
use crate::dtd::{Dtd, Syntax};
use crate::jobs::infer::error::Unfit;
use crate::jobs::infer::tally::{Absorb, ByName, Sightings, evidence, update};
use crate::jobs::infer::values::Values;
use crate::store::view::Tag;
use crate::stream::{Event, Reader};

const EMPTY_SECTION: u64 = "<![CDATA[]]>".len() as u64;

const UNREAD: [Code; 2] = [UNDECLARED_ENTITY, UNREAD_ENTITY];

/// A child's name, or `None` for the start or the end of the content.
pub(super) type Neighbour = Option<String>;

evidence! {
    Element {
        seen: Sightings,
        as_root: u64,
        /// How many held text, other than blanks.
        with_text: u64,
        /// How many were written in a way that `EMPTY` does not allow.
        with_content: u64,
        /// How many had text beside them in their parent.
        beside_text: u64,
        /// How many were followed by more of a sentence: a small letter, a comma or the like.
        in_sentence: u64,
        /// How many came just after another of their name, and how many of those had the same
        /// number of children as that one, and more than one child.
        after_own_kind: u64,
        as_wide: u64,
        /// How many said `xml:space="preserve"`.
        preserving: u64,
        parents: ByName<u64>,
        /// How often one child came just after another.
        pairs: BTreeMap<(Neighbour, Neighbour), u64>,
        attributes: ByName<Values>,
        /// The attributes that a document's own DTD supplies, and so need not be written.
        supplied: ByName<u64>,
    }
}

#[derive(Clone, Debug)]
pub(in crate::jobs::infer) struct Evidence {
    pub syntax: Syntax,
    pub files: u64,
    /// How many references there were to entities whose text is not known.
    pub unread: u64,
    pub elements: ByName<Element>,
}

impl Evidence {
    pub fn read(mut reader: Reader<impl Read>) -> Result<Evidence> {
        let (mut counter, mut read_to) = (Counter::default(), 0);
        let is_sgml = reader.dtd().syntax() == Syntax::Sgml;
        loop {
            let event = reader.next_event()?;
            // An empty CDATA section gives no event, and yet needs a model with text.
            if let Some(span) = event.span().filter(|_| !matches!(event, Event::Diagnostic(..)))
                && std::mem::replace(&mut read_to, span.end()) + EMPTY_SECTION == span.start()
            {
                counter.content(true);
            }
            match event {
                Event::Start(tag) if is_sgml && tag.is_implied() => {
                    return Err(Unfit::OmittedStartTag(tag.name().into()).into());
                }
                Event::End(tag) if is_sgml && tag.is_implied() && counter.needs_end_tag() => {
                    return Err(Unfit::OmittedEndTag(tag.name().into()).into());
                }
                Event::Start(tag) => counter.start(tag),
                Event::End(tag) => counter.end(tag, is_sgml),
                Event::Text(text) => {
                    counter.text(text.as_str().trim_ascii_start());
                    // Between elements, a blank that is written as a reference is text.
                    counter.content(reader.was_written_with_reference());
                }
                Event::Cdata(_) => counter.content(true),
                Event::Comment(_) | Event::Instruction(_) => counter.content(false),
                // An entity that was not read is most likely a character.
                Event::Diagnostic(fault, _) if UNREAD.contains(&fault.code()) => {
                    counter.unread += 1;
                    counter.content(true);
                }
                Event::EndOfInput => return Ok(counter.finish(reader.dtd())),
                _ => {}
            }
        }
    }

    pub fn absorb(&mut self, other: Evidence) {
        self.files += other.files;
        self.unread += other.unread;
        self.elements.absorb(other.elements);
    }
}

/// An index into [`Counter::names`], which stands for a name while a document is read.
type NameId = usize;

#[derive(Default)]
struct Counter {
    names: IndexSet<String>,
    elements: Vec<Counted>,
    open: Vec<Open>,
    unread: u64,
}

#[derive(Default)]
struct Counted {
    element: Element,
    pairs: BTreeMap<(Option<NameId>, Option<NameId>), u64>,
}

#[derive(Default)]
struct Open {
    name: NameId,
    /// The offset at which the element's start tag ends.
    content_start: Option<u64>,
    ends_by_itself: bool,
    has_text: bool,
    has_content: bool,
    width: u64,
    last_child: Option<NameId>,
    last_width: u64,
    is_after_child: bool,
    /// How many children of each name there are. They count as beside text if the element has any.
    waiting: BTreeMap<NameId, u64>,
}

impl Counter {
    fn start(&mut self, tag: Tag<'_>) {
        let name = self.names.get_index_of(tag.name()).unwrap_or_else(|| {
            self.elements.push(Counted::default());
            self.names.insert_full(tag.name().to_owned()).0
        });
        let element = &mut self.elements[name].element;
        element.seen.add();
        element.as_root += u64::from(self.open.is_empty());
        for attribute in tag.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            element.preserving += u64::from((name, value) == ("xml:space", "preserve"));
            update(&mut element.attributes, name, |values| values.add(value));
        }
        let is_empty = tag.row().is_some_and(|row| row.0.content.declared == Declared::Empty);
        self.open.push(Open {
            name,
            content_start: tag.span().map(|span| span.end()),
            ends_by_itself: is_empty || tag.is_self_closing(),
            ..Open::default()
        });
    }

    fn needs_end_tag(&self) -> bool {
        self.open.last().is_some_and(|open| !open.ends_by_itself)
    }

    /// Counts a run of text, whose leading blanks the caller has trimmed.
    fn text(&mut self, text: &str) {
        self.content(!text.is_empty());
        let Some(open) = self.open.last_mut() else { return };
        if let Some(child) = open.last_child.filter(|_| std::mem::take(&mut open.is_after_child)) {
            let goes_on = text.starts_with(|it: char| it.is_lowercase() || ".,;:)".contains(it));
            self.elements[child].element.in_sentence += u64::from(goes_on);
        }
    }

    fn content(&mut self, is_text: bool) {
        if let Some(open) = self.open.last_mut() {
            open.has_content = true;
            open.has_text |= is_text;
        }
    }

    fn end(&mut self, tag: Tag<'_>, is_sgml: bool) {
        let Some(own) = self.open.pop() else { return };
        for (child, count) in own.waiting.into_iter().filter(|_| own.has_text) {
            self.elements[child].element.beside_text += count;
        }
        let Counted { element, pairs } = &mut self.elements[own.name];
        *pairs.entry((own.last_child, None)).or_default() += 1;
        element.with_text += u64::from(own.has_text);
        // In SGML an empty element has no end tag. In XML it cannot hold even an empty entity.
        let has_room =
            tag.span().is_some_and(|end| is_sgml || Some(end.start()) != own.content_start);
        element.with_content += u64::from(own.has_content || has_room);

        let Some(parent) = self.open.last_mut() else { return };
        if parent.last_child == Some(own.name) {
            element.after_own_kind += 1;
            element.as_wide += u64::from(own.width > 1 && own.width == parent.last_width);
        }
        let pair = (parent.last_child.replace(own.name), Some(own.name));
        *self.elements[parent.name].pairs.entry(pair).or_default() += 1;
        *parent.waiting.entry(own.name).or_default() += 1;
        parent.is_after_child = true;
        (parent.width, parent.last_width) = (parent.width + 1, own.width);
    }

    fn finish(self, dtd: &Dtd) -> Evidence {
        let mut elements = ByName::<Element>::new();
        let place = |name: Option<NameId>| name.map(|name| self.names[name].clone());
        for (name, Counted { mut element, pairs }) in self.names.iter().zip(self.elements) {
            for ((before, child), count) in pairs {
                element.pairs.insert((place(before), place(child)), count);
                if let Some(child) = place(child) {
                    update(&mut elements.entry(child).or_default().parents, name, |all| {
                        *all += count
                    });
                }
            }
            let declared = dtd.element(name).map(|row| row.0.declared_attributes());
            let supplied = declared.unwrap_or_default().iter();
            let supplied =
                supplied.filter(|it| it.default.is_some() || it.presence == Presence::Current);
            element.supplied.extend(supplied.map(|it| (it.name.to_string(), 1)));
            elements.entry(name.clone()).or_default().absorb(element);
        }
        Evidence { syntax: dtd.syntax(), files: 1, unread: self.unread, elements }
    }
}
