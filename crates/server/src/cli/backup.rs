//! `aisle backup`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::Database;

#[derive(Args)]
pub struct Flags {
    /// The file to write, which must not exist
    file: PathBuf,
    #[command(flatten)]
    database: Database,
}

pub async fn run(Flags { file, database }: Flags) -> Result<()> {
    ensure!(Database::url().is_none(), "DATABASE_URL is set: back PostgreSQL up with pg_dump");
    aisle_store::back_up(&database.data, &file).await?;
    println!("Wrote {}. To restore it, put it in an empty data folder as aisle.db.", file.display());
    let key = database.data.join("secret.key");
    if key.exists() {
        println!("Its secrets can be read only with {}. Keep a copy of that elsewhere.", key.display());
    }
    Ok(())
}
