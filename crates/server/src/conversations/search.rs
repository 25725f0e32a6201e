//! Finds conversations by what was said. The index is in memory, since the two databases share no text search, and
//! a row for each word would hold up shoppers' writes.

use std::{collections::HashMap, time::Instant};

use aisle_common::clock::DAY;
use aisle_store::Store;
use anyhow::Result;

const READ_BATCH: i64 = 500;
const MAX_QUERY_WORDS: usize = 12;
const PUNCTUATION: &[char] = &['.', ',', ';', ':', '!', '?', '*', '"', '\'', '(', ')', '[', ']', '¿', '¡'];

/// The words of a text, without case, accents or the punctuation around them.
pub fn fold(text: &str) -> Vec<String> {
    let text = aisle_language::text::fold(text);
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).map(|word| word.trim_matches(PUNCTUATION));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// It only grows: a changed conversation gets another entry, and a deleted one is missing when its row is read.
pub struct Index {
    /// Each entry's place in the list.
    places: Vec<i64>,
    entries_by_word: HashMap<Box<str>, Vec<u32>>,
    last_number: i64,
    begun: Instant,
}

impl Index {
    pub fn new() -> Self {
        Self { places: Vec::new(), entries_by_word: HashMap::new(), last_number: 0, begun: Instant::now() }
    }

    /// Whether it is time to shed its dead entries by building another.
    pub fn is_old(&self) -> bool {
        self.begun.elapsed() > DAY
    }

    pub async fn catch_up(&mut self, store: &Store) -> Result<()> {
        loop {
            let summaries = store.summary_words(self.last_number, READ_BATCH).await?;
            for summary in &summaries {
                let entry = self.places.len() as u32;
                for word in summary.words.split(' ') {
                    match self.entries_by_word.get_mut(word) {
                        Some(entries) => entries.push(entry),
                        None => drop(self.entries_by_word.insert(word.into(), vec![entry])),
                    }
                }
                self.places.push(summary.place);
                self.last_number = summary.number;
            }
            if summaries.len() < READ_BATCH as usize {
                return Ok(());
            }
        }
    }

    /// The places, in rising order, where each word of `query` is part of some word.
    pub fn find(&self, query: &str) -> Vec<i64> {
        let wanted = fold(query);
        let (mut hits, mut sought) = (vec![0; self.places.len()], 0_u8);
        for part in wanted.iter().take(MAX_QUERY_WORDS) {
            let holders = self.entries_by_word.iter().filter(|(word, _)| word.contains(part.as_str()));
            for entry in holders.flat_map(|(_, entries)| entries) {
                let count = &mut hits[*entry as usize];
                *count += u8::from(*count == sought);
            }
            sought += 1;
        }
        let found = self.places.iter().zip(hits).filter(|(_, count)| sought > 0 && *count == sought);
        let mut places: Vec<_> = found.map(|(place, _)| *place).collect();
        places.sort_unstable();
        places.dedup();
        places
    }
}
