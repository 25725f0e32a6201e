//! Shopify's public `/products.json`.

use anyhow::{Context, Result, ensure};
use iso_currency::Currency;
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use tokio::task::spawn_blocking;
use url::Url;

use super::{Fetcher, paging::Pages, with_query};
use crate::{
    import::{Import, refusal::settle_currency, shopify_json, shopify_json::Item},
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

pub async fn read(fetcher: &Fetcher, list: &Url, given: Option<Currency>) -> Result<Import> {
    let folder = list.join(".")?;
    let root = folder
        .join(&format!("{}/", folder.path().split("/collections/").next().unwrap_or_default().trim_end_matches('/')))?;
    let (cart, meta) = (peek(fetcher, root.join("cart.js")?).await?, peek(fetcher, root.join("/meta.json")?).await?);
    let named = currency([&cart, &meta], given);
    // The count is used only for the progress bar, since a market or a collection can list fewer products.
    if let Some(count) = meta["published_products_count"].as_u64().filter(|_| folder == root) {
        fetcher.progress.set_length(count);
    }
    let mut pages = Pages::<Item>::new(|item| &item.id, fetcher.progress.clone());
    loop {
        let number = pages.number;
        let url = with_query(list, &[("limit", &PAGE_SIZE.to_string()), ("page", &number.to_string())]);
        let reply = fetcher.get(&url).await?;
        let Page { products } = reply.json().with_context(|| format!("on page {number}"))?;
        settle_currency(named, given, "this Shopify shop")?;
        let is_cut_off = number == LAST_PAGE && products.len() == PAGE_SIZE;
        ensure!(!is_cut_off, "Shopify lists only a shop's first 25,000 products. Import its CSV export or its feed");
        if !pages.add(&products, None)? || number == LAST_PAGE {
            break;
        }
    }
    let mut import = spawn_blocking(move || shopify_json::convert(pages.entries, named, given)).await??;
    let every = links::unaddressed(&import.contents);
    links::assign(&mut import.contents, &every, root.as_str(), false);
    Ok(import)
}

/// `null` for an answer that is not JSON.
async fn peek(fetcher: &Fetcher, url: Url) -> Result<Value> {
    Ok(fetcher.get(&url).await?.json().unwrap_or_default())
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
