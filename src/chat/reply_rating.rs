//! The two buttons with which a shopper says whether the latest reply helped.

use aisle_conversation::Action;
use aisle_html::html;
use aisle_protocol::Json;
use leptos::prelude::*;

use crate::Intent;
use crate::icon::{self, Icon};
use crate::reactive::live;
use crate::ui::{label, ui};

#[component]
pub fn ReplyRating(index: usize) -> impl IntoView {
    html! { <div class="message reply-rating">{button(index, "good")}{button(index, "bad")}</div> }
}

fn button(index: usize, rating: &'static str) -> AnyView {
    let press = move |_| {
        let (message_id, is_pressed) = read(index, rating);
        let rating = if is_pressed { "none" } else { rating };
        ui().act(Action::Choose { control: message_id.clone(), choice: Json::of(rating) });
        ui().send(Intent::Rate { message_id, rating });
    };
    let (name, is_pressed) =
        (label(&["rate-", rating].concat()), live(move || Some(read(index, rating).1.to_string())));
    html! {
        <button type="button" class="button quiet" part="rating" title=name aria-pressed=is_pressed on:click=press>
            <Icon path=icon::THUMB />
        </button>
    }
}

/// The reply's id, which is also the name of its choice, and whether it has this rating.
fn read(index: usize, rating: &str) -> (String, bool) {
    let ui = ui();
    let conversation = ui.feed.entry(index);
    let id = conversation.entries().get(index).map(|entry| entry.message.id.clone()).unwrap_or_default();
    let is_chosen = conversation.head.choices.text(&id).is_some_and(|chosen| chosen == rating);
    (id, is_chosen)
}
