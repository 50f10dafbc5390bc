//! A table's `[check]` section, compiled. `dtd/check` holds that of HTML.

mod grammar;
mod plan;
mod roles;
mod rule;
mod rulebook;
mod selector;

pub(super) use self::plan::{Plan, RuleId};
pub(super) use self::roles::{Bar, EVERY_ROLE, Role, Semantics, lists};
pub(super) use self::rule::{ConditionalRule, fits_pattern};
pub(super) use self::rulebook::{Reference, Rulebook};
pub(super) use self::selector::{Axis, Test, TestId, ValueTest};
