//! In each language, an edit is refused or changes exactly what its author meant.
//!
//! The templates are generated, so it is known which end tag belongs to which element, even where
//! one is then left out or a start tag is written once in each branch.

use pleach::ErrorKind;
use pleach::edit::Edit;

use crate::actions::on;
use crate::soup::Random;
use crate::templates::parser;

/// A name, code that prints, and the three pieces of a choice. Not every language has those.
const LANGUAGES: &[(&str, &str, [&str; 3])] = &[
    ("angular", "{{ a > 'b' }}", ["@if (a > 1) {", "} @else {", "}"]),
    ("astro", "{a > 'b'}", ["", "", ""]),
    ("blade", "{{ $a->b(\"c\") }}", [" @if ($a->b) ", " @else ", " @endif "]),
    ("django", "{{ a|b:\"c\" }}", ["{% if a > 1 %}", "{% else %}", "{% endif %}"]),
    ("ejs", "<%= a(\"b\") %>", ["<% if (a > 1) { %>", "<% } else { %>", "<% } %>"]),
    ("erb", "<%= a \"b\" %>", ["<% if a > 1 %>", "<% else %>", "<% end %>"]),
    ("go", "{{ a \"b>\" }}", ["{{ if .A }}", "{{ else }}", "{{ end }}"]),
    ("handlebars", "{{a \"b>\"}}", ["{{#if a}}", "{{else}}", "{{/if}}"]),
    ("jinja", "{{ a(\"b>\") }}", ["{% if a > 1 %}", "{% else %}", "{% endif %}"]),
    ("jsp", "${a > \"b\"}", ["<% if (a > 1) { %>", "<% } else { %>", "<% } %>"]),
    ("liquid", "{{ a | b: \"c>\" }}", ["{% if a > 1 %}", "{% else %}", "{% endif %}"]),
    ("php", "<?= $a->b(\"c\") ?>", ["<?php if ($a->b): ?>", "<?php else: ?>", "<?php endif; ?>"]),
    ("smarty", "{$a->b|c:\"d\"}", ["{if $a->b}", "{else}", "{/if}"]),
    ("svelte", "{a > \"b\"}", ["{#if a > 1}", "{:else}", "{/if}"]),
    ("thymeleaf", "[[${a}]]", ["", "", ""]),
    ("vue", "{{ a < b }}", ["", "", ""]),
];

/// The part of a template that belongs to the element which is edited.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Other,
    Code,
    Start,
    End,
}

struct Generator<'a> {
    random: &'a mut Random,
    print: &'a str,
    choice: [&'a str; 3],
    /// Whether a start tag may be written once in each branch. If not, an end tag may be left out.
    splits: bool,
    /// How many more elements come before the target.
    countdown: isize,
    parts: Vec<(Part, String)>,
}

impl Generator<'_> {
    fn push(&mut self, part: Part, text: &str) {
        self.parts.push((part, text.to_owned()));
    }

    fn content(&mut self, depth: usize) {
        for _ in 0..=self.random.below(3) {
            match self.random.below(if depth == 0 { 2 } else { 6 }) {
                0 => self.push(Part::Other, "tea"),
                1 if self.random.below(3) == 0 => self.push(Part::Code, self.print),
                1 => self.push(Part::Other, "<br>"),
                2 if !self.choice[0].is_empty() => self.in_branches(|this| this.content(depth - 1)),
                _ => self.element(depth - 1),
            }
        }
    }

    fn in_branches(&mut self, mut branch: impl FnMut(&mut Self)) {
        for piece in &{ self.choice }[..2] {
            self.push(Part::Code, piece);
            branch(self);
        }
        self.push(Part::Code, self.choice[2]);
    }

    fn element(&mut self, depth: usize) {
        let (name, is_target) = (self.random.pick(&["div", "section"]), self.countdown == 0);
        self.countdown -= 1;
        let [start, end] = if is_target { [Part::Start, Part::End] } else { [Part::Other; 2] };
        let tag = format!("<{name} class='o'{}>", if is_target { " t" } else { "" });
        let is_faulty = self.random.below(8) == 0;
        if is_faulty && self.splits {
            self.in_branches(|this| this.push(start, &tag));
        } else {
            self.push(start, &tag);
        }
        self.push(Part::Other, "a");
        self.content(depth);
        self.push(
            end,
            &if is_faulty && !self.splits { String::new() } else { format!("</{name}>") },
        );
    }
}

/// An edit, and what it makes of a part of the template, given whether that is inside the target.
type Case = (fn(Edit) -> Edit, fn(Part, &str, bool) -> String);

fn renamed(tag: &str) -> String {
    tag.replace("div", "nav").replace("section", "nav")
}

const CASES: [Case; 8] = [
    (
        |it| it.set("k", "v"),
        |part, text, _| {
            if part == Part::Start { text.replace('>', " k=\"v\">") } else { text.into() }
        },
    ),
    (
        |it| it.rename_class("o", "n"),
        |part, text, _| if part == Part::Start { text.replace("'o'", "'n'") } else { text.into() },
    ),
    (
        |it| it.rename("nav"),
        |part, text, _| {
            if matches!(part, Part::Start | Part::End) { renamed(text) } else { text.into() }
        },
    ),
    (
        |it| it.append("<hr>"),
        |part, text, _| if part == Part::End { format!("<hr>{text}") } else { text.into() },
    ),
    (
        |it| it.after("<hr>"),
        |part, text, _| if part == Part::End { format!("{text}<hr>") } else { text.into() },
    ),
    (Edit::unwrap, |part, text, _| {
        if matches!(part, Part::Start | Part::End) { String::new() } else { text.into() }
    }),
    (Edit::remove, |part, text, is_inside| {
        if part == Part::Code || (part == Part::Other && !is_inside) {
            text.into()
        } else {
            String::new()
        }
    }),
    (
        |it| it.set_text(""),
        |part, text, is_inside| {
            if part == Part::Other && is_inside { String::new() } else { text.into() }
        },
    ),
];

#[test]
fn an_edit_is_refused_or_leaves_the_code_and_the_other_markup_as_they_were() {
    let rounds = std::env::var("PLEACH_ROUNDS").map_or(200, |count| count.parse().unwrap());
    for &(language, print, choice) in LANGUAGES {
        let (parser, mut random, mut made) = (parser(language), Random(24), 0);
        for round in 0..rounds {
            let (splits, countdown) =
                (!choice[0].is_empty() && random.below(2) == 0, random.below(3) as isize);
            let parts = vec![(Part::Code, print.to_owned())];
            let mut generator =
                Generator { random: &mut random, print, choice, splits, countdown, parts };
            (0..2).for_each(|_| generator.element(2));
            let old = String::from_iter(generator.parts.iter().map(|(_, text)| text.as_str()));
            let ((action, effect), mut is_inside) = (CASES[round % CASES.len()], false);
            let expected = String::from_iter(generator.parts.iter().map(|(part, text)| {
                is_inside = *part == Part::Start || (is_inside && *part != Part::End);
                effect(*part, text, is_inside)
            }));
            match action(on("[t]")).apply(&parser, old.as_bytes()) {
                Ok(edited) => {
                    assert_eq!(
                        String::from_utf8_lossy(edited.bytes()),
                        expected,
                        "{language}: {old}"
                    );
                    made += usize::from(edited.is_changed());
                }
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::Risk, "{language}: {old}: {error}")
                }
            }
        }
        assert!(made > rounds / 2, "{language}: only {made} edits were made");
    }
}
