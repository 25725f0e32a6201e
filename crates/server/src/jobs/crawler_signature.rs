//! The Shopify crawler signature that imports and crawls send, and the warning before it lapses.

use aisle_api::{
    Problem,
    crawler_signature::{CrawlerSignature, SignatureStatus, WARNING_MILLIS},
    notices::NoticeKind,
};
use aisle_common::clock::{DAY, millis, now};
use aisle_outbound::{SiteHeaders, parse_address};
use aisle_pages::crawl::Source;
use aisle_store::{Record, Store};
use aisle_tools::custom::secrets::{SecretKey, Vault};
use anyhow::Result;
use serde::{Deserialize, Serialize};

const SECRET_NAME: &str = "shopify:crawler";
/// Shopify signs for the merchant. The quotes are part of the value.
const AGENT: &str = "\"https://shopify.com\"";
/// For a signature that does not name its end. Shopify allows three months.
const LONGEST_DAYS: u32 = 90;

/// What is known of the signature without the secret key.
#[derive(Serialize, Deserialize)]
struct Saved {
    status: SignatureStatus,
    /// How many of the two notices have been given, so that a dismissed one stays away.
    warnings: u8,
}

impl Record for Saved {
    const KIND: &str = "crawler signature";
}

pub async fn status(store: &Store) -> Result<Option<SignatureStatus>> {
    Ok(store.record::<Saved>("").await?.map(|saved| saved.status))
}

pub async fn save(
    store: &Store,
    key: &SecretKey,
    given: &CrawlerSignature,
) -> Result<Result<SignatureStatus, Problem>> {
    let address = match parse_address(&given.address) {
        Ok(address) => address.origin().ascii_serialization(),
        Err(why) => return Ok(Err(Problem::new("address", format!("{why}.")).at("address").quoting(&given.address))),
    };
    let at_latest = given.time("created").unwrap_or_else(now) + millis(DAY * LONGEST_DAYS);
    let status = SignatureStatus { address, expires_at: given.time("expires").unwrap_or(at_latest) };
    if status.expires_at <= now() {
        let why = "This signature has lapsed. Make a new one in Shopify.";
        return Ok(Err(Problem::new("signature-lapsed", why).at("signature_input")));
    }
    if let Err(problem) = Vault::open(key, store).await?.save(SECRET_NAME, &serde_json::to_string(given)?).await? {
        return Ok(Err(problem));
    }
    forget_status(store).await?;
    store.put_record("", &Saved { status: status.clone(), warnings: 0 }).await?;
    Ok(Ok(status))
}

pub async fn delete(store: &Store) -> Result<()> {
    forget_status(store).await?;
    store.delete_secret(SECRET_NAME).await.map(drop)
}

async fn forget_status(store: &Store) -> Result<()> {
    if let Some(SignatureStatus { address, .. }) = status(store).await? {
        store.withdraw_notice(NoticeKind::SignatureLapsing, &address).await?;
    }
    store.delete_record::<Saved>("").await.map(drop)
}

/// `None` if there is no signature, it has lapsed, or the secret key is lost. The shop is then read unsigned.
pub async fn headers(store: &Store, key: &SecretKey) -> Result<Option<SiteHeaders>> {
    let Some(status) = status(store).await?.filter(|status| status.expires_at > now()) else { return Ok(None) };
    let vault = Vault::open(key, store).await?;
    let Ok(secret) = vault.value(SECRET_NAME) else { return Ok(None) };
    let CrawlerSignature { signature_input, signature, .. } = serde_json::from_str(secret)?;
    let headers = [("signature-input", &*signature_input), ("signature", &*signature), ("signature-agent", AGENT)];
    SiteHeaders::new(status.address.parse()?, headers).map(Some)
}

pub fn signed(source: Source, headers: Option<SiteHeaders>) -> Source {
    match source {
        Source::Web(outbound) => Source::Web(outbound.sending(headers)),
        local => local,
    }
}

/// Gives a notice two weeks before the signature lapses, and another when it has.
pub async fn warn_if_due(store: &Store, time: i64) -> Result<()> {
    let Some(Saved { status, warnings }) = store.record("").await? else { return Ok(()) };
    let due = u8::from(time >= status.expires_at - WARNING_MILLIS) + u8::from(time >= status.expires_at);
    if due > warnings {
        store.notify(NoticeKind::SignatureLapsing, &status.address, &status.expires_at.to_string()).await?;
        store.put_record("", &Saved { status, warnings: due }).await?;
    }
    Ok(())
}
