//! The cart as it stands, and the confirmation of a change that the shopper had not asked for.

use aisle_conversation::Action;
use aisle_html::html;
use aisle_protocol::cart::{Addition, Cart, CartLine, Problem};
use aisle_protocol::{Json, Money, tools};
use leptos::prelude::*;

use super::photo::Photo;
use super::{photo_order, read};
use crate::controls::{Button, Line};
use crate::link::Link;
use crate::locale::Value;
use crate::ui::{label, ui};

const MAX_LINES: usize = 200;

#[component]
pub fn CartCard(payload: Json) -> impl IntoView {
    let is_priced = |cart: &Cart| cart.total.is_valid() && cart.lines.iter().all(|line| line.price.is_valid());
    let Some(cart) = payload.read().ok().filter(is_priced) else {
        ui().report(tools::UPDATE_CART, "the output is not a cart");
        return ().into_any();
    };
    let problem = |Problem { variant_id, message }| {
        let known = variant_id.and_then(|id| shown_variant(&id));
        let title = known.map_or(label("not-added"), |line| ui().locale.action_on(&label("not-added"), &line.title));
        html! { <p class="problem"><strong>{title}</strong>" "<bdi>{message}</bdi></p> }
    };
    let line = |line: CartLine| {
        html! { <CartRow title=line.title quantity=line.quantity price=Some(line.price) image=line.image /> }
    };
    let mut content: Vec<_> = cart.problems.into_iter().take(MAX_LINES).map(problem).collect();
    if cart.lines.is_empty() {
        content.push(html! { <Line class="words" text=label("cart-empty") /> });
    } else {
        content.push(list(cart.lines.into_iter().take(MAX_LINES).map(line).collect()));
        content.push(html! { <p class="total">{label("total")}" "<bdi>{ui().locale.money(&cart.total)}</bdi></p> });
        content.extend(cart.checkout_url.and_then(|url| Link::check(&url)).map(checkout));
    }
    sheet("cart", content)
}

fn checkout(link: Link) -> AnyView {
    let host = link.foreign_host.map(|host| format!(" ({host})"));
    html! {
        <a class="button primary" part="button checkout" href=link.href target=ui().settings.link_target.clone()>
            {label("checkout") + &host.unwrap_or_default()}
        </a>
    }
}

#[component]
pub fn CartConfirmation(call_id: String, lines: Vec<Addition>) -> impl IntoView {
    let line = |Addition { variant_id, quantity }| {
        let (title, price, image) = match shown_variant(&variant_id) {
            Some(line) => (line.title, Some(line.price), line.image),
            None => (ui().locale.format("unknown-item", &[("id", Value::Text(&variant_id))]), None, None),
        };
        html! { <CartRow title quantity price image /> }
    };
    let button = |class, id, confirmed: bool| {
        let call_id = call_id.clone();
        let decide = move |_| {
            ui().move_focus_to_panel();
            ui().act(Action::Decide { call_id: call_id.clone(), confirmed });
        };
        html! { <Button class part="button" text=label(id) on_press=decide /> }
    };
    let buttons = vec![button("button primary", "confirm", true), button("button", "decline", false)];
    let buttons = html! { <div class="buttons">{buttons}</div> };
    sheet("confirm-cart", vec![list(lines.into_iter().map(line).collect()), buttons])
}

fn sheet(title: &str, content: Vec<AnyView>) -> AnyView {
    html! {
        <div class="slot">
            <div class="card sheet" part="card cart" role="group" aria-label=label(title)>
                <h3>{label(title)}</h3>
                {content}
            </div>
        </div>
    }
}

fn list(rows: Vec<AnyView>) -> AnyView {
    html! { <ul class="lines">{rows}</ul> }
}

#[component]
fn CartRow(title: String, quantity: u32, price: Option<Money>, image: Option<String>) -> impl IntoView {
    let locale = &ui().locale;
    let price = price.map(|price| locale.money(&price));
    let price = price
        .map(|price| if quantity > 1 { locale.format("price-each", &[("price", Value::Text(&price))]) } else { price });
    html! {
        <li>
            <Photo url=image width=52 />
            <div><Line class="title" text=title /><p class="note">{locale.count("quantity", quantity as usize)}</p></div>
            <bdi>{price}</bdi>
        </li>
    }
}

/// How the latest card that offered this variant described it. A cart call itself holds only ids.
fn shown_variant(variant_id: &str) -> Option<CartLine> {
    let ui = ui();
    let conversation = ui.feed.peek();
    let parts = conversation.entries().iter().flat_map(|entry| &entry.message.parts).rev();
    let cards = parts.filter_map(|part| {
        let (name, payload) = part.named()?;
        read::card(name, payload?).0
    });
    cards.flat_map(read::Card::into_offers).find_map(|offer| {
        let product = &offer.product;
        let index = product.variants.iter().position(|variant| variant.id == variant_id)?;
        let variant = &product.variants[index];
        Some(CartLine {
            variant_id: variant.id.clone(),
            title: if product.variants.len() > 1 {
                format!("{} ({})", product.title, variant.title)
            } else {
                product.title.clone()
            },
            quantity: 1,
            price: variant.price.clone(),
            image: photo_order::gallery(product, index).first().map(|photo| photo.url.clone()),
        })
    })
}
