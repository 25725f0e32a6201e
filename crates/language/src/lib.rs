//! Words and meaning in any language. Catalog search, page search and the built-in assistant all read text through it.

pub mod classifier;
mod detection;
pub mod gist;
mod languages;
pub mod lexicon;
pub mod model;
pub mod search;
pub mod text;
pub mod tokens;
mod units;

pub use detection::unexpected_language;
pub use languages::Languages;
