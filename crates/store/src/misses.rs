//! Replies that fell short, and the groups that they form.

use aisle_api::{
    answers::Answer,
    checks::ReplyCheck,
    misses::{MissKind, MissState},
};
use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use sqlx::{AssertSqlSafe, Row, any::AnyRow, query, query_as, query_scalar};

use crate::{Record, Store, name_of, named};

const COLUMNS: &str = "conversation_id, message_id, kind, question, subject, product_id, language, search, group_id, \
                       vector, state";

impl Record for Answer {
    const KIND: &str = "answer";
}

impl Record for ReplyCheck {
    const KIND: &str = "check";
}

#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub conversation_id: String,
    /// The reply's.
    pub message_id: String,
    pub kind: MissKind,
    pub question: String,
    pub subject: String,
    pub product_id: String,
    pub language: String,
    pub search: String,
    pub group_id: String,
    pub vector: Vec<u8>,
    pub state: MissState,
}

pub struct RankedGroup {
    pub id: String,
    pub conversations: i64,
    pub last_at: i64,
}

impl Store {
    /// Leaves out those that are stored already, and those whose conversation is gone.
    pub async fn add_misses(&self, misses: &[Miss]) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        for miss in misses {
            let add = query(
                "INSERT INTO misses (site_id, conversation_id, message_id, is_rating, kind, question, subject,
                                     product_id, language, search, created_at)
                 SELECT site_id, id, $3, $4, $5, $6, $7, $8, $9, $10, updated_at
                 FROM conversations WHERE site_id = $1 AND id = $2 ON CONFLICT DO NOTHING",
            );
            let add = add.bind(&self.site).bind(&miss.conversation_id).bind(&miss.message_id).bind(is_rating(miss));
            let add = add.bind(name_of(miss.kind)).bind(&miss.question).bind(&miss.subject).bind(&miss.product_id);
            add.bind(&miss.language).bind(&miss.search).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn withdraw_bad_rating(&self, conversation_id: &str, message_id: &str) -> Result<()> {
        let delete = query(
            "DELETE FROM misses WHERE site_id = $1 AND conversation_id = $2 AND message_id = $3 AND is_rating = 1",
        );
        delete.bind(&self.site).bind(conversation_id).bind(message_id).execute(&self.writers).await?;
        Ok(())
    }

    /// The oldest that have no group or, if `has_model`, no vector.
    pub async fn misses_to_group(&self, has_model: bool, limit: i64) -> Result<Vec<Miss>> {
        let lacking = if has_model { "vector" } else { "group_id" };
        let rows = query(AssertSqlSafe(format!(
            "SELECT {COLUMNS} FROM misses WHERE site_id = $1 AND {lacking} = ''
             ORDER BY created_at, conversation_id, message_id, is_rating LIMIT $2"
        )));
        rows.bind(&self.site).bind(limit).fetch_all(&self.readers).await?.iter().map(read).collect()
    }

    /// The latest of those that `misses_to_group` does not give.
    pub async fn grouped_misses(&self, has_model: bool, limit: i64) -> Result<Vec<Miss>> {
        let present = if has_model { "vector" } else { "group_id" };
        let rows = query(AssertSqlSafe(format!(
            "SELECT {COLUMNS} FROM misses WHERE site_id = $1 AND {present} <> '' ORDER BY created_at DESC LIMIT $2"
        )));
        rows.bind(&self.site).bind(limit).fetch_all(&self.readers).await?.iter().map(read).collect()
    }

    /// Skips any that another replica has embedded, and keeps a state that a member has set meanwhile.
    pub async fn save_miss_groups(&self, misses: &[Miss]) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        for miss in misses {
            let save = query(
                "UPDATE misses SET kind = $5, subject = $6, product_id = $7, group_id = $8, vector = $9, search = '',
                     state = CASE WHEN group_id = '' THEN $10 ELSE state END
                 WHERE site_id = $1 AND conversation_id = $2 AND message_id = $3 AND is_rating = $4 AND vector = ''",
            );
            let save = save.bind(&self.site).bind(&miss.conversation_id).bind(&miss.message_id).bind(is_rating(miss));
            let save = save.bind(name_of(miss.kind)).bind(&miss.subject).bind(&miss.product_id).bind(&miss.group_id);
            let save = save.bind(BASE64_STANDARD.encode(&miss.vector)).bind(name_of(miss.state));
            save.execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// How many groups have misses in that state since a time, and a page of them, by their number of conversations.
    pub async fn rank_misses(
        &self,
        (kind, state, since): (Option<MissKind>, MissState, i64),
        offset: i64,
        limit: i64,
    ) -> Result<(usize, Vec<RankedGroup>)> {
        const CHOSEN: &str = "FROM misses
            WHERE site_id = $1 AND state = $2 AND group_id <> '' AND created_at >= $3 AND (kind = $4 OR $4 = '')";
        let (state, kind) = (name_of(state), kind.map(name_of).unwrap_or_default());
        let total = query_scalar::<_, i64>(AssertSqlSafe(format!("SELECT COUNT(DISTINCT group_id) {CHOSEN}")));
        let total = total.bind(&self.site).bind(&state).bind(since).bind(&kind).fetch_one(&self.readers);
        let rows = query_as::<_, (String, i64, i64)>(AssertSqlSafe(format!(
            "SELECT group_id, COUNT(DISTINCT conversation_id), MAX(created_at) {CHOSEN}
             GROUP BY group_id ORDER BY 2 DESC, 3 DESC, 1 LIMIT $5 OFFSET $6"
        )));
        let rows = rows.bind(&self.site).bind(&state).bind(since).bind(&kind).bind(limit).bind(offset);
        let (total, rows) = tokio::try_join!(total, rows.fetch_all(&self.readers))?;
        let groups = rows.into_iter().map(|(id, conversations, last_at)| RankedGroup { id, conversations, last_at });
        Ok((total as usize, groups.collect()))
    }

    /// The latest first.
    pub async fn misses_of(&self, group_id: &str, state: MissState, since: i64, limit: i64) -> Result<Vec<Miss>> {
        let rows = query(AssertSqlSafe(format!(
            "SELECT {COLUMNS} FROM misses WHERE site_id = $1 AND state = $2 AND group_id = $3 AND created_at >= $4
             ORDER BY created_at DESC LIMIT $5"
        )));
        let rows = rows.bind(&self.site).bind(name_of(state)).bind(group_id).bind(since).bind(limit);
        rows.fetch_all(&self.readers).await?.iter().map(read).collect()
    }

    /// False if there is no such group.
    pub async fn set_miss_state(&self, group_id: &str, state: MissState) -> Result<bool> {
        let update = query("UPDATE misses SET state = $3 WHERE site_id = $1 AND group_id = $2");
        let update = update.bind(&self.site).bind(group_id).bind(name_of(state));
        Ok(update.execute(&self.writers).await?.rows_affected() > 0)
    }
}

fn is_rating(miss: &Miss) -> i64 {
    i64::from(miss.kind == MissKind::BadRating)
}

fn read(row: &AnyRow) -> Result<Miss> {
    let text = |column: &str| row.try_get::<String, _>(column);
    Ok(Miss {
        conversation_id: text("conversation_id")?,
        message_id: text("message_id")?,
        kind: named(text("kind")?)?,
        question: text("question")?,
        subject: text("subject")?,
        product_id: text("product_id")?,
        language: text("language")?,
        search: text("search")?,
        group_id: text("group_id")?,
        vector: BASE64_STANDARD.decode(text("vector")?)?,
        state: named(text("state")?)?,
    })
}
