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

/// The theme tokens that go in the loader, since the launcher is drawn before the config is fetched.
const LAUNCHER_TOKENS: [&str; 3] = ["accent", "on-accent", "color-scheme"];
/// Asks Cloudflare's Rocket Loader, WP Rocket, Autoptimize and LiteSpeed Cache to leave the script alone. Cloudflare's
/// must stand before `src`.
const OPTIMISER_OPT_OUTS: &str =
    r#"data-cfasync="false" nowprocket data-no-minify="1" data-noptimize="1" data-no-optimize="1" data-no-defer="1""#;

/// The tag and addresses for the Install page. `origin` is this server's.
pub async fn describe(app: &App, store: &Store, origin: &str) -> Result<Install> {
    let (endpoint, config) = addresses(store.site_id(), origin);
    Ok(Install {
        tag: tag(store.site_id(), origin),
        endpoint,
        config,
        built_in_origins: built_in_origins(app, store, origin).await?,
        is_public: app.options().public_url.is_some(),
    })
}

/// What a site's public routes are under.
pub fn base(site: &str, origin: &str) -> String {
    if site == FIRST_SITE { format!("{origin}/api") } else { format!("{origin}/api/sites/{site}") }
}

fn addresses(site: &str, origin: &str) -> (String, String) {
    let base = base(site, origin);
    (format!("{base}/chat"), format!("{base}/widget.json"))
}

/// The tag to paste. It holds no setting, so it never goes out of date.
pub fn tag(site: &str, origin: &str) -> String {
    let script = format!("{}/aisle.js", base(site, origin));
    format!(r#"<script async {OPTIMISER_OPT_OUTS} src="{}"></script>"#, encode_double_quoted_attribute(&script))
}

/// The tag for a page that this server writes. It has relative addresses, the current look, and then `more`.
pub fn own_page_tag(site: &str, look: &Look, more: &[(&str, String)]) -> String {
    let attribute = |(name, value): &(&str, String)| {
        format!(" {}{name}=\"{}\"", if *name == "src" { "" } else { "data-" }, encode_double_quoted_attribute(value))
    };
    let attributes = attributes(site, "", look);
    let html: String = attributes.iter().chain(more).filter(|(_, value)| !value.is_empty()).map(attribute).collect();
    format!("<script async{html}></script>")
}

/// The plain loader's address as `src`, and the element's attributes that are needed before or without the config.
pub fn attributes(site: &str, origin: &str, look: &Look) -> Vec<(&'static str, String)> {
    let (endpoint, config) = addresses(site, origin);
    let tokens = look.tokens().into_iter().filter(|(name, _)| LAUNCHER_TOKENS.contains(name));
    let style: String = tokens.map(|(name, value)| format!("--aisle-{name}:{value};")).collect();
    let launcher = match look.launcher {
        Launcher::Right => "",
        Launcher::Left => "left",
        Launcher::None => "none",
    };
    let attributes = [
        ("src", format!("{origin}/aisle.js")),
        ("endpoint", endpoint),
        ("history", "last".to_owned()),
        ("config", config),
        ("launcher", launcher.to_owned()),
        ("fallback-url", look.fallback_url.clone()),
        ("style", style),
    ];
    attributes.into_iter().filter(|(_, value)| !value.is_empty()).collect()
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
        // Relative to the config's own address.
        ("starters-url", json!(if look.page_signal { "starters" } else { "" })),
        ("uploads", json!(version.capabilities.contains(&Capability::FileUpload))),
        ("dictation", json!(version.capabilities.contains(&Capability::Dictation))),
        ("ratings", json!(if look.hides_ratings { "false" } else { "" })),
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
