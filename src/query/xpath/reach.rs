//! Whether an expression can be trusted where only a part of the document is there.

use super::XPath;
use super::streamed::reads_only_tag;
use super::syntax::expr::{Axis, Expr, Path, Start, Step};
use super::syntax::function::Function;

impl XPath {
    /// Whether it is sure to read nothing outside the node that is `depth` levels above its context.
    pub(crate) fn stays_under(&self, depth: usize) -> bool {
        self.0.expr.least_depth(depth).is_some()
    }

    /// For a document that is cut short after the end of the node that is `depth` levels above the
    /// context: whether the cut can change no more than which nodes there are to find. The caller
    /// can tell an unfinished node, but not a value or a choice that was computed from one.
    pub(crate) fn outlasts_cut(&self, depth: usize) -> bool {
        only_finds(&self.0.expr) || is_settled(&self.0.expr, depth)
    }
}

/// Whether it gives nodes that it has chosen by their start tags and their places from the start.
fn only_finds(expr: &Expr) -> bool {
    match expr {
        Expr::Fixed(_, inner) => only_finds(inner),
        Expr::Union(all) => all.iter().all(only_finds),
        Expr::Filter(inner, predicates) => {
            only_finds(inner) && predicates.iter().all(|each| reads_only_tag(each, true))
        }
        Expr::Path(Path { start: Start::Nodes(nodes), .. }) if !only_finds(nodes) => false,
        Expr::Path(path) => path.steps.iter().all(goes_by_tags),
        _ => false,
    }
}

fn goes_by_tags(step: &Step) -> bool {
    step.conditions.iter().chain(&step.predicates).all(|each| reads_only_tag(each, true))
}

/// Whether it reads only what had ended before the cut.
fn is_settled(expr: &Expr, depth: usize) -> bool {
    let holds = |each: &Expr| is_settled(each, depth);
    match expr {
        _ if expr.least_depth(depth).is_some() => true,
        Expr::Call { function: Function::Id, .. } => false,
        Expr::Or(all) | Expr::And(all) | Expr::Union(all) | Expr::Call { arguments: all, .. } => {
            all.iter().all(holds)
        }
        Expr::Compare(first, rest) => holds(first) && rest.iter().all(|each| holds(&each.1)),
        Expr::Arithmetic(first, rest) => holds(first) && rest.iter().all(|each| holds(&each.1)),
        Expr::Contains(inner, _) | Expr::Matches(inner, _) => holds(inner),
        Expr::Path(Path { start: Start::Context, steps }) => looks_back(steps),
        _ => false,
    }
}

/// Whether it climbs, turns to attributes or to nodes that ended earlier, and stays inside those.
fn looks_back(steps: &[Step]) -> bool {
    use Axis::{Ancestor, AncestorOrSelf, Attribute, Itself, Parent, Preceding, PrecedingSibling};

    let climbs = |step: &Step| {
        matches!(step.axis, Itself | Parent | Ancestor | AncestorOrSelf) && goes_by_tags(step)
    };
    let [turn, rest @ ..] = &steps[steps.iter().take_while(|step| climbs(step)).count()..] else {
        return false;
    };
    matches!(turn.axis, Attribute | Preceding | PrecedingSibling)
        && turn.asks_only_under(0)
        && rest.iter().try_fold(0, |depth, step| step.least_depth(depth)).is_some()
}
