//! The test panel: one call, with the raw answer beside what the model would see.

use aisle_api::custom_tools::{CustomTool, ParameterKind, Trial, TrialResult, covers};
use serde_json::{Map, Value, json};

use super::detail::Editor;
use crate::prelude::*;

const MAX_FIELDS_OFFERED: usize = 60;

pub(super) fn view(editor: Editor) -> AnyView {
    let claims = Memo::new(move |_| blank_customer(&editor.tool.get().customer_claims));
    let form = Form::new(Trial { customer: claims.get(), ..Trial::default() });
    let result = RwSignal::new(None::<TrialResult>);
    let run = move |mut trial: Trial| async move {
        if untrack(|| editor.form.is_changed()) {
            // Its problem belongs to a field of the tool's own form.
            if let Err(problem) = editor.save(editor.form.draft.get_untracked()).await {
                editor.form.task.problem.set(Some(problem));
                return Ok(());
            }
        }
        // Each real change needs its own tick.
        form.draft.update(|trial| trial.confirms_write = false);
        let schema = editor.tool.get_untracked().input_schema;
        trial.input.retain(|name, _| schema["properties"].get(name).is_some());
        result.set(None);
        let answer = api::post(format!("{}/test", editor.path()), &trial).await;
        result.set(Some(answer.map_err(|problem| locale::reword(problem, "customer", "customer-id"))?));
        // The call turns an MCP tool off if its server has changed it.
        let tool: CustomTool = api::get(editor.path()).await?;
        editor.tool.update(|shown| (shown.status, shown.off_reason) = (tool.status, tool.off_reason));
        Ok(())
    };
    // "Save and run" can change the parameters, and whether the tool writes, while this form is on show.
    let input = form.field("input", |trial| &mut trial.input);
    let confirms = move |writes: bool| {
        let field = || form.field("confirms_write", |trial| &mut trial.confirms_write);
        writes.then(|| field().label(t!("tool-test-confirm")).checkbox()).into_content()
    };
    let label = move || t!(if editor.form.is_changed() { "tool-save-and-run" } else { "tool-run" });
    let fields = html! {
        {keyed(move || editor.tool.get().input_schema, move |schema| inputs(input, &schema))}
        {keyed(move || claims.get(), move |claims| claims.map(|claims| sample_customer(form, &claims)).into_content())}
        <details class="more">
            <summary class="hint">{t!("tool-test-context")}</summary>
            <div class="stack">
                {form.field("user_input", |trial| &mut trial.user_input).label(t!("tool-test-message")).text()}
                {form.field("vars", |trial| &mut trial.vars).label(t!("tool-test-variables")).json(3)}
            </div>
        </details>
        {keyed(move || editor.form.draft.get().writes, confirms)}
        {form.problem()}
        <div class="row">{keyed(label, move |label| button(label).primary().icon(icon::PLAY).busy(form.task).submit())}</div>
    };
    html! {
        {form.element(run, card(t!("tool-test")).about(t!("tool-test-about")).body(fields))}
        <div role="status" class="unseen">{move || result.get().map(|result| verdict(&result).1)}</div>
        {keyed(move || result.get(), move |result| result.map(|result| outcome(editor, result)).into_content())}
    }
}

/// A string is typed as it is, and anything else as JSON.
pub(super) fn value_control(control: Control<Value>, kind: ParameterKind) -> AnyView {
    match kind {
        ParameterKind::Number | ParameterKind::Boolean => control.json(1),
        ParameterKind::Object | ParameterKind::Array => control.json(3),
        _ => {
            control.typed(|value| value.as_str().unwrap_or_default().to_owned(), |text| Ok(text.into()), Control::text)
        }
    }
}

fn member(object: Field<Map<String, Value>>, name: &str, blank: Value) -> Field<Value> {
    let (name, blank) = (StoredValue::new(name.to_owned()), StoredValue::new(blank));
    let change = move |value| {
        object.update(|object| match value == blank.get_value() {
            true => _ = object.remove(&name.get_value()),
            false => _ = object.insert(name.get_value(), value),
        });
    };
    Field::new(move || object.get().remove(&name.get_value()).unwrap_or_else(|| blank.get_value()), change)
}

fn inputs(input: Field<Map<String, Value>>, schema: &Value) -> AnyView {
    let control = |(name, schema): (&String, &Value)| {
        let kind = match schema["type"].get(0).unwrap_or(&schema["type"]).as_str() {
            Some("string") => ParameterKind::String,
            Some("number" | "integer" | "boolean") => ParameterKind::Number,
            _ => ParameterKind::Object,
        };
        let blank = if kind == ParameterKind::String { "".into() } else { Value::Null };
        let hint = schema["description"].as_str().unwrap_or_default().to_owned();
        value_control(member(input, name, blank).label(name.clone()).hint(hint), kind)
    };
    html! { {each(schema["properties"].as_object().into_iter().flatten(), control)} {input.problem_text()} }
}

fn blank_customer(claims: &[String]) -> Option<Map<String, Value>> {
    let names = claims.iter().map(String::as_str).chain(["sub"]);
    (!claims.is_empty()).then(|| names.map(|name| (name.to_owned(), "".into())).collect())
}

fn sample_customer(form: Form<Trial>, claims: &Map<String, Value>) -> AnyView {
    let customer = form.field("customer", |trial| trial.customer.get_or_insert_default());
    let claim =
        |name: &String| value_control(member(customer, name, "".into()).label(name.clone()), ParameterKind::String);
    html! {
        <fieldset>
            <legend class="label">{t!("tool-test-customer")}</legend>
            <div class="columns">{each(claims.keys(), claim)}</div>
            {customer.problem_text()}
        </fieldset>
    }
}

fn verdict(result: &TrialResult) -> (Tone, String) {
    if result.error.is_some() { (Tone::Bad, t!("call-failed")) } else { (Tone::Good, t!("call-worked")) }
}

fn outcome(editor: Editor, result: TrialResult) -> AnyView {
    let (tone, verdict) = verdict(&result);
    let block =
        |id: &str, value: &Value| html! { <div class="field"><h3>{t!(id)}</h3>{json_block(t!(id), value)}</div> };
    let file = |address: String| match address.starts_with("data:audio") {
        true => html! { <audio controls=true src=address /> },
        false => html! { <img class="made-image" src=address alt=t!("tool-made-image") /> },
    };
    card(t!("tool-answer"))
        .action(badge(tone, verdict))
        .action(result.http_status.map(|status| badge(Tone::Neutral, format!("HTTP {status}"))))
        .action(badge(Tone::Neutral, locale::duration(result.microseconds)))
        .body(html! {
            {result.error.map(|error| note(Tone::Bad, locale::reason(&error)))}
            <div class="columns">
                {result.raw.as_ref().map(|raw| block("tool-raw", raw))}
                {result.visible.as_ref().map(|visible| block("tool-seen", visible))}
            </div>
            {result.raw.as_ref().map(|raw| field_choice(editor, raw))}
            {(result.effects != Default::default()).then(|| block("tool-effects", &json!(result.effects)))}
            {result.cards.map(widget::carousel)}
            {each(result.files, file)}
        })
}

/// The answer's own fields, so that nobody has to type their paths.
fn field_choice(editor: Editor, raw: &Value) -> Option<AnyView> {
    let mut paths = Vec::new();
    collect_paths(raw, String::new(), &mut paths);
    let visible = editor.form.field("visible_fields", |spec| &mut spec.visible_fields);
    let tick = |path: String| {
        let (label, own) = (path.clone(), visible.has(path.clone()));
        let is_covered = Memo::new(move |_| visible.get().iter().any(|wider| *wider != path && covers(wider, &path)));
        let field = Field::new(move || own.get() || is_covered.get(), move |is_on| own.set(is_on));
        field.label(label).disabled(move || is_covered.get()).checkbox()
    };
    (!paths.is_empty()).then(|| {
        html! {
            <fieldset class="field">
                <legend class="label">{t!("tool-visible")}</legend>
                <p class="hint">{t!("tool-pick-fields")}</p>
                <div class="columns mono field-choice">{each(paths, tick)}</div>
                {visible.problem_text()}
            </fieldset>
        }
    })
}

fn collect_paths(value: &Value, path: String, paths: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            let dot = if path.is_empty() { "" } else { "." };
            fields.iter().for_each(|(name, field)| collect_paths(field, format!("{path}{dot}{name}"), paths));
        }
        Value::Array(items) => items.iter().for_each(|item| collect_paths(item, format!("{path}[]"), paths)),
        _ if path.is_empty() || paths.len() == MAX_FIELDS_OFFERED || paths.contains(&path) => {}
        _ => paths.push(path),
    }
}
