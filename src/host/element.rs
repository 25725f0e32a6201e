//! `<aisle-chat>` or `<aisle-transcript>`, as the integrator set it up.

use aisle_conversation::Policy;
use aisle_protocol::{Json, Metadata};
use wasm_bindgen::JsValue;
use web_sys::HtmlElement;

use super::carts::Adapter;
use super::page_signal;
use crate::Settings;
use crate::browser::{call, construct, get, global, invoke, object, resolve, spawn};

#[derive(Clone)]
pub struct Element {
    pub node: HtmlElement,
    /// What the loader lends: see `Bridge` in `public/aisle.js`.
    pub bridge: JsValue,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<String> {
        self.node.get_attribute(name)
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.attribute(name).as_deref() == Some(value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.attribute(name).is_some_and(|value| value != "false")
    }

    pub fn is_transcript(&self) -> bool {
        get(&self.node, "localName") == "aisle-transcript"
    }

    pub fn is_on_page(&self) -> bool {
        get(&self.node, "isConnected").is_truthy()
    }

    /// The language's tag and its Fluent text, as an array.
    pub async fn locale(&self) -> Result<JsValue, JsValue> {
        resolve(call(&self.bridge, "locale", &[])?).await
    }

    /// The `headers` property as a `Headers`.
    pub async fn headers(&self) -> Result<JsValue, JsValue> {
        let mut given = get(&self.node, "headers");
        if given.is_function() {
            given = resolve(call(&self.node, "headers", &[])?).await?;
        }
        construct("Headers", &[if given.is_truthy() { given } else { JsValue::UNDEFINED }])
    }

    pub fn settings(&self) -> Settings {
        let starters = self.attribute("starters").unwrap_or_default();
        let listed = Json::parse(&starters).and_then(|json| json.read());
        let mut starters: Vec<String> =
            listed.unwrap_or_else(|_| starters.split('|').map(|text| text.trim().to_owned()).collect());
        starters.retain(|starter| !starter.is_empty());
        Settings {
            heading: self.attribute("heading"),
            greeting: self.attribute("greeting"),
            starters,
            link_target: self.attribute("link-target").or_else(|| self.is_transcript().then(|| "_blank".into())),
            privacy_url: self.attribute("privacy-url"),
            has_cart: !self.is("cart", "none"),
            uploads: self.has("uploads"),
            dictation: self.has("dictation"),
            ratings: self.attribute("ratings").map(|value| value != "false"),
            offers_person: self.has("hand-over"),
            is_read_only: self.is_transcript(),
        }
    }

    pub fn policy(&self) -> Policy {
        Policy {
            sends_last_only: self.is("history", "last"),
            declares_cards: self.has("declare-cards"),
            has_cart: Adapter::find(self).is_some(),
            can_change_cart: Adapter::can_change(self),
        }
    }

    pub fn metadata(&self, locale: &str) -> Metadata {
        let (language, region) = locale.split_at(locale.find('-').unwrap_or(locale.len()));
        let adapter = Adapter::find(self);
        Metadata {
            locale: language.to_owned() + &region.to_ascii_uppercase(),
            cart: adapter.map(|adapter| adapter.name().to_owned()),
            can_change_cart: Adapter::can_change(self).then_some(true),
            currency: adapter.and_then(Adapter::currency),
            chosen_variants: Vec::new(),
            page: page_signal::page(self),
        }
    }

    /// Listeners run once our own work is done, since they may call back in.
    pub fn emit(&self, name: &str, detail: JsValue) {
        let options = object(&[("bubbles", true.into()), ("composed", true.into()), ("detail", detail)]);
        let event = construct("CustomEvent", &[format!("aisle:{name}").into(), options]).unwrap_or_default();
        let node = self.node.clone();
        spawn(async move { _ = invoke(&node, "dispatchEvent", &[event]) });
    }

    pub fn report(&self, message: &str) {
        invoke(&global("console"), "warn", &["Aisle:".into(), message.into()]);
        self.emit("error", object(&[("message", message.into())]));
    }
}
