//! Putting the chat on the shop: the tag, the pages that may use it, and its look.

mod look;
mod shops;

use aisle_api::{
    agents::Agent,
    install::{Install, Look, Origins},
};

use super::playground::real_writes;
use crate::prelude::*;

pub fn view() -> AnyView {
    if session::can_edit(Area::Settings) {
        wasm_bindgen_futures::spawn_local(async { _ = api::post::<()>("first-steps/install", &()).await });
    }
    let install = fetch::<Install>("install");
    let editor = fetch::<Look>(look::PATH).view(move |saved| {
        let (style, texts) = (Form::new(saved.clone()), Form::new(saved));
        html! {
            <div class="look">
                <div class="stack">{look::style(style)}{look::texts(texts)}</div>
                {preview(Memo::new(move |_| look::merge(style.draft.get(), texts.draft.get())))}
            </div>
        }
    });
    page(t!("install-title")).about(t!("install-about")).body(html! {
        {shops::wordpress()}
        {card(t!("install-tag")).about(t!("install-tag-about")).body(install.view(tag))}
        {shops::shopify()}
        {card(t!("origins")).about(t!("origins-about")).setting(Area::Settings, move |form| origins(form, install))}
        {editor}
    })
}

fn tag(Install { tag, is_public, .. }: Install) -> AnyView {
    let manual = html! { <a href="/docs/going-live.md" target="_blank">{t!("install-going-live")}</a> };
    let places = vec![
        ("Shopify".to_owned(), cell(t!("install-shopify"))),
        ("WooCommerce".to_owned(), cell(t!("install-woocommerce"))),
    ];
    html! {
        {code_block(t!("install-tag"), tag)}
        {(!is_public).then(|| note(Tone::Warning, html! { {t!("install-not-public")}" "{manual} }))}
        <details class="disclosure"><summary>{t!("install-where")}</summary>{facts(places)}</details>
    }
}

fn origins(form: Form<Origins>, install: Remote<Install>) -> AnyView {
    let built_in = move || {
        let origins = install.get()?.built_in_origins;
        let list = each(origins, |origin| html! { <code class="badge" data-tone="neutral">{origin}</code> });
        Some(html! { <div class="row origins"><span class="muted">{t!("origins-built-in")}</span>{list}</div> })
    };
    let allowed = form.field("allowed", |origins| &mut origins.allowed).label(t!("origins-more"));
    html! { {built_in} {allowed.hint(t!("origins-hint")).placeholder("https://shop.example").one_per_line(2)} }
}

/// The real chat, with the unsaved look. It answers as the playground does, for those who may use that.
fn preview(look: Memo<Look>) -> AnyView {
    let can_chat = session::can_view(Area::Agents);
    let live = load(move || async move {
        let agents: Vec<Agent> = if can_chat { api::get("agents").await? } else { Vec::new() };
        Ok(agents.into_iter().find(|agent| agent.answers_site).map(|agent| agent.live))
    });
    let stage = Stage::default().with_launcher();
    let given = move |part: fn(Look) -> String| move || Some(part(look.get())).filter(|text| !text.is_empty());
    let chat = live.view(move |live| {
        let (chat, version_id) = (Node::new(), live.map(|live| live.id).unwrap_or_default());
        let endpoint = api::url(&format!("playground/{version_id}/chat"));
        html! {
            <aisle-chat
                layout="inline"
                history="last"
                storage="none"
                link-target="_blank"
                inert=!can_chat
                endpoint=endpoint
                lang=Stage::language
                heading=given(|look| look.heading)
                greeting=given(|look| look.greeting)
                starters=given(|look| serde_json::json!(look.starters).to_string())
                privacy-url=given(|look| look.privacy_url)
                prop:cartHandler=move || widget::stand_in_cart(chat, false)
                prop:cartChangeHandler=move || widget::stand_in_cart(chat, true)
                node_ref=chat
            />
        }
    });
    card(t!("look-preview")).body(html! {
        <div class="toolbar">{stage.controls()}</div>
        {keyed(move || live.get().flatten(), |live| live.as_ref().and_then(real_writes).into_content())}
        {stage.view(move || look.get(), chat)}
    })
}
