//! `find_shop_orders`: a signed-in customer's recent orders, or a guest's by its number and email address.

use std::sync::Arc;

use aisle_api::notices::NoticeKind;
use aisle_outbound::Outbound;
use aisle_protocol::tools::FIND_SHOP_ORDERS;
use aisle_shops::{
    Connection,
    orders::{Attempt, Order, Shop, shopify},
};
use aisle_store::Store;
use anyhow::Result;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    CallLimit, Tool, ToolResult, TurnContext,
    custom::{
        secrets::{SecretKey, Vault},
        shop_key,
    },
};

const DESCRIPTION: &str = "Show the shopper the status, items and tracking of their orders. It asks for any missing \
                           details itself, and ends your turn. A cancellation, change or complaint needs a person instead.";
/// Each form that is sent again counts, since it continues the same message.
const CALL_LIMIT: CallLimit = CallLimit { group: FIND_SHOP_ORDERS, calls: 12 };

#[derive(Default, Serialize, Deserialize, JsonSchema)]
pub struct Input {
    /// Only if the shopper gave it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub number: String,
    /// Only if the shopper gave it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub email: String,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "result", rename_all = "snake_case")]
pub enum Output {
    Found {
        orders: Vec<Order>,
    },
    NeedsDetails,
    /// The customer's account has none, though they may have ordered as a guest.
    NoOrders,
    NoMatch,
    TooManyAttempts,
    ShopUnavailable,
}

/// Whether a site's orders can be the demo shop's.
#[derive(Clone, Copy, PartialEq)]
pub enum DemoOrders {
    Never,
    /// The demo shop sells an imported catalog, which may be meant for a real shop.
    OncePlaced,
    Always,
}

pub(crate) struct OrderTool {
    pub store: Store,
    pub outbound: Outbound,
    pub secret_key: SecretKey,
}

impl OrderTool {
    /// `None` while no shop is connected, and for a version with no tools, whose model may take none.
    pub async fn offer(self, turn: &TurnContext, demo: DemoOrders) -> Result<Option<Arc<Tool>>> {
        let version = &turn.setup.version.spec;
        if version.tools.is_empty() {
            return Ok(None);
        }
        let connection = match Connection::current(&self.store).await? {
            // A custom tool may be the one that is meant to answer for orders.
            None if demo == DemoOrders::Always && version.custom_tools.is_empty() => Connection::Demo,
            Some(Connection::Demo) if demo == DemoOrders::Never => return Ok(None),
            Some(connection) => connection,
            None => return Ok(None),
        };
        let shared = Arc::new((self, connection));
        let tool = Tool::typed(FIND_SHOP_ORDERS, DESCRIPTION, move |input, turn| {
            let shared = shared.clone();
            Box::pin(async move { Ok(ToolResult::with(&shared.0.run(&shared.1, input, turn).await)) })
        });
        Ok(Some(tool.limited(CALL_LIMIT).untrusted().into()))
    }

    /// The cause of a failure is for the owner, never for the shopper.
    async fn run(&self, connection: &Connection, input: Input, turn: &TurnContext) -> Output {
        let (output, noted) = match self.look_up(connection, input, turn).await {
            Ok(Output::Found { orders }) => {
                (Output::Found { orders }, self.store.withdraw_notice(NoticeKind::OrdersUnavailable, "").await)
            }
            Ok(output) => (output, Ok(())),
            Err(error) => {
                let noted = self.store.notify(NoticeKind::OrdersUnavailable, "", &format!("{error:#}")).await;
                (Output::ShopUnavailable, noted)
            }
        };
        _ = noted.inspect_err(|error| tracing::error!("cannot update the notice about orders: {error:#}"));
        output
    }

    async fn look_up(&self, connection: &Connection, input: Input, turn: &TurnContext) -> Result<Output> {
        let (Self { store, outbound, secret_key }, number, email) = (self, input.number.trim(), input.email.trim());
        let vault = Vault::open(secret_key, store).await?;
        let secret = match connection {
            Connection::WordPress(_) => vault.value(shop_key::NAME)?,
            Connection::Shopify(_) => vault.value(shopify::SECRET_NAME)?,
            Connection::Demo => "",
        };
        let shop = Shop { connection, secret, store, outbound };
        if !number.is_empty() && !email.is_empty() {
            let attempt = Attempt::begin(store, turn.setup.visitor, &turn.conversation_id, number, email).await?;
            let Some(attempt) = attempt else { return Ok(Output::TooManyAttempts) };
            let Some(found) = shop.order_of_guest(number, email).await.transpose() else { return Ok(Output::NoMatch) };
            attempt.withdraw(store).await?;
            return Ok(Output::Found { orders: vec![found?] });
        }
        let customer = turn.setup.customer.as_ref();
        let Some(id) = customer.and_then(|it| shop.customer_id(it.claims.get("iss")?.as_str()?, &it.id)) else {
            return Ok(Output::NeedsDetails);
        };
        if number.is_empty() {
            let orders = shop.recent_orders(id).await?;
            return Ok(if orders.is_empty() { Output::NoOrders } else { Output::Found { orders } });
        }
        let order = shop.order_of_customer(number, id).await?;
        Ok(order.map_or(Output::NeedsDetails, |order| Output::Found { orders: vec![order] }))
    }
}
