//! What a dump says about its wiki.

/// The head of a dump. Where a dump has no `<siteinfo>`, only the schema and language are known.
#[derive(Clone, Debug, Default)]
pub struct SiteInfo {
    pub(super) schema: Option<String>,
    pub(super) language: Option<String>,
    pub(super) name: Option<String>,
    pub(super) database: Option<String>,
    pub(super) base: Option<String>,
    pub(super) generator: Option<String>,
    pub(super) case: Option<String>,
    pub(super) namespaces: Vec<Namespace>,
}

/// One of a wiki's namespaces.
#[derive(Clone, Debug)]
pub struct Namespace {
    pub(super) number: i32,
    pub(super) name: String,
    pub(super) case: Option<String>,
}

impl Namespace {
    /// The number, which means the same on every wiki: 0 for articles, 10 for templates.
    pub fn number(&self) -> i32 {
        self.number
    }

    /// The name in the wiki's language. That of the main namespace is empty.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl SiteInfo {
    /// The version of the export schema, such as `0.11`.
    pub fn schema(&self) -> Option<&str> {
        self.schema.as_deref()
    }

    /// The code of the wiki's language.
    pub fn language(&self) -> Option<&str> {
        self.language.as_deref()
    }

    /// The wiki's name, such as `Wikipedia`.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The name of its database, such as `enwiki`.
    pub fn database(&self) -> Option<&str> {
        self.database.as_deref()
    }

    /// The URL of its main page.
    pub fn base(&self) -> Option<&str> {
        self.base.as_deref()
    }

    /// The software that wrote the dump.
    pub fn generator(&self) -> Option<&str> {
        self.generator.as_deref()
    }

    /// The wiki's namespaces.
    pub fn namespaces(&self) -> &[Namespace] {
        &self.namespaces
    }

    /// The namespace with this name, in any case and with `_` for a space.
    pub fn namespace_named(&self, name: &str) -> Option<&Namespace> {
        let name = name.replace('_', " ").trim().to_lowercase();
        self.namespaces.iter().find(|namespace| namespace.name.to_lowercase() == name)
    }

    /// The number of the namespace that a title's prefix names, or else 0.
    pub fn namespace_of(&self, title: &str) -> i32 {
        self.split_title(title).0.map_or(0, Namespace::number)
    }

    /// A title as the wiki stores it: with spaces for underscores, the namespace's own spelling,
    /// and a capital first letter unless the wiki is case-sensitive, as Wiktionary is.
    pub fn canonical_title(&self, title: &str) -> String {
        let title = title.replace('_', " ");
        let (namespace, name) = self.split_title(title.trim());
        let mut canonical = namespace.map_or_else(String::new, |it| format!("{}:", it.name));
        let case = namespace.and_then(|it| it.case.as_deref()).or(self.case.as_deref());
        let mut letters = name.trim_start().chars();
        if case == Some("first-letter") {
            canonical.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        canonical + letters.as_str()
    }

    /// How this wiki's wikitext is to be read.
    #[cfg(feature = "wikitext")]
    pub fn dialect(&self) -> crate::layers::wikitext::Dialect {
        let dialect =
            crate::layers::wikitext::Dialect::new().language(self.language().unwrap_or_default());
        self.namespaces.iter().fold(dialect, |dialect, namespace| {
            dialect.namespace(namespace.number, &namespace.name)
        })
    }

    fn split_title<'a>(&self, title: &'a str) -> (Option<&Namespace>, &'a str) {
        let prefixed = title.split_once(':').and_then(|(prefix, name)| {
            let namespace = self.namespace_named(prefix).filter(|it| it.number != 0)?;
            Some((Some(namespace), name))
        });
        prefixed.unwrap_or((None, title))
    }
}
