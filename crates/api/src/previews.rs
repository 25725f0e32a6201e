//! What the playground and the card previews need, beside a chat.

use aisle_protocol::cart::CartUpdate;
use serde::{Deserialize, Serialize};

use crate::Check;

/// A change to a cart that exists only in the caller's memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default)]
pub struct CartTrial {
    /// What the cart holds.
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub held: CartUpdate,
    #[cfg_attr(feature = "openapi", schema(value_type = Object))]
    pub update: CartUpdate,
    /// `update` has the quantities to end with, and not those to add.
    pub is_change: bool,
}

impl Check for CartTrial {}

/// The tool call that a rehearsed reply makes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default)]
pub struct Rehearsal {
    pub tool: String,
    /// JSON. Without it the call never gets past its start, so its card stays loading.
    pub input: String,
}
