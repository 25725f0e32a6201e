//! Has the shop check a card each time that it comes into view. A long history would otherwise ask about every product.

use aisle_html::html;
use aisle_protocol::Json;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::Intent;
use crate::browser::{Subscription, edge, get_number};
use crate::reactive::{effect, element};
use crate::ui::ui;

/// The box that lays a card out. `products` are as `Intent::CheckShop` takes them.
pub fn checked_slot(products: Vec<Json>, card: AnyView) -> AnyView {
    let (slot, mut _views) = (NodeRef::<Div>::new(), None);
    if !ui().settings.is_read_only {
        effect(move || {
            let (ui, products) = (ui(), products.clone());
            let check = move || {
                let (top, bottom) = (edge(&element(slot), "top"), edge(&element(slot), "bottom"));
                if bottom > top.max(0.0) && top < get_number(&js_sys::global(), "innerHeight") {
                    ui.send(Intent::CheckShop(products.clone()));
                }
            };
            _views = Some(Subscription::observe("IntersectionObserver", &element(slot), JsValue::UNDEFINED, check));
        });
    }
    html! { <div class="slot" node_ref=slot>{card}</div> }
}
