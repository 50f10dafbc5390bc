//! Cuts a document's Markdown or text into pieces of a given size.
