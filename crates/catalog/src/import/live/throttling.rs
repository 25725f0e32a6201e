//! An import that Shopify has throttled, and what it needs to carry on later.

use std::{fmt, time::Duration};

use serde::{Deserialize, Serialize};

/// The pages of a Shopify shop's list that have been read.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct PagesRead {
    /// The list's address. Empty if the shop was throttled before that and its currency were known.
    pub list: String,
    pub currency: Option<String>,
    pub products: usize,
    /// Each reply as it came.
    #[serde(skip)]
    pub pages: Vec<String>,
}

pub struct Throttled {
    pub read: PagesRead,
    /// How long the shop asked to be left alone.
    pub wait: Option<Duration>,
}

impl std::error::Error for Throttled {}

impl fmt::Display for Throttled {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "the shop answers 429 Too Many Requests after {} products. The import carries on from page {} when it is \
             run again, which a running server does by itself. On Shopify, a crawler signature raises the limit",
            self.read.products,
            self.read.pages.len() + 1
        )
    }
}

impl fmt::Debug for Throttled {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
