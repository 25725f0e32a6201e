//! A tool's recent calls, and the versions that name it.

use aisle_api::{calls::LoggedCall, custom_tools::ToolUser};

use crate::prelude::*;

pub(super) fn calls(tool_path: String) -> AnyView {
    fetch::<Vec<LoggedCall>>(format!("{tool_path}/calls")).view(|calls| {
        if calls.is_empty() {
            return empty(icon::PLAY, t!("calls-none"), t!("tool-no-calls-advice"), nothing());
        }
        let columns = [t!("call-time"), t!("status"), t!("call-origin"), t!("call-duration"), String::new()];
        table(t!("tool-calls"), &columns, calls.into_iter().map(line))
    })
}

fn line(call: LoggedCall) -> Row {
    let status = match (&call.error, call.unmade) {
        (_, Some(unmade)) => badge(Tone::Neutral, locale::variant("call", unmade)),
        (Some(error), _) => titled(badge(Tone::Bad, t!("call-failed")), locale::reason(error)),
        (None, None) => badge(Tone::Good, t!("call-worked")),
    };
    let origin = match call.conversation_id.as_str() {
        "" => cell(t!("call-no-conversation")),
        _ if call.is_playground => cell(t!("playground-title")),
        id => html! { <a href=href(&format!("conversations/{}", browser::encode(id)))>{t!("conversation")}</a> },
    };
    let cells = [cell(locale::date_time(call.created_at)), status, origin, cell(locale::duration(call.microseconds))];
    let show = move || {
        let LoggedCall { input, output, .. } = call.clone();
        open_dialog(call.tool.clone(), move || {
            html! {
                <div class="stack">
                    <h3>{t!("call-arguments")}</h3>
                    {json_block(t!("call-arguments"), &input)}
                    {output.as_ref().map(|output| html! { <h3>{t!("tool-seen")}</h3> {json_block(t!("tool-seen"), output)} })}
                    <div class="dialog-actions">{button(t!("close")).on_click(close_dialog)}</div>
                </div>
            }
        });
    };
    row(cells.into_iter().chain([button(t!("details")).quiet().on_click(show)]))
}

pub(super) fn users(users: Vec<ToolUser>) -> AnyView {
    if users.is_empty() {
        return empty(icon::SPARKLE, t!("not-used"), t!("tool-unused-advice"), link_to("agents", t!("agents-title")));
    }
    let line = |user: ToolUser| {
        let status = user.is_live.then(|| badge(Tone::Good, t!("version-live")));
        row([cell(user.agent_name), cell(t!("version-number", number = user.version_number)), cell(status)])
            .link(href(&format!("agents/{}?tab=capabilities&version={}", user.agent_id, user.version_id)))
    };
    table(t!("used-by"), &[t!("agent"), t!("version"), t!("status")], users.into_iter().map(line))
}
