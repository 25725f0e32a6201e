//! The flags of the web tools.

use std::{env, path::PathBuf};

use aisle_tools::web::{SearchProvider, TAVILY_URL, Web, find_chromium};
use anyhow::{Context, Result};
use clap::Args;
use url::Url;

#[derive(Args)]
#[group(id = "web")]
pub struct Flags {
    /// A SearXNG instance for web search. Without one, TAVILY_API_KEY turns Tavily on
    #[arg(long, value_name = "URL", env = "SEARXNG_URL")]
    searxng_url: Option<Url>,
    /// A gateway to use in place of Tavily's API
    #[arg(long, value_name = "URL", env = "TAVILY_URL", default_value = TAVILY_URL)]
    tavily_url: Url,
    /// The Chromium that runs web pages' JavaScript [default: one on PATH]
    #[arg(long, value_name = "FILE", env = "AISLE_CHROMIUM")]
    chromium: Option<PathBuf>,
}

impl Flags {
    pub fn set_up(self) -> Result<Web> {
        let key = env::var("TAVILY_API_KEY").ok().filter(|key| !key.is_empty());
        let search = match self.searxng_url {
            Some(url) => Some(SearchProvider::searxng(&url)?),
            None => key.map(|key| SearchProvider::tavily(&self.tavily_url, &key)).transpose()?,
        };
        let find = |named: PathBuf| which::which(&named).with_context(|| format!("cannot run {}", named.display()));
        Ok(Web {
            search,
            tavily: self.tavily_url,
            chromium: self.chromium.map(find).transpose()?.or_else(find_chromium),
        })
    }
}
