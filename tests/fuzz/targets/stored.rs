//! A conversation restored from damaged storage, and then carried on.
//!
//! A line with braces is the head's record, an entry, a chunk or an action. In any other, each letter is a move.
#![no_main]

mod common;

use aisle_conversation::{
    Action, Conversation, ConversationHead, Effect, Event, Failure, HistoryEntry, Phase, Policy, update,
};
use aisle_protocol::questions::Status;
use aisle_protocol::{Chunk, Json, Message, Object};
use common::assert_reads_back;

const NOW: u64 = 1_798_875_845_600;
const MAX_MOVES: usize = 40;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (mut head, mut entries, mut moves) = (ConversationHead::default(), Vec::new(), Vec::new());
    for line in String::from_utf8_lossy(input).lines() {
        let Some(braced) = line.find('{').and_then(|start| line.get(start..=line.rfind('}')?)) else {
            moves.extend(line.bytes().filter(u8::is_ascii_lowercase).map(Move::Letter));
            continue;
        };
        let Ok(json) = Json::parse(braced) else { continue };
        if let Some(stored) = json.read::<Object>().ok().and_then(|record| record.get("head")?.read().ok()) {
            head = stored;
        } else if let Ok(entry) = json.read::<HistoryEntry>() {
            entries.push(entry);
        } else {
            moves.extend(Chunk::parse(braced).map(Move::Chunk).or_else(|_| json.read().map(Move::Act)));
        }
    }
    let (mut chat, bit) = (Conversation::default(), |bit: usize| input.len() >> bit & 1 == 1);
    chat.policy =
        Policy { sends_last_only: bit(0), declares_cards: bit(1), has_cart: bit(2) || bit(3), can_change_cart: bit(2) };
    chat.restore(head, 0, entries);
    let mut stored = Vec::new();
    store(&mut chat, &mut stored);
    for played in [Move::Letter(b'o')].into_iter().chain(moves).take(MAX_MOVES) {
        play(&mut chat, played);
        store(&mut chat, &mut stored);
    }
    assert_reads_back(&chat.head);
    stored.iter().for_each(assert_reads_back);
    check_a_message_still_leaves(&mut chat);
});

enum Move {
    Letter(u8),
    Chunk(Chunk),
    Act(Action),
}

/// Writing only what is said to have changed must keep the storage whole.
fn store(chat: &mut Conversation, stored: &mut Vec<HistoryEntry>) {
    let first = chat.take_first_change();
    stored.splice(first.., chat.entries()[first..].iter().cloned());
    assert_eq!(stored, chat.entries());
}

fn event_of(chat: &Conversation, played: Move) -> Event {
    let (ticket, call_id) = (chat.head.ticket, chat.pending_call().map(|call| call.id.clone()).unwrap_or_default());
    let cart = || Json::parse(r#"{"lines":[],"total":{"amount":0,"currency":"USD"},"problems":[{"message":"No"}]}"#);
    match played {
        Move::Chunk(chunk) => Event::Chunk { ticket, chunk },
        Move::Act(action) => Event::Shopper(action),
        Move::Letter(letter) => match letter {
            b'a' | b'b' => Event::Accepted { ticket, by_aisle: letter == b'a' },
            b'c' => Event::Closed { ticket, failure: None },
            b'f' => Event::Closed { ticket, failure: Some(Failure::Connection) },
            b'l' => Event::Closed { ticket, failure: Some(Failure::TooLarge) },
            b'k' => Event::CartAnswered { ticket, result: Ok(cart().unwrap().read().unwrap()) },
            b'e' => Event::CartAnswered { ticket, result: Err("thrown".into()) },
            b'y' | b'n' => {
                Event::Shopper(Action::Decide { call_id, confirmed: letter == b'y', prices: Default::default() })
            }
            b'q' => Event::Shopper(Action::Settle { call_id, outcome: Status::Skipped.into() }),
            b'r' => Event::Shopper(Action::Retry),
            b's' => Event::Shopper(Action::Stop { turn: chat.turn() }),
            b't' => Event::Shopper(Action::Say(Message::user("typed", "Hi"))),
            _ => Event::TookOver,
        },
    }
}

fn play(chat: &mut Conversation, played: Move) {
    let event = event_of(chat, played);
    let is_confirmed = matches!(event, Event::Shopper(Action::Decide { confirmed: true, .. }));
    let may_discard = matches!(
        event,
        Event::Shopper(Action::Withdraw(_) | Action::Change { .. } | Action::Reset { .. } | Action::Load(_))
    );
    let is_taken_over = matches!(event, Event::TookOver);
    let is_said = matches!(event, Event::Shopper(Action::Say(_)));
    let (mut owed, mut started) = (chat.head.queue.len() + usize::from(is_said), 0);
    for effect in update(chat, event, NOW) {
        match effect {
            Effect::Tapped(_) => owed += 1,
            Effect::Sent { entry } => {
                assert_eq!(entry + 2, chat.entries().len());
                owed -= 1;
            }
            Effect::Replied { entry, first_part, .. } => {
                assert!(first_part <= chat.entries()[entry].message.parts.len())
            }
            Effect::Post { ticket } | Effect::Resume { ticket } => {
                assert_eq!((ticket, Phase::Streaming), (chat.head.ticket, chat.head.phase));
                assert!(!chat.request().messages.is_empty());
                started += 1;
            }
            Effect::UseCart { job, .. } => {
                let asked = chat.entries().iter().rev().take(2).last().unwrap().message.add_to_cart_request();
                let asked = asked.map(|request| request.variant_id);
                let were_asked =
                    job.lines.iter().all(|line| line.quantity == 1 && asked.as_ref() == Some(&line.variant_id));
                let is_shoppers = is_confirmed || is_taken_over || chat.head.change.is_some();
                assert!(is_shoppers || were_asked, "the assistant filled the cart alone");
                owed = owed.saturating_sub(usize::from(chat.head.change.is_some() && !is_taken_over));
                started += 1;
            }
            _ => {}
        }
    }
    assert!(started <= 1, "two things at once");
    assert!(may_discard || owed == chat.head.queue.len(), "a message was lost or doubled");
}

fn check_a_message_still_leaves(chat: &mut Conversation) {
    for _ in 0..=chat.head.queue.len() + 1 {
        b"se".iter().for_each(|&letter| play(chat, Move::Letter(letter)));
    }
    let message = Message::user("last", "Still there?");
    play(chat, Move::Act(Action::Say(message.clone())));
    let request = chat.request();
    assert_eq!((chat.head.phase, request.messages.last()), (Phase::Streaming, Some(&message)));
    assert_reads_back(&request);
}
