//! What the cart card and the confirmation share: a line, and how a variant's id becomes one.

use aisle_html::html;
use aisle_protocol::cart::CartLine;
use aisle_protocol::{Json, Money, Offer, Product, tools};
use leptos::prelude::*;

use super::photo::Photo;
use super::{photo_order, read};
use crate::Ui;
use crate::controls::Line;
use crate::listing::Stock;
use crate::locale::Value;
use crate::reactive::flag;
use crate::ui::{label, ui};

pub fn sheet(title: &str, content: Vec<AnyView>) -> AnyView {
    html! {
        <div class="card sheet" part="card cart" role="group" aria-label=label(title)>
            <h3>{label(title)}</h3>
            {content}
        </div>
    }
}

pub fn list(rows: Vec<AnyView>) -> AnyView {
    html! { <ul class="lines">{rows}</ul> }
}

pub fn quantity_text(quantity: u32) -> String {
    if quantity == 0 { label("remove") } else { ui().locale.count("quantity", quantity as usize) }
}

/// The controls show the quantity in place of its text. A price that is not valid is not known.
pub fn row(line: &CartLine, controls: Option<AnyView>, is_pending: bool) -> AnyView {
    let (locale, is_priced) = (&ui().locale, line.price.is_valid());
    let amount = line.price.amount.saturating_mul(line.quantity.max(1).into());
    let subtotal = is_priced.then(|| locale.money(&Money { amount, currency: line.price.currency.clone() }));
    let mut notes = if controls.is_none() { quantity_text(line.quantity) } else { String::new() };
    let mut note = |text: String| {
        notes += if notes.is_empty() { "" } else { " · " };
        notes += &text;
    };
    // With controls it is always there, or a press would move them.
    if is_priced && (line.quantity > 1 || controls.is_some()) {
        note(locale.format("price-each", &[("price", Value::Text(&locale.money(&line.price)))]));
    }
    if line.on_backorder == Some(true) {
        note(label("backorder"));
    }
    html! {
        <li aria-busy=flag(is_pending)>
            <Photo url=line.image.clone() width=52 />
            <div class="about"><Line class="title" text=line.title.clone() /><p class="note">{notes}</p></div>
            <bdi>{subtotal}</bdi>
            {controls}
        </li>
    }
}

/// The latest card that offers a variant: its payload, the product, and the variant's index.
pub fn find_offer(ui: &Ui, variant_id: &str) -> Option<(Json, Product, usize)> {
    for entry in ui.feed.peek().entries().iter().rev() {
        for part in entry.message.parts.iter().rev() {
            let has_products = |name: &str| name == tools::CART_PRODUCTS || tools::PRODUCT_CARDS.contains(&name);
            let Some((_, Some(payload))) = part.named().filter(|(name, _)| has_products(name)) else { continue };
            for offer in &read::offers(payload) {
                if let Ok(Offer { product, .. }) = offer.read()
                    && let Some(index) = product.variants.iter().position(|variant| variant.id == variant_id)
                {
                    return Some((payload.clone(), product, index));
                }
            }
        }
    }
    None
}

/// One of a variant as its offer and the shop describe it. A cart call itself holds only ids.
pub fn offered_line(ui: &Ui, variant_id: &str) -> Option<CartLine> {
    let listing = ui.feed.listing("", variant_id);
    let (title, price, image) = match find_offer(ui, variant_id) {
        Some((_, product, index)) => {
            let variant = &product.variants[index];
            let title = match product.variants.len() {
                1 => product.title.clone(),
                _ => format!("{} ({})", product.title, variant.title),
            };
            let image = photo_order::gallery(&product, index).first().map(|photo| photo.url.clone());
            (title, listing.money("price").unwrap_or_else(|| variant.price.clone()), image)
        }
        None => (listing.text("title")?, listing.money("price")?, listing.text("image")),
    };
    let on_backorder = Some(listing.stock() == Some(Stock::Backorder));
    Some(CartLine { variant_id: variant_id.to_owned(), title, quantity: 1, price, image, on_backorder })
}
