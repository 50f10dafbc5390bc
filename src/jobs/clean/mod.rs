//! Makes untrusted HTML safe to show, with a table as its policy.

pub(crate) fn verify_section(_: &crate::Dtd) -> Result<(), crate::Error> {
    Ok(())
}
