//! The conversation's tool calls, as they happen.

use aisle_api::calls::LoggedCall;
use aisle_protocol::ToolCall;
use leptos::{prelude::IntoAny, tachys::view::keyed::keyed};
use serde_json::Value;

use super::progress::Progress;
use crate::prelude::*;

const POLL_MS: u64 = 500;

#[derive(Clone, PartialEq)]
struct Call {
    logged: LoggedCall,
    /// The server only hands such a call over, so its time says nothing.
    runs_in_browser: bool,
}

pub fn view(progress: Memo<Progress>, chat: Node) -> AnyView {
    let calls = load(move || {
        let id = progress.get().id;
        async move {
            if id.is_empty() {
                return Ok(Vec::new());
            }
            let logged = api::get(format!("playground/conversations/{}/calls", browser::encode(&id))).await?;
            Ok(with_browsers_results(logged, widget::calls(chat)))
        }
    });
    let calls = calls.poll(POLL_MS, move |_| progress.get_untracked().is_streaming);
    let list = Memo::new(move |_| calls.get().unwrap_or_default());
    // Keyed, so that a call that is being read stays open while others arrive.
    let rows = move || {
        let key = |call: &Call| (call.logged.id.clone(), is_settled(&call.logged));
        keyed(list.get(), key, |_, call| (|_| (), entry(call))).into_any()
    };
    let has_none = Memo::new(move |_| list.with(Vec::is_empty));
    let none = move || {
        let advice = |_| empty(icon::TOOL, t!("calls-none"), t!("calls-none-advice"), nothing());
        has_none.get().then(|| calls.view(advice))
    };
    card(t!("calls-title")).about(t!("calls-about")).body(html! { {none} <ol class="calls">{rows}</ol> })
}

fn is_settled(call: &LoggedCall) -> bool {
    call.output.is_some() || call.error.is_some() || call.unmade.is_some()
}

/// The log, newest first, has no result for a tool that the browser runs. The conversation has.
fn with_browsers_results(logged: Vec<LoggedCall>, mut shown: Vec<ToolCall>) -> Vec<Call> {
    let complete = |mut logged: LoggedCall| {
        let runs_in_browser = !is_settled(&logged);
        let at = shown.iter().rposition(|call| runs_in_browser && call.name == logged.tool);
        if let Some(call) = at.map(|at| shown.remove(at)) {
            logged.output = call.output.and_then(|output| serde_json::from_str(output.as_str()).ok());
            logged.error = call.error;
        }
        Call { logged, runs_in_browser }
    };
    logged.into_iter().map(complete).collect()
}

fn entry(Call { logged, runs_in_browser }: Call) -> AnyView {
    let status = match (&logged.error, &logged.output) {
        _ if logged.unmade.is_some() => Some(badge(Tone::Neutral, locale::variant("call", logged.unmade))),
        (Some(_), _) => Some(badge(Tone::Bad, t!("call-failed"))),
        (None, None) => Some(badge(Tone::Info, t!("call-waiting"))),
        (None, Some(_)) => None,
    };
    let time = if runs_in_browser { t!("call-in-browser") } else { locale::duration(logged.microseconds) };
    let part = |name: String, value: &Value| html! { <p class="hint">{&name}</p> {json_block(name, value)} };
    html! {
        <li>
            <details>
                <summary>{icon(icon::NEXT)}<code>{logged.tool}</code>{status}<span class="hint">{time}</span></summary>
                <div class="call-parts">
                    {part(t!("call-arguments"), &logged.input)}
                    {logged.output.map(|output| part(t!("call-result"), &output))}
                    {logged.error.map(|error| note(Tone::Warning, locale::reason(&error)))}
                </div>
            </details>
        </li>
    }
}
