//! The SMTP server through which a site sends email.

use serde::{Deserialize, Serialize};

use crate::{Check, Problem, Setting, line, paragraphs, within};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
pub enum MailSecurity {
    /// Nothing is sent unless the server offers it. Usually port 587.
    #[default]
    Starttls,
    /// Usually port 465.
    Tls,
    /// For a relay on the same machine or network.
    None,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct MailServer {
    /// Empty turns email off.
    pub host: String,
    pub port: u32,
    pub security: MailSecurity,
    /// Empty for a server that asks for none.
    pub username: String,
    /// Never read back. Empty keeps the saved one, unless the host, port, security or user name changes.
    pub password: String,
    /// The sender's address, to which shoppers' answers go.
    pub from: String,
}

impl Default for MailServer {
    fn default() -> Self {
        let (host, security, username, password, from) = Default::default();
        Self { host, port: 587, security, username, password, from }
    }
}

impl Check for MailServer {
    fn check(&mut self) -> Result<(), Problem> {
        if self.host.trim().is_empty() {
            *self = Self::default();
            return Ok(());
        }
        line("host", &mut self.host, 253)?;
        within("port", self.port, 1..=u16::MAX.into())?;
        if !self.username.is_empty() {
            line("username", &mut self.username, 254)?;
        }
        paragraphs("password", &mut self.password, 4000)?;
        mailbox("from", &mut self.from)
    }
}

impl Setting for MailServer {
    const NAME: &str = "mail-server";
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct RecoveryRequest {
    pub email: String,
}

impl Check for RecoveryRequest {
    fn check(&mut self) -> Result<(), Problem> {
        crate::accounts::email(&mut self.email)
    }
}

/// One bare address, with nothing in it that could name a second recipient or add a header.
pub fn mailbox(field: &str, address: &mut String) -> Result<(), Problem> {
    line(field, address, 254)?;
    let is_words = |text: &str, signs: &str| {
        text.split('.').all(|word| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || signs.contains(c)))
    };
    match address.split_once('@') {
        Some((user, host))
            if user.len() <= 64 && is_words(user, "+-_'=") && is_words(host, "-") && host.contains('.') =>
        {
            Ok(())
        }
        _ => Err(Problem::new("email", "This is not an email address.").at(field)),
    }
}
