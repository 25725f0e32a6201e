//! One task that periodically stores the chunks of all of a site's running turns, so that each word does not need a
//! database write.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use aisle_store::TurnState;
use tokio::time::sleep;

use super::{Chat, running_turn::RunningTurn};

const POLLS_PER_SAVE: u32 = 4;
/// Limited so that new messages can be written between two of these transactions.
const TURNS_PER_TRANSACTION: usize = 100;

/// Adds a turn, and starts the task if it is not running. It ends when it finds no turns.
pub fn keep(chat: &Chat, turn_id: &str, live: Arc<RunningTurn>) {
    let mut running = chat.running();
    running.insert(turn_id.to_owned(), live);
    if !chat.has_saver.swap(true, Relaxed) {
        tokio::spawn(run(chat.clone()));
    }
}

async fn run(chat: Chat) {
    loop {
        for _ in 0..POLLS_PER_SAVE {
            sleep(chat.timing.poll).await;
            pass_on_stops(&chat).await;
        }
        let turns = {
            let running = chat.running();
            if running.is_empty() {
                return chat.has_saver.store(false, Relaxed);
            }
            Vec::from_iter(running.clone())
        };
        for turns in turns.chunks(TURNS_PER_TRANSACTION) {
            save(&chat, turns).await;
        }
    }
}

async fn pass_on_stops(chat: &Chat) {
    match chat.store.turns_to_stop().await {
        Ok(ids) => ids.iter().filter_map(|id| chat.live(id)).for_each(|live| live.ask_to_end(TurnState::Stopped)),
        Err(error) => tracing::error!("cannot look for replies to stop: {error:#}"),
    }
}

/// Stores the turns' new chunks. A turn that cannot be saved is failed, or its stored chunks would have a gap.
async fn save(chat: &Chat, turns: &[(String, Arc<RunningTurn>)]) {
    let unsaved = Vec::from_iter(turns.iter().map(|(id, live)| (id.as_str(), live.take_unsaved())));
    let saved = chat.store.extend_turns(&unsaved, chat.timing.lease).await;
    let saved = saved.inspect_err(|error| tracing::error!("cannot store replies: {error:#}")).unwrap_or_default();
    turns.iter().filter(|(id, _)| !saved.contains_key(id)).for_each(|(_, live)| live.ask_to_end(TurnState::Failed));
}
