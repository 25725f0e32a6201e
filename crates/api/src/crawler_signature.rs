//! The signature that a Shopify merchant makes so that the shop does not throttle Aisle as an unknown bot.
//!
//! | Under `/api/sites/{site}/` | Takes | Gives |
//! |---|---|---|
//! | `GET catalog/crawler-signature` | | [`SignatureStatus`], or `null` |
//! | `PUT catalog/crawler-signature` | [`CrawlerSignature`] | [`SignatureStatus`] |
//! | `DELETE catalog/crawler-signature` | | 204 |

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, line};

/// How long before a signature lapses the merchant is warned: 14 days.
pub const WARNING_MILLIS: i64 = 14 * 24 * 60 * 60 * 1000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CrawlerSignature {
    /// The domain that it was made for. It is sent nowhere else.
    pub address: String,
    /// The value of the `Signature-Input` header.
    pub signature_input: String,
    /// The value of the `Signature` header.
    pub signature: String,
}

impl CrawlerSignature {
    /// A parameter of `Signature-Input` that is a time, such as `expires`.
    pub fn time(&self, name: &str) -> Option<i64> {
        let mut parameters = self.signature_input.split(';').filter_map(|parameter| parameter.split_once('='));
        let seconds: u32 = parameters.find(|(known, _)| known.trim() == name)?.1.trim().parse().ok()?;
        Some(i64::from(seconds) * 1000)
    }
}

impl Check for CrawlerSignature {
    fn check(&mut self) -> Result<(), Problem> {
        line("address", &mut self.address, 2000)?;
        header_value("signature_input", "Signature-Input", "=(", &mut self.signature_input)?;
        header_value("signature", "Signature", "=:", &mut self.signature)
    }
}

/// Takes the value alone, or pasted with its header's name. RFC 9421 puts `mark` after the signature's label.
fn header_value(field: &str, header: &str, mark: &str, value: &mut String) -> Result<(), Problem> {
    line(field, value, 2000)?;
    if let Some((_, rest)) = value.split_once(':').filter(|(name, _)| name.trim().eq_ignore_ascii_case(header)) {
        *value = rest.trim().to_owned();
    }
    if value.contains(mark) && value.chars().all(|c| c == ' ' || c.is_ascii_graphic()) {
        return Ok(());
    }
    let why = format!("This is not the value of {header}. Copy it whole from Shopify.");
    Err(Problem::new("crawler-signature", why).at(field).quoting(header))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SignatureStatus {
    pub address: String,
    /// From then on it is not sent.
    pub expires_at: i64,
}
