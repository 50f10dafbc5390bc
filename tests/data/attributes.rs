//! Microdata, RDFa Lite and `meta` elements.

use pleach::{Dtd, ErrorKind, Parser};
use serde_json::json;

use crate::{data, items};

#[test]
fn each_element_gives_the_value_that_the_standard_names() {
    let page = "<div itemscope itemtype='https://schema.org/Product x:y' itemid=/p>
        <h1 itemprop='name alternateName name'> Assam\n <b>tea</b><script>f()</script></h1>
        <meta itemprop=sku content=7><a itemprop=url href=c>Link</a><a itemprop=empty>Link</a>
        <img itemprop=image src=1.jpg><meta itemprop=image content=/2.jpg>
        <object itemprop=file data=/d></object><data itemprop=size value=3>Three</data>
        <time itemprop=day datetime=2024-05-03>Friday</time><time itemprop=year>2024</time>
        <p itemprop=offers itemscope><span itemprop=price content=4.50>€4,50</span></p>
        <template><b itemprop=unseen>No</b></template></div>";
    let expected = json!([{
        "@type": ["Product", "x:y"], "@id": "https://tea.test/p", "name": "Assam tea",
        "alternateName": "Assam tea", "sku": "7", "url": "https://tea.test/a/c", "empty": "",
        "image": ["https://tea.test/a/1.jpg", "https://tea.test/2.jpg"], "file": "https://tea.test/d",
        "size": "3", "day": "2024-05-03", "year": "2024", "offers": {"price": "4.50"},
    }]);
    assert_eq!(items(page), expected);
}

#[test]
fn itemref_adds_properties_once_and_in_document_order() {
    let page = "<p id=a><b itemprop=n>1</b></p><div itemscope itemref='c a a b absent'>
        <b id=b itemprop=n>2</b><i itemscope><b itemprop=n>apart</b></i></div><b id=c itemprop=n>3</b>";
    assert_eq!(items(page), json!([{"n": ["1", "2", "3"]}, {"n": "apart"}]));
}

#[test]
fn items_in_a_circle_or_in_no_item_are_not_lost() {
    let page = "<p id=a itemprop=x itemscope itemtype=A itemref=b></p>
        <p id=b itemprop=y itemscope itemtype=B itemref=a></p><p itemprop=z itemscope itemtype=C>";
    let circle = json!({"@type": "A", "y": {"@type": "B", "x": {"@type": "A"}}});
    assert_eq!(items(page), json!([circle, {"@type": "C"}]));
}

#[test]
fn rdfa_has_the_same_shape() {
    let page = "<div vocab=https://schema.org/ typeof=Product prefix='t: https://tea.test/ns#'>
        <h1 property=name>Assam</h1><a property='url t:shop' href=c>Link</a>
        <p property=offers typeof=Offer><b property=schema:price content=4.50>€4,50</b></p>
        <link property=brand resource=#b></div>
        <p typeof='schema:Brand t:Garden' resource=#b><b property=schema:name>Leaf</b></p>";
    let brand =
        json!({"@type": ["Brand", "t:Garden"], "@id": "https://tea.test/a/b#b", "name": "Leaf"});
    let product = json!({
        "@type": "Product", "name": "Assam", "url": "https://tea.test/a/c",
        "https://tea.test/ns#shop": "https://tea.test/a/c",
        "offers": {"@type": "Offer", "price": "4.50"}, "brand": brand,
    });
    assert_eq!(items(page), json!([product, brand]));
}

#[test]
fn meta_elements_are_no_items() {
    let page = "<meta charset=utf-8><meta property=og:image content=/1.jpg><meta name=OG:Image content=2.jpg>
        <meta property=product:price:amount content=4.50><meta name=Description content=' Malty '>
        <meta property=twitter:card content=summary><meta name=twitter:card content=summary>
        <meta itemprop=stray content=1>";
    let images = ["https://tea.test/1.jpg", "https://tea.test/a/2.jpg"];
    let expected = json!({
        "items": [], "opengraph": {"og:image": images, "product:price:amount": "4.50"},
        "meta": {"description": "Malty", "twitter:card": "summary", "stray": "1"},
    });
    assert_eq!(data(page), expected);
}

#[test]
fn a_table_says_where_an_element_keeps_its_value() {
    let table = Dtd::html().extend_toml("[data.value]\nx-price = 'amount'").unwrap();
    let page = "<p itemscope><x-price itemprop=price amount=4.50>Cheap</x-price>";
    let document = Parser::new(&table).parse(page).unwrap();
    let data = pleach::data::read(&document, None).unwrap();
    assert_eq!(data.items().next().unwrap().text("price"), Some("4.50"));
    let error = Dtd::html().extend_toml("[data.valeu]\nx = 'y'").unwrap_err();
    assert_eq!((error.kind(), error.position().unwrap().line()), (ErrorKind::Table, 1));
}
