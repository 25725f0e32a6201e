//! Headers that are meant for one site, and that no redirect or link may carry to another.

use anyhow::Result;
use reqwest::header::{HeaderMap, HeaderValue};
use url::Url;

#[derive(Clone)]
pub struct SiteHeaders {
    site: Url,
    headers: HeaderMap,
}

impl SiteHeaders {
    /// The names are in lower case.
    pub fn new<'a>(site: Url, pairs: impl IntoIterator<Item = (&'static str, &'a str)>) -> Result<Self> {
        let mut headers = HeaderMap::new();
        for (name, value) in pairs {
            let mut value = HeaderValue::from_str(value)?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        Ok(Self { site, headers })
    }

    /// A host is the same site with and without "www.".
    pub(crate) fn for_address(&self, url: &Url) -> Option<HeaderMap> {
        fn site(url: &Url) -> (&str, Option<&str>, Option<u16>) {
            (url.scheme(), url.host_str().map(|host| host.strip_prefix("www.").unwrap_or(host)), url.port())
        }
        (site(url) == site(&self.site)).then(|| self.headers.clone())
    }
}
