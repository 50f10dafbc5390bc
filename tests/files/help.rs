//! What each command's help offers.

use crate::pleach;

#[test]
fn only_the_limits_that_apply_are_listed_and_all_are_still_taken() {
    for (command, expected) in [
        ("", "size cells"),
        ("dump", "size cells"),
        ("select", "size cells token names"),
        ("check", "size"),
        ("edit", "size"),
        ("wiki", "token names"),
        ("green-button", "token names"),
    ] {
        let help = pleach(command).arg("--help").succeeds();
        let is_listed = |limit: &&str| help.contains(&format!("--max-{limit} <"));
        let listed: Vec<&str> =
            ["size", "cells", "token", "names"].into_iter().filter(is_listed).collect();
        assert_eq!(listed.join(" "), expected, "{command}");
        assert!(is_listed(&"depth"));
    }
    pleach("--max-token 1K").succeeds();
}
