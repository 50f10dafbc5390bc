//! What highlighters put around code and in it.

use pleach::Format;

use crate::assert_written;

#[track_caller]
fn assert_code(language: &str, cases: &[&str]) {
    for html in cases {
        assert_written(Format::Markdown, &[(html, &format!("```{language}\na = 5\n7\n```\n"))]);
        assert_written(Format::Text, &[(html, "a = 5\n7\n")]);
    }
}

#[test]
fn line_numbers_are_no_part_of_the_code() {
    let quiet = "<span style='user-select: none'>";
    assert_code(
        "",
        &[
            &format!("<pre>{quiet} 1</span>a = 5\n{quiet} 2</span><span>7</span>"),
            "<pre><span class='token linenumber'>8</span>a = 5\n<a class=linenr-x-gutter>9: </a>7",
            "<pre><div><span>1</span><div>a = 5</div></div><div><span>2</span><div>7</div></div>",
            "<pre><div class=gutter>1<br>2</div><code>a = 5\n7</code>",
            "<pre class=linenums><span>a = 5</span>\n<span>7</span>",
            "<table><td><pre><span class=lnt>8\n</span><span class=lnt>9\n</span></pre><td><pre>a = 5\n7",
        ],
    );
}

#[test]
fn numbers_stay_where_nothing_says_that_they_count_lines() {
    assert_written(
        Format::Text,
        &[
            ("<table><td>2019 2020<td><pre>notes</pre>", "2019 2020\tnotes\n"),
            ("<table><td>2019<br>2020<td><pre>a\nb</pre>", "2019\n2020\ta\nb\n"),
            ("<table><td>1 2 3<td><pre>a</pre>", "1 2 3\ta\n"),
            ("<pre><span><b>1</b><b>,a</b></span>\n<span><b>2</b><b>,b</b></span>", "1,a\n2,b\n"),
            ("<pre><code class=line-numbers>1\n2</code>", "1\n2\n"),
        ],
    );
}

#[test]
fn labels_and_buttons_are_no_part_of_the_code() {
    assert_code(
        "python",
        &[
            "<pre><button>Copy</button><code class=language-python>a = 5\n7</code>",
            "<pre><code lang=python>a = 5\n7<span class=copy-button>Copy</span></code>",
            "<pre><div><div>python<button>Copy</button></div><div><code>a = 5\n7</code></div></div>",
            "<pre><span>python</span><code>a = 5\n7</code>",
            "<pre><span class=code-label>python</span>a = 5\n7",
            "<div class=highlight-python><pre>a = 5\n7</pre></div>",
            "<button aria-label='Copy it'></button><p aria-hidden=true>Copy<pre lang=python>a = 5\n7",
            "<pre class=highlight-python>a = 5\n7",
            "<pre><code class='python hljs'>a = 5\n7</code>",
        ],
    );
    assert_code("", &["<div class=highlight-box><pre><span class=c>a = 5</span>\n7</pre></div>"]);
    assert_written(
        Format::Text,
        &[("<pre><span>python</span> <code>a.py</code>", "python a.py\n")],
    );
}
