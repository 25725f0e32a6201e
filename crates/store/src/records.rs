//! Small things that are read whole and never searched, as JSON by kind and id.

use aisle_api::{
    Setting,
    access::Role,
    agents::Block,
    holds::Hold,
    jobs::JobKind,
    models::ModelConnection,
    notices::{Notice, NoticeKind},
};
use aisle_common::{clock::now, text::without_query, token};
use anyhow::Result;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{query, query_scalar};
use url::Url;

use crate::{Store, name_of};

const SETTING: &str = "setting";

pub trait Record: Serialize + DeserializeOwned {
    const KIND: &str;
}

impl Record for Role {
    const KIND: &str = "role";
}

impl Record for Block {
    const KIND: &str = "block";
}

impl Record for ModelConnection {
    const KIND: &str = "model connection";
}

impl Record for Notice {
    const KIND: &str = "notice";
}

impl Store {
    pub async fn record<T: Record>(&self, id: &str) -> Result<Option<T>> {
        Ok(self.body(T::KIND, id).await?.map(|body| serde_json::from_str(&body)).transpose()?)
    }

    /// Oldest first.
    pub async fn records<T: Record>(&self) -> Result<Vec<T>> {
        let bodies = query_scalar("SELECT body FROM records WHERE site_id = $1 AND kind = $2 ORDER BY created_at, id");
        let bodies: Vec<String> = bodies.bind(&self.site).bind(T::KIND).fetch_all(&self.readers).await?;
        bodies.iter().map(|body| Ok(serde_json::from_str(body)?)).collect()
    }

    pub async fn put_record<T: Record>(&self, id: &str, record: &T) -> Result<()> {
        self.put_body(T::KIND, id, serde_json::to_string(record)?).await
    }

    /// False if there was none.
    pub async fn delete_record<T: Record>(&self, id: &str) -> Result<bool> {
        let delete = query("DELETE FROM records WHERE site_id = $1 AND kind = $2 AND id = $3");
        Ok(delete.bind(&self.site).bind(T::KIND).bind(id).execute(&self.writers).await?.rows_affected() > 0)
    }

    pub async fn setting<T: Setting>(&self) -> Result<T> {
        let body = self.body(SETTING, T::NAME).await?;
        Ok(body.map(|body| serde_json::from_str(&body)).transpose()?.unwrap_or_default())
    }

    pub async fn save_setting<T: Setting>(&self, setting: &T) -> Result<()> {
        self.put_body(SETTING, T::NAME, serde_json::to_string(setting)?).await
    }

    /// Tells the site's owners and admins. It replaces an earlier notice of the same kind and subject.
    pub async fn notify(&self, kind: NoticeKind, subject: &str, detail: &str) -> Result<()> {
        self.put_notice(notice_id(kind, subject), kind, subject, detail).await
    }

    /// Replaces the job's one failure notice. The address's query is left out, since it can hold a token.
    pub async fn notify_refresh_failure(&self, job: JobKind, source: &Url, error: &anyhow::Error) -> Result<()> {
        let subject = &without_query(source.as_str());
        self.put_notice(name_of(job), NoticeKind::RefreshFailed, subject, &format!("{error:#}")).await
    }

    /// A job has one notice, so this replaces that of a failure, and `withdraw_refresh_failure` withdraws it too.
    pub async fn notify_hold(&self, job: JobKind, source: &str, hold: &Hold) -> Result<()> {
        let kind = if job == JobKind::Import { NoticeKind::ImportHeld } else { NoticeKind::CrawlHeld };
        self.put_notice(name_of(job), kind, &without_query(source), &hold.to_string()).await
    }

    /// Withdraws the notice that `notify` gave.
    pub async fn withdraw_notice(&self, kind: NoticeKind, subject: &str) -> Result<()> {
        self.delete_record::<Notice>(&notice_id(kind, subject)).await.map(drop)
    }

    pub async fn withdraw_refresh_failure(&self, job: JobKind) -> Result<()> {
        self.delete_record::<Notice>(&name_of(job)).await.map(drop)
    }

    async fn put_notice(&self, id: String, kind: NoticeKind, subject: &str, detail: &str) -> Result<()> {
        // A provider's error can quote a shopper's words.
        let logged = Some(detail).filter(|_| kind != NoticeKind::ModelFailed);
        tracing::warn!(site = self.site, kind = name_of(kind), subject, detail = logged, "the owner has a notice");
        let notice = Notice { id, kind, subject: subject.to_owned(), detail: detail.to_owned(), created_at: now() };
        self.put_record(&notice.id, &notice).await
    }

    async fn body(&self, kind: &str, id: &str) -> Result<Option<String>> {
        let body = query_scalar("SELECT body FROM records WHERE site_id = $1 AND kind = $2 AND id = $3");
        Ok(body.bind(&self.site).bind(kind).bind(id).fetch_optional(&self.readers).await?)
    }

    async fn put_body(&self, kind: &str, id: &str, body: String) -> Result<()> {
        let put = query(
            "INSERT INTO records (site_id, kind, id, body, created_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (site_id, kind, id) DO UPDATE SET body = excluded.body",
        );
        put.bind(&self.site).bind(kind).bind(id).bind(body).bind(now()).execute(&self.writers).await?;
        Ok(())
    }
}

fn notice_id(kind: NoticeKind, subject: &str) -> String {
    token::hash(&format!("{} {subject}", name_of(kind)))
}
