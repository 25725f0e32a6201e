//! The signed-in customer: a short-lived token that the shop signs, and the page passes on.

use aisle_api::Problem;
use aisle_common::clock::HOUR;
use aisle_store::Store;
use anyhow::Result;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use jsonwebtoken::{
    Algorithm, DecodingKey, Validation, decode, decode_header, errors::ErrorKind, get_current_timestamp,
};
use serde_json::{Map, Value};

use super::{
    secrets::{SecretKey, Vault},
    shop_key,
    template::plain,
};
use crate::{Customer, TurnSetup};

pub const HEADER: &str = "x-aisle-customer";
pub const KEY_NAME: &str = "customer:key";
const MAX_LIFE_SECONDS: u64 = 60 * 60;
/// Allows for clock skew between the shop and this server.
const LEEWAY_SECONDS: u64 = 30;
const MAX_ID_BYTES: usize = 200;
/// The `kid` of a token that the WordPress plugin has signed, with the shop key.
const SHOP_KEY_ID: &str = "shop";

/// `None` if the server has lost its key. The shopper then chats as a guest, and the owner has a notice.
pub async fn verify(key: &SecretKey, store: &Store, token: &str) -> Result<Result<Option<Customer>, Problem>> {
    let vault = Vault::open(key, store).await?;
    if decode_header(token).is_ok_and(|header| header.kid.as_deref() == Some(SHOP_KEY_ID)) {
        // A plugin whose key was revoked must not lock its signed-in customers out of the chat.
        let Ok(shop_key) = vault.value(shop_key::NAME) else { return Ok(Ok(None)) };
        return Ok(Ok(read(token, &DecodingKey::from_secret(shop_key.as_bytes())?).ok()));
    }
    if vault.find(KEY_NAME).is_none() {
        return Ok(Err(refusal("cannot be checked, since the site has no key for it")));
    }
    let Ok(signing_key) = vault.value(KEY_NAME) else {
        if store.claim("secret key notice", HOUR).await? {
            vault.report_missing_key().await?;
        }
        return Ok(Ok(None));
    };
    let token = with_hex_signature_encoded(token).unwrap_or_else(|| token.to_owned());
    Ok(read(&token, &DecodingKey::from_secret(signing_key.as_bytes())?).map(Some))
}

/// Shopify's Liquid can write a signature only in hexadecimal.
fn with_hex_signature_encoded(token: &str) -> Option<String> {
    let (signed, signature) = token.rsplit_once('.')?;
    Some(format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(hex::decode(signature).ok()?)))
}

fn read(token: &str, key: &DecodingKey) -> Result<Customer, Problem> {
    let mut rules = Validation::new(Algorithm::HS256);
    (rules.leeway, rules.validate_nbf, rules.validate_aud) = (LEEWAY_SECONDS, true, false);
    let token = decode::<Map<String, Value>>(token, key, &rules).map_err(|error| match error.kind() {
        ErrorKind::ExpiredSignature => refusal("has expired"),
        ErrorKind::ImmatureSignature => refusal("is not valid yet"),
        ErrorKind::MissingRequiredClaim(_) => refusal("needs an exp claim"),
        _ => refusal("is not a JWT signed with the site's key, by HS256"),
    })?;
    let latest = get_current_timestamp() + MAX_LIFE_SECONDS + LEEWAY_SECONDS;
    if token.claims.get("exp").and_then(Value::as_f64).is_none_or(|expiry| expiry > latest as f64) {
        return Err(refusal("must expire within an hour. Its exp is in seconds"));
    }
    from_claims(token.claims)
}

pub fn from_claims(claims: Map<String, Value>) -> Result<Customer, Problem> {
    let id = claims.get("sub").filter(|id| id.is_string() || id.is_number()).map(plain).unwrap_or_default();
    if id.is_empty() || id.len() > MAX_ID_BYTES || id.contains(char::is_control) {
        return Err(Problem::new("customer", "A customer needs an id, in the claim sub.").at("customer"));
    }
    Ok(Customer { id, claims })
}

fn refusal(why: &str) -> Problem {
    Problem::new("customer", format!("The customer's token {why}."))
}

pub(super) fn profile(setup: &TurnSetup) -> Option<&Map<String, Value>> {
    setup.customer.as_ref().map(|customer| &customer.claims)
}

/// A claim of the signed-in customer. An empty one counts as missing, since as a filter it could match every customer.
pub(super) fn claim(setup: &TurnSetup, name: &str) -> Option<Value> {
    profile(setup)?
        .get(name)
        .filter(|value| !plain(value).trim().is_empty() && **value != Value::Array(vec![]))
        .cloned()
}
