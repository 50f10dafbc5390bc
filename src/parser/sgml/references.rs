//! References to general entities, by name or by a short reference.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::{SgmlRules, sdata};
use crate::base::diagnostic::{declarations as dtd_codes, sgml as codes};
use crate::base::error::Result;
use crate::declarations::RequestKind;
use crate::declarations::literal::{SDATA_END, SDATA_START, as_record_mark};
use crate::dtd::entity::EntityKind;
use crate::scanner::states::sgml::Mode;
use crate::scanner::states::sgml::entities::Origin;
use crate::store::sink::Sink;
use crate::store::sink::findings::Original;

/// What a reference to an entity does.
enum Referent {
    /// The replacement text is parsed. An external entity also has its address in the store.
    Markup(Arc<String>, Option<u32>),
    Data(String, Option<Original>),
    Instruction(String),
    /// The entity's file was not read, and this message says why.
    Unread(String),
}

/// A cache of the entities that the document has referred to.
#[derive(Default)]
pub(super) struct Referents {
    by_name: HashMap<String, Arc<Referent>>,
    /// The entities of short references, indexed by map and then by delimiter.
    short: Vec<Vec<Option<Arc<Referent>>>>,
}

impl<K: Sink> SgmlRules<K> {
    pub(super) fn reference(&mut self, input: &str, name: Range<usize>) -> Result<()> {
        if let Some(referent) = self.referent(&input[name.clone()])? {
            // As in OpenSP, data that comes by a short reference implies no tag.
            if matches!(*referent, Referent::Data(..)) {
                self.accept_text()?;
            }
            return self.refer(input, &referent);
        }
        // A reference to an undeclared entity stays as it is written, as in `AT&T`.
        self.scanner.at = name.end + usize::from(input[name.end..].starts_with(';'));
        self.scanner.states.frame.records.is_at_start = false;
        self.undeclared_entity(&input[name]);
        self.data(input)
    }

    pub(super) fn function(&mut self, character: char) {
        let text = Arc::new(as_record_mark(character).to_string());
        self.scanner.enter(text, Origin::Reference(self.scanner.extent()));
    }

    pub(super) fn undeclared_entity(&mut self, name: &str) {
        let message = |_: &_| format!("the entity `&{name:.60};` is not declared");
        self.fault(dtd_codes::UNDECLARED_ENTITY, message);
    }

    pub(super) fn short_reference(&mut self, input: &str, delimiter: usize) -> Result<()> {
        let Some(map) = self.scanner.states.context.map else { return Ok(()) };
        let known = self.referents.short.get(map as usize).and_then(|it| it.get(delimiter));
        if let Some(referent) = known.cloned().flatten() {
            return self.refer(input, &referent);
        }
        let maps = &self.scanner.states.maps;
        let name = maps.get(map).entities[delimiter].clone().unwrap_or_default();
        let count = maps.delimiter_count();
        let Some(referent) = self.referent(&name)? else {
            self.undeclared_entity(&name);
            return self.replaced_data(&input[self.scanner.start..self.scanner.at], None);
        };
        let short = &mut self.referents.short;
        short.resize(short.len().max(map as usize + 1), Vec::new());
        short[map as usize].resize(count, None);
        short[map as usize][delimiter] = Some(Arc::clone(&referent));
        self.refer(input, &referent)
    }

    fn refer(&mut self, input: &str, referent: &Referent) -> Result<()> {
        match referent {
            Referent::Markup(text, _) if text.is_empty() => {}
            Referent::Markup(text, _) if self.scanner.is_reading(text) => {
                self.fault(codes::BAD_REFERENCE, |_| "the entity refers to itself".into());
                self.replaced_data(&input[self.scanner.start..self.scanner.at], None)?;
            }
            Referent::Markup(text, address) => {
                self.loader.charge(text.len())?;
                self.loader.check_depth(self.scanner.states.entities.depth() + 1)?;
                let origin = address.map_or(Origin::Reference(self.scanner.extent()), Origin::File);
                self.scanner.enter(Arc::clone(text), origin);
            }
            Referent::Data(text, _) if text.is_empty() => {}
            Referent::Data(text, original) => {
                self.loader.charge(text.len())?;
                self.add_text(text, original.clone());
            }
            Referent::Instruction(text) => {
                self.loader.charge(text.len())?;
                if self.scanner.states.context.mode == Mode::Rcdata {
                    self.fault(codes::BAD_REFERENCE, |_| {
                        "RCDATA cannot hold an instruction".into()
                    });
                }
                self.instruction(text);
            }
            Referent::Unread(message) => {
                self.loader.charge(message.len())?;
                self.warn(dtd_codes::UNREAD_ENTITY, message.clone());
            }
        }
        Ok(())
    }

    /// Looks up what a reference to `name` does, or gives `None` if the entity is not declared.
    fn referent(&mut self, name: &str) -> Result<Option<Arc<Referent>>> {
        let name = self.scanner.states.concrete.fold_entity(name);
        if let Some(known) = self.referents.by_name.get(&*name) {
            return Ok(Some(Arc::clone(known)));
        }
        let table = self.types.table();
        let declared = table.entities.get(&name);
        let default = || table.declarations.as_ref()?.default_entity.as_ref();
        let Some(entity) = declared.or_else(default) else { return Ok(None) };
        let referent = Arc::new(match (&entity.external, entity.kind) {
            (Some(external), EntityKind::Text) => {
                match self.loader.open(RequestKind::General, &name, external, table)? {
                    Ok(file) => {
                        let store = &mut self.scanner.store;
                        let address = store.add_entity(&file.location, Arc::clone(&file.text))?;
                        Referent::Markup(file.text, Some(address))
                    }
                    Err(unread) => Referent::Unread(unread.to_string()),
                }
            }
            (Some(_), _) => {
                Referent::Data(format!("&{name};"), Some(Original::Entity((*name).into())))
            }
            (None, EntityKind::Text) => Referent::Markup(Arc::new(entity.text.to_string()), None),
            (None, EntityKind::Instruction) => Referent::Instruction(entity.text.to_string()),
            (None, EntityKind::Sdata) => data(format!("{SDATA_START}{}{SDATA_END}", entity.text)),
            (None, _) => data(entity.text.to_string()),
        });
        // `#DEFAULT` answers to any number of names, and a stream must not cache them all.
        if declared.is_some() || entity.external.is_some() {
            self.referents.by_name.insert(name.into_owned(), Arc::clone(&referent));
        }
        Ok(Some(referent))
    }
}

fn data(text: String) -> Referent {
    let shown = sdata::as_unicode(&text).into_owned();
    let is_plain = shown == text && !text.contains('\n');
    Referent::Data(shown, (!is_plain).then(|| Original::Text(text.into())))
}
