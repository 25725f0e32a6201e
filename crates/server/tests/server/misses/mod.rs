//! Misses, the merchant's answers, and checks.

mod checks;
mod mending;
mod recording;

use serde_json::{Value, json};

use crate::support::{Member, Reply, Shopper};

async fn groups(member: &Member, query: &str) -> Vec<Value> {
    member.get(&format!("insights/misses{query}")).await.ok()["groups"].as_array().unwrap().clone()
}

/// Each group as "kind subject ×conversations", where a product's id stands for the subject.
async fn outline(member: &Member, query: &str) -> Vec<String> {
    let line = |group: &Value| {
        let subject = group["product"]["id"].as_str().or(group["subject"].as_str()).unwrap();
        format!("{} {subject} ×{}", group["kind"].as_str().unwrap(), group["conversations"])
    };
    groups(member, query).await.iter().map(line).collect()
}

async fn rate(shopper: &Shopper, reply: &Reply, rating: &str) -> u16 {
    let key = Vec::from_iter(shopper.key.as_deref().map(|key| ("x-aisle-key", key)));
    let body = json!({ "message_id": reply.message.id, "rating": rating }).to_string();
    shopper.app.request("POST", &format!("/api/chat/{}/rating", shopper.id), &key, body).await.status().as_u16()
}
