//! One card's product and its selected variant.

use std::sync::Arc;

use aisle_conversation::Action;
use aisle_protocol::{Json, Media, Money, Object, Offer, Product, Variant};
use leptos::prelude::*;

use super::options::Options;
use super::photo_order;
use crate::Intent;
use crate::link::Link;
use crate::listing::{Listing, Stock};
use crate::locale::Value;
use crate::ui::{label, ui};

/// Before a product's id, the name under which the variant last picked for it is kept.
pub const CHOSEN_VARIANT: &str = "variant of ";

#[derive(Clone)]
pub struct Choice(Arc<Chosen>);

struct Chosen {
    key: String,
    offer: Offer,
    options: Options,
    /// Empty until the shopper picks. Then the variant to show, followed by a label for each axis.
    picked: ArcRwSignal<Vec<usize>>,
}

impl Choice {
    /// Addresses that fail the link check are dropped here, and reported.
    pub fn new(card_key: &str, position: usize, mut offer: Offer) -> Self {
        let mut is_clean = true;
        let mut clean = |url: &mut Option<String>, media: &mut Vec<Media>| {
            let count = media.len();
            media.retain(|media| Link::may_be_web(&media.url));
            is_clean &= url.take_if(|url| !Link::may_be_web(url) && Link::check(url).is_none()).is_none()
                && media.len() == count;
        };
        let product = &mut offer.product;
        clean(&mut product.url, &mut product.media);
        product.variants.iter_mut().for_each(|variant| clean(&mut variant.url, &mut variant.media));
        if !is_clean {
            ui().report(&product.title, "an address was left out because it is not http or https");
        }
        let (key, options) = (format!("{card_key}/{position}"), Options::of(&product.variants));
        let kept = ui().feed.peek().head.choices.get(&key).and_then(|json| json.read::<Vec<usize>>().ok());
        // A backend may have replaced the card since.
        let limits = [product.variants.len()].into_iter().chain(options.axes.iter().map(|axis| axis.labels.len()));
        let fits = |kept: &Vec<usize>| {
            kept.len() == options.axes.len() + 1 && limits.zip(kept).all(|(limit, index)| *index < limit)
        };
        let picked = ArcRwSignal::new(kept.filter(fits).unwrap_or_default());
        Self(Arc::new(Chosen { key, offer, options, picked }))
    }

    pub fn key(&self) -> &str {
        &self.0.key
    }

    pub fn product(&self) -> &Product {
        &self.0.offer.product
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// The shopper's pick, else the variant that the assistant named, else the first that can be bought.
    pub fn selected(&self) -> usize {
        let variants = &self.product().variants;
        let named = || variants.iter().position(|variant| Some(&variant.id) == self.0.offer.variant_id.as_ref());
        let first_in_stock = || (0..variants.len()).find(|index| self.stock_of(*index).can_be_bought());
        self.0.picked.get().first().copied().or_else(named).or_else(first_in_stock).unwrap_or(0)
    }

    pub fn is_picked(&self) -> bool {
        !self.0.picked.get().is_empty()
    }

    /// For each axis, the index of the label that is chosen.
    pub fn labels(&self) -> Vec<usize> {
        self.0.picked.get().get(1..).map_or_else(|| self.options().labels_of(self.selected()), Vec::from)
    }

    /// With labels that are not made together, this is the nearest variant.
    pub fn variant(&self) -> &Variant {
        &self.product().variants[self.selected()]
    }

    pub fn photos(&self) -> Vec<&Media> {
        photo_order::gallery(self.product(), self.selected())
    }

    pub fn listing(&self) -> Listing {
        self.listing_of(self.selected())
    }

    fn listing_of(&self, index: usize) -> Listing {
        ui().feed.listing(&self.product().id, &self.product().variants[index].id)
    }

    pub fn price(&self) -> Money {
        self.listing().money("price").unwrap_or_else(|| self.variant().price.clone())
    }

    fn stock_of(&self, index: usize) -> Stock {
        let offered = if self.product().variants[index].is_available() { Stock::Available } else { Stock::SoldOut };
        self.listing_of(index).stock().unwrap_or(offered)
    }

    /// The stock of `labels`, given the variant that is nearest to them.
    pub fn stock_with(&self, labels: &[usize], nearest: usize) -> Stock {
        if self.options().labels_of(nearest) == labels { self.stock_of(nearest) } else { Stock::NotAvailable }
    }

    pub fn stock(&self) -> Stock {
        self.stock_with(&self.labels(), self.selected())
    }

    /// What the photo is marked with.
    pub fn stock_label(&self) -> Option<String> {
        match self.stock() {
            Stock::SoldOut => Some(label("out-of-stock")),
            Stock::Backorder => Some(label("backorder")),
            Stock::Available | Stock::NotAvailable => None,
        }
    }

    pub fn link(&self) -> Option<Link> {
        let of_variant = || self.variant().url.clone().or_else(|| self.listing().text("url"));
        let url = (self.stock() != Stock::NotAvailable).then(of_variant).flatten();
        Link::check(url.as_ref().or(self.product().url.as_ref()).or(self.variant().url.as_ref())?)
    }

    pub fn can_go_to_cart(&self) -> bool {
        ui().settings.has_cart && self.0.offer.can_add_to_cart != Some(false) && self.stock().can_be_bought()
    }

    pub fn pick(&self, axis: usize, label: usize) {
        let (ui, mut picked) = (ui(), self.labels());
        picked[axis] = label;
        picked.insert(0, self.options().nearest(axis, &picked)[label]);
        if !ui.settings.is_read_only {
            ui.act(Action::Choose { control: self.key().to_owned(), choice: Json::of(&picked) });
        }
        self.0.picked.set(picked);
        if !ui.settings.is_read_only && self.stock() != Stock::NotAvailable {
            let control = CHOSEN_VARIANT.to_owned() + &self.product().id;
            ui.act(Action::Choose { control, choice: Json::of(&self.variant().id) });
        }
        if self.stock() == Stock::NotAvailable {
            return ui.announce(&ui.locale.format("not-available", &[]));
        }
        let price = with_stock(&ui.locale.money(&self.price()), self.stock());
        let variables = [("variant", Value::Text(&self.variant().title)), ("price", Value::Text(&price))];
        ui.announce(&ui.locale.format("new-price", &variables));
    }

    pub fn report_click(&self) {
        if let Some(link) = self.link() {
            let detail = Object::default().with_text("product_id", &self.product().id);
            let detail = detail.with_text("variant_id", &self.variant().id).with_text("url", &link.href);
            ui().send(Intent::ProductClick(Json::of(&detail)));
        }
    }
}

/// An option or a price, followed by why it cannot be bought.
pub fn with_stock(text: &str, stock: Stock) -> String {
    let id = match stock {
        Stock::SoldOut => "option-out-of-stock",
        Stock::NotAvailable => "option-not-available",
        Stock::Available | Stock::Backorder => return text.to_owned(),
    };
    ui().locale.format(id, &[("option", Value::Text(text))])
}
