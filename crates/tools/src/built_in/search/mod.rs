//! `search_products`, and the catalog's four operations behind it: search, look up, fields and values.

mod catalog_view;
mod replies;
mod requests;

use std::sync::{Arc, LazyLock};

use aisle_protocol::tools;
pub use catalog_view::{CatalogView, DEFAULT_LIMIT, FIELDS, LOOK_UP, MAX_LIMIT, SEARCH, VALUES};
pub use replies::{Details, Fields, LookedUp, Output, Summary};
pub use requests::{Input, LookUpRequest, SearchRequest, ValuesRequest};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Outcome, Tool, ToolResult, TurnContext};

#[derive(Deserialize, JsonSchema)]
struct Request {
    #[serde(flatten)]
    search: SearchRequest,
    /// In place of a search: up to 8 product ids, to get their descriptions, variants and stock.
    #[serde(default)]
    ids: Vec<String>,
    /// In place of a search: true for the shop's product types, brands, option names and price range.
    #[serde(default)]
    list_fields: bool,
    /// In place of a search: a field to list the values of, such as "product_type", "vendor", "tag" or "size".
    #[serde(default)]
    values_of: String,
}

pub(crate) fn tools(turn: &TurnContext) -> Vec<Arc<Tool>> {
    static TOOL: LazyLock<Arc<Tool>> = LazyLock::new(|| {
        let description = format!(
            "{SEARCH} Before you compare products, describe one in depth or choose a variant, call this with their \
             `ids`. To learn what the shop sells, use `list_fields`. The shopper does not see the result."
        );
        Tool::immediate(tools::SEARCH_PRODUCTS, &description, run).into()
    });
    Vec::from_iter(turn.has_catalog().then(|| TOOL.clone()))
}

fn run(Request { search, ids, list_fields, values_of }: Request, turn: &TurnContext) -> Outcome {
    let view = CatalogView::of(turn);
    if !ids.is_empty() {
        let mut found = view.look_up(&LookUpRequest { ids })?;
        // Leave out links and images: cards add them, and a model would only paste them into its text.
        found.products.iter_mut().for_each(|product| (product.url, product.image) = (None, None));
        Ok(ToolResult::with(&found))
    } else if !values_of.is_empty() {
        let SearchRequest { offset, limit, .. } = search;
        Ok(ToolResult::with(&view.values(&ValuesRequest { field: values_of, offset, limit })?))
    } else if list_fields {
        Ok(ToolResult::with(&view.fields()))
    } else {
        Ok(ToolResult::with(&view.search(&search)?))
    }
}
