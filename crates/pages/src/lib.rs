//! The shop's own pages: reading them, and finding them again.

pub mod address;
pub mod crawl;
mod decoding;
mod extract;
mod index;

mod library;
mod passages;
pub mod words;

pub use aisle_api::pages::Page;
pub use decoding::read_text;
pub use extract::{ExtractedPage, MAX_HTML_BYTES, extract, read};
pub use index::{Group, IndexedPage, Wanted};
pub use library::{PageBodies, PageLibrary};

/// "pt" for "pt-BR" or "pt_BR", and empty for what is no language tag.
pub fn language_of(tag: &str) -> String {
    let language = tag.trim().split(['-', '_', ',']).next().unwrap_or_default().to_ascii_lowercase();
    let is_code = (2..=3).contains(&language.len()) && language.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_code { language } else { String::new() }
}
