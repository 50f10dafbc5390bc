//! `pleach clean`.

use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct Clean {}

impl Clean {
    pub fn run(&self) -> Result<Status> {
        Err(wrong_usage("this command is not built yet"))
    }
}
