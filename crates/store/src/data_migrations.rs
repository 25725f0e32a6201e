//! Changes to stored JSON. A migration asks for one with a row in `pending_data_migrations`.

use aisle_common::money;
use aisle_protocol::{Json, Message, ToolCall, tools::SEARCH_PRODUCTS};
use anyhow::{Result, bail};
use serde_json::{Value, json};
use sqlx::{AnyConnection, AnyPool, query, query_as, query_scalar};

const ROWS_AT_ONCE: i64 = 200;

/// One transaction, so each change is made whole and once, whichever replica starts first.
pub async fn run(database: &AnyPool) -> Result<()> {
    let mut transaction = database.begin().await?;
    let pending = query_scalar("DELETE FROM pending_data_migrations RETURNING name");
    let pending: Vec<String> = pending.fetch_all(&mut *transaction).await?;
    for name in pending {
        match name.as_str() {
            "search prices" => convert_search_prices(&mut transaction).await?,
            _ => bail!("this release has no data migration called {name}"),
        }
    }
    Ok(transaction.commit().await?)
}

/// In 0.1.0 a search's price limits were in minor units, and its result named no currency.
async fn convert_search_prices(db: &mut AnyConnection) -> Result<()> {
    let (mut site, mut conversation, mut position) = (String::new(), String::new(), 0_i64);
    loop {
        let rows = query_as(
            "SELECT m.site_id, m.conversation_id, m.position, m.body, COALESCE(c.currency, 'USD')
             FROM messages m JOIN sites s ON s.id = m.site_id
             LEFT JOIN catalogs c ON c.site_id = s.id AND c.generation = s.catalog_generation
             WHERE (m.site_id, m.conversation_id, m.position) > ($1, $2, $3) AND m.body LIKE '%search_products%'
             ORDER BY m.site_id, m.conversation_id, m.position LIMIT $4",
        );
        let rows = rows.bind(&site).bind(&conversation).bind(position).bind(ROWS_AT_ONCE);
        let rows: Vec<(String, String, i64, String, String)> = rows.fetch_all(&mut *db).await?;
        if rows.is_empty() {
            return Ok(());
        }
        for row in rows {
            let (body, currency);
            (site, conversation, position, body, currency) = row;
            let mut message: Message = serde_json::from_str(&body)?;
            if message.calls_mut().filter_map(|call| convert_search(call, &currency)).count() > 0 {
                let update = query(
                    "UPDATE messages SET body = $4 WHERE site_id = $1 AND conversation_id = $2 AND position = $3",
                );
                let update = update.bind(&site).bind(&conversation).bind(position);
                update.bind(serde_json::to_string(&message)?).execute(&mut *db).await?;
            }
        }
    }
}

/// `None` if the call is not such a search.
fn convert_search(call: &mut ToolCall, catalog_currency: &str) -> Option<()> {
    let (mut input, mut output) = (json!(call.input.as_ref()?), json!(call.output.as_ref()?));
    if call.name != SEARCH_PRODUCTS
        || !output["total"].is_u64()
        || !output["products"].is_array()
        || output["currency"].is_string()
    {
        return None;
    }
    let currency = output["products"][0]["price"]["currency"].as_str().unwrap_or(catalog_currency).to_owned();
    for limit in ["min_price", "max_price"] {
        if let Some(amount) = input.get(limit).and_then(Value::as_f64) {
            input[limit] = json!(amount / money::unit(&currency) as f64);
        }
    }
    output["currency"] = json!(currency);
    (call.input, call.output) = (Some(Json::of(&input)), Some(Json::of(&output)));
    Some(())
}
