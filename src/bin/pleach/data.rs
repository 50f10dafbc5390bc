//! `pleach data`.

use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct Data {}

impl Data {
    pub fn run(&self) -> Result<Status> {
        Err(wrong_usage("this command is not built yet"))
    }
}
