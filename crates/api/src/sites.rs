//! A site: one shop, with its own catalog, agents, members and conversations.

use crate::Setting;
use serde::{Deserialize, Serialize};

use crate::{Check, Problem, line, paragraphs};

/// The site that `/api/chat`, the demo shop and the command line use.
pub const FIRST_SITE: &str = "default";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Site {
    pub id: String,
    pub name: String,
    /// The shop's home page, or empty.
    pub address: String,
    /// The agent that answers shoppers.
    pub agent_id: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SiteEdit {
    pub name: String,
    #[serde(default)]
    pub address: String,
}

impl Check for SiteEdit {
    fn check(&mut self) -> Result<(), Problem> {
        line("name", &mut self.name, 100)?;
        paragraphs("address", &mut self.address, 2000)
    }
}

/// The zone in which a catalog's times without one are read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ShopTimeZone {
    /// An IANA name, such as `Europe/Paris`. Empty for UTC.
    pub name: String,
}

impl Check for ShopTimeZone {
    fn check(&mut self) -> Result<(), Problem> {
        paragraphs("name", &mut self.name, 100)
    }
}

impl Setting for ShopTimeZone {
    const NAME: &str = "time-zone";
}
