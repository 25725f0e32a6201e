//! What the chat sells: figures for a range of days, and the conversations behind them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, Setting, conversations::MAX_PAGE_LENGTH, line, within};

/// The version that the demo's sample week is counted under.
pub const SAMPLE_VERSION: &str = "sample";

/// Something that is counted. Each is a field of `Figures`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    #[default]
    Conversations,
    Shown,
    Clicks,
    Adds,
    Orders,
    Revenue,
    ChatItems,
    ChatRevenue,
    HandOvers,
    PersonReplies,
    WaitedMs,
    GoodRatings,
    BadRatings,
    Tokens,
}

/// An amount in the minor unit for each ISO 4217 code.
pub type Amounts = BTreeMap<String, i64>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Figures {
    /// Conversations begun.
    pub conversations: i64,
    /// Conversations that were shown a product.
    pub shown: i64,
    /// Products opened from the chat, each once in a conversation.
    pub clicks: i64,
    /// Lines that the chat added and the cart confirmed.
    pub adds: i64,
    /// Orders placed within 7 days of a conversation, unless cancelled or wholly refunded.
    pub orders: i64,
    /// Their totals less refunds, in the minor unit of each currency.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, i64>))]
    pub revenue: Amounts,
    /// The items of those orders that were added in the chat.
    pub chat_items: i64,
    /// The part of `revenue` that those items make up.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, i64>))]
    pub chat_revenue: Amounts,
    /// Conversations that were handed to a person.
    pub hand_overs: i64,
    /// Conversations in which a person replied.
    pub person_replies: i64,
    /// How long those waited for the first reply, in all.
    pub waited_ms: i64,
    pub good_ratings: i64,
    pub bad_ratings: i64,
    /// As the daily budget counts them.
    pub tokens: i64,
    /// Of the tokens, in whole units of the token price's currency. Absent without a price.
    pub cost: Option<f64>,
}

impl Figures {
    pub fn add(&mut self, figure: Figure, currency: &str, amount: i64) {
        if amount == 0 {
            return;
        }
        *match figure {
            Figure::Conversations => &mut self.conversations,
            Figure::Shown => &mut self.shown,
            Figure::Clicks => &mut self.clicks,
            Figure::Adds => &mut self.adds,
            Figure::Orders => &mut self.orders,
            Figure::Revenue => self.revenue.entry(currency.to_owned()).or_default(),
            Figure::ChatItems => &mut self.chat_items,
            Figure::ChatRevenue => self.chat_revenue.entry(currency.to_owned()).or_default(),
            Figure::HandOvers => &mut self.hand_overs,
            Figure::PersonReplies => &mut self.person_replies,
            Figure::WaitedMs => &mut self.waited_ms,
            Figure::GoodRatings => &mut self.good_ratings,
            Figure::BadRatings => &mut self.bad_ratings,
            Figure::Tokens => &mut self.tokens,
        } += amount;
    }

    /// The mean time to a person's first reply.
    pub fn mean_wait_ms(&self) -> Option<i64> {
        self.waited_ms.checked_div(self.person_replies)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct InsightsQuery {
    /// The first day in the shop's time zone, as 2027-01-31. Without it, the range has 7 days.
    pub from: String,
    /// The last day. Today unless given.
    pub to: String,
    /// A version's id, for its figures alone.
    pub version: String,
}

impl Check for InsightsQuery {
    fn check(&mut self) -> Result<(), Problem> {
        optional_line("version", &mut self.version)
    }
}

fn optional_line(field: &str, text: &mut String) -> Result<(), Problem> {
    if text.is_empty() { Ok(()) } else { line(field, text, 500) }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Insights {
    pub from: String,
    pub to: String,
    pub today: String,
    pub time_zone: String,
    /// The catalog's.
    pub currency: String,
    pub totals: Figures,
    /// Of as many days, up to the day before `from`.
    pub previous: Figures,
    /// Every day of the range, in order.
    pub days: Vec<DayFigures>,
    /// Every version with figures in the range, whichever was asked for. The most conversations first.
    pub versions: Vec<VersionFigures>,
    /// The first 10, by items sold, then adds, then clicks.
    pub products: Vec<ProductFigures>,
    pub token_price: TokenPrice,
    /// Whether the site holds the demo's sample figures.
    pub has_sample: bool,
    /// True for the demo shop.
    pub can_add_sample: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DayFigures {
    pub day: String,
    pub figures: Figures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct VersionFigures {
    pub version_id: String,
    /// Empty if the agent was deleted.
    pub agent_name: String,
    pub version_number: i64,
    pub figures: Figures,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ProductFigures {
    pub product_id: String,
    /// Its id, once it has left the catalog.
    pub title: String,
    pub clicks: i64,
    pub adds: i64,
    pub chat_items: i64,
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, i64>))]
    pub chat_revenue: Amounts,
}

/// The conversations that count towards a figure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct FigureQuery {
    /// "conversations" unless given.
    #[cfg_attr(feature = "openapi", param(inline), schema(inline))]
    pub figure: Figure,
    /// The first day in the shop's time zone, as 2027-01-31. Without it, the range has 7 days.
    pub from: String,
    /// The last day. Today unless given.
    pub to: String,
    /// A version's id.
    pub version: String,
    /// A product's id, for clicks, adds, chat_items and chat_revenue.
    pub product: String,
    /// For revenue and chat_revenue.
    pub currency: String,
    /// The `next` of the page before.
    pub cursor: String,
    /// 25 unless given, and 100 at most.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
}

impl Check for FigureQuery {
    fn check(&mut self) -> Result<(), Problem> {
        optional_line("version", &mut self.version)?;
        optional_line("product", &mut self.product)?;
        optional_line("currency", &mut self.currency)?;
        if !self.cursor.is_empty() && self.cursor.parse::<i64>().is_err() {
            return Err(Problem::new("cursor", "The cursor must be the `next` of an earlier page.").at("cursor"));
        }
        within("limit", self.limit.unwrap_or(1), 1..=MAX_PAGE_LENGTH)
    }
}

/// What the merchant pays their model's provider.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TokenPrice {
    /// For a million tokens, in whole units of the currency. With 0, no cost is shown.
    pub per_million: f64,
    /// An ISO 4217 code.
    pub currency: String,
}

impl TokenPrice {
    pub fn of(&self, tokens: i64) -> Option<f64> {
        (self.per_million > 0.0).then(|| (tokens as f64 * self.per_million).round() / 1e6)
    }
}

impl Default for TokenPrice {
    fn default() -> Self {
        Self { per_million: 0.0, currency: "USD".to_owned() }
    }
}

impl Check for TokenPrice {
    fn check(&mut self) -> Result<(), Problem> {
        within("per_million", self.per_million, 0.0..=1e7)?;
        currency_code(&mut self.currency)
    }
}

impl Setting for TokenPrice {
    const NAME: &str = "token-price";
}

/// Puts the field `currency` in capitals.
pub fn currency_code(code: &mut String) -> Result<(), Problem> {
    *code = code.trim().to_ascii_uppercase();
    if code.len() != 3 || !code.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Err(Problem::new("currency-code", "A currency is a code of three letters, such as EUR.").at("currency"));
    }
    Ok(())
}

/// The key with which the shop and Aisle sign what they send each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ShopKey {
    pub key: String,
}

/// Whether the key that Shopify signs its webhooks with has been saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ShopifyWebhooks {
    pub has_key: bool,
    pub last_characters: String,
}

/// A product link that a shopper followed.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Click {
    pub product_id: String,
}

impl Check for Click {
    fn check(&mut self) -> Result<(), Problem> {
        line("product_id", &mut self.product_id, 2000)
    }
}
