//! What a document's start says that it is.

use super::FileType;
use crate::dtd::Dtd;
use crate::input::characters::leading_name;
use crate::input::{SNIFF_LENGTH, ofx, xml_declaration};

/// The endings of formats that are written in XML.
const XML_FORMATS: &str = "atom axaml csproj dae dbk dfxp dita ditamap docbook fb2 \
    fodp fods fodt fsproj gpx graphml jats kml mml mpd musicxml ncx nuspec nxml opf opml osm owl plist \
    pom proj projitems props pubxml rdf rels resw resx rng rss ruleset runsettings sch shproj slnx \
    smil sqlproj svg svgz targets tcx tei tmx ttml vbproj vcxproj wixproj wsdl wxs xaml xbrl xlf xliff \
    xmp xsd xsl xslt xspf";

pub(super) fn is_xml_format(ending: &str) -> bool {
    XML_FORMATS.split(' ').any(|each| each.eq_ignore_ascii_case(ending))
}

/// XML or OFX, by a declaration, a header or a root. XHTML starts as XML does, but its root is `html`.
pub(super) fn file_type(start: &[u8]) -> Option<FileType> {
    declared_type(start)
        .filter(|&file_type| file_type != FileType::Xhtml)
        .or_else(|| starts_with_foreign_root(start).then_some(FileType::Xml))
}

/// XML needs no declaration, and some feeds have none. Such a document is known by a first tag that
/// HTML has no row for, and that is named after a format, as `<rss>` is, or declares its namespace.
fn starts_with_foreign_root(start: &[u8]) -> bool {
    const LONGEST_TAG: usize = 1024;
    let start = start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start).trim_ascii_start();
    let [b'<', b'a'..=b'z' | b'A'..=b'Z', ..] = start else { return false };
    let length = start.iter().take(LONGEST_TAG).position(|&byte| byte == b'>');
    let tag = String::from_utf8_lossy(&start[1..length.unwrap_or(1)]);
    let (name, html) = (leading_name(&tag), Dtd::html());
    let is_of_html = |uri: &str| html.table().namespaces.iter().any(|own| uri.contains(&*own.uri));
    let mut declarations = tag.split_ascii_whitespace().filter_map(|it| it.strip_prefix("xmlns="));
    html.element(name).is_none()
        && (is_xml_format(name.rsplit(':').next().unwrap_or_default())
            || declarations.next().is_some_and(|uri| !is_of_html(uri)))
}

#[cfg(feature = "toml")]
pub(super) fn is_declared_xhtml(start: &[u8]) -> bool {
    declared_type(start) == Some(FileType::Xhtml)
}

fn declared_type(start: &[u8]) -> Option<FileType> {
    // Most pages start with a tag or a DOCTYPE, and are spared the decoding.
    if matches!(start.trim_ascii_start(), [b'<', b'!' | b'a'..=b'z', ..]) {
        return None;
    }
    // Both are written in ASCII, unless a byte order mark says otherwise.
    let text = encoding_rs::UTF_8.decode(&start[..start.len().min(SNIFF_LENGTH)]).0;
    let text = text.trim_ascii_start();
    if ofx::is_at_start(text.as_bytes()) || text.starts_with("<?OFX") {
        return Some(FileType::Ofx);
    }
    // PHP's users put `<?xml encoding="utf-8" ?>` before HTML. With no version it is no declaration.
    let is_declared =
        xml_declaration::is_at_start(text) && text.split_once('>')?.0.contains("version");
    Some(match root_name(text).filter(|_| is_declared)? {
        "OFX" => FileType::Ofx,
        root if root.rsplit(':').next()?.eq_ignore_ascii_case("html") => FileType::Xhtml,
        _ => FileType::Xml,
    })
}

/// The name in the DOCTYPE or the first tag, past comments and processing instructions.
fn root_name(mut text: &str) -> Option<&str> {
    const DOCTYPE: &str = "!DOCTYPE";
    loop {
        text = text.trim_ascii_start().strip_prefix('<')?;
        text = match text.split_at_checked(DOCTYPE.len()) {
            _ if text.starts_with('?') => text.split_once("?>")?.1,
            _ if text.starts_with("!--") => text.split_once("-->")?.1,
            Some((word, rest)) if word.eq_ignore_ascii_case(DOCTYPE) => {
                text = rest.trim_ascii_start();
                break;
            }
            _ => break,
        };
    }
    Some(leading_name(text)).filter(|name| !name.is_empty())
}
