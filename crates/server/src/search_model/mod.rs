//! The model that search by meaning runs on. It is fetched and opened while the server is already answering.

mod download;

use std::{
    path::PathBuf,
    sync::{Arc, PoisonError, RwLock},
    thread,
    time::Duration,
};

use aisle_api::search::MeaningState;
use aisle_assistant::learn_meanings;
use aisle_language::model::Model;
use anyhow::Result;
pub use download::Hub;
use tokio::runtime::Handle;

const RETRY_AFTER: Duration = Duration::from_secs(10 * 60);

/// The default is off.
#[derive(Clone)]
pub struct SearchModel(Arc<RwLock<Result<Arc<Model>, MeaningState>>>);

impl Default for SearchModel {
    fn default() -> Self {
        Self::in_state(Err(MeaningState::Off))
    }
}

impl SearchModel {
    pub fn ready(model: Arc<Model>) -> Self {
        Self::in_state(Ok(model))
    }

    /// A folder that cannot be read is the operator's mistake, and fails at once.
    pub fn from_folder(folder: PathBuf) -> Result<Self> {
        let model = Arc::new(Model::open(&folder)?);
        let opened = Self::ready(model.clone());
        thread::spawn(move || learn_meanings(&model));
        Ok(opened)
    }

    /// Returns at once. Until the model is there, search goes by words.
    pub fn from_hub(hub: Hub) -> Self {
        let (loading, runtime) = (Self::in_state(Err(MeaningState::Loading)), Handle::current());
        let state = loading.0.clone();
        // A thread of its own, since the runtime would wait for a blocking task before it shut down.
        thread::spawn(move || {
            loop {
                let model = runtime.block_on(hub.fetch()).and_then(|folder| Model::open(&folder));
                let model = model.map(Arc::new).map_err(|error| {
                    tracing::warn!(
                        "searching by words alone, since the search model cannot be fetched: {error:#}. The next try \
                         is in 10 minutes. To use a copy of the model, name its folder with --search-model"
                    );
                    MeaningState::Unavailable
                });
                *state.write().unwrap_or_else(PoisonError::into_inner) = model.clone();
                if let Ok(model) = model {
                    return learn_meanings(&model);
                }
                thread::sleep(RETRY_AFTER);
            }
        });
        loading
    }

    /// Or else why there is none.
    pub fn get(&self) -> Result<Arc<Model>, MeaningState> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn in_state(state: Result<Arc<Model>, MeaningState>) -> Self {
        Self(Arc::new(RwLock::new(state)))
    }
}
