//! What owners and admins are told in the dashboard.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum NoticeKind {
    /// The day's tokens are spent, so the built-in assistant answers. The subject is the day, the detail the budget.
    BudgetSpent,
    /// The subject is the model, and the detail its provider's error.
    ModelFailed,
    /// A scheduled import or crawl failed. The subject is its source. The next success withdraws it.
    RefreshFailed,
    /// An MCP tool was turned off. The subject is its name.
    ToolChanged,
    ToolVanished,
    /// An import or a crawl waits for a person. The subject is its source, and the detail what it would change.
    ImportHeld,
    CrawlHeld,
    /// The live version failed checks, or the budget left no tokens for them. The detail is how many.
    ChecksFailed,
    ChecksSkipped,
    /// Shopify's crawler signature lapses soon, or has. The subject is the shop, and the detail the time.
    SignatureLapsing,
    /// The server lacks the key that the site's secrets were saved with.
    SecretKeyMissing,
    /// Requests come through a proxy that is not trusted or does not name the visitor. The detail is its address.
    ProxyNotTrusted,
    /// A shopper's order could not be looked up. The detail is why. The next order that is found withdraws it.
    OrdersUnavailable,
    /// An email or an alert keeps failing. The subject is "SMTP" or "Webhook". The next success withdraws it.
    DeliveryFailed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Notice {
    pub id: String,
    pub kind: NoticeKind,
    pub subject: String,
    pub detail: String,
    pub created_at: i64,
}
