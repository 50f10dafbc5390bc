//! A text that is being typed, with a form feed for the cursor. The last byte chooses its ending.

#![no_main]

use std::cell::RefCell;
use std::ops::Range;
use std::path::Path;

use pleach::__private::assist::Workspace;
use pleach::Limit;
use pleach::files::Options;

const NAMES: [&str; 5] = ["a.html", "a.xml", "a.j2", "a.svelte", "a.sgml"];

thread_local! {
    static WORKSPACE: RefCell<Workspace> = {
        let options = Options::new().limit(Limit::Nodes, 20_000).limit(Limit::Expansion, 100_000);
        RefCell::new(Workspace::new(options, false))
    };
}

pleach_fuzz::target!(|data| {
    let Some((&choice, bytes)) = data.split_last() else { return };
    let (before, after) = pleach_fuzz::halves(bytes);
    let [before, after] =
        [before, after].map(|it| String::from_utf8_lossy(it).replace('\u{FEFF}', ""));
    let (at, text) = (before.len(), before + &after);
    let name = Path::new(NAMES[usize::from(choice) % NAMES.len()]);
    let Ok(draft) = WORKSPACE.with_borrow_mut(|it| it.draft(name, &text)) else { return };
    let is_in_text = |range: &Range<usize>| text.get(range.clone()).is_some();

    // An editor drops an offer whose range does not hold the cursor.
    for found in draft.complete(at).unwrap().into_iter().chain([draft.complete_content(at)]) {
        assert!(is_in_text(&found.range));
        assert!(found.offers.is_empty() || (found.range.start..=found.range.end).contains(&at));
    }
    assert!(draft.describe(at).unwrap().is_none_or(|(range, _)| is_in_text(&range)));
    if let Ok([start, end]) = draft.partners(at).as_deref() {
        assert!(start.end <= end.start && text[..end.start].ends_with("</"));
    }
    for item in draft.outline() {
        assert!(is_in_text(&item.range) && is_in_text(&item.name));
        assert!(item.range.start <= item.name.start && item.name.end <= item.range.end);
    }
    assert!(draft.folds().iter().all(|fold| fold.range.end <= text.len()));
    drop(draft.fixes());
});
