//! The scrolling part of the panel.

use aisle_html::html;
use leptos::prelude::*;
use web_sys::Event;

use super::history::History;
use super::tail::{Greeting, Tail};
use crate::browser::get;
use crate::controls::Button;
use crate::icon;
use crate::reactive::{effect, live};
use crate::tag::Content;
use crate::ui::{label, ui};

#[component]
pub fn Log() -> impl IntoView {
    let (feed, scrolling) = (ui().feed.clone(), ui().scrolling.clone());
    effect(move || {
        let last = feed.status().entries().len().saturating_sub(1);
        let conversation = feed.entry(last);
        let parts = conversation.entries().last().map(|entry| entry.message.parts.as_slice()).unwrap_or_default();
        scrolling.watch_cards(parts.iter().any(|part| part.named().is_some()));
    });
    // A key or a screen reader gives a click alone.
    let on_press = |event: Event| ui().scrolling.on_press(&get(&event, "target"));
    let jump = live(|| {
        let jump = |_| {
            ui().move_focus_to_panel();
            ui().scroll_to_end();
        };
        let button =
            || html! { <Button class="round jump" icon=Some(icon::DOWN) name=label("jump-to-latest") on_press=jump /> };
        let is_away = *ui().scrolling.is_away_from_end.read();
        is_away.then(button).into_content()
    });
    html! {
        <div class="stage">
            <div
                class="log"
                part="log"
                role="group"
                aria-label=label("conversation")
                tabindex="0"
                node_ref=ui().scrolling.log
                on:scroll=|_| ui().scrolling.on_scroll()
                on:pointerdown=on_press
                on:click=on_press
            >
                <div class="thread">
                    <Greeting />
                    <History starts_at_end=true />
                    <Tail />
                </div>
            </div>
            {jump}
        </div>
    }
}
