//! The cards that a reply can hold. They share one price, one picker and one pair of buttons.

mod action;
mod buttons;
mod carousel;
mod cart;
mod cart_line;
mod choice;
mod comparison;
mod confirmation;
mod detail;
mod gallery;
mod in_view;
mod options;
mod photo;
mod photo_order;
mod picker;
mod price;
mod questions;
mod rating;
mod read;
mod slides;

pub use action::action_card;
use aisle_html::html;
use aisle_protocol::Json;
use carousel::Carousel;
pub use cart::{CartCard, announce_cart_change, cart_summary};
pub use choice::CHOSEN_VARIANT;
use comparison::Comparison;
pub use confirmation::{CartConfirmation, confirmation_title};
use detail::Detail;
use leptos::prelude::*;
pub use questions::{QuestionsForm, QuestionsOutcome};
use read::Card;

use crate::Locale;
use crate::ui::ui;

/// The carousel, comparison or detail that `name` and `payload` describe, or as much of it as is valid.
#[component]
pub fn ProductCard(
    /// Tells this card from others in the conversation, for "Added".
    key: String,
    name: String,
    payload: Json,
) -> impl IntoView {
    let (card, problems) = read::card(&name, &payload);
    problems.iter().for_each(|problem| ui().report(&name, problem));
    let card = match card {
        Some(Card::Carousel(items)) => html! { <Carousel key items /> },
        Some(Card::Comparison(comparison)) => html! { <Comparison key comparison /> },
        Some(Card::Detail(item)) => html! { <Detail key item=*item /> },
        None => return ().into_any(),
    };
    in_view::checked_slot(vec![payload], card)
}

/// What the announcer says of a product card.
pub(crate) fn summary(name: &str, payload: &Json, locale: &Locale) -> Option<String> {
    Some(match read::card(name, payload).0? {
        Card::Carousel(items) => locale.count("product-count", items.len()),
        Card::Comparison(comparison) => locale.count("comparison", comparison.items.len()),
        Card::Detail(item) => item.offer.product.title,
    })
}
