//! Writes a reply, with products from a search, or a private note.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use aisle_api::{
    Check,
    inbox::{FoundProduct, MAX_REPLY_PRODUCTS, NewNote, NewReply, Note},
};
use leptos::prelude::window;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::conversation::Live;
use crate::prelude::*;

const TYPING_INTERVAL_MS: i64 = 3_000;

/// The note has a text of its own, so that changing the mode cannot send it to the shopper.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Draft {
    reply: String,
    note: String,
    products: Vec<FoundProduct>,
}

pub fn view(live: Live) -> AnyView {
    let (form, writes_note) = (Form::new(Draft::default()).kept("reply"), RwSignal::new(false));
    let (draft, nonce) = (form.draft, StoredValue::new(js_sys::Math::random()));
    let submit = move |sent: Draft| async move {
        if writes_note.get_untracked() {
            let mut note = NewNote { text: sent.note.clone() };
            note.check()?;
            api::post::<Note>(live.path("notes"), &note).await?;
            draft.update(|draft| draft.note = rest_of(&draft.note, &sent.note));
            toast(t!("inbox-note-saved"));
            return Ok(());
        }
        let product_ids = Vec::from_iter(sent.products.iter().map(|product| product.id.clone()));
        // Sending the same again after a lost answer gives the same id, so the shopper gets it once.
        let content = BuildHasherDefault::<DefaultHasher>::default().hash_one((&sent.reply, &product_ids));
        let mut reply =
            NewReply { id: format!("{}-{content}", nonce.get_value()), text: sent.reply.clone(), product_ids };
        reply.check()?;
        api::post::<Value>(live.path("replies"), &reply).await?;
        nonce.set_value(js_sys::Math::random());
        draft.update(|draft| (draft.reply, draft.products) = (rest_of(&draft.reply, &sent.reply), Vec::new()));
        browser::set(&browser::find(".inbox-log"), "scrollTop", 0);
        Ok(())
    };
    let typed_at = StoredValue::new(0);
    let on_input = move |_| {
        if !writes_note.get_untracked() && browser::now() >= typed_at.get_value() + TYPING_INTERVAL_MS {
            typed_at.set_value(browser::now());
            let path = live.path("typing");
            wasm_bindgen_futures::spawn_local(async move { _ = api::post::<()>(path, &()).await });
        }
    };
    // A phone's Enter makes a new line.
    let on_keydown = |event: web_sys::Event| {
        let has_keyboard = browser::get(&browser::call(&window(), "matchMedia", &["(pointer:fine)".into()]), "matches");
        let is_plain = ["shiftKey", "isComposing"].iter().all(|name| !browser::get(&event, name).is_truthy());
        if browser::key(&event) == "Enter"
            && is_plain
            && browser::number(&event, "keyCode") != 229.0
            && has_keyboard.is_truthy()
        {
            event.prevent_default();
            browser::call(&browser::get(&event, "target.form"), "requestSubmit", &[]);
        }
    };
    let is_note = move || writes_note.get();
    let text = keyed(is_note, move |is_note| match is_note {
        true => form
            .field("text", |draft| &mut draft.note)
            .label(t!("inbox-note"))
            .placeholder(t!("inbox-note-hint"))
            .hide_label()
            .textarea(2),
        false => form
            .field("text", |draft| &mut draft.reply)
            .label(t!("inbox-reply"))
            .placeholder(t!("inbox-reply-hint"))
            .hide_label()
            .textarea(2),
    });
    let buttons = keyed(is_note, move |is_note| match is_note {
        true => button(t!("inbox-note-save")).primary().icon(icon::LOCK).busy(form.task).submit(),
        false => html! {
            {button(t!("inbox-products")).icon(icon::TAG).on_click(move || choose_products(draft))}
            {button(t!("inbox-send")).primary().busy(form.task).submit()}
        },
    });
    let chosen = move || draft.with(|draft| if writes_note.get() { Vec::new() } else { draft.products.clone() });
    let chosen = keyed(chosen, move |products| {
        let chip = |product: FoundProduct| {
            let name = t!("remove-named", name = &product.title);
            let remove = move |_| draft.update(|draft| draft.products.retain(|other| other.id != product.id));
            html! { <button type="button" class="button" aria-label=name on:click=remove>{product.title}{icon(icon::CLOSE)}</button> }
        };
        (!products.is_empty()).then(|| html! { <div class="row">{each(products, chip)}</div> }).into_content()
    });
    let modes = [(false, t!("inbox-reply")), (true, t!("inbox-note"))];
    let mode = Field::of(writes_note).label(t!("inbox-mode")).hide_label().segments(modes);
    let content = html! {
        <div class="stack" data-note=is_note>
            <div on:input=on_input on:keydown=on_keydown>{text}</div>
            {chosen}
            {form.problem()}
            <div class="inbox-buttons">{mode}<div class="row">{buttons}</div></div>
        </div>
    };
    form.element(submit, content)
}

/// What was typed while `sent` was on its way.
fn rest_of(text: &str, sent: &str) -> String {
    text.strip_prefix(sent).unwrap_or(text).trim_start().to_owned()
}

fn choose_products(draft: RwSignal<Draft>) {
    open_dialog(t!("inbox-products"), move || {
        let search = RwSignal::new(String::new());
        let found = load(move || {
            api::get::<Vec<FoundProduct>>(format!(
                "inbox/products{}",
                address::query_string(&[("search", &search.get())])
            ))
        });
        let option = move |product: FoundProduct| {
            let sold_out = if product.is_available { String::new() } else { format!(" · {}", t!("inbox-sold-out")) };
            let (title, hint) = (product.title.clone(), locale::money(&product.price) + &sold_out);
            let product = StoredValue::new(product);
            let is_chosen = move || draft.with(|draft| draft.products.contains(&product.get_value()));
            let choose = move |is_wanted: bool| {
                draft.update(|draft| {
                    draft.products.retain(|other| other.id != product.get_value().id);
                    draft.products.extend(is_wanted.then(|| product.get_value()));
                });
            };
            let is_full = move || !is_chosen() && draft.with(|draft| draft.products.len() >= MAX_REPLY_PRODUCTS);
            Field::new(is_chosen, choose).label(title).hint(hint).disabled(is_full).checkbox()
        };
        let results = found.view(move |products| match products.is_empty() {
            true => html! { <p class="muted">{t!("inbox-no-products")}</p> },
            false => each(products, option),
        });
        html! {
            <div class="stack">
                {Field::of(search).label(t!("inbox-products-search")).search()}
                {results}
                <div class="dialog-actions">{button(t!("inbox-products-done")).primary().on_click(close_dialog)}</div>
            </div>
        }
    });
}
