//! What the table says of an element, apart from where the walk stands.

use std::collections::HashMap;

use crate::dtd::Syntax;
use crate::dtd::element::RowData;
use crate::dtd::index::Traits;
use crate::dtd::matcher::{Symbol, Symbols};
use crate::dtd::model::{Declared, Term};
use crate::dtd::rule::{Facts, Rule};
use crate::dtd::table::{RowId, Table};
use crate::tree::{Node, NodeType};

/// How an element's place is judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// By the content model around it.
    Declared,
    /// A user's HTML row in no group. The standard's models cannot name it, so they let it pass.
    Guest,
    /// An HTML name with a hyphen and no row: it stands where text can, and is transparent.
    Custom,
    /// It has no row, and its place is judged only where a model expects something else.
    Undeclared,
}

/// An element, with what the table has for its name.
#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub node: Node<'a>,
    pub symbol: Symbol,
    pub row: Option<(RowId, &'a RowData)>,
    pub standing: Standing,
}

impl Element<'_> {
    pub fn is_foreign(self) -> bool {
        self.node.traits().is_some_and(|traits| traits.is_foreign())
    }

    pub fn declares(self, declared: &Declared) -> bool {
        self.row.is_some_and(|(_, row)| row.content.declared == *declared)
    }

    /// Whether the content model around it goes on inside it.
    pub fn is_transparent(self) -> bool {
        self.standing == Standing::Custom || self.declares(&Declared::Transparent)
    }

    /// Whether it only wraps content, as a template language's loop does, and is no parent to it.
    pub fn is_wrapper(self) -> bool {
        self.declares(&Declared::Transparent) && self.node.rule() == Some(Rule::Added)
    }
}

/// Remembers the answers, so that each costs the same however large the table is.
pub(super) struct Placement<'a> {
    table: &'a Table,
    /// By the document's names.
    symbols: Vec<Option<Symbol>>,
    parents: HashMap<(RowId, Symbol), bool>,
    open_models: HashMap<RowId, bool>,
}

impl<'a> Placement<'a> {
    pub fn new(table: &'a Table) -> Placement<'a> {
        let (parents, open_models) = (HashMap::new(), HashMap::new());
        Placement { table, symbols: Vec::new(), parents, open_models }
    }

    pub fn element(&mut self, node: Node<'a>, symbols: &mut Symbols) -> Option<Element<'a>> {
        let (names, name) = (node.document.store.names(), node.data().label.name()?);
        let row = names.row_id(name).map(|id| (id, self.table.row(id)));
        let row = row.filter(|(_, row)| !row.is_placeholder);
        let (is_html, spelling) = (self.table.syntax == Syntax::Html, names.spelling(name));
        let namespace = names.namespace_name(names.namespace(name)).filter(|_| is_html);

        self.symbols.resize(names.len(), None);
        let symbol = *self.symbols[name as usize].get_or_insert_with(|| match (row, namespace) {
            (Some((id, row)), _) if !row.is_pattern() => Symbol::of_row(id),
            (_, Some(namespace)) => symbols.element(&format!("{namespace} {spelling}")),
            _ => symbols.element(spelling),
        });
        let standing = match row {
            Some((_, row)) if is_html && row.rule == Rule::Added && row.groups.is_empty() => {
                Standing::Guest
            }
            Some(_) => Standing::Declared,
            None if is_html && namespace.is_none() && is_custom(spelling) => Standing::Custom,
            None => Standing::Undeclared,
        };
        Some(Element { node, symbol, row, standing })
    }

    /// Whether the `parents` of `child` let `parent` hold it.
    pub fn may_hold(
        &mut self,
        parent: Element<'_>,
        child: Element<'_>,
        symbols: &mut Symbols,
    ) -> bool {
        let Some((id, row)) = child.row.filter(|(_, row)| !row.parents.is_empty()) else {
            return true;
        };
        // A DTD has no such column: its parents only sum up its models.
        if self.table.declarations.as_ref().is_some_and(|dtd| dtd.elements.contains(&id)) {
            return true;
        }
        *self.parents.entry((id, parent.symbol)).or_insert_with(|| {
            let listed: Vec<Symbol> = row.parents.iter().map(|it| symbols.element(it)).collect();
            symbols.labels(parent.symbol).iter().any(|label| listed.contains(label))
                || (row.rule != Rule::Added && invites(parent, child, symbols))
        })
    }

    /// Whether the element's model is the standard's or names a group, and so cannot be meant to
    /// list all that may stand in it.
    pub fn has_open_model(&mut self, holder: Element<'_>) -> bool {
        holder.row.is_some_and(|(id, row)| {
            *self.open_models.entry(id).or_insert_with(|| {
                row.rule != Rule::Added
                    || row.content.terms().any(|it| matches!(it, Term::Group(_)))
            })
        })
    }
}

/// Whether the node is a template's code, or a tag that does a like job, as JSP's `c:if` does.
pub(crate) fn stands_for_code(node: Node<'_>) -> bool {
    let is_code = |own: Traits| own.facts.has(Facts::TRANSPARENT | Facts::NAMED_BY_CODE);
    node.node_type() == NodeType::Code
        || (!node.document.dtd().table().code.is_empty() && node.traits().is_some_and(is_code))
}

/// Whether an attribute of this spelling sets `name` from code, as `:src` does `src` in Vue. With
/// `None`, it tells whether it sets any.
#[cfg(feature = "toml")]
pub(super) fn binds(element: Node<'_>, spelling: &str, name: Option<&str>) -> bool {
    let dtd = element.document.dtd();
    super::language::Language::of(dtd).binds(dtd.table(), spelling, name)
}

/// A language's bindings are named in its table file, which this build cannot read.
#[cfg(not(feature = "toml"))]
pub(super) fn binds(_: Node<'_>, _: &str, _: Option<&str>) -> bool {
    false
}

/// Whether the parser made the element in a repair. It copies an element that has been checked once.
pub(super) fn is_copy(element: Node<'_>) -> bool {
    element.is_implied() && !element.row_data().is_some_and(|row| row.omit_start)
}

/// Whether a user's model names a standard element, whose own row cannot know of that parent.
fn invites(parent: Element<'_>, child: Element<'_>, symbols: &mut Symbols) -> bool {
    let Some((_, row)) = parent.row.filter(|(_, row)| row.rule == Rule::Added) else {
        return false;
    };
    row.content.terms().filter(|term| matches!(term, Term::Element(_))).any(|term| {
        let named = symbols.term(term);
        symbols.labels(child.symbol).contains(&named)
    })
}

/// Whether it is the name of a custom element. A prefix shows a template language instead.
pub(super) fn is_custom(name: &str) -> bool {
    let fits = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || "-._".contains(c);
    name.contains('-') && name.chars().all(fits)
}
