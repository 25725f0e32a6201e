//! The open web: searching it, and reading its pages.

mod policy;
mod proxy;
mod read;
mod render;
mod search;

use std::path::PathBuf;

pub use policy::AllowedDomains;
pub use read::read;
pub use render::find_chromium;
pub use search::{SearchProvider, TAVILY_URL, WebResult};

/// What the operator has set up.
#[derive(Clone)]
pub struct Web {
    /// For `web_search`.
    pub search: Option<SearchProvider>,
    /// Tavily's address, for custom tools that have their own key.
    pub tavily: url::Url,
    pub chromium: Option<PathBuf>,
}

impl Default for Web {
    fn default() -> Self {
        Self { search: None, tavily: TAVILY_URL.parse().expect("it is an address"), chromium: None }
    }
}
