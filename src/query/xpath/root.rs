//! The element whose declarations give an expression's prefixes their meaning.

use std::sync::OnceLock;

use crate::tree::Document;

/// Set for a part of a stream in which an expression must mean what it does in the whole tree.
#[derive(Default)]
struct UsesRootOfStream(OnceLock<()>);

impl Document {
    /// Has expressions take their prefixes from the root of the stream that it was taken from.
    pub(crate) fn use_root_of_stream(&self) {
        self.lasting_memo::<UsesRootOfStream>().0.get_or_init(|| ());
    }

    /// The URI that the root gives a prefix.
    pub(super) fn root_namespace(&self, prefix: &str) -> Option<&str> {
        if self.lasting_memo::<UsesRootOfStream>().0.get().is_some() {
            let mut of_root = self.outer_declarations().iter().take_while(|each| each.depth == 0);
            return of_root.find(|each| each.prefix.as_deref() == Some(prefix)).map(|it| &*it.uri);
        }
        let mut declared = self.root_element()?.declared_prefixes();
        declared.find(|&(own, _)| own == prefix).map(|(_, uri)| uri)
    }
}
