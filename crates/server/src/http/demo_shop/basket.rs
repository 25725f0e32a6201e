//! The demo shop's cart. The cookie holds only variant ids and quantities, so prices always come from the catalog.

use aisle_catalog::{Catalog, Product};
use aisle_protocol::{Money, Variant, cart::MAX_QUANTITY};
use axum::http::{HeaderMap, HeaderName, header};
use percent_encoding::{percent_decode_str, utf8_percent_encode};

use super::product::RESERVED;

const COOKIE: &str = "demo_cart";
/// Browsers silently drop a cookie of more than 4,096 bytes.
const MAX_COOKIE_BYTES: usize = 3_800;

#[derive(Default)]
pub struct Basket {
    /// Variant ids and quantities, oldest first.
    picks: Vec<(String, u32)>,
}

pub struct Line<'a> {
    pub product: &'a Product,
    pub variant: &'a Variant,
    pub quantity: u32,
}

impl Basket {
    /// Leaves out whatever could not be added today: the catalog may have changed, and anyone can edit a cookie.
    pub fn read(request: &HeaderMap, catalog: &Catalog) -> Self {
        let value = cookie_value(request, COOKIE);
        let mut basket = Self::default();
        for (id, quantity) in value.unwrap_or_default().split('|').filter_map(|pick| pick.split_once(':')) {
            basket.add(catalog, &percent_decode_str(id).decode_utf8_lossy(), quantity.parse().unwrap_or(0)).ok();
        }
        basket
    }

    pub fn cookie(&self) -> [(HeaderName, String); 1] {
        [(
            header::SET_COOKIE,
            format!("{COOKIE}={}; Path=/demo; Max-Age=604800; HttpOnly; SameSite=Lax", self.encode()),
        )]
    }

    /// Adds all of `quantity`, or none with a reason for the shopper.
    pub fn add(&mut self, catalog: &Catalog, variant_id: &str, quantity: u32) -> Result<(), String> {
        let (product, variant) = catalog.by_variant_id(variant_id).ok_or("We don’t sell that item.")?;
        let title = Line { product, variant, quantity }.title();
        if !product.can_add_to_cart {
            return Err(format!("{title} is put together to order, so it can’t go straight to the cart."));
        }
        if !variant.is_available() {
            return Err(format!("{title} is sold out."));
        }
        let held = self.picks.iter_mut().find(|(id, _)| id == variant_id).map(|(_, held)| held);
        if quantity == 0 || quantity > MAX_QUANTITY - held.as_deref().unwrap_or(&0) {
            return Err(format!("The cart takes from 1 to {MAX_QUANTITY} of {title}."));
        }
        match held {
            Some(held) => *held += quantity,
            None => self.picks.push((variant_id.into(), quantity)),
        }
        if self.encode().len() > MAX_COOKIE_BYTES {
            self.picks.pop();
            return Err("The cart is full.".into());
        }
        Ok(())
    }

    /// Changes a line that is there already. Zero removes it.
    pub fn set(&mut self, variant_id: &str, quantity: u32) {
        if let Some((_, held)) = self.picks.iter_mut().find(|(id, _)| id == variant_id) {
            *held = quantity.min(MAX_QUANTITY);
        }
        self.picks.retain(|(_, quantity)| *quantity > 0);
    }

    /// Like `set`, but adds a variant that is not there yet.
    pub fn set_or_add(&mut self, catalog: &Catalog, variant_id: &str, quantity: u32) -> Result<(), String> {
        if quantity > 0 && self.picks.iter().all(|(id, _)| id != variant_id) {
            return self.add(catalog, variant_id, quantity);
        }
        self.set(variant_id, quantity);
        Ok(())
    }

    pub fn count(&self) -> u32 {
        self.picks.iter().map(|(_, quantity)| quantity).sum()
    }

    pub fn lines<'a>(&self, catalog: &'a Catalog) -> impl Iterator<Item = Line<'a>> {
        self.picks.iter().filter_map(|(id, quantity)| {
            catalog.by_variant_id(id).map(|(product, variant)| Line { product, variant, quantity: *quantity })
        })
    }

    pub fn total(&self, catalog: &Catalog) -> Money {
        let amount = self.lines(catalog).map(|line| line.subtotal().amount).fold(0, i64::saturating_add);
        Money { amount, currency: catalog.currency().into() }
    }

    /// Quantities always take two digits, so the cookie grows only when a line is added.
    fn encode(&self) -> String {
        let picks =
            self.picks.iter().map(|(id, quantity)| format!("{}:{quantity:02}", utf8_percent_encode(id, RESERVED)));
        picks.collect::<Vec<_>>().join("|")
    }
}

impl Line<'_> {
    /// The variant's title, when there was a choice.
    pub fn choice(&self) -> Option<&str> {
        (self.product.variants.len() > 1).then_some(&self.variant.title)
    }

    pub fn title(&self) -> String {
        let product = &self.product.title;
        self.choice().map_or_else(|| product.clone(), |choice| format!("{product} – {choice}"))
    }

    pub fn subtotal(&self) -> Money {
        let price = &self.variant.price;
        Money { amount: price.amount.saturating_mul(self.quantity.into()), currency: price.currency.clone() }
    }
}

pub fn cookie_value<'a>(request: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let headers = request.get_all(header::COOKIE).into_iter().filter_map(|value| value.to_str().ok());
    let mut cookies = headers.flat_map(|value| value.split(';'));
    cookies.find_map(|cookie| cookie.trim().strip_prefix(name)?.strip_prefix('='))
}
