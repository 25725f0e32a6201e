//! Reads and saves the mail server and the alerts, whose secrets are kept in the vault.

use aisle_api::{Problem, inbox::Alerts, mail::MailServer};
use aisle_common::token;
use anyhow::Result;
use url::Host;

use super::{Courier, DashboardOrigin, MAIL_PASSWORD};
use crate::{
    Refusal,
    alerts::{WEBHOOK_KEY, WEBHOOK_URL},
};

impl Courier {
    /// `origin` is where the member reached the dashboard.
    pub async fn save_mail_server(&self, mut server: MailServer, origin: &str) -> Result<MailServer, Refusal> {
        if !server.host.is_empty() && Host::parse(&server.host).is_err() {
            let why = "Give only the server's name, such as smtp.example.com.";
            return Err(Problem::new("mail-host", why).at("host").into());
        }
        let (password, saved) = (std::mem::take(&mut server.password), self.store.setting::<MailServer>().await?);
        if server.username.is_empty() {
            self.store.delete_secret(MAIL_PASSWORD).await?;
        } else if !password.is_empty() {
            self.vault().await?.save(MAIL_PASSWORD, &password).await??;
        } else if (MailServer { from: server.from.clone(), ..saved }) != server {
            // Otherwise the saved password could be sent to any server.
            return Err(Problem::new("mail-password", "Enter the password for this server.").at("password").into());
        }
        self.store.save_setting(&DashboardOrigin(origin.to_owned())).await?;
        self.store.save_setting(&server).await?;
        Ok(server)
    }

    pub async fn alerts(&self) -> Result<Alerts> {
        let vault = self.vault().await?;
        let [webhook_url, webhook_key] =
            [WEBHOOK_URL, WEBHOOK_KEY].map(|name| vault.value(name).unwrap_or_default().into());
        Ok(Alerts { webhook_url, webhook_key, ..self.store.setting().await? })
    }

    pub async fn save_alerts(&self, alerts: Alerts, origin: &str) -> Result<Alerts, Refusal> {
        if alerts.webhook_url.is_empty() {
            self.store.delete_secret(WEBHOOK_URL).await?;
            self.store.delete_secret(WEBHOOK_KEY).await?;
        } else {
            let url = aisle_outbound::parse_address(&alerts.webhook_url);
            let url = url.and_then(|url| self.outbound.guard().check(&url).map(|()| url)).map_err(|error| {
                Problem::new("webhook-url", format!("This address cannot be used: {error}.")).at("webhook_url")
            })?;
            let vault = self.vault().await?;
            if vault.value(WEBHOOK_KEY).is_err() {
                vault.save(WEBHOOK_KEY, &token::secret()).await??;
            }
            vault.save(WEBHOOK_URL, url.as_str()).await??;
        }
        self.store.save_setting(&DashboardOrigin(origin.to_owned())).await?;
        self.store.save_setting(&Alerts { webhook_url: String::new(), webhook_key: String::new(), ..alerts }).await?;
        Ok(self.alerts().await?)
    }
}
