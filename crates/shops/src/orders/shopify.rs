//! Shopify's orders, through its GraphQL Admin API.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use aisle_api::shops::ShopifyApp;
use aisle_common::{clock, token};
use aisle_outbound::{Outbound, is_loopback, parse_address};
use anyhow::{Context, Result, bail, ensure};
use reqwest::{Method, StatusCode, header::CONTENT_TYPE};
use serde_json::{Value, json};
use url::{Url, form_urlencoded::Serializer};

use super::{Found, Item, Order, Parcel, Query, RECENT_ORDERS, Status, order::line, send};

pub const SECRET_NAME: &str = "shopify:app-secret";
const API_PATH: &str = "admin/api/2026-10/graphql.json";
/// It leaves out `customer`, which would need the scope `read_customers`.
const ORDERS: &str = "query ($first: Int!, $search: String) {
  shop { ianaTimezone }
  orders(first: $first, query: $search, sortKey: CREATED_AT, reverse: true) {
    nodes {
      name confirmationNumber email createdAt cancelledAt displayFinancialStatus displayFulfillmentStatus
      lineItems(first: 50) { nodes { name quantity currentQuantity } }
      fulfillments(first: 10) { status displayStatus trackingInfo(first: 10) { company number url } }
    }
  }
}";

/// By a hash of the credentials that each was given for. One is used until Shopify refuses it, after a day.
static ACCESS_TOKENS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// A shop's `myshopify.com` origin, from its name, its address, or an address in its admin.
pub fn shop_address(typed: &str) -> Option<Url> {
    let url = parse_address(typed).ok()?;
    if is_loopback(&url) {
        return url.join("/").ok();
    }
    let name = match url.domain()? {
        "admin.shopify.com" => url.path().strip_prefix("/store/")?.split('/').next()?,
        host => host.trim_end_matches(".myshopify.com"),
    };
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    Url::parse(&format!("https://{name}.myshopify.com/")).ok().filter(|_| is_name)
}

/// Reads the latest order, which fails unless the app may read all that a look-up needs.
pub async fn check(outbound: &Outbound, app: &ShopifyApp, secret: &str) -> Result<()> {
    search(outbound, app, secret, 1, None).await.map(drop)
}

pub(super) async fn find(outbound: &Outbound, app: &ShopifyApp, secret: &str, query: Query<'_>) -> Result<Vec<Found>> {
    let filter = match query {
        Query::Number(number) => format!(r##"name:"{number}" OR name:"#{number}" OR confirmation_number:"{number}""##),
        Query::Customer(id) => format!("customer_id:{id}"),
    };
    let answer = search(outbound, app, secret, RECENT_ORDERS, Some(filter)).await?;
    // Shopify ignores a filter that it does not understand, and would then list everyone's orders.
    let has_warnings = list(&answer["extensions"]["search"]).iter().any(|it| !list(&it["warnings"]).is_empty());
    ensure!(!has_warnings || matches!(query, Query::Number(_)), "Shopify did not understand the search by customer");
    let zone = text(&answer["data"]["shop"]["ianaTimezone"]);
    Ok(list(&answer["data"]["orders"]["nodes"]).iter().map(|order| convert(order, zone)).collect())
}

async fn search(
    outbound: &Outbound,
    app: &ShopifyApp,
    secret: &str,
    first: usize,
    filter: Option<String>,
) -> Result<Value> {
    let address = Url::parse(&app.address)?.join(API_PATH)?;
    let body = json!({ "query": ORDERS, "variables": { "first": first, "search": filter } });
    let ask = |access_token: &str| {
        anyhow::Ok(send(
            outbound.request(Method::POST, &address)?.header("x-shopify-access-token", access_token).json(&body),
        ))
    };
    let credentials = token::hash(&format!("{}\n{}\n{secret}", app.address, app.client_id));
    let tokens = || ACCESS_TOKENS.lock().unwrap_or_else(PoisonError::into_inner);
    let known = if app.client_id.is_empty() { Some(secret.to_owned()) } else { tokens().get(&credentials).cloned() };
    let (mut status, mut answer) = (StatusCode::UNAUTHORIZED, Vec::new());
    if let Some(access_token) = known {
        (status, answer) = ask(&access_token)?.await?;
    }
    if status == StatusCode::UNAUTHORIZED && !app.client_id.is_empty() {
        let access_token = new_access_token(outbound, app, secret).await?;
        (status, answer) = ask(&access_token)?.await?;
        tokens().insert(credentials.clone(), access_token);
    }
    let answer: Value = serde_json::from_slice(&answer).unwrap_or_default();
    if !status.is_success() || !answer["errors"].is_null() || !answer["data"]["orders"]["nodes"].is_array() {
        // A token keeps the scopes that it was given with, and the merchant may be about to add one.
        tokens().remove(&credentials);
        bail!(refusal(status, &answer));
    }
    Ok(answer)
}

async fn new_access_token(outbound: &Outbound, app: &ShopifyApp, secret: &str) -> Result<String> {
    let fields = [("grant_type", "client_credentials"), ("client_id", &app.client_id), ("client_secret", secret)];
    let body = Serializer::new(String::new()).extend_pairs(fields).finish();
    let request = outbound.request(Method::POST, &Url::parse(&app.address)?.join("admin/oauth/access_token")?)?;
    let request =
        request.header(CONTENT_TYPE, "application/x-www-form-urlencoded").header("accept", "application/json");
    let (status, answer) = send(request.body(body)).await?;
    let answer: Value = serde_json::from_slice(&answer).unwrap_or_default();
    answer["access_token"].as_str().map(str::to_owned).with_context(|| refusal(status, &answer))
}

fn refusal(status: StatusCode, answer: &Value) -> String {
    let places = [&answer["errors"][0]["message"], &answer["errors"], &answer["error_description"], &answer["error"]];
    places.into_iter().find_map(Value::as_str).map_or_else(|| format!("Shopify answered {status}"), line)
}

fn convert(node: &Value, zone: &str) -> Found {
    let sent = Vec::from_iter(list(&node["fulfillments"]).iter().filter(|it| it["status"] == "SUCCESS"));
    let is_delivered = !sent.is_empty() && sent.iter().all(|it| it["displayStatus"] == "DELIVERED");
    let status = match (text(&node["displayFinancialStatus"]), text(&node["displayFulfillmentStatus"])) {
        _ if !node["cancelledAt"].is_null() => Status::Cancelled,
        ("REFUNDED", _) => Status::Refunded,
        (_, "FULFILLED") if is_delivered => Status::Delivered,
        (_, "FULFILLED") => Status::Shipped,
        (_, "PARTIALLY_FULFILLED") => Status::PartlyShipped,
        (_, "ON_HOLD") => Status::OnHold,
        ("PENDING", _) => Status::AwaitingPayment,
        ("EXPIRED" | "VOIDED", _) => Status::PaymentFailed,
        (_, "FULFILLMENT_NOT_REQUIRED") => Status::Completed,
        _ => Status::Preparing,
    };
    // An edit or a refund lowers the current quantity, and a whole refund leaves none.
    let quantity = if matches!(status, Status::Cancelled | Status::Refunded) { "quantity" } else { "currentQuantity" };
    let item = |item: &Value| {
        Some(Item { title: line(text(&item["name"])), quantity: item[quantity].as_f64().filter(|count| *count > 0.0)? })
    };
    let parcel = |info: &Value| Parcel::checked(text(&info["company"]), text(&info["number"]), text(&info["url"]));
    let placed = text(&node["createdAt"]).parse::<jiff::Timestamp>().ok();
    let zone = clock::time_zone(zone).unwrap_or(jiff::tz::TimeZone::UTC);
    let order = Order {
        number: line(text(&node["name"])),
        placed_on: placed.map(|placed| zone.to_datetime(placed).date().to_string()).unwrap_or_default(),
        status,
        items: list(&node["lineItems"]["nodes"]).iter().filter_map(item).collect(),
        tracking: sent.iter().flat_map(|it| list(&it["trackingInfo"])).filter_map(parcel).collect(),
    };
    let (other_number, email) = (text(&node["confirmationNumber"]).to_owned(), text(&node["email"]).to_owned());
    Found { order, other_number, email, customer_id: None }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_go_only_to_a_myshopify_address() {
        for typed in
            ["tarn", "Tarn.myshopify.com", "http://tarn.myshopify.com/admin", "admin.shopify.com/store/tarn/apps"]
        {
            assert_eq!(shop_address(typed).unwrap().as_str(), "https://tarn.myshopify.com/", "{typed}");
        }
        for typed in ["tarn.example", "tarn.myshopify.com.example", "admin.shopify.com", ""] {
            assert_eq!(shop_address(typed), None, "{typed}");
        }
    }
}
