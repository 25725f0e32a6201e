//! Reads the misses out of a conversation's stored messages.

use aisle_api::{
    answers::MAX_QUESTION_CHARS,
    misses::{MissKind, MissState, Rating, ReplyRating},
};
use aisle_assistant::{ReplyOutcome, Shortfall, searched_thing};
use aisle_common::text::clip;
use aisle_protocol::{Message, Metadata, Object, Role, ToolCall, tools};
use aisle_store::{InsightEvent, Miss, Store};
use aisle_tools::built_in::{
    pages,
    search::{Output, SearchRequest},
};
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The widget offers to rate only the latest reply.
const RATED_MESSAGES: i64 = 40;

/// It may be called again with the same messages.
pub async fn record(store: &Store, conversation_id: &str, messages: &[Message]) -> Result<()> {
    let replies = (0..messages.len()).filter(|at| messages[*at].role == Role::Assistant);
    let misses = Vec::from_iter(replies.filter_map(|at| miss_in(conversation_id, &messages[..=at])));
    if misses.is_empty() { Ok(()) } else { store.add_misses(&misses).await }
}

/// False if the conversation has no such reply.
pub async fn record_rating(store: &Store, conversation_id: &str, rated: &ReplyRating) -> Result<bool> {
    let stored = store.messages(conversation_id, RATED_MESSAGES).await?;
    let messages = Vec::from_iter(stored.into_iter().map(|stored| stored.message));
    let Some(at) = messages.iter().rposition(|it| it.id == rated.message_id && it.role == Role::Assistant) else {
        return Ok(false);
    };
    match miss_of(MissKind::BadRating, conversation_id, &messages[..=at]).filter(|_| rated.rating == Rating::Bad) {
        Some(miss) => store.add_misses(&[miss]).await?,
        None => store.withdraw_bad_rating(conversation_id, &rated.message_id).await?,
    }
    let is_good = (rated.rating != Rating::None).then_some(rated.rating == Rating::Good);
    store.record_event(conversation_id, InsightEvent::Rating { message_id: &rated.message_id, is_good }).await?;
    Ok(true)
}

/// `messages` end with the reply.
fn miss_in(conversation_id: &str, messages: &[Message]) -> Option<Miss> {
    let reply = messages.last()?;
    let ReplyOutcome { shortfall, shop_answer } = ReplyOutcome::of(reply);
    let failed_search = failed_search(reply).filter(|_| shop_answer.is_none());
    let miss = |kind| miss_of(kind, conversation_id, messages);
    match (shortfall, failed_search) {
        (Some(Shortfall { kind, product_id }), None)
        | (Some(Shortfall { kind: kind @ MissKind::SoldOut, product_id }), _) => {
            Some(Miss { product_id, ..miss(kind)? })
        }
        (_, Some(search)) => {
            let miss = miss(MissKind::NoMatch)?;
            let subject = searched_thing(&one_line(&search.query), &miss.language);
            Some(Miss { subject, search: json!(search).to_string(), ..miss }).filter(|miss| !miss.subject.is_empty())
        }
        (None, None) if shop_answer.is_none() && model_found_no_page(reply) => miss(MissKind::Unanswered),
        (None, None) => None,
    }
}

fn miss_of(kind: MissKind, conversation_id: &str, messages: &[Message]) -> Option<Miss> {
    let (asked, reply) = (messages.iter().rfind(|message| message.role == Role::User)?, messages.last()?);
    let locale = || Some(asked.metadata.as_ref()?.read::<Metadata>().ok()?.locale);
    let language = reply.language().or_else(locale).unwrap_or_default();
    let question = Some(one_line(&asked.text())).filter(|question| !question.is_empty())?;
    Some(Miss {
        conversation_id: conversation_id.to_owned(),
        message_id: reply.id.clone(),
        kind,
        subject: question.clone(),
        question,
        product_id: String::new(),
        language: language.chars().take_while(char::is_ascii_alphabetic).take(3).collect(),
        search: String::new(),
        group_id: String::new(),
        vector: Vec::new(),
        state: MissState::Open,
    })
}

/// The reply's first search, unless it or a later one within the same prices found something to buy.
fn failed_search(reply: &Message) -> Option<SearchRequest> {
    let calls = reply.calls().filter(|call| call.name == tools::SEARCH_PRODUCTS);
    let searches = Vec::from_iter(calls.filter_map(read_call::<SearchRequest, Output>));
    let (first, _) = searches.iter().find(|(search, _)| !search.query.trim().is_empty() && search.offset == 0)?;
    let has_found = |(search, found): &(SearchRequest, Output)| {
        let is_as_asked = (search.min_price, search.max_price) == (first.min_price, first.max_price);
        let fits = found.products.iter().any(|it| (found.by_meaning || !it.near_miss) && !it.variant.sold_out);
        is_as_asked && fits && !search.query.trim().is_empty()
    };
    (!searches.iter().any(has_found)).then(|| first.clone())
}

/// For a model that leaves out its mark: all that it did was search the pages, in vain.
fn model_found_no_page(reply: &Message) -> bool {
    let metadata = reply.metadata.as_ref().and_then(|json| json.read::<Object>().ok()).unwrap_or_default();
    let is_in_vain = |call: &ToolCall| {
        let read = || read_call::<Value, pages::search::Output>(call);
        call.name == tools::SITE_PAGE_SEARCH && read().is_some_and(|(_, found)| found.pages.is_empty())
    };
    metadata.get("built_in").is_none() && reply.calls().next().is_some() && reply.calls().all(is_in_vain)
}

fn read_call<In: DeserializeOwned, Out: DeserializeOwned>(call: &ToolCall) -> Option<(In, Out)> {
    let mut input = json!(call.input);
    // Models write `null` for a field that they mean to leave out.
    input.as_object_mut()?.retain(|_, field| !field.is_null());
    Some((serde_json::from_value(input).ok()?, serde_json::from_str(call.output.as_ref()?.as_str()).ok()?))
}

/// Without control characters, one of which PostgreSQL cannot store.
fn one_line(text: &str) -> String {
    let words = clip(text.trim(), MAX_QUESTION_CHARS).split(|c: char| c.is_whitespace() || c.is_control());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}
