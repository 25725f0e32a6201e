//! Turns a result's records into the widget's carousel, by their display roles.

use aisle_api::custom_tools::DisplayRoles;
use aisle_catalog::import::PriceReader;
use aisle_common::token;
use aisle_protocol::{
    Media, Money, Offer, Product, Variant,
    cards::{Carousel, Item, Pitch},
};
use iso_currency::Currency;
use serde_json::Value;
use url::Url;

use super::{
    fields::{select, select_mut},
    template::plain,
};
use crate::built_in::cards::CAROUSEL_SIZE;

/// `None` if no record has a title and a price.
pub fn carousel(visible: &Value, roles: &DisplayRoles) -> Option<Carousel> {
    let offers = select(visible, &roles.records).into_iter().filter_map(|record| offer(record, roles));
    let items: Vec<_> =
        offers.take(*CAROUSEL_SIZE.end()).map(|offer| Item { offer, words: Pitch::default() }).collect();
    (!items.is_empty()).then_some(Carousel { items })
}

/// Removes prices in minor units from a result and returns them, so that 1990 cents is not accepted as evidence for
/// "$1,990".
pub fn take_minor_prices(visible: &mut Value, roles: &DisplayRoles) -> Vec<Money> {
    let mut prices = Vec::new();
    for record in select_mut(visible, &roles.records).into_iter().filter(|_| roles.is_price_in_minor_units) {
        prices.extend(price(record, roles));
        select_mut(record, &roles.price).into_iter().for_each(|price| *price = Value::Null);
    }
    prices
}

fn offer(record: &Value, roles: &DisplayRoles) -> Option<Offer> {
    let address = |role| {
        let url = Url::parse(field(record, role)?.as_str()?).ok()?;
        matches!(url.scheme(), "http" | "https").then(|| url.to_string())
    };
    let title = field(record, &roles.title).filter(|title| title.is_string() || title.is_number()).map(plain);
    let title = title.filter(|title| !title.trim().is_empty())?;
    let price = price(record, roles)?;
    // This id is never a catalog's, so the record cannot be added to a cart.
    let id = format!("record-{}", &token::hash(&record.to_string())[..12]);
    let variant = Variant {
        id: id.clone(),
        title: title.clone(),
        price,
        list_price: None,
        url: None,
        media: Vec::new(),
        options: Vec::new(),
        availability: None,
    };
    let media = Vec::from_iter(address(&roles.image).map(|url| Media { kind: None, url, alt_text: None }));
    let product = Product { id, title, url: address(&roles.link), media, variants: vec![variant], rating: None };
    Some(Offer { product, variant_id: None, can_add_to_cart: Some(false) })
}

fn field<'a>(record: &'a Value, role: &str) -> Option<&'a Value> {
    select(record, role).into_iter().next().filter(|_| !role.is_empty())
}

fn price(record: &Value, roles: &DisplayRoles) -> Option<Money> {
    let code = roles.fixed_currency().or_else(|| field(record, &roles.currency)?.as_str())?;
    let (currency, value) = (Currency::from_code(&code.trim().to_uppercase())?, field(record, &roles.price)?);
    let text = (value.is_string() || value.is_number()).then(|| plain(value))?;
    if roles.is_price_in_minor_units {
        let amount = text.trim().parse().ok().filter(|amount| (0..1 << 53).contains(amount))?;
        return Some(Money { amount, currency: currency.code().to_owned() });
    }
    // A JSON number's decimal mark is always a dot. A string's may be ambiguous.
    PriceReader::new(currency, value.is_number().then_some("0.5").into_iter()).read(&text).ok()
}
