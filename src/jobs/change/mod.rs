//! The methods that change a tree. An edit that fails changes nothing.

mod attributes;
pub(crate) mod code;
mod fallback;
pub(crate) mod guard;
pub(crate) mod links;
pub(crate) mod markup;
mod names;
mod raw_text;
pub(crate) mod refusal;

use self::refusal::Refusal;
use crate::base::error::{Error, Result};
use crate::base::limits::{Limit, Limits};
use crate::dtd::rule::Facts;
use crate::jobs::change::links::Place;
use crate::jobs::change::links::Slot;
use crate::store::Store;
use crate::store::token::{Payload, Slice};
use crate::tree::arena::{Id, Label, NONE};
use crate::tree::record::Anchor;
use crate::tree::{Document, Node, NodeId, NodeType};

/// Editing. Each edit names its nodes by [`Node::id`], and fails with [`Edit`](crate::ErrorKind::Edit) if
/// the result would not be a tree, or if text would turn into markup once it is written out.
///
/// ```
/// use pleach::Place;
///
/// let mut doc = pleach::Parser::new(&pleach::Dtd::html()).fragment(true).parse("<p>Tea")?;
/// let p = doc.root_element().unwrap().id();
/// let note = doc.create_element("em")?;
/// doc.set_text(note, " <hot>")?;
/// doc.insert(Place::LastIn(p), note)?;
/// assert_eq!(doc.root().html(), "<p>Tea<em> &lt;hot&gt;</em></p>");
/// assert!(doc.insert(Place::LastIn(note), p).is_err());
/// # Ok::<(), pleach::Error>(())
/// ```
impl Document {
    /// A new text node with no place yet.
    ///
    /// # Errors
    ///
    /// If the document's syntax has no way to write one of its characters.
    pub fn create_text(&mut self, text: &str) -> Result<NodeId, Error> {
        let data = self.write_checked(text)?;
        self.create(Label::TEXT, data).map(|id| self.id_of(id))
    }

    /// A new comment with no place yet.
    ///
    /// # Errors
    ///
    /// If the text would end the comment.
    pub fn create_comment(&mut self, text: &str) -> Result<NodeId, Error> {
        guard::comment(self.dtd().table(), text)?;
        let data = self.write_checked(text)?;
        self.create(Label::COMMENT, data).map(|id| self.id_of(id))
    }

    /// Sets the text of a text node, a comment or a piece of code, or makes it all that an element
    /// holds. In a template's script or style, code that the old text held stays code.
    ///
    /// # Errors
    ///
    /// If it cannot be written as text there, as `</script>` cannot in a script.
    pub fn set_text(&mut self, node: NodeId, text: &str) -> Result<(), Error> {
        let target = self.known(node)?;
        if target.value().is_none() {
            let only = target
                .first_child()
                .filter(|it| it.node_type() == NodeType::Text && it.is_only_child());
            let code = only.map_or(Vec::new(), |it| self.code_kept(it.data().data.text(), text));
            let data = self.write_with_code(text, &code)?;
            let new = (!text.is_empty()).then(|| self.create(Label::TEXT, data)).transpose()?;
            return self.replace_children(node, new.as_slice());
        }
        match target.node_type() {
            NodeType::Comment => guard::comment(self.dtd().table(), text)?,
            NodeType::Code => guard::code(self.dtd().table(), text)?,
            _ => {}
        }
        let data = self.write_checked(text)?;
        self.note_edit();
        let old = std::mem::replace(&mut self.arena[node.0].data, data.into());
        let checked = guard::changed_text(self.at(node.0), self.store.text(old.text()));
        checked.inspect_err(|_| self.arena[node.0].data = old)
    }

    /// Puts a node, with all inside it, in a place. One that has a place already is moved.
    ///
    /// # Errors
    ///
    /// If the place is inside the node, or cannot hold it.
    pub fn insert(&mut self, place: Place, node: NodeId) -> Result<(), Error> {
        self.known(node)?;
        self.splice(self.slot(place)?, &[node.0], NONE)
    }

    /// Puts `new` where `old` is, and takes `old` out.
    ///
    /// # Errors
    ///
    /// As [`Document::insert`].
    pub fn replace(&mut self, old: NodeId, new: NodeId) -> Result<(), Error> {
        self.known(new)?;
        let slot = Slot { anchor: Anchor::InPlaceOf(old.0), ..self.slot(Place::Before(old))? };
        if old == new { Ok(()) } else { self.splice(slot, &[new.0], old.0) }
    }

    /// Takes a node out, with all inside it. It can be inserted again.
    ///
    /// # Errors
    ///
    /// If it is the root.
    pub fn remove(&mut self, node: NodeId) -> Result<(), Error> {
        guard::removal(self.known(node)?)?;
        self.take_out(node.0);
        Ok(())
    }

    /// Takes an element out, and leaves what it holds in its place. That takes a step for each
    /// child, so unwrap nested elements from the outside in.
    ///
    /// # Errors
    ///
    /// If it is not an element, or its parent cannot hold its children.
    pub fn unwrap(&mut self, element: NodeId) -> Result<(), Error> {
        let slot = self.slot(Place::Before(element))?;
        guard::unwrapping(self.at(slot.parent), self.known_element(element)?)?;
        self.dissolve(element.0);
        Ok(())
    }
}

impl Document {
    pub(crate) fn known(&self, node: NodeId) -> Result<Node<'_>> {
        self.get(node).ok_or_else(|| Refusal::OtherDocument.into())
    }

    fn known_element(&self, node: NodeId) -> Result<Node<'_>> {
        let element = Some(self.known(node)?).filter(|node| node.is_element());
        element.ok_or_else(|| Refusal::NotAnElement.into())
    }

    pub(crate) fn slot(&self, place: Place) -> Result<Slot> {
        let (Place::Before(id) | Place::After(id) | Place::FirstIn(id) | Place::LastIn(id)) = place;
        let node = self.known(id)?.data();
        let (parent, next, anchor) = match place {
            Place::Before(_) => (node.parent, id.0, Anchor::Next),
            Place::After(_) => (node.parent, node.next, Anchor::Previous),
            Place::FirstIn(_) => (id.0, node.first_child, Anchor::Previous),
            Place::LastIn(_) => (id.0, NONE, Anchor::Next),
        };
        if parent == NONE {
            return Err(Refusal::NoParent.into());
        }
        Ok(Slot { parent, next, anchor })
    }

    /// Moves `nodes` to a slot, and takes out the child `replaced` unless it is [`NONE`].
    pub(crate) fn splice(&mut self, slot: Slot, nodes: &[Id], replaced: Id) -> Result<()> {
        if nodes == [slot.next] {
            return Ok(());
        }
        let parent = self.at(slot.parent);
        let arriving = nodes.iter().map(|&id| self.at(id));
        arriving.clone().try_for_each(|node| guard::arrival(parent, node))?;
        guard::splice(parent, self.node(slot.next), arriving, self.node(replaced))?;
        self.put(slot, nodes);
        if replaced != NONE {
            self.take_out(replaced);
        }
        Ok(())
    }

    /// Moves an element down to the place of `hole`, which is inside a new sibling of it. Its source
    /// stays where it is.
    #[cfg(feature = "edit")]
    pub(crate) fn sink(&mut self, element: NodeId, hole: NodeId) -> Result<()> {
        let slot = self.slot(Place::Before(hole))?;
        let (parent, moved) = (self.at(slot.parent), self.known_element(element)?);
        guard::child(parent, moved)?;
        let checked = fallback::wrapping(parent, moved)?;
        self.editing().checked_fallbacks().extend(checked);
        self.put(slot, &[element.0]);
        self.take_out(hole.0);
        if let Some(record) = &mut self.record {
            record.arrivals.remove(&element.0);
        }
        Ok(())
    }

    /// `nodes` have no place yet.
    pub(crate) fn replace_children(&mut self, parent: NodeId, nodes: &[Id]) -> Result<()> {
        let holder = self.known(parent)?;
        let arriving = nodes.iter().map(|&id| self.at(id));
        guard::holder(holder)?;
        arriving.clone().try_for_each(|node| guard::arrival(holder, node))?;
        guard::content(holder, arriving)?;
        let anchor = Anchor::InPlaceOf(holder.data().first_child);
        if let Some(record) = &mut self.record {
            record.emptied.insert(parent.0);
        }
        while self.arena[parent.0].first_child != NONE {
            self.take_out(self.arena[parent.0].first_child);
        }
        self.put(Slot { parent: parent.0, next: NONE, anchor }, nodes);
        Ok(())
    }

    fn write_checked(&mut self, text: &str) -> Result<Slice> {
        guard::characters(self.dtd().syntax(), text)?;
        self.write(text)
    }

    fn write(&mut self, text: &str) -> Result<Slice> {
        let (store, most) = (&mut self.store, Limits::default().get(Limit::Size));
        if store.next_address() as u64 + text.len() as u64 > most {
            return Err(Error::limit(Limit::Size, most));
        }
        Ok(store.write(text))
    }

    /// Copies another store's text, in which code stays code.
    fn adopt_text(&mut self, from: &Store, text: Slice) -> Result<Slice> {
        let copy = self.write(from.text(text))?;
        self.store.copy_marks(copy, from, text);
        Ok(copy)
    }

    /// Copies the nodes under `holder`, which is of another document. Gives those at the top, which
    /// have no place yet.
    pub(crate) fn adopt(&mut self, holder: Node<'_>) -> Result<Vec<Id>> {
        let fragment = holder.document;
        let (mut copies, mut top) = (vec![NONE; fragment.arena.len()], Vec::new());
        for node in holder.descendants() {
            let label = node.tag().map_or(node.data().label, |tag| {
                let namespace =
                    self.adopt_namespace(tag.store, tag.store.names().namespace(tag.token.name));
                let name = match tag
                    .store
                    .names()
                    .traits(tag.token.name)
                    .facts
                    .has(Facts::NAMED_BY_CODE)
                {
                    true => self.store.names_mut().intern_with_code(tag.name()),
                    false => self.store.names_mut().intern(tag.name()),
                };
                Label::element(self.store.names_mut().qualify(name, namespace))
            });
            let data: Payload = match node.value() {
                Some(_) => self.adopt_text(&fragment.store, node.data().data.text())?.into(),
                None => {
                    self.adopt_attributes(&fragment.store, node.data().data.attributes())?.into()
                }
            };
            let copy = self.create(label, data)?;
            copies[node.id as usize] = copy;
            match node.data().parent {
                parent if parent == holder.id => top.push(copy),
                parent => self.put(
                    Slot { parent: copies[parent as usize], next: NONE, anchor: Anchor::Next },
                    &[copy],
                ),
            }
        }
        Ok(top)
    }
}
