//! The product that a page declares.

use aisle_api::pages::{DeclaredProduct, Fact, Review};
use aisle_catalog::{import::price::PriceReader, text::words};
use aisle_common::text::clip;
use aisle_protocol::Money;
use dom_query::Document;
use iso_currency::Currency;
use serde_json::{Value, json};
use url::Url;

use super::{
    MAX_TITLE_CHARS,
    declared::{Declared, each, first, term, text},
    meta,
};

const FACTS: [(&str, &str); 9] = [
    ("brand", "Brand"),
    ("model", "Model"),
    ("sku", "SKU"),
    ("mpn", "Part number"),
    ("gtin", "GTIN"),
    ("gtin13", "GTIN"),
    ("color", "Colour"),
    ("material", "Material"),
    ("category", "Category"),
];
const GONE: [&str; 5] = ["outofstock", "soldout", "discontinued", "out of stock", "oos"];

pub struct PageProduct {
    pub product: DeclaredProduct,
    pub description: String,
    pub facts: Vec<Fact>,
    pub reviews: Vec<Review>,
}

struct Offer {
    price: Option<Money>,
    is_range: bool,
    /// Whether it is out of stock. `None` if the offer does not say.
    is_gone: Option<bool>,
}

/// Finds the page's product, merging its declarations, which are often several and partial. `titles` distinguish it
/// from other products on the page.
pub fn find(declared: &Declared, document: &Document, titles: &[&str; 2], base: &Url) -> Option<PageProduct> {
    let in_head = open_graph(document);
    let mut accounts = own(declared.all(&["Product", "ProductGroup"]), titles, in_head.is_some());
    accounts.extend(&in_head);
    let field = |name: &str| accounts.iter().map(|account| text(&account[name])).find(|text| !text.is_empty());
    let name = clip(&super::tidy(&field("name")?), MAX_TITLE_CHARS).to_owned();

    let offers: Vec<Vec<_>> = accounts.iter().map(|account| offers(account)).collect();
    let stock = offers.iter().find(|offers| offers.iter().any(|offer| offer.is_gone.is_some()));
    let is_out_of_stock = stock.is_some_and(|offers| offers.iter().all(|offer| offer.is_gone == Some(true)));
    let (price, price_varies) = offers.iter().find_map(|offers| lowest(offers, is_out_of_stock)).unzip();
    let image = accounts.iter().find_map(|account| image(account, base));

    // Microdata often marks a value together with its label.
    let fact = |(property, name): (&str, &str)| {
        Some(Fact { name: name.to_owned(), value: field(property)?.rsplit(": ").next()?.to_owned() })
    };
    let mut facts: Vec<_> = FACTS.into_iter().filter_map(fact).collect();
    let listed = |name| accounts.iter().flat_map(move |account| each(&account[name]));
    facts.extend(listed("additionalProperty").map(|property| {
        let value = format!("{} {}", text(&property["value"]), text(&property["unitText"]));
        Fact { name: text(&property["name"]), value: value.trim().to_owned() }
    }));
    facts.retain(|fact| !fact.name.is_empty() && !fact.value.is_empty());
    Some(PageProduct {
        product: DeclaredProduct { name, image, price, price_varies: price_varies == Some(true), is_out_of_stock },
        description: field("description").unwrap_or_default(),
        reviews: listed("review").chain(listed("reviews")).map(review).collect(),
        facts,
    })
}

/// Keeps only the declarations of the page's own product. A list page declares many products, and a home page may
/// declare a featured one.
fn own<'a>(mut products: Vec<&'a Value>, titles: &[&str; 2], is_product_page: bool) -> Vec<&'a Value> {
    let name = |product: &Value| words(clip(&text(&product["name"]), MAX_TITLE_CHARS)).join(" ");
    let [heading, tab] = titles.map(|title| format!(" {} ", words(title).join(" ")));
    let mut names: Vec<_> = products.iter().map(|product| name(product)).filter(|name| !name.is_empty()).collect();
    names.sort();
    names.dedup();
    let within =
        |title: &str| names.iter().filter(|name| title.contains(&format!(" {name} "))).max_by_key(|name| name.len());
    let shares_a_word = |name: &&String| name.split(' ').any(|word| word.len() > 3 && heading.contains(word));
    let sole = names.first().filter(|_| names.len() == 1);
    let sole = sole.filter(|name| is_product_page || heading.trim().is_empty() || shares_a_word(name));
    let chosen = within(&heading).or_else(|| within(&tab)).or(sole);
    products.retain(|product| Some(&name(product)) == chosen);
    products
}

fn open_graph(document: &Document) -> Option<Value> {
    let either = |name: &str| {
        let values = ["product", "og"].map(|prefix| meta(document, &format!("{prefix}:{name}")));
        values.into_iter().find(|value| !value.is_empty())
    };
    matches!(&*meta(document, "og:type"), "product" | "og:product" | "product.item").then(|| {
        let price = either("sale_price:amount").or_else(|| either("price:amount"));
        let offer =
            json!({ "price": price, "priceCurrency": either("price:currency"), "availability": either("availability") });
        json!({ "name": either("title"), "image": either("image"), "offers": offer })
    })
}

fn offers(product: &Value) -> Vec<Offer> {
    let sellers = [product].into_iter().chain(each(&product["hasVariant"]));
    let listed = sellers.flat_map(|seller| each(&seller["offers"]));
    let single = listed.flat_map(|offer| each(if offer["offers"].is_array() { &offer["offers"] } else { offer }));
    single.map(offer).collect()
}

fn offer(offer: &Value) -> Offer {
    // Skip price specifications that have a type (a list price) or apply only to members or to a quantity.
    let is_plain = |given: &&Value| {
        ["priceType", "validForMemberTier", "referenceQuantity"].iter().all(|condition| given[condition].is_null())
    };
    let specification = each(&offer["priceSpecification"]).find(is_plain).unwrap_or(&Value::Null);
    let sources = [(offer, "price"), (offer, "lowPrice"), (specification, "price")];
    let price = sources.into_iter().find_map(|(source, name)| money(source, name));
    let availability = term(&offer["availability"]).to_lowercase();
    Offer {
        is_range: money(offer, "highPrice").is_some_and(|high| Some(high) != price),
        is_gone: (!availability.is_empty()).then(|| GONE.contains(&&*availability)),
        price,
    }
}

/// Reads a price. `None` if it is ambiguous or 0, which shops use for "price on request".
fn money(source: &Value, name: &str) -> Option<Money> {
    let currency = Currency::from_code(&text(&source["priceCurrency"]).to_uppercase())?;
    PriceReader::new(currency, [].into_iter()).read(&text(&source[name])).ok().filter(|price| price.amount > 0)
}

/// The lowest price that can be paid, and whether there are others.
fn lowest(offers: &[Offer], is_out_of_stock: bool) -> Option<(Money, bool)> {
    let open = || offers.iter().filter(|offer| is_out_of_stock || offer.is_gone != Some(true));
    let currency = &open().find_map(|offer| offer.price.as_ref())?.currency;
    let prices = || open().filter_map(|offer| offer.price.as_ref()).filter(|price| price.currency == *currency);
    let lowest = prices().min_by_key(|price| price.amount)?;
    Some((lowest.clone(), prices().any(|price| price != lowest) || open().any(|offer| offer.is_range)))
}

fn image(product: &Value, base: &Url) -> Option<String> {
    let image = each(&product["image"]).next().unwrap_or_else(|| first(&first(&product["hasVariant"])["image"]));
    let address = [image, &image["url"], &image["contentUrl"]].into_iter().find_map(|value| first(value).as_str())?;
    let url = base.join(address).ok().filter(|url| !address.is_empty() && matches!(url.scheme(), "http" | "https"));
    url.map(String::from)
}

fn review(review: &Value) -> Review {
    let body = ["reviewBody", "description"].iter().map(|name| text(&review[name])).find(|body| !body.is_empty());
    let rating = first(&review["reviewRating"]);
    let (given, best) = (text(&rating["ratingValue"]), text(&rating["bestRating"]));
    let rating =
        if given.is_empty() { given } else { format!("{given}/{}", if best.is_empty() { "5" } else { &best }) };
    Review { text: body.unwrap_or_default(), rating }
}
