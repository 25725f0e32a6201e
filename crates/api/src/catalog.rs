//! A site's catalog: where it came from, how to replace it, and what is in it.
//!
//! | Under `/api/sites/{site}/` | Takes | Gives |
//! |---|---|---|
//! | `GET catalog` | | [`Status`] |
//! | `POST catalog/import` | [`AddressImport`] | 202 and a `Job` |
//! | `POST catalog/upload` | The file as the body, and [`Upload`] as the query | 202 and a `Job` |
//! | `POST catalog/refresh` | | 202 and a `Job` |
//! | `POST`, `DELETE catalog/held` | | 204 |
//! | `POST catalog/restore` | | 204 |
//! | `GET`, `PUT settings/catalog-refresh` | [`Refresh`] | |
//! | `GET catalog/products` | [`ProductQuery`] | [`ProductPage`] |
//! | `GET catalog/products/{id}` | | [`Listing`] |
//! | `GET catalog/fields` | | A list of [`FieldSummary`] |
//! | `GET catalog/values` | [`ValueQuery`] | [`ValuePage`] |

use std::collections::BTreeMap;

use crate::holds::Hold;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    Check, Problem, Setting,
    catalog_files::FileChoices,
    jobs::Job,
    line, paragraphs,
    search::{MeaningState, Reason},
    within,
};

/// The limit of a file, and of each reply from a shop.
pub const MAX_FILE_BYTES: usize = 512 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Format {
    ShopifyCsv,
    ShopifyJson,
    WooCsv,
    WooStoreApi,
    AdobeGraphql,
    GoogleFeed,
    MagentoCsv,
    WixCsv,
    PrestashopCsv,
    /// The merchant's own, as CSV or Excel.
    Table,
}

impl Format {
    /// Whether its prices are as the merchant entered them, which the shop may add tax to.
    pub fn may_lack_tax(self) -> bool {
        matches!(self, Self::WooCsv | Self::MagentoCsv)
    }
}

/// The cart that a catalog's variant ids belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
pub enum CartIds {
    /// No platform's: only a custom cart, which takes any ids, can use them.
    #[default]
    Custom,
    Shopify,
    WooCommerce,
}

impl CartIds {
    /// Whether a page's cart, as a message's metadata names it, takes these ids.
    pub fn fit(self, cart: &str) -> bool {
        matches!((self, cart), (_, "custom") | (Self::Shopify, "shopify") | (Self::WooCommerce, "woocommerce"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Source {
    pub format: Format,
    /// The address of a live source, or else a file's name, which may be empty. A member who cannot edit the catalog
    /// gets the address without its query.
    pub name: String,
    /// Whether it is read again on a schedule.
    pub is_live: bool,
    /// Given on the command line, so that its host may be a private one.
    pub is_operators: bool,
    /// As it was given with the import, or empty.
    pub shop_url: String,
    /// The percentage that was added to a file's prices. Absent if none was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tax_rate: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Status {
    pub products: usize,
    pub variants: usize,
    pub sold_out: usize,
    /// Products that get "View product" beside any cart, such as bundles.
    pub view_only: usize,
    /// Products whose source gives no address. They link to the shop once the site has an address.
    pub unlinked: usize,
    /// Empty while there are no products.
    pub currency: String,
    pub cart: CartIds,
    /// Whether these are the demo shop's own products.
    pub is_demo: bool,
    /// Whether search by meaning is still getting ready. Search by words already is.
    pub is_indexing: bool,
    pub meaning: MeaningState,
    pub source: Option<Source>,
    /// Absent for a catalog that is not stored: the demo's, or that of `serve --catalog`.
    pub imported_at: Option<i64>,
    /// The hours between a live source's imports. 0 for never.
    pub refresh_hours: u32,
    /// The latest import that a server ran. It counts products, first as they are read and then as they are stored.
    pub job: Option<Job>,
    /// That job's report, once it is done.
    pub report: Option<Report>,
    /// Why that job failed. The code is `currency-needed`, `currency-conflict`, `currency`, `too-large`, `held`,
    /// `throttled`, `shop-password` or `import`, or one that an upload can give.
    pub failure: Option<Problem>,
    /// An import that waits for a person to accept or discard it.
    pub held: Option<Hold>,
    /// The catalog that was served before this one, which can be brought back.
    pub previous: Option<PreviousCatalog>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PreviousCatalog {
    pub products: u64,
    pub imported_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Report {
    pub format: Format,
    pub products: usize,
    pub variants: usize,
    pub currency: String,
    pub cart: CartIds,
    pub view_only: usize,
    /// How many products the shop does not show.
    pub unpublished: usize,
    /// How many rows have a problem. `skipped` lists the first 200.
    pub problems: usize,
    pub skipped: Vec<Skipped>,
}

/// A row or a product that shoppers will not see as the source has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Skipped {
    /// Such as "line 12" or "product 4410".
    #[serde(rename = "where")]
    pub place: String,
    pub why: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AddressImport {
    /// A shop's home page, its API, or a feed.
    pub address: String,
    /// Needed only where the source names none.
    #[serde(default)]
    pub currency: String,
    /// Serve it even if it would lose or spoil much of the live catalog.
    #[serde(default)]
    pub accept: bool,
}

impl Check for AddressImport {
    fn check(&mut self) -> Result<(), Problem> {
        line("address", &mut self.address, 2000)?;
        paragraphs("currency", &mut self.currency, 20)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct Upload {
    /// The file's name, to show.
    pub name: String,
    /// Needed only where the file names none. It is remembered for files with the same headings, as are the next four.
    pub currency: String,
    /// Such as `windows-1252`, for a file that is not UTF-8.
    pub encoding: String,
    /// The percentage to add to the prices, or 0.
    pub tax_rate: String,
    /// The same for each tax class, as a JSON object such as `{"reduced-rate":"5"}`.
    pub tax_classes: String,
    /// The heading of each role's column, as a JSON object such as `{"name":"Item","price":"RRP"}`.
    pub columns: String,
    /// Refuse a WooCommerce or Magento file until a tax rate has been given for it.
    pub ask_tax: bool,
    /// Serve it even if it would lose or spoil much of the live catalog.
    pub accept: bool,
}

impl Upload {
    pub fn choices(&self) -> Result<FileChoices, Problem> {
        fn object<T: DeserializeOwned + Default>(field: &str, json: &str) -> Result<T, Problem> {
            let read = if json.is_empty() { Ok(T::default()) } else { serde_json::from_str(json) };
            read.map_err(|error| {
                Problem::new("import", format!("{field} cannot be read: {error}.")).at(field).quoting(error)
            })
        }
        Ok(FileChoices {
            currency: self.currency.trim().to_uppercase(),
            encoding: self.encoding.clone(),
            tax_rate: self.tax_rate.clone(),
            tax_classes: object("tax_classes", &self.tax_classes)?,
            columns: object("columns", &self.columns)?,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Refresh {
    /// Between a live source's imports. 0 for never.
    pub hours: u32,
}

impl Refresh {
    pub const MAX_HOURS: u32 = 7 * 24;
}

impl Default for Refresh {
    fn default() -> Self {
        Self { hours: 6 }
    }
}

impl Check for Refresh {
    fn check(&mut self) -> Result<(), Problem> {
        within("hours", self.hours, 0..=Self::MAX_HOURS)
    }
}

impl Setting for Refresh {
    const NAME: &str = "catalog-refresh";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum ProductOrder {
    #[default]
    Relevance,
    PriceAscending,
    PriceDescending,
    Newest,
    BestSelling,
    TopRated,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct ProductQuery {
    /// With no words, every product matches. The last word may be unfinished.
    pub query: String,
    pub product_type: String,
    /// In the currency's minor unit, as is `max_price`.
    pub min_price: Option<i64>,
    pub max_price: Option<i64>,
    /// An option's value, such as "Navy".
    pub option: String,
    pub in_stock: bool,
    pub on_sale: bool,
    #[cfg_attr(feature = "openapi", param(inline))]
    pub sort: ProductOrder,
    pub offset: usize,
    /// 24 unless given, and 100 at most.
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProductPage {
    pub total: usize,
    pub products: Vec<Listing>,
    /// Each is a word that no product has, and the one searched for in its place.
    pub corrections: Vec<[String; 2]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Listing {
    /// As a card takes it, with absolute addresses.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub product: aisle_protocol::Product,
    /// The variant that the query names, or else the usual one, or else the cheapest that passes the filters.
    pub variant_id: String,
    pub can_add_to_cart: bool,
    /// Plain text, a paragraph on each line.
    pub description: String,
    pub product_type: String,
    pub vendor: String,
    pub tags: Vec<String>,
    /// SKUs and barcodes by variant id. Those of the whole product have the empty id.
    pub codes: BTreeMap<String, Vec<String>>,
    /// Only in a search's results.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FieldSummary {
    /// `product_type`, `vendor`, `tag`, or an option's name in lower case.
    pub name: String,
    /// How many different values it has.
    pub values: usize,
    /// The commonest few.
    pub examples: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct ValueQuery {
    pub field: String,
    pub offset: usize,
    /// 50 unless given, and 200 at most.
    pub limit: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ValuePage {
    pub total: usize,
    /// The commonest first.
    pub values: Vec<Tally>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Tally {
    pub value: String,
    /// How many products have the value.
    pub products: usize,
}
