//! A cleaning policy that is made of several.

use crate::base::error::Result;
use crate::jobs::clean::Policy;

/// Each of `layers` is the name of a built-in policy, or the name and the text of a file.
pub fn policy_of(layers: &[(String, Option<String>)]) -> Result<Policy> {
    let mut policy: Option<Policy> = None;
    for (name, text) in layers {
        policy = Some(match (&policy, text) {
            (None, None) => Policy::builtin(name),
            (Some(below), None) => below.extend_builtin(name),
            (None, Some(text)) => Policy::from_toml(text).map_err(|it| it.in_file(name)),
            (Some(below), Some(text)) => below.extend_toml(text).map_err(|it| it.in_file(name)),
        }?);
    }
    policy.map_or_else(|| Policy::from_toml(""), Ok)
}
