//! A sample of each card in each state. Products are the site's; the words and reductions are made up.

use std::cmp::Reverse;

use aisle_api::catalog::Listing;
use aisle_protocol::{Availability, Money, Offer, cart::DECLINED};
use serde_json::{Value, json};

use super::{
    cards::{Card, State},
    words::{numbered, word},
};
use crate::prelude::*;

const MAX_PITCH_LENGTH: usize = 110;

/// How the chat is brought to a state.
pub struct Script {
    pub messages: Value,
    /// For a state that only a reply under way has: the tool that it calls, and the input, if that ever arrives.
    pub call: Option<(&'static str, String)>,
}

impl Card {
    /// `listings` is not empty.
    pub fn payload(self, state: State, listings: &[Listing]) -> Value {
        match self {
            Self::Carousel => {
                let item = |listing| {
                    let badge = (state == State::OnSale).then(|| ("badge", json!(word("on-sale"))));
                    item(listing, state, [("pitch", json!(pitch(listing)))].into_iter().chain(badge))
                };
                let shown = listings.iter().take(if state == State::One { 1 } else { 5 });
                json!({ "items": shown.map(item).collect::<Value>() })
            }
            Self::Comparison => comparison(state, listings),
            Self::Detail => {
                let listing = listings
                    .iter()
                    .min_by_key(|listing| Reverse(listing.product.media.len().min(2)))
                    .unwrap_or(&listings[0]);
                let detail = word("benefit-detail");
                let benefit = |number: u32| json!({ "label": numbered("benefit", number), "detail": detail });
                item(listing, state, [("hook", json!(pitch(listing))), ("benefits", (1..=3).map(benefit).collect())])
            }
            Self::Questions => questions(listings),
            Self::Cart => cart(state, listings),
        }
    }

    pub fn script(self, state: State, payload: Value, listings: &[Listing]) -> Script {
        let part = |card: Self, input: &Value, ending: Value| {
            let mut part =
                json!({ "type": format!("tool-{}", card.tool()), "toolCallId": card.tool(), "input": input });
            ending.as_object().into_iter().flatten().for_each(|(name, value)| part[name] = value.clone());
            json!([{ "id": "sample", "role": "assistant", "parts": [part] }])
        };
        let output = |output: Value| json!({ "state": "output-available", "output": output });
        let error = |text: &str| json!({ "state": "output-error", "errorText": text });
        let (mut call, none) = (None, json!({}));
        let messages = match (self, state) {
            (_, State::Loading) => {
                call = Some((self.tool(), String::new()));
                json!([])
            }
            // The confirmation names what an earlier card offered.
            (_, State::Confirming) => {
                call = Some((self.tool(), payload.to_string()));
                part(Self::Carousel, &none, output(Self::Carousel.payload(State::Usual, listings)))
            }
            (_, State::Declined) => part(self, &payload, error(DECLINED)),
            (_, State::Failed) => part(self, &payload, error("The cart did not answer.")),
            (Self::Questions, State::Usual) => part(self, &payload, json!({ "state": "input-available" })),
            (Self::Questions, _) => {
                let asked = payload["questions"].as_array().into_iter().flatten().filter(|_| state == State::Answered);
                let answers: Value =
                    asked.map(|asked| json!({ "question": asked["text"], "choices": [asked["options"][0]] })).collect();
                part(self, &payload, output(json!({ "status": state.name(), "answers": answers })))
            }
            _ => part(self, &none, output(payload)),
        };
        Script { messages, call }
    }
}

fn item(listing: &Listing, state: State, words: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let mut product = listing.product.clone();
    if state == State::NoOptions {
        product.variants.retain(|variant| variant.id == listing.variant_id);
    }
    product.media.retain(|_| state != State::NoPhoto);
    for variant in &mut product.variants {
        match state {
            State::OnSale if variant.higher_list_price().is_none() => {
                let amount = variant.price.amount.saturating_add(variant.price.amount / 4);
                variant.list_price = Some(Money { amount, ..variant.price.clone() });
            }
            State::SoldOut => variant.availability = Some(Availability { available: false }),
            State::NoPhoto => variant.media.clear(),
            _ => {}
        }
    }
    let can_add_to_cart = Some(listing.can_add_to_cart && state != State::ViewOnly);
    let mut item = json!(Offer { product, variant_id: Some(listing.variant_id.clone()), can_add_to_cart });
    words.into_iter().for_each(|(name, value)| item[name] = value);
    item
}

/// The description's first sentence, if it is short and no other language is being tried.
fn pitch(listing: &Listing) -> String {
    let first = listing.description.lines().next().and_then(|line| line.split_inclusive(". ").next());
    first
        .filter(|_| locale::language_of(&Stage::language()) == locale::language_of(&locale::tag()))
        .map(str::trim)
        .filter(|first| (1..=MAX_PITCH_LENGTH).contains(&first.chars().count()))
        .map_or_else(|| word("pitch"), String::from)
}

fn comparison(state: State, listings: &[Listing]) -> Value {
    let count = match state {
        State::Two => 2,
        State::Four => 4,
        _ => 3,
    };
    // A catalog with fewer products repeats them.
    let compared: Vec<_> = listings.iter().cycle().take(count).collect();
    let items = compared.iter().zip([5, 4, 3, 4]);
    let items = items
        .map(|(listing, rating)| item(listing, state, [("rating", json!(rating)), ("take", json!(pitch(listing)))]));
    let row = |label: String, value: fn(&Listing) -> &String| {
        let values = compared.iter().map(|listing| Some(value(listing)).filter(|value| !value.is_empty()));
        json!({ "label": label, "values": values.collect::<Vec<_>>() })
    };
    let rows = [row(word("type"), |listing| &listing.product_type), row(word("brand"), |listing| &listing.vendor)];
    let pick = (state != State::NoPick).then_some(&listings[0].product.id);
    json!({ "items": items.collect::<Value>(), "pick": pick, "rows": rows })
}

fn questions(listings: &[Listing]) -> Value {
    let mut kinds: Vec<_> = listings
        .iter()
        .map(|listing| match listing.product_type.is_empty() {
            true => &listing.product.title,
            false => &listing.product_type,
        })
        .collect();
    kinds.sort();
    kinds.dedup();
    kinds.truncate(4);
    let priorities = [word("price"), word("quality"), word("delivery")];
    json!({ "questions": [
        { "text": word("question-kind"), "options": kinds },
        { "text": word("question-priority"), "options": priorities, "multiple": true },
    ] })
}

fn cart(state: State, listings: &[Listing]) -> Value {
    let (mut lines, mut amount, mut currency) = (Vec::new(), 0_i64, "");
    for (Listing { product, variant_id, .. }, quantity) in listings.iter().zip([1, 2]) {
        let Some(variant) = product.variants.iter().find(|variant| variant.id == *variant_id) else { continue };
        let image = variant.media.iter().chain(&product.media).next().map(|photo| &photo.url);
        currency = &variant.price.currency;
        if state.is_cart_request() {
            lines.push(json!({ "variant_id": variant_id, "quantity": quantity }));
        } else if state != State::Empty {
            amount = amount.saturating_add(variant.price.amount.saturating_mul(quantity));
            let (title, price) = (&product.title, &variant.price);
            lines.push(json!({
                "variant_id": variant_id, "title": title, "quantity": quantity, "price": price, "image": image,
            }));
        }
    }
    if state.is_cart_request() {
        return json!({ "lines": lines });
    }
    let problems: Value =
        (state == State::Refused).then(|| json!({ "message": word("refusal") })).into_iter().collect();
    let checkout_url = Some(session::site().address).filter(|address| !address.is_empty());
    let total = json!({ "amount": amount, "currency": currency });
    json!({ "lines": lines, "total": total, "checkout_url": checkout_url, "problems": problems })
}
