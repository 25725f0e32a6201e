//! One search for products and pages, by words and by meaning.
//!
//! An [`Index`] holds the documents' words. A [`Query`] is read against it, [`rank`] scores every document that has a
//! word of the query or is near it in meaning, and `judge` says how well each one fits, or that none does.

mod builder;
mod codes;
mod denial;
mod index;
mod judge;
mod matches;
mod meaning;
mod names;
mod options;
mod query;
mod rank;
mod reader;
mod spelling;
mod synonyms;
mod translation;
mod vocabulary;

pub use builder::{Builder, Document};
pub use codes::normal_code;
pub use index::Index;
pub use judge::{Fit, Ranking, rank};
pub use matches::Place;
pub use meaning::Meaning;
pub use query::{Correction, Query, Reading};
pub use rank::{Ranked, candidates};
pub use synonyms::Synonyms;
pub use translation::translate;
