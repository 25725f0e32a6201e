//! The scrolling part of the panel. It follows the reply until the reader scrolls up.

use std::cell::RefCell;

use aisle_html::html;
use leptos::html::Div;
use leptos::prelude::*;
use send_wrapper::SendWrapper;

use super::history::History;
use super::scroll_anchor::ScrollAnchor;
use super::tail::{Greeting, Tail};
use crate::browser::get_number;
use crate::controls::Button;
use crate::icon;
use crate::reactive::{element, live};
use crate::tag::Content;
use crate::ui::{label, ui};

/// Within this of the end, the reader counts as following.
const SLACK_PX: f64 = 8.0;

#[component]
pub fn Log() -> impl IntoView {
    let (log, away) = (NodeRef::<Div>::new(), RwSignal::new(0_usize));
    let hold: RefCell<Option<SendWrapper<ScrollAnchor>>> = RefCell::default();
    let on_scroll = move |_| {
        let is_away = get_number(&element(log), "scrollTop") < -SLACK_PX;
        if is_away != hold.borrow().is_some() {
            hold.replace(is_away.then(|| SendWrapper::new(ScrollAnchor::start(element(log)))));
            away.set(is_away.into());
        }
    };
    let jump = live(move || {
        let jump = |_| {
            ui().move_focus_to_panel();
            ui().scroll_to_end();
        };
        let button =
            || html! { <Button class="round jump" icon=Some(icon::DOWN) name=label("jump-to-latest") on_press=jump /> };
        (away.get() > 0).then(button).into_content()
    });
    html! {
        <div class="stage">
            <div
                class="log"
                part="log"
                role="group"
                aria-label=label("conversation")
                tabindex="0"
                node_ref=log
                on:scroll=on_scroll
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
