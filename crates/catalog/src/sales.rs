//! Sales with dates. A file is imported only once, so the server must start and end its sales at the right times.

use aisle_protocol::Variant;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sale {
    pub variant_id: String,
    pub regular: i64,
    pub reduced: i64,
    pub from: Option<i64>,
    /// The first moment at the regular price again.
    pub until: Option<i64>,
}

impl Sale {
    pub fn price(&self, variant: &mut Variant, time: i64) {
        let is_on = self.from.is_none_or(|from| from <= time) && self.until.is_none_or(|until| time < until);
        variant.price.amount = self.regular;
        variant.list_price = is_on.then(|| variant.price.clone());
        if is_on {
            variant.price.amount = self.reduced;
        }
    }
}
