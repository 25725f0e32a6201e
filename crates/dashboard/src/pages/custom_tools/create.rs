//! Makes a draft from the few things that its kind cannot do without. The rest is on the tool's own page.

use aisle_api::{
    Check,
    custom_tools::{CustomTool, EVERY_FIELD, ScriptConfig, ToolConfig, ToolKind, ToolSpec},
};

use super::{MANUAL, config, tool_href};
use crate::prelude::*;

const FIRST_SCRIPT: &str = "return { days: input.express ? 1 : 3 };";

pub fn view() -> AnyView {
    let form = Form::new(ToolSpec::new("", "", "", ToolConfig::Http(Default::default()))).kept("new tool");
    let kind =
        Field::new(move || form.draft.get().config.kind(), move |kind| form.draft.update(|spec| reset(spec, kind)));
    let kinds =
        ToolKind::ALL.map(|kind| (kind, locale::variant("tool-kind", kind), locale::variant("tool-kind-about", kind)));
    let rest = move |kind| match kind {
        ToolKind::DataSource => data_sources(form),
        _ => html! {
            {card(t!("tool-configuration")).body(config::essentials(form, kind))}
            {card(t!("tool-naming")).body(naming(form, false))}
            {form.problem()}
            {save_bar(t!("custom-tool-draft-hint"), html! {
                {form.discard_button()}
                {button(t!("custom-tool-create")).primary().busy(form.task).submit()}
            })}
        },
    };
    let content = html! {
        <div class="stack">
            {card(t!("kind")).about(t!("tool-kind-fixed")).body(kind.label(t!("kind")).hide_label().radio_cards(kinds))}
            {keyed(move || kind.get(), rest)}
        </div>
    };
    page(t!("custom-tool-new"))
        .narrow()
        .back(t!("tools-title"), href("tools"))
        .action(button(t!("documentation")).icon(icon::EXTERNAL).external(MANUAL.to_owned()))
        .body(form.element(move |spec| create(form, spec), content))
}

async fn create(form: Form<ToolSpec>, mut spec: ToolSpec) -> api::Result {
    spec.follow_template(&form.saved());
    spec.check()?;
    let tool: CustomTool = api::post("custom-tools", &spec).await?;
    form.forget_draft();
    address::go(&tool_href(&tool.id));
    toast(t!("custom-tool-created"));
    Ok(())
}

fn reset(spec: &mut ToolSpec, kind: ToolKind) {
    let config = match kind {
        ToolKind::Http => ToolConfig::Http(Default::default()),
        ToolKind::Mcp => ToolConfig::Mcp(Default::default()),
        ToolKind::DataSource => ToolConfig::DataSource(Default::default()),
        ToolKind::WebSearch => ToolConfig::WebSearch(Default::default()),
        ToolKind::SmartFunction => ToolConfig::SmartFunction(Default::default()),
        ToolKind::Script => ToolConfig::Script(ScriptConfig { code: FIRST_SCRIPT.to_owned() }),
    };
    *spec = ToolSpec::new(&spec.name, &spec.slug, &spec.description, config);
    // Only an API's answer can hold what the merchant has not seen.
    if !matches!(kind, ToolKind::Http | ToolKind::Mcp) {
        spec.visible_fields = vec![EVERY_FIELD.to_owned()];
    }
}

/// The slug follows the name until it is changed by hand.
pub(super) fn naming(form: Form<ToolSpec>, is_slug_fixed: bool) -> AnyView {
    let rename = move |name: String| {
        form.draft.update(|spec| {
            if !is_slug_fixed && spec.slug == slug_of(&spec.name) {
                spec.slug = slug_of(&name);
            }
            spec.name = name;
        });
    };
    let name = form.claim("name", Field::new(move || form.draft.get().name, rename));
    let slug = form.field("slug", |spec| &mut spec.slug).label(t!("tool-slug")).disabled(move || is_slug_fixed);
    let description = form.field("description", |spec| &mut spec.description).label(t!("description"));
    html! {
        <div class="columns">{name.label(t!("name")).text()}{slug.hint(t!("tool-slug-hint")).text()}</div>
        {description.hint(t!("tool-description-hint")).textarea(3)}
    }
}

fn slug_of(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

fn data_sources(form: Form<ToolSpec>) -> AnyView {
    let task = Task::default();
    let generate = move || {
        task.run(async move {
            let added: Vec<CustomTool> = api::post("custom-tools/data-sources", &()).await?;
            form.forget_draft();
            address::go(&href("tools?kind=data_source"));
            toast(t!("data-sources-added", count = added.len()));
            Ok(())
        });
    };
    save_bar(t!("data-sources-about"), button(t!("data-sources-generate")).primary().busy(task).on_click(generate))
}
