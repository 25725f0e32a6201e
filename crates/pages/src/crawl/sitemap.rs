//! Reads one sitemap, in any form that sitemaps.org allows.

use std::io::Read;

use aisle_outbound::read_body;
use anyhow::{Result, ensure};
use flate2::read::GzDecoder;
use quick_xml::{Reader, events::Event};
use tokio::task::spawn_blocking;
use url::Url;

use super::fetch::{Fetcher, is_temporary_failure};
use crate::address::Base;

/// The protocol's own limit, unpacked.
const MAX_BYTES: usize = 50 * 1024 * 1024;

#[derive(Default)]
pub struct Sitemap {
    /// Whether its addresses are other sitemaps.
    pub is_index: bool,
    pub addresses: Vec<Url>,
}

/// Reads a sitemap. A missing one counts as empty.
pub(super) async fn read(fetcher: &Fetcher, url: &Url) -> Result<Sitemap> {
    let response = fetcher.follow(url).await?;
    ensure!(!is_temporary_failure(response.status()), "{}", response.status());
    if !response.status().is_success() {
        return Ok(Sitemap::default());
    }
    let (bytes, url) = (read_body(response, MAX_BYTES).await?, url.clone());
    spawn_blocking(move || Ok(parse(&String::from_utf8_lossy(&unpack(bytes)?), &url))).await?
}

fn unpack(bytes: Vec<u8>) -> Result<Vec<u8>> {
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let mut unpacked = Vec::new();
    GzDecoder::new(&bytes[..]).take(MAX_BYTES as u64 + 1).read_to_end(&mut unpacked)?;
    ensure!(unpacked.len() <= MAX_BYTES, "it is larger than 50 MB");
    Ok(unpacked)
}

pub fn parse(text: &str, url: &Url) -> Sitemap {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if !text.starts_with('<') {
        return Sitemap { is_index: false, addresses: text.lines().flat_map(str::parse).collect() };
    }
    let (mut reader, mut sitemap, mut base) = (Reader::from_str(text), Sitemap::default(), Base::new(url));
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) if tag.name().as_ref() == "sitemapindex" => sitemap.is_index = true,
            Ok(Event::Start(tag)) if tag.name().as_ref() == "loc" => {
                let Ok(written) = reader.read_text(tag.name()) else { return sitemap };
                let literal = written.trim().strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
                let address = literal.map_or_else(|| html_escape::decode_html_entities(written.trim()), Into::into);
                sitemap.addresses.extend(base.join(&address));
            }
            Ok(Event::Eof) | Err(_) => return sitemap,
            Ok(_) => {}
        }
    }
}
