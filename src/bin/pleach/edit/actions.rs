//! The flags that say what to do to each match.

use std::path::PathBuf;

use pleach::__private::{INSIDE, ON_TAG};
use pleach::edit::Edit;

use crate::Result;

#[derive(clap::Args)]
#[command(next_help_heading = "Actions")]
pub struct Actions {
    #[command(flatten)]
    wanted: Wanted,

    /// Write values, classes and text as given, so that they may hold template code, and ignore the layout
    #[arg(long)]
    raw: bool,

    /// Go ahead where the file may have been misread, or the edit may break a template or the rest of the file
    #[arg(long)]
    pub force: bool,
}

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
struct Wanted {
    /// Set an attribute (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    set: Vec<(String, String)>,

    /// Remove an attribute (repeatable)
    #[arg(long, value_name = "NAME")]
    unset: Vec<String>,

    /// Give an attribute another name (repeatable)
    #[arg(long, value_name = "OLD=NEW", value_parser = name_and_value)]
    rename_attr: Vec<(String, String)>,

    /// Replace what a regular expression finds in an attribute's value; $1 is a group (repeatable)
    #[arg(long, num_args = 3, value_names = ["NAME", "PATTERN", "REPLACEMENT"], allow_hyphen_values = true)]
    sub: Vec<String>,

    /// Add a class, unless it is there (repeatable)
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    add_class: Vec<String>,

    /// Remove a class (repeatable)
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    remove_class: Vec<String>,

    /// Put one class in the place of another (repeatable)
    #[arg(long, value_name = "OLD=NEW", value_parser = name_and_value, allow_hyphen_values = true)]
    rename_class: Vec<(String, String)>,

    /// Add a word to a list such as `rel`, unless it is there (repeatable)
    #[arg(long, value_name = "NAME=TOKEN", value_parser = name_and_value)]
    add_token: Vec<(String, String)>,

    /// Remove a word from such a list (repeatable)
    #[arg(long, value_name = "NAME=TOKEN", value_parser = name_and_value)]
    remove_token: Vec<(String, String)>,

    /// Change the name in its tags
    #[arg(long, value_name = "NAME")]
    rename: Option<String>,

    /// Make this text all that it holds
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    set_text: Option<String>,

    /// Insert markup before it; with --after, around it
    #[arg(long, value_name = "MARKUP", allow_hyphen_values = true)]
    before: Vec<String>,

    /// Insert markup after it
    #[arg(long, value_name = "MARKUP", allow_hyphen_values = true)]
    after: Vec<String>,

    /// Insert markup before all that it holds
    #[arg(long, value_name = "MARKUP", allow_hyphen_values = true)]
    prepend: Vec<String>,

    /// Insert markup after all that it holds
    #[arg(long, value_name = "MARKUP", allow_hyphen_values = true)]
    append: Vec<String>,

    /// Remove its tags, and leave what it holds
    #[arg(long, conflicts_with_all = ON_TAG)]
    unwrap: bool,

    /// Put markup in its place
    #[arg(long, value_name = "MARKUP", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ON_TAG, conflicts_with_all = INSIDE, conflicts_with = "unwrap")]
    replace: Option<String>,

    /// Remove it, with all that it holds
    #[arg(long, conflicts_with_all = ON_TAG, conflicts_with_all = INSIDE)]
    #[arg(conflicts_with_all = ["unwrap", "replace"])]
    remove: bool,

    /// Take selectors and their actions from this TOML file, and give no SELECTOR
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ON_TAG, conflicts_with_all = INSIDE)]
    #[arg(conflicts_with_all = ["before", "after", "unwrap", "replace", "remove", "raw", "xpath"])]
    rules: Option<PathBuf>,
}

pub fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it needs an `=`, even for an empty value")?;
    Ok((name.into(), value.into()))
}

impl Actions {
    pub fn rules(&self) -> Option<&PathBuf> {
        self.wanted.rules.as_ref()
    }

    pub fn add_to(&self, edit: Edit) -> Result<Edit> {
        let wanted = &self.wanted;
        let mut edit = edit
            .raw(self.raw)
            .force(self.force)
            .before(wanted.before.concat())
            .after(wanted.after.concat())
            .prepend(wanted.prepend.concat())
            .append(wanted.append.concat());
        type Action = fn(Edit, String, String) -> Edit;
        let paired: [(_, Action); 5] = [
            (&wanted.set, Edit::set),
            (&wanted.rename_attr, Edit::rename_attribute),
            (&wanted.rename_class, Edit::rename_class),
            (&wanted.add_token, Edit::add_token),
            (&wanted.remove_token, Edit::remove_token),
        ];
        for (pairs, action) in paired {
            edit = pairs.iter().cloned().fold(edit, |edit, (key, value)| action(edit, key, value));
        }
        for [name, pattern, replacement] in wanted.sub.as_chunks().0 {
            edit = edit.substitute(name, pattern, replacement)?;
        }
        edit = wanted.unset.iter().fold(edit, Edit::unset);
        edit = wanted.add_class.iter().fold(edit, Edit::add_class);
        edit = wanted.remove_class.iter().fold(edit, Edit::remove_class);
        edit = wanted.rename.iter().fold(edit, Edit::rename);
        edit = wanted.set_text.iter().fold(edit, Edit::set_text);
        edit = wanted.replace.iter().fold(edit, Edit::replace);
        Ok(match (wanted.unwrap, wanted.remove) {
            (true, _) => edit.unwrap(),
            (_, true) => edit.remove(),
            _ => edit,
        })
    }
}
