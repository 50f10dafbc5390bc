//! A document in a form that another process can load, which Python's pickles are made of.
//!
//! The form holds the tree as it is now, and loading it reads no file. It is meant for the release
//! that wrote it.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::choice::Choice;
use super::file_type::FileType;
use super::opener::Opener;
use super::options::Options;
use super::setup::Setup;
use super::tables::TableSource;
use crate::base::error::{Cause, Error, ErrorKind, Result};
use crate::declarations::FileResolver;
use crate::dtd::Dtd;
use crate::dtd::quirks::QuirksMode;
use crate::dtd::rule::Facts;
use crate::input::{self, Encoding};
use crate::parser::Parser;
use crate::store::Store;
use crate::store::code::{Quotes, Writing};
use crate::store::names::{NameId, NamespaceId};
use crate::store::sink::findings::Findings;
use crate::store::token::{Extent, Payload, RawAttribute, Slice};
use crate::tree::arena::{Arena, Id, Label, ROOT};
use crate::tree::{Document, Edge, Node, NodeType};

const FILE_TYPES: [FileType; 5] =
    [FileType::Html, FileType::Xhtml, FileType::Xml, FileType::Sgml, FileType::Ofx];
const QUIRKS_MODES: [QuirksMode; 3] =
    [QuirksMode::NoQuirks, QuirksMode::LimitedQuirks, QuirksMode::Quirks];
const QUOTES: [Quotes; 5] =
    [Quotes::Shorthand, Quotes::NoValue, Quotes::Unquoted, Quotes::Single, Quotes::Double];
/// The labels of the nodes that are not elements. Those before the first DOCTYPE hold text.
const LEAVES: [Label; 6] = [
    Label::TEXT,
    Label::COMMENT,
    Label::CODE,
    Label::DOCTYPE,
    Label::BROKEN_DOCTYPE,
    Label::INSTRUCTION,
];

#[derive(Debug, thiserror::Error)]
#[error("the saved document is damaged, or is from another release of pleach")]
struct Damaged;

impl Cause for Damaged {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Data
    }
}

/// Each constant is saved as its place in one of the lists above.
#[derive(Serialize, Deserialize)]
struct Saved {
    file_type: usize,
    recovers: bool,
    language: Option<String>,
    encoding: Option<String>,
    /// The table, if a DTD went into it. The DTD's files may have changed by the time of loading.
    table: Option<String>,
    /// `None` if parsing the input gives the tree.
    tree: Option<SavedTree>,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedTree {
    quirks_mode: usize,
    /// The first stands for no namespace.
    namespaces: Vec<String>,
    /// Each element's spelling, its namespace, and whether the name holds code.
    names: Vec<(String, usize, bool)>,
    nodes: Vec<SavedNode>,
}

/// In document order: the depth, the place in [`LEAVES`] or after them in the names, the extent,
/// the text and the attributes.
#[derive(Serialize, Deserialize)]
struct SavedNode(usize, usize, Option<(u32, u32)>, SavedText, Vec<SavedAttribute>);

/// The name, the value, the namespace, whether a blank came before it, and its quotes.
#[derive(Serialize, Deserialize)]
struct SavedAttribute(SavedText, SavedText, usize, bool, usize);

/// Text, with the ranges in it that are a template's code.
type SavedText = Option<(String, Vec<(usize, usize)>)>;

/// What a saved document's input is, which the caller carries beside it.
#[derive(Clone, Copy)]
pub enum Carried<'a> {
    /// There is no input, and so no node has a span.
    Nothing,
    /// The document is as it was parsed from its input.
    Unedited,
    /// The input is the source of the edited document, and this is what parsing it gives.
    Rewritten(&'a Document),
}

/// Saves a document's root, or a node that was removed from it, with all that it holds.
pub fn save(setup: &Setup, top: Node<'_>, carried: Carried<'_>) -> String {
    let (document, choice) = (top.document(), setup.choice);
    let table = document.dtd().table().declarations.is_some().then(|| document.dtd().to_toml());
    let tree = match carried {
        Carried::Unedited if table.is_none() => None,
        Carried::Unedited => Some(SavedTree::of(top, Some(document))),
        Carried::Rewritten(twin) => Some(SavedTree::of(top, Some(twin))),
        Carried::Nothing => Some(SavedTree::of(top, None)),
    };
    let saved = Saved {
        file_type: place_in(&FILE_TYPES, choice.file_type()),
        recovers: choice.recovers(),
        language: choice.language().map(str::to_owned),
        encoding: document.encoding().map(|encoding| encoding.name().into()),
        table,
        tree,
    };
    serde_json::to_string(&saved).unwrap_or_default()
}

/// Loads what [`save`] gave. `input` is in UTF-8 if the document was parsed from text. A removed
/// node comes back as the only child of the root.
///
/// # Errors
///
/// If `saved` is damaged.
pub fn load(opener: &Opener<'_>, saved: &str, input: &[u8]) -> Result<(Setup, Document), Error> {
    let saved: Saved = serde_json::from_str(saved).map_err(|_| Damaged)?;
    let setup = saved.setup(opener.options())?;
    let parser = &setup.parser;
    let text = || str::from_utf8(input).map_err(|_| Error::from(Damaged));
    let document = match (saved.tree, saved.encoding) {
        (None, None) => parser.parse(text()?)?,
        (None, Some(_)) => parser.parse_bytes(input)?,
        (Some(tree), None) => {
            tree.build(parser, text()?.trim_start_matches('\u{FEFF}').into(), None)?
        }
        (Some(tree), Some(_)) => {
            let decoded = input::decode(input.into(), parser.dtd().table(), parser.decoding()?)?;
            tree.build(parser, decoded.text, Some(decoded.encoding))?
        }
    };
    Ok((setup, document))
}

fn place_in<T: PartialEq>(all: &[T], one: T) -> usize {
    all.iter().position(|each| *each == one).unwrap_or_default()
}

fn item_at<T: Copy>(all: &[T], place: usize) -> Result<T> {
    Ok(*all.get(place).ok_or(Damaged)?)
}

impl Saved {
    fn setup(&self, options: &Options) -> Result<Setup> {
        let mut options = Options { encoding: self.encoding.clone(), ..options.clone() };
        (options.catalogs, options.allowed_folders) = (Vec::new(), Vec::new());
        if let Some(text) = &self.table {
            options.dtd = Some(TableSource::Toml { name: "the table".into(), text: text.clone() });
            (options.extensions, options.declaration, options.syntax) = (Vec::new(), None, None);
        }
        options.recover = options.recover.or(Some(self.recovers));
        let mut languages = Dtd::builtin_extensions().map(|(name, _)| name);
        let language = languages.find(|&name| Some(name) == self.language.as_deref());
        let choice = Choice::from(item_at(&FILE_TYPES, self.file_type)?).in_language(language);
        let mut setup = Setup::new(&options, choice)?;
        setup.parser = setup.parser.resolver(FileResolver::new());
        Ok(setup)
    }
}

impl SavedTree {
    /// The nodes take their extents from those of `twin`, which has the same tree but for text
    /// nodes that stand side by side here and are one there.
    fn of(top: Node<'_>, twin: Option<&Document>) -> SavedTree {
        let (document, store) = (top.document(), &top.document().store);
        let (mut namespaces, mut names) = (IndexSet::from([0]), IndexSet::<NameId>::new());
        let mut twins = twin.into_iter().flat_map(|it| it.root().descendants()).peekable();
        let source_length = twin.map_or(0, |twin| twin.original_text().len());
        let is_text = |node: &Node<'_>| node.node_type() == NodeType::Text;
        let (mut nodes, mut depth) = (Vec::new(), 0);
        for edge in top.walk() {
            let node = match edge {
                Edge::Enter(node) | Edge::Leave(node) if node == document.root() => continue,
                Edge::Enter(node) => node,
                Edge::Leave(_) => {
                    depth -= 1;
                    continue;
                }
            };
            let twin = match is_text(&node) {
                true if node.previous_sibling().is_some_and(|it| is_text(&it)) => None,
                true => twins.next_if(is_text),
                false => twins.find(|twin| !is_text(twin)),
            };
            let extent = twin.map(|twin| twin.data().extent);
            // The text of an external entity is not carried, so its nodes lose their spans.
            let extent = extent.filter(|extent| extent.end as usize <= source_length);
            let (label, data) = (node.data().label, node.data().data);
            let sort = match label.name() {
                Some(name) => LEAVES.len() + names.insert_full(name).0,
                None => place_in(&LEAVES, label),
            };
            let text = node.value().and_then(|_| saved_text(store, data.text()));
            let attributes = if text.is_some() { &[] } else { store.attributes(data.attributes()) };
            let attributes = attributes.iter().map(|&RawAttribute { name, value, namespace }| {
                let Writing { follows_blank, quotes } = store.writing_of(name);
                let (name, value) = (saved_text(store, name), saved_text(store, value));
                let namespace = namespaces.insert_full(namespace).0;
                SavedAttribute(name, value, namespace, follows_blank, place_in(&QUOTES, quotes))
            });
            let extent = extent.map(|extent| (extent.start, extent.end));
            nodes.push(SavedNode(depth, sort, extent, text, attributes.collect()));
            depth += 1;
        }
        let all = store.names();
        let names = names.into_iter().map(|id| {
            let holds_code = all.traits(id).facts.has(Facts::NAMED_BY_CODE);
            (all.spelling(id).into(), namespaces.insert_full(all.namespace(id)).0, holds_code)
        });
        SavedTree {
            quirks_mode: place_in(&QUIRKS_MODES, document.quirks_mode()),
            names: names.collect(),
            namespaces: (namespaces.into_iter())
                .map(|id| all.namespace_uri(id).unwrap_or_default().into())
                .collect(),
            nodes,
        }
    }

    fn build(self, parser: &Parser, text: String, encoding: Option<Encoding>) -> Result<Document> {
        let mut arena = Arena::new(self.nodes.len() + 1, Extent::new(0, text.len()));
        let mut store = parser.store(text);
        let names = store.names_mut();
        let namespaces: Vec<NamespaceId> =
            self.namespaces.iter().map(|uri| names.intern_namespace(uri)).collect();
        let mut labels = LEAVES.to_vec();
        for (spelling, namespace, holds_code) in &self.names {
            let plain =
                if *holds_code { names.intern_with_code(spelling) } else { names.intern(spelling) };
            labels.push(Label::element(names.qualify(plain, item_at(&namespaces, *namespace)?)));
        }
        let mut parents: Vec<Id> = vec![ROOT];
        for SavedNode(depth, sort, extent, text, attributes) in self.nodes {
            let first = store.attribute_count();
            for SavedAttribute(name, value, namespace, follows_blank, quotes) in attributes {
                let (name, value) = (loaded_text(&mut store, name), loaded_text(&mut store, value));
                if parser.dtd().has_code() && !name.is_empty() {
                    let quotes = item_at(&QUOTES, quotes)?;
                    store.note_writing(name, Writing { follows_blank, quotes });
                }
                let namespace = item_at(&namespaces, namespace)?;
                store.push_attribute(RawAttribute { name, value, namespace });
            }
            let data: Payload = match text {
                Some(_) => loaded_text(&mut store, text).into(),
                None => store.attributes_since(first).into(),
            };
            let extent = extent.map_or(Extent::NONE, |(start, end)| Extent { start, end });
            let id =
                arena.push_child(item_at(&parents, depth)?, item_at(&labels, sort)?, data, extent);
            parents.truncate(depth + 1);
            parents.push(id);
        }
        let quirks_mode = item_at(&QUIRKS_MODES, self.quirks_mode)?;
        let mut document =
            Document::new(store, arena, Findings { quirks_mode, ..Findings::default() });
        (document.encoding, document.scripting) = (encoding, parser.scripting);
        document.has_namespaces = parser.namespaces;
        Ok(document)
    }
}

fn saved_text(store: &Store, slice: Slice) -> SavedText {
    let text = store.optional_text(slice)?;
    Some((text.into(), store.code_in(slice).map(|piece| (piece.start, piece.end)).collect()))
}

fn loaded_text(store: &mut Store, saved: SavedText) -> Slice {
    let Some((text, code)) = saved else { return Slice::NONE };
    let slice = store.write(&text);
    code.into_iter().for_each(|(start, end)| store.mark_code(slice, start..end));
    slice
}
