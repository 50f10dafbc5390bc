//! The layer that calls back by element name.

use std::fmt;

use super::event::missing_text;
use super::{Flow, Handler};
use crate::base::diagnostic::{Diagnostic, Position};
use crate::base::error::Error;
use crate::base::limits::Limit;
use crate::dtd::Syntax;
use crate::store::view::{Tag, Text};
use crate::tree::{Document, Node};

/// What a callback may return: `()`, a [`Flow`], or a `Result` of either.
pub trait Outcome<E>: sealed::IntoFlow<E> {}

impl<E, T: sealed::IntoFlow<E>> Outcome<E> for T {}

mod sealed {
    use super::Flow;

    pub trait IntoFlow<E> {
        fn into_flow(self) -> Result<Flow, E>;
    }

    impl<E> IntoFlow<E> for () {
        fn into_flow(self) -> Result<Flow, E> {
            Ok(Flow::Continue)
        }
    }

    impl<E> IntoFlow<E> for Flow {
        fn into_flow(self) -> Result<Flow, E> {
            Ok(self)
        }
    }

    impl<E, T: IntoFlow<E>> IntoFlow<E> for Result<T, E> {
        fn into_flow(self) -> Result<Flow, E> {
            self?.into_flow()
        }
    }
}

type OnTag<'c, S, E> = Box<dyn FnMut(&mut S, Tag<'_>) -> Result<Flow, E> + 'c>;
type OnText<'c, S, E> = Box<dyn FnMut(&mut S, &str) -> Result<Flow, E> + 'c>;
type OnElement<'c, S, E> = Box<dyn FnMut(&mut S, Node<'_>) -> Result<Flow, E> + 'c>;
type OnDiagnostic<'c, S, E> =
    Box<dyn FnMut(&mut S, &Diagnostic, Option<Position>) -> Result<Flow, E> + 'c>;

/// Callbacks, each with the name that it waits for.
type Named<F> = Vec<(String, F)>;

/// A [`Handler`] that calls back by element name, and lends each callback the state `S`.
///
/// A name matches with or without its namespace prefix, and letter case matters only in XML.
/// Callbacks of one sort run in the order in which they were added.
///
/// ```
/// use pleach::stream::Callbacks;
/// use pleach::{Dtd, Parser};
///
/// let mut outline = Callbacks::new(String::new())
///     .on("ul", |outline, _| outline.push('['))
///     .on_text("b", |outline, text| outline.push_str(text))
///     .on_end("ul", |outline, _| outline.push(']'));
/// let page = "<ul><li><b>Tea</b><ul><li><b>Assam</b></ul></ul>";
/// Parser::new(&Dtd::html()).stream(page.as_bytes())?.drive(&mut outline)?;
/// assert_eq!(outline.into_state(), "[Tea[Assam]]");
/// # Ok::<(), pleach::Error>(())
/// ```
#[must_use]
pub struct Callbacks<'c, S, E = Error> {
    state: S,
    starts: Named<OnTag<'c, S, E>>,
    ends: Named<OnTag<'c, S, E>>,
    texts: Named<OnText<'c, S, E>>,
    elements: Named<OnElement<'c, S, E>>,
    diagnostics: Vec<OnDiagnostic<'c, S, E>>,
    /// The text of the open elements that have a callback for it, and where each one's starts.
    text: String,
    text_starts: Vec<usize>,
    most_text: u64,
    syntax: Syntax,
    /// Whether a callback asked to stop at the start of an element that is still being taken.
    owes_stop: bool,
}

impl<S> Callbacks<'_, S> {
    /// No callbacks yet. Those that fail do so with an [`Error`].
    pub fn new(state: S) -> Self {
        Callbacks::with_error(state)
    }
}

impl<'c, S, E> Callbacks<'c, S, E> {
    /// As [`Callbacks::new`], for callbacks that fail with an error of their own.
    pub fn with_error(state: S) -> Self {
        Callbacks {
            state,
            starts: Vec::new(),
            ends: Vec::new(),
            texts: Vec::new(),
            elements: Vec::new(),
            diagnostics: Vec::new(),
            text: String::new(),
            text_starts: Vec::new(),
            most_text: 0,
            syntax: Syntax::Html,
            owes_stop: false,
        }
    }

    /// Calls back at the start of each element of this name.
    pub fn on<O: Outcome<E>>(
        mut self,
        name: &str,
        mut callback: impl FnMut(&mut S, Tag<'_>) -> O + 'c,
    ) -> Self {
        self.starts.push((name.into(), Box::new(move |s, tag| callback(s, tag).into_flow())));
        self
    }

    /// Calls back at the end of each element of this name, with all the text inside it. That is
    /// held to [`Limit::Token`].
    ///
    /// If an entity that was not read is missing from the text, reading ends with an error of the
    /// kind [`ErrorKind::Data`](crate::ErrorKind::Data).
    pub fn on_text<O: Outcome<E>>(
        mut self,
        name: &str,
        mut callback: impl FnMut(&mut S, &str) -> O + 'c,
    ) -> Self {
        self.texts.push((name.into(), Box::new(move |s, text| callback(s, text).into_flow())));
        self
    }

    /// Calls back at the end of each element of this name, after [`Callbacks::on_text`].
    pub fn on_end<O: Outcome<E>>(
        mut self,
        name: &str,
        mut callback: impl FnMut(&mut S, Tag<'_>) -> O + 'c,
    ) -> Self {
        self.ends.push((name.into(), Box::new(move |s, tag| callback(s, tag).into_flow())));
        self
    }

    /// Calls back with each element of this name as a tree, after [`Callbacks::on_end`].
    ///
    /// One that is inside another is built for each, and those nodes count toward [`Limit::Nodes`].
    /// If [`Callbacks::on`] asks to stop at its start, reading stops after the next such tree.
    pub fn on_element<O: Outcome<E>>(
        mut self,
        name: &str,
        mut callback: impl FnMut(&mut S, Node<'_>) -> O + 'c,
    ) -> Self {
        self.elements.push((name.into(), Box::new(move |s, node| callback(s, node).into_flow())));
        self
    }

    /// Calls back with each repair or fault, and the line and column at which it starts.
    pub fn on_diagnostic<O: Outcome<E>>(
        mut self,
        mut callback: impl FnMut(&mut S, &Diagnostic, Option<Position>) -> O + 'c,
    ) -> Self {
        self.diagnostics.push(Box::new(move |s, fault, at| callback(s, fault, at).into_flow()));
        self
    }

    /// The state, as the callbacks have left it.
    pub fn state_mut(&mut self) -> &mut S {
        &mut self.state
    }

    /// Drops the callbacks, and gives the state back.
    pub fn into_state(self) -> S {
        self.state
    }
}

fn is_named(tag: Tag<'_>, wanted: &str) -> bool {
    if tag.store.names().table().folds_case() {
        tag.name().eq_ignore_ascii_case(wanted)
    } else {
        tag.name() == wanted || tag.local_name() == wanted
    }
}

fn awaits<F>(callbacks: &Named<F>, tag: Tag<'_>) -> bool {
    callbacks.iter().any(|(name, _)| is_named(tag, name))
}

/// Calls all that wait for the tag, and says whether any of them wants to stop.
fn call_each<F, E>(
    callbacks: &mut Named<F>,
    tag: Tag<'_>,
    mut call: impl FnMut(&mut F) -> Result<Flow, E>,
) -> Result<bool, E> {
    let mut waiting = callbacks.iter_mut().filter(|(name, _)| is_named(tag, name));
    waiting.try_fold(false, |stops, (_, callback)| Ok(stops | (call(callback)? == Flow::Stop)))
}

fn stop_if(stops: bool) -> Flow {
    if stops { Flow::Stop } else { Flow::Continue }
}

impl<S, E: From<Error>> Handler<E> for Callbacks<'_, S, E> {
    fn start(&mut self, tag: Tag<'_>) -> Result<Flow, E> {
        if awaits(&self.texts, tag) {
            self.text_starts.push(self.text.len());
            self.most_text = tag.store.limits().get(Limit::Token);
            self.syntax = tag.store.names().table().syntax;
        }
        let stops = call_each(&mut self.starts, tag, |callback| callback(&mut self.state, tag))?;
        if !awaits(&self.elements, tag) {
            return Ok(stop_if(stops));
        }
        self.owes_stop |= stops;
        Ok(Flow::Take)
    }

    fn text(&mut self, text: Text<'_>) -> Result<Flow, E> {
        if !self.text_starts.is_empty() {
            if (self.text.len() + text.as_str().len()) as u64 > self.most_text {
                return Err(Error::limit(Limit::Token, self.most_text).into());
            }
            self.text.push_str(text.as_str());
        }
        Ok(Flow::Continue)
    }

    fn end(&mut self, tag: Tag<'_>) -> Result<Flow, E> {
        let mut stops = false;
        if let Some(start) = self.text_starts.pop_if(|_| awaits(&self.texts, tag)) {
            let text = &self.text[start..];
            stops = call_each(&mut self.texts, tag, |callback| callback(&mut self.state, text))?;
            if self.text_starts.is_empty() {
                self.text.clear();
            }
        }
        stops |= call_each(&mut self.ends, tag, |callback| callback(&mut self.state, tag))?;
        Ok(stop_if(stops))
    }

    fn diagnostic(&mut self, fault: &Diagnostic, at: Option<Position>) -> Result<Flow, E> {
        if !self.text_starts.is_empty()
            && let Some(error) = missing_text(fault, at, self.syntax)
        {
            return Err(error.into());
        }
        let mut flows = self.diagnostics.iter_mut().map(|each| each(&mut self.state, fault, at));
        flows.try_fold(false, |stops, flow| Ok(stops | (flow? == Flow::Stop))).map(stop_if)
    }

    fn element(&mut self, element: Document) -> Result<Flow, E> {
        let node = element.root_element();
        let Some((node, tag)) = node.and_then(|node| Some((node, node.tag()?))) else {
            return Ok(Flow::Continue);
        };
        let stops = call_each(&mut self.elements, tag, |each| each(&mut self.state, node))?;
        Ok(stop_if(stops | std::mem::take(&mut self.owes_stop)))
    }
}

impl<S: fmt::Debug, E> fmt::Debug for Callbacks<'_, S, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Callbacks").field("state", &self.state).finish_non_exhaustive()
    }
}
