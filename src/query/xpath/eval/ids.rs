//! Finds elements by their IDs, for `id()` (section 4.1).

use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

use super::Evaluator;
use crate::dtd::Syntax;
use crate::store::view::Attribute;
use crate::tree::Node;
use crate::tree::arena::Id;

/// Every expression on one document shares it, and it outlasts edits.
#[derive(Default)]
struct Owners {
    /// The elements that have each ID, and maybe some that have lost it or left the tree.
    by_id: HashMap<Box<str>, Vec<Id>>,
    /// The document's count of edits when this was made, and when it was last brought up to date.
    edits: Option<(u64, u64)>,
}

impl<'a> Evaluator<'a> {
    /// The first element with this ID.
    pub(super) fn owner_of(&self, id: &str) -> Option<Node<'a>> {
        let (document, now) = (self.document, self.document.revision.edits);
        let shared = document.lasting_memo::<RwLock<Owners>>();
        let read = || shared.read().unwrap_or_else(PoisonError::into_inner);
        if read().edits.is_none_or(|(_, updated)| updated != now) {
            self.update(&mut shared.write().unwrap_or_else(PoisonError::into_inner));
        }
        let owners = read();
        let mut elements = owners.by_id.get(id)?.iter().map(|&id| Node { document, id });
        if owners.edits == Some((now, now)) {
            return elements.next();
        }
        let is_live = |element: Node<'a>| {
            let above = element.ancestors().take_while(|it| self.spend(1) && !it.is_template());
            above.last() == Some(document.root())
        };
        elements.filter(|&it| self.ids_of(it).any(|own| own == id) && is_live(it)).min()
    }

    fn update(&self, owners: &mut Owners) {
        let (document, now) = (self.document, self.document.watch());
        let known = owners.edits.and_then(|(made, at)| Some((made, document.changes_since(at)?)));
        let Some((made, changes)) = known else {
            *owners = Owners { by_id: HashMap::new(), edits: Some((now, now)) };
            for element in document.root().live_descendants() {
                for id in self.ids_of(element) {
                    owners.by_id.entry(id.into()).or_default().push(element.id);
                }
            }
            return;
        };
        for element in changes.map(|change| Node { document, id: change.node }) {
            for id in self.ids_of(element) {
                let elements = owners.by_id.entry(id.into()).or_default();
                if !elements.contains(&element.id) {
                    elements.push(element.id);
                }
            }
        }
        owners.edits = Some((made, now));
    }

    fn ids_of(&self, element: Node<'a>) -> impl Iterator<Item = &'a str> {
        element.attributes().filter(move |&own| self.is_id(element, own)).map(Attribute::value)
    }

    fn is_id(&self, element: Node<'_>, attribute: Attribute<'_>) -> bool {
        let (table, naming) = (self.document.dtd().table(), self.names.naming);
        if table.syntax == Syntax::Html {
            return naming.same(attribute.name(), "id");
        }
        attribute.name() == "xml:id"
            || table.id_attributes(element.row_data()).any(|it| naming.same(attribute.name(), it))
    }
}
