use pleach::records::{Fields, Query};
use pleach::suggest::{self, Guess, Miss};
use pleach::{Document, Dtd, Parser};

const TEAS: &str = include_str!("../../fixtures/cookbook/unseen/teas.html");

fn page(text: &str) -> Document {
    pleach::parse(text).unwrap()
}

fn names(guess: &Guess) -> Vec<&str> {
    guess.fields().map(|(name, _)| name).collect()
}

/// What the guess reads from a page, with a bar between the values of a record.
fn rows(guess: &Guess, page: &Document) -> Vec<String> {
    let fields = guess.fields().try_fold(Fields::new(), |all, (name, it)| all.css(name, it));
    let records = fields.unwrap().records(&Query::css(guess.selector()).unwrap(), page).unwrap();
    let cells = records.iter().map(|it| it.values().iter().map(ToString::to_string));
    cells.map(|it| it.collect::<Vec<_>>().join("|")).collect()
}

#[test]
fn products_come_before_a_longer_menu_and_filters() {
    let page = page(TEAS);
    let best = &suggest::lists([&page]).unwrap()[0];
    assert_eq!((best.selector(), best.count(), best.samples().len()), (".product-card", 4, 3));
    assert_eq!(names(best), ["title", "price", "url", "image"]);
    assert_eq!(
        rows(best, &page)[0],
        "Assam|€4.50|https://example.com/assam|https://example.com/img/assam.jpg"
    );
}

#[test]
fn a_tables_columns_are_named_by_its_header_which_is_no_record() {
    let page = page(
        "<table><tr><th>Tea<th>Grown in<tr><td>Assam<td>India<tr><td>Sencha<td>Japan\
         <tr><td>Keemun<td>China</table>",
    );
    let best = &suggest::lists([&page]).unwrap()[0];
    assert_eq!(names(best), ["tea", "grown_in"]);
    assert_eq!(rows(best, &page), ["Assam|India", "Sencha|Japan", "Keemun|China"]);
}

#[test]
fn a_price_keeps_its_cents() {
    let card = |(name, units)| {
        format!("<li class=tea><h2>{name}</h2><p class=price><b>${units}</b><i>.{units}5</i></p>")
    };
    let page = page(&[("Assam", 4), ("Sencha", 6)].map(card).concat());
    assert_eq!(rows(&suggest::lists([&page]).unwrap()[0], &page), ["Assam|$4.45", "Sencha|$6.65"]);
}

#[test]
fn selectors_outlive_the_hashes_of_a_sites_build() {
    let built = |hash: &str| {
        let card = |name| {
            format!("<div class=Card_root__{hash}><a class=Card_name__{hash}>{name}</a></div>")
        };
        page(&["Assam", "Sencha", "Keemun"].map(card).concat())
    };
    let guesses = suggest::by_example([&built("a1B2c")], [("name", "Sencha")]).unwrap();
    assert_eq!(rows(&guesses[0], &built("Zz9Yx")), ["Assam", "Sencha", "Keemun"]);
}

#[test]
fn a_stem_is_known_to_match_inside_other_names_too() {
    let card = |name| {
        format!(
            "<div class=tea-card--1gUX4><a href=/{name}>{name}</a><i class=in-tea-card--JGfzN></i></div>"
        )
    };
    let page = page(&["Assam", "Sencha", "Keemun"].map(card).concat());
    assert_eq!(suggest::lists([&page]).unwrap()[0].count(), 3);
}

#[test]
fn examples_find_their_list_and_the_endings_that_read_them() {
    let page = page(TEAS);
    let examples = [("tea", "keemun"), ("cost", "5.25"), ("link", "https://example.com/keemun")];
    let best = &suggest::by_example([&page], examples).unwrap()[0];
    assert_eq!(rows(best, &page)[0], "Assam|4.5|https://example.com/assam");
    assert_eq!(best.count(), 4);
}

#[test]
fn a_page_about_one_thing_has_one_record_and_a_label_beats_a_position() {
    let product = |name: &str, facts: &str| {
        page(&format!(
            "<nav><a href=/>Home</a><a href=#>{name}</a></nav><h1>{name}</h1>\
             <p class=code>Item: T-{}</p><table>{facts}</table>",
            name.len()
        ))
    };
    let first = product("Assam", "<tr><th>Leaf<td>Broken<tr><th>Origin<td>India");
    let other = product("Sencha", "<tr><th>Origin<td>Japan<tr><th>Leaf<td>Whole");
    let examples = [("name", "Assam"), ("origin", "India"), ("code", "T-5")];
    let best = &suggest::by_example([&first], examples).unwrap()[0];
    assert_eq!(rows(best, &other), ["Sencha|Japan|T-6"]);
}

#[test]
fn a_headline_is_no_record_of_the_texts_that_share_its_class() {
    let page = page(
        "<p><b class=words>Sale</b><h1><b class=words>Assam</b></h1><p><b class=words>Tea</b>",
    );
    let best = &suggest::by_example([&page], [("name", "Assam")]).unwrap()[0];
    assert_eq!(rows(best, &page), ["Assam"]);
}

/// What the first guess for one example on the first page reads from the second.
fn carried_over(value: &str, pages: [String; 2]) -> Vec<String> {
    rows(&suggest::by_example([&page(&pages[0])], [("it", value)]).unwrap()[0], &page(&pages[1]))
}

#[test]
fn a_fact_about_a_page_is_no_record_of_what_repeats_around_it() {
    let product = |(name, price, origin)| {
        format!(
            "<title>{name} | Tea Shop</title>\
             <ul class=trail><li><a href=/>Home</a><li><a href=/t>Teas</a><li><a href=#>{name}</a></ul>\
             <div class=part><p><b>Sold out</b></div>\
             <div class=part><div class=buy><b>{price}</b></div><p>Add to <i>basket</i></div>\
             <p class=stock><u>{origin} box</u><p class=stock><u>{origin} box</u></p>\
             <table><tr><th>Leaf<td>Whole<tr><th>Origin<td>{origin}<tr><th>Year<td>2020</table>"
        )
    };
    let pages = [("Assam", "$4", "India"), ("Sencha", "$6", "Japan")].map(product);
    for (value, other) in
        [("Assam", "Sencha"), ("$4", "$6"), ("India", "Japan"), ("India box", "Japan box")]
    {
        assert_eq!(carried_over(value, pages.clone()), [other]);
    }
}

#[test]
fn an_example_may_be_typed_plainly_and_may_lack_what_follows_a_bar() {
    let pages =
        ["<p>Hi<h1><a href=/m>Monk’s Blend – 1 kg</a></h1>", "<h1>Assam</h1>"].map(String::from);
    assert_eq!(carried_over("Monk's Blend - 1 kg", pages), ["Assam"]);
    let pages = ["<h1>Sencha Green | 2020</h1>", "<h1>Assam</h1>"].map(String::from);
    assert_eq!(carried_over("Sencha Green", pages), ["Assam"]);
}

#[test]
fn a_selector_does_not_rest_on_what_only_this_pages_records_have() {
    let shop = |state: &str, rating: &str| {
        let card = |(name, price)| {
            format!(
                "<li><a href=/{name}>{name}</a>{rating}<i>Per box</i>\
                 <i data-ui={state}-price>${price}</i>"
            )
        };
        let cards = [("Assam", 4), ("Sencha", 6), ("Keemun", 5)].map(card).concat();
        page(&format!("<ul id=teas>{cards}<li></ul>"))
    };
    let best = &suggest::lists([&shop("sale", "<span class=stars></span>")]).unwrap()[0];
    assert_eq!(rows(best, &shop("full", ""))[1..], ["Sencha|$6|/Sencha", "Keemun|$5|/Keemun"]);
}

#[test]
fn records_come_before_the_sections_that_group_them() {
    let tile = |name: &str| format!("<a class=way href=/{name}><img src={name}.jpg>{name}</a>");
    let section = |title: &str| {
        let tiles =
            ["Small", "Large", "Loose"].map(|it| tile(&format!("{it}-{title}-Tea"))).concat();
        format!("<section><h2>{title}</h2><p>All our {title} teas.</p>{tiles}</section>")
    };
    let page = page(&["Green", "Black", "White"].map(section).concat());
    assert_eq!(suggest::lists([&page]).unwrap()[0].selector(), ".way");
}

#[test]
fn another_page_rules_out_a_name_that_only_one_has() {
    let first = page("<h1>Assam</h1><b class='assam-price amount'>4</b>");
    let other = page("<h1>Sencha</h1><b>New</b><b class='sencha-price amount'>6</b>");
    let best = &suggest::by_example([&first, &other], [("price", "4")]).unwrap()[0];
    assert_eq!(rows(best, &other), ["6"]);
}

#[test]
fn a_value_that_no_page_has_is_named() {
    let error = suggest::by_example([&page(TEAS)], [("a", "Assam"), ("b", "Oolong")]).unwrap_err();
    assert_eq!(error.typed(), Some(&Miss::Absent("b".into())));
}

#[test]
fn the_entries_of_a_feed_are_records() {
    let feed = "<feed><entry><tea>Assam</tea><kg>4</kg></entry>\
                <entry><tea>Sencha</tea><kg>16</kg></entry></feed>";
    let feed = Parser::new(&Dtd::xml()).parse_bytes(feed.as_bytes()).unwrap();
    let best = &suggest::lists([&feed]).unwrap()[0];
    assert_eq!(names(best), ["tea", "kg"]);
    assert_eq!(rows(best, &feed), ["Assam|4", "Sencha|16"]);
}

#[test]
fn every_element_has_a_selector_that_finds_it_alone() {
    let odd = r#"<p class="1 a:b" id='"'><p class=A><p class=a><o:p itemprop="x y"></o:p>"#;
    let deep = "<div>".repeat(80);
    for text in crate::soup::soups(7, 40).iter().map(String::as_str).chain([odd, &deep]) {
        let page = page(text);
        suggest::lists([&page]).unwrap();
        let elements: Vec<_> = page.select("*").unwrap().collect();
        for &node in elements.iter().rev().take(8) {
            let selector = node.selector().unwrap();
            assert!(page.select(&selector).unwrap().eq([node]), "{selector} in {text}");
        }
        assert_eq!(page.root().selector(), None);
    }
}

#[test]
fn a_value_that_stands_twice_is_taken_where_it_has_a_name() {
    let product = |(name, before, price)| {
        format!("<h1>{name}</h1><main>{before}<p>{price}</main><aside><b class=price>{price}</b>")
    };
    let pages = [("Assam", "<p>Hot", "$4"), ("Sencha", "<p>Hot<p>Green", "$6")];
    assert_eq!(carried_over("$4", pages.map(product)), ["$6"]);
}

#[test]
fn bare_values_that_are_scattered_under_a_headline_are_no_list() {
    let page = "<h1>Assam</h1><main><div><i>S</i><p class=mt-2>$2</div><hr>\
        <section><div><b>M</b><p class=mt-2>$4</div></section><ul><li><div><p class=mt-2>$9</div></ul>";
    let guesses = pleach::suggest::by_example([&pleach::parse(page).unwrap()], [("price", "$4")]);
    assert_eq!(guesses.unwrap()[0].selector(), "html");
}

#[test]
fn a_link_that_leads_nowhere_is_no_field() {
    for url in ["JavaScript:go", " java\nscript:go", " #"] {
        let tea =
            |name| format!("<div class=tea><h2>{name}</h2><a href='{url}({name})'>Buy</a></div>");
        let page = page(&["Assam", "Sencha", "Keemun"].map(tea).concat());
        assert_eq!(names(&suggest::lists([&page]).unwrap()[0]), ["title"], "{url}");
    }
}
