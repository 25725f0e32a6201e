//! The checkout, which takes no money, and an order's page, where the visitor also plays the shop's staff.

use aisle_shops::orders::{
    Status,
    demo::{DemoLine, DemoOrder},
};
use axum::{
    Form,
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Redirect, Response},
};
use minijinja::{context, value::Serde};
use serde::Deserialize;

use super::{
    PageContext,
    basket::{Basket, Line, cookie_value},
    product::photo,
};
use crate::{app::App, http::Result};

#[derive(Deserialize)]
pub struct Buyer {
    email: String,
}

#[derive(Deserialize)]
pub struct Change {
    status: Status,
}

pub async fn show(request: PageContext) -> Response {
    page(&request, "", None)
}

pub async fn place(
    State(app): State<App>,
    request: PageContext,
    headers: HeaderMap,
    Form(Buyer { mut email }): Form<Buyer>,
) -> Result<Response> {
    if request.basket.count() == 0 {
        return Ok(Redirect::to("/demo/checkout").into_response());
    }
    if let Err(problem) = aisle_api::accounts::email(&mut email) {
        return Ok((StatusCode::UNPROCESSABLE_ENTITY, page(&request, &email, Some(problem.error))).into_response());
    }
    let conversation_id = cookie_value(&headers, "aisle_conversation").filter(|id| !id.is_empty()).map(str::to_owned);
    let total = request.basket.total(&request.catalog);
    let order = DemoOrder::place(app.store(), email, conversation_id, lines(&request), total).await?;
    report(&app, &order).await?;
    Ok((Basket::default().cookie(), redirect_to(&order)).into_response())
}

pub async fn show_order(State(app): State<App>, request: PageContext, Path(id): Path<String>) -> Result<Response> {
    let Some(order) = find(&app, &id).await? else { return Ok(request.not_found()) };
    let (next, parcel) = (Serde(order.next_statuses()), Serde(order.parcel()));
    Ok(request.page("order.html", context! { order => Serde(&order), next, parcel }))
}

pub async fn change_order(
    State(app): State<App>,
    request: PageContext,
    Path(id): Path<String>,
    Form(Change { status }): Form<Change>,
) -> Result<Response> {
    let Some(mut order) = find(&app, &id).await? else { return Ok(request.not_found()) };
    order.change(app.store(), status).await?;
    report(&app, &order).await?;
    Ok(redirect_to(&order).into_response())
}

async fn find(app: &App, id: &str) -> anyhow::Result<Option<DemoOrder>> {
    if id.contains(char::is_control) { Ok(None) } else { app.store().record(id).await }
}

fn redirect_to(order: &DemoOrder) -> Redirect {
    Redirect::to(&format!("/demo/orders/{}", order.id))
}

fn lines(request: &PageContext) -> Vec<DemoLine> {
    let line = |line: Line| DemoLine {
        variant_id: line.variant.id.clone(),
        title: line.title(),
        photo: photo(line.product, line.variant).map(String::from),
        quantity: line.quantity,
        total: line.subtotal(),
    };
    request.basket.lines(&request.catalog).map(line).collect()
}

fn page(request: &PageContext, email: &str, problem: Option<String>) -> Response {
    let (lines, total) = (Serde(lines(request)), Serde(request.basket.total(&request.catalog)));
    request.page("checkout.html", context! { lines, total, email, problem })
}

/// Tells Insights, as a real shop would through the signed route.
async fn report(app: &App, order: &DemoOrder) -> anyhow::Result<()> {
    let Some(conversation_id) = order.conversation_id.clone() else { return Ok(()) };
    let refunded = |amount: i64| if order.status == Status::Refunded { amount } else { 0 };
    let line = |line: &DemoLine| aisle_insights::OrderLine {
        variant_id: line.variant_id.clone(),
        quantity: line.quantity.into(),
        total: line.total.amount,
        refunded_quantity: refunded(line.quantity.into()),
        refunded: refunded(line.total.amount),
        ..Default::default()
    };
    let report = aisle_insights::Order {
        id: format!("demo-{}", order.number),
        conversation_id,
        created_at: order.created_at,
        updated_at: order.updated_at,
        is_cancelled: order.status == Status::Cancelled,
        currency: order.total.currency.clone(),
        total: order.total.amount,
        refunded: refunded(order.total.amount),
        lines: order.lines.iter().map(line).collect(),
        ..Default::default()
    };
    let site = app.first_site();
    site.insights().record_order(&site.catalog(), report).await.map(drop)
}
