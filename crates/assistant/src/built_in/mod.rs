//! The built-in assistant. It is no language model, and says only what the catalog and the shop's pages say.
//!
//! Each turn recalls the conversation from its history, reads the message, and replies. When a form or the cart
//! answers one of its calls, it takes up the same request again.

mod evidence;
mod facts;
mod language;
mod markdown;
mod memory;
mod reading;
mod replies;
pub mod shop_answers;
mod words;

use aisle_protocol::ToolCall;
use anyhow::{Result, bail};
use futures_util::future::BoxFuture;
pub use reading::{learn_meanings, product_spoken_of, searched_thing};
use replies::Turn;
pub(crate) use replies::order_form;
pub use replies::starters;

use crate::{Assistant, Responder};

pub struct BuiltIn;

impl Assistant for BuiltIn {
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let [earlier @ .., asked, current] = &out.turn().history[..] else {
                bail!("there is no message to answer")
            };
            let mut turn = Turn::new(out, earlier, asked, current);
            turn.reply(asked, current).await?;
            turn.finish();
            Ok(())
        })
    }
}

/// Words the results of a language model's calls to `find_shop_orders`.
pub(crate) async fn report_orders(out: &mut Responder<'_>, calls: &[&ToolCall]) -> Result<()> {
    let [earlier @ .., asked, current] = &out.turn().history[..] else { bail!("there is no message to answer") };
    let mut turn = Turn::new(out, earlier, asked, current);
    for (input, output) in calls.iter().filter_map(|call| call.input.as_ref().zip(call.output.as_ref())) {
        let details = serde_json::from_str(input.as_str()).unwrap_or_default();
        turn.report_orders(details, serde_json::from_str(output.as_str())?).await?;
    }
    turn.finish();
    Ok(())
}
