//! ESIS, the lines that `onsgmls` writes.

use std::borrow::Cow;
use std::collections::HashSet;
use std::rc::Rc;

use super::buffer::Buffer;
use crate::base::byte_set::ByteSet;
use crate::base::error::Result;
use crate::base::search::{at_most, equal, find, skip};
use crate::check::has_sound_attributes;
use crate::declarations::literal::{self, SDATA_END, SDATA_START};
use crate::dtd::Syntax;
use crate::dtd::attribute::{AttributeData, ValueType};
use crate::dtd::concrete::{RECORD_END, RECORD_START, upper_case_if};
use crate::dtd::entity::{Declarations, EntityKind, External};
use crate::dtd::table::Table;
use crate::store::Store;
use crate::store::names::NameId;
use crate::store::sink::findings::{Notes, Original};
use crate::store::token::{AttributeRange, RawAttribute, Slice};
use crate::tree::{Edge, Node, NodeType};

// 0xEF starts the brackets of SDATA.
const ESCAPED: ByteSet = ByteSet::of(b"\\\xEF").and_controls();

pub(super) fn write(top: Node<'_>, out: &mut Buffer<'_>) -> Result<()> {
    let store = &top.document.store;
    let table = store.names().table();
    let declared = table.declarations.as_deref();
    let is_whole = top.node_type() == NodeType::Document;
    if let Some(text) =
        declared.and_then(|it| it.concrete.application.as_ref()).filter(|_| is_whole)
    {
        line("#", text, out);
    }
    let notes = &top.document.findings.sgml;
    let mut state = State::new(store, notes);
    for edge in top.walk() {
        match edge {
            Edge::Enter(node) => state.enter(node, out),
            Edge::Leave(node) => {
                if let Some(name) = node.data().label.name() {
                    state.end_data(out);
                    out.push(&state.lines_of(name).end);
                }
            }
        }
        out.spill()?;
    }
    state.end_data(out);
    let is_sound = is_whole && table.syntax == Syntax::Sgml && !notes.has_faults;
    let has_attributes =
        state.has_attributes || state.lines.iter().flatten().any(|it| !it.definitions.is_empty());
    if is_sound && (!has_attributes || has_sound_attributes(top.document)) {
        out.push("C\n");
    }
    Ok(())
}

/// The lines of an element that has no attribute. Most of any element's lines are these.
struct Lines<'a> {
    definitions: &'a [AttributeData],
    /// An `A` line for each definition, and the `(` line.
    start: String,
    /// Where each of those starts.
    offsets: Vec<usize>,
    end: String,
    /// The definitions' places, in the order of their names.
    by_name: Vec<usize>,
}

impl<'a> Lines<'a> {
    #[cold]
    fn of(name: NameId, store: &'a Store) -> Lines<'a> {
        let definitions = store.names().row(name).map_or(&[][..], |row| row.declared_attributes());
        let (mut start, mut offsets) = (String::new(), vec![0]);
        for definition in definitions {
            start.extend(["A", &folded(&definition.name, store), " IMPLIED\n"]);
            offsets.push(start.len());
        }
        let name = folded(store.names().spelling(name), store);
        start.extend(["(", &name, "\n"]);
        let mut by_name: Vec<usize> = (0..definitions.len()).collect();
        by_name.sort_by_key(|&place| &definitions[place].name);
        Lines { definitions, start, offsets, end: format!("){name}\n"), by_name }
    }

    /// That of its definition, or else one past the last.
    fn place_of(&self, attribute: &str) -> usize {
        let found = self.by_name.binary_search_by_key(&attribute, |&it| &self.definitions[it].name);
        found.map_or(self.definitions.len(), |at| self.by_name[at])
    }
}

/// A table file may spell SGML's names in lower case.
fn folded<'n>(name: &'n str, store: &Store) -> Cow<'n, str> {
    let table = store.names().table();
    upper_case_if(table.syntax == Syntax::Sgml && table.folds_case(), name)
}

struct State<'a> {
    store: &'a Store,
    notes: &'a Notes,
    table: &'a Table,
    declared: Option<&'a Declarations>,
    is_in_data: bool,
    /// Whether any element so far has had one.
    has_attributes: bool,
    next_mark: usize,
    /// By name.
    lines: Vec<Option<Rc<Lines<'a>>>>,
    /// The element in hand's attributes, each with its definition's place.
    given: Vec<(usize, RawAttribute)>,
    /// Each entity and notation is defined before its first use.
    defined: HashSet<(char, String)>,
}

impl<'a> State<'a> {
    fn new(store: &'a Store, notes: &'a Notes) -> State<'a> {
        let table = store.names().table();
        State {
            notes,
            store,
            table,
            declared: table.declarations.as_deref(),
            is_in_data: false,
            has_attributes: false,
            next_mark: 0,
            lines: vec![None; store.names().len()],
            given: Vec::new(),
            defined: HashSet::new(),
        }
    }

    fn enter(&mut self, node: Node<'a>, out: &mut Buffer<'_>) {
        let data = node.data().data;
        if let Some(name) = node.data().label.name() {
            self.end_data(out);
            self.start_tag(name, data.attributes(), out);
        } else if node.node_type() == NodeType::Text {
            self.data(data.text(), out);
        } else if let Some(instruction) = node.as_instruction() {
            self.end_data(out);
            let written = match self.store.attributes(data.attributes()) {
                [pair] if self.table.syntax == Syntax::Sgml => {
                    self.store.optional_text(Slice { end: pair.value.end, ..pair.name })
                }
                _ => None,
            };
            let joined = || [instruction.target(), instruction.data()].join(" ");
            line("?", written.map_or_else(joined, str::to_owned).as_str(), out);
        }
    }

    fn data(&mut self, text: Slice, out: &mut Buffer<'_>) {
        let mut rest = text;
        for (marked, original) in self.marks_in(text) {
            self.plain_data(Slice { end: marked.start, ..rest }, out);
            rest.start = marked.end;
            match original {
                Original::Text(text) if text.is_empty() => {}
                Original::Text(text) => {
                    self.start_data(out);
                    push_original(text, out);
                }
                Original::Entity(name) => {
                    self.end_data(out);
                    self.define_entity(name, out);
                    line("&", name, out);
                }
            }
        }
        self.plain_data(rest, out);
    }

    #[inline]
    fn marks_in(&mut self, text: Slice) -> &'a [(Slice, Original)] {
        if self.store.is_verbatim(text) {
            &[]
        } else {
            self.notes.marks_in(text, &mut self.next_mark)
        }
    }

    #[inline]
    fn plain_data(&mut self, text: Slice, out: &mut Buffer<'_>) {
        if !text.is_empty() {
            self.start_data(out);
            push_data(self.store.text(text), out);
        }
    }

    fn start_data(&mut self, out: &mut Buffer<'_>) {
        if !std::mem::replace(&mut self.is_in_data, true) {
            out.push("-");
        }
    }

    fn end_data(&mut self, out: &mut Buffer<'_>) {
        if std::mem::take(&mut self.is_in_data) {
            out.push("\n");
        }
    }

    #[inline]
    fn lines_of(&mut self, name: NameId) -> &Rc<Lines<'a>> {
        self.lines[name as usize].get_or_insert_with(|| Rc::new(Lines::of(name, self.store)))
    }

    /// A line for each attribute that the row declares, in its order, then one for each other.
    fn start_tag(&mut self, name: NameId, attributes: AttributeRange, out: &mut Buffer<'_>) {
        if attributes.is_empty() {
            return out.push(&self.lines_of(name).start);
        }
        self.has_attributes = true;
        let (store, lines) = (self.store, Rc::clone(self.lines_of(name)));
        let mut given = std::mem::take(&mut self.given);
        let placed = |it: &RawAttribute| (lines.place_of(store.text(it.name)), *it);
        given.extend(store.attributes(attributes).iter().map(placed));
        given.sort_by_key(|&(place, _)| place);
        let mut next = 0;
        for (place, attribute) in given.drain(..) {
            out.push(&lines.start[lines.offsets[next.min(place)]..lines.offsets[place]]);
            next = lines.definitions.len().min(place + 1);
            let value_type =
                lines.definitions.get(place).map_or(ValueType::Cdata, |it| it.value_type);
            let value = match self.marks_in(attribute.value) {
                [(_, Original::Text(original))] => original,
                _ => self.store.text(attribute.value),
            };
            self.attribute(
                ["A", &folded(store.text(attribute.name), store)],
                value_type,
                value,
                out,
            );
        }
        out.push(&lines.start[lines.offsets[next]..]);
        self.given = given;
    }

    fn attribute(&mut self, head: [&str; 2], of: ValueType, value: &str, out: &mut Buffer<'_>) {
        let keyword = match of {
            ValueType::Cdata => " CDATA ",
            ValueType::Notation => {
                self.define_notation(value, out);
                " NOTATION "
            }
            ValueType::Entity | ValueType::Entities => {
                // A data attribute's entities are not followed, as they might lead back to it.
                let names = value.split(' ').filter(|_| head[0] == "A");
                names.for_each(|name| self.define_entity(name, out));
                " ENTITY "
            }
            _ => " TOKEN ",
        };
        out.push_all([head[0], head[1], keyword]);
        push_original(value, out);
        out.push("\n");
    }

    fn define_notation(&mut self, name: &str, out: &mut Buffer<'_>) {
        if let Some(external) = self.declared.and_then(|declared| declared.notations.get(name))
            && self.defined.insert(('N', name.to_owned()))
        {
            identifiers(external, out);
            line("N", name, out);
        }
    }

    fn define_entity(&mut self, name: &str, out: &mut Buffer<'_>) {
        let entity = self
            .table
            .entities
            .get(name)
            .or(self.declared.and_then(|it| it.default_entity.as_ref()));
        let Some(entity) = entity.filter(|_| self.defined.insert(('E', name.to_owned()))) else {
            return;
        };
        let kind = match entity.kind {
            EntityKind::Cdata => "CDATA",
            EntityKind::Sdata => "SDATA",
            EntityKind::Ndata => "NDATA",
            EntityKind::Text | EntityKind::Instruction => return,
        };
        let Some(external) = &entity.external else {
            return line("I", &format!("{name} {kind} {}", entity.text), out);
        };
        let notation = external.notation.as_deref().unwrap_or_default();
        self.define_notation(notation, out);
        identifiers(external, out);
        if let Some(file) = storage(external) {
            line("f", &file, out);
        }
        line("E", &format!("{name} {kind} {notation}"), out);
        self.data_attributes(name, external, out);
    }

    fn data_attributes(&mut self, entity: &str, external: &External, out: &mut Buffer<'_>) {
        let (Some(declared), Some(notation)) = (self.declared, &external.notation) else { return };
        let head = format!("D{entity} ");
        for definition in declared.data_attributes.get(notation).into_iter().flatten() {
            let given = external.attributes.iter().find(|(name, value)| match name {
                Some(name) => *name == definition.name,
                None => definition.values.iter().any(|allowed| allowed == value),
            });
            match given.map(|(_, value)| &**value).or(definition.default.as_deref()) {
                None => out.push_all([&head, &definition.name, " IMPLIED\n"]),
                Some(value) => {
                    let value = literal::typed(value, definition.value_type, &declared.concrete);
                    self.attribute([&head, &definition.name], definition.value_type, &value, out);
                }
            }
        }
    }
}

fn identifiers(external: &External, out: &mut Buffer<'_>) {
    external.public_id.iter().for_each(|id| line("p", id, out));
    external.system_id.iter().for_each(|id| line("s", id, out));
}

/// Where an entity's data is, as a formal system identifier.
fn storage(external: &External) -> Option<String> {
    if let Some(file) = &external.listed_file {
        return Some(format!("<OSFILE>{file}"));
    }
    let id = external.system_id.as_ref()?;
    Some(match external.base.as_deref() {
        _ if id.contains("://") => format!("<URL>{id}"),
        Some(base) if !id.starts_with('/') => {
            let folder = if base.starts_with(['/', '.']) { "" } else { "./" };
            format!("<OSFILE SOIBASE='{folder}{base}'>{id}")
        }
        _ => format!("<OSFILE>{id}"),
    })
}

fn line(command: &str, text: &str, out: &mut Buffer<'_>) {
    out.push(command);
    push_original(text, out);
    out.push("\n");
}

#[inline]
fn push_data(text: &str, out: &mut Buffer<'_>) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    loop {
        let stop = match bytes.len() - at {
            ..16 => skip(bytes, at, |byte| byte >= b' ' && byte != b'\\'),
            _ => find(bytes, at, |lanes| at_most(lanes, 0x1F) | equal(lanes, b'\\')),
        };
        out.push(&text[at..stop]);
        let Some(&byte) = bytes.get(stop) else { return };
        escape(byte.into(), out);
        at = stop + 1;
    }
}

/// Text that the rules for record ends did not apply to.
fn push_original(text: &str, out: &mut Buffer<'_>) {
    out.push_escaped(text, &ESCAPED, |character, out| match character {
        '\n' => out.push("\\n\\012"),
        RECORD_END => out.push("\\n"),
        RECORD_START => out.push("\\012"),
        SDATA_START | SDATA_END => out.push("\\|"),
        _ => escape(character, out),
    });
}

#[inline]
fn escape(character: char, out: &mut Buffer<'_>) {
    match character {
        '\\' => out.push("\\\\"),
        '\n' | '\r' => out.push("\\n"),
        '\t' => out.push("\\011"),
        ..' ' => write!(out, "\\{:03o}", u32::from(character)),
        _ => out.push_char(character),
    }
}
