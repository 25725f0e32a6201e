//! One site's answers: stored, and held in memory for its turns.

use std::{
    collections::HashMap,
    sync::{Arc, PoisonError, RwLock},
};

use aisle_api::answers::Answer;
use aisle_assistant::read_question;
use aisle_common::token;
use aisle_language::model::Model;
use aisle_store::{Record, Store};
use aisle_tools::answers::AnswerIndex;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use tokio::{sync::Mutex, task::spawn_blocking};

/// Replaced after every change, so that a replica need not read all the answers to learn of one.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Revision(String);

impl Record for Revision {
    const KIND: &str = "revision of the answers";
}

pub struct Answers {
    store: Store,
    index: RwLock<Arc<AnswerIndex>>,
    /// What the index was built from: the revision, and whether there was a model.
    loaded: Mutex<(Revision, bool)>,
}

impl Answers {
    /// They are found by their words until `refresh` is given a model.
    pub async fn open(store: Store) -> Result<Self> {
        let answers = Self { store, index: RwLock::default(), loaded: Mutex::default() };
        answers.refresh(None).await?;
        Ok(answers)
    }

    pub fn index(&self) -> Arc<AnswerIndex> {
        self.index.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Turns use it after the next `refresh`.
    pub async fn save(&self, answer: &Answer) -> Result<()> {
        self.store.put_record(&answer.id, answer).await?;
        self.store.put_record("", &Revision(token::id())).await
    }

    /// False if there was none.
    pub async fn delete(&self, id: &str) -> Result<bool> {
        let was_there = self.store.delete_record::<Answer>(id).await?;
        self.store.put_record("", &Revision(token::id())).await.map(|()| was_there)
    }

    pub async fn refresh(&self, model: Option<Arc<Model>>) -> Result<()> {
        let mut loaded = self.loaded.lock().await;
        let wanted = (self.store.record("").await?.unwrap_or_default(), model.is_some());
        if *loaded != wanted {
            let (answers, earlier) = (self.store.records().await?, self.index());
            let index = spawn_blocking(move || build(answers, &earlier, model.as_deref())).await??;
            *self.index.write().unwrap_or_else(PoisonError::into_inner) = index.into();
            *loaded = wanted;
        }
        Ok(())
    }
}

/// Only the answers that have changed go through the model.
fn build(answers: Vec<Answer>, earlier: &AnswerIndex, model: Option<&Model>) -> Result<AnswerIndex> {
    let earlier: HashMap<_, _> = earlier.entries.iter().map(|entry| (&entry.0.id, entry)).collect();
    let entry = |answer: Answer| {
        let known = earlier.get(&answer.id).filter(|(known, _)| *known == answer);
        if let Some(entry) = known.filter(|(_, gists)| gists.iter().all(|it| it.vector.is_some() == model.is_some())) {
            return Ok((*entry).clone());
        }
        let title = answer.about.as_ref().map_or("", |product| &product.title);
        let gists = answer.questions.iter().map(|question| read_question(question, "", title, model));
        let gists = gists.collect::<Result<_>>()?;
        Ok((answer, gists))
    };
    Ok(AnswerIndex { entries: answers.into_iter().map(entry).collect::<Result<_>>()? })
}
