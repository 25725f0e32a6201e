//! What stands beside a live conversation: the shopper, their cart, and the team's notes.

use aisle_api::inbox::{LiveConversation, Note};
use aisle_protocol::cart::{Cart, CartLine};

use super::conversation::Live;
use crate::prelude::*;

pub fn view(live: Live) -> AnyView {
    let about_shopper = move || {
        live.read(|LiveConversation { take_over: it, customer_id, sends_email, .. }| {
            (it.reason.clone(), it.page.clone(), customer_id.clone(), it.email.clone(), *sends_email, it.has_left)
        })
    };
    let shopper = keyed(about_shopper, |(reason, page, customer, email, sends_email, has_left)| {
        let unknown = || html! { <span class="muted">{t!("inbox-unknown")}</span> };
        let page = page.map_or_else(unknown, |page| {
            let title = if page.title.is_empty() { page.url.clone() } else { page.title };
            // The browser's word is all there is for it, so the address shows too.
            html! { {outside_link(&page.url, html! { <bdi>{title}</bdi> })}<p class="hint">{&page.url}</p> }
        });
        let customer = if customer.is_empty() { t!("inbox-guest") } else { customer };
        let address = (!email.is_empty()).then(|| {
            let advice = if sends_email { t!("inbox-email-automatic") } else { t!("inbox-email-yourself") };
            let link = format!("mailto:{}", browser::encode(&email).replace("%40", "@"));
            (t!("email"), html! { <a href=link>{&email}</a><p class="hint">{advice}</p> })
        });
        let reason = (!reason.is_empty()).then(|| (t!("inbox-reason"), cell(reason)));
        let pairs = [(t!("inbox-page"), page), (t!("conversation-customer"), cell(customer))];
        html! {
            {has_left.then(|| note(Tone::Warning, t!("inbox-has-left")))}
            {facts(reason.into_iter().chain(pairs).chain(address).collect())}
        }
    });
    let id = address::param("conversation");
    html! {
        <div class="stack inbox-details">
            {card(t!("inbox-shopper")).body(shopper)}
            {card(t!("inbox-cart")).body(keyed(move || live.read(|it| it.take_over.cart.clone()), cart))}
            {keyed(move || live.read(|it| it.notes.clone()), notes)}
            <a href=href(&format!("conversations/{id}"))>{t!("inbox-record")}</a>
        </div>
    }
}

fn cart(cart: Option<Cart>) -> AnyView {
    let line = |line: CartLine| {
        html! { <li><span>{locale::number(line.quantity)}" × "<bdi>{line.title}</bdi></span></li> }
    };
    match cart {
        None => html! { <p class="muted">{t!("inbox-unknown")}</p> },
        Some(cart) if cart.lines.is_empty() => html! { <p class="muted">{t!("inbox-cart-empty")}</p> },
        Some(cart) => html! {
            <ul class="inbox-lines">
                {each(cart.lines, line)}
                <li><strong>{t!("inbox-cart-total", total = locale::money(&cart.total))}</strong></li>
            </ul>
        },
    }
}

fn notes(notes: Vec<Note>) -> AnyView {
    let item = |Note { author, text, created_at }| {
        html! { <li><p class="inbox-note" dir="auto">{text}</p><p class="hint">{author}" · "{time(created_at)}</p></li> }
    };
    match notes.is_empty() {
        true => nothing(),
        false => card(t!("inbox-notes")).body(html! { <ul class="inbox-lines">{each(notes, item)}</ul> }),
    }
}
