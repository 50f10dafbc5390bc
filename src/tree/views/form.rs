//! Forms and their fields.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::{View, view};
use crate::dtd::Kind;
use crate::dtd::rule::Rule;
use crate::store::token::Extent;
use crate::tree::arena::Id;
use crate::tree::{Edge, Node, NodeType};

view! {
    /// A form.
    Form: Kind::Form
}

impl<'a> Form<'a> {
    /// The URL that it is sent to, as written.
    pub fn action(self) -> Option<&'a str> {
        self.0.url()
    }

    /// `post`, `dialog` or, for any other `method` or none, `get`.
    pub fn method(self) -> &'static str {
        let written = self.attribute("method").unwrap_or_default();
        let known = ["post", "dialog"].into_iter().find(|each| each.eq_ignore_ascii_case(written));
        known.unwrap_or("get")
    }

    /// The fields inside it, and those that name its `id` in their `form` attribute, in document
    /// order. As in a browser, a form that the parser had to end early, such as one between a
    /// table's rows, also has the fields that were written before its end tag.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        let document = self.document;
        let of_document = document.owners.get_or_init(|| Owners::under(document.root()));
        // One in a template, or with no place, has only what is inside it.
        let own = of_document.0.get(&self.id).cloned();
        let fields = own.or_else(|| Owners::under(self.0).0.remove(&self.id)).unwrap_or_default();
        fields.into_iter().map(move |id| Field(Node { document, id }))
    }

    /// Where the parser's form pointer was on it.
    fn pointer(self) -> Option<Extent> {
        let all = &self.document.findings.form_pointers;
        Some(all[all.binary_search_by_key(&self.data().extent.start, |each| each.start).ok()?])
    }

    /// The element whose end is also the end of its fields. A form that was taken from a stream or
    /// inserted has no pointer; if a table has left it empty, the table's end stands in.
    fn scope(self) -> Node<'a> {
        let is_frame = |node: &Node<'_>| matches!(node.rule(), Some(Rule::Section | Rule::Row));
        let around = self.ancestors().find(|node| !is_frame(node));
        let table = around.filter(|node| node.rule() == Some(Rule::Table));
        table.filter(|_| self.first_child().is_none() && self.pointer().is_none()).unwrap_or(self.0)
    }
}

/// The fields of each form. A field can stand anywhere, so one search serves all the forms.
#[derive(Clone)]
pub(crate) struct Owners(HashMap<Id, Vec<Id>>);

impl Owners {
    fn under(top: Node<'_>) -> Owners {
        let (mut owners, mut by_id) = (HashMap::new(), HashMap::new());
        // Each field with the form around it, and each open form with its scope.
        let (mut fields, mut open) = (Vec::new(), Vec::new());
        // By the start of its pointer: its end, the form, and the form around that.
        let mut pointers = BTreeMap::new();
        let mut walk = top.walk();
        while let Some(edge) = walk.next() {
            match edge {
                Edge::Enter(node) if node.is_template() => walk.skip_children(),
                Edge::Enter(node) => {
                    if let Some(form) = node.view::<Form>() {
                        owners.insert(node.id, Vec::new());
                        by_id.entry(node.attribute("id")).or_insert(node.id);
                        let around = open.last().map(|&(form, _)| form);
                        pointers
                            .extend(form.pointer().map(|at| (at.start, (at.end, node.id, around))));
                        open.push((node.id, form.scope()));
                    } else if node.kind() == Some(Kind::Field) {
                        fields.push((node, open.last().map(|&(form, _)| form)));
                    }
                }
                Edge::Leave(node) => while open.pop_if(|(_, scope)| *scope == node).is_some() {},
            }
        }
        for (field, around) in fields {
            let written = field.data().extent.start;
            // A field that an edit has moved into another form belongs to that one.
            let pointed = (pointers.range(..written).next_back().map(|(_, pointer)| pointer))
                .filter(|&&(end, _, outer)| written < end && (around.is_none() || around == outer));
            let unnamed = pointed.map(|&(_, form, _)| form).or(around);
            let owner = field.attribute("form").map_or(unnamed, |id| by_id.get(&Some(id)).copied());
            if let Some(owner) = owner {
                owners.entry(owner).or_default().push(field.id);
            }
        }
        Owners(owners)
    }
}

view! {
    /// A control of a [`Form`].
    Field: Kind::Field
}

impl<'a> Field<'a> {
    /// The name that its value is sent under, from `name`.
    pub fn field_name(self) -> Option<&'a str> {
        self.attribute("name")
    }

    /// Its `type` as written, such as `checkbox`.
    pub fn field_type(self) -> Option<&'a str> {
        self.attribute("type")
    }

    /// The value that it starts with: a text area's text, the value of a select's selected option,
    /// or else its `value` attribute.
    pub fn field_value(self) -> Option<Cow<'a, str>> {
        match self.rule() {
            Some(Rule::TextArea) => Some(self.text().into()),
            Some(Rule::Select) => self.selected().map(Field::option_value),
            _ => self.attribute("value").map(Cow::from),
        }
    }

    /// Whether it has the attribute `checked`.
    pub fn is_checked(self) -> bool {
        self.attribute("checked").is_some()
    }

    /// Whether it has the attribute `disabled`.
    pub fn is_disabled(self) -> bool {
        self.attribute("disabled").is_some()
    }

    /// The options of a select.
    pub fn options(self) -> impl Iterator<Item = Node<'a>> {
        let mut walk = self.walk();
        std::iter::from_fn(move || {
            loop {
                let Edge::Enter(node) = walk.next()? else { continue };
                match node.rule() {
                    Some(Rule::Option) => {
                        walk.skip_children();
                        return Some(node);
                    }
                    Some(Rule::Select | Rule::OptionList | Rule::Template) if node != self.0 => {
                        walk.skip_children()
                    }
                    _ => {}
                }
            }
        })
    }

    pub(crate) fn selected(self) -> Option<Node<'a>> {
        let mut marked = self.options().filter(|option| option.attribute("selected").is_some());
        if self.attribute("multiple").is_some() {
            return marked.next();
        }
        let is_enabled = |option: &Node<'_>| {
            let group = option.parent().filter(|parent| parent.rule() == Some(Rule::OptionGroup));
            group.into_iter().chain([*option]).all(|node| node.attribute("disabled").is_none())
        };
        // A drop-down box always shows an option; a list box need not.
        let is_drop_down = self.integer("size").is_none_or(|size| size <= 1);
        marked.last().or_else(|| self.options().find(is_enabled).filter(|_| is_drop_down))
    }

    pub(crate) fn option_value(option: Node<'_>) -> Cow<'_, str> {
        let collapsed = || {
            let texts = option.shown().filter_map(|edge| match edge {
                Edge::Enter(node) if node.node_type() == NodeType::Text => node.value(),
                _ => None,
            });
            texts.collect::<String>().split_ascii_whitespace().collect::<Vec<_>>().join(" ").into()
        };
        option.attribute("value").map_or_else(collapsed, Cow::from)
    }
}
