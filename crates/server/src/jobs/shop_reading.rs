//! Reads a source with what the site has stored for it, and stores what the next reading needs.

use std::time::Duration;

use aisle_api::catalog_files::FileChoices;
use aisle_catalog::import::{FileImport, FileReader, Import, Remote, ShopAccess, Throttled};
use aisle_common::clock::{HOUR, millis, now};
use aisle_outbound::Guard;
use aisle_store::{PausedImport, Store};
use aisle_tools::custom::secrets::SecretKey;
use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::crawler_signature;

const SHORTEST_PAUSE: Duration = Duration::from_secs(2 * 60);
/// Pages older than this have prices too stale to serve.
const MAX_PAUSED_HOURS: u32 = 6;

/// How an import was asked for, so that it can carry on in the same way.
#[derive(Clone, Copy, Default)]
pub struct Request {
    pub is_accepted: bool,
    pub is_refresh: bool,
}

/// With the choices that were saved for the site's files. `shop_url` may be empty.
pub async fn file_reader(store: &Store, given: FileChoices, shop_url: &str) -> Result<FileReader> {
    let site_address = store.site().await?.map(|site| site.address).unwrap_or_default();
    let shop_url = if shop_url.is_empty() { site_address } else { shop_url.to_owned() };
    Ok(FileReader { given, saved: store.records().await?, shop_url, asks_about_tax: false })
}

/// Saves the choices that a source was read with. It takes the place of any import that was paused.
pub async fn remember(store: &Store, FileImport { import, choices }: FileImport) -> Result<Import> {
    if let Some(choices) = choices {
        store.save_file_choices(&choices).await?;
    }
    store.forget_paused_import().await?;
    Ok(import)
}

pub async fn read(
    store: &Store,
    key: &SecretKey,
    guard: &Guard,
    remote: &Remote,
    (given, request): (FileChoices, Request),
    progress: &ProgressBar,
) -> Result<Import> {
    let paused =
        store.take_paused_import(remote.address.as_str()).await?.filter(|paused| !is_stale(paused.began_at, now()));
    let began_at = paused.as_ref().map_or_else(now, |paused| paused.began_at);
    let generation = store.catalog_generation().await?;
    let access = ShopAccess {
        headers: crawler_signature::headers(store, key).await?,
        files: file_reader(store, given, &remote.shop_url).await?,
        earlier: paused.map(|paused| paused.read).unwrap_or_default(),
    };
    match remote.read_with(guard, progress, access).await {
        Ok(read) => remember(store, read).await,
        Err(error) => pause(store, remote, request, (generation, began_at), error).await,
    }
}

/// Always fails, after storing the pages of an import that was throttled.
pub async fn pause(
    store: &Store,
    remote: &Remote,
    Request { is_accepted, is_refresh }: Request,
    (generation, began_at): (i64, i64),
    error: anyhow::Error,
) -> Result<Import> {
    let Some(Throttled { read, wait }) = error.downcast_ref() else { return Err(error) };
    let resumes_at = now() + millis(wait.unwrap_or_default().clamp(SHORTEST_PAUSE, HOUR * 24));
    if is_stale(began_at, resumes_at) {
        bail!(
            "the shop answers 429 Too Many Requests for longer than the {MAX_PAUSED_HOURS} hours that an import may \
             take. On Shopify, enter a crawler signature, or import the CSV export"
        );
    }
    let paused = PausedImport {
        address: remote.address.to_string(),
        currency: remote.currency.clone(),
        shop_url: remote.shop_url.clone(),
        is_operators: remote.is_operators,
        read: read.clone(),
        is_accepted,
        is_refresh,
        generation,
        began_at,
        resumes_at,
    };
    store.pause_import(paused).await?;
    Err(error)
}

fn is_stale(began_at: i64, time: i64) -> bool {
    time > began_at + millis(HOUR * MAX_PAUSED_HOURS)
}
