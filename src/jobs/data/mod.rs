//! The data that a page declares: JSON-LD, microdata, RDFa Lite and Open Graph.
