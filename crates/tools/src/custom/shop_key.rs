//! The shop key: one secret for each site, with which the shop and Aisle sign what they send each other.

use aisle_api::Problem;
use aisle_common::token;
use aisle_store::Store;
use anyhow::Result;
use tokio::sync::Mutex;

use super::secrets::{SecretKey, Vault};

pub const NAME: &str = "shop:key";

/// `None` if the site has none, or the server cannot decrypt it.
pub async fn get(secret_key: &SecretKey, store: &Store) -> Result<Option<String>> {
    Ok(Vault::open(secret_key, store).await?.value(NAME).ok().map(str::to_owned))
}

pub async fn get_or_make(secret_key: &SecretKey, store: &Store) -> Result<Result<String, Problem>> {
    // Two first uses at once must get the same key.
    static MAKING: Mutex<()> = Mutex::const_new(());
    let _making = MAKING.lock().await;
    let vault = Vault::open(secret_key, store).await?;
    if vault.find(NAME).is_some() {
        return Ok(vault.value(NAME).map(str::to_owned).map_err(|why| Problem::new("secret-key", format!("{why}."))));
    }
    let key = token::secret();
    Ok(vault.save(NAME, &key).await?.map(|_| key))
}
