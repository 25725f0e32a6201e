//! The messages, in pages. A page that is out of view costs the browser no layout or paint.

use aisle_html::html;
use leptos::prelude::*;

use super::message::MessageRow;
use crate::browser::after;
use crate::slots::{Slot, slots};
use crate::ui::ui;

const PAGE_SIZE: usize = 10;

#[component]
pub fn History(starts_at_end: bool) -> impl IntoView {
    let epochs = slots(move || {
        let ui = ui();
        let head = &ui.feed.status().head;
        vec![Slot::new(&head.id, head.epoch as usize, move || html! { <Pages starts_at_end /> })]
    });
    html! { <div class="history">{epochs}</div> }
}

/// A long history is built a page per task, nearest the reader first, so its first screen shows at once.
#[component]
fn Pages(starts_at_end: bool) -> impl IntoView {
    let restored = ui().feed.peek().entries().len().div_ceil(PAGE_SIZE);
    let unbuilt = RwSignal::new(restored.saturating_sub(2));
    build_next(unbuilt);
    slots(move || {
        let count = ui().feed.status().entries().len().div_ceil(PAGE_SIZE);
        let pages = if starts_at_end { unbuilt.get()..count } else { 0..count.saturating_sub(unbuilt.get()) };
        pages.map(|page| Slot::new("", page, move || html! { <Page page /> })).collect()
    })
}

fn build_next(unbuilt: RwSignal<usize>) {
    if let Some(count @ 1..) = unbuilt.try_get_untracked() {
        after(4, move || {
            unbuilt.try_set(count - 1);
            build_next(unbuilt);
        });
    }
}

#[component]
fn Page(page: usize) -> impl IntoView {
    let (first, end) = (page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
    let rows = slots(move || {
        let ui = ui();
        // A full page has nothing more to follow.
        let is_full = ui.feed.peek().entries().len() >= end;
        let count = if is_full { end } else { ui.feed.status().entries().len() };
        (first..count).map(|index| Slot::new("", index, move || html! { <MessageRow index /> })).collect()
    });
    html! { <div class="page">{rows}</div> }
}
