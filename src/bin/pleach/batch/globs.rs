//! The flag that says which of a folder's files are read.

use pleach::files::Picker;

use crate::Result;

#[derive(Clone, clap::Args)]
pub struct Globs {
    /// Read the files of a folder that match this, such as '*.txt'; '!vendor' leaves out what
    /// matches (repeatable)
    #[arg(long, value_name = "PATTERN")]
    glob: Vec<String>,
}

impl Globs {
    pub fn picker(&self) -> Result<Picker> {
        self.glob.iter().try_fold(Picker::new(), |picker, pattern| picker.glob(pattern))
    }
}
