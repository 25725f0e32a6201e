//! "New conversation". It asks first if that would drop a message that is waiting, or an add that is under way.

use aisle_conversation::Conversation;
use aisle_html::html;
use leptos::prelude::*;

use crate::browser::{find, invoke, spawn};
use crate::controls::{Button, Line};
use crate::reactive::{effect, live};
use crate::tag::Content;
use crate::ui::{label, ui};
use crate::{Intent, icon};

#[component]
pub fn NewConversation() -> impl IntoView {
    let press = |_| {
        let ui = ui();
        if !has_unsent(&ui.feed.peek()) {
            return ui.send(Intent::Reset);
        }
        ui.is_confirming_reset.set(true);
        // The question is drawn by then.
        spawn(async move { _ = invoke(&find(&ui.panel(), ".confirm-reset .primary"), "focus", &[]) });
    };
    html! { <Button class="round" icon=Some(icon::COMPOSE) name=label("new-conversation") on_press=press /> }
}

#[component]
pub fn ConfirmReset() -> impl IntoView {
    // Once all has been sent, the question is no longer true.
    effect(|| {
        let ui = ui();
        if *ui.is_confirming_reset.read() && !has_unsent(&ui.feed.status()) {
            dismiss();
        }
    });
    let question = || {
        let reset = |_| {
            dismiss();
            ui().send(Intent::Reset);
        };
        html! {
            <div class="confirm-reset" role="alertdialog" aria-label=label("reset-warning")>
                <Line class="" text=label("reset-warning") />
                <div class="buttons">
                    <Button class="button" part="button" text=label("reset-anyway") on_press=reset />
                    <Button class="button primary" part="button" text=label("reset-cancel") on_press=|_| dismiss() />
                </div>
            </div>
        }
    };
    live(move || {
        let is_shown = *ui().is_confirming_reset.read();
        is_shown.then(question).into_content()
    })
}

fn dismiss() {
    let ui = ui();
    if find(&ui.panel(), ".confirm-reset:focus-within").is_truthy() {
        ui.move_focus_to_panel();
    }
    ui.is_confirming_reset.set(false);
}

fn has_unsent(conversation: &Conversation) -> bool {
    let prompt = conversation.entries().iter().nth_back(1);
    let is_adding =
        conversation.is_busy() && prompt.is_some_and(|prompt| prompt.card.is_some() && !prompt.has_written());
    is_adding || !conversation.head.queue.is_empty()
}
