//! `pleach suggest`.

use crate::{Result, Status, wrong_usage};

#[derive(clap::Args)]
pub struct Suggest {}

impl Suggest {
    pub fn run(&self) -> Result<Status> {
        Err(wrong_usage("this command is not built yet"))
    }
}
