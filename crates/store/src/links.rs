//! One-time links: the first owner's, invitations, and the recovery of an account.

use aisle_api::{
    access::{Issued, Member},
    accounts::Purpose,
};
use aisle_common::{
    clock::{DAY, millis, now},
    token,
};
use anyhow::Result;
use sqlx::{query, query_as};

use crate::{
    Store,
    accounts::{insert_account, set_password},
    members::{join, member},
    name_of, named,
};

pub struct StoredLink {
    pub id: String,
    pub site_id: String,
    pub purpose: Purpose,
    pub email: String,
    pub role_id: String,
}

/// Who redeems a link.
pub enum Redeemer {
    New { email: String, name: String, password_hash: String },
    Known { account_id: String, new_password_hash: Option<String> },
}

impl Store {
    /// Creates a one-time link, whose token is the returned secret. It replaces any earlier link for the same person
    /// and purpose, except setup links, since each replica prints its own.
    pub async fn create_link(&self, purpose: Purpose, email: &str, role_id: &str) -> Result<Issued> {
        self.issue_link(purpose, email, role_id, "").await
    }

    /// Like `create_link`, but the link is revoked if its issuer loses the access that it grants.
    pub async fn issue_link(&self, purpose: Purpose, email: &str, role_id: &str, issuer_id: &str) -> Result<Issued> {
        let (id, secret) = (token::id(), token::secret());
        let lifetime = if purpose == Purpose::Invitation { DAY * 7 } else { DAY };
        let replace = query("DELETE FROM links WHERE site_id = $1 AND purpose = $2 AND email = $3 AND email <> ''");
        replace.bind(&self.site).bind(name_of(purpose)).bind(email).execute(&self.writers).await?;
        query(
            "INSERT INTO links (id, token_hash, site_id, purpose, email, role_id, created_at, expires_at, issuer_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        )
        .bind(&id)
        .bind(token::hash(&secret))
        .bind(&self.site)
        .bind(name_of(purpose))
        .bind(email)
        .bind(role_id)
        .bind(now())
        .bind(now() + millis(lifetime))
        .bind(issuer_id)
        .execute(&self.writers)
        .await?;
        Ok(Issued { id, secret })
    }

    /// Finds an unexpired link by its token, on any site.
    pub async fn link(&self, secret: &str) -> Result<Option<StoredLink>> {
        let row = query_as(
            "SELECT id, site_id, purpose, email, role_id FROM links WHERE token_hash = $1 AND expires_at > $2",
        );
        let row: Option<(_, _, String, _, _)> =
            row.bind(token::hash(secret)).bind(now()).fetch_optional(&self.readers).await?;
        row.map(|(id, site_id, purpose, email, role_id)| {
            Ok(StoredLink { id, site_id, purpose: named(purpose)?, email, role_id })
        })
        .transpose()
    }

    pub async fn invitations(&self) -> Result<Vec<Member>> {
        let rows = query_as(
            "SELECT id, '', email, role_id, created_at, issuer_id FROM links
             WHERE site_id = $1 AND purpose = 'invitation' AND expires_at > $2 ORDER BY created_at",
        );
        Ok(rows.bind(&self.site).bind(now()).fetch_all(&self.readers).await?.into_iter().map(member).collect())
    }

    pub async fn delete_link(&self, id: &str) -> Result<()> {
        query("DELETE FROM links WHERE site_id = $1 AND id = $2")
            .bind(&self.site)
            .bind(id)
            .execute(&self.writers)
            .await?;
        Ok(())
    }

    /// Returns the account's id, or `None` if the link has been used meanwhile.
    pub async fn redeem(&self, link: &StoredLink, redeemer: Redeemer) -> Result<Option<String>> {
        let mut transaction = self.writers.begin().await?;
        let used = query("DELETE FROM links WHERE site_id = $1 AND purpose = $2 AND email = $3 RETURNING id");
        let used = used.bind(&link.site_id).bind(name_of(link.purpose)).bind(&link.email);
        if used.fetch_all(&mut *transaction).await?.is_empty() {
            return Ok(None);
        }
        let account_id = match redeemer {
            Redeemer::New { email, name, password_hash } => {
                let former = "DELETE FROM accounts WHERE email = $1 AND id NOT IN (SELECT account_id FROM memberships)";
                query(former).bind(&email).execute(&mut *transaction).await?;
                insert_account(&mut transaction, &email, &name, &password_hash).await?
            }
            Redeemer::Known { account_id, new_password_hash } => {
                if let Some(hash) = new_password_hash {
                    set_password(&mut transaction, &account_id, &hash).await?;
                }
                account_id
            }
        };
        if !link.role_id.is_empty() {
            join(&mut transaction, &link.site_id, &account_id, &link.role_id).await?;
        }
        transaction.commit().await?;
        Ok(Some(account_id))
    }
}
