//! One product's variants, as they were imported.

use aisle_api::catalog::Listing;
use aisle_protocol::Variant;

use crate::prelude::*;

pub fn open(listing: Listing) {
    open_dialog(listing.product.title.clone(), move || {
        let Listing { product, codes, .. } = &listing;
        let line = |variant: &Variant| {
            let options = Vec::from_iter(variant.options.iter().map(|option| option.label.as_str())).join(" / ");
            let was = variant.higher_list_price().map(|price| html! { " "<s class="muted">{locale::money(price)}</s> });
            let codes = codes.get(&variant.id).or(codes.get(""));
            row([
                html! { <bdi>{if options.is_empty() { &variant.title } else { &options }}</bdi> },
                codes.map_or_else(|| cell("–"), |codes| html! { <code>{codes.join(" · ")}</code> }),
                html! { <span>{locale::money(&variant.price)}{was}</span> },
                match variant.is_available() {
                    true => badge(Tone::Good, t!("in-stock")),
                    false => badge(Tone::Neutral, t!("sold-out")),
                },
            ])
        };
        let columns = [t!("variant"), t!("variant-codes"), t!("price"), t!("stock")];
        let address = product.url.clone().filter(|url| url.starts_with("https://") || url.starts_with("http://"));
        html! {
            <div class="stack variants">
                <div class="variant-list" tabindex="0" role="group" aria-label=t!("variants")>
                    {table(t!("variants"), &columns, product.variants.iter().map(line))}
                </div>
                <div class="dialog-actions">
                    {address.map(|address| button(t!("product-in-shop")).icon(icon::EXTERNAL).external(address))}
                    {button(t!("close")).on_click(close_dialog)}
                </div>
            </div>
        }
    });
}
