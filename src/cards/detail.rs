use aisle_html::html;
use aisle_protocol::cards::{self, Benefit, Item};
use leptos::prelude::*;

use super::buttons::Buttons;
use super::choice::Choice;
use super::gallery::Gallery;
use super::photo::stock_mark;
use super::picker::Picker;
use super::price::Price;
use super::rating::reviews;
use crate::controls::Line;
use crate::icon::{self, Icon};
use crate::reactive::live;
use crate::tag::Content;

#[component]
pub fn Detail(key: String, item: cards::Detail) -> impl IntoView {
    let Item { offer, words } = item;
    let choice = Choice::new(&key, 0, offer);
    let line = |class, text: String| (!text.is_empty()).then(|| html! { <Line class text /> });
    let benefit = |Benefit { label, detail }| {
        html! { <li><Icon path=icon::CHECK /><p class="words" dir="auto"><strong>{label}</strong>" "{detail}</p></li> }
    };
    let (title, gallery) = (choice.product().title.clone(), choice.clone());
    let linked = choice.clone();
    let host =
        live(move || line("note", linked.link().and_then(|link| link.foreign_host).unwrap_or_default()).into_content());
    let stocked = choice.clone();
    let stock = live(move || stocked.stock_label().map(stock_mark).into_content());
    html! {
        <div class="card detail" part="card detail">
            <div class="photos"><Gallery choice=gallery />{stock}</div>
            <div class="details">
                <h3 class="title" part="title" dir="auto">{title}</h3>
                <Price choice=choice.clone() />
                {reviews(choice.product())}
                {line("words", words.hook)}
            </div>
            <div class="details more">
                <ul class="benefits">{words.benefits.into_iter().map(benefit).collect::<Vec<_>>()}</ul>
                <Picker choice=choice.clone() is_roomy=true />
                <Buttons choice shows_both=true />
                {host}
            </div>
        </div>
    }
}
