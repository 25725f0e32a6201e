//! The cart as it stands. The latest cart card follows the cart, and can change it.

use aisle_conversation::{Action, Conversation};
use aisle_html::html;
use aisle_protocol::cart::{Cart, CartLine, LIMITED, MAX_QUANTITY, Problem, UNCONFIRMED, VariantQuantity};
use aisle_protocol::{Json, Message, Money, Part, tools};
use leptos::prelude::*;

use super::cart_line::{self, offered_line};
use super::in_view::checked_slot;
use crate::browser::random_id;
use crate::controls::{Button, Line};
use crate::link::Link;
use crate::locale::Value;
use crate::reactive::live;
use crate::tag::Content;
use crate::ui::{label, ui};
use crate::{Ui, icon};

const MAX_LINES: usize = 200;

#[component]
pub fn CartCard(
    /// The index of its message.
    entry: usize,
    call_id: String,
    is_change: bool,
    payload: Json,
) -> impl IntoView {
    let Some(own) = readable(&payload) else {
        ui().report(tools::UPDATE_CART, "the output is not a cart");
        return ().into_any();
    };
    let card = live(move || {
        let ui = ui();
        let conversation = ui.feed.peek();
        let is_latest = conversation.latest_cart_card().is_some_and(|(index, part, latest)| {
            index == entry && *latest == payload && !matches!(part, Part::Tool(call) if call.id != call_id)
        });
        if is_latest {
            ui.feed.status();
        }
        let newer = conversation.head.newer_cart.as_ref().filter(|_| is_latest).and_then(readable);
        let cart = newer.as_ref().unwrap_or(&own);
        let has_controls = is_latest && !ui.settings.is_read_only && *ui.feed.can_change_cart().read();
        let notice = |(title, text): (String, String)| {
            html! { <p class="problem"><strong>{title}</strong>" "<bdi>{text}</bdi></p> }
        };
        let notices: Vec<_> = notices(&ui, cart, entry, is_change || newer.is_some()).into_iter().map(notice).collect();
        let row = |line: &CartLine| {
            // A change could not say which of two lines with one id it means.
            let is_unique = cart.lines.iter().filter(|other| other.variant_id == line.variant_id).count() == 1;
            row(line, (has_controls && is_unique).then_some(&conversation))
        };
        let rows = cart.lines.iter().take(MAX_LINES).map(row).collect();
        let content =
            vec![html! { <div class="problems">{notices}</div> }, cart_line::list(rows), footer(cart).into_content()];
        cart_line::sheet("cart", content)
    });
    checked_slot(Vec::new(), card.into_any())
}

fn readable(payload: &Json) -> Option<Cart> {
    payload
        .read()
        .ok()
        .filter(|cart: &Cart| cart.total.is_valid() && cart.lines.iter().all(|line| line.price.is_valid()))
}

/// With the conversation, the row has controls.
fn row(line: &CartLine, conversation: Option<&Conversation>) -> AnyView {
    let Some(conversation) = conversation else { return cart_line::row(line, None, false) };
    let pending = conversation.pending_quantity(&line.variant_id);
    let (quantity, locale) = (pending.unwrap_or(line.quantity), &ui().locale);
    let button = |class, icon: Option<&'static str>, id, wanted: u32, is_spent| {
        let change = VariantQuantity { variant_id: line.variant_id.clone(), quantity: wanted };
        let sentence = format!("{} ({})", line.title, cart_line::quantity_text(wanted));
        let on_press = move |_| {
            if wanted == 0 {
                ui().move_focus_to_panel();
            }
            ui().act(Action::Change { change: change.clone(), message: Message::user(&random_id(), &sentence) });
        };
        let (text, name) =
            (if icon.is_some() { String::new() } else { label(id) }, locale.action_on(&label(id), &line.title));
        html! { <Button class part="button" icon text name is_spent is_replaced=wanted == 0 on_press /> }
    };
    let controls = html! {
        <div class="controls">
            <div class="stepper" role="group" aria-label=locale.count("quantity", quantity as usize)>
                {button("round", Some(icon::MINUS), "decrease", quantity.max(2) - 1, quantity <= 1)}
                <span>{locale.number(quantity.into())}</span>
                {button("round", Some(icon::PLUS), "increase", quantity.saturating_add(1), quantity >= MAX_QUANTITY)}
            </div>
            {button("button quiet", None, "remove", 0, quantity == 0)}
        </div>
    };
    cart_line::row(line, Some(controls), pending.is_some())
}

fn footer(cart: &Cart) -> Vec<AnyView> {
    if cart.lines.is_empty() {
        return vec![html! { <Line class="words" text=label("cart-empty") /> }];
    }
    let sum = |class, id, amount| {
        let amount = ui().locale.money(&Money { amount, currency: cart.total.currency.clone() });
        html! { <p class=class>{label(id)}" "<bdi>{amount}</bdi></p> }
    };
    let difference = cart.total.amount.saturating_sub(cart.sum_of_lines());
    let id = if difference < 0 { "discounts" } else { "charges" };
    let adjustment = (difference != 0).then(|| sum("adjustment", id, difference));
    let mut footer = vec![html! { <div class="sums">{adjustment}{sum("total", "total", cart.total.amount)}</div> }];
    footer.extend(cart.checkout_url.as_deref().and_then(Link::check).map(checkout));
    footer
}

fn checkout(link: Link) -> AnyView {
    let host = link.foreign_host.map(|host| format!(" ({host})"));
    html! {
        <a class="button primary" part="button checkout" href=link.href target=ui().settings.link_target.clone()>
            {label("checkout") + &host.unwrap_or_default()}
        </a>
    }
}

/// A title and a sentence for each write that went wrong, and each price that is not the one that was shown.
fn notices(ui: &Ui, cart: &Cart, entry: usize, is_change: bool) -> Vec<(String, String)> {
    let (locale, mut notices) = (&ui.locale, Vec::new());
    let titled = |id: &str, product: Option<&String>| {
        let title = locale.format(id, &[]);
        product.map(|product| locale.action_on(&title, product)).unwrap_or(title)
    };
    for Problem { variant_id, message } in cart.problems.iter().take(MAX_LINES) {
        let id = variant_id.as_deref().unwrap_or_default();
        let line = cart.line(id).cloned().or_else(|| offered_line(ui, id));
        let failure = if is_change { "not-changed" } else { "not-added" };
        let (title, text) = match message.as_str() {
            LIMITED => (
                "quantity-limited",
                locale.count("quantity-held", cart.line(id).map_or(0, |line| line.quantity as usize)),
            ),
            UNCONFIRMED => (failure, locale.format("unconfirmed", &[])),
            _ => (failure, message.clone()),
        };
        notices.push((titled(title, line.as_ref().map(|line| &line.title)), text));
    }
    let conversation = ui.feed.peek();
    let prompt = conversation.entries().get(entry.wrapping_sub(1));
    for (variant_id, shown) in prompt.iter().flat_map(|prompt| prompt.shown_prices.members()) {
        if let (Some(line), Ok(shown)) = (cart.line(variant_id), shown.read::<Money>())
            && shown.is_valid()
            && locale.money(&shown) != locale.money(&line.price)
        {
            let prices =
                [("shown", Value::Text(&locale.money(&shown))), ("price", Value::Text(&locale.money(&line.price)))];
            notices.push((titled("price-differs", Some(&line.title)), locale.format("price-in-cart", &prices)));
        }
    }
    notices
}

/// What the announcer says of a cart card in the message at `entry`.
pub fn cart_summary(ui: &Ui, entry: usize, is_change: bool, payload: &Json) -> Option<String> {
    let mut lines = ui.locale.format("cart", &[]);
    for (title, text) in notices(ui, &readable(payload)?, entry, is_change) {
        lines += &format!("\n{}", ui.locale.action_on(&title, &text));
    }
    Some(lines)
}

/// Speaks what came of a press on the cart card's controls.
pub fn announce_cart_change(ui: &Ui) {
    let Some(payload) = ui.feed.peek().head.newer_cart.clone() else { return };
    if let (Some(cart), Some(summary)) = (readable(&payload), cart_summary(ui, 0, true, &payload)) {
        let total = ui.locale.action_on(&ui.locale.format("total", &[]), &ui.locale.money(&cart.total));
        ui.announce(&format!("{summary}\n{total}"));
    }
}
