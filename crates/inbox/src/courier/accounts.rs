//! Emails with a one-time link. They are sent at once and never stored, since the database holds only a link's hash.

use aisle_api::{access::Role, accounts::Purpose, mail::MailServer};
use aisle_common::{clock::HOUR, token};
use aisle_store::Store;
use anyhow::Result;

use super::Courier;
use crate::letters;

const RECOVERIES_PER_HOUR: i64 = 3;

impl Courier {
    /// False if the site has no mail server.
    pub async fn send_invitation(&self, to: &str, inviter: &str, link: &str) -> Result<bool> {
        let site = self.site().await?;
        self.send(&site, letters::invitation(token::id(), to.to_owned(), &site, inviter, link)).await
    }

    /// Emails a link for a new password, if the account exists and one of its sites may send it. `link` writes the
    /// address of an origin and a token.
    pub async fn send_recovery(&self, email: &str, link: fn(&str, &str) -> String) -> Result<()> {
        let Some(account) = self.store.credentials(email).await? else { return Ok(()) };
        let Some(store) = self.site_to_recover_through(&account.account_id).await? else { return Ok(()) };
        if self.store.count_up(&format!("recovery {}", account.account_id), 1, HOUR).await? > RECOVERIES_PER_HOUR {
            return Ok(());
        }
        let courier = Self { store, ..self.clone() };
        let (site, origin) = (courier.site().await?, courier.origin().await?);
        let issued = courier.store.create_link(Purpose::Recovery, email, "").await?;
        let letter = letters::recovery(issued.id, email.to_owned(), &site, &link(&origin, &issued.secret));
        courier.send(&site, letter).await.map(drop)
    }

    /// A site's owners choose its mail server, and so could read the link. They must gain nothing by it: each of them
    /// must own all of the account's sites.
    async fn site_to_recover_through(&self, account_id: &str) -> Result<Option<Store>> {
        let mut sites = Vec::new();
        for id in self.store.sites_of(account_id).await? {
            let store = self.store.for_site(&id);
            let owners = store.members().await?.into_iter().filter(|member| member.role_id == Role::OWNER);
            sites.push((store, Vec::from_iter(owners.map(|owner| owner.id))));
        }
        for (store, owners) in &sites {
            let owns_all = |owner: &String| sites.iter().all(|(_, others)| others.contains(owner));
            if owners.iter().all(owns_all) && !store.setting::<MailServer>().await?.host.is_empty() {
                return Ok(Some(store.clone()));
            }
        }
        Ok(None)
    }
}
