//! What stands before and after the messages: the greeting, a failure, waiting messages and suggestions.

use aisle_conversation::{Action, Conversation, Failure, Phase, WaitReason};
use aisle_html::html;
use aisle_protocol::cards::Suggestions;
use aisle_protocol::{Message, Role, tools};
use leptos::prelude::*;

use super::message::{Bubble, row};
use super::reply_rating::ReplyRating;
use crate::Intent;
use crate::controls::{Button, Line};
use crate::locale::Value;
use crate::reactive::live;
use crate::slots::{Slot, slots};
use crate::tag::Content;
use crate::ui::{label, ui};

const MAX_SUGGESTIONS: usize = 8;

#[component]
pub fn Greeting() -> impl IntoView {
    let text = ui().settings.greeting.clone().unwrap_or_else(|| label("greeting"));
    (!text.is_empty())
        .then(|| html! { <p class="message welcome" part="greeting" dir="auto">{text}</p> })
        .into_content()
}

#[component]
pub fn Tail() -> impl IntoView {
    slots(|| {
        let ui = ui();
        let conversation = ui.feed.status();
        let (head, mut slots) = (&conversation.head, Vec::new());
        if let Phase::Failed(failure) = head.phase {
            slots.push(Slot::new("failure", head.ticket as usize, move || {
                html! { <FailureNotice failure /> }
            }));
        }
        // Changes that wait only for each other show on the cart card, which must not move between presses.
        let queue: Vec<_> =
            head.queue.iter().filter(|waiting| waiting.change.is_none() || head.change.is_none()).collect();
        for waiting in &queue {
            let message = waiting.message.clone();
            slots.push(Slot::new(&waiting.message.id, 0, move || html! { <Waiting message /> }));
        }
        if conversation.turn_phase() == Phase::Idle && queue.is_empty() {
            let index = conversation.entries().len().wrapping_sub(1);
            let reply = conversation
                .entries()
                .last()
                .filter(|last| last.message.role == Role::Assistant && last.message.person().is_none());
            if ui.settings.ratings.unwrap_or(head.backend_is_aisle) && reply.is_some_and(|reply| !reply.is_blank()) {
                slots.push(Slot::new("rating", index, move || html! { <ReplyRating index /> }));
            }
            let replies = if conversation.entries().is_empty() {
                ui.settings.starters.clone()
            } else {
                suggestions(&conversation)
            };
            let (name, language) =
                (replies.concat(), conversation.entries().last().and_then(|last| last.message.language()));
            slots.extend(
                (!replies.is_empty()).then(|| Slot::new(&name, 1, move || html! { <Suggested replies language /> })),
            );
        }
        slots
    })
}

fn suggestions(conversation: &Conversation) -> Vec<String> {
    let payload = conversation.entries().last().and_then(|entry| entry.message.data(tools::SUGGESTIONS));
    payload
        .and_then(|payload| payload.read::<Suggestions>().ok())
        .map(|suggestions| suggestions.replies)
        .unwrap_or_default()
}

#[component]
fn Suggested(replies: Vec<String>, language: Option<String>) -> impl IntoView {
    let button = |text: String| {
        let said = text.clone();
        let say = move |_| {
            ui().move_focus_to_panel();
            ui().scroll_to_end();
            ui().send(Intent::Say { text: said.clone(), files: Vec::new() });
        };
        html! { <Button class="chip" part="chip suggestion" text language=language.clone() on_press=say /> }
    };
    let replies = replies.into_iter().filter(|reply| !reply.trim().is_empty()).take(MAX_SUGGESTIONS);
    let buttons: Vec<_> = replies.map(button).collect();
    html! { <div class="message chips suggestions" role="group" aria-label=label("suggestions")>{buttons}</div> }
}

#[component]
fn FailureNotice(failure: Failure) -> impl IntoView {
    let (id, seconds) = match failure {
        Failure::Connection => ("failed-connection", 0),
        Failure::Offline => ("failed-offline", 0),
        Failure::Unauthorized => ("failed-unauthorized", 0),
        Failure::Busy(seconds) => ("failed-busy", seconds),
        Failure::TooLarge => ("failed-too-large", 0),
        Failure::Backend => ("failed-backend", 0),
    };
    let text = ui().locale.format(id, &[("seconds", Value::Number(seconds.into()))]);
    ui().announce(&text);
    let retry = |_| {
        ui().move_focus_to_panel();
        ui().act(Action::Retry);
    };
    html! {
        <div class="message">
            <div class="card failure" part="failure">
                <Line class="" text />
                <Button class="button" part="button" text=label("retry") on_press=retry />
            </div>
        </div>
    }
}

#[component]
fn Waiting(message: Message) -> impl IntoView {
    let reason = live(|| {
        let text = label(match ui().feed.status().wait_reason() {
            WaitReason::Reply => "waiting-reply",
            WaitReason::Answer => "waiting-answer",
            WaitReason::Failure => "waiting-failure",
            WaitReason::Stale => "waiting-stale",
        });
        html! { <Line class="" text /> }
    });
    let (id, text) = (message.id.clone(), label("withdraw"));
    let name = ui().locale.action_on(&text, &message.text());
    let withdraw = move |_| {
        ui().move_focus_to_panel();
        ui().act(Action::Withdraw(id.clone()));
    };
    let content = html! {
        <Bubble message />
        <div class="note">{reason}<Button class="button quiet" part="button" text name is_replaced=true on_press=withdraw /></div>
    };
    row("message shopper waiting", label("from-shopper"), content)
}
