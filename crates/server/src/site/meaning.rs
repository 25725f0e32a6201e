//! Gives a site's catalog and pages their vectors: the stored ones, and new ones for the texts that have changed.

use std::{
    collections::{HashMap, HashSet},
    num::NonZero,
    sync::Arc,
    thread::available_parallelism,
};

use aisle_api::search::MeaningState;
use aisle_language::model::{Model, REVISION, Vector};
use aisle_store::{Store, VECTORS_AT_ONCE, VectorSource};
use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD_NO_PAD};
use futures_util::{StreamExt, stream};
use sha2::{Digest, Sha256};
use tokio::task::spawn_blocking;

use super::Site;
use crate::search_model::SearchModel;

/// A fraction of a second's work, which is as long as it can hold up a shutdown.
const TEXTS_PER_TASK: usize = 8;

impl Site {
    pub fn meaning_state(&self, model: &SearchModel) -> MeaningState {
        match model.get() {
            Ok(_) if self.catalog().lacks_meaning() || self.pages().lacks_meaning() => MeaningState::Indexing,
            Ok(_) => MeaningState::Ready,
            Err(state) => state,
        }
    }

    /// Does nothing if it is done, or under way. It stops early if an import or a crawl replaces what it is working on.
    pub async fn index_meaning(&self, model: Arc<Model>) -> Result<()> {
        let Ok(_alone) = self.indexing.try_lock() else { return Ok(()) };
        // The pages go first: there are usually few.
        self.index_pages(model.clone()).await?;
        self.index_catalog(model).await
    }

    async fn index_catalog(&self, model: Arc<Model>) -> Result<()> {
        let catalog = self.catalog();
        if !catalog.lacks_meaning() {
            return Ok(());
        }
        let mut embedder = Embedder::new(self.store(), VectorSource::Catalog, model.clone());
        let mut texts = catalog.texts_to_embed().peekable();
        while texts.peek().is_some() {
            if !Arc::ptr_eq(&catalog, &self.catalog()) {
                return Ok(());
            }
            embedder.add(texts.by_ref().take(VECTORS_AT_ONCE).collect()).await?;
        }
        drop(texts);
        // The stored catalog's vectors must outlast a preview.
        let vectors = embedder.finish(self.catalog_loader().previewed_at().is_none()).await?;
        spawn_blocking(move || catalog.set_meaning(model, vectors)).await?
    }

    async fn index_pages(&self, model: Arc<Model>) -> Result<()> {
        let pages = self.pages();
        if !pages.lacks_meaning() {
            return Ok(());
        }
        let (mut embedder, mut counts) = (Embedder::new(self.store(), VectorSource::Pages, model.clone()), Vec::new());
        while let Some(passages) = pages.passages_after(counts.len()).await? {
            if !Arc::ptr_eq(&pages, &self.pages()) {
                return Ok(());
            }
            counts.extend(passages.iter().map(Vec::len));
            for texts in passages.concat().chunks(VECTORS_AT_ONCE) {
                embedder.add(texts.to_vec()).await?;
            }
        }
        let vectors = embedder.finish(true).await?;
        spawn_blocking(move || pages.set_meaning(model, vectors, counts)).await?
    }
}

struct Embedder<'a> {
    store: &'a Store,
    source: VectorSource,
    model: Arc<Model>,
    vectors: Vec<Vector>,
    hashes: HashSet<String>,
    embedded: usize,
}

impl<'a> Embedder<'a> {
    fn new(store: &'a Store, source: VectorSource, model: Arc<Model>) -> Self {
        Self { store, source, model, vectors: Vec::new(), hashes: HashSet::new(), embedded: 0 }
    }

    /// The store is asked just before the model is, so that replicas share the work.
    async fn add(&mut self, texts: Vec<String>) -> Result<()> {
        let hashes: Vec<_> = texts.iter().map(|text| hash(text)).collect();
        let stored = self.store.vectors(self.source, &hashes).await?;
        let mut known: HashMap<_, _> =
            stored.into_iter().filter_map(|(hash, bytes)| Some((hash, Vector::from_bytes(&bytes)?))).collect();
        let mut new: Vec<_> = hashes.iter().cloned().zip(texts).filter(|(hash, _)| !known.contains_key(hash)).collect();
        // Replicas then lock the rows in the same order.
        new.sort_unstable();
        new.dedup();
        let (new_hashes, new_texts): (Vec<_>, Vec<_>) = new.into_iter().unzip();
        let vectors = self.embed(&new_texts).await?;
        if !vectors.is_empty() {
            let rows = new_hashes.iter().cloned().zip(vectors.iter().map(|vector| vector.to_bytes().to_vec()));
            self.store.put_vectors(self.source, &Vec::from_iter(rows)).await?;
        }
        self.embedded += vectors.len();
        known.extend(new_hashes.into_iter().zip(vectors));
        self.vectors.extend(hashes.iter().map(|hash| known[hash].clone()));
        self.hashes.extend(hashes);
        Ok(())
    }

    /// On half the cores, and at least two.
    async fn embed(&self, texts: &[String]) -> Result<Vec<Vector>> {
        let cores = (available_parallelism().map_or(1, NonZero::get) / 2).max(2);
        let work: Vec<_> = texts.chunks(TEXTS_PER_TASK).map(|texts| (self.model.clone(), texts.to_vec())).collect();
        let tasks = stream::iter(work).map(|(model, texts)| spawn_blocking(move || model.embed(&texts)));
        let (mut tasks, mut vectors) = (tasks.buffered(cores), Vec::new());
        while let Some(batch) = tasks.next().await {
            vectors.extend(batch??);
        }
        Ok(vectors)
    }

    async fn finish(self, drops_unused: bool) -> Result<Vec<Vector>> {
        if drops_unused {
            self.store.keep_only_vectors(self.source, &self.hashes).await?;
        }
        let (site, texts) = (self.store.site_id(), self.vectors.len());
        tracing::info!(site, source = ?self.source, texts, embedded = self.embedded, "ready to search by meaning");
        Ok(self.vectors)
    }
}

/// It covers the model too, so that another model's vectors are never taken for this one's.
fn hash(text: &str) -> String {
    BASE64_STANDARD_NO_PAD.encode(&Sha256::new().chain_update(REVISION).chain_update(text).finalize()[..16])
}
