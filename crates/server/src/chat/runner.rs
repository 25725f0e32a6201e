//! Runs the assistant for one turn. Chunks are sent as they are written, except the last ones, which are stored first.

use std::{
    iter,
    panic::AssertUnwindSafe,
    sync::{Arc, atomic::AtomicBool},
};

use aisle_protocol::Chunk;
use aisle_store::{TurnState, lines_of};
use anyhow::anyhow;
use futures_util::FutureExt;
use tokio::{
    sync::mpsc::{self, UnboundedReceiver, UnboundedSender},
    time::sleep_until,
};

use super::{
    Chat,
    running_turn::RunningTurn,
    saver,
    speaker::{self, Question},
    text_beat::TextBeat,
};

pub fn spawn(chat: &Chat, turn_id: &str, start: Option<Chunk>, question: Question) {
    let (live, mut asked_to_end) = RunningTurn::new(lines_of(start));
    let (chat, turn_id, live) = (chat.clone(), turn_id.to_owned(), Arc::new(live));
    saver::keep(&chat, &turn_id, live.clone());
    tokio::spawn(async move {
        let (sender, mut chunks) = mpsc::unbounded_channel();
        let (conversation_id, is_with_team) = (question.conversation_id.clone(), AtomicBool::new(false));
        let mut replying = Box::pin(reply(&chat, question, sender, &is_with_team));
        let mut beat = TextBeat::new();
        let (state, last) = loop {
            if beat.is_due() {
                live.publish(&beat.take(), false);
            }
            tokio::select! {
                biased;
                Some(state) = asked_to_end.recv() => break (state, String::new()),
                state = &mut replying => {
                    beat.add(waiting(&mut chunks));
                    break (state, beat.take());
                }
                Some(first) = chunks.recv() => beat.add(iter::once(first).chain(waiting(&mut chunks))),
                () = sleep_until(beat.next_beat), if !beat.is_empty() => {}
            }
        };
        // Dropping the future cancels any request to a model.
        drop(replying);
        let ending = end(&chat, &turn_id, state, live.published(), last).await;
        chat.running().remove(&turn_id);
        live.publish(&ending, true);
        if is_with_team.into_inner()
            && let Err(error) = chat.inbox.end_turn(&conversation_id).await
        {
            tracing::error!("cannot show a reply to the team: {error:#}");
        }
    });
}

fn waiting(chunks: &mut UnboundedReceiver<Chunk>) -> impl Iterator<Item = Chunk> {
    iter::from_fn(|| chunks.try_recv().ok())
}

async fn reply(
    chat: &Chat,
    question: Question,
    chunks: UnboundedSender<Chunk>,
    is_with_team: &AtomicBool,
) -> TurnState {
    let replying = speaker::answer(chat, question, chunks, is_with_team);
    match AssertUnwindSafe(replying).catch_unwind().await.unwrap_or_else(|_| Err(anyhow!("it panicked"))) {
        Ok(()) => TurnState::Finished,
        Err(error) => {
            tracing::error!("the assistant failed: {error:#}");
            TurnState::Failed
        }
    }
}

/// Stores the turn's end, and returns the lines that have not been sent yet.
async fn end(chat: &Chat, turn_id: &str, state: TurnState, published: String, last: String) -> String {
    let ending = async {
        if chat.store.end_turn(turn_id, state, &(published + &last)).await? {
            return anyhow::Ok(last + &lines_of([state.closing_chunk()]));
        }
        // Another replica ended the turn because its lease expired, or the conversation was deleted.
        let state = chat.store.turn(turn_id).await?.map_or(TurnState::Stopped, |turn| turn.state);
        Ok(lines_of([state.closing_chunk()]))
    };
    ending.await.unwrap_or_else(|error| {
        // The lease will expire, and the next request that reads the turn marks it as failed.
        tracing::error!("cannot store the reply of turn {turn_id}: {error:#}");
        lines_of([TurnState::Failed.closing_chunk()])
    })
}
