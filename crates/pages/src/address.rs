//! Classifies addresses: which are the same page, which belong to a site, and which are not worth crawling.

use aisle_catalog::text::is_listed;
use percent_encoding::percent_decode_str;
use url::Url;

/// PostgreSQL cannot index a much longer key.
pub const MAX_ADDRESS_BYTES: usize = 2000;
const MAX_SEGMENTS: usize = 12;
const MAX_PARAMETERS: usize = 4;
const MAX_BASE_COPIES_BYTES: usize = 10_000_000;

/// Query parameters that only track a visit or select a variant, and so do not change which page it is.
const IGNORED_PARAMETERS: &str = "gclid gbraid wbraid gad_source fbclid msclkid ttclid yclid igshid srsltid ref mc_cid mc_eid \
                    variant variation_id color colour size selling_plan phpsessid jsessionid sid";
const IGNORED_PREFIXES: [&str; 5] = ["utm_", "_", "pr_", "attribute_", "option"];
const TRAP_SEGMENTS: &str = "cart checkout checkouts account my-account login logout signin sign-in register password \
                             wishlist search catalogsearch product_compare wp-admin wp-login.php wp-json cdn-cgi \
                             customer_authentication warenkorb kasse";
const TRAP_PARAMETERS: &str = "q s search query sort sort_by orderby order dir limit view add-to-cart add_to_wishlist \
                               remove_item action replytocom min_price max_price price currency";
const TRAP_PREFIXES: [&str; 3] = ["filter", "product_list_", "query_type_"];
const FILES: &str = "jpg jpeg png gif webp avif svg ico pdf zip gz mp3 mp4 webm css js json xml rss atom txt csv woff2";
const SCRIPTS: &str = "php asp aspx jsp cgi cfm pl do action";

/// The base for the relative addresses of one page or sitemap. Each resolved address copies it, so the total size is
/// limited.
pub struct Base<'a> {
    url: &'a Url,
    room: usize,
}

impl<'a> Base<'a> {
    pub fn new(url: &'a Url) -> Self {
        Self { url, room: MAX_BASE_COPIES_BYTES }
    }

    pub fn join(&mut self, address: &str) -> Option<Url> {
        Url::parse(address).ok().or_else(|| {
            self.room = self.room.checked_sub(self.url.as_str().len())?;
            self.url.join(address).ok()
        })
    }
}

/// Removes the fragment and any tracking or variant parameters, and sorts the other parameters.
pub fn clean(url: &Url) -> Url {
    let is_ignored = |pair: &str| {
        let name = pair.split('=').next().unwrap_or_default().to_ascii_lowercase();
        // Joomla routes by "option", while "option1" is a variant.
        let has_prefix = name != "option" && IGNORED_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        name.is_empty() || pair == "page=1" || has_prefix || is_listed(IGNORED_PARAMETERS, &name)
    };
    let mut pairs: Vec<_> = url.query().unwrap_or_default().split('&').filter(|pair| !is_ignored(pair)).collect();
    pairs.sort_unstable();
    let mut clean = url.clone();
    clean.set_fragment(None);
    clean.set_query(Some(pairs.join("&")).filter(|query| !query.is_empty()).as_deref());
    clean
}

/// A page's name within its site, the same however its address is spelled.
pub type PageKey = String;

pub fn key(url: &Url) -> PageKey {
    let url = clean(url);
    let mut segments: Vec<_> = url.path().split('/').filter(|segment| !segment.is_empty()).collect();
    // Shopify serves a product under each of its collections too.
    if let [.., "collections", _, "products", _] = segments[..] {
        segments.drain(segments.len() - 4..segments.len() - 2);
    }
    let query = url.query().map(|query| format!("?{}", query.replace('+', " "))).unwrap_or_default();
    let spelled = format!("/{}{query}", segments.join("/"));
    let decoded = percent_decode_str(&spelled).decode_utf8().ok().filter(|key| !key.contains(char::is_control));
    decoded.map_or_else(|| spelled.clone(), Into::into)
}

/// With or without "www.", by http or https.
pub fn is_same_site(a: &Url, b: &Url) -> bool {
    let site = |url: &Url| {
        let host = url.host_str().filter(|_| matches!(url.scheme(), "http" | "https"))?;
        Some((host.strip_prefix("www.").unwrap_or(host).to_owned(), url.port()))
    };
    site(a).is_some_and(|a| Some(a) == site(b))
}

/// The path that a crawl from `start` stays under. Empty for a whole site.
pub fn folder(start: &Url) -> &str {
    let path = start.path().trim_end_matches('/');
    path.rsplit_once('/').filter(|(_, name)| name.contains('.')).map_or(path, |(folder, _)| folder)
}

pub fn is_under(url: &Url, folder: &str) -> bool {
    url.path().strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn is_file(url: &Url) -> bool {
    ends_in(FILES, url)
}

/// Such as `/index.php`, whose query says which page it is.
pub fn is_script(url: &Url) -> bool {
    ends_in(SCRIPTS, url)
}

fn ends_in(endings: &str, url: &Url) -> bool {
    url.path().rsplit_once('.').is_some_and(|(_, ending)| is_listed(endings, &ending.to_ascii_lowercase()))
}

/// Whether a crawler should skip an address: it is personal (a cart, an account), performs an action, or is one of
/// endless views of a list.
pub fn is_trap(url: &Url) -> bool {
    let path = url.path().to_ascii_lowercase();
    let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    // Ignore segments after /products and the like, since a product may be called "cart".
    let mut leading = segments.iter().take_while(|segment| !is_listed("products product collections pages", segment));
    let repeats = |segment: &&str| segments.iter().filter(|other| *other == segment).count() > 2;
    let is_action = |(name, value): (std::borrow::Cow<str>, std::borrow::Cow<str>)| {
        let routes_there = name == "route" && value.split('/').any(|part| is_listed(TRAP_SEGMENTS, part));
        routes_there || is_listed(TRAP_PARAMETERS, &name) || TRAP_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
    };
    url.as_str().len() > MAX_ADDRESS_BYTES
        || segments.len() > MAX_SEGMENTS
        || segments.iter().any(repeats)
        || leading.any(|segment| is_listed(TRAP_SEGMENTS, segment))
        || url.query_pairs().count() > MAX_PARAMETERS
        || url.query_pairs().any(is_action)
}
