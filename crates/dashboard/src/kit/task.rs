//! Work that a member starts, such as saving or deleting.

use std::pin::Pin;

use leptos::{prelude::Owner, task::spawn_local_scoped_with_cancellation};

use crate::prelude::*;

type Work = Pin<Box<dyn Future<Output = api::Result>>>;

/// Runs one piece of work at a time, and forgets it when the view that made the task goes.
#[derive(Clone, Copy)]
pub struct Task {
    is_busy: RwSignal<bool>,
    pub problem: RwSignal<Option<Problem>>,
    owner: StoredValue<leptos::reactive::owner::WeakOwner>,
}

impl Default for Task {
    fn default() -> Self {
        let owner = StoredValue::new(Owner::current().unwrap_or_default().downgrade());
        Self { is_busy: RwSignal::new(false), problem: RwSignal::new(None), owner }
    }
}

impl Task {
    pub fn is_busy(self) -> bool {
        self.is_busy.get()
    }

    /// A failure shows as a toast.
    pub fn run(self, work: impl Future<Output = api::Result> + 'static) {
        self.start(Box::pin(work), |problem| toast_problem(&problem));
    }

    /// A failure is only kept in `problem`, for the view to show.
    pub fn run_quietly(self, work: impl Future<Output = api::Result> + 'static) {
        self.start(Box::pin(work), drop);
    }

    fn start(self, work: Work, failed: fn(Problem)) {
        let Some(owner) = self.owner.try_get_value().and_then(|owner| owner.upgrade()) else { return };
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        self.problem.set(None);
        owner.with(|| {
            spawn(async move {
                let problem = work.await.err();
                self.problem.try_set(problem.clone());
                self.is_busy.try_set(false);
                problem.into_iter().for_each(failed);
            });
        });
    }
}

/// Runs until the current view or effect is cleaned up.
pub fn spawn(work: impl Future<Output = ()> + 'static) {
    let work: Pin<Box<dyn Future<Output = ()>>> = Box::pin(work);
    spawn_local_scoped_with_cancellation(work);
}
