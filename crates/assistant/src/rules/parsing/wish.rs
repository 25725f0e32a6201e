//! Turns a request into a search.

use aisle_catalog::{Catalog, Filter, Search, Sort, text::is_listed};

use super::{
    Words,
    budget::Budget,
    merge_options, options,
    words::{PAUSE, PREPOSITIONS, is_filler},
};

const CHEAP: &str = "not too expensive|not expensive|least expensive|lowest price|lowest priced|low cost|cheapest|\
    cheap|inexpensive|affordable|on a budget";
const DEAR: &str = "most expensive|highest price|priciest|top of the range|high end";
const SALE: &str = "on sale|on offer|sale|discounted|discounts|deals|deal|bargains|bargain|clearance|reduced";
const GIFT: &str = "gifts|gift|presents|present";
/// Occasions, recipients and dates. They are left out of the query, since catalogs do not mention them.
const OCCASIONS: &str = "birthday|christmas|anniversary|dad|father|mum|mom|mother|wife|husband|partner|friend|\
    boyfriend|girlfriend|brother|sister|son|daughter|him|her|myself|today|tomorrow|asap|next week|this weekend";
/// Words before these phrases are background. The words after them are the request.
const REQUEST: &str = "looking for|need|want|recommend|suggest|show me|find me|do you have|do you sell";
const BROWSING: &str = "show|list|see|browse|all|have|got|sell|carry|stock|any";

#[derive(Clone, Debug, Default)]
pub struct ProductRequest {
    pub search: Search,
    pub has_foreign_budget: bool,
    pub is_gift: bool,
    /// Whether the shopper asked to see products ("show me jackets"). A bare "jacket" may be a request for advice.
    pub is_browsing: bool,
    /// Whether it narrows the last search ("waterproof ones") instead of starting a new one ("tents").
    pub is_narrowing: bool,
    /// Whether it covers the whole catalog ("what's on sale?"). It names no product, but does not continue the last
    /// search.
    pub is_about_whole_shop: bool,
}

impl ProductRequest {
    pub fn read(mut words: Words, catalog: &Catalog) -> Self {
        let is_browsing = words.has(BROWSING);
        let is_narrowing = words.has("ones|one|of those|of these|of them|only|lighter|warmer")
            || words.starts_with("for|with|and for|but");
        let budget = Budget::take(&mut words, catalog.currency());
        let sort = match (words.take(CHEAP), words.take(DEAR)) {
            (true, _) => Sort::PriceAscending,
            (_, true) => Sort::PriceDescending,
            _ => Sort::Relevance,
        };
        words.take("for sale");
        let on_sale = words.take(SALE);
        let is_about_whole_shop = !is_narrowing && (on_sale || words.has("you sell|the shop|the store|everything"));
        let is_gift = !words.has("gift card|gift cards|gift bundle") && words.take(GIFT);
        words.take(OCCASIONS);
        let options = options::take(&mut words, catalog);

        let filter = Filter { min_price: budget.min, max_price: budget.max, options, on_sale, ..Filter::default() };
        let search = Search { query: query(&words), filter, sort };
        Self { search, has_foreign_budget: budget.is_foreign, is_gift, is_browsing, is_narrowing, is_about_whole_shop }
    }

    /// Whether it says more than what kind of thing is wanted.
    pub fn has_conditions(&self) -> bool {
        self.search.filter != Filter::default() || self.search.sort != Sort::Relevance
    }

    /// The `earlier` search with this request's words added, and its conditions replacing the old ones.
    pub fn narrow(&self, earlier: &Search) -> Search {
        let (new, mut filter) = (&self.search, earlier.filter.clone());
        if new.filter.min_price.or(new.filter.max_price).is_some() {
            (filter.min_price, filter.max_price) = (new.filter.min_price, new.filter.max_price);
        }
        filter.on_sale |= new.filter.on_sale;
        merge_options(&mut filter.options, new.filter.options.clone());
        // The new words go first, since the last word names the thing wanted.
        let is_new = |word: &&str| !is_listed(PREPOSITIONS, word) && !is_listed(&earlier.query, word);
        let words: Vec<_> = new.query.split(' ').filter(is_new).chain([earlier.query.as_str()]).collect();
        let sort = if new.sort == Sort::Relevance { earlier.sort } else { new.sort };
        Search { query: words.join(" ").trim().to_owned(), filter, sort }
    }
}

/// The words to search for. Prepositions between them are kept, since they show which word names the product.
fn query(words: &Words) -> String {
    let request = words.find(REQUEST).map(|cue| Words::from(&words[cue.end..]));
    let request = request.filter(|request| !request.content().is_empty());
    let (mut query, mut preposition) = (Vec::new(), None);
    for word in request.as_ref().unwrap_or(words).iter().filter(|word| !is_filler(word)) {
        if is_listed(PREPOSITIONS, word) {
            preposition = Some(if word == PAUSE { "with" } else { word });
            continue;
        }
        query.extend(preposition.take().filter(|_| !query.is_empty()));
        query.push(match word.as_str() {
            "lighter" | "lightest" => "lightweight",
            "warmer" | "warmest" => "warm",
            "people" => "person",
            "two" => "2",
            "three" => "3",
            "four" => "4",
            other => other,
        });
    }
    query.join(" ")
}
