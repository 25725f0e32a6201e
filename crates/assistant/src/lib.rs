//! The `Assistant` trait. An assistant reads the conversation, and can only write text and call tools.

mod dialogue;

mod responder;
mod rules;
mod suggestions;

use aisle_api::{agents::Capability, notices::NoticeKind};
use aisle_models::{Model, Models, Spending};
use aisle_store::Store;
use anyhow::Result;
use futures_util::future::BoxFuture;
pub use responder::{Call, Responder};
pub use rules::RuleBased;

pub trait Assistant: Send + Sync {
    /// Writes one turn. The turn's history ends with the assistant message being written: empty after a user
    /// message, or holding the client's outputs in a follow-up. No call in it is open.
    ///
    /// The turn must end after a call that awaits the client. A stop drops the future.
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, Result<()>>;
}

/// The version's language model, or the built-in assistant when there is none or the day's tokens are spent.
pub struct DefaultAssistant(pub Models);

impl Assistant for DefaultAssistant {
    fn reply<'a>(&'a self, out: &'a mut Responder<'_>) -> BoxFuture<'a, Result<()>> {
        Box::pin(async move {
            let model = self.model_for(&out.turn().setup.version.spec.model, out.store()).await?;
            match &model {
                Some(model) => dialogue::reply(model, out).await?,
                None => RuleBased.reply(out).await?,
            }
            if out.turn().can(Capability::SuggestedReplies) && !out.awaits_client() {
                // Boxed to keep this future small while the reply streams.
                Box::pin(suggestions::offer(model.as_ref(), out)).await;
            }
            Ok(())
        })
    }
}

impl DefaultAssistant {
    async fn model_for(&self, name: &str, store: &Store) -> Result<Option<Model>> {
        match self.0.choose(name) {
            Ok(Some(model)) => Ok(Spending::allows_more(store).await?.then_some(model)),
            Ok(None) => Ok(None),
            // The operator has removed the provider's key since the version was saved.
            Err(problem) => store.notify(NoticeKind::ModelFailed, name, &problem.error).await.map(|()| None),
        }
    }
}
