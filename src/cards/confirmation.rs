//! An add or a change that the shopper had not asked for, to confirm or decline.

use aisle_conversation::{Action, CartJob};
use aisle_html::html;
use aisle_protocol::cart::{CartLine, VariantQuantity};
use aisle_protocol::{Json, Money, Object};
use leptos::prelude::*;

use super::cart_line::{self, find_offer, offered_line};
use super::in_view::checked_slot;
use crate::controls::Button;
use crate::locale::Value;
use crate::reactive::live;
use crate::ui::{label, ui};

#[component]
pub fn CartConfirmation(call_id: String, job: CartJob) -> impl IntoView {
    let product = |VariantQuantity { variant_id, .. }: &VariantQuantity| {
        find_offer(&ui(), variant_id).map_or_else(|| Json::of(variant_id.as_str()), |(payload, ..)| payload)
    };
    let products = job.lines.iter().map(product).collect();
    let card = live(move || {
        let (mut rows, mut prices) = (Vec::new(), Object::default());
        for line in &job.lines {
            let line = CartLine { quantity: line.quantity, ..describe(&line.variant_id, job.is_change) };
            prices.set(&line.variant_id, Some(Json::of(&line.price)));
            rows.push(cart_line::row(&line, None, false));
        }
        let button = |class, id, confirmed: bool| {
            let decision = Action::Decide { call_id: call_id.clone(), confirmed, prices: prices.clone() };
            let decide = move |_| {
                ui().move_focus_to_panel();
                ui().act(decision.clone());
            };
            html! { <Button class part="button" text=label(id) on_press=decide /> }
        };
        let buttons = vec![button("button primary", "confirm", true), button("button", "decline", false)];
        let content = vec![cart_line::list(rows), html! { <div class="buttons">{buttons}</div> }];
        cart_line::sheet(confirmation_title(&job), content)
    });
    checked_slot(products, card.into_any())
}

pub fn confirmation_title(job: &CartJob) -> &'static str {
    if job.is_change { "confirm-change" } else { "confirm-cart" }
}

/// A change is of what the cart holds, and an add of what was offered.
fn describe(variant_id: &str, is_change: bool) -> CartLine {
    let ui = ui();
    let (held, offered) =
        (ui.feed.status().cart().and_then(|cart| cart.line(variant_id).cloned()), offered_line(&ui, variant_id));
    let known = if is_change { held.or(offered) } else { offered.or(held) };
    known.unwrap_or_else(|| CartLine {
        variant_id: variant_id.to_owned(),
        title: ui.locale.format("unknown-item", &[("id", Value::Text(variant_id))]),
        quantity: 0,
        price: Money { amount: 0, currency: String::new() },
        image: None,
        on_backorder: None,
    })
}
