use pleach::{Dtd, Parser};

use crate::assert_cases;

const ROWS: &str = r#"
[element]
icon = { content = "empty", attributes = [{ name = "name", required = true }, { name = "size", values = ["s", "l"] }] }
"c:if".content = "transparent"
x-tabs = { content = "x-tab+", htext = false }
x-tab = { parents = ["x-tabs"], htext = false }
x-list.content = "li*"
x-label.content = "(#PCDATA | b)*"
x-line.content = "(#PCDATA | %phrasing;)*"
x-block.groups = ["flow"]
x-item.like = "li"
"#;

fn parser() -> Parser {
    Parser::new(&Dtd::html().extend_toml(ROWS).unwrap()).fragment(true)
}

#[test]
fn an_added_element_is_welcome_wherever_its_row_allows() {
    assert_cases(
        &parser(),
        &[
            ("<p><icon name=a class=b><x-line><icon name=a><my-own></my-own></x-line>", &[]),
            ("<ul><icon name=a><c:if><li>a</li></c:if><x-item>b</ul>", &[]),
            ("<x-tabs><c:if><x-tab>a</x-tab></c:if></x-tabs>", &[]),
            ("<x-list><li>a<x-item>b</x-list>", &[]),
            ("<video><c:if><source src=a></c:if></video>", &[]),
        ],
    );
}

#[test]
fn an_added_row_is_enforced() {
    assert_cases(
        &parser(),
        &[
            (
                "<icon size=m colour=red>",
                &[
                    "missing-attribute <icon",
                    "bad-attribute-value size",
                    "unknown-attribute colour",
                ],
            ),
            ("<x-tabs></x-tabs>", &["missing-content <x-tabs"]),
            ("<x-tabs><x-tab></x-tab><icon name=a></x-tabs>", &["element-not-allowed <icon"]),
            ("<x-label><my-own></my-own></x-label>", &["element-not-allowed <my-own"]),
            ("<ul><c:if><p>a</p></c:if></ul>", &["element-not-allowed <p"]),
            ("<span><x-block></x-block></span>", &["element-not-allowed <x-block"]),
            ("<div><x-item>a</div>", &["wrong-parent <x-item"]),
            ("<div><x-tab></x-tab></div>", &["no-open-parent <x-tab>"]),
        ],
    );
}
