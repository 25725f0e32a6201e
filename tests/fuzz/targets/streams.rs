//! A response's body, read as an AI SDK stream and as an AG-UI one.
#![no_main]

mod common;

use aisle_protocol::cards::{Carousel, Comparison, Suggestions};
use aisle_protocol::cart::{Cart, MAX_QUANTITY, requested_lines};
use aisle_protocol::questions::Questions;
use aisle_protocol::{ChatRequest, Chunk, Json, Message, Object, Offer, Part, Reply, agui, sse};
use common::{Dice, assert_reads_back};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let events = events_of(body.chunks(usize::MAX));
    assert_eq!(events_of(body.chunks(1 + Dice::new(body).below(9))), events);
    events.iter().for_each(|event| compare_with_serde_json(event));
    let chunks = events.iter().map(|event| Chunk::parse(event).ok()).collect::<Vec<_>>();
    build_reply(chunks.iter().flatten());
    run_ag_ui(&events, &chunks);
});

fn events_of<'a>(pieces: impl Iterator<Item = &'a [u8]>) -> Vec<String> {
    let (mut decoder, mut events) = (sse::Decoder::default(), Vec::new());
    pieces.for_each(|piece| decoder.push(piece, &mut |event| events.push(event.to_owned())).unwrap());
    events
}

fn compare_with_serde_json(event: &str) {
    let Ok(Value::Object(theirs)) = serde_json::from_str(event) else { return };
    let ours = Object::parse(event).unwrap();
    assert!(ours.members().iter().all(|(key, _)| theirs.contains_key(key)));
    for (key, value) in theirs {
        let json = ours.get(&key).unwrap();
        assert_eq!(serde_json::from_str::<Value>(json.as_str()).unwrap(), value);
        assert_eq!(json.read::<f64>().ok(), value.as_f64());
        assert_eq!(json.read::<Vec<Json>>().ok().map(|items| items.len()), value.as_array().map(Vec::len));
        if let Value::String(text) = value {
            assert_eq!(json.read(), Ok(text));
        }
    }
}

fn build_reply<'a>(chunks: impl Iterator<Item = &'a Chunk>) {
    let (mut message, mut reply) = (Message::assistant("a"), Reply::default());
    for chunk in chunks {
        assert_eq!(Chunk::parse(chunk.to_json().as_str()).as_ref(), Ok(chunk));
        reply.apply(&mut message, chunk.clone());
    }
    check_message(&message);
}

/// Each run's request holds what the runs before it wrote.
fn run_ag_ui(events: &[String], as_chunks: &[Option<Chunk>]) {
    let messages = vec![Message::user("u", "Hi")];
    let mut request = ChatRequest { id: "c".into(), messages, trigger: String::new(), message_id: None, key: None };
    let (mut message, mut reply) = (Message::assistant("a"), Reply::default());
    let mut decoder = agui::Decoder::new(&request);
    for (event, as_chunk) in events.iter().zip(as_chunks) {
        let Ok(chunks) = decoder.decode(event) else {
            let is_cut_through_an_emoji = || serde_json::from_str::<Value>(&event.replace("\\u", "u")).is_ok();
            let is_typed = |chunk: &Chunk| chunk.kind.starts_with(char::is_uppercase);
            assert!(!as_chunk.as_ref().is_some_and(is_typed) || !is_cut_through_an_emoji(), "{event} was refused");
            continue;
        };
        let has_ended = chunks.iter().any(|chunk| chunk.ending().is_some());
        chunks.into_iter().for_each(|chunk| reply.apply(&mut message, chunk));
        if has_ended {
            request.messages.splice(1.., [message.clone()]);
            (decoder, reply) = (agui::Decoder::new(&request), Reply::default());
        }
    }
    if !message.parts.is_empty() {
        check_message(&message);
        request.messages.splice(1.., [message]);
        check_history(&agui::messages(&request.messages));
    }
}

/// Providers refuse a result that does not follow its call.
fn check_history(messages: &[Value]) {
    let mut calls = &Vec::new();
    for message in messages {
        match message["toolCalls"].as_array() {
            Some(made) => calls = made,
            None => assert!(message["role"] != "tool" || calls.iter().any(|call| call["id"] == message["toolCallId"])),
        }
    }
}

fn check_message(message: &Message) {
    assert_reads_back(message);
    for payload in message.parts.iter().filter_map(Part::named).filter_map(|(_, payload)| payload) {
        check_payload::<Carousel<Offer>>(payload);
        check_payload::<Comparison<Offer>>(payload);
        check_payload::<Offer>(payload);
        check_payload::<Suggestions>(payload);
        check_payload::<Cart>(payload);
    }
    for input in message.calls().filter_map(|call| call.input.as_ref()) {
        check_payload::<Questions>(input);
        let lines = requested_lines("update_cart", Some(input)).unwrap_or_default();
        assert!(lines.iter().all(|line| (1..=MAX_QUANTITY).contains(&line.quantity)));
    }
}

fn check_payload<T: Serialize + DeserializeOwned + std::fmt::Debug>(payload: &Json) {
    payload.read::<T>().iter().for_each(assert_reads_back);
}
