//! Whether the database can take more.

use std::{io::ErrorKind, path::Path};

use aisle_common::clock::DAY;
use anyhow::{Result, ensure};

use crate::Store;

/// An import or a crawl stops while this much of the disk is free, which leaves room to delete what it wrote and
/// for shoppers' messages.
const BULK_RESERVE_BYTES: u64 = 16 << 20;
const MESSAGE_RESERVE_BYTES: u64 = 256 << 10;

impl Store {
    /// Makes a real write, since a database that can be read may still be full, locked or read-only.
    pub async fn check_writable(&self) -> Result<()> {
        self.check_free_bytes(MESSAGE_RESERVE_BYTES)?;
        self.count_up("health checks", 1, DAY).await.map(drop)
    }

    pub(crate) fn check_room_for_bulk_write(&self) -> Result<()> {
        self.check_free_bytes(BULK_RESERVE_BYTES)
    }

    fn check_free_bytes(&self, needed: u64) -> Result<()> {
        let free = self.sqlite_file.as_deref().and_then(free_bytes);
        ensure!(free.is_none_or(|free| free >= needed), "the server's disk is nearly full");
        Ok(())
    }
}

#[cfg(unix)]
fn free_bytes(file: &Path) -> Option<u64> {
    rustix::fs::statvfs(file).ok().map(|disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

#[cfg(not(unix))]
fn free_bytes(_: &Path) -> Option<u64> {
    None
}

/// Whether the database missed a deadline.
pub fn is_overload(error: &anyhow::Error) -> bool {
    match error.downcast_ref() {
        Some(sqlx::Error::PoolTimedOut) => true,
        Some(sqlx::Error::Io(error)) => error.kind() == ErrorKind::TimedOut,
        _ => false,
    }
}
