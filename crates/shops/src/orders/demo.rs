//! The orders that the demo shop's checkout makes.

use aisle_common::{
    clock::{self, DAY, now},
    token,
};
use aisle_protocol::Money;
use aisle_store::{Record, Store};
use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Found, Item, Order, Parcel, Query, Status};
use crate::Connection;

const FIRST_NUMBER: i64 = 1001;
const ORDERS_KEPT: usize = 200;

#[derive(Serialize, Deserialize)]
pub struct DemoOrder {
    /// The secret in its page's address.
    pub id: String,
    pub number: i64,
    pub email: String,
    /// The conversation that came before it, if any.
    pub conversation_id: Option<String>,
    pub status: Status,
    pub lines: Vec<DemoLine>,
    pub total: Money,
    pub created_at: i64,
    pub updated_at: i64,
}

#[derive(Serialize, Deserialize)]
pub struct DemoLine {
    pub variant_id: String,
    pub title: String,
    pub photo: Option<String>,
    pub quantity: u32,
    pub total: Money,
}

impl Record for DemoOrder {
    const KIND: &str = "demo order";
}

impl DemoOrder {
    pub async fn place(
        store: &Store,
        email: String,
        conversation_id: Option<String>,
        lines: Vec<DemoLine>,
        total: Money,
    ) -> Result<Self> {
        // A counter's period that does not end for centuries.
        let number = FIRST_NUMBER - 1 + store.count_up("demo orders", 1, DAY * 100_000).await?;
        let (id, status, created_at) = (token::id(), Status::Preparing, now());
        let order =
            Self { id, number, email, conversation_id, status, lines, total, created_at, updated_at: created_at };
        store.put_record(&order.id, &order).await?;
        Connection::Demo.save(store).await?;
        for old in store.records::<Self>().await?.iter().rev().skip(ORDERS_KEPT) {
            store.delete_record::<Self>(&old.id).await?;
        }
        Ok(order)
    }

    /// What the shop's staff could make of it.
    pub fn next_statuses(&self) -> &'static [Status] {
        match self.status {
            Status::Preparing => &[Status::Shipped, Status::Cancelled],
            Status::Shipped => &[Status::Delivered, Status::Refunded],
            Status::Delivered => &[Status::Refunded],
            _ => &[],
        }
    }

    /// Does nothing unless the status is one of the next.
    pub async fn change(&mut self, store: &Store, status: Status) -> Result<()> {
        if self.next_statuses().contains(&status) {
            (self.status, self.updated_at) = (status, now().max(self.updated_at + 1));
            store.put_record(&self.id, self).await?;
        }
        Ok(())
    }

    pub fn parcel(&self) -> Option<Parcel> {
        let number = format!("DP{:08}", self.number);
        let parcel = Parcel { carrier: "Demo Post".to_owned(), number, url: String::new() };
        matches!(self.status, Status::Shipped | Status::Delivered).then_some(parcel)
    }
}

pub(super) async fn find(store: &Store, query: Query<'_>) -> Result<Vec<Found>> {
    let is_asked = |order: &DemoOrder| matches!(query, Query::Number(number) if order.number.to_string() == number);
    let convert = |demo: DemoOrder| {
        let items = demo.lines.iter().map(|line| Item { title: line.title.clone(), quantity: line.quantity.into() });
        let (items, tracking) = (items.collect(), Vec::from_iter(demo.parcel()));
        let (number, placed_on) = (format!("#{}", demo.number), clock::day(demo.created_at));
        let order = Order { number, placed_on, status: demo.status, items, tracking };
        Found { order, other_number: String::new(), email: demo.email, customer_id: None }
    };
    Ok(store.records::<DemoOrder>().await?.into_iter().filter(is_asked).map(convert).collect())
}
