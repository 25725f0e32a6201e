//! An agent's "Capabilities" tab: its chat tools, capabilities, catalog and custom tools.

use aisle_api::{
    agents::{Capability, ChatTool, CustomToolUse, VersionSpec},
    custom_tools::{ToolStatus, ToolSummary},
};

use crate::{
    pages::{custom_tools::status_badge, tools},
    prelude::*,
};

pub(super) fn view(form: Form<VersionSpec>) -> AnyView {
    let (chosen, able) =
        (form.field("tools", |of| &mut of.tools), form.field("capabilities", |of| &mut of.capabilities));
    let tool = |tool| {
        let cog = button(t!("tool-settings", name = tools::name(tool))).icon_only(icon::COG);
        let tick = chosen.has(tool).label(tools::name(tool)).hint(tools::about(tool)).checkbox();
        html! { <li>{tick}{tools::settings_page(tool).map(|page| cog.external(href(page)))}</li> }
    };
    let capability = |capability| {
        let tick = able.has(capability).label(locale::variant("capability", capability));
        html! { <li>{tick.hint(locale::variant("capability-about", capability)).checkbox()}</li> }
    };
    let catalog = form.field("uses_catalog", |spec| &mut spec.uses_catalog).label(t!("version-catalog")).hide_label();
    let catalogs = [(true, "version-catalog-site"), (false, "version-catalog-none")]
        .map(|(uses, id)| (uses, t!(id), t!(format!("{id}-about"))));
    html! {
        {card(t!("chat-tools"))
            .about(t!("chat-tools-about"))
            .body(html! { <ul class="checklist">{each(ChatTool::ALL, tool)}</ul> })}
        {card(t!("agent-capabilities"))
            .body(html! { <ul class="checklist">{each(Capability::ALL, capability)}</ul> })}
        {card(t!("version-catalog")).body(catalog.radio_cards(catalogs))}
        {card(t!("custom-tools")).about(t!("version-custom-tools-about")).body(custom_tools(form))}
    }
}

fn custom_tools(form: Form<VersionSpec>) -> AnyView {
    let used = form.field("custom_tools", |spec| &mut spec.custom_tools);
    let list = fetch::<Vec<ToolSummary>>("custom-tools").view(move |tools| match tools.is_empty() {
        true => {
            html! { <div class="row">{t!("custom-tools-none")}{link_to("tools/new", t!("custom-tool-new"))}</div> }
        }
        false => html! { <ul class="checklist">{each(tools, |tool| custom_tool(used, tool))}</ul> },
    });
    html! { {list} {used.problem_text()} }
}

fn custom_tool(used: Field<Vec<CustomToolUse>>, tool: ToolSummary) -> AnyView {
    let id = StoredValue::new(tool.id);
    let find = move || used.get().into_iter().find(|used| used.id == id.get_value()).map(|used| used.description);
    let put = move |description: Option<String>| {
        used.update(|used| {
            used.retain(|used| used.id != id.get_value());
            used.extend(description.map(|description| CustomToolUse { id: id.get_value(), description }));
            used.sort_by(|a, b| a.id.cmp(&b.id));
        });
    };
    let is_used = Field::new(move || find().is_some(), move |is_used: bool| put(is_used.then(String::new)));
    let own = Field::new(move || find().unwrap_or_default(), move |text| put(Some(text)));
    let label = t!("version-override", name = tool.name);
    let overriding = move |is_used: bool| {
        is_used.then(|| own.label(label.clone()).hint(t!("version-override-hint")).textarea(2)).into_content()
    };
    html! {
        <li>
            {is_used.label(tool.name).hint(tool.description).checkbox()}
            {(tool.status != ToolStatus::Published || tool.has_unpublished_changes)
                .then(|| status_badge(tool.status, tool.has_unpublished_changes))}
            <div class="checklist-more">{keyed(move || is_used.get(), overriding)}</div>
        </li>
    }
}
