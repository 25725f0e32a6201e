//! Images and PDFs, attached by picker, paste or drop. Each is a `FileReader` with its `file` beside it.

use std::rc::Rc;

use aisle_html::html;
use aisle_protocol::Part;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::browser::{Subscription, callback, construct, get, get_number, get_text, invoke, items, set};
use crate::controls::Button;
use crate::locale::Value;
use crate::reactive::{effect, live};
use crate::ui::{label, ui};
use crate::{Feed, Ui, icon};

const MAX_FILES: usize = 3;
const MAX_MEGABYTES: f64 = 4.0;
/// What the major model providers all read.
const TYPES: &str = "image/jpeg,image/png,image/webp,image/gif,application/pdf";

pub fn are_read(ui: &Ui) -> bool {
    ui.feed.attachments().read().iter().all(|reader| get(reader, "result").is_truthy())
}

pub fn take(ui: &Ui) -> Vec<Part> {
    let part = |reader: JsValue| {
        Part::file(&get_text(&reader, "file.type"), &get_text(&reader, "file.name"), &get_text(&reader, "result"))
    };
    ui.feed.attachments().write().drain(..).map(part).collect()
}

pub fn attachment_names(feed: &Feed) -> Vec<String> {
    feed.attachments().read().iter().map(|reader| get_text(reader, "file.name")).collect()
}

pub fn lost_attachment(ui: &Ui, name: &str) -> String {
    ui.locale.format("attachment-lost", &[("name", Value::Text(name))])
}

/// Tells the shopper of files that were still in the composer when the previous page was left.
pub fn report_lost_attachments(ui: &Ui, names: &[String]) {
    ui.refuse(names.iter().map(|name| lost_attachment(ui, name)).collect::<Vec<_>>().join("\n"));
}

fn add(ui: &Rc<Ui>, files: &JsValue) {
    for file in items(files) {
        let (kind, name) = (get_text(&file, "type"), get_text(&file, "name"));
        let fits = get_number(&file, "size") <= MAX_MEGABYTES * 1e6 && ui.feed.attachments().read().len() < MAX_FILES;
        if !fits || TYPES.split(',').all(|allowed| allowed != kind) {
            refuse(ui, &name);
            continue;
        }
        let (reader, told) = (construct("FileReader", &[]).unwrap_or_default(), Rc::downgrade(ui));
        let on_error = move |event| {
            if let Some(ui) = told.upgrade() {
                remove(&ui, &get(&event, "target"));
                refuse(&ui, &name);
            }
        };
        set(&reader, "onerror", &callback(on_error));
        set(&reader, "file", &file);
        invoke(&reader, "readAsDataURL", &[file]);
        ui.feed.attachments().write().push(reader);
    }
}

fn remove(ui: &Ui, reader: &JsValue) {
    ui.feed.attachments().write().retain(|other| other != reader);
}

fn refuse(ui: &Ui, name: &str) {
    let variables = [
        ("name", Value::Text(name)),
        ("count", Value::Number(MAX_FILES as f64)),
        ("megabytes", Value::Number(MAX_MEGABYTES)),
    ];
    ui.refuse(ui.locale.format("attachment-refused", &variables));
}

#[component]
pub fn AttachButton() -> impl IntoView {
    let mut _listeners = Vec::new();
    effect(move || {
        let panel = ui().panel();
        let listen = |event, data: &'static str| {
            let (ui, is_paste) = (ui(), event == "paste");
            Subscription::listen(&panel, event, move |event| {
                let data = get(&event, data);
                let holds = |kind: &str| invoke(&get(&data, "types"), "includes", &[kind.into()]).is_truthy();
                // Office programs copy a picture of the text along with the text.
                if holds("Files") && !(is_paste && holds("text/plain")) {
                    event.prevent_default();
                    add(&ui, &get(&data, "files"));
                }
            })
        };
        // While dragging, the list of files is empty, and the event only needs accepting.
        _listeners =
            vec![listen("paste", "clipboardData"), listen("drop", "dataTransfer"), listen("dragover", "dataTransfer")];
    });
    let picked = move |event: web_sys::Event| {
        add(&ui(), &get(&event, "target.files"));
        set(&get(&event, "target"), "value", &"".into());
    };
    let pick = |event: web_sys::Event| _ = invoke(&get(&event, "currentTarget.previousSibling"), "click", &[]);
    html! {
        <input type="file" accept=TYPES multiple="" hidden="" on:change=picked />
        <Button class="round attach" icon=Some(icon::PAPERCLIP) name=label("attach") on_press=pick />
    }
}

#[component]
pub fn AttachedFiles() -> impl IntoView {
    live(move || {
        let chip = |reader: JsValue| {
            let text = get_text(&reader, "file.name");
            let name = ui().locale.format("remove-attachment", &[("name", Value::Text(&text))]);
            let detach = move |_| {
                ui().move_focus_to_panel();
                remove(&ui(), &reader);
            };
            html! { <Button class="chip" part="chip" icon=Some(icon::CLOSE) text name on_press=detach /> }
        };
        let chips: Vec<_> = ui().feed.attachments().read().iter().cloned().map(chip).collect();
        html! { <div class="chips attachments">{chips}</div> }
    })
}
