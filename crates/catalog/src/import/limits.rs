//! Limits on a source's rows. Each row takes far more memory than a few bytes of text, so a file's size is not enough.

use anyhow::{Result, ensure};

const MAX_ROWS: usize = 2_000_000;
/// Past this many, the rows must be long enough on average to hold an id, a title and a price.
const UNCHECKED_ROWS: usize = 100_000;
const MIN_BYTES_PER_ROW: usize = 20;

/// Call it while reading, with the rows so far and the bytes that they take in the source.
pub fn check_rows(rows: usize, bytes: usize) -> Result<()> {
    ensure!(rows <= MAX_ROWS, "it has more than the limit of {MAX_ROWS} rows");
    ensure!(
        rows <= UNCHECKED_ROWS || bytes / rows >= MIN_BYTES_PER_ROW,
        "it has over {UNCHECKED_ROWS} rows that are too short to be products"
    );
    Ok(())
}
