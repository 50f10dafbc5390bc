//! Against `onsgmls` itself, on random DTDs and documents.

use std::process::Command;

use crate::soup::Random;
use crate::{esis, random};

/// Its ESIS and its messages.
fn onsgmls(text: &str) -> (String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let settings =
        [("SP_CHARSET_FIXED", "YES"), ("SP_ENCODING", "utf-8"), ("SGML_CATALOG_FILES", "")];
    let output = Command::new("onsgmls").arg("-butf-8").arg(file.path()).envs(settings).output();
    let output = output.expect("this test needs OpenSP's onsgmls");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
#[ignore = "needs opensp"]
fn random_documents_get_the_same_verdict_and_esis() {
    let count = std::env::var("PLEACH_ROUNDS").map_or(1000, |count| count.parse().unwrap());
    let (mut valid, mut differences) = (0, Vec::new());
    for seed in 0..count {
        let text = random::document(&mut Random(seed));
        let ((expected, messages), found) = (onsgmls(&text), esis(&text));
        let is_valid = expected.ends_with("\nC\n");
        valid += u64::from(is_valid);
        let agrees = if is_valid { found == expected } else { !found.ends_with("\nC\n") };
        // Such models break rules that pleach has no need of.
        if !agrees && !messages.contains("ambiguous") && !messages.contains("cannot be excluded") {
            differences.push(format!("{text}\n{messages}OpenSP: {expected:?}\npleach: {found:?}"));
        }
    }
    differences.sort_by_key(String::len);
    let shortest = differences[..differences.len().min(6)].join("\n\n");
    assert!(differences.is_empty(), "{} differ, of which:\n{shortest}", differences.len());
    assert!(valid > count / 5, "only {valid} documents were valid");
}
