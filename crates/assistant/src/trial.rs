//! Tries a model on one question, outside any conversation.

use aisle_models::{Model, ModelError};
use aisle_protocol::{Message, Reply};
use aisle_tools::Toolbox;
use anyhow::Result;
use tokio::sync::mpsc;

use crate::{Responder, dialogue};

/// The reply as far as it got, and the model's failure, if any. The built-in assistant never steps in.
pub async fn try_model(model: &Model, toolbox: &Toolbox) -> Result<(Message, Option<ModelError>)> {
    let (sender, mut chunks) = mpsc::unbounded_channel();
    let mut out = Responder::new(toolbox, sender);
    let failure = dialogue::reply(model, &mut out).await.err().map(anyhow::Error::downcast).transpose()?;
    out.finish().await?;
    let (mut message, mut reply) = (Message::assistant("reply"), Reply::default());
    while let Ok(chunk) = chunks.try_recv() {
        reply.apply(&mut message, chunk);
    }
    Ok((message, failure))
}
