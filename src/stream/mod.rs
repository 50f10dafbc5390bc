//! Documents of any size as events, in memory bounded by their depth and their largest token.
//!
//! There are three ways in, each built on the last:
//!
//! - [`Reader`] gives one [`Event`] at a time.
//! - A [`Handler`] has a method for each sort of event, and writes only those that it needs.
//! - [`Callbacks`] is a handler that calls back by element name.
//!
//! ```
//! use pleach::stream::Callbacks;
//! use pleach::{Dtd, Parser};
//!
//! let page = "<table><tr><td>Assam<td>4.50<tr><td>Sencha<td>6.00</table>";
//! let mut cells = Callbacks::new(Vec::new()).on_text("td", |cells, text| {
//!     cells.push(text.to_owned());
//! });
//! Parser::new(&Dtd::html()).stream(page.as_bytes())?.drive(&mut cells)?;
//! assert_eq!(cells.into_state(), ["Assam", "4.50", "Sencha", "6.00"]);
//! # Ok::<(), pleach::Error>(())
//! ```

mod balance;
mod callbacks;
mod drive;
mod event;
mod handler;
mod prefixes;
mod queue;
mod reader;
mod recording;
mod replay;
pub(crate) mod taking;
pub(crate) mod tokenizer;

pub use self::callbacks::{Callbacks, Outcome};
pub use self::event::Event;
pub use self::handler::{Flow, Handler};
pub use self::reader::Reader;
