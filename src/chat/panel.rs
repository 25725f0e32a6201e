use aisle_html::html;
use leptos::prelude::*;

use super::announcer::Announcer;
use super::composer::Composer;
use super::history::History;
use super::log::Log;
use super::new_conversation::{ConfirmReset, NewConversation};
use crate::controls::Button;
use crate::reactive::effect;
use crate::ui::{label, ui};
use crate::{Intent, icon};

/// The live chat. Its host supplies the box that it fills.
#[component]
pub fn Panel() -> impl IntoView {
    effect(|| {
        ui().feed.status();
        ui().send(Intent::FollowTeam);
    });
    html! {
        <Announcer />
        <div class="header" part="header">
            <h2>{ui().settings.heading.clone().unwrap_or_else(|| label("heading"))}</h2>
            <NewConversation />
            <Button
                class="round close"
                part="close"
                icon=Some(icon::CLOSE)
                name=label("close-chat")
                on_press=|_| ui().send(Intent::Close)
            />
        </div>
        <ConfirmReset />
        <Log />
        <Composer />
    }
}

/// A conversation to read from the top, with pickers and galleries that work and nothing that sends.
#[component]
pub fn Transcript() -> impl IntoView {
    html! {
        <Announcer />
        <History starts_at_end=false />
    }
}
