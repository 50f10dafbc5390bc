//! What a browser sends when a form is submitted: HTML §4.10.22.4, "Constructing the entry list".

use std::collections::HashSet;
use std::sync::LazyLock;

use super::fault::RecordFault;
use crate::base::error::Error;
use crate::dtd::rule::Rule;
use crate::query::css::Selector;
use crate::tree::Node;
use crate::tree::views::{Field, Form};

fn state(name: &str) -> Selector {
    Selector::new(name).expect("it is a supported pseudo-class")
}

static CHECKED: LazyLock<Selector> = LazyLock::new(|| state(":checked"));
static DISABLED: LazyLock<Selector> = LazyLock::new(|| state(":disabled"));

impl<'a> Form<'a> {
    /// The names and values that a browser would send, in order, on a page that has just loaded.
    /// `submitter` is the button that was pressed, and no other button is sent.
    ///
    /// ```
    /// let doc = pleach::parse("<form><input name=q value=tea><input type=checkbox name=all>")?;
    /// let data = doc.all::<pleach::Form>().next().unwrap().entries(None)?;
    /// assert_eq!(data, [("q".to_owned(), "tea".to_owned())]);
    /// # Ok::<(), pleach::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if `submitter` does not submit this form.
    pub fn entries(self, submitter: Option<Node<'a>>) -> Result<Vec<(String, String)>, Error> {
        let submits = |button| {
            self.fields().any(|it| *it == button && matches!(&*type_of(it), "submit" | "image"))
        };
        if !submitter.is_none_or(submits) {
            return Err(RecordFault::NoSubmitter.into());
        }
        let (mut entries, mut outside_lists) = (Vec::new(), HashSet::new());
        for field in self.fields().filter(|field| !DISABLED.matches(**field)) {
            // The search for a list of suggestions ends where an earlier one has been.
            let unseen = field.ancestors().take_while(|node| !outside_lists.contains(&node.id));
            let unseen: Vec<_> = unseen.collect();
            if unseen.iter().all(|node| node.rule() != Some(Rule::OptionList)) {
                outside_lists.extend(unseen.iter().map(|node| node.id));
                add_entries(field, Some(*field) == submitter, &mut entries);
            }
        }
        Ok(entries.into_iter().map(|(name, value)| (with_crlf(&name), with_crlf(&value))).collect())
    }
}

/// In lower case. It is empty for a field that has no types.
fn type_of(field: Field<'_>) -> String {
    let written = field.field_type().unwrap_or_default().to_ascii_lowercase();
    match field.rule() {
        Some(Rule::Input) => written,
        Some(Rule::Button) if matches!(&*written, "reset" | "button") => written,
        Some(Rule::Button) => "submit".to_owned(),
        _ => String::new(),
    }
}

fn add_entries(field: Field<'_>, is_pressed: bool, entries: &mut Vec<(String, String)>) {
    let (name, of_type) = (field.field_name().unwrap_or_default(), type_of(field));
    let written = field.field_value();
    let mut add = |name: &str, value: &str| entries.push((name.to_owned(), value.to_owned()));
    match (field.rule(), &*of_type) {
        (_, "submit" | "image") if !is_pressed => {}
        (_, "image") => {
            let dot = if name.is_empty() { "" } else { "." };
            ["x", "y"].into_iter().for_each(|axis| add(&format!("{name}{dot}{axis}"), "0"));
        }
        (_, "reset" | "button") => {}
        _ if name.is_empty() => {}
        (_, "checkbox" | "radio") if !CHECKED.matches(*field) => {}
        (_, "checkbox" | "radio") => add(name, written.as_deref().unwrap_or("on")),
        (Some(Rule::Select), _) => {
            let chosen = field.options().filter(|&it| CHECKED.matches(it) && !DISABLED.matches(it));
            chosen.for_each(|option| add(name, &Field::option_value(option)));
        }
        (_, "hidden") if name.eq_ignore_ascii_case("_charset_") => {
            add(name, field.document().encoding().map_or("UTF-8", |used| used.name()));
        }
        (Some(Rule::Input), "submit") => add(name, written.as_deref().unwrap_or("Submit")),
        (Some(Rule::Input), _) => add(name, &sanitized(field, &of_type)),
        (Some(Rule::Button | Rule::TextArea), _) => add(name, &written.unwrap_or_default()),
        _ => {}
    }
    if let Some(key) = field.attribute("dirname").filter(|key| !key.is_empty() && !name.is_empty())
        && matches!(&*of_type, "" | "text" | "search" | "tel" | "url" | "email" | "password")
        && field.rule() != Some(Rule::Select)
    {
        let mut line = std::iter::once(*field).chain(field.ancestors());
        let direction = line.find_map(|node| node.attribute("dir"));
        add(
            key,
            if direction.is_some_and(|it| it.eq_ignore_ascii_case("rtl")) { "rtl" } else { "ltr" },
        );
    }
}

/// The "value sanitization algorithm" of each type (§4.10.5.1). Dates and times stay as written.
fn sanitized(input: Field<'_>, of_type: &str) -> String {
    let written = input.attribute("value").unwrap_or_default();
    let is_colour = |hex: &str| hex.len() == 6 && hex.bytes().all(|it| it.is_ascii_hexdigit());
    match of_type {
        "hidden" => written.to_owned(),
        "file" => String::new(),
        "number" if number(written).is_none() => String::new(),
        "range" => on_slider(input).to_string(),
        "color" if written.strip_prefix('#').is_some_and(is_colour) => written.to_ascii_lowercase(),
        "color" => "#000000".to_owned(),
        "url" | "email" => written.replace(['\n', '\r'], "").trim_ascii().to_owned(),
        _ => written.replace(['\n', '\r'], ""),
    }
}

fn number(text: &str) -> Option<f64> {
    let is_valid = !text.starts_with('+') && !text.ends_with('.');
    text.parse().ok().filter(|number: &f64| is_valid && number.is_finite())
}

/// A slider starts in its middle, and stands only on its steps.
fn on_slider(input: Field<'_>) -> f64 {
    let read = |name| number(input.attribute(name)?);
    let least = read("min").unwrap_or(0.0);
    let most = read("max").unwrap_or(100.0).max(least);
    let value = read("value").unwrap_or(least.midpoint(most)).clamp(least, most);
    if input.attribute("step").is_some_and(|step| step.eq_ignore_ascii_case("any")) {
        return value;
    }
    let step = read("step").filter(|&step| step > 0.0).unwrap_or(1.0);
    let base = read("min").or(read("value")).unwrap_or(0.0);
    let nearest = base + ((value - base) / step + 0.5).floor() * step;
    // Twelve digits hide the error of binary fractions.
    let rounded = |number: f64| format!("{number:.11e}").parse().unwrap_or(number);
    rounded(if rounded(nearest) > most { nearest - step } else { nearest })
}

/// §4.10.22.6: every line break is sent as CRLF.
fn with_crlf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', "\r\n")
}
