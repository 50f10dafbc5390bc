//! What a table says of a template language, and the branches that its blocks make.

pub(crate) fn verify_section(_: &crate::Dtd) -> Result<(), crate::Error> {
    Ok(())
}
