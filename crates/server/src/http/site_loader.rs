//! A site's own copy of the loader, with its settings written in.
//!
//! Cache plugins move a script to the shop's address, and tag managers strip its attributes. This copy needs neither.

use std::{collections::BTreeMap, io::Write};

use aisle_common::token;
use anyhow::{Context, Result};
use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderValue},
    response::Response,
};
use tokio::{sync::Mutex, task::spawn_blocking};

use super::assets::{self, Asset, LOADER};
use crate::{install, site::Site};

/// Where the build leaves room for the settings.
const PRESET: &str = "{/*preset*/}";
/// As long as the config, so that a new look arrives whole.
const CACHE_CONTROL: &str = "public, max-age=60";
const BROTLI_QUALITY: u32 = 11;
const BROTLI_WINDOW_BITS: u32 = 16;

/// By site, the digest of the copy last compressed, and the result.
static COMPRESSED: Mutex<BTreeMap<String, (String, Bytes)>> = Mutex::const_new(BTreeMap::new());

pub async fn respond(site: &Site, origin: &str, request: &HeaderMap) -> Result<Response> {
    let Some(loader) = assets::loader() else { return Ok(assets::not_found(LOADER)) };
    let site_id = site.store().site_id();
    let attributes = install::attributes(site_id, origin, &site.store().setting().await?);
    let script = with_preset(&loader, &attributes)?;
    let (digest, is_brotli) = (token::hash(&script), assets::accepts_brotli(request));
    let data = if is_brotli { compressed(site_id, &digest, script).await? } else { script.into() };
    let digest = format!("{}{}", &digest[..16], if is_brotli { "-br" } else { "" });
    let mut response = Asset { path: LOADER, data, digest, is_brotli, cache_control: CACHE_CONTROL }.respond(request);
    response.headers_mut().insert("cross-origin-resource-policy", HeaderValue::from_static("cross-origin"));
    Ok(response)
}

fn with_preset(loader: &str, attributes: &[(&str, String)]) -> Result<String> {
    let (before, after) = loader.split_once(PRESET).context("aisle.js has no place for a site's settings")?;
    let preset = serde_json::to_string(&attributes.iter().cloned().collect::<BTreeMap<_, _>>())?;
    // Some plugins paste a script into the page, where `</script>` would end it.
    Ok([before, &preset.replace('<', "\\u003c"), after].concat())
}

async fn compressed(site_id: &str, digest: &str, script: String) -> Result<Bytes> {
    let mut known = COMPRESSED.lock().await;
    if let Some((_, data)) = known.get(site_id).filter(|(known_digest, _)| known_digest == digest) {
        return Ok(data.clone());
    }
    let compress = move || {
        let mut writer = brotli::CompressorWriter::new(Vec::new(), 4096, BROTLI_QUALITY, BROTLI_WINDOW_BITS);
        writer.write_all(script.as_bytes()).map(|()| Bytes::from(writer.into_inner()))
    };
    let data = spawn_blocking(compress).await??;
    known.insert(site_id.to_owned(), (digest.to_owned(), data.clone()));
    Ok(data)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_stays_text_in_the_script() {
        let script = with_preset("let a={/*preset*/};", &[("fallback-url", "/?\"</script>".to_owned())]).unwrap();
        assert_eq!(script, r#"let a={"fallback-url":"/?\"\u003c/script>"};"#);
    }
}
