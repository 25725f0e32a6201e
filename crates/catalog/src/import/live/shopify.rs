//! Shopify's public `/products.json`.

use anyhow::{Context, Result, ensure};
use iso_currency::Currency;
use reqwest::StatusCode;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use tokio::task::spawn_blocking;
use url::Url;

use super::{Fetcher, PagesRead, fetcher::Reply, paging::Pages, with_query};
use crate::{
    import::{Import, Refusal, refusal::settle_currency, shopify_json, shopify_json::Item},
    links,
};

const PAGE_SIZE: usize = 250;
/// Shopify refuses a page beyond the 25,000th product.
const LAST_PAGE: usize = 100;

#[derive(Deserialize)]
struct Page<'a> {
    #[serde(borrow)]
    products: Vec<&'a RawValue>,
}

pub async fn read(fetcher: &Fetcher, list: &Url, given: Option<Currency>, mut read: PagesRead) -> Result<Import> {
    let folder = list.join(".")?;
    let root = folder
        .join(&format!("{}/", folder.path().split("/collections/").next().unwrap_or_default().trim_end_matches('/')))?;
    if read.list.is_empty() {
        let (cart, meta) =
            (peek(fetcher, root.join("cart.js")?).await?, peek(fetcher, root.join("/meta.json")?).await?);
        let currency = currency([&cart, &meta], given).map(|currency| currency.code().to_owned());
        read = PagesRead { list: list.to_string(), currency, ..PagesRead::default() };
        // The count is used only for the progress bar, since a market or a collection can list fewer products.
        if let Some(count) = meta["published_products_count"].as_u64().filter(|_| folder == root) {
            fetcher.progress.set_length(count);
        }
    }
    let named = read.currency.as_deref().and_then(Currency::from_code);
    let mut pages = resume(fetcher, list, &mut read).await?;
    loop {
        let number = pages.number;
        let url = with_query(list, &[("limit", &PAGE_SIZE.to_string()), ("page", &number.to_string())]);
        let reply = get(fetcher, &url, &read).await?;
        let Page { products } = reply.json().with_context(|| format!("on page {number}"))?;
        settle_currency(named, given, "this Shopify shop")?;
        let is_cut_off = number == LAST_PAGE && products.len() == PAGE_SIZE;
        ensure!(!is_cut_off, "Shopify lists only a shop's first 25,000 products. Import its CSV export or its feed");
        if !pages.add(&products, None)? || number == LAST_PAGE {
            break;
        }
        read.products = pages.entries.count();
        read.pages.push(String::from_utf8_lossy(&reply.body).trim_start_matches('\u{feff}').to_owned());
    }
    drop(read);
    let mut import = spawn_blocking(move || shopify_json::convert(pages.entries, named, given)).await??;
    let every = links::unaddressed(&import.contents);
    links::assign(&mut import.contents, &every, root.as_str(), false);
    Ok(import)
}

/// Takes up the pages that were read, unless the list has shifted since: the next page would then miss or repeat a
/// product. The last product that was read shows this, by whether it is still in its place.
async fn resume(fetcher: &Fetcher, list: &Url, read: &mut PagesRead) -> Result<Pages<Item>> {
    let fresh = || Pages::<Item>::new(|item| &item.id, fetcher.progress.clone());
    let mut pages = fresh();
    for page in &read.pages {
        pages.add(&serde_json::from_str::<Page>(page)?.products, None)?;
    }
    let Some((_, last)) = pages.entries.items.last() else { return Ok(pages) };
    let url = with_query(list, &[("limit", "1"), ("page", &pages.entries.count().to_string())]);
    let there: Value = get(fetcher, &url, read).await?.json().unwrap_or_default();
    if Item::deserialize(&there["products"][0]).is_ok_and(|item| item.id == last.id) {
        return Ok(pages);
    }
    (read.pages, read.products) = (Vec::new(), 0);
    Ok(fresh())
}

async fn get(fetcher: &Fetcher, url: &Url, read: &PagesRead) -> Result<Reply> {
    let reply = fetcher.get(url).await?;
    reply.check_throttling(read)?;
    ensure!(reply.status != StatusCode::UNAUTHORIZED && !reply.is_password_page(), Refusal::ShopPassword);
    Ok(reply)
}

/// `null` for an answer that is not JSON.
async fn peek(fetcher: &Fetcher, url: Url) -> Result<Value> {
    let reply = fetcher.get(&url).await?;
    reply.check_throttling(&PagesRead::default())?;
    Ok(reply.json().unwrap_or_default())
}

/// The cart names the visitor's currency, and `meta.json` the shop's own. If they differ, the list could be in either,
/// so the user must name it.
fn currency(bodies: [&Value; 2], given: Option<Currency>) -> Option<Currency> {
    let mut named = Vec::from_iter(bodies.iter().filter_map(|body| Currency::from_code(body["currency"].as_str()?)));
    named.dedup();
    match named[..] {
        [only] => Some(only),
        [_, own] => given.map(|given| if named.contains(&given) { given } else { own }),
        _ => None,
    }
}
