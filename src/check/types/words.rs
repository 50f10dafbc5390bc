//! The values that a type lists, for an editor to offer.

use indexmap::IndexSet;

use super::definition::TypeId;
use super::judge::Types;

impl Types {
    /// Every word that the type or one of its parts lists. A narrower part may still refuse it.
    pub fn words(&self, id: TypeId) -> impl Iterator<Item = &str> {
        self.with_parts(id).flat_map(|id| &self.all[id].values).map(String::as_str)
    }

    pub fn is_list(&self, id: TypeId) -> bool {
        self.with_parts(id).any(|id| self.all[id].list.is_some())
    }

    fn with_parts(&self, id: TypeId) -> impl Iterator<Item = TypeId> + use<> {
        let (mut all, mut next) = (IndexSet::from([id]), 0);
        while let Some(&id) = all.get_index(next) {
            all.extend(self.all[id].parts());
            next += 1;
        }
        all.into_iter()
    }
}
