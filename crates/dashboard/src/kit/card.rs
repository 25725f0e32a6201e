//! A titled box, and the kind with its own Save.

use aisle_api::Setting;

use crate::prelude::*;

/// It ends with `body`, `form`, `command` or `setting`.
#[derive(Default)]
#[must_use]
pub struct Card {
    title: String,
    about: Option<String>,
    actions: Vec<AnyView>,
}

pub fn card(title: String) -> Card {
    Card { title, ..Card::default() }
}

impl Card {
    pub fn about(self, about: String) -> Self {
        Self { about: Some(about), ..self }
    }

    pub fn action(mut self, action: impl Content) -> Self {
        self.actions.push(action.into_content());
        self
    }

    /// Stacks the content. A table in it runs from edge to edge.
    pub fn body(self, content: impl Content) -> AnyView {
        self.frame(html! { <div class="card-body">{content.into_content()}</div> })
    }

    /// Save is disabled until the form changes, and takes what `save` returns as the saved value. Unless `can_edit`,
    /// the fields are disabled and there is no Save. The edits are [kept](Form::kept) until then.
    pub fn form<T: Editable, F: Future<Output = api::Result<T>> + 'static>(
        self,
        form: Form<T>,
        can_edit: bool,
        save: impl Fn(T) -> F + 'static,
        fields: AnyView,
    ) -> AnyView {
        self.frame(saving_form(form, can_edit, save, fields))
    }

    /// A form that does something other than save. Unless `can_edit`, the fields are disabled and there is no button.
    pub fn command<T: Data, F: Future<Output = api::Result> + 'static>(
        self,
        form: Form<T>,
        can_edit: bool,
        action: Button,
        submit: impl Fn(T) -> F + 'static,
        fields: AnyView,
    ) -> AnyView {
        self.frame(form.element(submit, form_content(form, can_edit, nothing(), action, fields)))
    }

    /// A form that loads and saves one of the site's settings.
    pub fn setting<S: Data + Setting>(
        self,
        area: Area,
        fields: impl Fn(Form<S>) -> AnyView + Send + 'static,
    ) -> AnyView {
        let path = || format!("settings/{}", S::NAME);
        self.frame(fetch::<S>(path()).view(move |setting| {
            let form = Form::new(setting);
            let checked = |mut setting: S| setting.check().map(|()| setting);
            let save = move |setting| form.replace_with(path(), setting, |current| current, checked);
            let form = if session::can_edit(area) { form.kept(S::NAME) } else { form };
            saving_form(form, session::can_edit(area), save, fields(form))
        }))
    }

    fn frame(self, content: AnyView) -> AnyView {
        let id = browser::unique_id();
        html! {
            <section class="card" aria-labelledby=&id>
                <header class="card-header">
                    <div>
                        <h2 id=&id>{self.title}</h2>
                        {self.about.map(|about| html! { <p class="muted">{about}</p> })}
                    </div>
                    <div class="row">{self.actions}</div>
                </header>
                {content}
            </section>
        }
    }
}

fn saving_form<T: Editable, F: Future<Output = api::Result<T>> + 'static>(
    form: Form<T>,
    can_edit: bool,
    save: impl Fn(T) -> F + 'static,
    fields: AnyView,
) -> AnyView {
    let form = if can_edit { form.kept(std::any::type_name::<T>()) } else { form };
    let submit = move |sent: T| {
        let saved = save(sent.clone());
        async move {
            form.accept(&sent, saved.await?);
            toast(t!("saved"));
            Ok(())
        }
    };
    let save = button(t!("save")).disabled(move || !form.is_changed());
    form.element(submit, form_content(form, can_edit, form.discard_button(), save, fields))
}

fn form_content<T: Data>(form: Form<T>, can_edit: bool, discard: AnyView, action: Button, fields: AnyView) -> AnyView {
    let footer = if can_edit {
        html! { {discard}{action.primary().busy(form.task).submit()} }
    } else {
        view_only()
    };
    html! {
        <fieldset class="card-body" disabled=!can_edit>{fields}{form.problem()}</fieldset>
        <footer class="card-footer">{footer}</footer>
    }
}
