//! Sales with dates. A file is imported only once, so the server must start and end its sales at the right times.

use aisle_protocol::Variant;
use jiff::{Timestamp, tz::TimeZone};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sale {
    pub variant_id: String,
    pub regular: i64,
    pub reduced: i64,
    pub from: Option<SaleTime>,
    /// The first moment at the regular price again.
    pub until: Option<SaleTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum SaleTime {
    Exact(i64),
    /// The source named no zone, so this is the time on the shop's own clock, counted as if that were UTC.
    Local {
        local: i64,
    },
}

impl SaleTime {
    pub fn in_zone(self, zone: &TimeZone) -> i64 {
        match self {
            Self::Exact(time) => time,
            Self::Local { local } => {
                let exact = Timestamp::from_millisecond(local)
                    .and_then(|time| zone.to_timestamp(TimeZone::UTC.to_datetime(time)));
                exact.map_or(local, |time| time.as_millisecond())
            }
        }
    }
}

impl Sale {
    pub fn price(&self, variant: &mut Variant, time: i64, zone: &TimeZone) {
        let is_on = self.from.is_none_or(|from| from.in_zone(zone) <= time)
            && self.until.is_none_or(|until| time < until.in_zone(zone));
        variant.price.amount = self.regular;
        variant.list_price = is_on.then(|| variant.price.clone());
        if is_on {
            variant.price.amount = self.reduced;
        }
    }
}
