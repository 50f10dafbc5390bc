use pleach::Dtd;

use crate::assert_pages;

#[test]
fn an_element_takes_the_roles_that_fit_it() {
    assert_pages(
        &Dtd::html(),
        &[
            (
                "<a href=a role=button>a</a><div role='switch checkbox' aria-checked=true></div>",
                &[],
            ),
            ("<div role='note buton'></div>", &["bad-attribute-value buton"]),
            ("<h1 role=button>a</h1>", &["role-not-allowed button"]),
            ("<img src=a alt=b role=none>", &["role-not-allowed none"]),
            ("<table role=none><tr><td role=note></table>", &[]),
            ("<table><tr><td role=note></table>", &["role-not-allowed note"]),
            ("<nav role=NAVIGATION></nav>", &["redundant-role NAVIGATION"]),
        ],
    );
}

#[test]
fn a_role_needs_allows_and_forbids_properties() {
    assert_pages(
        &Dtd::html(),
        &[
            ("<div role=checkbox></div>", &["missing-attribute <div"]),
            ("<input type=checkbox role=switch><button aria-pressed=mixed>a</button>", &[]),
            ("<button aria-checked=true>a</button>", &["attribute-not-allowed aria-checked"]),
            ("<span aria-label=a></span>", &["attribute-not-allowed aria-label"]),
            ("<br aria-hidden=true><br aria-live=off>", &["attribute-not-allowed aria-live"]),
            (
                "<p aria-hidden=yes aria-lable=a>",
                &["bad-attribute-value yes", "unknown-attribute aria-lable"],
            ),
            ("<p aria-describedby='a b' id=a>", &["discouraged b"]),
        ],
    );
}

#[test]
fn a_role_needs_its_parents_and_children() {
    assert_pages(
        &Dtd::html(),
        &[
            ("<div role=tablist><div><b role=tab>a</b></div></div>", &[]),
            ("<div role=listbox aria-owns=a></div><div id=a role=option>a</div>", &[]),
            (
                "<div role=menu aria-owns=a></div><div id=a role=option>a</div>",
                &["wrong-role-context role"],
            ),
            ("<div role=list><div role=note></div></div>", &["wrong-role-context role"]),
            ("<div role=button><h2>a</h2></div>", &["wrong-role-context <h2"]),
        ],
    );
}
