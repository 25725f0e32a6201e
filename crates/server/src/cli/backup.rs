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
    let has_secrets = aisle_store::back_up(&database.data, &file).await?;
    let source = aisle_store::Store::sqlite_path(&database.data)?;
    println!(
        "Copied {} to {}. To restore it, put it in an empty data folder as aisle.db.",
        source.display(),
        file.display()
    );
    if has_secrets {
        let key = source.with_file_name("secret.key");
        let key = if key.exists() { key.display().to_string() } else { "the same AISLE_SECRET_KEY".to_owned() };
        println!("It holds secrets but not their key, so a restore also needs {key}. Keep a copy of that elsewhere.");
    }
    Ok(())
}
