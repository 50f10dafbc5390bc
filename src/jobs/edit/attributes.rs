//! Works out what the plans do to the attributes of one start tag, in each branch of a template.

use std::collections::HashMap;

use super::plan::Plan;
use super::refusal::Refusal;
use super::tokens::{self, CLASS};
use super::value::{Pen, Spelled};
use crate::base::error::Result;
use crate::check::language::Language;
use crate::check::written::{WrittenAttribute, WrittenTag};
use crate::jobs::change::code::repeated;
use crate::output::source::blocks::Blocks;
use crate::output::source::escape::Escapes;
use crate::output::source::given::{AttributeChange, TagChanges};
use crate::output::source::original::Original;
use crate::store::view::Attribute;
use crate::tree::{Document, Node, NodeId};

/// The changes to one element, for the source writer and for the tree.
pub(super) struct Outcome {
    pub changes: TagChanges,
    removed: Vec<String>,
    set: Vec<(String, Spelled)>,
}

impl Outcome {
    pub fn apply_to(&self, document: &mut Document, element: NodeId) -> Result<()> {
        self.removed
            .iter()
            .try_for_each(|name| document.remove_attribute(element, name).map(drop))?;
        let mut set = self.set.iter();
        set.try_for_each(|(name, it)| document.put_attribute(element, name, &it.text, &it.code))
    }
}

/// One attribute that a plan names, each time that it is written.
struct Entry {
    name: String,
    /// Its place in the tag. One that is new, or that a DTD supplies, has none.
    place: Option<usize>,
    quote: char,
    value: Spelled,
    is_removed: bool,
    is_renamed: bool,
    is_changed: bool,
    is_raw: bool,
}

struct TagEditor<'a> {
    original: &'a Original<'a>,
    blocks: &'a Blocks<'a>,
    element: Node<'a>,
    tag: Option<WrittenTag>,
    entries: Vec<Entry>,
    /// The names that have been looked for in the tag.
    loaded: Vec<&'a str>,
    /// The names that must be there in every branch.
    everywhere: Vec<&'a str>,
    needs_reading: bool,
}

/// Attributes are unset and renamed for all plans at once. The other actions go plan by plan.
pub(super) fn edit<'a>(
    original: &'a Original<'a>,
    blocks: &'a Blocks<'a>,
    element: Node<'a>,
    plans: &[&'a Plan],
) -> Result<Outcome> {
    let (tag, (entries, loaded, everywhere)) = (original.start_tag(element.id), Default::default());
    let mut editor = TagEditor {
        original,
        blocks,
        element,
        tag,
        entries,
        loaded,
        everywhere,
        needs_reading: false,
    };
    for name in plans.iter().flat_map(|plan| &plan.unset) {
        editor.find(name).into_iter().for_each(|at| editor.entries[at].is_removed = true);
    }
    editor.rename(plans)?;
    editor.rename_classes(plans)?;
    plans.iter().try_for_each(|plan| editor.change_values(plan))?;
    Ok(editor.finish())
}

impl<'a> TagEditor<'a> {
    fn is_same(&self, one: &str, other: &str) -> bool {
        one == other || (self.original.table().folds_case() && one.eq_ignore_ascii_case(other))
    }

    fn written(&self, place: Option<usize>) -> Option<&WrittenAttribute> {
        self.tag.as_ref()?.attributes.get(place?)
    }

    fn pen(&self, quote: char, is_raw: bool) -> Pen<'a> {
        let escapes = Escapes::of(self.original).in_tag(self.element.name().unwrap_or_default());
        Pen { table: self.original.table(), escapes, quote, is_raw }
    }

    /// The entries that now have this name.
    fn find(&mut self, name: &'a str) -> Vec<usize> {
        if !self.loaded.iter().any(|loaded| self.is_same(loaded, name)) {
            self.loaded.push(name);
            self.load(name);
        }
        self.named(name)
    }

    fn named(&self, name: &str) -> Vec<usize> {
        let is_named = |entry: &Entry| !entry.is_removed && self.is_same(&entry.name, name);
        (0..self.entries.len()).filter(|&at| is_named(&self.entries[at])).collect()
    }

    fn load(&mut self, name: &str) {
        let (original, element) = (self.original, self.element);
        let parsed =
            Vec::from_iter(element.attributes().filter(|it| self.is_same(it.name(), name)));
        let places = self.tag.iter().flat_map(|tag| original.places_of(element.id, tag, name));
        let mut places = Vec::from_iter(places.map(Some));
        places.resize(places.len().max(parsed.len().min(1)), None);
        for (time, place) in places.into_iter().enumerate() {
            let quote = self.written(place).and_then(|it| it.quote).unwrap_or('"');
            let value = self.old_value(self.written(place), parsed.get(time), quote);
            self.push(name, place, quote, value);
        }
    }

    /// Outside templates, the tree has only the first of two attributes of one name.
    fn old_value(
        &self,
        written: Option<&WrittenAttribute>,
        parsed: Option<&Attribute<'_>>,
        quote: char,
    ) -> Spelled {
        let written = written.and_then(|it| it.value.clone()).map(|it| &self.original.text[it]);
        let Some(parsed) = parsed else {
            return self.pen(quote, true).spell(written.unwrap_or_default(), &[]);
        };
        let code = Vec::from_iter(self.element.document.store.code_in(parsed.raw.value));
        match written {
            Some(written) => Spelled { text: parsed.value().into(), written: written.into(), code },
            None => self.pen(quote, false).spell(parsed.value(), &code),
        }
    }

    fn push(&mut self, name: &str, place: Option<usize>, quote: char, value: Spelled) {
        let [is_removed, is_renamed, is_changed, is_raw] = [false; 4];
        let name = name.to_owned();
        self.entries.push(Entry {
            name,
            place,
            quote,
            value,
            is_removed,
            is_renamed,
            is_changed,
            is_raw,
        });
    }

    fn rename(&mut self, plans: &[&'a Plan]) -> Result<()> {
        let mut moves = Vec::new();
        for plan in plans {
            for (old, new) in plan.rename_attributes.iter().filter(|(old, new)| old != new) {
                self.find(new);
                moves.extend(self.find(old).into_iter().map(|at| (at, old, new, plan.is_forced)));
            }
        }
        for &(at, _, new, _) in &moves {
            (self.entries[at].name, self.entries[at].is_renamed) = (new.clone(), true);
        }
        let old_names: HashMap<usize, &String> = moves.iter().map(|it| (it.0, it.1)).collect();
        for (at, old, new, is_forced) in moves {
            let rivals = self.named(new).into_iter().filter(|it| old_names.get(it) != Some(&old));
            for rival in rivals {
                self.settle(at, rival, is_forced)
                    .then_some(())
                    .ok_or_else(|| Refusal::NameTaken { old: old.clone(), new: new.clone() })?;
            }
        }
        Ok(())
    }

    /// Deals with a `rival` that has the name which an entry was just given. Says whether it could.
    fn settle(&mut self, renamed: usize, rival: usize, is_forced: bool) -> bool {
        let [own, other] = [renamed, rival].map(|at| &self.entries[at]);
        let offset = |entry: &Entry| self.written(entry.place).map(|it| it.name.start);
        let (offsets, blocks) = (offset(own).zip(offset(other)), self.blocks);
        if own.is_removed || offsets.is_some_and(|(one, other)| blocks.are_alternatives(one, other))
        {
            return true;
        }
        let is_repeated = own.value.text == other.value.text
            && offsets.is_some_and(|(one, other)| blocks.are_in_one_branch(one, other));
        let loser = match other.place {
            _ if is_repeated => renamed,
            Some(_) if !is_forced => return false,
            _ => rival,
        };
        self.entries[loser].is_removed = true;
        true
    }

    fn rename_classes(&mut self, plans: &[&'a Plan]) -> Result<()> {
        let renaming = plans.iter().filter(|plan| !plan.rename_classes.is_empty());
        let names = renaming.clone().flat_map(|plan| &plan.rename_classes);
        let names = Vec::from_iter(names.map(|(old, new)| (old.as_str(), new.as_str())));
        let dtd = self.element.document.dtd();
        // One pen writes all the new names, so it is raw only if every plan is.
        let Some(plan) = renaming.min_by_key(|plan| plan.is_raw) else { return Ok(()) };
        self.change(CLASS, plan, |old, pen| tokens::renamed(old, &names, dtd, pen))
    }

    fn change_values(&mut self, plan: &'a Plan) -> Result<()> {
        let dtd = self.element.document.dtd();
        for (name, text) in &plan.set {
            for at in self.require(name) {
                self.entries[at].is_changed |= self.entries[at].place.is_none();
            }
            self.change(name, plan, |old, pen| {
                let is_as_it_was = *text == *if pen.is_raw { &old.written } else { &old.text };
                (!is_as_it_was).then(|| pen.spell(text, &repeated(old.pieces(), text)))
            })?;
        }
        for (name, substitution) in &plan.substitutions {
            self.change(name, plan, |old, pen| substitution.apply(old, pen))?;
            // What now follows a bare `&` may make a reference of it.
            let has_ampersand = |at: usize| self.entries[at].value.written.contains('&');
            self.needs_reading |= self.named(name).into_iter().any(has_ampersand);
        }
        for list in &plan.remove_tokens {
            self.change(&list.attribute, plan, |old, pen| list.remove_from(old, dtd, pen))?;
        }
        for list in &plan.add_tokens {
            self.require(&list.attribute);
            self.change(&list.attribute, plan, |old, pen| list.add_to(old, dtd, pen))?;
        }
        Ok(())
    }

    /// Makes sure that the element has an attribute, if only an empty one, and gives its entries.
    fn require(&mut self, name: &'a str) -> Vec<usize> {
        if self.find(name).is_empty() {
            self.push(name, None, '"', Spelled::default());
        }
        self.everywhere.push(name);
        self.named(name)
    }

    /// Gives each entry of a name the value that `change` makes of its own, if it makes one.
    fn change(
        &mut self,
        name: &'a str,
        plan: &Plan,
        change: impl Fn(&Spelled, Pen<'a>) -> Option<Spelled>,
    ) -> Result<()> {
        for at in self.find(name) {
            let (pen, old) =
                (self.pen(self.entries[at].quote, plan.is_raw), &self.entries[at].value);
            let Some(new) = change(old, pen).filter(|new| new.written != old.written) else {
                continue;
            };
            if !(plan.is_raw || plan.is_forced)
                && new.stray_code(pen.table) > old.stray_code(pen.table)
            {
                return Err(Refusal::ChangesCode(name.to_owned()).into());
            }
            let is_bare = self.written(self.entries[at].place).is_some_and(|it| it.quote.is_none());
            let language = || Language::of(self.element.document.dtd());
            if is_bare
                && !plan.is_forced
                && !old.code.is_empty()
                && !new.code.is_empty()
                && language().is_object(&old.written)
            {
                return Err(Refusal::NotText(name.to_owned()).into());
            }
            let entry = &mut self.entries[at];
            (entry.value, entry.is_changed) = (new, true);
            entry.is_raw |= plan.is_raw;
        }
        Ok(())
    }

    fn finish(self) -> Outcome {
        let count = self.tag.as_ref().map_or(0, |tag| tag.attributes.len());
        let written = vec![AttributeChange::default(); count];
        let mut changes =
            TagChanges { written, needs_reading: self.needs_reading, ..TagChanges::default() };
        for entry in &self.entries {
            let (name, value) = (&entry.name, &entry.value.written);
            let Some((place, old)) = entry.place.zip(self.written(entry.place)) else {
                let is_new = !entry.is_removed && (entry.is_changed || entry.is_renamed);
                changes.added.extend(is_new.then(|| (name.clone(), value.clone())));
                continue;
            };
            let is_respelled =
                self.original.lacks_name(old) && (entry.is_renamed || entry.is_changed);
            changes.written[place] = AttributeChange {
                is_removed: entry.is_removed,
                name: (entry.is_renamed || is_respelled).then(|| name.clone()),
                value: (entry.is_changed || is_respelled).then(|| value.clone()),
            };
        }
        let (mut removed, mut set) = (Vec::new(), Vec::new());
        for name in &self.loaded {
            let entries = Vec::from_iter(self.named(name).into_iter().map(|at| &self.entries[at]));
            let Some(first) = entries.first() else {
                removed.push(name.to_string());
                continue;
            };
            if !entries.iter().any(|entry| entry.is_changed || entry.is_renamed) {
                continue;
            }
            set.push((first.name.clone(), first.value.clone()));
            changes.needs_reading |= entries.iter().any(|entry| entry.is_raw);
            changes
                .unverified
                .extend((first.is_raw || entries.len() > 1).then(|| name.to_string()));
            let places: Option<Vec<usize>> = entries.iter().map(|entry| entry.place).collect();
            let is_required = self.everywhere.iter().any(|each| self.is_same(each, name));
            changes
                .everywhere
                .extend(places.filter(|_| is_required).map(|it| (name.to_string(), it)));
        }
        Outcome { changes, removed, set }
    }
}
