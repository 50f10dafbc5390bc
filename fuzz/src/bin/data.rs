//! A page, which is read as it is and as a block of JSON-LD. After a form feed comes its URL.

#![no_main]

pleach_fuzz::target!(|data| {
    let (page, url) = pleach_fuzz::halves(data);
    let page = String::from_utf8_lossy(page);
    let url = str::from_utf8(url).ok().filter(|url| !url.is_empty());
    for page in [&*page, &format!("<script type=application/ld+json>{page}")] {
        let Ok(document) = pleach::parse(page) else { continue };
        let Ok(data) = pleach::data::read(&document, url) else { continue };
        assert!(data.items().count() <= data.all_items().count());
        let lines = data.json().into_iter().chain(data.json_of_types(&["A"]).unwrap_or_default());
        for line in lines {
            assert!(line.starts_with('{') && line.ends_with('}') && !line.contains('\n'));
        }
    }
});
