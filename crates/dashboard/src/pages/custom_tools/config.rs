//! The fields that are particular to each kind of tool.

use aisle_api::{
    connections::{Connection, ConnectionKind, McpTool},
    custom_tools::*,
    secrets::Secret,
};

use super::{connections, secrets};
use crate::prelude::*;

/// `field!(form, Http.path)`. While the kind changes, a field on its way out still reads a config of its own.
macro_rules! field {
    ($form:ident, $kind:ident.$name:ident) => {
        $form.field(concat!("config.", stringify!($name)), |spec| {
            if !matches!(spec.config, ToolConfig::$kind(_)) {
                spec.config = ToolConfig::$kind(Default::default());
            }
            let ToolConfig::$kind(config) = &mut spec.config else { unreachable!() };
            &mut config.$name
        })
    };
}

/// What a draft needs.
pub(super) fn essentials(form: Form<ToolSpec>, kind: ToolKind) -> AnyView {
    match kind {
        ToolKind::Http => request_line(form),
        ToolKind::Mcp => mcp(form),
        ToolKind::DataSource => {
            let operations = CatalogOperation::ALL.map(|of| (of, locale::variant("tool-operation", of)));
            html! {
                <div class="columns">
                    {field!(form, DataSource.operation).label(t!("tool-operation")).select(operations)}
                    {field!(form, DataSource.max_results).label(t!("web-results")).number()}
                </div>
            }
        }
        ToolKind::WebSearch => search_key(field!(form, WebSearch.secret)),
        ToolKind::SmartFunction => {
            field!(form, SmartFunction.prompt).label(t!("tool-prompt")).hint(t!("tool-prompt-hint")).textarea(6)
        }
        ToolKind::Script => field!(form, Script.code).label(t!("tool-script")).hint(t!("tool-script-hint")).code(12),
    }
}

/// What can wait for the tool's own page.
pub(super) fn extras(form: Form<ToolSpec>, kind: ToolKind) -> AnyView {
    match kind {
        ToolKind::Http => html! {
            <p class="hint">{t!("tool-templates-hint")}</p>
            {pairs(field!(form, Http.query), "tool-query", "tool-query-add")}
            {pairs(field!(form, Http.headers), "tool-headers", "tool-headers-add")}
            {field!(form, Http.body).label(t!("tool-body")).hint(t!("tool-body-hint")).code(3)}
            <div class="columns">
                {field!(form, Http.retries).label(t!("tool-retries")).hint(t!("tool-retries-hint")).number()}
                {field!(form, Http.answer_statuses).label(t!("tool-statuses")).hint(t!("tool-statuses-hint")).commas()}
            </div>
        },
        ToolKind::WebSearch => html! {
            {field!(form, WebSearch.is_advanced).label(t!("tool-advanced-search")).switch()}
            {field!(form, WebSearch.max_results).label(t!("web-results")).hint(t!("web-results-hint")).number()}
            <div class="columns">
                {field!(form, WebSearch.include_domains).label(t!("web-domains-allow")).one_per_line(3)}
                {field!(form, WebSearch.exclude_domains).label(t!("web-domains-block")).one_per_line(3)}
            </div>
        },
        ToolKind::SmartFunction => {
            let media = [Medium::Text, Medium::Image, Medium::Audio].map(|of| (of, locale::variant("tool-medium", of)));
            html! {
                <div class="columns">
                    {field!(form, SmartFunction.model).label(t!("version-model")).hint(t!("optional")).text()}
                    {field!(form, SmartFunction.output).label(t!("tool-medium")).segments(media)}
                    {field!(form, SmartFunction.temperature).label(t!("tool-temperature")).hint(t!("optional")).optional_number()}
                    {field!(form, SmartFunction.max_tokens).label(t!("tool-max-tokens")).hint(t!("optional")).optional_number()}
                </div>
            }
        }
        ToolKind::Mcp | ToolKind::DataSource | ToolKind::Script => nothing(),
    }
}

fn request_line(form: Form<ToolSpec>) -> AnyView {
    let method = field!(form, Http.method);
    let choose = move |chosen| {
        method.set(chosen);
        form.draft.update(|spec| spec.writes = chosen != HttpMethod::Get);
    };
    let methods = HttpMethod::ALL.map(|method| (method, api::word(method)));
    html! {
        {connection(field!(form, Http.connection_id), ConnectionKind::Http)}
        <div class="request-line">
            {Field::new(move || method.get(), choose).problem_of(method).label(t!("tool-method")).select(methods)}
            {field!(form, Http.path).label(t!("tool-path")).placeholder("/orders/{number}").hint(t!("tool-path-hint")).text()}
        </div>
    }
}

fn pairs(list: Field<Vec<NamedTemplate>>, title: &str, add: &str) -> AnyView {
    let fields = |pair: Field<NamedTemplate>| {
        name_and_value(pair.member("name", |pair| &mut pair.name), pair.member("value", |pair| &mut pair.value))
    };
    let add = list.add_button(t!(add), || NamedTemplate { name: String::new(), value: String::new() });
    html! { <fieldset><legend class="label">{t!(title)}</legend>{list.boxes(|pair| pair.name.clone(), fields, add)}</fieldset> }
}

/// A select with a button that makes one more choice.
fn picker(chosen: Field<String>, label: String, options: Vec<(String, String)>, add: AnyView) -> AnyView {
    let options = [(String::new(), t!("choose"))].into_iter().chain(options);
    html! { <div class="picker">{chosen.label(label).select(options)}{add}</div> }
}

fn connection(chosen: Field<String>, kind: ConnectionKind) -> AnyView {
    let all = fetch::<Vec<Connection>>("connections");
    all.view(move |list| {
        let options =
            list.into_iter().filter(|of| of.kind == kind).map(|of| (of.id, format!("{} · {}", of.name, of.address)));
        let added = move |connection: Connection| {
            chosen.set(connection.id);
            all.reload();
        };
        let add = button(t!("connection-new")).icon(icon::PLUS).on_click(move || connections::add(kind, added));
        picker(chosen, t!("connection"), options.collect(), add)
    })
}

fn search_key(chosen: Field<String>) -> AnyView {
    let all = fetch::<Vec<Secret>>("secrets");
    all.view(move |list| {
        let added = move |name| {
            chosen.set(name);
            all.reload();
        };
        let add = button(t!("secret-new")).icon(icon::PLUS).on_click(move || secrets::edit(String::new(), added));
        picker(chosen, t!("tool-search-key"), list.into_iter().map(|of| (of.name.clone(), of.name)).collect(), add)
    })
}

fn mcp(form: Form<ToolSpec>) -> AnyView {
    let (server, tool) = (field!(form, Mcp.connection_id), field!(form, Mcp.tool));
    // Of every tool that was picked, so that coming back to one finds who fills its parameters.
    let known = StoredValue::new(form.saved().parameters);
    let listed = move |id: String| {
        if id.is_empty() {
            return nothing();
        }
        fetch::<Vec<McpTool>>(format!("connections/{id}/tools")).view(move |tools| {
            let options: Vec<_> =
                tools.iter().map(|of| (of.name.clone(), of.name.clone(), of.definition.description.clone())).collect();
            let choose = move |name: String| {
                let suggestion = |name: &str| tools.iter().find(|of| of.name == name).map(|of| of.suggested.clone());
                let (earlier, Some(suggested)) = (suggestion(&untrack(|| tool.get())), suggestion(&name)) else {
                    return;
                };
                form.draft.update(|spec| {
                    known.update_value(|known| known.extend(spec.parameters.clone()));
                    spec.pick_mcp_tool(suggested, earlier.as_ref(), &known.get_value());
                    // A saved tool's slug may be fixed, with its field disabled.
                    spec.slug = Some(form.saved().slug).filter(|slug| !slug.is_empty()).unwrap_or(spec.slug.clone());
                });
            };
            Field::new(move || tool.get(), choose).label(t!("tool-mcp-pick")).radio_cards(options)
        })
    };
    html! { {connection(server, ConnectionKind::Mcp)} {keyed(move || server.get(), listed)} {tool.problem_text()} }
}
