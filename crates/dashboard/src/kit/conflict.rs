//! Saving over a value that someone else may have changed. Changes to different fields are merged, and a clash is shown
//! for the member to settle.

use aisle_api::merge::{Merged, merge};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::drafts;
use crate::prelude::*;

/// Another save can land between reading the value and replacing it.
const ATTEMPTS: usize = 4;

#[derive(Clone)]
pub(super) struct Conflict<T> {
    pub theirs: T,
    merge: fn(&T, &T, &T) -> Merged<T>,
}

impl<T: Editable> Form<T> {
    /// `PUT`s the edits, merged with what `GET` now gives at that path. It fails if the two clash.
    pub async fn replace(self, path: impl AsRef<str>, sent: T) -> api::Result<T> {
        self.replace_with(path, sent, |current| current, Ok).await
    }

    /// [`Form::replace`], where the API's types are not the form's.
    pub async fn replace_with<Read: DeserializeOwned + 'static, Body: Serialize + 'static, Answer>(
        self,
        path: impl AsRef<str>,
        sent: T,
        read: fn(Read) -> T,
        body: fn(T) -> api::Result<Body>,
    ) -> api::Result<Answer>
    where
        Answer: DeserializeOwned + 'static,
    {
        let (url, base, draft_key) = (api::url(path.as_ref()), self.saved(), self.draft_key.get_value());
        self.conflict.set(None);
        api::finish_anyway(async move {
            let mut attempts = 1..ATTEMPTS;
            loop {
                let (current, tag) = api::get_tagged(&url).await?;
                let theirs = read(current);
                let merged = merge(&base, &sent, &theirs);
                if !merged.clashes.is_empty() {
                    self.conflict.try_set(Some(Conflict { theirs, merge }));
                    return Err(Problem::new("stale", ""));
                }
                match api::put_if_unchanged(&url, &tag, &body(merged.with_mine)?).await {
                    Err(problem) if problem.code == "stale" && attempts.next().is_some() => {}
                    answer => return answer.inspect(|_| drafts::note_saved(draft_key.as_deref(), &sent)),
                }
            }
        })
        .await
    }

    /// Takes the server's answer to `sent`. What was typed since then stays.
    pub fn accept(self, sent: &T, saved: T) {
        if let Some(draft) = self.draft.try_get_untracked() {
            self.rebase(saved.clone(), merge(sent, &draft, &saved).with_mine);
        }
    }

    /// Lays edits that began from `base` over the saved value.
    pub fn restore(self, base: T, edited: T) {
        let theirs = self.saved();
        let merged = merge(&base, &edited, &theirs);
        if merged.clashes.is_empty() {
            self.draft.set(merged.with_mine);
        } else {
            self.rebase(base, edited);
            self.conflict.set(Some(Conflict { theirs, merge }));
        }
    }
}

impl<T: Data> Conflict<T> {
    pub fn view(self, form: Form<T>) -> AnyView {
        let (conflict, node) = (StoredValue::new(self), Node::new());
        let merged = move || {
            let Self { theirs, merge } = conflict.get_value();
            (merge(&form.saved(), &form.draft.get_untracked(), &theirs), theirs)
        };
        let settle = move |keeps_mine: bool| {
            let (merged, theirs) = merged();
            let element = browser::call(&node.get_untracked().into(), "closest", &["form".into()]);
            form.rebase(theirs, if keeps_mine { merged.with_mine } else { merged.with_theirs });
            if keeps_mine {
                browser::call(&element, "requestSubmit", &[]);
            }
        };
        let clash = |(place, value): (String, Value)| {
            let text = Some(words(&value)).filter(|text| !text.is_empty()).unwrap_or_else(|| t!("conflict-empty"));
            let label = form.places.label(&place);
            let label = label.map_or_else(|| t!("conflict-theirs"), |label| t!("conflict-theirs-of", label = label));
            html! { <div><h3>{label}</h3><p class="conflict-value" dir="auto">{text}</p></div> }
        };
        let content = html! {
            <div class="stack">
                <p>{t!("conflict-about")}</p>
                {each(merged().0.clashes, clash)}
                <div class="row">
                    {button(t!("conflict-keep-mine")).on_click(move || settle(true))}
                    {button(t!("conflict-take-theirs")).on_click(move || settle(false))}
                </div>
            </div>
        };
        html! { <div class="form-problem" tabindex="-1" node_ref=node>{note(Tone::Bad, content)}</div> }
    }
}

/// What a value says, without its structure.
fn words(value: &Value) -> String {
    let lines =
        |values: Vec<&Value>| Vec::from_iter(values.into_iter().map(words).filter(|line| !line.is_empty())).join("\n");
    match value {
        Value::Null => String::new(),
        Value::Bool(is_on) => t!(if *is_on { "conflict-on" } else { "conflict-off" }),
        Value::Number(number) => locale::number(number.as_f64().unwrap_or_default()),
        Value::String(text) => text.clone(),
        Value::Array(items) => lines(items.iter().collect()),
        Value::Object(fields) => {
            let is_typed = |name: &str| !["id", "kind"].contains(&name);
            lines(fields.iter().filter(|(name, _)| is_typed(name)).map(|(_, value)| value).collect())
        }
    }
}
