//! "Add to cart" and "View product".

use aisle_html::html;
use aisle_protocol::{AddToCartRequest, Json, Object};
use leptos::prelude::*;

use super::choice::Choice;
use crate::controls::Button;
use crate::listing::Stock;
use crate::locale::Value;
use crate::reactive::live;
use crate::tag::Content;
use crate::ui::{label, ui};
use crate::{Intent, icon};

/// A small card has room for one: "View product" shows only in place of "Add to cart".
#[component]
pub fn Buttons(choice: Choice, #[prop(optional)] shows_both: bool) -> impl IntoView {
    live(move || {
        let has_button = choice.can_go_to_cart() || choice.stock() == Stock::NotAvailable;
        // What the shop no longer lists has no page to view.
        let shows_both = shows_both && choice.listing().stock() != Some(Stock::NotAvailable);
        html! {
            <div class="buttons">
                {has_button.then(|| add_to_cart(choice.clone()))}
                {(shows_both || !has_button).then(|| view_product(choice.clone()))}
            </div>
        }
    })
}

fn add_to_cart(choice: Choice) -> AnyView {
    let (ui, can_add) = (ui(), choice.can_go_to_cart());
    let is_added = can_add && ui.feed.is_added(choice.key(), &choice.variant().id);
    let text = label(match (can_add, is_added) {
        (false, _) => "not-available",
        (true, true) => "added",
        (true, false) => "add-to-cart",
    });
    let name = ui.locale.action_on(&text, &choice.product().title);
    html! {
        <Button
            class="button primary"
            part="button add-to-cart"
            icon=is_added.then_some(icon::CHECK)
            text
            name
            is_spent=is_added
            disabled=ui.settings.is_read_only || !can_add
            on_press=move |_| request(&choice)
        />
    }
}

fn request(choice: &Choice) {
    let (ui, product, variant) = (ui(), choice.product(), choice.variant());
    let variant_label = (product.variants.len() > 1).then(|| variant.title.clone());
    let id = if variant_label.is_some() { "add-variant-request" } else { "add-request" };
    let mut sentence =
        ui.locale.format(id, &[("product", Value::Text(&product.title)), ("variant", Value::Text(&variant.title))]);
    // Catalogs in right-to-left languages often carry direction marks.
    sentence.retain(
        |c| !matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'),
    );
    let request = AddToCartRequest { product_id: product.id.clone(), variant_id: variant.id.clone(), variant_label };
    ui.feed.show_added(choice.key(), &variant.id);
    let prices = Object::default().with(&variant.id, Some(Json::of(&choice.price())));
    ui.send(Intent::AddToCart { card: choice.key().to_owned(), sentence, request, prices });
    ui.announce(&ui.locale.action_on(&label("added"), &product.title));
}

fn view_product(choice: Choice) -> AnyView {
    let view = choice.link().map(|link| {
        let text = label("view-product");
        let name = ui().locale.action_on(&text, &choice.product().title);
        html! {
            <a
                class="button"
                part="button view-product"
                href=link.href
                target="_blank"
                rel="noopener"
                aria-label=name
                on:click=move |_| choice.report_click()
            >
                {text}
            </a>
        }
    });
    view.into_content()
}
