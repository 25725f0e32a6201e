//! The cart's page, its forms, and the endpoints behind the widget's `cartHandler` and `cartChangeHandler`.

use aisle_api::previews::CartTrial;
use aisle_catalog::Catalog;
use aisle_protocol::cart::{Cart, CartChange, CartLine, CartUpdate, Problem, VariantQuantity};
use axum::{
    Form, Json,
    extract::Path,
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use minijinja::{context, value::Serde};
use percent_encoding::utf8_percent_encode;
use serde::Deserialize;

use super::{
    PageContext,
    basket::{Basket, Line},
    choices::{Choices, Fields},
    product::{RESERVED, address, photo},
};

#[derive(Deserialize)]
pub struct NewQuantity {
    variant_id: String,
    quantity: u32,
}

pub async fn show(request: PageContext) -> Response {
    page(&request, None)
}

/// Takes `update_cart`'s input and gives its output.
pub async fn update(request: PageContext, Json(update): Json<CartUpdate>) -> Response {
    answer(request, &update.lines, Basket::add)
}

/// The same for `change_cart`.
pub async fn change(request: PageContext, Json(change): Json<CartChange>) -> Response {
    answer(request, &change.lines, Basket::set_or_add)
}

type Write = fn(&mut Basket, &Catalog, &str, u32) -> Result<(), String>;

fn answer(PageContext { catalog, mut basket, .. }: PageContext, lines: &[VariantQuantity], write: Write) -> Response {
    let cart = Cart { checkout_url: Some("/demo/cart".into()), ..fill(&mut basket, &catalog, lines, write) };
    // A reading that set the cookie could undo what another tab has added meanwhile.
    ((!lines.is_empty()).then(|| basket.cookie()), Json(cart)).into_response()
}

/// The same cart for the playground, which sends its current lines instead of a cookie.
pub fn stand_in_cart(catalog: &Catalog, CartTrial { held, update, is_change }: CartTrial) -> Cart {
    let mut basket = Basket::default();
    fill(&mut basket, catalog, &held.lines, Basket::add);
    fill(&mut basket, catalog, &update.lines, if is_change { Basket::set_or_add } else { Basket::add })
}

fn fill(basket: &mut Basket, catalog: &Catalog, lines: &[VariantQuantity], write: Write) -> Cart {
    let problem = |VariantQuantity { variant_id, quantity }: &VariantQuantity| {
        Some(Problem::new(variant_id, &write(basket, catalog, variant_id, *quantity).err()?))
    };
    let problems = lines.iter().filter_map(problem).collect();
    let lines = basket.lines(catalog).map(|line| CartLine {
        variant_id: line.variant.id.clone(),
        title: line.title(),
        quantity: line.quantity,
        price: line.variant.price.clone(),
        image: photo(line.product, line.variant).map(String::from),
        on_backorder: None,
    });
    Cart { lines: lines.collect(), total: basket.total(catalog), checkout_url: None, problems }
}

/// The product page's form.
pub async fn add_chosen(mut request: PageContext, Path(handle): Path<String>, Form(fields): Form<Fields>) -> Response {
    let Some(product) = request.catalog.by_handle(&handle) else { return request.not_found() };
    let added = match Choices::read(product, &fields).variant() {
        Some(variant) => request.basket.add(&request.catalog, &variant.id, 1),
        None => Err(format!("{} is not made in that combination.", product.title)),
    };
    match added {
        Ok(()) => save(&request),
        Err(problem) => (StatusCode::UNPROCESSABLE_ENTITY, page(&request, Some(problem))).into_response(),
    }
}

pub async fn set_quantity(mut request: PageContext, Form(change): Form<NewQuantity>) -> Response {
    request.basket.set(&change.variant_id, change.quantity);
    save(&request)
}

fn save(request: &PageContext) -> Response {
    (request.basket.cookie(), Redirect::to("/demo/cart")).into_response()
}

fn page(request: &PageContext, problem: Option<String>) -> Response {
    let row = |line: Line| {
        context! {
            variant_id => line.variant.id.as_str(),
            title => line.title(),
            product => line.product.title.as_str(),
            variant => line.choice(),
            url => format!("{}?variant={}", address(line.product), utf8_percent_encode(&line.variant.id, RESERVED)),
            photo => photo(line.product, line.variant),
            quantity => line.quantity,
            price => Serde(&line.variant.price),
            subtotal => Serde(line.subtotal()),
        }
    };
    let lines: Vec<_> = request.basket.lines(&request.catalog).map(row).collect();
    request.page("cart.html", context! { lines, problem, total => Serde(request.basket.total(&request.catalog)) })
}
