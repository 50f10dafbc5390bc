//! Vocabularies built on the public streaming API.
