//! Agents, and which of them answers the site.

use aisle_api::{
    agents::{Agent, AgentEdit, AgentKind, Capability, NewAgent, VersionSpec},
    install::Look,
};
use aisle_common::{clock::now, token};
use anyhow::Result;
use sqlx::{query, query_as};

use crate::{
    Connection, Store, name_of, named,
    versions::{insert_version, version},
};

type AgentRow = (String, String, String, i64, String, i64, String, i64, i64, String, i64);

impl Store {
    /// Oldest first.
    pub async fn agents(&self) -> Result<Vec<Agent>> {
        self.select_agents(false).await
    }

    /// The agent that the site answers with.
    pub async fn answering_agent(&self) -> Result<Option<Agent>> {
        Ok(self.select_agents(true).await?.pop())
    }

    async fn select_agents(&self, only_answering: bool) -> Result<Vec<Agent>> {
        let rows = query_as(
            "SELECT a.id, a.name, a.kind, a.is_online, s.agent_id, a.created_at,
                    v.id, v.number, v.is_locked, v.spec, v.created_at
             FROM sites s JOIN agents a ON a.site_id = s.id AND (a.id = s.agent_id OR $2 = 0)
             JOIN agent_versions v ON v.site_id = s.id AND v.id = a.live_version_id
             WHERE s.id = $1 ORDER BY a.created_at, a.id",
        );
        let rows: Vec<AgentRow> =
            rows.bind(&self.site).bind(i64::from(only_answering)).fetch_all(&self.readers).await?;
        rows.into_iter()
            .map(|(id, name, kind, online, answering, created_at, live_id, number, locked, spec, saved_at)| {
                let live = version((live_id, id.clone(), number, locked, spec, saved_at))?;
                let (is_online, answers_site) = (online != 0, answering == id);
                Ok(Agent { id, name, kind: named(kind)?, is_online, answers_site, created_at, live })
            })
            .collect()
    }

    /// Returns its id.
    pub async fn create_agent(&self, agent: &NewAgent) -> Result<String> {
        let (id, mut transaction) = (token::id(), self.writers.begin().await?);
        insert_agent(&mut transaction, &self.site, &id, agent, &agent.kind.first_version()).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Gives a shopping assistant to a site that has never had an agent. Such a site is new, and gets the page signal.
    pub async fn ensure_agent(&self, capabilities: &[Capability]) -> Result<()> {
        let (id, mut transaction) = (token::id(), self.writers.begin().await?);
        let claim = query("UPDATE sites SET agent_id = $2 WHERE id = $1 AND agent_id = ''").bind(&self.site).bind(&id);
        if claim.execute(&mut *transaction).await?.rows_affected() > 0 {
            let first = NewAgent { name: "Shopping assistant".to_owned(), kind: AgentKind::ShoppingAssistant };
            let spec = VersionSpec { capabilities: capabilities.to_vec(), ..first.kind.first_version() };
            insert_agent(&mut transaction, &self.site, &id, &first, &spec).await?;
            transaction.commit().await?;
            self.save_setting(&Look { page_signal: true, ..self.setting().await? }).await?;
        }
        Ok(())
    }

    pub async fn update_agent(&self, agent: &Agent, edit: &AgentEdit) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        let updated = query(
            "UPDATE agents SET name = COALESCE($3, name), is_online = COALESCE($4, is_online),
                               live_version_id = COALESCE($5, live_version_id) WHERE site_id = $1 AND id = $2",
        )
        .bind(&self.site)
        .bind(&agent.id)
        .bind(edit.name.as_deref())
        .bind(edit.is_online.map(i64::from))
        .bind(edit.live_version_id.as_deref())
        .execute(&mut *transaction)
        .await?;
        if edit.answers_site && updated.rows_affected() > 0 {
            let choose = query("UPDATE sites SET agent_id = $2 WHERE id = $1");
            choose.bind(&self.site).bind(&agent.id).execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// False if the site answers with it.
    pub async fn delete_agent(&self, id: &str) -> Result<bool> {
        let delete = query(
            "DELETE FROM agents WHERE site_id = $1 AND id = $2 AND id <> (SELECT agent_id FROM sites WHERE id = $1)",
        );
        Ok(delete.bind(&self.site).bind(id).execute(&self.writers).await?.rows_affected() > 0)
    }
}

async fn insert_agent(db: &mut Connection, site: &str, id: &str, agent: &NewAgent, spec: &VersionSpec) -> Result<()> {
    let version_id = token::id();
    query(
        "INSERT INTO agents (site_id, id, name, kind, is_online, live_version_id, last_number, created_at)
         VALUES ($1, $2, $3, $4, 1, $5, 1, $6)",
    )
    .bind(site)
    .bind(id)
    .bind(&agent.name)
    .bind(name_of(agent.kind))
    .bind(&version_id)
    .bind(now())
    .execute(&mut *db)
    .await?;
    insert_version(db, site, &version_id, id, 1, spec).await.map(drop)
}
