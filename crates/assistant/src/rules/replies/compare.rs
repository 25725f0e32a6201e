//! Comparisons. A catalog has no reviews, so the stars are a score of what it does have, and the reply says so.

use aisle_catalog::{Hit, Product};
use aisle_protocol::{
    cards::{AttributeRow, Comparison, Verdict},
    tools,
};
use aisle_tools::built_in::cards::{COMPARISON_SIZE, Mention};
use anyhow::Result;

use super::BuiltInTurn;
use crate::rules::{
    facts,
    facts::Choice,
    parsing::{ProductRequest, Referent, Words},
    prose,
    prose::{bold, capitalize, quote},
};

/// A product in stock starts here. The lowest price adds a star, and so does a reduction or the widest choice.
const BASE_RATING: u8 = 3;
const MAX_FEATURES: usize = 5;

impl<'a> BuiltInTurn<'a, '_> {
    pub(super) async fn help_choose(&mut self, mut words: Words) -> Result<()> {
        let is_among_shown = words.content().is_empty() && self.memory.shown().len() > 1;
        if words.take("between") || words.has("or") || is_among_shown {
            return self.compare(&words).await;
        }
        self.find(if words.content().is_empty() { Words::new("help") } else { words }).await
    }

    pub(super) async fn compare(&mut self, words: &Words) -> Result<()> {
        let on_show: Vec<_> = self.memory.shown().iter().flatten().copied().collect();
        let hits = match self.reference().all(words)? {
            _ if words.content().is_empty() && !words.has("it|this|that|one") => on_show,
            Referent::Products(hits) => hits,
            Referent::Unclear => Vec::new(),
            Referent::Unknown(unknown) if unknown.content() == words.content() => self.best_of_kind(unknown).await?,
            Referent::Unknown(unknown) => {
                let name = quote(&unknown.content().join(" "));
                self.say(&format!("I can't tell which product {name} is. Try its full name, or search for it first."));
                return Ok(());
            }
        };
        let (mut hits, sold_out): (Vec<_>, Vec<_>) = hits.into_iter().partition(|hit| hit.product.is_available());
        for hit in &sold_out {
            self.say(&format!("{} is sold out.", bold(&hit.product.title)));
        }
        match hits[..] {
            [only] if !sold_out.is_empty() => return self.show_detail(only).await,
            [] | [_] => {
                self.say(
                    "Which products shall I compare? Name two to four, or search and say “compare the first two”.",
                );
                return Ok(());
            }
            _ => {}
        }
        if hits.len() > *COMPARISON_SIZE.end() {
            hits.truncate(*COMPARISON_SIZE.end());
            self.say(&format!("Only {0} fit side by side, so I took the first {0}.", hits.len()));
        }
        if !self.offers(tools::PRODUCT_COMPARISON) {
            self.say("I can't compare products here, but here they are together.");
            return self.show_list(&hits, false).await;
        }
        self.show_comparison(&hits).await
    }

    /// The best matches of a search, for a request that names a category, such as "compare helmets".
    async fn best_of_kind(&mut self, words: Words) -> Result<Vec<Hit<'a>>> {
        if !self.turn.has_catalog() {
            return Ok(Vec::new());
        }
        let found = self.search(&ProductRequest::read(words, self.catalog).search, 0).await?;
        Ok(self.hits(&found).into_iter().take(*COMPARISON_SIZE.end()).collect())
    }

    async fn show_comparison(&mut self, hits: &[Hit<'a>]) -> Result<()> {
        let merits: Vec<_> = hits.iter().map(|hit| Merits::of(hit, hits)).collect();
        let best = merits.iter().map(Merits::rating).max();
        let leaders: Vec<_> = hits.iter().zip(&merits).filter(|(_, merits)| Some(merits.rating()) == best).collect();
        let pick = if let [(hit, merits)] = leaders[..] { Some((hit, merits)) } else { None };
        self.say(&match pick {
            Some((hit, merits)) => format!("My pick is {}: it has {}.", bold(&hit.product.title), merits.reasons()),
            None => "It's close on price and choice, so go with the one you like best.".to_owned(),
        });
        self.say("The stars are my own score for price and choice, not customer reviews.");

        let lowest = hits.iter().map(Hit::price).min().unwrap_or_default();
        let items = hits.iter().zip(&merits).map(|(&hit, merits)| {
            let standing = match (merits.reasons(), hit.price() - lowest) {
                (reasons, 0) if reasons.is_empty() => String::new(),
                (reasons, 0) => format!("Has {reasons}. "),
                (reasons, extra) if reasons.is_empty() => format!("Costs {} more. ", self.money(extra)),
                (reasons, extra) => format!("Costs {} more, but has {reasons}. ", self.money(extra)),
            };
            let take = standing + &facts::pitch(self.catalog, hit.product);
            Mention::of(hit, Verdict { rating: Some(merits.rating().into()), take })
        });
        let pick = pick.map(|(hit, _)| hit.product.id.clone());
        self.show(tools::PRODUCT_COMPARISON, &Comparison { items: items.collect(), pick, rows: rows(hits) }).await
    }
}

struct Merits {
    is_cheapest: bool,
    saving: Option<i64>,
    has_widest_choice: bool,
}

impl Merits {
    fn of(hit: &Hit, all: &[Hit]) -> Self {
        let choice = |hit: &Hit| hit.product.in_stock().count();
        let mut others = all.iter().filter(|other| other.product.id != hit.product.id);
        Self {
            is_cheapest: all.iter().all(|other| other.price() >= hit.price())
                && all.iter().any(|other| other.price() > hit.price()),
            saving: facts::saving(hit.variant),
            has_widest_choice: others.all(|other| choice(other) < choice(hit)),
        }
    }

    fn rating(&self) -> u8 {
        BASE_RATING + u8::from(self.is_cheapest) + u8::from(self.saving.is_some() || self.has_widest_choice)
    }

    /// Completes "it has ...".
    fn reasons(&self) -> String {
        let reasons = [
            self.is_cheapest.then(|| "the lowest price".to_owned()),
            self.saving.map(|percent| format!("{percent}% off")),
            self.has_widest_choice.then(|| "the most options in stock".to_owned()),
        ];
        prose::list(reasons.into_iter().flatten(), "and")
    }
}

/// The comparison's rows: attributes that differ between the products, and each product's options in stock.
fn rows(hits: &[Hit]) -> Vec<AttributeRow> {
    let row = |label: &str, value: &dyn Fn(&Product) -> String| AttributeRow {
        label: label.to_owned(),
        values: hits.iter().map(|hit| Some(value(hit.product)).filter(|value| !value.is_empty())).collect(),
    };
    let own_tags = |product: &Product| {
        let is_shared = |tag: &&String| hits.iter().all(|hit| hit.product.tags.contains(tag));
        let tags = product.tags.iter().filter(|tag| !is_shared(tag) && !tag.contains(char::is_numeric));
        capitalize(&tags.take(MAX_FEATURES).cloned().collect::<Vec<_>>().join(", "))
    };
    let mut rows = vec![
        row("Type", &|product| product.product_type.clone()),
        row("Brand", &|product| product.vendor.clone()),
        row("Tags", &own_tags),
    ];
    rows.retain(|row| row.values.iter().any(|value| *value != row.values[0]));

    for Choice { name, .. } in facts::choices(hits.iter().flat_map(|hit| hit.product.in_stock())) {
        rows.push(row(&capitalize(&name), &|product| {
            let own = facts::choices(product.in_stock()).into_iter().find(|choice| choice.name == name);
            own.map(|choice| facts::some_labels(&choice.labels)).unwrap_or_default()
        }));
    }
    rows
}
