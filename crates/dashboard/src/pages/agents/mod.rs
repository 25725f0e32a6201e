//! The list of agents.

mod capabilities;
pub mod editor;
mod instructions;
pub mod library;
mod versions;

use aisle_api::agents::{Agent, AgentKind, NewAgent};

use crate::prelude::*;

pub fn view() -> AnyView {
    let add = button(t!("agent-new")).primary().icon(icon::PLUS);
    let list = fetch::<Vec<Agent>>("agents").view(|agents| {
        let columns = [t!("agent"), t!("status"), t!("agent-live-version"), t!("created")];
        let rows = agents.iter().map(|agent| {
            row([
                titled(&agent.name, locale::variant("agent-kind", agent.kind)),
                html! { <div class="row">{presence_badge(agent)}</div> },
                titled(t!("version-number", number = agent.live.number), &agent.live.spec.label),
                time(agent.created_at),
            ])
            .link(href(&format!("agents/{}", agent.id)))
        });
        table(t!("agents-title"), &columns, rows)
    });
    page(t!("agents-title"))
        .about(t!("agents-about"))
        .action(link_to("agents/blocks", t!("blocks-title")))
        .action(session::can_edit(Area::Agents).then(|| add.on_click(create)))
        .body(list)
}

fn presence_badge(agent: &Agent) -> AnyView {
    match (agent.answers_site, agent.is_online) {
        (true, true) => badge(Tone::Good, t!("agent-answers")),
        (true, false) => badge(Tone::Warning, t!("agent-site-offline")),
        (false, true) => badge(Tone::Neutral, t!("agent-stands-by")),
        (false, false) => badge(Tone::Neutral, t!("agent-offline")),
    }
}

fn create() {
    let fields = |form: Form<NewAgent>| {
        let kinds = [AgentKind::ShoppingAssistant, AgentKind::Custom]
            .map(|kind| (kind, locale::variant("agent-kind", kind), locale::variant("agent-kind-about", kind)));
        html! {
            {form.field("name", |agent| &mut agent.name).label(t!("name")).text()}
            {form.field("kind", |agent| &mut agent.kind).label(t!("kind")).radio_cards(kinds)}
        }
    };
    let submit = |agent| async move {
        let agent: Agent = api::post("agents", &agent).await?;
        address::go(&href(&format!("agents/{}", agent.id)));
        Ok(())
    };
    let agent = NewAgent { name: String::new(), kind: AgentKind::ShoppingAssistant };
    form_dialog(t!("agent-new"), || button(t!("create")).primary(), agent, fields, submit);
}
