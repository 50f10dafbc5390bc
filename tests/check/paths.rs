//! The few paths that `check` takes find what all the paths would.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{fragments, partials, problems};

const CONDITIONS: [&str; 3] = ["a", "b", "c"];
const NAMES: [&str; 3] = ["div", "section", "article"];

#[derive(Clone, Debug)]
enum Part {
    /// An element whose start tag is written in two ways.
    Either {
        condition: usize,
        name: usize,
        content: Vec<Part>,
    },
    /// An element that is written on one condition, around content that always is.
    Wrapper {
        condition: usize,
        name: usize,
        content: Vec<Part>,
    },
    Choice {
        condition: usize,
        ways: [Vec<Part>; 2],
    },
    Text,
}

fn parts() -> impl Strategy<Value = Vec<Part>> {
    let part = Just(Part::Text).prop_recursive(4, 24, 3, |part| {
        let all = || prop::collection::vec(part.clone(), 0..3);
        (0..3, 0..3_usize, 0..3_usize, all(), all()).prop_map(
            |(sort, condition, name, content, other)| match sort {
                0 => Part::Either { condition, name, content },
                1 => Part::Wrapper { condition, name, content },
                _ => Part::Choice { condition, ways: [content, other] },
            },
        )
    });
    prop::collection::vec(part, 1..4)
}

fn write(parts: &[Part]) -> String {
    let choose = |condition: usize, yes: String, no: String| {
        format!("{{% if {} %}}{yes}{{% else %}}{no}{{% endif %}}", CONDITIONS[condition])
    };
    let tags = |name: usize| (format!("<{}>", NAMES[name]), format!("</{}>", NAMES[name]));
    let write_one = |part: &Part| match part {
        Part::Text => "x".to_owned(),
        Part::Choice { condition, ways } => choose(*condition, write(&ways[0]), write(&ways[1])),
        Part::Either { condition, name, content } => {
            let (start, end) = tags(*name);
            choose(*condition, start.clone(), start) + &write(content) + &end
        }
        Part::Wrapper { condition, name, content } => {
            let [start, end] =
                <[_; 2]>::from(tags(*name)).map(|tag| choose(*condition, tag, String::new()));
            start + &write(content) + &end
        }
    };
    parts.iter().map(write_one).collect()
}

/// What the template writes when the conditions have these bits.
fn render(template: &str, bits: usize) -> String {
    let (mut page, mut open) = (String::new(), Vec::new());
    for (place, part) in template.split("{% ").flat_map(|it| it.split(" %}")).enumerate() {
        match part {
            _ if place % 2 == 0 => page += if open.contains(&false) { "" } else { part },
            "else" => *open.last_mut().unwrap() ^= true,
            "endif" => _ = open.pop(),
            _ => open.push(
                bits >> CONDITIONS.iter().position(|it| part.ends_with(it)).unwrap() & 1 == 1,
            ),
        }
    }
    page
}

fn errors(parser: &pleach::Parser, text: &str) -> Vec<String> {
    problems(parser, text).into_iter().filter(|it| !it.starts_with("discouraged")).collect()
}

proptest! {
    #![proptest_config(Config { cases: 96, rng_seed: RngSeed::Fixed(27), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_template_has_a_problem_just_when_one_of_its_pages_does(parts in parts(), lost in any::<prop::sample::Index>()) {
        thread_local!(static JINJA: pleach::Parser = partials("jinja"));
        let (jinja, template) = (JINJA.with(Clone::clone), write(&parts));
        prop_assert_eq!(errors(&jinja, &template), [""; 0], "{}", template);

        let starts = Vec::from_iter(template.match_indices('<').map(|(at, _)| at));
        if !starts.is_empty() {
            let (before, rest) = template.split_at(*lost.get(&starts));
            let broken = [before, rest.split_once('>').unwrap().1].concat();
            let are_sound = (0..8).all(|bits| errors(&fragments(), &render(&broken, bits)).is_empty());
            prop_assert_eq!(errors(&jinja, &broken).is_empty(), are_sound, "{}", broken);
        }
    }
}

#[test]
fn many_blocks_in_a_row_need_few_paths() {
    let block = |n| {
        format!(
            "{{% if a{n} %}}<p><b>{{% else %}}<p>{{% endif %}}x{{% if a{n} %}}</b>{{% endif %}}</p>"
        )
    };
    let sound: String = (0..300).map(block).collect();
    let broken = format!("{sound}<p>{{% if z %}}{{% else %}}<span>{{% endif %}}</p>{sound}");
    assert_cases_of(&sound, &[]);
    assert_cases_of(&broken, &["unclosed-element <span>"]);
}

#[test]
fn a_block_with_more_branches_than_paths_is_not_passed_in_silence() {
    let chain = |branch: &str| {
        let branches: String = (0..100).map(|n| format!("{{% elif a{n} %}}{branch}")).collect();
        format!("{{% if a %}}<div>{branches}{{% else %}}<div dir=up>{{% endif %}}</div>")
    };
    assert_cases_of(&chain("<div>"), &["bad-attribute-value dir"]);
    assert_cases_of(&chain("<div><hr>"), &["too-many-paths elif a61", "bad-attribute-value dir"]);
}

#[track_caller]
fn assert_cases_of(text: &str, expected: &[&str]) {
    assert_eq!(problems(&partials("jinja"), text), expected);
}
