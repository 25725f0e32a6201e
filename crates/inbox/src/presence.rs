//! Whether anyone is there: it is within the hours, and someone who may reply has the dashboard open.

use std::{
    sync::atomic::{AtomicI64, Ordering},
    time::Duration,
};

use aisle_api::{inbox::TeamHours, sites::ShopTimeZone};
use aisle_common::clock::{millis, now, time_zone};
use aisle_store::Store;
use anyhow::Result;
use jiff::tz::TimeZone;
use tokio::sync::Mutex;

use crate::hours::{self, Hours};

/// An open dashboard asks at least every 25 seconds.
const GONE_AFTER: Duration = Duration::from_secs(60);
const NOTE_EVERY: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default)]
pub struct Availability {
    pub is_anyone_here: bool,
    /// Only outside the hours.
    pub opens_at: Option<i64>,
}

#[derive(Default)]
pub struct Presence {
    /// The last reading, and when it began.
    known: Mutex<(Availability, i64)>,
    noted_at: AtomicI64,
}

impl Presence {
    /// A reading that began after `time`. Every feed of the site shares it.
    pub async fn read_after(&self, store: &Store, time: i64) -> Result<Availability> {
        let mut known = self.known.lock().await;
        if known.1 <= time {
            let began = now();
            let (hours, zone, watched_at) = tokio::try_join!(
                store.setting::<TeamHours>(),
                store.setting::<ShopTimeZone>(),
                store.inbox_watched_at()
            )?;
            let availability = match hours::at(began, &hours.periods, &time_zone(&zone.name).unwrap_or(TimeZone::UTC)) {
                Hours::Open => Availability { is_anyone_here: began < watched_at + millis(GONE_AFTER), opens_at: None },
                Hours::Closed(opens_at) => Availability { is_anyone_here: false, opens_at },
            };
            *known = (availability, began);
        }
        Ok(known.0)
    }

    pub async fn note_watching(&self, store: &Store) -> Result<()> {
        if now() >= self.noted_at.load(Ordering::Relaxed) + millis(NOTE_EVERY) {
            store.note_inbox_watched().await?;
            self.noted_at.store(now(), Ordering::Relaxed);
        }
        Ok(())
    }
}
