//! The four catalog operations, on the products that the caller may see. Errors tell a model how to correct its input.

use aisle_api::{
    agents::Capability,
    catalog::{FieldSummary, ValuePage},
};
use aisle_catalog::{Catalog, Field, Filter, Search, Sort, Tally};
use aisle_protocol::Money;

use super::{Details, Fields, LookUpRequest, LookedUp, Output, SearchRequest, Summary, ValuesRequest, replies::price};
use crate::TurnContext;

pub const SEARCH: &str = "Search the shop's catalog by words and meaning, price, type and options. Say so when a \
                          result is a near miss. Prices are in ordinary units of the shop's currency.";
pub const LOOK_UP: &str = "Get products by id, with their descriptions and each variant's id, price and stock.";
pub const FIELDS: &str = "List the fields of the shop's products with their commonest values, and the price range.";
pub const VALUES: &str = "List the values of one field of the shop's products, with how many products have each.";

pub const DEFAULT_LIMIT: usize = 6;
pub const MAX_LIMIT: usize = 24;
const MAX_IDS: usize = 8;
const MAX_CONDITIONS: usize = 50;
const MAX_FIELDS: usize = 30;
const EXAMPLES: usize = 12;
const DEFAULT_VALUES: usize = 50;
const MAX_VALUES: usize = 200;

pub struct CatalogView<'a> {
    pub(super) catalog: &'a Catalog,
    /// This server's origin, to make the demo shop's addresses absolute.
    pub(super) origin: &'a str,
    has_sold_out: bool,
}

impl<'a> CatalogView<'a> {
    /// The part of the catalog that the turn's agent version may show.
    pub fn of(turn: &'a TurnContext) -> Self {
        Self::new(turn.catalog(), turn)
    }

    /// For a tool that reads the site's catalog even when the version does not.
    pub fn new(catalog: &'a Catalog, turn: &'a TurnContext) -> Self {
        Self { catalog, origin: &turn.setup.origin, has_sold_out: turn.can(Capability::OutOfStockProducts) }
    }

    pub fn whole(catalog: &'a Catalog) -> Self {
        Self { catalog, origin: "", has_sold_out: true }
    }

    pub fn search(&self, request: &SearchRequest) -> Result<Output, String> {
        let option_values: usize = request.options.iter().map(|option| option.any_of.len().max(1)).sum();
        if option_values + request.product_types.len() > MAX_CONDITIONS {
            return Err(format!("Give {MAX_CONDITIONS} product types and option values at most."));
        }
        let mut search = request.to_search(self.catalog.currency());
        search.filter.in_stock |= !self.has_sold_out;
        search.filter.options.retain(|option| !option.any_of.is_empty());
        let limit = request.limit.unwrap_or(DEFAULT_LIMIT).clamp(1, MAX_LIMIT);
        let found = self.catalog.search_page(&search, request.offset, limit);
        let found = found.map_err(|error| format!("The search failed: {error}."))?;
        let matches = found.hits.len() - found.near_misses;
        let summary = |(at, hit)| Summary { near_miss: at >= matches, ..Summary::of(hit, self) };
        let hint = match found.total {
            0 => self.hint(&search),
            _ if found.is_unsorted => "The shop's data does not give that order, so claim none.".to_owned(),
            _ => String::new(),
        };
        Ok(Output {
            total: found.total,
            near_misses: found.total - found.matches,
            by_meaning: found.by_meaning,
            currency: self.catalog.currency().to_owned(),
            products: found.hits.into_iter().enumerate().map(summary).collect(),
            corrections: found.corrections,
            missing: found.missing,
            only_mentioned: found.only_mentioned,
            hint,
        })
    }

    fn hint(&self, search: &Search) -> String {
        let filter = Filter { in_stock: search.filter.in_stock, ..Filter::default() };
        let unfiltered = Search { query: search.query.clone(), filter, sort: Sort::PriceAscending };
        let found = (unfiltered.filter != search.filter).then(|| self.catalog.search_page(&unfiltered, 0, 1).ok());
        let found = found.flatten().unwrap_or_default();
        let types = self.examples(&Field::ProductType).join(", ");
        let types = if types.is_empty() { types } else { format!(" The commonest product types are: {types}.") };
        match found.hits.first() {
            Some(cheapest) => {
                let types = if search.filter.product_types.is_empty() { "" } else { &types };
                format!("Without the filters {} match, from {}.{types}", found.total, price(&cheapest.variant.price))
            }
            None => format!("Nothing matches. Try other words in the catalog's language, or say so.{types}"),
        }
    }

    pub fn look_up(&self, LookUpRequest { ids }: &LookUpRequest) -> Result<LookedUp, String> {
        if ids.len() > MAX_IDS {
            return Err(format!("Give {MAX_IDS} ids at most."));
        }
        let (mut products, mut problems) = (Vec::new(), Vec::new());
        for id in ids {
            match self.catalog.look_up(id) {
                Some(hit) if self.has_sold_out || hit.product.is_available() => products.push(Details::of(hit, self)),
                Some(_) => problems.push(format!("The product {id} is sold out, and cannot be shown.")),
                None => problems.push(format!("No product has the id {id}.")),
            }
        }
        if products.is_empty() && !problems.is_empty() {
            return Err(problems.join(" "));
        }
        Ok(LookedUp { products, problems })
    }

    pub fn fields(&self) -> Fields {
        let stock = self.catalog.stock(self.has_sold_out);
        let mut fields: Vec<_> = stock.values.iter().collect();
        let use_of = |values: &[Tally]| values.iter().map(|tally| tally.products).sum::<usize>();
        fields.sort_by_cached_key(|(field, values)| {
            matches!(field, Field::Option(_)).then(|| std::cmp::Reverse(use_of(values)))
        });
        let fields = fields.into_iter().take(MAX_FIELDS).map(|(field, values)| FieldSummary {
            name: field.name().to_owned(),
            values: values.len(),
            examples: self.examples(field),
        });
        let written = |amount| price(&Money { amount, currency: self.catalog.currency().to_owned() });
        Fields {
            product_count: stock.products,
            lowest_price: stock.lowest_price.map(written),
            highest_price: stock.highest_price.map(written),
            fields: fields.collect(),
        }
    }

    pub fn values(&self, ValuesRequest { field, offset, limit }: &ValuesRequest) -> Result<ValuePage, String> {
        let stock = self.catalog.stock(self.has_sold_out);
        let values = Field::named(field).map(|field| stock.values(&field)).find(|values| !values.is_empty());
        let Some(values) = values else {
            let known: Vec<_> = self.fields().fields.into_iter().map(|field| field.name).collect();
            return Err(format!("No product has that field. The fields are: {}.", known.join(", ")));
        };
        let page = values.iter().skip(*offset).take(limit.unwrap_or(DEFAULT_VALUES).min(MAX_VALUES));
        Ok(ValuePage { total: values.len(), values: page.cloned().collect() })
    }

    fn examples(&self, field: &Field) -> Vec<String> {
        let values = self.catalog.stock(self.has_sold_out).values(field);
        values.iter().take(EXAMPLES).map(|tally| tally.value.clone()).collect()
    }
}
