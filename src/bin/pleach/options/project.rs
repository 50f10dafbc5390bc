//! The flag that turns `pleach.toml` off.

use pleach::files::Project;

use crate::Result;

#[derive(Clone, clap::Args)]
pub struct ProjectOptions {
    /// Read no pleach.toml
    #[arg(long)]
    pub no_config: bool,
}

impl ProjectOptions {
    /// The project that the current folder is in.
    pub fn find(&self) -> Result<Option<Project>> {
        if self.no_config { Ok(None) } else { Project::find(".") }
    }
}
