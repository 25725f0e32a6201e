//! A tool's parameters, and who fills each.

use aisle_api::custom_tools::{FilledBy, Parameter, ParameterKind, ToolKind, ToolSpec};
use serde_json::Value;

use crate::prelude::*;

pub(super) fn view(form: Form<ToolSpec>, kind: ToolKind) -> Option<AnyView> {
    let list = form.field("parameters", |spec| &mut spec.parameters);
    let content = match kind {
        ToolKind::DataSource | ToolKind::WebSearch => return None,
        // Their names and types are the MCP server's.
        ToolKind::Mcp => keyed(move || list.get().len(), move |count| each(0..count, |at| theirs(list, at))),
        _ => {
            let add = list.add_button(t!("parameter-add"), || Parameter { is_required: true, ..Parameter::default() });
            list.boxes(|parameter| parameter.name.clone(), fields, add)
        }
    };
    let problem = (kind == ToolKind::Mcp).then(|| list.problem_text());
    Some(card(t!("parameters")).about(t!("parameters-about")).body(html! { {content} {problem} }))
}

fn theirs(list: Field<Vec<Parameter>>, at: usize) -> AnyView {
    let parameter = list.item(at, Parameter::default());
    html! { <fieldset><legend class="label mono">{move || parameter.get().name}</legend>{source(parameter)}</fieldset> }
}

fn fields(parameter: Field<Parameter>) -> AnyView {
    let kinds = ParameterKind::ALL.map(|kind| (kind, locale::variant("parameter-kind", kind)));
    let for_model = move |is_the_models: bool| {
        let fields = || {
            html! {
                {parameter.member("description", |of| &mut of.description).label(t!("description")).text()}
                {parameter.part(|of| &mut of.is_required).label(t!("parameter-required")).checkbox()}
                <details>
                    <summary class="hint">{t!("parameter-schema")}</summary>
                    {parameter.member("schema", |of| &mut of.schema).label(t!("parameter-schema")).hide_label()
                        .placeholder(r#"{ "pattern": "^[0-9]+$" }"#).json(3)}
                </details>
            }
        };
        is_the_models.then(fields).into_content()
    };
    html! {
        <div class="columns">
            {parameter.member("name", |of| &mut of.name).label(t!("name")).text()}
            {parameter.part(|of| &mut of.kind).label(t!("parameter-kind")).select(kinds)}
        </div>
        {source(parameter)}
        {keyed(move || parameter.get().source == FilledBy::Model, for_model)}
    }
}

fn source(parameter: Field<Parameter>) -> AnyView {
    let source = parameter.member("source", |parameter| &mut parameter.source);
    let (constant, customer) =
        (|| FilledBy::Constant { value: "".into() }, || FilledBy::Customer { claim: "sub".into() });
    let blank = move || match source.get() {
        FilledBy::Model => FilledBy::Model,
        FilledBy::Constant { .. } => constant(),
        FilledBy::Customer { .. } => customer(),
    };
    let options =
        [(FilledBy::Model, "parameter-model"), (constant(), "parameter-constant"), (customer(), "parameter-customer")];
    let who = Field::new(blank, move |chosen| source.set(chosen)).label(t!("parameter-source"));
    let detail = move |(blank, kind)| match blank {
        FilledBy::Model => nothing(),
        FilledBy::Constant { .. } => {
            let read = move || if let FilledBy::Constant { value } = source.get() { value } else { Value::Null };
            let value = Field::new(read, move |value| source.set(FilledBy::Constant { value }))
                .problem_of(source)
                .label(t!("value"));
            super::trial::value_control(value, kind)
        }
        FilledBy::Customer { .. } => {
            let read = move || if let FilledBy::Customer { claim } = source.get() { claim } else { String::new() };
            let claim = Field::new(read, move |claim| source.set(FilledBy::Customer { claim })).problem_of(source);
            claim.label(t!("parameter-claim")).hint(t!("parameter-claim-hint")).text()
        }
    };
    html! {
        <div class="columns">
            {who.select(options.map(|(source, label)| (source, t!(label))))}
            {keyed(move || (blank(), parameter.get().kind), detail)}
        </div>
    }
}
