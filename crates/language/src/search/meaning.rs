//! The vectors of an index's documents, and how near a query is to each.

use crate::lexicon;
use std::{
    num::NonZero,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::available_parallelism,
    time::Instant,
};

use foldhash::HashMap;

use super::{Index, Query, rank::best};
use crate::model::{Model, Vector};

/// One reply searches for the same words several times.
const REMEMBERED_TEXTS: usize = 512;
/// The seconds of work that may be done in a burst, beyond the steady allowance.
const BURST: f32 = 2.0;

pub struct Meaning {
    pub(super) model: Arc<Model>,
    /// A document has one or more.
    passages: Vec<Vector>,
    /// Where each document's begin, and where the last one's end.
    starts: Vec<u32>,
    labels: Vec<Vector>,
    recent: Mutex<HashMap<[String; 2], [Vector; 2]>>,
    allowance: Mutex<Allowance>,
}

/// Each is a similarity.
pub(super) struct Nearness {
    /// Of the whole query, to each document.
    pub documents: Vec<f32>,
    /// Of the thing wanted, to each of the index's kinds and nouns.
    pub names: Vec<f32>,
    /// Of the whole query, to each of the index's tags.
    pub tags: Vec<f32>,
    /// The query, without what it shares with any request for goods.
    pub particular: Vector,
    /// Of the thing wanted, to the nearest of the things that any shop might sell.
    pub good: f32,
    /// That thing's name in English.
    pub good_name: &'static str,
}

impl Meaning {
    /// `vectors` has those of each document's passages, as many as `counts` says and at least one. Any that follow are
    /// those of [`super::Index::labels`].
    pub fn new(
        model: Arc<Model>,
        mut vectors: Vec<Vector>,
        counts: impl Iterator<Item = usize>,
    ) -> anyhow::Result<Self> {
        let mut starts = vec![0];
        counts.for_each(|count| starts.push(starts[starts.len() - 1] + count as u32));
        let common = &model.goods()?.common;
        let cores = available_parallelism().map_or(1, NonZero::get);
        let allowance = Allowance { seconds: BURST, per_second: (cores as f32 / 2.0).max(1.0), at: Instant::now() };
        let labels = vectors.drain(starts[starts.len() - 1] as usize..).map(|name| name.apart_from(common)).collect();
        Ok(Self { model, passages: vectors, starts, labels, recent: Mutex::default(), allowance: allowance.into() })
    }

    /// Which of a document's passages is nearest to a query.
    pub fn nearest_passage(&self, query: &Query, document: u32) -> Option<usize> {
        let [whole, _] = self.vectors(query)?;
        best(self.passages(document), 1, |passage| whole.similarity(passage)).pop()
    }

    pub(super) fn passages(&self, document: u32) -> &[Vector] {
        &self.passages[self.starts[document as usize] as usize..self.starts[document as usize + 1] as usize]
    }

    /// `None` under overload, when it is better to answer by words at once than by meaning late.
    pub(super) fn nearness(&self, query: &Query, index: &Index) -> Option<Nearness> {
        let start = Instant::now();
        if !lock(&self.allowance).has_time(start) {
            return None;
        }
        let [whole, thing] = self.vectors(query)?;
        let goods = self.model.goods().ok()?;
        let [particular, thing] = [&whole, &thing].map(|vector| vector.apart_from(&goods.common));
        let (names, tags) = self.labels.split_at(self.labels.len().saturating_sub(index.tags.len()));
        let nearest =
            |document| self.passages(document).iter().map(|passage| whole.similarity(passage)).fold(0.0, f32::max);
        let each = goods.each.iter().map(|good| thing.similarity(good)).zip(lexicon::goods());
        let (good, good_name) = each.max_by(|one, other| one.0.total_cmp(&other.0))?;
        let nearness = Nearness {
            documents: (0..self.starts.len() as u32 - 1).map(nearest).collect(),
            names: names.iter().map(|name| thing.similarity(name)).collect(),
            tags: tags.iter().map(|tag| particular.similarity(tag)).collect(),
            good,
            good_name,
            particular,
        };
        lock(&self.allowance).seconds -= start.elapsed().as_secs_f32();
        Some(nearness)
    }

    /// Of the whole query, and of the thing wanted.
    fn vectors(&self, query: &Query) -> Option<[Vector; 2]> {
        let key = [&query.text, if query.thing.is_empty() { &query.text } else { &query.thing }].map(String::clone);
        if let Some(vectors) = lock(&self.recent).get(&key) {
            return Some(vectors.clone());
        }
        let vectors = self.model.embed(if key[0] == key[1] { &key[..1] } else { &key[..] }).ok()?;
        let vectors = [vectors.first()?.clone(), vectors.last()?.clone()];
        let mut recent = lock(&self.recent);
        if recent.len() >= REMEMBERED_TEXTS {
            recent.clear();
        }
        recent.insert(key, vectors.clone());
        Some(vectors)
    }
}

/// Queries may spend half the cores' time on meaning.
struct Allowance {
    seconds: f32,
    per_second: f32,
    at: Instant,
}

impl Allowance {
    fn has_time(&mut self, now: Instant) -> bool {
        self.seconds = BURST.min(self.seconds + self.per_second * now.duration_since(self.at).as_secs_f32());
        self.at = self.at.max(now);
        self.seconds > 0.0
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn meaning_is_skipped_once_its_time_is_spent_and_comes_back() {
        let start = Instant::now();
        let mut allowance = Allowance { seconds: -0.5, per_second: 1.0, at: start };
        assert!(!allowance.has_time(start + Duration::from_millis(400)));
        assert!(allowance.has_time(start + Duration::from_millis(600)));
        assert!(allowance.has_time(start + Duration::from_secs(60)) && allowance.seconds <= BURST);
    }
}
