//! Labelled controls: `field.label(…).hint(…).text()`.

mod choices;

use crate::prelude::*;

#[must_use]
pub struct Control<V: Data> {
    field: Field<V>,
    frame: Frame,
}

/// What surrounds a control, whatever its value's type.
#[derive(Clone)]
struct Frame {
    id: String,
    label: String,
    hides_label: bool,
    hint: Option<String>,
    placeholder: Option<String>,
    is_disabled: Signal<bool>,
    problem: Signal<Option<String>>,
}

impl<V: Data> Field<V> {
    pub fn label(self, label: String) -> Control<V> {
        self.place.inspect(|(places, name)| places.set_label(name.get_value(), &label));
        let (id, is_disabled, problem) = (browser::unique_id(), false.into(), self.problem);
        let frame = Frame { id, label, hides_label: false, hint: None, placeholder: None, is_disabled, problem };
        Control { field: self, frame }
    }
}

impl<V: Data> Control<V> {
    pub fn hint(mut self, hint: String) -> Self {
        self.frame.hint = Some(hint);
        self
    }

    pub fn placeholder(mut self, example: impl Into<String>) -> Self {
        self.frame.placeholder = Some(example.into());
        self
    }

    /// Only screen readers get the label.
    pub fn hide_label(mut self) -> Self {
        self.frame.hides_label = true;
        self
    }

    pub fn disabled(mut self, is_disabled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.frame.is_disabled = Signal::derive(is_disabled);
        self
    }
}

impl Control<String> {
    pub fn text(self) -> AnyView {
        self.input("text", "off")
    }

    /// With the `type` and `autocomplete` of your choice. `numeric` is text that is typed on a phone's digit keys.
    pub fn input(self, kind: &str, autocomplete: &str) -> AnyView {
        let (field, Frame { is_disabled, problem, .. }) = (self.field, self.frame.clone());
        if let Some((places, _)) = field.place.filter(|_| kind == "password") {
            places.has_secret.set_value(true);
        }
        self.frame.around(html! {
            <input
                id=&self.frame.id
                class="input"
                type=if kind == "numeric" { "text" } else { kind }
                inputmode=(kind == "numeric").then_some(kind)
                autocomplete=autocomplete
                placeholder=self.frame.placeholder.clone()
                disabled=move || is_disabled.get()
                aria-describedby=self.frame.described_by()
                aria-invalid=move || problem.get().map(|_| "true")
                prop:value=move || field.get()
                on:input=move |event| field.set(browser::value(&event))
            />
        })
    }

    /// The field holds the chosen file's name, and `input` the file.
    pub fn file(self, input: Node) -> AnyView {
        let (field, problem) = (self.field, self.frame.problem);
        let chosen = move |event: web_sys::Event| {
            field.set(browser::get(&event, "target.files.0.name").as_string().unwrap_or_default());
        };
        self.frame.around(html! {
            <input
                id=&self.frame.id
                class="input"
                type="file"
                aria-describedby=self.frame.described_by()
                aria-invalid=move || problem.get().map(|_| "true")
                node_ref=input
                on:change=chosen
            />
        })
    }

    /// Changes the field once the typing pauses.
    pub fn search(self) -> AnyView {
        let (field, typed) = (self.field, RwSignal::new(self.field.value.get_untracked()));
        Effect::new(move || typed.set(field.get()));
        Effect::new(move || {
            let text = typed.get();
            if text != field.value.get_untracked() {
                spawn(async move {
                    browser::sleep(250).await;
                    untrack(|| field.set(text));
                });
            }
        });
        let label = self.frame.label.clone();
        let control = Self { field: Field::of(typed), ..self }.hide_label().placeholder(label);
        html! { <div class="search">{icon(icon::SEARCH)}{control.input("search", "off")}</div> }
    }

    pub fn textarea(self, rows: usize) -> AnyView {
        self.lines(rows, false)
    }

    /// A text area for JSON, templates or scripts.
    pub fn code(self, rows: usize) -> AnyView {
        self.lines(rows, true)
    }

    fn lines(self, rows: usize, is_code: bool) -> AnyView {
        let (field, Frame { is_disabled, problem, .. }) = (self.field, self.frame.clone());
        self.frame.around(html! {
            <textarea
                id=&self.frame.id
                class=if is_code { "input mono" } else { "input" }
                rows=rows.to_string()
                dir=if is_code { "ltr" } else { "auto" }
                spellcheck=(!is_code).to_string()
                placeholder=self.frame.placeholder.clone()
                disabled=move || is_disabled.get()
                aria-describedby=self.frame.described_by()
                aria-invalid=move || problem.get().map(|_| "true")
                prop:value=move || field.get()
                on:input=move |event| field.set(browser::value(&event))
            />
        })
    }
}

impl<V: Data> Control<V> {
    /// A value that is typed as text. While `parse` refuses the text, the control says why and its form cannot be sent.
    pub fn typed(
        self,
        show: fn(&V) -> String,
        parse: fn(&str) -> Result<V, String>,
        draw: impl FnOnce(Control<String>) -> AnyView,
    ) -> AnyView {
        let field = self.field;
        // The form keeps text that it cannot read, unless it is a list item's, whose place can change.
        let is_in_list = |name: String| name.split('.').any(|step| step.parse::<usize>().is_ok());
        let place = field.place.filter(|(_, name)| !is_in_list(name.get_value()));
        let kept =
            Memo::new(move |_| place.and_then(|(places, name)| places.unreadable.get().remove(&name.get_value())));
        let typed = RwSignal::new(show(&field.value.get_untracked()));
        let read = move || typed.with(|text| parse(text.trim()));
        Effect::new(move || {
            let value = field.get();
            let text = kept.get().or_else(|| (untrack(read).as_ref() != Ok(&value)).then(|| show(&value)));
            text.filter(|text| *text != typed.get_untracked()).into_iter().for_each(|text| typed.set(text));
        });
        let text = Field::new(
            move || typed.get(),
            move |text: String| {
                typed.set(text.clone());
                let value = untrack(read);
                if let Some((places, name)) = place {
                    places.unreadable.update(|texts| match value {
                        Ok(_) => _ = texts.remove(&name.get_value()),
                        Err(_) => _ = texts.insert(name.get_value(), text),
                    });
                }
                value.into_iter().for_each(|value| field.set(value));
            },
        );
        let problem = Signal::derive(move || read().err().or_else(|| field.problem.get()));
        let input = draw(Control { field: text, frame: Frame { problem, ..self.frame } });
        html! { <div data-unreadable=move || read().is_err()>{input}</div> }
    }
}

impl Control<bool> {
    pub fn checkbox(self) -> AnyView {
        self.tick(None)
    }

    pub fn switch(self) -> AnyView {
        self.tick(Some("switch"))
    }

    fn tick(self, role: Option<&str>) -> AnyView {
        let (field, frame, is_disabled) = (self.field, &self.frame, self.frame.is_disabled);
        html! {
            <div class="tick">
                <input
                    id=&frame.id
                    type="checkbox"
                    role=role
                    disabled=move || is_disabled.get()
                    aria-describedby=frame.described_by()
                    prop:checked=move || field.get()
                    on:change=move |event| field.set(browser::get(&event, "target.checked").is_truthy())
                />
                <div class="field">{frame.label()}{frame.remarks()}</div>
            </div>
        }
    }
}

impl Frame {
    fn around(&self, control: AnyView) -> AnyView {
        html! { <div class="field">{self.label()}{control}{self.remarks()}</div> }
    }

    fn label(&self) -> AnyView {
        html! { <label for=&self.id class=self.label_class()>{&self.label}</label> }
    }

    fn label_class(&self) -> &'static str {
        if self.hides_label { "unseen" } else { "label" }
    }

    fn described_by(&self) -> String {
        format!("{}-remarks", self.id)
    }

    fn remarks(&self) -> AnyView {
        let problem = self.problem;
        html! {
            <div class="remarks" id=self.described_by()>
                {move || problem.get().map(|text| html! { <p class="field-problem" role="alert">{text}</p> })}
                {self.hint.as_ref().map(|hint| html! { <p class="hint">{hint}</p> })}
            </div>
        }
    }
}
