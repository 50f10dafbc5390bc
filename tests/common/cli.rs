//! Runs the real binary from the repository's root.

#![allow(dead_code, reason = "each target uses some of them")]

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};

pub struct Run {
    pub command: Command,
    stdin: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn pleach(arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pleach"));
    command.args(arguments).current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Run { command, stdin: Vec::new() }
}

impl Run {
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Run {
        self.command.arg(argument);
        self
    }

    pub fn stdin(mut self, bytes: impl AsRef<[u8]>) -> Run {
        self.stdin = bytes.as_ref().to_vec();
        self
    }

    pub fn run(mut self) -> Outcome {
        let mut child = self.command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // The command may well end before it has read everything.
        let feeder = std::thread::spawn(move || drop(stdin.write_all(&self.stdin)));
        let output = child.wait_with_output().unwrap();
        feeder.join().unwrap();
        Outcome {
            status: output.status.code().expect("killed by a signal"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The output of a run that must succeed with nothing on standard error.
    #[track_caller]
    pub fn succeeds(self) -> String {
        let outcome = self.run();
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{outcome:?}");
        outcome.stdout
    }

    /// The one line of a run that must fail with status 2 and no output.
    #[track_caller]
    pub fn fails(self) -> String {
        let outcome = self.run();
        let shape = (outcome.status, outcome.stdout.as_str(), outcome.stderr.lines().count());
        assert_eq!(shape, (2, "", 1), "{outcome:?}");
        outcome.stderr
    }
}
