//! Finds a shopper's orders, and decides which of them they may see.

mod attempts;
pub mod demo;
mod order;
pub mod shopify;
mod woocommerce;

use std::time::Duration;

use aisle_outbound::{Outbound, read_body};
use aisle_store::Store;
use anyhow::Result;
pub use attempts::Attempt;
use order::Found;
pub use order::{Item, Order, Parcel, Status};
use reqwest::{RequestBuilder, StatusCode};

use crate::Connection;

const RECENT_ORDERS: usize = 3;
const TIMEOUT: Duration = Duration::from_secs(10);
const MAX_ANSWER_BYTES: usize = 1024 * 1024;
const MAX_NUMBER_LENGTH: usize = 40;

enum Query<'a> {
    /// As `plain_number` gives it.
    Number(&'a str),
    /// The latest orders of the customer with this id.
    Customer(u64),
}

pub struct Shop<'a> {
    pub connection: &'a Connection,
    /// The shop key, or the Shopify app's secret.
    pub secret: &'a str,
    pub store: &'a Store,
    pub outbound: &'a Outbound,
}

impl Shop<'_> {
    /// The shop's own id of a signed-in customer. Another issuer's ids could be other people's here.
    pub fn customer_id(&self, issuer: &str, id: &str) -> Option<u64> {
        let is_its_own = matches!(
            (self.connection, issuer),
            (Connection::WordPress(_), "woocommerce") | (Connection::Shopify(_), "shopify")
        );
        id.parse().ok().filter(|id| is_its_own && *id > 0)
    }

    pub async fn recent_orders(&self, customer_id: u64) -> Result<Vec<Order>> {
        let found = self.find(Query::Customer(customer_id)).await?;
        Ok(found.into_iter().take(RECENT_ORDERS).map(|found| found.order).collect())
    }

    pub async fn order_of_customer(&self, number: &str, customer_id: u64) -> Result<Option<Order>> {
        // Shopify does not say whose an order is, so only the recent ones are known to be theirs.
        let has_number = |order: &Order| plain_number(&order.number) == plain_number(number);
        match self.recent_orders(customer_id).await?.into_iter().find(has_number) {
            Some(order) => Ok(Some(order)),
            None => self.by_number(number, |found| found.customer_id == Some(customer_id)).await,
        }
    }

    /// `None` alike for an unknown number and for another's email address.
    pub async fn order_of_guest(&self, number: &str, email: &str) -> Result<Option<Order>> {
        let email = email.trim().to_lowercase();
        self.by_number(number, |found| !email.is_empty() && found.email.trim().to_lowercase() == email).await
    }

    async fn by_number(&self, number: &str, is_theirs: impl Fn(&Found) -> bool) -> Result<Option<Order>> {
        let Some(number) = plain_number(number) else { return Ok(None) };
        // A shop's search is looser than this: WooCommerce reads "12x" as 12.
        let has_number = |found: &Found| {
            let names = [&found.order.number, &found.other_number];
            names.into_iter().filter_map(|name| plain_number(name)).any(|name| name.eq_ignore_ascii_case(&number))
        };
        let found = self.find(Query::Number(&number)).await?;
        Ok(found.into_iter().find(|found| has_number(found) && is_theirs(found)).map(|found| found.order))
    }

    async fn find(&self, query: Query<'_>) -> Result<Vec<Found>> {
        match self.connection {
            Connection::WordPress(shop) => woocommerce::find(self.outbound, shop, self.secret, query).await,
            Connection::Shopify(app) => shopify::find(self.outbound, app, self.secret, query).await,
            Connection::Demo => demo::find(self.store, query).await,
        }
    }
}

/// A number as people copy it, without "#" or a word before it. `None` unless it is safe in a shop's search.
fn plain_number(typed: &str) -> Option<String> {
    let narrow = |c: char| if ('！'..='～').contains(&c) { char::from((c as u32 - 0xfee0) as u8) } else { c };
    let typed = String::from_iter(typed.chars().map(narrow));
    let number = typed.split(|c: char| c.is_whitespace() || c == '#').rfind(|word| !word.is_empty())?;
    let number = number.trim_end_matches('.');
    let is_plain = number.chars().all(|c| c.is_alphanumeric() || "-_/.".contains(c));
    (is_plain && (1..=MAX_NUMBER_LENGTH).contains(&number.len())).then(|| number.to_owned())
}

async fn send(request: RequestBuilder) -> Result<(StatusCode, Vec<u8>)> {
    let response = request.timeout(TIMEOUT).send().await?;
    Ok((response.status(), read_body(response, MAX_ANSWER_BYTES).await?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_number_as_people_copy_it() {
        for typed in ["1042", " #1042 ", "Order #1042.", "No. 1042", "＃１０４２"] {
            assert_eq!(plain_number(typed).as_deref(), Some("1042"), "{typed}");
        }
        assert_eq!(plain_number("UK-2027/15").as_deref(), Some("UK-2027/15"));
        for typed in ["", "#", "10*", "1\"", "email:a", &"1".repeat(41)] {
            assert_eq!(plain_number(typed), None, "{typed}");
        }
    }
}
