//! Accounts and their sessions, which belong to no one site.

use aisle_api::accounts::{Account, AccountEdit};
use aisle_common::{clock::now, token};
use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use crate::{Connection, Store};

pub struct Credentials {
    pub account_id: String,
    pub password_hash: String,
}

impl Store {
    pub async fn credentials(&self, email: &str) -> Result<Option<Credentials>> {
        let row = query_as("SELECT id, password_hash FROM accounts WHERE email = $1").bind(email);
        let row = row.fetch_optional(&self.readers).await?;
        Ok(row.map(|(account_id, password_hash)| Credentials { account_id, password_hash }))
    }

    /// Only of someone who belongs to a site. Anyone else who is invited starts a new account.
    pub async fn members_credentials(&self, email: &str) -> Result<Option<Credentials>> {
        let Some(known) = self.credentials(email).await? else { return Ok(None) };
        Ok((!self.sites_of(&known.account_id).await?.is_empty()).then_some(known))
    }

    /// The account that a session's token or an API key stands for.
    pub async fn account_of(&self, secret: &str) -> Result<Option<Account>> {
        let row = query_as(
            "SELECT a.id, COALESCE(a.email, ''), a.name, a.language FROM sessions s
             JOIN accounts a ON a.id = s.account_id WHERE s.token_hash = $1 AND s.expires_at > $2",
        );
        let row = row.bind(token::hash(secret)).bind(now()).fetch_optional(&self.readers).await?;
        Ok(row.map(|(id, email, name, language)| Account { id, email, name, language }))
    }

    pub async fn update_account(&self, id: &str, edit: &AccountEdit) -> Result<()> {
        let update = query("UPDATE accounts SET name = $2, language = $3 WHERE id = $1");
        update.bind(id).bind(&edit.name).bind(&edit.language).execute(&self.writers).await?;
        Ok(())
    }

    /// Also ends every session and recovery link of the account.
    pub async fn set_password(&self, id: &str, password_hash: &str) -> Result<()> {
        let mut transaction = self.writers.begin().await?;
        set_password(&mut transaction, id, password_hash).await?;
        Ok(transaction.commit().await?)
    }

    /// Returns the session's token.
    pub async fn begin_session(&self, account_id: &str, expires_at: i64) -> Result<String> {
        let secret = token::secret();
        insert_session(&mut *self.writers.acquire().await?, account_id, &secret, expires_at).await?;
        Ok(secret)
    }

    pub async fn end_session(&self, secret: &str) -> Result<()> {
        query("DELETE FROM sessions WHERE token_hash = $1").bind(token::hash(secret)).execute(&self.writers).await?;
        Ok(())
    }

    /// The ids of the sites that an account belongs to, in the order that it joined them.
    pub async fn sites_of(&self, account_id: &str) -> Result<Vec<String>> {
        let ids = query_scalar("SELECT site_id FROM memberships WHERE account_id = $1 ORDER BY created_at");
        Ok(ids.bind(account_id).fetch_all(&self.readers).await?)
    }
}

/// Returns its id.
pub(crate) async fn insert_account(db: &mut Connection, email: &str, name: &str, hash: &str) -> Result<String> {
    let id = token::id();
    let insert = query("INSERT INTO accounts (id, email, name, password_hash) VALUES ($1, NULLIF($2, ''), $3, $4)");
    insert.bind(&id).bind(email).bind(name).bind(hash).execute(db).await?;
    Ok(id)
}

pub(crate) async fn set_password(db: &mut Connection, id: &str, hash: &str) -> Result<()> {
    query("UPDATE accounts SET password_hash = $2 WHERE id = $1").bind(id).bind(hash).execute(&mut *db).await?;
    let links = "DELETE FROM links WHERE purpose = 'recovery' AND email = (SELECT email FROM accounts WHERE id = $1)";
    query(links).bind(id).execute(&mut *db).await?;
    query("DELETE FROM sessions WHERE account_id = $1").bind(id).execute(db).await?;
    Ok(())
}

pub(crate) async fn insert_session(db: &mut Connection, account_id: &str, secret: &str, until: i64) -> Result<()> {
    let insert = query("INSERT INTO sessions (token_hash, account_id, expires_at) VALUES ($1, $2, $3)");
    insert.bind(token::hash(secret)).bind(account_id).bind(until).execute(db).await?;
    Ok(())
}
