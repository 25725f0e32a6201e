//! The products that a person finds and sends. Their prices, photos and links come from the catalog.

use aisle_api::{Problem, inbox::FoundProduct};
use aisle_catalog::{Catalog, Hit, Search};
use aisle_protocol::{
    Json, Message, Money, Offer, Part, Product,
    cards::{Carousel, Item, Pitch},
    tools::PRODUCT_CAROUSEL,
};
use anyhow::Result;

const RESULTS: usize = 8;

pub fn search_products(catalog: &Catalog, words: &str) -> Result<Vec<FoundProduct>> {
    let describe = |hit: Hit| FoundProduct {
        id: hit.product.id.clone(),
        title: hit.product.title.clone(),
        price: Money { amount: Hit::new(hit.product, None).price(), currency: catalog.currency().to_owned() },
        is_available: hit.product.is_available(),
    };
    Ok(catalog.search_page(&Search::of(words), 0, RESULTS)?.hits.into_iter().map(describe).collect())
}

/// `has_cart` is whether the shopper's page can add these products.
pub fn carousel(catalog: &Catalog, ids: &[String], origin: &str, has_cart: bool) -> Result<Option<Part>, Problem> {
    let item = |id: &String| {
        let unknown = || Problem::new("not-found", format!("No product has the id {id}.")).at("product_ids");
        let listed = catalog.by_id(id).ok_or_else(unknown)?;
        let offer = Offer {
            product: listed.for_card(origin),
            variant_id: listed.default_variant_id.as_ref().map(|_| listed.default_variant().id.clone()),
            can_add_to_cart: (!listed.can_add_to_cart || !has_cart).then_some(false),
        };
        Ok(Item { offer, words: Pitch { pitch: String::new(), badge: None } })
    };
    let items = ids.iter().map(item).collect::<Result<Vec<_>, Problem>>()?;
    Ok((!items.is_empty()).then(|| Part::data(PRODUCT_CAROUSEL, Json::of(&Carousel { items }))))
}

/// The products on a person's cards.
pub fn products_of(message: &Message) -> Vec<Product> {
    let cards = message.data(PRODUCT_CAROUSEL).and_then(|cards| cards.read::<Carousel<Offer>>().ok());
    cards.into_iter().flat_map(|cards| cards.items).map(|offer| offer.product).collect()
}
