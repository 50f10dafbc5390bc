//! Any text, whose nodes must nest and stay in the source.

#![no_main]

pleach_fuzz::target!(|data| {
    let source = String::from_utf8_lossy(data);
    let page = pleach::layers::wikitext::parse(&source);
    assert_eq!(page.root().span(), 0..source.len());
    for node in std::iter::once(page.root()).chain(page.root().descendants()) {
        assert_eq!(source.get(node.span()), Some(node.source()));
        let mut end = node.span().start;
        for child in node.children() {
            assert!(end <= child.span().start);
            end = child.span().end;
        }
        assert!(end <= node.span().end);
        let parts = (node.name(), node.target(), node.content(), node.attribute("name"));
        std::hint::black_box((parts, node.parameters().count()));
    }
    std::hint::black_box((page.prose(), page.redirect()));
});
