//! A value that is being edited, and its fields.

use std::{rc::Rc, sync::Arc};

use send_wrapper::SendWrapper;

use super::{
    conflict::Conflict,
    places::{Places, reveal_problem},
};
use crate::prelude::*;

/// What to ask before a save that may be a mistake.
pub struct Warning {
    pub question: String,
    pub consequence: String,
    pub action: String,
}

impl Warning {
    /// Not generic, since the dialog is a form too, whose types would otherwise nest without end.
    fn ask(self, save: Box<dyn Fn() + Send + Sync>) {
        confirm(self.question, self.consequence, self.action, move || {
            save();
            std::future::ready(Ok(()))
        });
    }
}

type Warn<T> = Arc<dyn Fn(&T, &T) -> Option<Warning> + Send + Sync>;

pub struct Form<T: Data> {
    pub draft: RwSignal<T>,
    pub task: Task,
    /// What the edits began from.
    pub(super) saved: RwSignal<T>,
    pub(super) places: Places,
    pub(super) conflict: RwSignal<Option<Conflict<T>>>,
    /// Under which its draft is kept, if it is.
    pub(super) draft_key: StoredValue<Option<String>>,
    warn: StoredValue<Option<Warn<T>>>,
    has_tabs: StoredValue<bool>,
}

impl<T: Data> Form<T> {
    pub fn new(value: T) -> Self {
        let (draft, saved, task) = (RwSignal::new(value.clone()), RwSignal::new(value), Task::default());
        let (conflict, draft_key, warn, has_tabs) = Default::default();
        Self { draft, saved, task, places: Places::new(task.problem), conflict, draft_key, warn, has_tabs }
    }

    /// `name` is what a `Problem` calls it: `form.field("address", |site| &mut site.address)`.
    pub fn field<V: Data>(
        self,
        name: &str,
        part: impl Fn(&mut T) -> &mut V + Copy + Send + Sync + 'static,
    ) -> Field<V> {
        let change = move |value| self.draft.update(|draft| *part(draft) = value);
        self.claim(name, Field::new(move || part(&mut self.draft.get()).clone(), change))
    }

    /// Gives a field of your own the problems of that name, until it is next changed.
    pub fn claim<V: Data>(self, name: &str, field: Field<V>) -> Field<V> {
        self.places.claim(name, field)
    }

    /// For a form whose fields are spread over [`tabs`]: a problem opens the tab that `tab_of` gives for its field.
    pub fn on_tabs(self, key: &'static str, tab_of: fn(&str) -> &'static str) -> Self {
        self.has_tabs.set_value(true);
        Effect::new(move || {
            if let Some(problem) = self.task.problem.get().filter(|problem| !problem.field.is_empty()) {
                address::set_query(&[(key, tab_of(&problem.field))]);
            }
        });
        self
    }

    /// `warn` gets the saved value and the new one.
    pub fn warn_before_saving(self, warn: impl Fn(&T, &T) -> Option<Warning> + Send + Sync + 'static) {
        self.warn.set_value(Some(Arc::new(warn)));
    }

    pub fn saved(self) -> T {
        self.saved.get_untracked()
    }

    pub fn is_changed(self) -> bool {
        self.draft.with(|draft| self.saved.with(|saved| draft != saved)) || !self.places.unreadable.get().is_empty()
    }

    /// Shows only while there is something to discard.
    pub fn discard_button(self) -> AnyView {
        let discard = move || {
            let saved = self.conflict.get_untracked().map_or_else(|| self.saved(), |conflict| conflict.theirs);
            browser::call(
                &browser::find("main"),
                "focus",
                &[browser::to_js(&serde_json::json!({ "preventScroll": true }))],
            );
            self.rebase(saved.clone(), saved);
            self.places.unreadable.set(Default::default());
        };
        let button = move || button(t!("discard-changes")).quiet().on_click(discard);
        keyed(move || self.is_changed(), move |is_changed| is_changed.then(button).into_content())
    }

    pub(super) fn rebase(self, saved: T, draft: T) {
        self.saved.set(saved);
        self.draft.set(draft);
        self.conflict.set(None);
        self.task.problem.set(None);
    }

    /// A conflict with another member's save, or the problem that belongs to no field on show.
    pub fn problem(self) -> AnyView {
        Content::into_content(move || {
            if let Some(conflict) = self.conflict.get() {
                return Some(untrack(|| conflict.view(self)));
            }
            let problem = self.task.problem.get().filter(|_| self.places.holder().is_none())?;
            let text = match self.places.label(&problem.field) {
                Some(label) => t!("labelled", label = label, text = locale::problem(&problem)),
                None => locale::problem(&problem),
            };
            Some(html! { <div class="form-problem" tabindex="-1">{note(Tone::Bad, text)}</div> })
        })
    }

    /// The `<form>`. Its content should hold [`Form::problem`] and a submit button.
    pub fn element<F: Future<Output = api::Result> + 'static>(
        self,
        submit: impl Fn(T) -> F + 'static,
        content: AnyView,
    ) -> AnyView {
        let node = Node::new();
        // A field can appear after its problem has, on another tab or once its choices have loaded.
        let shown = Memo::new(move |_| (self.task.problem.get(), self.places.holder()));
        Effect::new(move || {
            if shown.get().0.is_some() {
                browser::once_drawn(move || reveal_problem(&node.try_get_untracked().flatten().into()));
            }
        });
        let submit = SendWrapper::new(Rc::new(submit));
        let run = move || self.task.run_quietly((**submit)(self.draft.get_untracked()));
        let submit = move |event: web_sys::Event| {
            event.prevent_default();
            let find = |selector: &str| browser::call(&event.target().into(), "querySelector", &[selector.into()]);
            // An entry that was typed and not yet added to its list is part of what is being saved.
            browser::call(&find("[data-entry] > button"), "click", &[]);
            if find("[data-unreadable] .input").is_truthy() {
                browser::call(&find("[data-unreadable] .input"), "focus", &[]);
                return reveal_problem(&event.target().into());
            }
            // Unreadable text that is not on show is on another tab, or else in a field that no longer applies.
            if !self.has_tabs.get_value() {
                self.places.unreadable.set(Default::default());
            } else if let Some((name, _)) = self.places.unreadable.get_untracked().pop_first() {
                return self.task.problem.set(Some(Problem::new("unfinished", "").at(&name)));
            }
            let warning = self.warn.get_value().and_then(|warn| warn(&self.saved(), &self.draft.get_untracked()));
            match warning {
                Some(warning) => warning.ask(Box::new(run.clone())),
                None => run(),
            }
        };
        html! {
            <form class="form" novalidate=true data-unsaved=move || self.is_changed() node_ref=node on:submit=submit>
                {content}
            </form>
        }
    }
}
