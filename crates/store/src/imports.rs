//! What one import leaves for the next: the merchant's answers about a file, and a throttled shop's pages.

use aisle_catalog::import::{PagesRead, SavedChoices};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::query;

use crate::{Record, Store};

const MAX_SAVED_CHOICES: usize = 50;

impl Record for SavedChoices {
    const KIND: &str = "file choices";
}

#[derive(Serialize, Deserialize)]
pub struct PausedImport {
    pub address: String,
    pub currency: Option<String>,
    pub shop_url: String,
    pub is_operators: bool,
    pub is_accepted: bool,
    pub is_refresh: bool,
    /// The generation that was being served, and the only one that it may replace.
    pub generation: i64,
    /// When its first page was read.
    pub began_at: i64,
    pub resumes_at: i64,
    pub read: PagesRead,
}

impl Record for PausedImport {
    const KIND: &str = "paused import";
}

#[derive(Serialize, Deserialize)]
struct PausedPage(usize, String);

impl Record for PausedPage {
    const KIND: &str = "paused import page";
}

impl Store {
    /// Keeps the newest few.
    pub async fn save_file_choices(&self, choices: &SavedChoices) -> Result<()> {
        self.delete_record::<SavedChoices>(&choices.headings).await?;
        for old in self.records::<SavedChoices>().await?.iter().rev().skip(MAX_SAVED_CHOICES - 1) {
            self.delete_record::<SavedChoices>(&old.headings).await?;
        }
        self.put_record(&choices.headings, choices).await
    }

    pub async fn pause_import(&self, mut paused: PausedImport) -> Result<()> {
        self.forget_paused_import().await?;
        for (number, page) in paused.read.pages.drain(..).enumerate() {
            self.put_record(&number.to_string(), &PausedPage(number, page)).await?;
        }
        self.put_record("", &paused).await
    }

    /// Removes it, and gives it with its pages if it is an import of `address`.
    pub async fn take_paused_import(&self, address: &str) -> Result<Option<PausedImport>> {
        let Some(mut paused) = self.record::<PausedImport>("").await? else { return Ok(None) };
        if paused.address == address {
            let mut pages = self.records::<PausedPage>().await?;
            pages.sort_by_key(|PausedPage(number, _)| *number);
            paused.read.pages = pages.into_iter().map(|PausedPage(_, page)| page).collect();
        }
        self.forget_paused_import().await?;
        Ok(Some(paused).filter(|paused| paused.address == address))
    }

    pub async fn forget_paused_import(&self) -> Result<()> {
        let delete = query("DELETE FROM records WHERE site_id = $1 AND kind IN ($2, $3)");
        delete.bind(&self.site).bind(PausedImport::KIND).bind(PausedPage::KIND).execute(&self.writers).await?;
        Ok(())
    }
}
