//! What a terminal gets, through util-linux's `script`.

use std::process::{Command, Stdio};

use crate::assert_has;

fn on_terminal(line: &str) -> String {
    let mut script = Command::new("script");
    script.args(["--quiet", "--command", line, "/dev/null"]).stdin(Stdio::null());
    script.env("PLEACH", env!("CARGO_BIN_EXE_pleach")).env("SHELL", "/bin/sh").env("TERM", "xterm");
    script.env_remove("NO_COLOR").env_remove("CLICOLOR").env_remove("CLICOLOR_FORCE");
    String::from_utf8(script.output().expect("this test needs script").stdout).unwrap()
}

#[test]
#[ignore = "needs script"]
fn a_tree_has_colour_unless_no_color_is_set() {
    assert_has(&on_terminal("echo x | \"$PLEACH\""), "\x1B[");
    let plain = on_terminal("echo x | NO_COLOR=1 \"$PLEACH\"");
    assert!(plain.contains("body") && !plain.contains('\x1B'), "{plain:?}");
}

#[test]
#[ignore = "needs script"]
fn a_documents_control_characters_are_escaped() {
    for arguments in ["select p", "select p -t", "select p -a id", "-f text", "-f markdown"] {
        let shown = on_terminal(&format!("echo '<p id=&#27;c>&#27;c' | \"$PLEACH\" {arguments}"));
        assert!(shown.contains('c') && !shown.contains('\x1B'), "{arguments}: {shown:?}");
    }
}

#[test]
#[ignore = "needs script"]
fn a_long_run_shows_progress() {
    // `head` fills the pipe, so the pause starts only when the command is reading.
    let slow = "(head -c 100000 /dev/zero; sleep 1.5) | \"$PLEACH\" select body -c";
    assert_has(&on_terminal(slow), "KiB read");
    assert_eq!(on_terminal(&format!("{slow} --quiet")), "1\r\n");
}
