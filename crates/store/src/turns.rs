//! Turns and their chunks.
//!
//! Every write to a turn requires that it is still running. So once any replica ends a turn, nothing can change it, and
//! the replica that runs it finds out on its next write.

use std::{collections::HashMap, time::Duration};

use aisle_common::{
    clock::{millis, now},
    token,
};
use aisle_protocol::{Chunk, Message, Reply};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::{AssertSqlSafe, query, query_as, query_scalar};

use crate::{Connection, LockedConversation, Store, StoredMessage, conversations::put_message, name_of, named};

/// What a shopper's browser is told. The cause goes to the log.
const FAILURE: &str = "The assistant could not finish this reply.";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnState {
    Running,
    Finished,
    Failed,
    Stopped,
}

impl TurnState {
    pub fn closing_chunk(self) -> Chunk {
        match self {
            Self::Finished => Chunk::new("finish"),
            Self::Stopped => Chunk::new("abort"),
            Self::Running | Self::Failed => Chunk::error(FAILURE),
        }
    }
}

#[derive(Debug)]
pub struct Turn {
    pub id: String,
    pub cause: String,
    pub state: TurnState,
    /// Stored as running, but its lease has expired, so its server is assumed to have died.
    pub is_abandoned: bool,
}

pub struct NewTurn<'a> {
    pub cause: &'a str,
    /// The assistant message to begin or continue.
    pub message: &'a StoredMessage,
    pub lease: Duration,
}

pub struct Batch {
    /// A chunk's JSON on each line.
    pub chunks: String,
    pub is_last: bool,
}

type TurnRow = (String, String, String, i64);

fn read_turn((id, cause, state, lease_until): TurnRow) -> Result<Turn> {
    let state = named(state)?;
    Ok(Turn { id, cause, state, is_abandoned: state == TurnState::Running && lease_until < now() })
}

impl LockedConversation {
    pub async fn latest_turn(&mut self) -> Result<Option<Turn>> {
        latest_turn(&mut self.transaction, &self.site, &self.id).await
    }

    /// The last attempt at answering `cause`.
    pub async fn turn_caused_by(&mut self, cause: &str) -> Result<Option<Turn>> {
        let row = query_as(
            "SELECT id, cause, state, lease_until FROM turns
             WHERE site_id = $1 AND conversation_id = $2 AND cause = $3 ORDER BY number DESC LIMIT 1",
        );
        let row = row.bind(&self.site).bind(&self.id).bind(cause).fetch_optional(&mut *self.transaction).await?;
        row.map(read_turn).transpose()
    }

    /// The assistant message as it was before a turn wrote to it.
    pub async fn message_before(&mut self, turn_id: &str) -> Result<StoredMessage> {
        let row = query_as("SELECT message_position, message_before FROM turns WHERE site_id = $1 AND id = $2");
        let (position, body): (i64, String) =
            row.bind(&self.site).bind(turn_id).fetch_one(&mut *self.transaction).await?;
        Ok(StoredMessage { position, message: serde_json::from_str(&body)? })
    }

    /// Stores the message, the turn and its `start` chunk, and returns the turn's id.
    pub async fn begin_turn(&mut self, turn: NewTurn<'_>) -> Result<String> {
        let id = token::id();
        self.put_message(turn.message).await?;
        query(
            "INSERT INTO turns (id, site_id, conversation_id, number, cause, message_position, message_before, state,
                                lease_until, batch_count)
             SELECT $1, $2, $3, COALESCE(MAX(number), 0) + 1, $4, $5, $6, 'running', $7, 1
             FROM turns WHERE site_id = $2 AND conversation_id = $3",
        )
        .bind(&id)
        .bind(&self.site)
        .bind(&self.id)
        .bind(turn.cause)
        .bind(turn.message.position)
        .bind(serde_json::to_string(&turn.message.message)?)
        .bind(lease_end(turn.lease))
        .execute(&mut *self.transaction)
        .await?;
        let start = lines_of([Chunk::start(&turn.message.message.id)]);
        insert_batches(&mut self.transaction, &self.site, &[(&id, 1, &start)], false).await?;
        Ok(id)
    }

    pub async fn end_turn(&mut self, turn_id: &str, state: TurnState) -> Result<()> {
        end_turn(&mut self.transaction, &self.site, turn_id, state, "").await.map(drop)
    }
}

impl Store {
    pub async fn latest_turn(&self, conversation_id: &str) -> Result<Option<Turn>> {
        latest_turn(&mut *self.readers.acquire().await?, &self.site, conversation_id).await
    }

    pub async fn turn(&self, id: &str) -> Result<Option<Turn>> {
        let row = query_as("SELECT id, cause, state, lease_until FROM turns WHERE site_id = $1 AND id = $2");
        row.bind(&self.site).bind(id).fetch_optional(&self.readers).await?.map(read_turn).transpose()
    }

    /// Renews each turn's lease and adds its lines, if it has any. Returns the batch counts of those still running.
    pub async fn extend_turns(&self, turns: &[(&str, String)], lease: Duration) -> Result<HashMap<String, i64>> {
        let mut transaction = self.writers.begin().await?;
        let (silent, mut writing): (Vec<_>, Vec<_>) = turns.iter().partition(|(_, lines)| lines.is_empty());
        let mut counts = HashMap::new();
        for (turns, added) in [(&silent, 0_i64), (&writing, 1)].into_iter().filter(|(turns, _)| !turns.is_empty()) {
            // Adding the site to the condition would make SQLite scan all of the site's turns.
            let ids = Vec::from_iter((0..turns.len()).map(|index| format!("${}", index + 3))).join(", ");
            let renew = query_as::<_, (String, i64)>(AssertSqlSafe(format!(
                "UPDATE turns SET lease_until = $1, batch_count = batch_count + $2
                 WHERE id IN ({ids}) AND state = 'running' RETURNING id, batch_count"
            )));
            let renew = turns.iter().fold(renew.bind(lease_end(lease)).bind(added), |renew, (id, _)| renew.bind(*id));
            counts.extend(renew.fetch_all(&mut *transaction).await?);
        }
        writing.retain(|(id, _)| counts.contains_key(*id));
        let batches = Vec::from_iter(writing.iter().map(|(id, lines)| (*id, counts[*id], lines.as_str())));
        insert_batches(&mut transaction, &self.site, &batches, false).await?;
        transaction.commit().await?;
        Ok(counts)
    }

    /// Ends a turn: stores those of its `lines` that are not stored yet and the closing chunk, then the message built
    /// from all its chunks. Returns false if the turn had already ended.
    pub async fn end_turn(&self, id: &str, state: TurnState, lines: &str) -> Result<bool> {
        let mut transaction = self.writers.begin().await?;
        let has_ended_it = end_turn(&mut transaction, &self.site, id, state, lines).await?;
        transaction.commit().await?;
        Ok(has_ended_it)
    }

    /// Sets a flag that tells the replica running the turn to stop it.
    pub async fn ask_to_stop(&self, id: &str) -> Result<()> {
        let ask = query("UPDATE turns SET is_stop_asked = 1 WHERE site_id = $1 AND id = $2");
        ask.bind(&self.site).bind(id).execute(&self.writers).await?;
        Ok(())
    }

    /// The running turns, of all sites, that have been asked to stop.
    pub async fn turns_to_stop(&self) -> Result<Vec<String>> {
        let ids = query_scalar("SELECT id FROM turns WHERE is_stop_asked = 1 AND state = 'running'");
        Ok(ids.fetch_all(&self.readers).await?)
    }

    /// A turn's batches after the first `seen`.
    pub async fn batches(&self, turn_id: &str, seen: usize) -> Result<Vec<Batch>> {
        batches(&mut *self.readers.acquire().await?, &self.site, turn_id, seen).await
    }
}

async fn latest_turn(db: &mut Connection, site: &str, conversation_id: &str) -> Result<Option<Turn>> {
    let row = query_as(
        "SELECT id, cause, state, lease_until FROM turns
         WHERE site_id = $1 AND conversation_id = $2 ORDER BY number DESC LIMIT 1",
    );
    row.bind(site).bind(conversation_id).fetch_optional(db).await?.map(read_turn).transpose()
}

async fn end_turn(db: &mut Connection, site: &str, id: &str, state: TurnState, lines: &str) -> Result<bool> {
    let ended: Option<(String, i64, String, i64)> = query_as(
        "UPDATE turns SET state = $3, batch_count = batch_count + 1 WHERE site_id = $1 AND id = $2 AND state = 'running'
         RETURNING conversation_id, message_position, message_before, batch_count",
    )
    .bind(site)
    .bind(id)
    .bind(name_of(state))
    .fetch_optional(&mut *db)
    .await?;
    let Some((conversation_id, position, before, number)) = ended else { return Ok(false) };

    let stored: String = batches(db, site, id, 0).await?.into_iter().map(|batch| batch.chunks + "\n").collect();
    let last = lines.get(stored.len()..).unwrap_or_default().to_owned() + &lines_of([state.closing_chunk()]);
    insert_batches(db, site, &[(id, number, &last)], true).await?;

    let (mut message, mut reply): (Message, _) = (serde_json::from_str(&before)?, Reply::default());
    stored.lines().chain(last.lines()).flat_map(Chunk::parse).for_each(|chunk| reply.apply(&mut message, chunk));
    put_message(db, site, &conversation_id, &StoredMessage { position, message }).await?;
    Ok(true)
}

async fn batches(db: &mut Connection, site: &str, turn_id: &str, seen: usize) -> Result<Vec<Batch>> {
    let rows = query_as(
        "SELECT chunks, is_last FROM chunk_batches WHERE site_id = $1 AND turn_id = $2 AND number > $3 ORDER BY number",
    );
    let rows: Vec<(String, i64)> = rows.bind(site).bind(turn_id).bind(seen as i64).fetch_all(db).await?;
    Ok(rows.into_iter().map(|(chunks, is_last)| Batch { chunks, is_last: is_last != 0 }).collect())
}

/// Each is a turn's id, the batch's number and its lines.
async fn insert_batches(db: &mut Connection, site: &str, batches: &[(&str, i64, &str)], is_last: bool) -> Result<()> {
    if batches.is_empty() {
        return Ok(());
    }
    let row = |index: usize| format!("($1, $2, ${}, ${}, ${})", index * 3 + 3, index * 3 + 4, index * 3 + 5);
    let rows = Vec::from_iter((0..batches.len()).map(row)).join(", ");
    let sql = format!("INSERT INTO chunk_batches (site_id, is_last, turn_id, number, chunks) VALUES {rows}");
    let mut insert = query(AssertSqlSafe(sql)).bind(site).bind(i64::from(is_last));
    for (turn_id, number, lines) in batches {
        insert = insert.bind(*turn_id).bind(*number).bind(lines.trim_end());
    }
    insert.execute(db).await?;
    Ok(())
}

/// A chunk's JSON on each line.
pub fn lines_of(chunks: impl IntoIterator<Item = Chunk>) -> String {
    // JSON has line breaks only between tokens, where a model's pretty-printed input may bring some.
    chunks.into_iter().map(|chunk| chunk.to_json().as_str().replace(['\n', '\r'], " ") + "\n").collect()
}

fn lease_end(lease: Duration) -> i64 {
    now() + millis(lease)
}
