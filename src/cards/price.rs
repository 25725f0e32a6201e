use aisle_html::html;
use leptos::prelude::*;

use super::choice::Choice;
use crate::controls::ScreenReaderText;
use crate::reactive::{flag, live};
use crate::ui::{label, ui};

/// The shop's own price takes the room that the payload's had, so that nothing moves when it arrives.
#[component]
pub fn Price(choice: Choice) -> impl IntoView {
    live(move || {
        let (locale, listing) = (&ui().locale, choice.listing());
        let price = choice.price();
        let offered_list_price = choice.variant().higher_list_price().map(|price| locale.money(price));
        let list_price = match listing.money("list_price") {
            Some(list) => (list.amount > price.amount).then(|| locale.money(&list)),
            None => offered_list_price.clone(),
        };
        let explain = |id| list_price.is_some().then(|| html! { <ScreenReaderText text=label(id) + " " /> });
        let (sale_label, list_label) = (explain("sale-price"), explain("list-price"));
        html! {
            <p
                class="price"
                part="price"
                data-one-line=flag(list_price.is_some() && offered_list_price.is_none())
                data-room-for=offered_list_price.filter(|_| list_price.is_none())
            >
                {sale_label}
                <bdi>{locale.money(&price)}</bdi>
                {list_label}
                {list_price.map(|price| html! { <s dir="auto">{price}</s> })}
            </p>
        }
    })
}
