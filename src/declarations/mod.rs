//! Reads markup declarations into a table. One reader serves XML and SGML, since XML's grammar is
//! SGML's with most of its freedoms taken away.

mod attlist;
mod catalog;
pub(crate) mod concrete;
mod cursor;
mod element;
mod entity;
mod error;
mod files;
pub(crate) mod literal;
mod loader;
mod parameters;
mod resolver;
mod subset;
pub(crate) mod xml_catalog;

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use self::cursor::Frame;
pub(crate) use self::error::Unusable;
use self::error::{Malformed, Unread};
pub use self::error::{Unresolved, Unsupported};
pub use self::files::FileResolver;
pub(crate) use self::files::{is_content_of, local_path};
pub(crate) use self::loader::{File, Loader};
pub use self::resolver::{Request, RequestKind, Resolver, Resource};
pub(crate) use self::subset::{Status, ignored_length};
use crate::base::diagnostic::Code;
use crate::base::error::{Error, Result};
use crate::dtd::Syntax;
use crate::dtd::attribute::AttributeData;
use crate::dtd::concrete::Concrete;
use crate::dtd::entity::{Declarations, External};
use crate::dtd::table::{RowId, Table};

/// A declaration that fails this near the end of a stream's window may only have been cut short.
const LONGEST_KEYWORD: usize = 16;

/// A document's text, and the place in it to read from.
pub(crate) struct DocumentText {
    pub text: Arc<String>,
    pub at: usize,
    /// Whether the document ends where `text` does.
    pub is_last: bool,
}

/// The settings that change which declarations are well formed in XML.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mode {
    pub is_standalone: bool,
    pub has_namespaces: bool,
}

/// A range of text in an external file, or in the document if `file` is `None`.
#[derive(Clone)]
pub(crate) struct Excerpt {
    pub file: Option<File>,
    pub range: Range<usize>,
}

/// A fault that does not stop the reading.
pub(crate) struct Problem {
    pub code: Code,
    pub message: String,
    pub place: Excerpt,
}

/// A fault that stops the reading.
pub(crate) struct Failure {
    pub error: Error,
    pub place: Excerpt,
}

/// What a document type declaration says, beside what it adds to the table.
#[derive(Default)]
pub(crate) struct Doctype {
    pub name: String,
    pub external: Option<External>,
    /// The internal subset, in the document's text.
    pub subset: Option<Range<usize>>,
    /// The offset just past the declaration's closing `>`.
    pub end: usize,
    /// The processing instructions among the declarations, without their delimiters.
    pub instructions: Vec<String>,
    pub problems: Vec<Problem>,
    /// Whether the DTD has an external subset or refers to a parameter entity.
    pub has_external_markup: bool,
    /// Whether an external part of the DTD could not be read.
    pub is_incomplete: bool,
    /// The elements and attributes that an external markup declaration binds (XML §2.9).
    pub outside_elements: HashSet<RowId>,
    pub outside_attributes: HashSet<(RowId, String)>,
}

/// Reads the `<!DOCTYPE` at `input.at`, on top of `base`. `None` asks for more of the document.
pub(crate) fn read_doctype(
    loader: &mut Loader,
    base: &Table,
    input: DocumentText,
    mode: Mode,
) -> Result<Option<(Table, Doctype)>, Failure> {
    let spent = loader.spent;
    let frame = Frame::document(input.text, input.at, loader.location.clone());
    let mut reader = DtdReader::new(loader, base, frame, mode);
    match reader.doctype().and_then(|()| reader.derive_parents()) {
        Ok(()) => Ok(Some(reader.finish())),
        Err(_) if !input.is_last && reader.is_near_the_end() => {
            loader.spent = spent;
            Ok(None)
        }
        Err(error) => Err(Failure { error, place: reader.place() }),
    }
}

/// Reads a file that is a bare DTD or holds a `<!DOCTYPE`, on top of `base`.
pub(crate) fn read_file(
    loader: &mut Loader,
    base: &Table,
    file: File,
) -> Result<(Table, Doctype), Failure> {
    let mut reader = DtdReader::new(loader, base, Frame::file(file), Mode::default());
    match reader.whole_file().and_then(|()| reader.derive_parents()) {
        Ok(()) => Ok(reader.finish()),
        Err(error) => Err(Failure { error, place: reader.place() }),
    }
}

struct DtdReader<'a> {
    loader: &'a mut Loader,
    mode: Mode,
    is_xml: bool,
    /// The entity being read, and those that it interrupted.
    frame: Frame,
    outer: Vec<Frame>,
    frames_opened: usize,
    /// How many entities were open at the start of the current declaration.
    floor: usize,
    table: Table,
    declared: Declarations,
    doctype: Doctype,
    // These record what this DTD has declared. Its first declaration of a name binds, and replaces
    // what the base table says.
    elements: HashSet<RowId>,
    attributes: HashMap<RowId, Vec<AttributeData>>,
    entities: HashSet<String>,
    xml_attributes: HashSet<(RowId, String)>,
}

impl<'a> DtdReader<'a> {
    fn new(loader: &'a mut Loader, base: &Table, frame: Frame, mode: Mode) -> DtdReader<'a> {
        let is_xml = base.syntax == Syntax::Xml;
        let table = base.clone();
        let mut declared = table.declarations.as_deref().cloned().unwrap_or_default();
        if is_xml {
            declared.concrete = Concrete::xml();
        } else if base.is_complete && base.declarations.is_none() {
            declared.concrete = Concrete::lenient();
        }
        DtdReader {
            loader,
            mode,
            is_xml,
            frame,
            outer: Vec::new(),
            frames_opened: 0,
            floor: 0,
            table,
            declared,
            doctype: Doctype::default(),
            elements: HashSet::new(),
            attributes: HashMap::new(),
            entities: HashSet::new(),
            xml_attributes: HashSet::new(),
        }
    }

    fn finish(mut self) -> (Table, Doctype) {
        self.attach_attributes();
        self.table.is_complete |= !self.elements.is_empty();
        self.declared.elements.extend(self.elements);
        self.table.declarations = Some(Arc::new(self.declared));
        (self.table, self.doctype)
    }

    fn report(&mut self, code: Code, message: String) {
        // Entities can multiply a fault, so each is charged. `check_problems` enforces the limit.
        self.loader.spent += (size_of::<Problem>() + message.len()) as u64;
        self.doctype.problems.push(Problem { code, message, place: self.place() });
    }

    /// Whether declarations are being ignored. XML §5.1 requires that after an unread parameter
    /// entity, which might have held the binding ones.
    fn is_ignoring(&self) -> bool {
        self.is_xml && self.doctype.is_incomplete && !self.mode.is_standalone
    }
}
