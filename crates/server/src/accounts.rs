//! Passwords, the limit on guessing them, and the addresses of one-time links.

use std::{net::IpAddr, time::Duration};

use aisle_store::Store;
use anyhow::{Result, anyhow};
use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use tokio::{sync::Semaphore, task::spawn_blocking};

pub const ATTEMPT_PERIOD: Duration = Duration::from_secs(15 * 60);
/// Limits on wrong passwords per period. The lowest is per visitor and email together, so that a stranger cannot
/// cheaply lock a member out.
const MAX_FOR_VISITOR_AND_EMAIL: i64 = 8;
const MAX_FOR_VISITOR: i64 = 40;
const MAX_FOR_EMAIL: i64 = 100;

/// Each hash takes 19 MiB and a core.
static HASHING: Semaphore = Semaphore::const_new(2);

pub enum Attempt {
    Right { account_id: String },
    Wrong,
    TooMany,
}

pub fn link(origin: &str, token: &str) -> String {
    // The token goes in the fragment, which browsers do not send, so it appears in no server log.
    format!("{origin}/dashboard/welcome#{token}")
}

pub async fn hash_password(password: String) -> Result<String> {
    let hash = with_argon2(move |argon2| argon2.hash_password(password.as_bytes()).map(|hash| hash.to_string()));
    hash.await?.map_err(|error| anyhow!("cannot hash a password: {error}"))
}

pub async fn attempt(store: &Store, visitor: IpAddr, email: &str, password: String) -> Result<Attempt> {
    let counters = [
        (format!("sign-in {visitor} {email}"), MAX_FOR_VISITOR_AND_EMAIL),
        (format!("sign-in {visitor}"), MAX_FOR_VISITOR),
        (format!("sign-in {email}"), MAX_FOR_EMAIL),
    ];
    // Refuse before writing anything, so that a visitor past a limit cannot add a row for each email they invent.
    for (name, max) in &counters {
        if store.counted(name, ATTEMPT_PERIOD).await? >= *max {
            return Ok(Attempt::TooMany);
        }
    }
    // Count the attempt now and subtract it on success, so that concurrent guesses are limited too.
    for (name, max) in &counters {
        if store.count_up(name, 1, ATTEMPT_PERIOD).await? > *max {
            return Ok(Attempt::TooMany);
        }
    }
    let Some(known) = store.credentials(email).await? else {
        // Hash anyway, so that the response time does not reveal which emails have an account.
        return hash_password(password).await.map(|_| Attempt::Wrong);
    };
    let hash = PasswordHash::new(&known.password_hash).map_err(|error| anyhow!("a stored hash is invalid: {error}"))?;
    if with_argon2(move |argon2| argon2.verify_password(password.as_bytes(), &hash)).await?.is_err() {
        return Ok(Attempt::Wrong);
    }
    for (name, _) in &counters {
        store.count_up(name, -1, ATTEMPT_PERIOD).await?;
    }
    Ok(Attempt::Right { account_id: known.account_id })
}

async fn with_argon2<T: Send + 'static>(work: impl FnOnce(Argon2) -> T + Send + 'static) -> Result<T> {
    let permit = HASHING.acquire().await?;
    Ok(spawn_blocking(move || (work(Argon2::default()), permit)).await?.0)
}
