//! A site's members and their roles. An API key is stored as an account with one site and one session that never
//! expires.

use aisle_api::access::{Issued, Member, NewKey, Role};
use aisle_common::{clock::now, token};
use anyhow::Result;
use sqlx::{query, query_as, query_scalar};

use crate::{
    Connection, Store,
    accounts::{insert_account, insert_session},
};

impl Store {
    /// The built-in roles, then the site's own.
    pub async fn roles(&self) -> Result<Vec<Role>> {
        Ok(Role::built_in().into_iter().chain(self.records().await?).collect())
    }

    pub async fn role(&self, id: &str) -> Result<Option<Role>> {
        match Role::built_in().into_iter().find(|role| role.id == id) {
            None => self.record(id).await,
            built_in => Ok(built_in),
        }
    }

    /// `None` if the account does not belong to the site.
    pub async fn role_of(&self, account_id: &str) -> Result<Option<Role>> {
        let id = query_scalar("SELECT role_id FROM memberships WHERE site_id = $1 AND account_id = $2");
        let id: Option<String> = id.bind(&self.site).bind(account_id).fetch_optional(&self.readers).await?;
        let Some(id) = id else { return Ok(None) };
        self.role(&id).await
    }

    /// People and API keys.
    pub async fn members(&self) -> Result<Vec<Member>> {
        let rows = query_as(
            "SELECT a.id, a.name, COALESCE(a.email, ''), m.role_id, m.created_at, m.issuer_id FROM memberships m
             JOIN accounts a ON a.id = m.account_id WHERE m.site_id = $1 ORDER BY m.created_at",
        );
        Ok(rows.bind(&self.site).fetch_all(&self.readers).await?.into_iter().map(member).collect())
    }

    /// Gives a member another role, or with `None` removes them. Returns false if the site would be left with no owner.
    ///
    /// Keys and invitations that they created are revoked if they grant more than the new role, since the member has
    /// seen them.
    pub async fn change_member(&self, account_id: &str, role: Option<&Role>) -> Result<bool> {
        let covered = self.roles_within(role).await?;
        let mut transaction = self.writers.begin().await?;
        // The site's row is the lock, so that two owners cannot remove each other at once.
        query("UPDATE sites SET name = name WHERE id = $1").bind(&self.site).execute(&mut *transaction).await?;
        revoke_grants(&mut transaction, &self.site, account_id, &covered).await?;
        if let Some(role) = role {
            join(&mut transaction, &self.site, account_id, &role.id).await?;
        } else {
            let leave = query("DELETE FROM memberships WHERE site_id = $1 AND account_id = $2");
            leave.bind(&self.site).bind(account_id).execute(&mut *transaction).await?;
            // A person's account stays, so that signing in can tell them that they belong to no site.
            let forget = query("DELETE FROM accounts WHERE id = $1 AND email IS NULL");
            forget.bind(account_id).execute(&mut *transaction).await?;
        }
        let has_owner = has_owner(&mut transaction, &self.site).await?;
        if has_owner {
            transaction.commit().await?;
        }
        Ok(has_owner)
    }

    pub async fn revoke_grants_beyond(&self, issuer_id: &str, role: &Role) -> Result<()> {
        let covered = self.roles_within(Some(role)).await?;
        revoke_grants(&mut *self.writers.acquire().await?, &self.site, issuer_id, &covered).await
    }

    async fn roles_within(&self, role: Option<&Role>) -> Result<Vec<Role>> {
        Ok(self.roles().await?.into_iter().filter(|other| role.is_some_and(|role| role.covers(other))).collect())
    }

    pub async fn has_owner(&self) -> Result<bool> {
        has_owner(&mut *self.readers.acquire().await?, &self.site).await
    }

    pub async fn create_key(&self, key: &NewKey, issuer_id: &str) -> Result<Issued> {
        let secret = format!("aisle_{}", token::secret());
        let mut transaction = self.writers.begin().await?;
        let id = insert_account(&mut transaction, "", &key.name, "").await?;
        join(&mut transaction, &self.site, &id, &key.role_id).await?;
        let sign = query("UPDATE memberships SET issuer_id = $2 WHERE account_id = $1");
        sign.bind(&id).bind(issuer_id).execute(&mut *transaction).await?;
        insert_session(&mut transaction, &id, &secret, i64::MAX).await?;
        transaction.commit().await?;
        Ok(Issued { id, secret })
    }
}

pub(crate) fn member(row: (String, String, String, String, i64, String)) -> Member {
    let (id, name, email, role_id, created_at, issuer_id) = row;
    Member { id, name, email, role_id, created_at, issuer_id }
}

async fn revoke_grants(db: &mut Connection, site: &str, issuer_id: &str, kept: &[Role]) -> Result<()> {
    for (list, revoke) in [
        ("SELECT id, role_id FROM links WHERE site_id = $1 AND issuer_id = $2", "DELETE FROM links WHERE id = $1"),
        (
            "SELECT account_id, role_id FROM memberships WHERE site_id = $1 AND issuer_id = $2",
            "DELETE FROM accounts WHERE id = $1",
        ),
    ] {
        let grants: Vec<(String, String)> = query_as(list).bind(site).bind(issuer_id).fetch_all(&mut *db).await?;
        for (id, _) in grants.iter().filter(|(_, role_id)| kept.iter().all(|role| role.id != *role_id)) {
            query(revoke).bind(id).execute(&mut *db).await?;
        }
    }
    Ok(())
}

/// Only a person counts: a key cannot sign in to the dashboard.
async fn has_owner(db: &mut Connection, site: &str) -> Result<bool> {
    let owners = query_scalar::<_, i64>(
        "SELECT COUNT(*) FROM memberships m JOIN accounts a ON a.id = m.account_id
         WHERE m.site_id = $1 AND m.role_id = $2 AND a.email IS NOT NULL",
    );
    Ok(owners.bind(site).bind(Role::OWNER).fetch_one(db).await? > 0)
}

pub(crate) async fn join(db: &mut Connection, site: &str, account_id: &str, role_id: &str) -> Result<()> {
    let join = query(
        "INSERT INTO memberships (site_id, account_id, role_id, created_at) VALUES ($1, $2, $3, $4)
         ON CONFLICT (site_id, account_id) DO UPDATE SET role_id = excluded.role_id",
    );
    join.bind(site).bind(account_id).bind(role_id).bind(now()).execute(db).await?;
    Ok(())
}
