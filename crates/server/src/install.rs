//! What puts a site's chat on a page: the script tag, the config that it names, and the origins that may use it.

use aisle_api::{
    agents::{Capability, VersionSpec},
    install::{Install, Launcher, Look, Origins},
    sites::FIRST_SITE,
};
use aisle_store::Store;
use anyhow::Result;
use html_escape::encode_double_quoted_attribute;
use serde_json::{Map, Value, json};
use url::{Host, Url};

use crate::app::App;

/// The theme tokens that go on the script tag, since the launcher is drawn before the config is fetched.
const LAUNCHER_TOKENS: [&str; 3] = ["accent", "on-accent", "color-scheme"];

/// The tag and addresses for the Install page. `origin` is this server's.
pub async fn describe(app: &App, store: &Store, origin: &str) -> Result<Install> {
    let (endpoint, config) = addresses(store.site_id(), origin);
    Ok(Install {
        tag: tag(store.site_id(), origin, &store.setting().await?, &[]),
        endpoint,
        config,
        built_in_origins: built_in_origins(app, store, origin).await?,
        is_public: app.options().public_url.is_some(),
    })
}

fn addresses(site: &str, origin: &str) -> (String, String) {
    let base = if site == FIRST_SITE { format!("{origin}/api") } else { format!("{origin}/api/sites/{site}") };
    (format!("{base}/chat"), format!("{base}/widget.json"))
}

/// The script tag. Its attributes are only the settings needed before or without the config, followed by `more`.
pub fn tag(site: &str, origin: &str, look: &Look, more: &[(&str, &str)]) -> String {
    let (script, (endpoint, config)) = (format!("{origin}/aisle.js"), addresses(site, origin));
    let tokens = look.tokens().into_iter().filter(|(name, _)| LAUNCHER_TOKENS.contains(name));
    let style: String = tokens.map(|(name, value)| format!("--aisle-{name}:{value};")).collect();
    let launcher = match look.launcher {
        Launcher::Right => "",
        Launcher::Left => "left",
        Launcher::None => "none",
    };
    let attributes = [
        ("src", script.as_str()),
        ("data-endpoint", &endpoint),
        ("data-history", "last"),
        ("data-config", &config),
        ("data-launcher", launcher),
        ("data-fallback-url", &look.fallback_url),
        ("data-style", &style),
    ];
    let given = attributes.iter().chain(more).filter(|(_, value)| !value.is_empty());
    let html: String =
        given.map(|(name, value)| format!(" {name}=\"{}\"", encode_double_quoted_attribute(value))).collect();
    format!("<script async{html}></script>")
}

/// The widget's `config`.
pub fn config(look: &Look, version: &VersionSpec) -> Value {
    let tokens: Map<_, _> = look.tokens().into_iter().map(|(name, value)| (name.to_owned(), json!(value))).collect();
    let settings = [
        ("heading", json!(look.heading)),
        ("greeting", json!(look.greeting)),
        ("starters", json!(look.starters)),
        ("privacy-url", json!(look.privacy_url)),
        ("fallback-url", json!(look.fallback_url)),
        ("page-signal", json!(look.page_signal)),
        ("uploads", json!(version.capabilities.contains(&Capability::FileUpload))),
        ("dictation", json!(version.capabilities.contains(&Capability::Dictation))),
        ("tokens", json!(tokens)),
    ];
    let unset = [json!(""), json!(false), json!([]), json!({})];
    settings.into_iter().filter(|(_, value)| !unset.contains(value)).collect()
}

/// Whether a page of `page`, an `Origin` header, may use the site's chat.
pub async fn allows(app: &App, store: &Store, own_origin: &str, page: &str) -> Result<bool> {
    if page == own_origin || (app.options().public_url.is_none() && is_loopback(page)) {
        return Ok(true);
    }
    let fits = |pattern: &String| match pattern.split_once('*') {
        Some((before, after)) => page.strip_prefix(before).is_some_and(|rest| rest.ends_with(after)),
        None => pattern == page,
    };
    Ok(built_in_origins(app, store, own_origin).await?.iter().any(fits)
        || store.setting::<Origins>().await?.allowed.iter().any(fits))
}

async fn built_in_origins(app: &App, store: &Store, own_origin: &str) -> Result<Vec<String>> {
    let mut origins = vec![own_origin.to_owned()];
    let address = store.site().await?.and_then(|site| Url::parse(&site.address).ok());
    // Ignore a site address with `*` in its host, so that it cannot act as a wildcard pattern.
    if let Some(address) = address.filter(|address| !address.authority().contains('*')) {
        let origin = address.origin().ascii_serialization();
        let twin = if origin.contains("://www.") {
            origin.replace("://www.", "://")
        } else {
            origin.replace("://", "://www.")
        };
        origins.push(origin);
        origins.extend(address.domain().map(|_| twin));
    }
    origins.extend_from_slice(&app.options().allowed_origins);
    Ok(origins)
}

fn is_loopback(origin: &str) -> bool {
    Url::parse(origin).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    })
}
