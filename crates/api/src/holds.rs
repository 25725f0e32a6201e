//! An import or a crawl that is held: it would lose or spoil much of the live data, so a person must accept it.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Hold {
    pub losses: Vec<Loss>,
    /// When the source was read.
    pub read_at: i64,
}

/// `count` of `total` things would be lost or spoiled in one way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Loss {
    pub kind: LossKind,
    pub count: u64,
    pub total: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum LossKind {
    Products,
    Variants,
    RejectedRows,
    ZeroPrices,
    /// At least five times as high, or a fifth as high at most.
    FarPrices,
    Currency,
    SoldOut,
    Photos,
    Pages,
    PageText,
}

impl Loss {
    /// `None` unless it is enough to hold an import or a crawl.
    pub fn if_large(kind: LossKind, count: u64, total: u64) -> Option<Self> {
        let percent = match kind {
            // A busy day can really sell much out, and holding that back would offer what is gone.
            LossKind::SoldOut => 90,
            LossKind::RejectedRows => 50,
            _ => 25,
        };
        // A shop of a handful of products changes by a large share whenever it changes at all.
        (count >= 3 && count * 100 > total * percent).then_some(Self { kind, count, total })
    }
}

impl Hold {
    /// How the error of a job that ended in a hold begins.
    pub const ERROR_START: &str = "it is held";
}

impl fmt::Display for Hold {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let describe = |Loss { kind, count, total }: &Loss| {
            let what = match kind {
                LossKind::Products => "products would be removed",
                LossKind::Variants => "variants would be removed",
                LossKind::RejectedRows => "rows cannot be read",
                LossKind::ZeroPrices => "prices would become 0",
                LossKind::FarPrices => "prices would change by a factor of 5 or more",
                LossKind::Currency => "prices would be in another currency",
                LossKind::SoldOut => "products in stock would be sold out",
                LossKind::Photos => "products with photos would have none",
                LossKind::Pages => "pages would be removed",
                LossKind::PageText => "pages would lose their text",
            };
            format!("{count} of {total} {what}")
        };
        write!(out, "{}, since {}", Self::ERROR_START, Vec::from_iter(self.losses.iter().map(describe)).join(", and "))
    }
}

impl std::error::Error for Hold {}
