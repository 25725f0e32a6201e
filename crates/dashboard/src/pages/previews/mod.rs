//! Every card in every state, made of the site's own products and shown by the real chat.

mod cards;
mod check;
mod layout;
mod samples;
mod words;

use aisle_api::{
    catalog::{Listing, ProductPage},
    install::Look,
};
use serde_json::Value;

use self::{
    cards::{Card, State},
    samples::Script,
};
use crate::prelude::*;

const PRODUCTS: &str = "12";
const TYPING_PAUSE_MS: u64 = 300;

pub fn view() -> AnyView {
    let words = Memo::new(|_| address::query("products"));
    let listings = load(move || {
        let query = address::query_string(&[("query", &words.get()), ("limit", PRODUCTS)]);
        async move { Ok(api::get::<ProductPage>(format!("catalog/products{query}")).await?.products) }
    });
    let look = fetch::<Look>("playground/look");
    let stage = Stage::default();
    let card = Memo::new(|_| Card::named(&address::query("card")));
    let state = Memo::new(move |_| card.get().state_named(&address::query("state")));
    let states = move || {
        let options = card.get().states().iter().map(|state| (*state, state.label()));
        let change = |state: State| address::set_query(&[("state", state.name())]);
        Field::new(move || state.get(), change).label(t!("preview-state")).select(options)
    };
    let content = listings.view(move |listings| match listings.is_empty() {
        true if words.get().is_empty() => {
            empty(icon::TAG, t!("previews-none"), t!("previews-none-advice"), link_to("catalog", t!("previews-import")))
        }
        true => empty(icon::SEARCH, t!("products-no-match"), t!("try-other-words"), nothing()),
        false => Content::into_content(move || {
            let (card, state) = (card.get(), state.get());
            untrack(|| workbench(card, state, &listings, stage, look))
        }),
    });
    page(t!("previews-title")).about(t!("previews-about")).wide().body(html! {
        {tabs(t!("preview-cards"), "card", Card::ALL.map(|card| (card.name(), card.label())).into())}
        <div class="toolbar">
            <div class="preview-state">{states}</div>
            {stage.controls()}
            {Field::query("products").label(t!("previews-search")).search()}
        </div>
        {content}
    })
}

fn workbench(card: Card, state: State, listings: &[Listing], stage: Stage, look: Remote<Look>) -> AnyView {
    let listings = StoredValue::new(listings.to_vec());
    let sample = Memo::new(move |_| listings.with_value(|listings| card.payload(state, listings)));
    let original = move || sample.with(|sample| layout::indented(sample, ""));
    let (text, shown) = (RwSignal::new(original()), RwSignal::new(sample.get()));
    // Another language brings other words, unless that would undo an edit.
    Effect::new(move |before: Option<String>| {
        if before == Some(text.get_untracked()) {
            text.set(original());
        }
        original()
    });
    // What reading the JSON found, and what the widget then said of it.
    let (faults, remarks) = (RwSignal::new(Vec::new()), RwSignal::new(Vec::<String>::new()));
    Effect::new(move || {
        let text = text.get();
        spawn(async move {
            browser::sleep(TYPING_PAUSE_MS).await;
            match serde_json::from_str::<Value>(&text) {
                Ok(payload) if shown.with_untracked(|shown| *shown == payload) => {
                    faults.set(check::faults(card, state, &payload))
                }
                Ok(payload) => {
                    faults.set(check::faults(card, state, &payload));
                    remarks.set(Vec::new());
                    shown.set(payload);
                }
                Err(error) => faults.set(vec![t!("not-json", line = error.line(), column = error.column())]),
            }
        });
    });
    let problem = move || {
        let found = Some(faults.get()).filter(|faults| !faults.is_empty()).unwrap_or_else(|| remarks.get());
        (!found.is_empty()).then(|| found.join("\n"))
    };
    let widget = move || {
        let payload = shown.get();
        untrack(|| chat(card.script(state, payload, &listings.get_value()), remarks))
    };
    let reset = button(t!("preview-reset")).quiet().disabled(move || text.get() == original());
    let editor = match state {
        State::Loading => html! { <p class="muted">{t!("preview-no-data")}</p> },
        _ => Field::of(text).problem(problem).label(t!("preview-json")).hide_label().code(24),
    };
    let editor = crate::kit::card(t!("preview-data"))
        .about(t!("preview-data-about", tool = card.tool()))
        .action(reset.on_click(move || text.set(original())))
        .body(editor);
    html! {
        <div class="workbench preview">
            <h2 class="unseen">{card.label()}</h2>
            {stage.view(move || look.get().unwrap_or_default(), widget.into_content())}
            {editor}
        </div>
    }
}

fn chat(Script { messages, call }: Script, remarks: RwSignal<Vec<String>>) -> AnyView {
    let node = Node::new();
    let (tool, input) = call.clone().unwrap_or_default();
    let query = address::query_string(&[("tool", tool), ("input", &input)]);
    let starts_reply = call.is_some();
    Effect::new(move || {
        let Some(chat) = node.get() else { return };
        browser::set(&chat, "messages", browser::to_js(&messages));
        if starts_reply {
            browser::call(&chat, "send", &[untrack(|| words::word("request")).into()]);
        }
        // A reply that is left loading would keep its connection.
        let chat = send_wrapper::SendWrapper::new(chat);
        on_cleanup(move || _ = browser::call(&chat, "reset", &[]));
    });
    let remark = move |event: web_sys::Event| {
        let text = browser::get(&event, "detail.message").as_string().unwrap_or_default();
        remarks.try_update(|remarks| remarks.extend((!remarks.contains(&text)).then_some(text)));
    };
    html! {
        <aisle-chat
            layout="inline"
            storage="none"
            history="last"
            link-target="_blank"
            greeting=""
            endpoint=api::url(&format!("playground/rehearsal{query}"))
            lang=Stage::language
            prop:cartHandler=move || widget::stand_in_cart(node, false)
            node_ref=node
            on:aisle:error=remark
        />
    }
}
