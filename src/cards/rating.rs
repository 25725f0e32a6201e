//! What customers gave a product, and the stars that the assistant gives it.

use aisle_html::html;
use aisle_protocol::Product;
use leptos::prelude::*;

use crate::controls::{Line, ScreenReaderText};
use crate::icon::{self, Icon};
use crate::locale::Value;
use crate::ui::{label, ui};

/// The average and the number of its reviews, if it has any.
pub fn reviews(product: &Product) -> Option<AnyView> {
    let (rating, locale) = (product.rating?, &ui().locale);
    let stars = rating.stars()?;
    let count = rating.count.map(|count| format!("({})", locale.number(count.into())));
    Some(html! {
        <p class="reviews" part="reviews">
            <Icon path=icon::STAR />
            <ScreenReaderText text=spoken("reviews", stars) />
            <strong aria-hidden="true">{locale.number(stars)}</strong>
            <bdi>{count}</bdi>
        </p>
    })
}

/// Stars alone would pass for reviews, so they always have their caption.
#[component]
pub fn AssistantRating(rating: f64) -> impl IntoView {
    let halves = (rating * 2.0 + 0.5) as usize;
    let star = |index: usize| {
        let fill = ["0", "1", "2"][halves.saturating_sub(index * 2).min(2)];
        html! { <span data-fill=fill><Icon path=icon::STAR /><Icon path=icon::STAR /></span> }
    };
    html! {
        <div role="img" aria-label=spoken("assistant-rating", rating)>
            <Line class="note rater" text=label("assistant-rating") />
            <div class="stars">{(0..5).map(star).collect::<Vec<_>>()}</div>
        </div>
    }
}

fn spoken(rater: &str, stars: f64) -> String {
    let locale = &ui().locale;
    locale.action_on(&label(rater), &locale.format("stars", &[("rating", Value::Number(stars))]))
}
