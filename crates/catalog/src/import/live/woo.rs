//! WooCommerce's Store API.

use std::collections::HashSet;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use iso_currency::Currency;
use reqwest::StatusCode;
use serde_json::value::RawValue;
use tokio::task::spawn_blocking;
use url::Url;

use super::{Fetcher, paging::Pages, with_query};
use crate::import::{Import, Place, json::Entries, woo_api, woo_api::Item};

const PAGE_SIZE: usize = 100;

pub async fn read(fetcher: &Fetcher, list: &Url, given: Option<Currency>) -> Result<Import> {
    let mut entries = all(fetcher, list, fetcher.progress.clone()).await?;
    // The list has hidden products too, and does not mark them.
    let hidden = all(fetcher, &with_query(list, &[("catalog_visibility", "hidden")]), ProgressBar::hidden()).await?;
    if hidden.count() < entries.count() {
        let hidden: HashSet<_> = hidden.items.iter().map(|(_, item)| &item.id).collect();
        entries.items.iter_mut().for_each(|(_, item)| item.is_hidden = hidden.contains(&item.id));
    }
    let best_sellers = best_sellers(fetcher, list).await.unwrap_or_default();
    for (_, item) in &mut entries.items {
        item.sales_rank = (1..).zip(&best_sellers).find(|(_, other)| other.id == item.id).map(|(rank, _)| rank);
    }
    let shown = entries.items.iter().filter(|(_, item)| !item.is_hidden);
    let ids: Vec<_> = shown.flat_map(|(_, item)| &item.variations).map(|variation| variation.id.to_string()).collect();
    fetcher.progress.set_length((entries.count() + ids.len()) as u64);
    for ids in ids.chunks(PAGE_SIZE) {
        add_variations(fetcher, list, ids, &mut entries).await.context("on reading the variations")?;
        fetcher.progress.inc(ids.len() as u64);
    }
    spawn_blocking(move || woo_api::convert(entries, given)).await?
}

/// In the order of their ids, so that a product added meanwhile shifts no page.
async fn all(fetcher: &Fetcher, list: &Url, progress: ProgressBar) -> Result<Entries<Item>> {
    let list = with_query(list, &[("orderby", "id"), ("order", "asc"), ("per_page", &PAGE_SIZE.to_string())]);
    let mut pages = Pages::<Item>::new(|item| &item.id, progress);
    loop {
        let reply = fetcher.get(&with_query(&list, &[("page", &pages.number.to_string())])).await?;
        let products: Vec<&RawValue> = reply.json().with_context(|| format!("on page {}", pages.number))?;
        if !pages.add(&products, reply.header("x-wp-total").and_then(|total| total.parse().ok()))? {
            return Ok(pages.entries);
        }
    }
}

/// Older versions refuse or ignore `type=variation`, so any that are still missing are asked for one by one.
async fn add_variations(fetcher: &Fetcher, list: &Url, ids: &[String], entries: &mut Entries<Item>) -> Result<()> {
    let batch = [("type", "variation"), ("include", &ids.join(",")), ("per_page", &PAGE_SIZE.to_string())];
    let reply = fetcher.get(&with_query(list, &batch)).await?;
    let items: Vec<Item> = if reply.status == StatusCode::BAD_REQUEST { Vec::new() } else { reply.json()? };
    let mut missing: Vec<_> = ids.iter().collect();
    let place = Place::Product(entries.count());
    for item in items {
        if let Some(at) = missing.iter().position(|id| **id == *item.id) {
            missing.remove(at);
            entries.items.push((place, item));
        }
    }
    for id in missing {
        let reply = fetcher.get(&format!("{list}/{}", id.parse::<u64>()?).parse()?).await?;
        if reply.status != StatusCode::NOT_FOUND {
            entries.items.push((place, reply.json()?));
        }
    }
    Ok(())
}

/// The first page by units sold. A shop that cannot give it is imported without.
async fn best_sellers(fetcher: &Fetcher, list: &Url) -> Result<Vec<Item>> {
    let by_sales = [("orderby", "popularity"), ("order", "desc"), ("per_page", &PAGE_SIZE.to_string())];
    let items: Vec<Item> = fetcher.get(&with_query(list, &by_sales)).await?.json()?;
    // Products that have sold alike come by falling id, so a shop that has sold nothing gives only that order.
    let numbers: Vec<_> = items.iter().map(|item| item.id.parse::<u64>().unwrap_or_default()).collect();
    let ranked = numbers.windows(2).rposition(|pair| pair[0] < pair[1]).map_or(0, |last| last + 1);
    Ok(items.into_iter().take(ranked).collect())
}
