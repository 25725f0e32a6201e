//! A site's secrets: encrypted in the database, decrypted for one call, and removed from every response.

mod key;
mod scrub;

use aisle_api::{Problem, notices::NoticeKind};
use aisle_common::clock::now;
use aisle_store::{SealedSecret, Store};
use anyhow::{Context, Result};
pub use key::SecretKey;
pub use scrub::Scrubber;

/// A shorter secret gets no hint, since its last four characters would reveal too much of it.
const MIN_LENGTH_FOR_A_HINT: usize = 16;
const HINT_LENGTH: usize = 4;
const WRONG_KEY: &str = "This server lacks the key that its secrets were saved with. Give it the same \
                         AISLE_SECRET_KEY or secret.key as before, or enter each secret again";

/// The server's own secrets have a colon in their name, which no template can write.
pub fn is_named_by_merchant(name: &str) -> bool {
    !name.contains(':')
}

pub struct Vault<'a> {
    key: &'a SecretKey,
    store: &'a Store,
    /// Each secret, with its value if the key can decrypt it.
    entries: Vec<(SealedSecret, Option<String>)>,
}

impl<'a> Vault<'a> {
    pub async fn open(key: &'a SecretKey, store: &'a Store) -> Result<Self> {
        let open = |secret: SealedSecret| {
            let value = key.open(&label(store, &secret.name), &secret.sealed);
            (secret, value)
        };
        Ok(Self { key, store, entries: store.secrets().await?.into_iter().map(open).collect() })
    }

    /// Each secret, with whether it can be decrypted.
    pub fn list(&self) -> impl Iterator<Item = (&SealedSecret, bool)> {
        self.entries.iter().map(|(secret, value)| (secret, value.is_some()))
    }

    pub fn find(&self, name: &str) -> Option<&SealedSecret> {
        self.list().map(|(secret, _)| secret).find(|secret| secret.name == name)
    }

    pub fn value(&self, name: &str) -> Result<&str> {
        let entry = self.entries.iter().find(|(secret, _)| secret.name == name);
        entry.with_context(|| format!("There is no secret called {name}"))?.1.as_deref().context(WRONG_KEY)
    }

    pub fn has_unreadable(&self) -> bool {
        self.list().any(|(_, is_readable)| !is_readable)
    }

    /// Gives the owner a notice while the key is missing, and withdraws it afterwards. Returns whether it is missing.
    pub async fn report_missing_key(&self) -> Result<bool> {
        match self.has_unreadable() {
            true => self.store.notify(NoticeKind::SecretKeyMissing, "", WRONG_KEY).await?,
            false => self.store.withdraw_notice(NoticeKind::SecretKeyMissing, "").await?,
        }
        Ok(self.has_unreadable())
    }

    /// All sites share one key. True too if none has a secret yet.
    async fn key_opens_any_site(&self) -> Result<bool> {
        let samples = self.store.newest_secret_of_each_site().await?;
        let opens = |(site, name, sealed): &(String, String, String)| {
            self.key.open(&label(&self.store.for_site(site), name), sealed).is_some()
        };
        Ok(samples.is_empty() || samples.iter().any(opens))
    }

    pub fn scrubber(&self) -> Scrubber {
        Scrubber::new(self.entries.iter().filter_map(|(_, value)| value.as_deref()))
    }

    /// Saves a secret. While some cannot be decrypted, only existing ones can be replaced, which recovers from a lost
    /// key. A new one is refused, since it would be unreadable once the right key is restored.
    pub async fn save(&self, name: &str, value: &str) -> Result<Result<SealedSecret, Problem>> {
        if self.find(name).is_none() && (self.has_unreadable() || !self.key_opens_any_site().await?) {
            return Ok(Err(Problem::new("secret-key", format!("{WRONG_KEY}."))));
        }
        let length = value.chars().count();
        let hidden = if length < MIN_LENGTH_FOR_A_HINT { length } else { length - HINT_LENGTH };
        let secret = SealedSecret {
            name: name.to_owned(),
            sealed: self.key.seal(&label(self.store, name), value)?,
            last_characters: value.chars().skip(hidden).collect(),
            updated_at: now(),
        };
        self.store.put_secret(&secret).await?;
        Ok(Ok(secret))
    }
}

fn label(store: &Store, name: &str) -> String {
    format!("{}\n{name}", store.site_id())
}
