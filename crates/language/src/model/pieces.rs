//! Cuts text into the model's pieces: SentencePiece's unigram method, with XLM-RoBERTa's vocabulary.

use std::{fs, path::Path};

use anyhow::Result;
use foldhash::HashMap;
use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

const START: u32 = 0;
const END: u32 = 2;
const UNKNOWN: u32 = 3;
/// Below every piece's score.
const UNKNOWN_SCORE: f32 = -30.0;
const WORD_START: char = '▁';
const MAX_PIECE_CHARS: usize = 16;

pub struct Pieces(HashMap<Box<str>, (u32, f32)>);

impl Pieces {
    pub fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Tokenizer {
            model: Unigram,
        }
        #[derive(Deserialize)]
        struct Unigram {
            vocab: Vec<(Box<str>, f32)>,
        }

        let tokenizer: Tokenizer = serde_json::from_slice(&fs::read(path)?)?;
        // The first few are marks such as "<s>", which no text may stand for.
        let pieces = (0..).zip(tokenizer.model.vocab).skip(UNKNOWN as usize + 1);
        Ok(Self(pieces.map(|(id, (piece, score))| (piece, (id, score))).collect()))
    }

    pub fn is_whole_word(&self, word: &str) -> bool {
        self.whole_word(word).is_some()
    }

    /// The model knows "Fahrrad" and makes nothing of "fahrrad", which is what shoppers type.
    fn whole_word(&self, word: &str) -> Option<u32> {
        let (initial, rest) = word.split_at(word.ceil_char_boundary(1));
        let piece = |initial: &str| self.0.get(&*format!("{WORD_START}{initial}{rest}"));
        piece(initial).or_else(|| piece(&initial.to_uppercase()).filter(|_| word.len() > 3)).map(|(id, _)| *id)
    }

    pub fn encode(&self, text: &str, max_tokens: usize) -> Vec<u32> {
        let text: String = text.chars().take(max_tokens * MAX_PIECE_CHARS).nfkc().collect();
        let mut tokens = vec![START];
        for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
            if tokens.len() >= max_tokens {
                break;
            }
            match self.whole_word(word) {
                Some(id) => tokens.push(id),
                None => tokens.extend(self.likeliest(&format!("{WORD_START}{word}"))),
            }
        }
        tokens.truncate(max_tokens - 1);
        tokens.push(END);
        tokens
    }

    /// The pieces whose scores have the highest sum.
    fn likeliest(&self, word: &str) -> Vec<u32> {
        let edges: Vec<_> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        // For each edge: the best score up to it, where its last piece starts, and that piece.
        let mut best = vec![(0.0, 0, UNKNOWN); edges.len()];
        for end in 1..edges.len() {
            best[end] = (best[end - 1].0 + UNKNOWN_SCORE, end - 1, UNKNOWN);
            for start in end.saturating_sub(MAX_PIECE_CHARS)..end {
                if let Some(&(id, score)) = self.0.get(&word[edges[start]..edges[end]])
                    && best[start].0 + score > best[end].0
                {
                    best[end] = (best[start].0 + score, start, id);
                }
            }
        }
        let (mut pieces, mut end) = (Vec::new(), edges.len() - 1);
        while end > 0 {
            pieces.push(best[end].2);
            end = best[end].1;
        }
        pieces.dedup_by(|a, b| *a == UNKNOWN && *b == UNKNOWN);
        pieces.reverse();
        pieces
    }
}
