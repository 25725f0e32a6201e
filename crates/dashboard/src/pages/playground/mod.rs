//! The real chat against any version or draft, with the tools that it calls.

mod calls;
mod custom_tools;
mod progress;

use aisle_api::{
    agents::{Agent, Capability, Version},
    install::Look,
    models::ModelStatus,
};

pub use self::custom_tools::real_writes;
use crate::prelude::*;

#[derive(Clone, PartialEq)]
struct Choice {
    agent: Agent,
    version: Version,
}

pub fn view() -> AnyView {
    let choices = load(choices);
    let model = fetch::<ModelStatus>("model");
    let look = fetch::<Look>("playground/look");
    let wanted = Memo::new(|_| address::query("version"));
    let (stage, chat) = (Stage::default(), Node::new());
    let reset = move || _ = chat.try_get_untracked().flatten().map(|chat| browser::call(&chat, "reset", &[]));
    let content = choices.view(move |(agents, saved)| {
        let chosen = load({
            let (agents, saved) = (agents.clone(), saved.clone());
            move || choose(wanted.get(), agents.clone(), saved.clone())
        });
        let answering = agents.iter().find(|agent| agent.answers_site);
        let live = answering.map(|agent| agent.live.id.clone()).unwrap_or_default();
        let draft = Memo::new(move |_| chosen.get().flatten().filter(|choice| choice.version.number == 0));
        let picker = move || {
            let live = live.clone();
            let read = move || Some(wanted.get()).filter(|id| !id.is_empty()).unwrap_or_else(|| live.clone());
            let options = draft.get().into_iter().chain(saved.clone());
            let options = options.map(|choice| (choice.version.id.clone(), name(&choice)));
            Field::new(read, |id| address::set_query(&[("version", &id)])).label(t!("version")).select(options)
        };
        let trial = move |choice: Option<Choice>| match choice {
            Some(choice) => trial(&choice.version, stage, chat, look, model),
            None => {
                let live = button(t!("playground-use-live")).link(href("playground"));
                empty(icon::SEARCH, t!("playground-gone"), t!("playground-gone-advice"), live)
            }
        };
        html! {
            <div class="toolbar"><div class="playground-version">{picker}</div>{stage.controls()}</div>
            {chosen.view(trial)}
        }
    });
    page(t!("playground-title"))
        .about(t!("playground-about"))
        .action(button(t!("playground-new")).icon(icon::EDIT).on_click(reset))
        .wide()
        .body(content)
}

async fn choices() -> api::Result<(Vec<Agent>, Vec<Choice>)> {
    let (agents, mut saved) = (api::get::<Vec<Agent>>("agents").await?, Vec::new());
    for agent in &agents {
        let versions: Vec<Version> = api::get(format!("agents/{}/versions", agent.id)).await?;
        saved.extend(versions.into_iter().map(|version| Choice { agent: agent.clone(), version }));
    }
    Ok((agents, saved))
}

/// With no id, the version that answers shoppers. An id that no saved version has is a draft's.
async fn choose(id: String, agents: Vec<Agent>, saved: Vec<Choice>) -> api::Result<Option<Choice>> {
    let is_wanted = |choice: &Choice| match id.is_empty() {
        true => choice.agent.answers_site && choice.agent.live.id == choice.version.id,
        false => choice.version.id == id,
    };
    if let Some(choice) = saved.into_iter().find(is_wanted) {
        return Ok(Some(choice));
    }
    match api::get::<Version>(format!("versions/{}", browser::encode(&id))).await {
        Ok(version) => {
            Ok(agents.into_iter().find(|agent| agent.id == version.agent_id).map(|agent| Choice { agent, version }))
        }
        Err(problem) if problem.code == "not-found" => Ok(None),
        Err(problem) => Err(problem),
    }
}

fn name(Choice { agent, version }: &Choice) -> String {
    let name = match version.number {
        0 => t!("playground-draft", agent = agent.name),
        number if agent.live.id == version.id => t!("playground-live", agent = agent.name, number = number),
        number => t!("agent-and-version", agent = agent.name, number = number),
    };
    if version.spec.label.is_empty() { name } else { format!("{name} · {}", version.spec.label) }
}

fn trial(version: &Version, stage: Stage, chat: Node, look: Remote<Look>, model: Remote<ModelStatus>) -> AnyView {
    // Each version keeps its own conversation for as long as the tab lives.
    let storage_key = format!("playground:{}:{}", session::account().id, version.id);
    let progress = progress::follow(storage_key.clone());
    let customer = custom_tools::SampleCustomer::of(&storage_key);
    let has = |capability| version.spec.capabilities.contains(&capability);
    let given = move |part: fn(Look) -> String| move || look.get().map(part).filter(|text| !text.is_empty());
    let widget = html! {
        <aisle-chat
            layout="inline"
            history="last"
            storage="session"
            storage-key=storage_key
            link-target="_blank"
            endpoint=api::url(&format!("playground/{}/chat", version.id))
            lang=Stage::language
            uploads=has(Capability::FileUpload)
            dictation=has(Capability::Dictation)
            ratings="false"
            heading=given(|look| look.heading)
            greeting=given(|look| look.greeting)
            starters=given(|look| serde_json::json!(look.starters).to_string())
            prop:cartHandler=move || widget::stand_in_cart(chat, false)
            prop:cartChangeHandler=move || widget::stand_in_cart(chat, true)
            prop:headers=move || browser::to_js(&customer.headers())
            node_ref=chat
        />
    };
    let names_model = !version.spec.model.is_empty();
    let no_model = move || {
        let status = model.get()?;
        let text = match status.default_model.is_some() || names_model {
            false => t!("playground-no-model"),
            true if status.tokens_today >= status.daily_tokens => t!("playground-budget-spent"),
            true => return None,
        };
        Some(note(Tone::Info, text))
    };
    let back = (version.number == 0).then(|| {
        let query = address::query_string(&[("version", &untrack(|| address::query("from")))]);
        let link = html! { <a href=href(&format!("agents/{}{query}", version.agent_id))>{t!("playground-back")}</a> };
        note(Tone::Info, html! { {t!("playground-is-draft")}" "{link} })
    });
    html! {
        {back}
        {real_writes(version)}
        {no_model}
        <div class="workbench">
            {stage.view(move || look.get().unwrap_or_default(), widget)}
            <div class="stack">{custom_tools::view(version, customer, chat)}{calls::view(progress, chat)}</div>
        </div>
    }
}
