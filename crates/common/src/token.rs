//! Ids and secret tokens. Tokens are long and random, so a fast hash is enough for storing them.

use sha2::{Digest, Sha256};
use uuid::Uuid;

pub fn id() -> String {
    Uuid::new_v4().simple().to_string()
}

pub fn secret() -> String {
    id() + &id()
}

pub fn hash(secret: &str) -> String {
    Sha256::digest(secret).iter().map(|byte| format!("{byte:02x}")).collect()
}
