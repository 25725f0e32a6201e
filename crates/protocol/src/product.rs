//! Products, as a subset of the Universal Commerce Protocol's.

use serde::{Deserialize, Serialize};

use crate::json::{if_readable, readable_entries};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Product {
    pub id: String,
    pub title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "readable_entries")]
    pub media: Vec<Media>,
    /// At least one.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    #[serde(deserialize_with = "readable_entries")]
    pub variants: Vec<Variant>,
    /// What customers' reviews gave it.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "if_readable")]
    pub rating: Option<Rating>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Rating {
    /// The average.
    pub value: f64,
    /// The best that a review can give, such as 5.
    pub scale_max: f64,
    /// How many reviews there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
}

impl Rating {
    /// Out of 5, to a tenth. `None` if nobody has given one, or it is off its scale.
    pub fn stars(&self) -> Option<f64> {
        let is_real = self.value > 0.0 && self.value <= self.scale_max && self.count != Some(0);
        is_real.then(|| f64::from((self.value / self.scale_max * 50.0 + 0.5) as u32) / 10.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Variant {
    pub id: String,
    pub title: String,
    pub price: Money,
    /// Shown struck through when it is higher than the price.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list_price: Option<Money>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// The first image is this variant's own photo.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "readable_entries")]
    pub media: Vec<Media>,
    /// Without options, variants are picked by title.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<OptionValue>,
    /// Available when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub availability: Option<Availability>,
}

impl Variant {
    pub fn is_available(&self) -> bool {
        self.availability.is_none_or(|availability| availability.available)
    }

    /// The list price, if it makes the price a reduction.
    pub fn higher_list_price(&self) -> Option<&Money> {
        let price = &self.price;
        self.list_price.as_ref().filter(|list| list.currency == price.currency && list.amount > price.amount)
    }
}

/// A variant's choice for one option, such as `{ name: "Size", label: "M" }`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct OptionValue {
    pub name: String,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Availability {
    #[serde(default = "yes")]
    pub available: bool,
}

fn yes() -> bool {
    true
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Media {
    /// Only "image", the default, is shown.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    pub url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alt_text: Option<String>,
}

impl Media {
    pub fn is_image(&self) -> bool {
        self.kind.as_deref().is_none_or(|kind| kind == "image")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Money {
    /// An integer in the currency's ISO 4217 minor unit: 1000 is $10.00, ¥1,000 or 1.000 KWD.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub amount: i64,
    /// An ISO 4217 code.
    #[cfg_attr(feature = "schema", schemars(pattern("^[A-Za-z]{3}$")))]
    pub currency: String,
}

impl Money {
    pub fn is_valid(&self) -> bool {
        self.amount >= 0 && self.currency.len() == 3 && self.currency.bytes().all(|byte| byte.is_ascii_alphabetic())
    }

    /// The decimals of a currency's ISO 4217 minor unit. `Intl` cannot say: it gives IQD and HUF none.
    pub fn decimals(currency: &str) -> u32 {
        const EXCEPTIONS: [(&str, u32); 3] = [
            ("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF", 0),
            ("BHD IQD JOD KWD LYD OMR TND", 3),
            ("CLF UYW", 4),
        ];
        let lists = |codes: &str| codes.split(' ').any(|code| code.eq_ignore_ascii_case(currency));
        EXCEPTIONS.iter().find(|(codes, _)| lists(codes)).map_or(2, |(_, decimals)| *decimals)
    }
}

/// A product as a card offers it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Offer {
    pub product: Product,
    /// The variant to select first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant_id: Option<String>,
    /// True when absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub can_add_to_cart: Option<bool>,
}
