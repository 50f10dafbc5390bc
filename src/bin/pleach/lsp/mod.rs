//! `pleach lsp`: the Language Server Protocol 3.17 on standard input and output.

mod actions;
mod buffer;
mod client;
mod completion;
mod diagnostics;
mod messages;
mod navigation;
mod server;
mod text;
mod transport;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use self::server::Server;
use self::transport::Frames;
use crate::options::ParseOptions;
use crate::{Result, Status};

/// How long the server waits for a message before it looks whether a table has changed.
const POLL: Duration = Duration::from_millis(500);

/// How many messages may wait. Diagnostics are put off until none does.
const WAITING: usize = 16;

#[derive(clap::Args)]
#[command(mut_arg("max_size", |flag| flag.help("Largest document [default: 16M]")))]
pub struct Lsp {
    /// Some editors pass this. There is no other transport.
    #[arg(long, hide = true)]
    stdio: bool,

    #[command(flatten)]
    options: ParseOptions,
}

impl Lsp {
    pub fn run(&self) -> Result<Status> {
        let mut server = Server::new(&self.options)?;
        let (sender, frames) = mpsc::sync_channel(WAITING);
        let largest = server.largest_message();
        thread::Builder::new().spawn(move || {
            Frames::new(io::stdin().lock(), largest).try_for_each(|frame| sender.send(frame))
        })?;
        loop {
            let frame = match frames.try_recv() {
                Ok(frame) => Ok(frame),
                Err(_) => {
                    server.catch_up()?;
                    frames.recv_timeout(POLL)
                }
            };
            match frame.map(|frame| server.take(frame)) {
                Err(RecvTimeoutError::Timeout) | Ok(Ok(true)) => {}
                Err(RecvTimeoutError::Disconnected) | Ok(Ok(false)) => break,
                Ok(Err(error)) => return Err(error),
            }
        }
        server.catch_up()?;
        Ok(if server.is_shut_down() { Status::Success } else { Status::Negative })
    }
}
