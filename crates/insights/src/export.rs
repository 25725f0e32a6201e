//! Figures and conversations as CSV.

use std::collections::BTreeSet;

use aisle_api::{
    conversations::Conversation,
    insights::{Amounts, FigureQuery, Insights as Report},
};
use aisle_catalog::Catalog;
use aisle_common::{days::TimeZone, money};
use aisle_protocol::{Message, Money, Role};
use aisle_store::{Places, Store};
use anyhow::Result;
use futures_util::{Stream, StreamExt, stream};
use jiff::Timestamp;

use crate::{DayRange, Insights, events::shown_products};

/// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const CONVERSATIONS_AT_ONCE: usize = 50;
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// A spreadsheet that expects another separator begins a cell after any of these, even within quotes.
const CELL_ENDS: [char; 5] = [',', ';', '\t', '\n', '\r'];

/// Puts an apostrophe before each sign that could begin a formula.
fn without_formulas(text: &str) -> String {
    let (mut safe, mut could_begin_cell) = (String::with_capacity(text.len()), true);
    for character in text.chars() {
        if could_begin_cell && FORMULA_SIGNS.contains(&character) {
            safe.push('\'');
        }
        let is_skipped = character.is_whitespace() || character.is_control() || character == '"';
        could_begin_cell = CELL_ENDS.contains(&character) || (could_begin_cell && is_skipped);
        safe.push(character);
    }
    safe
}

fn write(start: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(start));
    for row in rows {
        writer.write_record(row.iter().map(|cell| without_formulas(cell)))?;
    }
    Ok(writer.into_inner()?)
}

fn headings(names: &str) -> Vec<String> {
    names.split(' ').map(str::to_owned).collect()
}

fn decimal(amounts: &Amounts, currency: &str) -> String {
    let (amount, unit) = (amounts.get(currency).copied().unwrap_or(0), money::unit(currency));
    match Money::decimals(currency) as usize {
        0 => amount.to_string(),
        width => format!("{}.{:0width$}", amount / unit, amount % unit),
    }
}

/// A row for each day, with a pair of columns for each currency.
pub fn figures(report: &Report) -> Result<Vec<u8>> {
    let currencies = BTreeSet::from_iter(report.totals.revenue.keys());
    let mut head = headings(
        "day conversations shown clicks adds orders chat_items hand_overs person_replies good_ratings bad_ratings tokens \
         mean_wait_seconds",
    );
    head.push(format!("cost_{}", report.token_price.currency));
    head.extend(currencies.iter().flat_map(|code| [format!("revenue_{code}"), format!("chat_revenue_{code}")]));
    let mut rows = vec![head];
    for day in &report.days {
        let of = &day.figures;
        let sales = [of.conversations, of.shown, of.clicks, of.adds, of.orders, of.chat_items];
        let service = [of.hand_overs, of.person_replies, of.good_ratings, of.bad_ratings, of.tokens];
        let mut row = vec![day.day.clone()];
        row.extend(sales.iter().chain(&service).map(i64::to_string));
        row.push(of.mean_wait_ms().map(|wait| ((wait + 500) / 1000).to_string()).unwrap_or_default());
        row.push(of.cost.map(|cost| cost.to_string()).unwrap_or_default());
        row.extend(currencies.iter().flat_map(|code| [decimal(&of.revenue, code), decimal(&of.chat_revenue, code)]));
        rows.push(row);
    }
    write(BYTE_ORDER_MARK, rows)
}

/// A row for each message of the conversations behind a figure, newest conversation first.
pub async fn conversations(
    store: &Store,
    catalog: &Catalog,
    range: &DayRange,
    query: &FigureQuery,
) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
    let places = Insights::new(store).places(catalog, range, query, i64::MAX).await?;
    let head = headings("conversation_id started_at agent version language needs_person message role text products");
    let batches = Vec::from_iter(places.chunks(CONVERSATIONS_AT_ONCE).map(<[i64]>::to_vec));
    let (store, zone) = (store.clone(), range.zone.clone());
    let body = stream::iter(batches).then(move |places| write_conversations(store.clone(), zone.clone(), places));
    Ok(stream::iter([write(BYTE_ORDER_MARK, [head])]).chain(body))
}

async fn write_conversations(store: Store, zone: TimeZone, places: Vec<i64>) -> Result<Vec<u8>> {
    let mut rows = Vec::new();
    for (_, conversation) in store.listed(Places::Among(&places), false, places.len()).await? {
        let messages = Insights::new(&store).messages(&conversation.id).await?;
        for (number, message) in (1..).zip(&messages) {
            rows.push(message_row(&conversation, &zone, number, message)?);
        }
    }
    write("", rows)
}

fn message_row(conversation: &Conversation, zone: &TimeZone, number: u32, message: &Message) -> Result<Vec<String>> {
    let started = Timestamp::from_millisecond(conversation.created_at)?.to_zoned_datetime(zone.clone());
    let version = conversation.answered_by.as_ref();
    Ok(vec![
        conversation.id.clone(),
        started.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string(),
        version.map(|version| version.agent_name.clone()).unwrap_or_default(),
        version.map(|version| version.version_number.to_string()).unwrap_or_default(),
        conversation.summary.language.clone(),
        conversation.needs_person.clone(),
        number.to_string(),
        if message.role == Role::User { "user" } else { "assistant" }.to_owned(),
        message.text(),
        Vec::from_iter(shown_products(message).into_iter().map(|(_, title)| title)).join(" | "),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_begins_with_a_formula_under_any_separator() {
        for (text, written) in [
            ("=1+1", "'=1+1"),
            (" \t@SUM(A1)", " \t'@SUM(A1)"),
            ("size;=1+1", "size;'=1+1"),
            ("one\n\"-2+3", "one\n\"'-2+3"),
            ("＝1", "'＝1"),
            ("a t-shirt, 2+2=4 at a@shop.example", "a t-shirt, 2+2=4 at a@shop.example"),
        ] {
            assert_eq!(without_formulas(text), written);
        }
    }
}
