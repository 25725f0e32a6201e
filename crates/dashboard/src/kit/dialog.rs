//! Modal dialogs. One shows at a time, and it closes when the page changes.

use std::{
    any::Any,
    cell::RefCell,
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use leptos::prelude::ArcRwSignal;

use crate::prelude::*;

type Dialog = (String, Arc<dyn Fn() -> AnyView + Send + Sync>);

static DIALOG: LazyLock<ArcRwSignal<Option<Dialog>>> = LazyLock::new(ArcRwSignal::default);

thread_local! {
    /// What was typed in dialogs that closed without Cancel, such as by Escape: the first value and the edited one.
    static INTERRUPTED: RefCell<HashMap<String, Box<dyn Any>>> = RefCell::default();
}

/// Replaces any that is open.
pub fn open_dialog(title: String, content: impl Fn() -> AnyView + Send + Sync + 'static) {
    // Closing gives the focus back to the opener, for the next one to remember.
    close_dialog();
    DIALOG.set(Some((title, Arc::new(content))));
}

pub fn close_dialog() {
    browser::call(&browser::find("#dialog"), "close", &[]);
    DIALOG.set(None);
}

/// A dialog that edits `value`. It closes when `submit` succeeds, unless that opened another.
pub fn form_dialog<T: Data, F: Future<Output = api::Result> + 'static>(
    title: String,
    action: impl Fn() -> Button + Send + Sync + 'static,
    value: T,
    fields: impl Fn(Form<T>) -> AnyView + Send + Sync + 'static,
    submit: impl Fn(T) -> F + Send + Sync + 'static,
) {
    dialog_with_form(title, action, value, fields, move |_, value| submit(value));
}

fn dialog_with_form<T: Data, F: Future<Output = api::Result> + 'static>(
    title: String,
    action: impl Fn() -> Button + Send + Sync + 'static,
    value: T,
    fields: impl Fn(Form<T>) -> AnyView + Send + Sync + 'static,
    submit: impl Fn(Form<T>, T) -> F + Send + Sync + 'static,
) {
    let (submit, key) = (Arc::new(submit), format!("{:?} {} {title}", session::account_id(), untrack(address::path)));
    open_dialog(title, move || {
        let (form, submit) = (Form::new(value.clone()), submit.clone());
        let forget = keep_typing(form, key.clone());
        // Held, or the next dialog could be given the same address.
        let shown = || DIALOG.get_untracked().map(|(_, content)| content);
        let submit = move |value| {
            let (work, this) = (submit(form, value), shown());
            // The work can end the dialog's page, after which nothing more runs here.
            forget();
            async move {
                work.await.inspect_err(|_| _ = form.draft.try_update(|_| ()))?;
                if shown().zip(this).is_some_and(|(shown, this)| Arc::ptr_eq(&shown, &this)) {
                    close_dialog();
                }
                Ok(())
            }
        };
        let cancel = button(t!("cancel")).on_click(move || {
            forget();
            close_dialog();
        });
        let content = html! {
            <div class="stack">
                {fields(form)}
                {form.problem()}
                <div class="dialog-actions">{cancel}{action().busy(form.task).submit()}</div>
            </div>
        };
        form.element(submit, content)
    });
}

/// Brings back what was typed when the same dialog was last interrupted, and keeps what is typed now. The result
/// forgets it until the draft next changes.
fn keep_typing<T: Data>(form: Form<T>, key: String) -> impl Fn() + Copy {
    let kept = INTERRUPTED.with_borrow_mut(|all| all.remove(&key)?.downcast::<(T, T)>().ok());
    kept.filter(|kept| kept.0 == form.saved()).into_iter().for_each(|kept| form.draft.set(kept.1));
    let key = StoredValue::new(key);
    Effect::new(move || {
        let typed = Box::new((form.saved(), form.draft.get()));
        INTERRUPTED.with_borrow_mut(|all| all.insert(key.get_value(), typed));
    });
    move || INTERRUPTED.with_borrow_mut(|all| _ = all.remove(&key.get_value()))
}

/// A [`save_dialog`] whose `submit` gets the form, to save with [`Form::replace`].
pub fn edit_dialog<T: Data, F: Future<Output = api::Result> + 'static>(
    title: String,
    value: T,
    fields: impl Fn(Form<T>) -> AnyView + Send + Sync + 'static,
    submit: impl Fn(Form<T>, T) -> F + Send + Sync + 'static,
) {
    dialog_with_form(title, || button(t!("save")).primary(), value, fields, submit);
}

/// A [`form_dialog`] whose button is Save.
pub fn save_dialog<T: Data, F: Future<Output = api::Result> + 'static>(
    title: String,
    value: T,
    fields: impl Fn(Form<T>) -> AnyView + Send + Sync + 'static,
    submit: impl Fn(T) -> F + Send + Sync + 'static,
) {
    form_dialog(title, || button(t!("save")).primary(), value, fields, submit);
}

/// Asks before something that cannot be undone. A failure shows in the dialog.
pub fn confirm<F: Future<Output = api::Result> + 'static>(
    question: String,
    consequence: String,
    action: String,
    work: impl Fn() -> F + Send + Sync + 'static,
) {
    let action = move || button(action.clone()).primary().danger();
    form_dialog(question, action, (), move |_| html! { <p class="muted">{&consequence}</p> }, move |()| work());
}

pub(crate) fn dialogs() -> AnyView {
    let view = |(title, content): Dialog| {
        let closed = |event: web_sys::Event| {
            if browser::get(&event, "target.isConnected").is_truthy() {
                DIALOG.set(None);
            }
        };
        modal("dialog", title, untrack(|| content()), closed)
    };
    Content::into_content(move || DIALOG.get().map(view))
}

pub(crate) fn modal(id: &str, title: String, content: AnyView, closed: impl Fn(web_sys::Event) + 'static) -> AnyView {
    let (node, title_id) = (Node::new(), browser::unique_id());
    Effect::new(move || _ = node.get().map(|dialog| browser::call(&dialog, "showModal", &[])));
    html! {
        <dialog id=id class="dialog" aria-labelledby=&title_id node_ref=node on:close=closed>
            <h2 id=&title_id>{title}</h2>
            {content}
        </dialog>
    }
}
