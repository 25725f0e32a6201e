//! Data from the server, with its loading and error states.

use leptos::prelude::{Notify, Trigger};
use serde::de::DeserializeOwned;

use crate::prelude::*;

const PASSING: [&str; 4] = ["unreachable", "server", "overloaded", "rate-limit"];
const RETRY_MS: u64 = 3000;

pub struct Remote<T: Data> {
    state: RwSignal<Option<api::Result<T>>>,
    reloads: Trigger,
}

/// Gets a path of the API.
pub fn fetch<T: Data + DeserializeOwned>(path: impl Into<String>) -> Remote<T> {
    let path = path.into();
    load(move || api::get(path.clone()))
}

/// Loads again whenever a signal changes that `request` reads before its future starts. The last value stays meanwhile,
/// and a late answer falls away.
pub fn load<T: Data, F: Future<Output = api::Result<T>> + 'static>(request: impl Fn() -> F + 'static) -> Remote<T> {
    let remote = Remote { state: RwSignal::new(None), reloads: Trigger::new() };
    Effect::new(move || {
        remote.reloads.track();
        let answer = request();
        untrack(|| spawn(async move { remote.put(Some(answer.await)) }));
    });
    remote
}

impl<T: Data> Remote<T> {
    /// Tracked.
    pub fn get(self) -> Option<T> {
        self.state.try_get().flatten()?.ok()
    }

    pub fn set(self, value: T) {
        self.put(Some(Ok(value)));
    }

    pub fn reload(self) {
        self.reloads.notify();
    }

    /// Reloads at this interval for as long as `is_wanted` says so of the last value, and slowly after a failure that
    /// may pass.
    pub fn poll(self, milliseconds: u64, is_wanted: impl Fn(&T) -> bool + 'static) -> Self {
        Effect::new(move || {
            let pause = self.state.with(|state| match state.as_ref()? {
                Ok(last) => is_wanted(last).then_some(milliseconds),
                Err(problem) => PASSING.contains(&&*problem.code).then_some(milliseconds.max(RETRY_MS)),
            });
            if let Some(pause) = pause {
                spawn(async move {
                    browser::sleep(pause).await;
                    self.reload();
                });
            }
        });
        self
    }

    /// A skeleton, then the content or the problem with "Try again". The content is built anew when the value changes,
    /// so keep a form out of a view that reloads.
    pub fn view(self, content: impl Fn(T) -> AnyView + Send + 'static) -> AnyView {
        let state = Memo::new(move |_| self.state.get());
        let retry = move || {
            self.put(None);
            self.reload();
        };
        Content::into_content(move || match state.get() {
            None => skeleton(),
            Some(Err(problem)) => failure(&problem, retry),
            Some(Ok(value)) => untrack(|| content(value)),
        })
    }

    fn put(self, state: Option<api::Result<T>>) {
        self.state.try_set(state);
    }
}
