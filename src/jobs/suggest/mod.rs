//! Finds the selectors for the records of a page.
