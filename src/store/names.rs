//! Gives each element name in a document a small id, from which its row is one index away.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;

use super::spellings::Spellings;
use crate::dtd::element::RowData;
use crate::dtd::index::{Index, Traits, word_of};
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::{RowId, Table};
use crate::dtd::{Dtd, Syntax};

/// The id of an element name. The table's rows come first, then the names only the document has.
pub(crate) type NameId = u32;

/// The id of a namespace: 0 for none, then the table's, then those that the document declares.
pub(crate) type NamespaceId = u32;

#[derive(Clone)]
pub(crate) struct Names {
    dtd: Dtd,
    index: Arc<Index>,
    locals: Vec<Local>,
    /// The ids of `locals` by spelling. The hasher's random key keeps input from forcing
    /// collisions.
    local_ids: HashMap<Box<str>, NameId>,
    spellings: Spellings,
    qualified: HashMap<(NameId, NamespaceId), NameId>,
    /// A cache of the last result of [`Names::qualify`] for each name.
    last_qualified: Vec<(NamespaceId, NameId)>,
    namespaces: IndexSet<Box<str>>,
}

/// A name that is not exactly a row's: it has no row, or a pattern's, or another case or namespace.
#[derive(Clone)]
struct Local {
    spelling: Box<str>,
    row: Option<RowId>,
    namespace: NamespaceId,
    traits: Traits,
}

impl Names {
    pub fn new(dtd: Dtd) -> Names {
        Names {
            index: Arc::clone(dtd.table().index()),
            dtd,
            locals: Vec::new(),
            local_ids: HashMap::new(),
            spellings: Spellings::default(),
            qualified: HashMap::new(),
            last_qualified: Vec::new(),
            namespaces: IndexSet::new(),
        }
    }

    pub fn dtd(&self) -> &Dtd {
        &self.dtd
    }

    #[inline]
    pub fn table(&self) -> &Table {
        self.dtd.table()
    }

    #[inline]
    pub fn index(&self) -> &Index {
        &self.index
    }

    /// One more than the highest id.
    #[inline]
    pub fn len(&self) -> usize {
        self.index.traits.len() + self.locals.len()
    }

    /// How many names and namespaces the document has added to the table's.
    pub fn added(&self) -> usize {
        self.locals.len() + self.namespaces.len()
    }

    #[inline]
    fn local(&self, id: NameId) -> Option<&Local> {
        self.locals.get((id as usize).wrapping_sub(self.index.traits.len()))
    }

    #[inline]
    pub fn traits(&self, id: NameId) -> Traits {
        match self.index.traits.get(id as usize) {
            Some(&traits) => traits,
            None => self.locals[id as usize - self.index.traits.len()].traits,
        }
    }

    /// The name as the tree has it, with its prefix if it was written with one.
    #[inline]
    pub fn spelling(&self, id: NameId) -> &str {
        match self.local(id) {
            Some(local) => &local.spelling,
            None if self.index.namespaces[id as usize] == 0 => &self.table().row(id).name,
            None => self.table().row(id).split_name().1,
        }
    }

    #[inline]
    pub fn row_id(&self, id: NameId) -> Option<RowId> {
        self.local(id).map_or(Some(id), |local| local.row)
    }

    #[inline]
    pub fn row(&self, id: NameId) -> Option<&RowData> {
        Some(self.table().row(self.row_id(id)?))
    }

    #[inline]
    pub fn namespace(&self, id: NameId) -> NamespaceId {
        self.local(id).map_or_else(|| self.index.namespaces[id as usize], |local| local.namespace)
    }

    pub fn namespace_uri(&self, namespace: NamespaceId) -> Option<&str> {
        let (place, known) = (namespace.checked_sub(1)? as usize, &self.table().namespaces);
        match known.get(place) {
            Some(namespace) => Some(&namespace.uri),
            None => self.namespaces.get_index(place - known.len()).map(|uri| &**uri),
        }
    }

    /// The short name that the table has for a namespace, such as `svg`.
    pub fn namespace_name(&self, namespace: NamespaceId) -> Option<&str> {
        Some(&self.table().namespaces.get(namespace.checked_sub(1)? as usize)?.name)
    }

    /// The id of a namespace's URI. The empty URI is no namespace, and has the id 0.
    pub fn intern_namespace(&mut self, uri: &str) -> NamespaceId {
        if uri.is_empty() {
            return 0;
        }
        let known = &self.dtd.table().namespaces;
        let place = known.iter().position(|namespace| namespace.uri == uri).unwrap_or_else(|| {
            let declared = self.namespaces.get_index_of(uri);
            known.len() + declared.unwrap_or_else(|| self.namespaces.insert_full(uri.into()).0)
        });
        place as NamespaceId + 1
    }

    /// Looks up the first `length` bytes, which must hold no NUL, among the table's short names.
    #[inline(always)]
    pub fn short_name(&self, bytes: [u8; 8], length: usize) -> Option<NameId> {
        const MASKS: [u64; 8] = {
            let (mut masks, mut place) = ([0; 8], 0);
            while place < 8 {
                masks[place] = u64::MAX >> (56 - 8 * place);
                place += 1;
            }
            masks
        };
        self.index.short_name(u64::from_le_bytes(bytes) & MASKS.get(length.wrapping_sub(1))?)
    }

    /// Interns the name at `range`, which must hold no NUL. A short one is loaded as one word.
    pub fn intern_at(&mut self, input: &str, range: Range<usize>) -> NameId {
        let chunk = input.as_bytes().get(range.start..).and_then(<[u8]>::first_chunk);
        let short = chunk.and_then(|&chunk| self.short_name(chunk, range.len()));
        short.unwrap_or_else(|| self.intern_written(input, range))
    }

    /// Interns a name through the cache of spellings, which suits XML, SGML and long names.
    #[inline]
    pub fn intern_written(&mut self, input: &str, range: Range<usize>) -> NameId {
        self.recall(input, range.clone()).unwrap_or_else(|| self.learn(&input[range]))
    }

    /// The id of the name at `range`, if the cache of spellings still has these exact bytes.
    #[inline(always)]
    pub fn recall(&self, input: &str, range: Range<usize>) -> Option<NameId> {
        self.spellings.recall(input.as_bytes(), range.start, range.len())
    }

    /// The offset after `name>`, if that stands at `start`. `None` may be only a cache miss.
    #[inline]
    pub fn closes(&self, id: NameId, bytes: &[u8], start: usize) -> Option<usize> {
        self.spellings.closes(id, bytes, start)
    }

    /// Interns a name, and caches its spelling for [`Names::recall`].
    #[inline(never)]
    pub fn learn(&mut self, name: &str) -> NameId {
        let id = self.intern(name);
        self.spellings.remember(name, id);
        id
    }

    pub fn intern(&mut self, name: &str) -> NameId {
        let short = word_of(name.as_bytes()).and_then(|word| self.index.short_name(word));
        short.or_else(|| self.table().find(name)).unwrap_or_else(|| self.intern_local(name))
    }

    /// The id of an HTML name, if the table has it or the document has used it.
    pub fn find(&self, name: &str) -> Option<NameId> {
        self.table().find(name).or_else(|| self.local_ids.get(&*self.table().key(name)).copied())
    }

    fn intern_local(&mut self, name: &str) -> NameId {
        let table = self.table();
        let folded = match table.syntax {
            Syntax::Html => table.key(name).into_owned(),
            Syntax::Sgml if table.folds_case() => name.to_ascii_uppercase(),
            Syntax::Sgml | Syntax::Xml => name.to_owned(),
        };
        let keeps_spelling = table.preserve_case && folded != name;
        let id = self.local_ids.get(&*folded).copied().unwrap_or_else(|| self.declare(folded));
        if !keeps_spelling {
            return id;
        }
        // This spelling gets its own id but shares the identity, so either end tag closes it.
        self.local_ids.get(name).copied().unwrap_or_else(|| {
            let respelled = self.push(name.into(), self.row_id(id), 0, self.traits(id));
            self.local_ids.insert(name.into(), respelled);
            respelled
        })
    }

    /// The id of a name that holds a template's code. It has no row, and keeps its spelling.
    pub fn intern_with_code(&mut self, name: &str) -> NameId {
        self.local_ids.get(name).copied().unwrap_or_else(|| {
            let id = self.push(name.into(), None, 0, self.traits_without_row(Facts::NAMED_BY_CODE));
            self.local_ids.insert(name.into(), id);
            id
        })
    }

    /// The traits for the next name to be added, if no row applies to it.
    fn traits_without_row(&self, facts: Facts) -> Traits {
        let facts = facts | Facts::SELF_CLOSING.when(self.table().self_closing);
        Traits::new(self.len() as NameId, Rule::Ordinary, facts, false)
    }

    /// A new id for a name, which none of the tree builder's special rules apply to.
    pub fn ordinary_twin(&mut self, name: NameId) -> NameId {
        let traits = self.traits_without_row(Facts::NONE);
        self.push(self.spelling(name).into(), self.row_id(name), self.namespace(name), traits)
    }

    fn declare(&mut self, name: String) -> NameId {
        let (id, table) = (self.len() as NameId, self.table());
        let pattern = table.find_pattern(&name);
        let mut spelling = name.clone();
        let mut traits = self.traits_without_row(Facts::NONE);
        if let Some(pattern) = pattern {
            let row = table.row(pattern);
            let prefix = row.name.split('*').next().unwrap_or_default();
            spelling.replace_range(..prefix.len(), prefix);
            traits = self.traits(pattern);
            if row.like.is_none() && matches!(row.rule, Rule::Added | Rule::Ordinary) {
                traits.identity = id;
            }
        }
        self.local_ids.insert(name.into(), id);
        self.push(spelling.into(), pattern, 0, traits)
    }

    fn push(
        &mut self,
        spelling: Box<str>,
        row: Option<RowId>,
        namespace: NamespaceId,
        traits: Traits,
    ) -> NameId {
        self.locals.push(Local { spelling, row, namespace, traits });
        self.len() as NameId - 1
    }

    /// The id of a name as it stands in a namespace.
    #[inline]
    pub fn qualify(&mut self, name: NameId, namespace: NamespaceId) -> NameId {
        match self.last_qualified.get(name as usize) {
            _ if namespace == 0 => name,
            Some(&(last, id)) if last == namespace => id,
            _ => self.qualify_anew(name, namespace),
        }
    }

    #[inline(never)]
    fn qualify_anew(&mut self, name: NameId, namespace: NamespaceId) -> NameId {
        let id = self.qualified.get(&(name, namespace)).copied().unwrap_or_else(|| {
            let id = match self.table().syntax {
                Syntax::Html => self.declare_foreign(name, namespace),
                _ => self.push(
                    self.spelling(name).into(),
                    self.row_id(name),
                    namespace,
                    self.traits(name),
                ),
            };
            self.qualified.insert((name, namespace), id);
            id
        });
        self.last_qualified.resize(self.len(), (0, 0));
        self.last_qualified[name as usize] = (namespace, id);
        id
    }

    /// Adds an SVG or MathML name. It inherits the plain name's row only if a user added that row.
    fn declare_foreign(&mut self, name: NameId, namespace: NamespaceId) -> NameId {
        let spelling = self.spelling(name);
        let key = format!("{} {spelling}", self.namespace_name(namespace).unwrap_or_default());
        if let Some(id) = self.table().find(&key) {
            return id;
        }
        let plain = self.traits(name);
        let row = self.row_id(name).filter(|_| plain.rule == Rule::Added);
        let row = row.or_else(|| self.table().find_pattern(&key));
        let own = row.map(|row| self.traits(row));
        let (rule, facts) = own.map_or((Rule::Ordinary, Facts::NONE), |own| (own.rule, own.facts));
        let facts = facts | Facts::NAMED_BY_CODE.when(plain.facts.has(Facts::NAMED_BY_CODE));
        let traits = Traits::new(self.len() as NameId, rule, facts, true);
        self.push(spelling.into(), row, namespace, traits)
    }
}
