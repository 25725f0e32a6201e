//! "Where is my order?", and the WordPress plugin's side of the server.

mod demo;
mod plugin;
mod shopify;
mod woocommerce;

use jsonwebtoken::{EncodingKey, Header, encode, get_current_timestamp};
use serde_json::{Value, json};

use crate::support::{Events, Reply, Shopper};

const FORM: &str = "clarifying_questions";
const NO_MATCH: &str = "I found no order with that number and email address.";

/// Fills in the form that a reply ends with.
async fn fill(shopper: &Shopper, form: &Reply, number: &str, email: &str) -> Reply {
    let questions = form.input(FORM)["questions"].take();
    let answer = |at: usize, text: &str| json!({ "question": questions[at]["text"], "other": text });
    shopper.answer(form, json!({ "status": "answered", "answers": [answer(0, number), answer(1, email)] })).await
}

async fn look_up(shopper: &Shopper, number: &str, email: &str) -> Reply {
    fill(shopper, &shopper.say("where is my order?").await, number, email).await
}

fn token(key: &str, key_id: Option<&str>, issuer: &str, id: &str) -> String {
    let claims = json!({ "iss": issuer, "sub": id, "exp": get_current_timestamp() + 600 });
    let header = Header { kid: key_id.map(str::to_owned), ..Header::default() };
    encode(&header, &claims, &EncodingKey::from_secret(key.as_bytes()).unwrap()).unwrap()
}

async fn say_as(shopper: &Shopper, token: &str, text: &str) -> Reply {
    let body = shopper.body(json!([shopper.message(text)])).to_string();
    Events::of(shopper.app.request("POST", "/api/chat", &[("x-aisle-customer", token)], body).await).finish().await
}

async fn needs_person(shopper: &Shopper) -> bool {
    let sql = "SELECT COUNT(*) FROM conversations WHERE id = $1 AND needs_person <> ''";
    let count = sqlx::query_scalar::<_, i64>(sql).bind(&shopper.id);
    count.fetch_one(&mut shopper.app.database.connect().await).await.unwrap() == 1
}

fn merged(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}
