//! Makes untrusted HTML safe to show, with a table as its policy.
