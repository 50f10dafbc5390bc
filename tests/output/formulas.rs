//! Formulas whose TeX is known.

use pleach::{Dtd, Format, Parser};
use proptest::prelude::*;
use proptest::sample::select;
use pulldown_cmark::Event;

use crate::markdown::soup;
use crate::{assert_written, fragment, seeded};

const TEX: &str = r"v_{t} = \sum_i a^*";

#[test]
fn tex_is_written_once_and_as_it_is() {
    let math = format!(
        "<math><semantics><mi>v</mi><annotation encoding=application/x-tex>{TEX}</annotation></semantics></math>"
    );
    let script = format!("<script type=math/tex>{TEX}</script>");
    for html in [
        &math,
        &script,
        &format!(
            "<span class=MathJax_Preview>v</span><span class=MathJax>v<math><mi>v</math></span>{script}"
        ),
        &format!(
            "<span data-math='{TEX}'><span class=katex><span aria-hidden=true>v</span></span></span>"
        ),
        &format!("<span data-tex='{TEX}'><math><mi>v</math></span>"),
        &format!("<span><span hidden>{math}</span><img src=v.svg alt='{TEX}'></span>"),
        &format!("<img src=v.svg alt='{TEX}'>"),
        "<img src='/draw?size=2&f=v_%7Bt%7D%20=%20%5Csum_i%20a%5E*'>",
    ] {
        let html = format!("If {html}, then");
        assert_written(Format::Markdown, &[(&html, &format!("If ${TEX}$, then\n"))]);
        assert_written(Format::Text, &[(&html, &format!("If {TEX}, then\n"))]);
    }
    let rendered =
        "<span class=MathJax><nobr aria-hidden=true>x</nobr><span><math><mi>x</math></span></span>";
    assert_written(
        Format::Markdown,
        &[(rendered, "x\n"), ("<img src=a alt='C:\\pi'>", "![C:\\\\pi](a)\n")],
    );
}

#[test]
fn a_displayed_formula_has_two_dollars_and_one_line() {
    assert_written(
        Format::Markdown,
        &[
            ("a<math display=block alttext='x_1'></math>b", "a\n\n$$x_1$$\n\nb\n"),
            ("<script type='math/tex; mode=display'>a % no\n- 5\\%\n</script>", "$$a - 5\\%$$\n"),
            ("<div class=math>\\[a_i\\]</div><div class=math>a_j</div>", "$$a_i$$\n\n$$a_j$$\n"),
            (
                "<p class=math>\\begin{align}a&amp;b\\end{align}",
                "$$\\begin{align}a&b\\end{align}$$\n",
            ),
        ],
    );
    let jats = "<p>If <inline-formula><tex-math>$a_i$</tex-math></inline-formula>\
                <disp-formula><tex-math>b_j</tex-math></disp-formula></p>";
    let doc = Parser::new(&Dtd::xml().extend_builtin("jats").unwrap()).parse(jats).unwrap();
    assert_eq!(doc.root().render(Format::Markdown).unwrap(), "If $a_i$\n\n$$b_j$$\n");
}

#[test]
fn delimiters_count_only_where_they_are_rendered() {
    let renderer = "<script src=/js/mathjax.js></script>";
    assert_written(
        Format::Markdown,
        &[
            ("<span class='math inline'>\\(a_i\\)</span>", "$a_i$\n"),
            (
                &format!("<p>$a_i$ and \\(b\\) cost $5 or $6.</p>{renderer}"),
                "$a_i$ and $b$ cost \\$5 or \\$6.\n",
            ),
            (&format!("{renderer}<code>$a_i$</code> $5-$6"), "`$a_i$` \\$5-\\$6\n"),
            ("$a$ \\(b\\)", "\\$a\\$ \\\\(b\\\\)\n"),
            (
                &format!("{renderer}If $$a_1<br>\n+ b<br><br>$$ then<br>c"),
                "If $$a_1 + b$$ then\\\nc\n",
            ),
            ("It is $5.", "It is $5.\n"),
            ("<table><td><math alttext='|a|'></math>", "| $\\vert{}a\\vert{}$ |\n| --- |\n"),
        ],
    );
}

const HOSTILE: &[&str] = &[
    "<b>", "<", "/", "i", ">", "<!--", "-->", "`", "``", "$", "\\", "{", "}", "[", "]", "(", ")",
    "![", "\n", " ", "|",
];

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn tex_is_no_html_even_to_a_reader_that_knows_no_formulas(tex in soup(select(HOSTILE))) {
        let html = format!("<math alttext='{tex}'></math> <code>&lt;b></code>");
        let markdown = fragment(&html).root().render(Format::Markdown).unwrap();
        for event in pulldown_cmark::Parser::new(&markdown) {
            let is_inline = matches!(&event, Event::Start(tag) if *tag != pulldown_cmark::Tag::Paragraph);
            prop_assert!(!is_inline && !matches!(event, Event::Html(_) | Event::InlineHtml(_)), "{}", markdown);
        }
    }
}

#[test]
fn mathml_with_no_tex_stays_in_its_line_and_an_equation_is_no_list() {
    let hidden = "<x-mml style='position:absolute;display:block'><math><mi>x</math></x-mml>";
    let aligned = "<math><mtable><mtr><mtd>x</mtd><mtd><mo>=</mo></mtd><mtd>y</math>";
    assert_written(
        Format::Text,
        &[(&format!("If {hidden}, then"), "If x, then\n"), (aligned, "x=y\n")],
    );
    assert_written(Format::Markdown, &[("<p><img src=a alt='\\pi'>", "$$\\pi$$\n")]);
}
