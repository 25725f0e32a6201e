//! The steps of setting a site up that leave no other trace.

use aisle_common::clock::now;
use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::{Record, Store, name_of};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FirstStep {
    PlaygroundTried,
    InstallOpened,
}

#[derive(Serialize, Deserialize)]
struct TakenAt(i64);

impl Record for TakenAt {
    const KIND: &str = "first step";
}

impl Store {
    /// When it was first taken.
    pub async fn first_step(&self, step: FirstStep) -> Result<Option<i64>> {
        Ok(self.record(&name_of(step)).await?.map(|TakenAt(time)| time))
    }

    pub async fn note_first_step(&self, step: FirstStep) -> Result<()> {
        if self.first_step(step).await?.is_none() {
            self.put_record(&name_of(step), &TakenAt(now())).await?;
        }
        Ok(())
    }
}
