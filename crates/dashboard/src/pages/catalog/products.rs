//! The products, found by the search that the assistant uses.

use aisle_api::catalog::{Listing, ProductPage, Status};
use aisle_protocol::Product;

use super::{search, variants};
use crate::prelude::*;

const STEP: usize = 24;

pub fn view(status: Remote<Status>) -> AnyView {
    let found = load(|| {
        let (words, from, limit) = (address::query("search"), offset().to_string(), STEP.to_string());
        let query = address::query_string(&[("query", &words), ("offset", &from), ("limit", &limit)]);
        api::get::<ProductPage>(format!("catalog/products{query}"))
    });
    let list = found.view(move |page| {
        if page.products.is_empty() {
            let all = button(t!("show-all")).link(href("catalog"));
            return empty(icon::SEARCH, t!("products-no-match"), t!("try-other-words"), all);
        }
        let has_reasons = !address::query("search").trim().is_empty();
        let mut columns = vec![t!("product"), t!("price"), t!("stock")];
        columns.extend(has_reasons.then(|| t!("search-why")));
        columns.extend(session::can_edit(Area::Catalog).then(String::new));
        let correction =
            |[typed, meant]: &[String; 2]| note(Tone::Info, t!("search-corrected", typed = typed, meant = meant));
        let rows = page.products.iter().map(|listing| line(listing, has_reasons, found));
        html! {
            {Vec::from_iter(page.corrections.iter().map(correction))}
            {has_reasons.then(|| html! { <p class="hint">{t!("search-why-about")}</p> })}
            {table(t!("products"), &columns, rows)}
            {offset_pager(STEP, page.total)}
        }
    });
    card(t!("products")).body(html! {
        <div class="toolbar" role="search">{list_filter("search").label(t!("products-search")).search()}</div>
        {keyed(move || status.get().map(|status| status.meaning), |state| state.map(search::meaning_note).into_content())}
        {list}
    })
}

fn line(listing: &Listing, has_reasons: bool, found: Remote<ProductPage>) -> Row {
    let Listing { product, product_type, vendor, reason, .. } = listing;
    let opened = listing.clone();
    let open = move |_| variants::open(opened.clone());
    let title = html! { <button type="button" class="row-opener" on:click=open><bdi>{&product.title}</bdi></button> };
    let kind: Vec<_> = [product_type, vendor].into_iter().filter(|text| !text.is_empty()).cloned().collect();
    let prices = || product.variants.iter().map(|variant| &variant.price);
    let ends = [prices().min_by_key(|price| price.amount), prices().max_by_key(|price| price.amount)];
    let mut range: Vec<_> = ends.into_iter().flatten().map(locale::money).collect();
    range.dedup();
    let total = product.variants.len();
    let stock = match product.variants.iter().filter(|variant| variant.is_available()).count() {
        0 => badge(Tone::Neutral, t!("sold-out")),
        all if all == total => badge(Tone::Good, t!("in-stock")),
        some => badge(Tone::Warning, t!("partly-in-stock", available = some, total = total)),
    };
    let name = titled(title, html! { {kind.join(" · ")}{reason.as_ref().map(search::badges)} });
    let name = html! { <div class="product">{photo(product)}{name}</div> };
    let why = reason.as_ref().filter(|_| has_reasons).map(search::why);
    let actions = reason.as_ref().filter(|_| session::can_edit(Area::Catalog));
    let actions = actions.map(|reason| search::placement_menu(listing, reason.placement, found));
    row([name, cell(range.join(" – ")), stock].into_iter().chain(why).chain(actions))
}

/// A placeholder stands for a photo that is missing or does not load.
fn photo(product: &Product) -> AnyView {
    let address = RwSignal::new(product.media.iter().find(|media| media.is_image()).map(|media| media.url.clone()));
    let image = move |src| {
        html! { <img alt="" loading="lazy" referrerpolicy="no-referrer" src=src on:error=move |_| _ = address.try_set(None) /> }
    };
    html! { <span class="photo">{move || address.get().map_or_else(|| icon(icon::TAG), image)}</span> }
}
