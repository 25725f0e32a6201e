//! The embedding model: it turns a sentence in any of its languages into a [`Vector`], and sentences that mean the
//! same get vectors that are alike.

mod encoder;
mod pieces;
mod vector;
mod weights;

use std::{path::Path, sync::OnceLock};

use anyhow::{Context, Result};
use encoder::Encoder;
use pieces::Pieces;
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use vector::Vector;

use crate::lexicon;

/// The model's name on Hugging Face. Search's thresholds of similarity hold for this model alone.
pub const NAME: &str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2";
pub const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
pub const FILES: [File; 2] = [
    File {
        name: "tokenizer.json",
        bytes: 9_081_518,
        sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    },
    File {
        name: "model.safetensors",
        bytes: 470_641_600,
        sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
];

/// The start of a text says what it is about, and the time taken grows with its length.
const MAX_TOKENS: usize = 64;
/// Texts that go through the model together. More would not fit the processor's cache.
const BATCH: usize = 8;

pub struct File {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

pub struct Model {
    pieces: Pieces,
    encoder: Encoder,
    goods: OnceLock<Goods>,
}

/// The kinds of thing that any shop might sell.
pub(crate) struct Goods {
    /// What they all share. Any two nouns are alike until it is taken away.
    pub common: Vector,
    pub each: Vec<Vector>,
}

thread_local! {
    /// The matrix library spreads its work over the pool that it is called in. With a pool of one for each caller, a
    /// shopper's query never waits behind a catalog.
    static ONE_CORE: Result<ThreadPool, String> =
        ThreadPoolBuilder::new().num_threads(1).build().map_err(|error| error.to_string());
}

impl Model {
    /// Reads a folder that holds [`FILES`]. It takes about a second.
    pub fn open(folder: &Path) -> Result<Self> {
        let [pieces, weights] = FILES.map(|file| folder.join(file.name));
        let model = Self {
            pieces: Pieces::read(&pieces).with_context(|| format!("cannot read {}", pieces.display()))?,
            encoder: Encoder::read(&weights).with_context(|| format!("cannot read {}", weights.display()))?,
            goods: OnceLock::new(),
        };
        Ok(model)
    }

    /// A vector for each text, from about its first 40 words. It blocks, and uses one core: some milliseconds for a
    /// sentence. Lower case gives the best results.
    pub fn embed(&self, texts: &[impl AsRef<str>]) -> Result<Vec<Vector>> {
        let mut vectors = Vec::with_capacity(texts.len());
        for batch in texts.chunks(BATCH) {
            let tokens: Vec<_> = batch.iter().map(|text| self.pieces.encode(text.as_ref(), MAX_TOKENS)).collect();
            let states = ONE_CORE.with(|pool| match pool {
                Ok(pool) => pool.install(|| self.encoder.mean_states(&tokens)),
                Err(error) => anyhow::bail!("cannot start a thread: {error}"),
            })?;
            vectors.extend(states.as_chunks().0.iter().map(Vector::new));
        }
        Ok(vectors)
    }

    /// Whether it is a common word in one of the model's languages, and so no slip of the finger.
    pub(crate) fn knows_word(&self, word: &str) -> bool {
        self.pieces.is_whole_word(word)
    }

    /// The vectors of [`lexicon::goods`], made on the first call.
    pub(crate) fn goods(&self) -> Result<&Goods> {
        if let Some(goods) = self.goods.get() {
            return Ok(goods);
        }
        let goods = self.embed(&Vec::from_iter(lexicon::goods()))?;
        let common = Vector::mean(&goods);
        Ok(self
            .goods
            .get_or_init(|| Goods { each: goods.iter().map(|good| good.apart_from(&common)).collect(), common }))
    }
}
