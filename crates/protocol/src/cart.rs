//! The `update_cart` and `change_cart` client tools.

use serde::{Deserialize, Serialize};

use crate::{Json, Money, tools};

pub const MAX_QUANTITY: u32 = 99;

/// The error of a call that the shopper turned down.
pub const DECLINED: &str = "The shopper declined this cart change.";
/// The problem of a line whose quantity the shop altered without a word. The widget shows it translated.
pub const LIMITED: &str = "The shop limits the quantity of this item.";
/// The problem of a write that the cart gave no sign of. The widget shows it translated.
pub const UNCONFIRMED: &str = "The shop did not confirm this.";

/// The Shopify cart attribute that holds a conversation's id. Two underscores hide it from the shopper.
pub const SHOPIFY_ATTRIBUTE: &str = "__aisle";

const SHOPIFY_PREFIX: &str = "gid://shopify/ProductVariant/";

/// What to add. With no lines, the cart is only read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CartUpdate {
    #[serde(default)]
    pub lines: Vec<VariantQuantity>,
}

/// The quantities that the cart should end with. Its other lines stay as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CartChange {
    #[cfg_attr(feature = "schema", schemars(with = "Vec<NewQuantity>", length(min = 1)))]
    pub lines: Vec<VariantQuantity>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Addition"))]
pub struct VariantQuantity {
    pub variant_id: String,
    /// How many to add, 1 to 99.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = MAX_QUANTITY)))]
    pub quantity: u32,
}

// A `VariantQuantity` as the schema of a change describes it.
#[cfg(feature = "schema")]
#[derive(schemars::JsonSchema)]
pub struct NewQuantity {
    pub variant_id: String,
    /// How many the cart should end with. 0 removes the line.
    #[schemars(range(min = 0, max = MAX_QUANTITY))]
    pub quantity: u32,
}

/// The lines of a call to either tool, if they are valid. Adds of one variant are summed; of its changes the last counts.
pub fn requested_lines(tool: &str, input: Option<&Json>) -> Option<Vec<VariantQuantity>> {
    let is_change = tool == tools::CHANGE_CART;
    let mut lines: Vec<VariantQuantity> = Vec::new();
    for line in input?.read::<CartUpdate>().ok()?.lines {
        if line.variant_id.is_empty() || line.quantity > MAX_QUANTITY || (line.quantity == 0 && !is_change) {
            return None;
        }
        match lines.iter_mut().find(|earlier| earlier.variant_id == line.variant_id) {
            Some(earlier) if is_change => *earlier = line,
            Some(earlier) => earlier.quantity += line.quantity,
            None => lines.push(line),
        }
    }
    let is_valid = lines.iter().all(|line| line.quantity <= MAX_QUANTITY) && !(is_change && lines.is_empty());
    is_valid.then_some(lines)
}

/// A platform's own id, and the query after it. That picks a WooCommerce variation's "Any" attributes, as in
/// `23?Size=Large`, or one of several lines of the same variant.
pub fn split_id(variant_id: &str) -> (&str, &str) {
    let id = variant_id.strip_prefix(SHOPIFY_PREFIX).unwrap_or(variant_id);
    id.split_once('?').unwrap_or((id, ""))
}

/// The cart as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Cart {
    pub lines: Vec<CartLine>,
    /// What the lines come to. Any difference is shown as a discount, or as delivery and tax.
    pub total: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checkout_url: Option<String>,
    /// What could not be added or changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub problems: Vec<Problem>,
}

impl Cart {
    pub fn line(&self, variant_id: &str) -> Option<&CartLine> {
        let exact = self.lines.iter().find(|line| line.variant_id == variant_id);
        exact.or_else(|| self.lines.iter().find(|line| line.is_of(variant_id)))
    }

    /// Whether the cart turned down more of `variant_id`, though it may hold some already.
    pub fn refused(&self, variant_id: &str) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.variant_id.as_deref() == Some(variant_id) && problem.message != LIMITED)
    }

    /// Whether both have the same lines and total, whatever form their ids take.
    pub fn has_content_of(&self, other: &Self) -> bool {
        let is_held = |line: &CartLine| self.line(&line.variant_id).is_some_and(|own| own.quantity == line.quantity);
        self.total == other.total && self.lines.len() == other.lines.len() && other.lines.iter().all(is_held)
    }

    /// The sum of the lines, in the minor unit.
    pub fn sum_of_lines(&self) -> i64 {
        let amounts = self.lines.iter().map(|line| line.price.amount.saturating_mul(line.quantity.into()));
        amounts.fold(0, i64::saturating_add)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CartLine {
    pub variant_id: String,
    pub title: String,
    pub quantity: u32,
    /// The price of one.
    pub price: Money,
    /// The address of a photo.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// True when it will be sent once it is back in stock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub on_backorder: Option<bool>,
}

impl CartLine {
    /// Whether `variant_id` names this line, in any of the forms that its id can take.
    pub fn is_of(&self, variant_id: &str) -> bool {
        let ((id, query), (own_id, own_query)) = (split_id(variant_id), split_id(&self.variant_id));
        id == own_id && (query.is_empty() || query.split('&').all(|pair| own_query.split('&').any(|own| own == pair)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Problem {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant_id: Option<String>,
    /// Shown to the shopper.
    pub message: String,
}

impl Problem {
    pub fn new(variant_id: &str, message: &str) -> Self {
        Self { variant_id: Some(variant_id.to_owned()), message: message.to_owned() }
    }
}
