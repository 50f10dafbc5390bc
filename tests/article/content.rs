//! What is chosen, on each sort of page.

use pleach::layers::article::{Extractor, extract};
use pleach::{Dtd, Parser};

use crate::{NEWS, NEWS_TEXT, PROSE, text};

const MANUAL: &str = include_str!("../../fixtures/article/manual.html");

#[test]
fn news_loses_its_menus_byline_and_comments() {
    assert_eq!(text(NEWS), NEWS_TEXT);
}

#[test]
fn line_ends_and_letter_case_make_no_difference() {
    assert_eq!(text(&format!("\u{FEFF}{}", NEWS.replace('\n', "\r\n"))), NEWS_TEXT);
    assert_eq!(text(&NEWS.to_uppercase()), NEWS_TEXT.to_uppercase());
}

#[test]
fn a_manual_keeps_its_headings_lists_code_and_tables() {
    let document = pleach::parse(MANUAL).unwrap();
    assert_eq!(
        extract(&document).markdown().unwrap(),
        "A timer starts when the water boils, and rings when the leaves have had long enough.\n\n\
         ## Setting one\n\n\
         1. Fill the kettle.\n2. Name the tea.\n\n\
         ```\nkettle timer --tea green\nkettle start\n```\n\n\
         | Tea | Minutes |\n| --- | --- |\n| Green | 2 |\n| Black | 4 |\n\n\
         ![The dial](dial.png) A timer that is running can be stopped by turning the dial."
    );
}

#[test]
fn the_html_has_the_same_text_and_no_script() {
    let document = pleach::parse(MANUAL).unwrap();
    let article = extract(&document);
    let html = article.html();
    assert!(html.starts_with("<p>A timer starts") && html.ends_with("the dial.</p>"), "{html}");
    let written = pleach::Writer::new(pleach::Format::Text);
    let again = written.render(pleach::parse(&html).unwrap().root()).unwrap();
    assert_eq!(again.trim_end(), article.text());
}

#[test]
fn a_thread_keeps_every_post() {
    let text = text(include_str!("../../fixtures/article/thread.html"));
    assert!(
        text.starts_with("kyusu") && text.contains("I pour") && text.ends_with("even better."),
        "{text}"
    );
    assert!(text.contains("The water is far too hot") && !text.contains("Reply"), "{text}");
}

#[test]
fn a_listing_keeps_its_links() {
    let card = |number| {
        format!(
            "<div class=card><h2><a href=/{number}>Garden blend {number}</a></h2>\
             <p>A tin of {number}00 grams</p><p>${number}.50</p></div>"
        )
    };
    let cards: String = (1..=6).map(card).collect();
    let page = format!(
        "<title>Black teas</title><nav><a href=/>Home</a> <a href=/cart>Cart</a></nav>\
         <main><h1>Black teas</h1><div>{cards}</div></main><footer>Terms of sale</footer>"
    );
    let lines = |n| format!("Garden blend {n}\n\nA tin of {n}00 grams\n\n${n}.50");
    assert_eq!(text(&page), (1..=6).map(lines).collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn text_without_spaces_or_classes_is_found() {
    assert_eq!(
        text(include_str!("../../fixtures/article/japanese.html")),
        "山あいの茶畑で、今年最初の摘み取りが始まった。春先の冷え込みで、例年より五日ほど遅いという。\n\n\
         摘んだ葉はその日のうちに蒸され、来週には店頭に並ぶ見込みだ。"
    );
}

#[test]
fn a_page_that_is_laid_out_by_a_table_loses_its_side_column() {
    let page = format!(
        "<table><tr><td><a href=a>Home</a><br><a href=b>Links</a><br><a href=c>Guest book</a>\
         <td><h1>Brewing</h1>{PROSE}{}</table>",
        "<p>Tea that is kept in a tin, away from light, stays fresh for a year or more.".repeat(3)
    );
    let text = text(&page);
    assert!(text.trim_start().starts_with("Warm the pot") && text.ends_with("or more."), "{text}");
}

#[test]
fn a_headline_that_comes_twice_does_not_start_the_content() {
    let page = format!("<title>Brewing Assam</title><h1>Brewing Assam</h1><p>Brewing Assam{PROSE}");
    assert_eq!(text(&page), text(PROSE));
}

#[test]
fn a_summary_that_is_marked_as_a_heading_needs_no_section() {
    let summary = "Assam is a strong black tea, and most of those who find it harsh have only left \
        it too long in the pot. Here is how to do better.";
    let buttons = "<li><a href=/send>Share</a>".repeat(6);
    let page = format!("<h1>Assam</h1><h2>{summary}</h2><ul class=share>{buttons}</ul>{PROSE}");
    assert_eq!(text(&page), format!("{summary}\n\n{}", text(PROSE)));
}

#[test]
fn a_date_ends_the_content_only_as_data() {
    let (first, last) =
        ("Picked in the upper garden at dawn", "Packed in the garden on 3 May 2024");
    let ends = |start: &str| text(&format!("<main>{PROSE}{start}{last}")).ends_with(last);
    assert!(!ends("<p>"));
    assert!(ends("<pre>"));
    assert!(ends(&format!("<table><td>{first}<td>")));
    assert!(ends(&format!("<ul><li>{first}<li>Rolled and dried on the same day<li>")));
}

#[test]
fn a_page_with_no_main_content_gives_nothing() {
    for page in [
        "",
        "<title>Tea</title><h1>Tea</h1>",
        "<div id=app></div><script>start()</script>",
        "<frameset><frame src=a></frameset>",
        "<nav><a href=/>Home</a> <a href=/shop>Shop</a></nav><footer>© Tea Notes</footer>",
        "<div><a href=/>Home</a> | <a href=/shop>Shop</a> | <a href=/help>Help</a></div>",
        "<body><noscript>Turn on scripts to see what is on this page.</noscript><div></div>",
    ] {
        let document = pleach::parse(page).unwrap();
        let article = extract(&document);
        assert_eq!((article.text(), article.html()), Default::default(), "{page}");
        assert_eq!(article.nodes(), [], "{page}");
    }
}

#[test]
fn the_nodes_are_the_largest_that_are_all_content() {
    let document = pleach::parse(NEWS).unwrap();
    let article = extract(&document);
    let names: Vec<_> = article.nodes().iter().filter_map(|node| node.local_name()).collect();
    assert_eq!(names, ["p", "p", "h2", "p"]);

    let document = pleach::parse(&format!("<h1>Tea</h1><section>{PROSE}</section>")).unwrap();
    let article = extract(&document);
    assert_eq!(Vec::from_iter(article.nodes().iter().map(|it| it.local_name())), [Some("section")]);
}

#[test]
#[cfg(feature = "toml")]
fn a_table_of_ones_own_says_what_is_a_heading_or_a_link() {
    let table = "[element.x-head]\nlike = \"h1\"\n[element.x-go]\nlike = \"a\"";
    let dtd = Dtd::html().extend_toml(table).unwrap();
    let page = format!(
        "<div><x-go href=/>Home</x-go> <x-go href=/all>All the teas that we have tasted</x-go></div>\
         <x-head>Brewing Assam</x-head>{PROSE}"
    );
    let document = Parser::new(&dtd).parse(&page).unwrap();
    let article = extract(&document);
    assert_eq!((article.title(), article.text()), (Some("Brewing Assam"), text(PROSE)));
    assert_eq!(extract(&pleach::parse(&page).unwrap()).title(), None);
}

const ARTICLE: &str = "<meta property=og:type content=article><title>Frost</title>";
const MENU: &str =
    "<a href=/>Home</a> <a href=/a>Green</a> <a href=/b class=kept>Black</a> <a href=/c>White</a>";

#[test]
fn a_grid_of_pictures_with_titles_is_what_its_introduction_leads_to() {
    let title = |number| format!("Cold brew with mint and lemon, the {number}th way");
    let tile = |n| {
        format!("<a class=tile href=/{n}><div><img src={n}.jpg></div><div>{}</div></a>", title(n))
    };
    let page = format!(
        "<title>Iced teas</title><nav>{MENU}</nav><main><h1>Iced teas</h1>\
         <div><p>Here is every recipe that we have for a hot day, from the plainest to the sweetest.{PROSE}</div>\
         <section>{}</section></main><footer>Terms of sale</footer>",
        (4..44).map(tile).collect::<String>()
    );
    let text = text(&page);
    assert!(
        text.starts_with("Here is every") && (4..44).all(|n| text.contains(&title(n))),
        "{text}"
    );
}

#[test]
fn a_menu_amid_the_content_is_in_none_of_its_nodes() {
    let document =
        pleach::parse(&format!("<article>{PROSE}<nav>{MENU}</nav><p>{NEWS_TEXT}")).unwrap();
    let article = extract(&document);
    assert!(article.text().starts_with("Warm the pot") && article.text().ends_with("spring."));
    assert!(!article.text().contains("Home") && !article.raw_html().contains("Home"));
    assert!(article.nodes().iter().all(|node| !node.text().contains("Home")));
}

#[test]
fn a_menu_that_is_not_closed_hides_no_content() {
    let content = format!("{PROSE}<p>{NEWS_TEXT}");
    assert_eq!(text(&format!("<nav><div>{MENU}</div>{content}")), text(&content));
}

#[test]
fn an_order_to_keep_holds_inside_a_menu() {
    let extractor = Extractor::new().extend_toml("[markup]\nalways = ['kept']").unwrap();
    let page = format!("<nav>{}</nav>{PROSE}", MENU.replace("<a", "<li><a"));
    let document = pleach::parse(&page).unwrap();
    assert!(extractor.extract(&document, None).text().starts_with("Black\n"));
}

#[test]
fn an_article_does_not_end_with_headings() {
    let tags = ["frost", "shoots", "harvest", "prices"]
        .map(|tag| format!("<h3><a href=/{tag}>{tag}</a></h3>"));
    let page = format!("{ARTICLE}<article><h1>Frost</h1>{PROSE}{}</article>", tags.concat());
    assert_eq!(text(&page), text(PROSE));
}

#[test]
fn a_quotation_goes_only_if_it_repeats_the_article() {
    let count = |words: &str| {
        let quote = format!("<blockquote><p>“{words}.”</blockquote>");
        text(&format!("{ARTICLE}<article><h1>Frost</h1>{PROSE}{quote}<p>{NEWS_TEXT}"))
            .matches(words)
            .count()
    };
    assert_eq!(count("the second cup is no more bitter than the first"), 1);
    assert_eq!(count("The third cup is the one that we all wait for"), 1);
}
