//! What the content cannot do without, and what news is better without.

use pleach::layers::article::Extractor;

use crate::{PROSE, text};

/// An article long enough for all else on its page to need good reasons.
fn story(rest: &str) -> String {
    let paragraph = |n| {
        format!(
            "<p>In week {n} the pickers went up to the garden at dawn, and by noon the baskets were full.</p>"
        )
    };
    let body = String::from_iter((1..20).map(paragraph));
    format!(
        "<meta property=og:type content=article><nav><a href=/>Home</a></nav>
         <article><h1>Brewing</h1>{body}{rest}</article><footer>Terms of sale</footer>"
    )
}

#[test]
fn code_that_comes_three_times_is_kept_each_time() {
    let section = |name| {
        format!(
            "<h2>On {name}</h2><p>Run this command:</p><div class=code-toolbar><pre>kettle start</pre></div>"
        )
    };
    let text = text(&story(&["Linux", "macOS", "Windows"].map(section).concat()));
    assert_eq!(text.matches("Run this command:\n\nkettle start").count(), 3, "{text}");
    assert_eq!(text.matches("\nOn ").count(), 3, "{text}");
}

#[test]
fn what_kept_text_leads_into_is_kept() {
    let lead = "<p>These are the ones that the growers themselves told us to use:</p>";
    for sequel in [
        "<ul><li><a href=/a>Assam</a><li><a href=/b>2024</a></ul>",
        "<div><table><tr><th>Tea<th>Year<tr><td><a href=/a>Assam</a><td>2024</table></div>",
        "<div class=math>x = 2024</div>",
        "<div><div><span>sh</span><button>Copy</button></div><pre>brew 2024</pre></div>",
    ] {
        let text = text(&story(&format!("{lead}{sequel}")));
        assert!(text.contains("2024") && !text.contains("Copy"), "{text}");
    }
    let teasers =
        format!("{lead}<ul class=related><li><a href=/a>Assam</a><li><a href=/b>2024</a></ul>");
    assert!(!text(&story(&teasers)).contains("2024"));
}

#[test]
fn references_that_end_the_article_are_kept() {
    let list = "<li><a href=/1>Leaf, A. On brewing. 2019</a><li><a href=/2>Pot, B. Water. 2021</a>";
    for end in [
        format!("<h2>References</h2><ol class=references>{list}</ol>"),
        format!("<footer><h2>Quellen:</h2><ul>{list}</ul></footer>"),
    ] {
        let text = text(&story(&end));
        assert!(text.contains("References") || text.contains("Quellen"), "{text}");
        assert!(text.ends_with("Water. 2021"), "{text}");
    }
}

#[test]
fn a_thread_has_its_question_and_its_writers() {
    let post = |class: &str, body: &str, name: &str| {
        format!(
            "<div class={class}><div class={class}-cell><div class=words>{body}</div>
             <a class=share href=/s>Share</a><div class=author><a href=/u>{name}</a></div></div></div>"
        )
    };
    let answer = |n| {
        post(
            "answer",
            &PROSE.replace("</p>", &format!(" Try {n}.</p>")).repeat(3),
            &format!("pot{n}"),
        )
    };
    let page = format!(
        "<h1>Bitter tea</h1>{}<div>{}</div>",
        post("question", "<p>Why is it so?</p><pre>brew --long</pre>", "leaf"),
        String::from_iter((1..9).map(answer))
    );
    let document = pleach::parse(&page).unwrap();
    let text = Extractor::new().extract(&document, Some("https://tea.test/questions/1")).text();
    assert!(text.starts_with("Why is it so?\n\nbrew --long\n\nleaf\n\n"), "{text}");
    assert!(text.contains("pot1") && text.ends_with("pot8") && !text.contains("Share"), "{text}");
}

#[test]
fn a_list_wins_over_the_comments_under_it() {
    let book = |n| {
        format!(
            "<div class=book><div><a href=/{n}>The book of tea, and of all that goes with it, volume {n}</a></div>
             <div>4.{n} on average from {n}00 readers</div></div>"
        )
    };
    let comment =
        |n| format!("<div class=comment>{}</div>", PROSE.replace("</p>", &format!(" {n}.</p>")));
    let (books, comments) =
        (String::from_iter((1..30).map(book)), String::from_iter((1..40).map(comment)));
    let text = text(&format!("<h1>Best books</h1><div>{books}</div><div>{comments}</div>"));
    assert!(
        text.contains("volume 1\n") && text.contains("volume 29") && !text.contains("Warm"),
        "{text}"
    );
}

#[test]
fn news_loses_its_captions_teasers_and_calls_to_subscribe() {
    let declared = r#"<script type=application/ld+json>{"@type": "NewsArticle"}</script>"#;
    let insets = [
        "<figure><img src=a.jpg><figcaption>Pickers on the upper slope on Monday.</figcaption></figure>",
        "<p><b>Les også: <a href=/other>Prisen på te stiger for tredje år på rad</a></b></p>",
        "<p><a href=/more>GROWERS IN THE NORTH FEAR A SECOND FROST</a></p><p>Advertisement</p>",
        "<div><h3>Never miss a harvest</h3><p>Sign up for our newsletter, and get it in your inbox.</p></div>",
    ];
    let text = text(&format!("{declared}{}", story(&(insets.concat() + PROSE))));
    assert!(text.contains("baskets were full.\n\nWarm the pot"), "{text}");
}

#[test]
fn a_shadow_root_is_read_as_a_browser_shows_it() {
    let page =
        format!("<h1>Tea</h1><x-post><template shadowrootmode=open>{PROSE}</template></x-post>");
    assert_eq!(text(&page), text(PROSE));
}

#[test]
fn a_template_whose_mode_is_none_of_the_standard_s_stays_inert() {
    let byline = "<p class=author>By Ada Lovelace</p>";
    for (mode, author) in [("OPEN", Some("Ada Lovelace")), ("ajar", None)] {
        let template = format!("<template shadowrootmode={mode}>{byline}</template>");
        let page = pleach::parse(&format!("<h1>Tea</h1><div>{template}</div>{PROSE}")).unwrap();
        assert_eq!(pleach::layers::article::extract(&page).author(), author);
    }
}
