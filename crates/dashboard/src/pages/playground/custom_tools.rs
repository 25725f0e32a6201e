//! What a version's custom tools add to the playground: a sample customer, and calls without a message.

use aisle_api::{
    agents::Version,
    custom_tools::{DirectCall, DirectResult, SAMPLE_CUSTOMER_HEADER, ToolStatus, ToolSummary},
};
use serde_json::{Map, Value, json};

use crate::prelude::*;

/// Claims, or none for a guest. A conversation belongs to its customer, so they are stored for as long as it is.
#[derive(Clone, Copy)]
pub struct SampleCustomer(RwSignal<Map<String, Value>>);

impl SampleCustomer {
    pub fn of(storage_key: &str) -> Self {
        let key = format!("aisle.customer:{storage_key}");
        let stored = browser::storage("sessionStorage", "getItem", &[&key]);
        let claims = RwSignal::new(stored.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default());
        Effect::new(move || {
            _ = browser::storage("sessionStorage", "setItem", &[&key, &json!(claims.get()).to_string()])
        });
        Self(claims)
    }

    /// Empty for a guest.
    fn encoded(self) -> String {
        self.0
            .with(|claims| if claims.is_empty() { String::new() } else { browser::encode(&json!(claims).to_string()) })
    }

    pub fn headers(self) -> Value {
        json!({ SAMPLE_CUSTOMER_HEADER: self.encoded() })
    }
}

/// Names the version's tools that change things, which they do here as they would for a shopper.
pub fn real_writes(version: &Version) -> Option<AnyView> {
    let used = Some(version.spec.custom_tools.clone()).filter(|used| !used.is_empty())?;
    let tools = fetch::<Vec<ToolSummary>>("custom-tools");
    Some(Content::into_content(move || {
        let writes = |tool: &ToolSummary| {
            tool.writes && tool.status != ToolStatus::Deactivated && used.iter().any(|used| used.id == tool.id)
        };
        let names = Vec::from_iter(tools.get()?.into_iter().filter(writes).map(|tool| tool.name));
        (!names.is_empty()).then(|| note(Tone::Warning, t!("playground-writes", tools = names.join(", "))))
    }))
}

pub fn view(version: &Version, customer: SampleCustomer, chat: Node) -> Option<AnyView> {
    let (used, version_id) = (version.spec.custom_tools.clone(), StoredValue::new(version.id.clone()));
    if used.is_empty() {
        return None;
    }
    let direct = fetch::<Vec<ToolSummary>>("custom-tools").view(move |mut tools| {
        tools.retain(|tool| tool.allows_direct_call && used.iter().any(|used| used.id == tool.id));
        each(tools, |tool| {
            let path = format!("playground/{}/call/{}", version_id.get_value(), tool.slug);
            let label = t!("playground-call", name = tool.name);
            button(label.clone()).icon(icon::PLAY).on_click(move || call(label.clone(), path.clone(), customer))
        })
    });
    let who = move || match customer.0.get().get("sub").and_then(Value::as_str) {
        Some(id) => t!("playground-customer", id = id),
        None => t!("playground-guest"),
    };
    let choose = button(t!("tool-test-customer")).icon(icon::PERSON).on_click(move || choose(customer, chat));
    let choose = session::can_edit(Area::Administration).then_some(choose);
    Some(card(t!("custom-tools")).body(html! { <p class="muted">{who}</p> <div class="row">{choose}{direct}</div> }))
}

fn choose(customer: SampleCustomer, chat: Node) {
    let fields = |form: Form<Map<String, Value>>| {
        let claims = form.field("customer", |claims| claims).label(t!("playground-claims"));
        claims.placeholder(r#"{ "sub": "42", "email": "a@shop.example" }"#).hint(t!("playground-claims-hint")).json(4)
    };
    let submit = move |claims: Map<String, Value>| async move {
        if !claims.is_empty() && !claims.get("sub").is_some_and(Value::is_string) {
            return Err(Problem::new("customer-id", "").at("customer"));
        }
        customer.0.set(claims);
        browser::call(&chat.get_untracked().into(), "reset", &[]);
        Ok(())
    };
    save_dialog(t!("tool-test-customer"), customer.0.get_untracked(), fields, submit);
}

fn call(title: String, path: String, customer: SampleCustomer) {
    open_dialog(title, move || {
        let (form, result, path) =
            (Form::new(DirectCall::default()), RwSignal::new(None::<DirectResult>), path.clone());
        let submit = move |request: DirectCall| {
            let (path, claims) = (path.clone(), untrack(|| customer.encoded()));
            async move {
                result.set(None);
                let answer = api::post_with(&path, (SAMPLE_CUSTOMER_HEADER, &claims), &request).await;
                result.set(Some(answer.map_err(|problem| locale::reword(problem, "customer", "no-customer"))?));
                Ok(())
            }
        };
        let shown = |result: DirectResult| {
            html! { {json_block(t!("call-result"), &result.output)} {result.cards.map(widget::carousel)} }
        };
        let content = html! {
            <div class="stack">
                {form.field("input", |request| &mut request.input).label(t!("call-arguments")).placeholder("{}").json(3)}
                {form.problem()}
                <div class="stack" role="status">{keyed(move || result.get(), move |result| result.map(shown).into_content())}</div>
                <div class="dialog-actions">
                    {button(t!("close")).on_click(close_dialog)}
                    {button(t!("playground-call-now")).primary().busy(form.task).submit()}
                </div>
            </div>
        };
        form.element(submit, content)
    });
}
