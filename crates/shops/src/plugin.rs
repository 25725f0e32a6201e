//! The WordPress plugin: its download, and what it tells the server. Its source is in `wordpress/aisle-chat`.

use std::io::Write;

use aisle_api::{Problem, shops::WordPress};
use aisle_common::clock::now;
use aisle_outbound::parse_address;
use aisle_store::{Record, Store};
use anyhow::Result;
use rawzip::{ZipArchiveWriter, time::UtcDateTime};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::Connection;

pub const NAME: &str = "aisle-chat";
const VERSION: &str = env!("CARGO_PKG_VERSION");

macro_rules! files {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../wordpress/aisle-chat/", $path)))),*] };
}

const FILES: &[(&str, &str)] = &files!(
    "aisle-chat.php",
    "includes/connection.php",
    "includes/order-reports.php",
    "includes/order-status.php",
    "includes/outbox.php",
    "includes/server.php",
    "includes/storefront.php",
    "storefront.js",
    "uninstall.php"
);

/// What makes a download one site's own.
pub struct Download<'a> {
    /// The address that the site's public routes are under.
    pub api: &'a str,
    pub dashboard: &'a str,
    pub key: &'a str,
    pub tag: &'a str,
}

impl Download<'_> {
    pub fn zip(&self) -> Result<Vec<u8>> {
        let versioned = |text: &str| text.replace("Version: 0.0.0", &format!("Version: {VERSION}"));
        let files = FILES.iter().map(|(path, text)| (*path, versioned(text)));
        let mut bytes = Vec::new();
        let mut archive = ZipArchiveWriter::new(&mut bytes);
        for (path, text) in files.chain([("site.php", self.site_file())]) {
            let path = format!("{NAME}/{path}");
            let file = archive.new_file(path.as_str()).last_modified(UtcDateTime::from_unix(now() / 1000));
            let (mut entry, config) = file.unix_permissions(0o644).start()?;
            let mut writer = config.wrap(&mut entry);
            writer.write_all(text.as_bytes())?;
            let (_, descriptor) = writer.finish()?;
            entry.finish(descriptor)?;
        }
        archive.finish()?;
        Ok(bytes)
    }

    /// PHP, so that a web server never shows the key.
    fn site_file(&self) -> String {
        let Self { api, dashboard, key, tag } = *self;
        let values = [("api", api), ("dashboard", dashboard), ("key", key), ("tag", tag), ("version", VERSION)];
        let line = |(name, value): (&str, &str)| {
            format!("    '{name}' => '{}',\n", value.replace('\\', r"\\").replace('\'', r"\'"))
        };
        format!("<?php\n\n// Written for one site. Keep the key secret.\n\nreturn [\n{}];\n", values.map(line).concat())
    }
}

#[derive(Deserialize)]
pub struct Announcement {
    pub event: Event,
    home: String,
    version: String,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Connected,
    Disconnected,
    ProductsChanged,
}

/// When the shop last said that a product had changed.
#[derive(Serialize, Deserialize)]
pub struct ProductChange {
    pub at: i64,
}

impl Record for ProductChange {
    const KIND: &str = "product change";
}

impl Announcement {
    pub fn home(&self) -> Result<Url, Problem> {
        let home = parse_address(&format!("{}/", self.home.trim_end_matches('/')));
        home.map_err(|why| Problem::new("address", format!("{why}.")).at("home"))
    }

    /// Stores what the plugin has said. A copy of the shop has the same key, and is refused by its address.
    pub async fn take(&self, home: &Url, store: &Store) -> Result<Result<(), Problem>> {
        let known = Connection::wordpress(store).await?.map(|shop| shop.home);
        let is_known = known.as_deref().is_some_and(|known| place(known) == place(home.as_str()));
        if !is_known {
            let address = store.site().await?.map(|site| site.address).unwrap_or_default();
            if self.event != Event::Connected || !may_connect(home.as_str(), &address, known.is_some()) {
                let shop = known.unwrap_or(address);
                let why = format!(
                    "This copy of the plugin belongs to {shop}. If that shop is now at {home}, \
                     change its address under Settings in Aisle's dashboard."
                );
                return Ok(Err(Problem::new("other-shop", why)));
            }
        }
        match self.event {
            Event::Connected => {
                let shop = WordPress { home: home.to_string(), version: self.version.clone(), connected_at: now() };
                Connection::WordPress(shop).save(store).await?;
                store.suggest_address(home.as_str().trim_end_matches('/')).await?;
            }
            Event::Disconnected => _ = store.delete_record::<Connection>(Connection::WORDPRESS).await?,
            Event::ProductsChanged => store.put_record("", &ProductChange { at: now() }).await?,
        }
        Ok(Ok(()))
    }
}

/// This form works under every permalink setting.
pub fn rest_address(home: &Url, route: &str) -> Url {
    let mut address = home.clone();
    address.set_query(Some(&format!("rest_route=/{route}")));
    address
}

/// An address without its scheme and "www.", and with a slash at the end.
fn place(address: &str) -> String {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest).to_lowercase();
    format!("{}/", rest.trim_start_matches("www.").trim_end_matches('/'))
}

/// Whether a shop that is not the connected one may become it. `address` is the site's.
fn may_connect(home: &str, address: &str, has_other_shop: bool) -> bool {
    let host = |address: &str| place(address).split('/').next().map(str::to_owned);
    place(address) == place(home) || (!has_other_shop && (address.is_empty() || host(address) == host(home)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_of_the_shop_connects_only_once_the_site_has_its_address() {
        for (home, address, has_other_shop, expected) in [
            ("https://shop.example/", "", false, true),
            ("https://www.shop.example/store/", "http://shop.example", false, true),
            ("https://staging.shop.example/", "https://shop.example", false, false),
            ("https://shop.example/staging/", "https://shop.example", true, false),
            ("https://staging.example/", "", true, false),
            ("https://moved.example/", "https://moved.example", true, true),
        ] {
            assert_eq!(may_connect(home, address, has_other_shop), expected, "{home} for {address}");
        }
    }

    #[test]
    fn a_value_stays_text_in_the_php() {
        let file = Download { api: r"a\'; exit; '", dashboard: "", key: "", tag: "" }.site_file();
        assert!(file.contains(r"'api' => 'a\\\'; exit; \'',"), "{file}");
    }
}
