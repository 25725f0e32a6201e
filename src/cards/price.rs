use aisle_html::html;
use leptos::prelude::*;

use super::choice::Choice;
use crate::controls::ScreenReaderText;
use crate::reactive::live;
use crate::ui::{label, ui};

#[component]
pub fn Price(choice: Choice) -> impl IntoView {
    live(move || {
        let (ui, variant) = (ui(), choice.variant());
        let list_price = variant.higher_list_price().map(|price| ui.locale.money(price));
        let explain = |id| list_price.is_some().then(|| html! { <ScreenReaderText text=label(id) + " " /> });
        let (sale_label, list_label) = (explain("sale-price"), explain("list-price"));
        html! {
            <p class="price" part="price">
                {sale_label}
                <bdi>{ui.locale.money(&variant.price)}</bdi>
                {list_label}
                {list_price.map(|price| html! { <s dir="auto">{price}</s> })}
                {(!variant.is_available()).then(|| html! { <span class="note">{label("out-of-stock")}</span> })}
            </p>
        }
    })
}
