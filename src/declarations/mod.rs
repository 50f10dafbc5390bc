//! Markup declarations into a table. One reader serves XML and SGML: XML's grammar is SGML's with
//! most of its freedoms taken away.

mod attlist;
mod catalog;
pub(crate) mod concrete;
mod cursor;
mod element;
mod entity;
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
pub use self::files::FileResolver;
pub(crate) use self::files::local_path;
pub(crate) use self::loader::{File, Loader};
pub use self::resolver::{Request, RequestKind, Resolver, Resource};
pub(crate) use self::subset::{Status, ignored_length};
use crate::base::diagnostic::Code;
use crate::base::error::{Error, ErrorKind, Result};
use crate::dtd::Syntax;
use crate::dtd::attribute::AttributeData;
use crate::dtd::concrete::Concrete;
use crate::dtd::entity::{Declarations, External};
use crate::dtd::table::{RowId, Table};

/// A declaration that fails this near the end of a stream's window may only have been cut short.
const LONGEST_KEYWORD: usize = 16;

/// A document's text, and the place in it to read from.
pub(crate) struct Input {
    pub text: Arc<String>,
    pub at: usize,
    /// Whether the document ends where `text` does.
    pub is_last: bool,
}

/// What changes the rules for XML.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mode {
    pub is_standalone: bool,
    pub has_namespaces: bool,
}

/// Some text of an external file or, without one, of the document.
#[derive(Clone)]
pub(crate) struct Place {
    pub file: Option<File>,
    pub range: Range<usize>,
}

/// A fault that does not stop the reading.
pub(crate) struct Problem {
    pub code: Code,
    pub message: String,
    pub place: Place,
}

/// A fault that does.
pub(crate) struct Failure {
    pub error: Error,
    pub place: Place,
}

/// What a document type declaration says, beside what it adds to the table.
#[derive(Default)]
pub(crate) struct Doctype {
    pub name: String,
    pub external: Option<External>,
    /// The internal subset, in the document's text.
    pub subset: Option<Range<usize>>,
    /// Just past the `>`.
    pub end: usize,
    /// The processing instructions among the declarations, without their delimiters.
    pub instructions: Vec<String>,
    pub problems: Vec<Problem>,
    /// There is an external subset, or a reference to a parameter entity.
    pub has_external_markup: bool,
    /// Some declarations were not read.
    pub is_incomplete: bool,
    /// In XML, the elements and attributes whose binding declaration is not the document's own.
    pub outside_elements: HashSet<RowId>,
    pub outside_attributes: HashSet<(RowId, String)>,
}

/// Reads the `<!DOCTYPE` at `input.at`, on top of `base`. `None` asks for more of the document.
pub(crate) fn read_doctype(
    loader: &mut Loader,
    base: &Table,
    input: Input,
    mode: Mode,
) -> Result<Option<(Table, Doctype)>, Failure> {
    let spent = loader.spent;
    let frame = Frame::document(input.text, input.at, loader.location.clone());
    let mut reader = Reader::new(loader, base, frame, mode);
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
    let mut reader = Reader::new(loader, base, Frame::file(file), Mode::default());
    match reader.whole_file().and_then(|()| reader.derive_parents()) {
        Ok(()) => Ok(reader.finish()),
        Err(error) => Err(Failure { error, place: reader.place() }),
    }
}

struct Reader<'a> {
    loader: &'a mut Loader,
    mode: Mode,
    is_xml: bool,
    /// The entity being read, and those that it interrupted.
    frame: Frame,
    outer: Vec<Frame>,
    frames_opened: usize,
    /// How many entities were open where the declaration in hand started.
    floor: usize,
    table: Table,
    declared: Declarations,
    doctype: Doctype,
    // The first declaration of a name binds, but one in the table underneath gives way.
    elements: HashSet<RowId>,
    attributes: HashMap<RowId, Vec<AttributeData>>,
    entities: HashSet<String>,
    xml_attributes: HashSet<(RowId, String)>,
}

impl<'a> Reader<'a> {
    fn new(loader: &'a mut Loader, base: &Table, frame: Frame, mode: Mode) -> Reader<'a> {
        let is_xml = base.syntax == Syntax::Xml;
        let table = base.clone();
        let mut declared = table.declarations.as_deref().cloned().unwrap_or_default();
        if is_xml {
            declared.concrete = Concrete::xml();
        } else if base.is_complete && base.declarations.is_none() {
            declared.concrete = Concrete::lenient();
        }
        Reader {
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
        // Entities can multiply a fault. The next declaration looks at the account.
        self.loader.spent += (size_of::<Problem>() + message.len()) as u64;
        self.doctype.problems.push(Problem { code, message, place: self.place() });
    }

    /// XML has a processor ignore the declarations after an entity that it did not read, since
    /// that might have held the binding ones.
    fn is_ignoring(&self) -> bool {
        self.is_xml && self.doctype.is_incomplete && !self.mode.is_standalone
    }
}

fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, message)
}

pub(crate) fn unsupported(feature: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("SGML's {feature} feature is not supported"))
}
