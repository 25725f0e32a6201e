//! Which of a form's fields shows its problem.

use std::collections::{BTreeMap, HashMap};

use wasm_bindgen::JsValue;

use crate::prelude::*;

/// The part of a form that is the same for every type of value.
#[derive(Clone, Copy)]
pub(super) struct Places {
    problem: RwSignal<Option<Problem>>,
    /// The names of the fields on show.
    shown: RwSignal<Vec<String>>,
    /// By name, for each field that has been on show.
    labels: StoredValue<HashMap<String, String>>,
    /// By name, text that is not yet a value, such as half-written JSON.
    pub unreadable: RwSignal<BTreeMap<String, String>>,
    /// A password or a key is typed in it.
    pub has_secret: StoredValue<bool>,
}

impl Places {
    pub fn new(problem: RwSignal<Option<Problem>>) -> Self {
        let (shown, labels, unreadable, has_secret) = Default::default();
        Self { problem, shown, labels, unreadable, has_secret }
    }

    pub fn claim<V: Data>(self, name: &str, field: Field<V>) -> Field<V> {
        self.shown.update(|names| names.push(name.to_owned()));
        let (name, gone) = (StoredValue::new(name.to_owned()), name.to_owned());
        on_cleanup(move || {
            self.shown.try_update(|names| names.iter().position(|name| *name == gone).map(|at| names.remove(at)));
        });
        let change = Callback::new(move |value| {
            if self.problem.get_untracked().is_some_and(|problem| holds(&name.get_value(), &problem)) {
                self.problem.set(None);
            }
            field.set(value);
        });
        let own = move || self.problem.get().filter(|_| self.holder() == Some(name.get_value()));
        Field { change, place: Some((self, name)), ..field.problem(move || own().as_ref().map(locale::problem)) }
    }

    /// The name of the narrowest field on show that holds the problem. Tracked.
    pub fn holder(self) -> Option<String> {
        let problem = self.problem.get()?;
        self.shown
            .with(|names| names.iter().filter(|name| holds(name, &problem)).max_by_key(|name| name.len()).cloned())
    }

    pub fn set_label(self, name: String, label: &str) {
        self.labels.update_value(|labels| _ = labels.insert(name, label.to_owned()));
    }

    pub fn label(self, name: &str) -> Option<String> {
        self.labels.with_value(|labels| labels.get(name).cloned())
    }
}

fn holds(name: &str, problem: &Problem) -> bool {
    format!("{}.{}.", problem.field, problem.part).starts_with(&format!("{name}."))
}

/// Scrolls to a form's problem, and moves the focus to its control.
pub(super) fn reveal_problem(form: &JsValue) {
    let find = |selector: &str| browser::call(form, "querySelector", &[selector.into()]);
    let Some(text) = [".form-problem", ".field-problem"].map(find).into_iter().find(JsValue::is_truthy) else { return };
    browser::set(&browser::call(&text, "closest", &["details".into()]), "open", true);
    let control = Some(find("[aria-invalid]")).filter(JsValue::is_truthy).unwrap_or_else(|| text.clone());
    let options = browser::to_js(&serde_json::json!({ "preventScroll": true, "block": "nearest" }));
    browser::call(&control, "focus", std::slice::from_ref(&options));
    browser::call(&text, "scrollIntoView", &[options]);
}
