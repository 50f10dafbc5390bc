//! The words that mean something on every MediaWiki site.

use super::scan::{count_while, starts_with_in_any_case};

/// The length of the URL scheme that `text` starts with, its `:` or `://` included.
pub fn scheme_len(text: &[u8]) -> Option<usize> {
    let letters = count_while(text, |byte| byte.is_ascii_alphabetic());
    let (name, rest) = text.split_at(letters);
    let rest = rest.strip_prefix(b":")?;
    let among = |schemes: &[&str]| {
        schemes.iter().any(|scheme| name.eq_ignore_ascii_case(scheme.as_bytes()))
    };
    if rest.starts_with(b"//") && among(SCHEMES_WITH_HOST) {
        return Some(letters + 3);
    }
    among(SCHEMES_WITHOUT_HOST).then_some(letters + 1)
}

/// Like [`scheme_len`], for a link in brackets, which may also start with a bare `//`.
pub fn bracketed_scheme_len(text: &[u8]) -> Option<usize> {
    if text.starts_with(b"//") { Some(2) } else { scheme_len(text) }
}

/// Whether a name between double braces calls a function rather than a template.
pub fn is_function_call(name: &str) -> bool {
    let mut words = name.trim_ascii_start().split_inclusive(':').take(2);
    let word = words.find(|word| {
        !word.eq_ignore_ascii_case("subst:") && !word.eq_ignore_ascii_case("safesubst:")
    });
    word.and_then(|word| word.strip_suffix(':')).is_some_and(|word| {
        word.starts_with('#') || FUNCTIONS.iter().any(|known| word.eq_ignore_ascii_case(known))
    })
}

/// The length of the behaviour switch that `text` starts with.
pub fn switch_len(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"__")?;
    let word = SWITCHES.iter().find(|word| {
        starts_with_in_any_case(rest, word) && rest[word.len()..].starts_with(b"__")
    })?;
    Some(word.len() + 4)
}

/// The length of the switch in another language that `text` starts with. A dump does not list a
/// wiki's own, so any long word counts that has no small letter.
pub fn local_switch_len(text: &str) -> Option<usize> {
    let rest = text.strip_prefix("__")?;
    let is_in_word = |each: char| {
        each == '_'
            || each.is_ascii_uppercase()
            || !(each.is_ascii() || each.is_lowercase() || each.is_whitespace())
    };
    let mut characters =
        rest.char_indices().take(LONGEST_SWITCH).take_while(|&(_, each)| is_in_word(each));
    let (end, _) = characters.find(|&(at, _)| rest[at..].starts_with("__"))?;
    let word = &rest[..end];
    (word.len() >= SHORTEST_LOCAL_SWITCH && word.starts_with(char::is_alphabetic))
        .then_some(end + 4)
}

/// Whether this word after a `#` makes a redirect. A dump does not give a wiki's own word. Where a
/// script has capitals, the word is as a rule in them; in others, only a list tells it from prose.
pub fn is_redirect(word: &str) -> bool {
    let is_in_capitals =
        word.chars().count() >= 4 && word.chars().all(|each| each.is_uppercase() || each == '_');
    is_in_capitals || REDIRECTS.contains(&word.to_lowercase().as_str())
}

/// Whether a title ends like the name of a file that a wiki can show.
pub fn has_media_extension(title: &str) -> bool {
    title.rsplit_once('.').is_some_and(|(_, extension)| {
        MEDIA_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// Whether a link's prefix has the shape of a wiki's language code, such as `de` or `zh-min-nan`.
pub fn is_language_code(prefix: &str) -> bool {
    let language = prefix.split('-').next().unwrap_or(prefix);
    (matches!(language.len(), 2 | 3) || language == "simple")
        && prefix.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        && !SHORT_INTERWIKI_PREFIXES.contains(&prefix)
}

/// In bytes. Shorter words, such as `__FILE__`, are more often names from programs.
const SHORTEST_LOCAL_SWITCH: usize = 5;
/// In characters.
const LONGEST_SWITCH: usize = 64;

#[rustfmt::skip]
const REDIRECTS: &[&str] = &[
    "redirect", "weiterleitung", "redirection", "redirección", "đổi",
    "перенаправление", "перенаправлення", "перенапр", "пренасочване", "пренасочување", "виж",
    "види", "преусмери", "преусмјери", "перанакіраваньне", "айдау", "ανακατεύθυνση",
    "վերահղում", "გადამისამართება",
    "転送", "リダイレクト", "重定向", "重新導向", "重新导向", "넘겨주기", "เปลี่ยนทาง",
    "पुनर्प्रेषित", "अनुप्रेषित", "पुनर्निर्देशन", "পুনর্নির্দেশ", "வழிமாற்று", "దారిమార్పు", "തിരിച്ചുവിടുക",
    "تحويل", "تغییر_مسیر", "تغییرمسیر", "رجوع_مکرر", "הפניה", "ווייטערפירן",
];

#[rustfmt::skip]
const SCHEMES_WITH_HOST: &[&str] = &[
    "http", "https", "ftp", "ftps", "git", "gopher", "irc", "ircs", "mms", "nntp", "redis", "sftp",
    "ssh", "svn", "telnet", "worldwind",
];

#[rustfmt::skip]
const SCHEMES_WITHOUT_HOST: &[&str] = &[
    "bitcoin", "geo", "magnet", "mailto", "matrix", "news", "sip", "sips", "sms", "tel", "urn",
    "xmpp",
];

/// The functions that are called without a `#`.
#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "anchorencode", "basepagename", "bidi", "canonicalurl", "canonicalurle", "defaultcategorysort",
    "defaultsort", "defaultsortkey", "displaytitle", "filepath", "formatnum", "fullpagename",
    "fullpagenamee", "fullurl", "fullurle", "gender", "grammar", "int", "lc", "lcfirst", "localurl",
    "localurle", "namespace", "namespacenumber", "ns", "nse", "numberingroup", "padleft",
    "padright", "pageid", "pagename", "pagenamee", "pagesincat", "pagesincategory", "pagesize",
    "plural", "protectionexpiry", "protectionlevel", "rootpagename", "subjectpagename",
    "subjectspace", "subpagename", "talkpagename", "talkspace", "uc", "ucfirst", "urlencode",
];

#[rustfmt::skip]
const SWITCHES: &[&str] = &[
    "DISAMBIG", "EXPECTUNUSEDCATEGORY", "FORCETOC", "HIDDENCAT", "INDEX", "NEWSECTIONLINK", "NOCC",
    "NOCONTENTCONVERT", "NOEDITSECTION", "NOGALLERY", "NOGLOBAL", "NOINDEX", "NONEWSECTIONLINK",
    "NOTC", "NOTITLECONVERT", "NOTOC", "STATICREDIRECT", "TOC",
];

#[rustfmt::skip]
const MEDIA_EXTENSIONS: &[&str] = &[
    "djvu", "flac", "gif", "jpeg", "jpg", "mid", "mp3", "oga", "ogg", "ogv", "opus", "pdf", "png",
    "svg", "tif", "tiff", "wav", "webm", "webp", "xcf",
];

/// Prefixes that look like a language and lead to another kind of site.
const SHORT_INTERWIKI_PREFIXES: &[&str] = &["doi", "hdl", "mw", "rfc", "voy", "wmf", "wp"];
