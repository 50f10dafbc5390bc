//! Builds a start tag's attributes: it supplies omitted names, normalises values and adds defaults.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::{SgmlRules, sdata};
use crate::base::diagnostic::{html, sgml as codes};
use crate::base::error::{ErrorKind, Result};
use crate::declarations::literal::{self, Normalizer};
use crate::dtd::attribute::{AttributeData, Presence, ValueType};
use crate::dtd::concrete::Concrete;
use crate::dtd::table::RowId;
use crate::store::Store;
use crate::store::reading::tags::sgml::Specification;
use crate::store::sink::Sink;
use crate::store::sink::findings::Original;
use crate::store::token::{AttributeRange, RawAttribute, Slice};

/// An index of a row's attribute definitions. Each `usize` in it is a position in the row's list.
struct List {
    /// Finds a definition by its case-folded name.
    names: HashMap<String, usize>,
    /// Finds a definition by a case-folded token of its group, for a value given without a name.
    values: HashMap<String, usize>,
    /// The definitions that have a default value or are `#CURRENT`.
    defaulted: Vec<usize>,
    has_current: bool,
    /// For each definition, the serial number of the last tag that specified it.
    given_in: Vec<u64>,
    /// The default attributes in the store, one for each of `defaulted`.
    defaults: AttributeRange,
    /// The [`AttributeLists::era`] in which `defaults` was stored. In a later one it is stale.
    defaults_era: Option<u64>,
    /// The bytes that the defaults take, which each tag charges to the expansion budget.
    weight: usize,
}

impl List {
    #[cold]
    fn of(definitions: &[AttributeData], concrete: &Concrete) -> List {
        let (mut names, mut values) = (HashMap::new(), HashMap::new());
        for (place, definition) in definitions.iter().enumerate().rev() {
            names.insert(concrete.fold(&definition.name).into_owned(), place);
            values
                .extend(definition.values.iter().map(|it| (concrete.fold(it).into_owned(), place)));
        }
        let is_current = |it: &AttributeData| it.presence == Presence::Current;
        let has_value =
            |&at: &usize| definitions[at].default.is_some() || is_current(&definitions[at]);
        List {
            names,
            values,
            defaulted: (0..definitions.len()).filter(has_value).collect(),
            has_current: definitions.iter().any(is_current),
            given_in: vec![0; definitions.len()],
            defaults: AttributeRange::EMPTY,
            defaults_era: None,
            weight: 0,
        }
    }
}

#[derive(Default)]
pub(super) struct AttributeLists {
    /// The index for each row, made on first use. The last one serves undeclared elements.
    lists: Vec<Option<Box<List>>>,
    era: u64,
    /// The serial number of the current start tag.
    tag: u64,
    /// The last value of each `#CURRENT` attribute, by its list and its name.
    current: HashMap<(RowId, String), String>,
    folded: String,
}

impl AttributeLists {
    /// Marks all stored defaults as stale, because a stream has emptied its store.
    pub fn forget_slices(&mut self) {
        self.era += 1;
    }
}

/// The state of the start tag whose attributes are being read.
struct Tag<'a> {
    input: &'a str,
    row: Option<RowId>,
    definitions: &'a [AttributeData],
    list: &'a mut List,
    undeclared: Option<HashSet<String>>,
    has_content_reference: bool,
}

impl<K: Sink> SgmlRules<K> {
    /// Builds the current tag's attributes, and says whether one of them is `#CONREF`.
    #[inline(always)]
    pub(super) fn attributes(
        &mut self,
        input: &str,
        row: Option<RowId>,
    ) -> Result<(AttributeRange, bool)> {
        match row {
            Some(row) if self.scanner.states.details.specifications.is_empty() => {
                Ok((self.default_attributes(row)?, false))
            }
            _ => {
                let specifications =
                    std::mem::take(&mut self.scanner.states.details.specifications);
                let read = self.read_attributes(input, row, &specifications);
                self.scanner.states.details.specifications = specifications;
                read
            }
        }
    }

    /// The attributes of a tag that specifies none. All such tags of a row share one copy.
    #[inline(always)]
    pub(super) fn default_attributes(&mut self, row: RowId) -> Result<AttributeRange> {
        match self.lists.lists.get(row as usize) {
            Some(Some(list)) if list.defaults_era == Some(self.lists.era) && !list.has_current => {
                self.loader.charge(list.weight)?;
                Ok(list.defaults)
            }
            _ => Ok(self.read_attributes("", Some(row), &[])?.0),
        }
    }

    #[inline(never)]
    fn read_attributes(
        &mut self,
        input: &str,
        row: Option<RowId>,
        specifications: &[Specification],
    ) -> Result<(AttributeRange, bool)> {
        let dtd = self.types.dtd.clone();
        let (rows, lists) = (&dtd.table().rows, &mut self.lists.lists);
        let definitions = row.map_or(&[][..], |row| rows[row as usize].declared_attributes());
        let slot = row.map_or(rows.len(), |row| row as usize);
        lists.resize_with(rows.len() + 1, || None);
        let new = || Box::new(List::of(definitions, &self.scanner.states.concrete));
        let mut list = lists[slot].take().unwrap_or_else(new);
        let mut tag = Tag {
            input,
            row,
            definitions,
            list: &mut list,
            undeclared: None,
            has_content_reference: false,
        };
        self.store_defaults(&mut tag);
        self.lists.tag += 1;
        let start = self.scanner.store.attribute_count();
        for specification in specifications {
            let attribute = self.attribute(&mut tag, specification)?;
            self.scanner.store.push_attributes(attribute);
        }
        self.add_defaults(&tag)?;
        let has_content_reference = tag.has_content_reference;
        self.lists.lists[slot] = Some(list);
        Ok((self.scanner.store.attributes_since(start), has_content_reference))
    }

    fn store_defaults(&mut self, tag: &mut Tag<'_>) {
        if tag.list.defaults_era.replace(self.lists.era) == Some(self.lists.era) {
            return;
        }
        let store = &mut self.scanner.store;
        let (start, written) = (store.attribute_count(), store.decoded_len());
        for definition in tag.list.defaulted.iter().map(|&place| &tag.definitions[place]) {
            let name = store.write(&definition.name);
            let value = write_value::<K>(
                store,
                &mut self.marks,
                definition.default.as_deref().unwrap_or_default(),
            );
            store.push_attribute(RawAttribute::new(name, value));
        }
        tag.list.defaults = store.attributes_since(start);
        tag.list.weight = store.decoded_len() - written;
    }

    fn add_defaults(&mut self, tag: &Tag<'_>) -> Result<()> {
        self.loader.charge(tag.list.weight)?;
        for (&place, stored) in tag.list.defaulted.iter().zip(tag.list.defaults.places()) {
            if tag.list.given_in[place] == self.lists.tag {
                continue;
            }
            let mut attribute = self.scanner.store.attribute_at(stored);
            if tag.definitions[place].presence == Presence::Current {
                let Some(value) = self.lists.current.get(&self.current_key(tag, place)) else {
                    let name = &tag.definitions[place].name;
                    let message = |_: &_| format!("`{name:.60}` is #CURRENT, but has no value yet");
                    self.fault(crate::base::diagnostic::table::MISSING_ATTRIBUTE, message);
                    continue;
                };
                self.loader.charge(value.len())?;
                attribute.value = write_value::<K>(&mut self.scanner.store, &mut self.marks, value);
            }
            self.scanner.store.push_attribute(attribute);
        }
        Ok(())
    }

    fn current_key(&self, tag: &Tag<'_>, place: usize) -> (RowId, String) {
        let (row, declared) = (tag.row.unwrap_or_default(), &self.types.table().declarations);
        let first = declared.as_ref().and_then(|declared| declared.shared_lists.get(&row));
        (first.copied().unwrap_or(row), tag.definitions[place].name.to_string())
    }

    /// Builds one attribute, or `None` for a duplicate. A lone value of no group becomes a name.
    fn attribute(
        &mut self,
        tag: &mut Tag<'_>,
        given: &Specification,
    ) -> Result<Option<RawAttribute>> {
        let key = given.name.clone().unwrap_or(given.value.clone());
        let folded = &mut self.lists.folded;
        tag.input[key.clone()].clone_into(folded);
        if self.scanner.states.concrete.folds_names {
            folded.make_ascii_uppercase();
        }
        let place = if given.name.is_some() { &tag.list.names } else { &tag.list.values };
        let place = place.get(folded).copied();
        let is_first = match place.or_else(|| tag.list.names.get(folded).copied()) {
            Some(own) => {
                std::mem::replace(&mut tag.list.given_in[own], self.lists.tag) != self.lists.tag
            }
            None => tag.undeclared.get_or_insert_default().insert(folded.clone()),
        };
        if !is_first {
            let (name, extent) = (&tag.input[key.clone()], self.scanner.states.frame.extent(key));
            let message = |_: &_| format!("`{name:.60}` repeats an attribute, and is dropped");
            self.scanner.fault(html::DUPLICATE_ATTRIBUTE, extent, message);
            return Ok(None);
        }
        let definition = place.map(|place| &tag.definitions[place]);
        let name = match definition.map_or(&**folded, |definition| &definition.name) {
            spelling if *spelling == tag.input[key.clone()] => self.slice(tag.input, key),
            spelling => self.scanner.store.write(spelling),
        };
        let Some((place, definition)) = place.zip(definition) else {
            let range = if given.name.is_some() { given.value.clone() } else { 0..0 };
            let value = self.value(tag.input, range, ValueType::Cdata)?;
            return Ok(Some(RawAttribute::new(name, value)));
        };
        let value = self.value(tag.input, given.value.clone(), definition.value_type)?;
        tag.has_content_reference |= definition.presence == Presence::ContentReference;
        if definition.presence == Presence::Current {
            let (key, text) = (self.current_key(tag, place), self.scanner.store.text(value));
            self.lists.current.insert(key, text.to_owned());
        }
        Ok(Some(RawAttribute::new(name, value)))
    }

    fn value(
        &mut self,
        input: &str,
        range: std::ops::Range<usize>,
        of: ValueType,
    ) -> Result<Slice> {
        let written = &input[range.clone()];
        let is_plain = !written.bytes().any(|byte| byte == b'&' || byte < b' ');
        let normal = if is_plain { written.into() } else { Cow::Owned(self.normalize(written)?) };
        Ok(match literal::typed(&normal, of, &self.scanner.states.concrete) {
            Cow::Borrowed(_) if is_plain => self.slice(input, range),
            value => write_value::<K>(&mut self.scanner.store, &mut self.marks, &value),
        })
    }

    fn normalize(&mut self, written: &str) -> Result<String> {
        let dtd = self.types.dtd.clone();
        let mut normalizer = Normalizer {
            table: dtd.table(),
            concrete: &self.scanner.states.concrete,
            default_entity: dtd
                .table()
                .declarations
                .as_ref()
                .and_then(|it| it.default_entity.as_ref()),
            loader: &mut self.loader,
            is_standalone: false,
        };
        let mut value = String::new();
        match normalizer
            .normalize(written, &mut value)
            .map(|names| names.first().map(|it| it.to_string()))
        {
            Ok(undeclared) => undeclared.iter().for_each(|name| self.undeclared_entity(name)),
            Err(error) if error.kind() == ErrorKind::Syntax => {
                self.fault(codes::BAD_REFERENCE, |_| error.message().to_owned());
                written.clone_into(&mut value);
            }
            Err(error) => return Err(error),
        }
        Ok(value)
    }
}

fn write_value<K: Sink>(
    store: &mut Store,
    marks: &mut Vec<(Slice, Original)>,
    value: &str,
) -> Slice {
    let shown = sdata::as_unicode(value);
    let slice = store.write(&shown);
    if !K::FORGETS && (shown != value || value.contains('\n')) && !shown.is_empty() {
        marks.push((slice, Original::Text(value.into())));
    }
    slice
}
