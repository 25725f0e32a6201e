//! Adobe Commerce's and Magento's GraphQL, from version 2.4.2.

use anyhow::{Context, Result};
use iso_currency::Currency;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{json, value::RawValue};
use tokio::task::spawn_blocking;
use url::Url;

use super::{Fetcher, Reply, paging::Pages};
use crate::{
    import::{Import, adobe, adobe::Item},
    links,
};

const PAGE_SIZE: usize = 100;
const QUERY: &str = "
query Products($pageSize: Int!, $currentPage: Int!) {
  products(filter: {}, pageSize: $pageSize, currentPage: $currentPage) {
    total_count
    page_info { total_pages }
    items {
      ...Offer
      uid url_key url_suffix
      short_description { html }
      description { html }
      media_gallery { url label disabled }
      categories { name breadcrumbs { category_name } }
      ... on ConfigurableProduct {
        configurable_options { attribute_code label }
        variants { attributes { code label } product { ...Offer } }
      }
      ... on GroupedProduct { items { product { ...Offer } } }
    }
  }
}
fragment Offer on ProductInterface {
  __typename sku name stock_status
  image { url label }
  price_range { minimum_price { regular_price { value currency } final_price { value currency } } }
}";

#[derive(Deserialize)]
struct Answer<'a> {
    #[serde(borrow)]
    data: Option<Data<'a>>,
    #[serde(default)]
    errors: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct Data<'a> {
    #[serde(borrow)]
    products: Option<Page<'a>>,
}

#[derive(Deserialize)]
struct Page<'a> {
    total_count: Option<usize>,
    page_info: Option<PageInfo>,
    #[serde(borrow)]
    items: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct PageInfo {
    total_pages: usize,
}

pub async fn page(fetcher: &Fetcher, endpoint: &Url, size: usize, number: usize) -> Result<Reply> {
    fetcher.post(endpoint, &json!({ "query": QUERY, "variables": { "pageSize": size, "currentPage": number } })).await
}

pub async fn read(fetcher: &Fetcher, endpoint: &Url, given: Option<Currency>) -> Result<Import> {
    let mut pages = Pages::<Item>::new(|item| &item.sku, fetcher.progress.clone());
    loop {
        let number = pages.number;
        let reply = page(fetcher, endpoint, PAGE_SIZE, number).await?;
        // Errors come with a 200, often beside some of the data.
        let page = reply.json().and_then(|Answer { data, errors }| {
            data.and_then(|data| data.products).filter(|_| errors.is_empty()).ok_or_else(|| reply.failure())
        });
        let page = page.with_context(|| format!("on page {number}"))?;
        if !pages.add(&page.items, page.total_count)? {
            break;
        }
        // Asking for a page past the last is an error.
        if page.page_info.is_some_and(|info| number >= info.total_pages) {
            pages.add(&[], page.total_count)?;
            break;
        }
    }
    let root = endpoint.join(endpoint.path().trim_end_matches('/'))?.join(".")?;
    let shop = root.clone();
    let mut import = spawn_blocking(move || adobe::convert(pages.entries, Some(&shop), given)).await??;
    let unaddressed = links::unaddressed(&import.contents);
    links::assign(&mut import.contents, &unaddressed, root.as_str(), false);
    Ok(import)
}
