//! The `Assistant` trait. An assistant reads the conversation, and can only write text and call tools.

mod built_in;
mod dialogue;
mod responder;
mod shortfall;
mod suggestions;
mod trial;

use aisle_api::{agents::Capability, notices::NoticeKind};
use aisle_models::{Model, ModelError};
use aisle_protocol::Role;
use anyhow::Result;
pub use built_in::{BuiltIn, learn_meanings, searched_thing, shop_answers::read_question, starters};
use futures_util::future::BoxFuture;
pub use responder::{Call, Responder};
pub use shortfall::{ReplyOutcome, Shortfall};
pub use trial::try_model;

pub trait Assistant: Send + Sync {
    /// Writes one turn. The turn's history ends with the assistant message being written: empty after a user
    /// message, or holding the client's outputs in a follow-up. No call in it is open.
    ///
    /// The turn must end after a call that awaits the client. A stop drops the future.
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, Result<()>>;
}

/// The version's language model. The built-in assistant answers a tap on a card and an order's form, and steps in
/// when there is no model, the tokens are spent, or the model fails before the shopper has seen anything.
pub struct DefaultAssistant;

impl Assistant for DefaultAssistant {
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            if let Some(model) = model_for(out).await? {
                let Err(error) = dialogue::reply(&model, out).await else { return Ok(()) };
                let failure: ModelError = error.downcast()?;
                model.report(out.store(), &failure).await?;
                if !out.can_start_again() {
                    return Err(failure.into());
                }
            }
            BuiltIn.reply(out).await
        })
    }
}

async fn model_for(out: &Responder<'_>) -> Result<Option<Model>> {
    let (turn, models, store) = (out.turn(), out.tools().models(), out.store());
    let asked = turn.history.iter().rfind(|message| message.role == Role::User);
    if asked.is_some_and(|asked| asked.add_to_cart_request().is_some()) && !turn.can(Capability::ModelAnswersTaps) {
        return Ok(None);
    }
    if turn.history.last().and_then(built_in::order_form).is_some() {
        return Ok(None);
    }
    let name = turn.setup.version.spec.model.as_str();
    match models.choose(name) {
        Ok(Some(model)) => Ok(model.has_budget(store).await?.then_some(model)),
        Ok(None) => Ok(None),
        // The provider's key has been removed or lost since the version was saved.
        Err(problem) => {
            let name = models.default_model().filter(|_| name.is_empty()).unwrap_or(name);
            store.notify(NoticeKind::ModelFailed, name, &problem.error).await.map(|()| None)
        }
    }
}
