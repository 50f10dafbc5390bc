//! The flags that say what to do to each match.

use pleach::Selector;
use pleach::edit::Edit;

#[derive(clap::Args)]
#[command(next_help_heading = "Actions")]
pub struct Actions {
    #[command(flatten)]
    wanted: Wanted,

    /// Write values, classes and text as given, so that they may hold template code
    #[arg(long)]
    raw: bool,

    /// Go ahead where that may break a template, or change how the rest of the file is read
    #[arg(long)]
    force: bool,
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

    /// Add a class, unless it is there (repeatable)
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    add_class: Vec<String>,

    /// Remove a class (repeatable)
    #[arg(long, value_name = "CLASS", allow_hyphen_values = true)]
    remove_class: Vec<String>,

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
    #[arg(long, conflicts_with_all = ["set", "unset", "add_class", "remove_class", "rename"])]
    unwrap: bool,

    /// Remove it, with all that it holds
    #[arg(long, conflicts_with_all = ["set", "unset", "add_class", "remove_class", "rename"])]
    #[arg(conflicts_with_all = ["set_text", "prepend", "append", "unwrap"])]
    remove: bool,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it needs an `=`, even for an empty value")?;
    Ok((name.into(), value.into()))
}

impl Actions {
    pub fn on(&self, selector: Selector) -> Edit {
        let wanted = &self.wanted;
        let mut edit = Edit::new(selector)
            .raw(self.raw)
            .force(self.force)
            .before(wanted.before.concat())
            .after(wanted.after.concat())
            .prepend(wanted.prepend.concat())
            .append(wanted.append.concat());
        edit = wanted.set.iter().fold(edit, |edit, (name, value)| edit.set(name, value));
        edit = wanted.unset.iter().fold(edit, Edit::unset);
        edit = wanted.add_class.iter().fold(edit, Edit::add_class);
        edit = wanted.remove_class.iter().fold(edit, Edit::remove_class);
        edit = wanted.rename.iter().fold(edit, Edit::rename);
        edit = wanted.set_text.iter().fold(edit, Edit::set_text);
        match (wanted.unwrap, wanted.remove) {
            (true, _) => edit.unwrap(),
            (_, true) => edit.remove(),
            _ => edit,
        }
    }
}
