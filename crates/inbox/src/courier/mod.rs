//! All that leaves the server for one site: its emails and its webhook.

mod accounts;
mod deliveries;
mod settings;

use std::time::Duration;

use aisle_api::{Check, Setting, inbox::TakeOver, mail::MailServer, sites::Site};
use aisle_common::{clock::now, signature, token};
use aisle_outbound::Outbound;
use aisle_store::Store;
use aisle_tools::custom::secrets::{SecretKey, Vault};
use anyhow::{Context, Result, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::{Method, header::CONTENT_TYPE};
use serde::{Deserialize, Serialize};
use url::Url;

use crate::{
    alerts::{Occasion, WEBHOOK_KEY, WEBHOOK_URL},
    letters::Alert,
    mail::{self, Letter},
};

/// Its name in the vault.
const MAIL_PASSWORD: &str = "mail:password";
const SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
const WEBHOOK_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Courier {
    pub store: Store,
    pub secret_key: SecretKey,
    pub outbound: Outbound,
    /// Where the operator says that this server is reached.
    pub public_url: Option<Url>,
}

/// Where a member last reached the dashboard to set up email or alerts. Links never take the host that a stranger's
/// request names.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct DashboardOrigin(String);

impl Check for DashboardOrigin {}

impl Setting for DashboardOrigin {
    const NAME: &str = "dashboard-origin";
}

impl Courier {
    /// Sends a sample alert to one address, at once. False if the site has no mail server.
    pub async fn test_mail(&self, to: &str) -> Result<bool> {
        let (id, site, take_over) = (token::id(), self.site().await?, TakeOver::default());
        self.send(&site, self.alert(&id, Occasion::Test, &site, &take_over).await?.letter(to.to_owned())).await
    }

    /// False if the site has no webhook.
    pub async fn test_webhook(&self) -> Result<bool> {
        let (id, site, take_over) = (token::id(), self.site().await?, TakeOver::default());
        self.post(&self.alert(&id, Occasion::Test, &site, &take_over).await?).await
    }

    async fn alert<'a>(
        &self,
        id: &'a str,
        occasion: Occasion,
        site: &'a Site,
        take_over: &'a TakeOver,
    ) -> Result<Alert<'a>> {
        let conversation = utf8_percent_encode(&take_over.conversation_id, SEGMENT);
        let link = format!("{}/dashboard/sites/{}/inbox/{conversation}", self.origin().await?, site.id);
        Ok(Alert { id, occasion, site, take_over, link: link.trim_end_matches('/').to_owned() })
    }

    /// False if the site has no mail server.
    async fn send(&self, site: &Site, letter: Letter) -> Result<bool> {
        let mut server: MailServer = self.store.setting().await?;
        if server.host.is_empty() {
            return Ok(false);
        }
        if !server.username.is_empty() {
            server.password = self.vault().await?.value(MAIL_PASSWORD)?.to_owned();
        }
        mail::send(server, self.outbound.guard(), &site.name, letter).await.map(|()| true)
    }

    /// False if the site has no webhook.
    async fn post(&self, alert: &Alert<'_>) -> Result<bool> {
        let vault = self.vault().await?;
        if vault.find(WEBHOOK_URL).is_none() {
            return Ok(false);
        }
        let body = alert.webhook_body().to_string();
        let request = self.outbound.request(Method::POST, &vault.value(WEBHOOK_URL)?.parse()?)?;
        let request =
            request.header(signature::HEADER, signature::sign(vault.value(WEBHOOK_KEY)?, body.as_bytes(), now()));
        let request = request.header(CONTENT_TYPE, "application/json").timeout(WEBHOOK_TIMEOUT).body(body);
        // The address is a secret, so no error may quote it.
        let status = request.send().await.map_err(reqwest::Error::without_url)?.status();
        ensure!(status.is_success(), "the webhook answered {status}");
        Ok(true)
    }

    async fn origin(&self) -> Result<String> {
        Ok(match &self.public_url {
            Some(url) => url.origin().ascii_serialization(),
            None => self.store.setting::<DashboardOrigin>().await?.0,
        })
    }

    async fn site(&self) -> Result<Site> {
        self.store.site().await?.context("the site was deleted")
    }

    async fn vault(&self) -> Result<Vault<'_>> {
        Vault::open(&self.secret_key, &self.store).await
    }
}
