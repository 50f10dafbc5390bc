//! Pages and their revisions.

/// What a dump says about a page before its revisions.
#[derive(Clone, Debug, Default)]
pub struct Page {
    pub(super) title: String,
    pub(super) namespace: Option<i32>,
    pub(super) id: Option<u64>,
    pub(super) redirect: Option<String>,
    pub(super) restrictions: Option<String>,
}

impl Page {
    /// The title, with its namespace's prefix.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The number of its namespace. Early schemas lack it: see
    /// [`SiteInfo::namespace_of`](super::SiteInfo::namespace_of).
    pub fn namespace(&self) -> Option<i32> {
        self.namespace
    }

    /// The page's number in the wiki.
    pub fn id(&self) -> Option<u64> {
        self.id
    }

    /// The title that the page redirects to. It is empty in the early schemas that mark a redirect
    /// without naming its target, and schema 0.3 does not mark redirects at all.
    pub fn redirect(&self) -> Option<&str> {
        self.redirect.as_deref()
    }

    /// Who may edit or move the page, in the few pages that still record it here.
    pub fn restrictions(&self) -> Option<&str> {
        self.restrictions.as_deref()
    }
}

/// One version of a page. A field that was deleted, or that the schema lacks, is `None`.
#[derive(Clone, Debug, Default)]
pub struct Revision {
    pub(super) id: Option<u64>,
    pub(super) parent_id: Option<u64>,
    pub(super) timestamp: Option<String>,
    pub(super) contributor: Option<Contributor>,
    pub(super) is_minor: bool,
    pub(super) comment: Option<String>,
    pub(super) sha1: Option<String>,
    pub(super) main: Slot,
    pub(super) other_slots: Vec<Slot>,
}

impl Revision {
    /// The revision's number in the wiki.
    pub fn id(&self) -> Option<u64> {
        self.id
    }

    /// The number of the revision before it.
    pub fn parent_id(&self) -> Option<u64> {
        self.parent_id
    }

    /// When it was saved, such as `2016-04-22T10:19:33Z`.
    pub fn timestamp(&self) -> Option<&str> {
        self.timestamp.as_deref()
    }

    /// Who saved it.
    pub fn contributor(&self) -> Option<&Contributor> {
        self.contributor.as_ref()
    }

    /// Whether it was marked as a minor edit.
    pub fn is_minor(&self) -> bool {
        self.is_minor
    }

    /// The edit summary.
    pub fn comment(&self) -> Option<&str> {
        self.comment.as_deref()
    }

    /// The SHA-1 of the content in base 36, as the dump has it. It is not checked: real dumps
    /// hold hashes that do not match their text.
    pub fn sha1(&self) -> Option<&str> {
        self.sha1.as_deref()
    }

    /// The text of the main slot.
    pub fn text(&self) -> Option<&str> {
        self.main.text()
    }

    /// Whether that text is wikitext, and not a Lua module, a style sheet or the like.
    pub fn is_wikitext(&self) -> bool {
        matches!(self.main.model(), None | Some("wikitext" | "proofread-page" | "proofread-index"))
    }

    /// The main slot, and then any others, such as the structured data of a file on Commons.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        std::iter::once(&self.main).chain(&self.other_slots)
    }
}

/// One part of a revision's content.
#[derive(Clone, Debug, Default)]
pub struct Slot {
    pub(super) role: Option<String>,
    pub(super) model: Option<String>,
    pub(super) format: Option<String>,
    pub(super) text: Option<String>,
}

impl Slot {
    /// What the slot is for, such as `main` or `mediainfo`.
    pub fn role(&self) -> &str {
        self.role.as_deref().unwrap_or("main")
    }

    /// The content model, such as `wikitext` or `Scribunto`.
    pub fn model(&self) -> Option<&str> {
        self.model.as_deref()
    }

    /// The media type of the text.
    pub fn format(&self) -> Option<&str> {
        self.format.as_deref()
    }

    /// The content. It is `None` when it was deleted, and in a stub dump, which leaves it out.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }
}

/// The author of a revision: a user, or an address.
#[derive(Clone, Debug, Default)]
pub struct Contributor {
    pub(super) username: Option<String>,
    pub(super) id: Option<u64>,
    pub(super) ip: Option<String>,
}

impl Contributor {
    /// The user's name.
    pub fn username(&self) -> Option<&str> {
        self.username.as_deref()
    }

    /// The user's number in the wiki.
    pub fn id(&self) -> Option<u64> {
        self.id
    }

    /// The address of someone who was not logged in.
    pub fn ip(&self) -> Option<&str> {
        self.ip.as_deref()
    }
}
