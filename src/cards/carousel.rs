use aisle_html::html;
use aisle_protocol::cards::{Item, Pitch};
use leptos::prelude::*;

use super::buttons::Buttons;
use super::choice::Choice;
use super::photo::Tile;
use super::picker::Picker;
use super::price::Price;
use super::rating::reviews;
use super::slides::{Kind, Slide, Slides};
use crate::controls::Line;
use crate::ui::ui;

#[component]
pub fn Carousel(key: String, items: Vec<Item<Pitch>>) -> impl IntoView {
    let name = ui().locale.count("product-count", items.len());
    let slide = |(position, Item { offer, words }): (usize, Item<Pitch>)| {
        let choice = Choice::new(&key, position, offer);
        let needs_focus = choice.link().is_none() && (ui().settings.is_read_only || !choice.can_go_to_cart());
        let content = html! {
            <Tile choice=choice.clone() badge=words.badge />
            <Price choice=choice.clone() />
            {reviews(choice.product())}
            <Line class="words" text=words.pitch />
            <Picker choice=choice.clone() />
            <Buttons choice />
        };
        Slide { content, needs_focus }
    };
    html! { <Slides kind=Kind::Products name slides=items.into_iter().enumerate().map(slide).collect() /> }
}
