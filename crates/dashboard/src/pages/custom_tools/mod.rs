//! The list of custom tools, which is the lower half of the Tools page.

mod config;
pub mod connections;
mod constants;
pub mod create;
mod customer_key;
pub mod detail;
mod history;
mod parameters;
mod results;
mod secrets;
mod trial;

use aisle_api::custom_tools::{ToolKind, ToolStatus, ToolSummary};
use serde::Serialize;

use crate::{pages::tools::usage, prelude::*};

const MANUAL: &str = "/docs/custom-tools.md";
const STATUSES: [ToolStatus; 3] = [ToolStatus::Published, ToolStatus::Draft, ToolStatus::Deactivated];

pub fn list() -> AnyView {
    let can_manage = session::can_edit(Area::Administration);
    let content = fetch::<Vec<ToolSummary>>("custom-tools").view(move |tools| {
        if tools.is_empty() {
            let advice = t!(if can_manage { "custom-tools-none-advice" } else { "custom-tools-ask-admin" });
            return empty(icon::PLUG, t!("custom-tools-none"), advice, nothing());
        }
        let count = |status| tools.iter().filter(|tool| tool.status == status).count();
        let [published, drafts, deactivated] = STATUSES.map(count);
        let counts =
            t!("custom-tools-counts", all = tools.len(), published = published, drafts = drafts, off = deactivated);
        html! {
            <p class="muted">{counts}</p>
            <div class="toolbar" role="search">
                {Field::query("search").label(t!("custom-tools-search")).search()}
                {filter("kind", "tool-kind", &ToolKind::ALL)}
                {filter("status", "tool-status", &STATUSES)}
            </div>
            {move || matching(&tools, can_manage)}
        }
    });
    card(t!("custom-tools"))
        .about(t!("custom-tools-about"))
        .action(link_to("tools/connections", t!("connections-title")))
        .action(can_manage.then(|| button(t!("custom-tool-new")).primary().icon(icon::PLUS).link(href("tools/new"))))
        .body(content)
}

pub fn status_badge(status: ToolStatus, has_unpublished_changes: bool) -> AnyView {
    let tone = match status {
        ToolStatus::Published if has_unpublished_changes => return badge(Tone::Info, t!("tool-status-changed")),
        ToolStatus::Published => Tone::Good,
        ToolStatus::Draft => Tone::Info,
        ToolStatus::Deactivated => Tone::Warning,
    };
    badge(tone, locale::variant("tool-status", status))
}

fn tool_href(id: &str) -> String {
    href(&format!("tools/custom/{id}"))
}

fn filter(name: &'static str, prefix: &str, choices: &[impl Serialize]) -> AnyView {
    let options = choices.iter().map(|choice| (api::word(choice), locale::variant(prefix, choice)));
    let any = (String::new(), t!(format!("{prefix}-any")));
    Field::query(name).label(t!(name)).hide_label().select([any].into_iter().chain(options))
}

fn matching(tools: &[ToolSummary], can_manage: bool) -> AnyView {
    let [search, kind, status] = ["search", "kind", "status"].map(|name| address::query(name).to_lowercase());
    let is_wanted = |tool: &&ToolSummary| {
        let text = [&tool.name, &tool.slug, &tool.description, &tool.tags.join(" ")].map(|text| text.to_lowercase());
        search.split_whitespace().all(|word| text.iter().any(|text| text.contains(word)))
            && (kind.is_empty() || kind == api::word(tool.kind))
            && (status.is_empty() || status == api::word(tool.status))
    };
    let line = |tool: &ToolSummary| {
        let cells = row([
            titled(&tool.name, html! { <code>{&tool.slug}</code> }),
            cell(locale::variant("tool-kind", tool.kind)),
            status_badge(tool.status, tool.has_unpublished_changes),
            usage(tool.agent_ids.len()),
            cell(locale::date(tool.created_at)),
        ]);
        if can_manage { cells.link(tool_href(&tool.id)) } else { cells }
    };
    let rows: Vec<_> = tools.iter().filter(is_wanted).map(line).collect();
    if rows.is_empty() {
        return empty(icon::SEARCH, t!("custom-tools-no-match"), t!("try-fewer-filters"), nothing());
    }
    table(t!("custom-tools"), &[t!("tool"), t!("kind"), t!("status"), t!("used-by"), t!("created")], rows)
}
