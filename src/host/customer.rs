//! Ends a conversation when its customer signs out, so that the next person at the browser cannot read it.
//!
//! A customer is known from the shop's platform, or from the token in the `headers` property. A guest who signs in
//! keeps the conversation.

use std::rc::Rc;

use aisle_conversation::{Action, HistoryEntry};
use js_sys::JSON;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::carts::woocommerce_cart_address;
use super::element::Element;
use super::session::Session;
use super::store::StorageLocation;
use crate::browser::{describe, find, get, get_number, global, invoke, now, object, random_id, resolve, timer};

pub const TOKEN_HEADER: &str = "x-aisle-customer";

/// A page has until it has loaded to set `headers`, but at least the first of these and at most the second.
const HEADERS_WAIT_MS: (f64, f64) = (3_000.0, 10_000.0);
const PLATFORM_TIMEOUT_MS: u32 = 5_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Customer {
    /// Empty for a guest, and `None` where the page is on no platform that we know.
    platform_id: Option<String>,
    token_id: Option<String>,
    /// When the page that saw this was loaded.
    page_loaded_at: u64,
    saved: u64,
}

impl Customer {
    fn is_signed_in_on_platform(&self) -> bool {
        self.platform_id.as_ref().is_some_and(|id| !id.is_empty())
    }

    /// A page that was loaded before a sign-in or a sign-out knows nothing of it.
    fn is_newer_than_page(&self) -> bool {
        (page_loaded_at() + 1..=now()).contains(&self.page_loaded_at)
    }

    fn has_left(&self, current: &Self) -> bool {
        (self.is_signed_in_on_platform() && self.platform_id != current.platform_id)
            || (self.token_id.is_some() && self.token_id != current.token_id)
    }

    /// Who is at the page now. What the page cannot tell stays as it was.
    async fn read_again(&self, element: &Element) -> Result<Self, JsValue> {
        while global("document.readyState") == "loading" {
            _ = resolve(timer(20)).await;
        }
        let mut current = self.clone();
        if let Some(id) = platform_id(self.is_signed_in_on_platform()).await {
            current.platform_id = Some(id);
        }
        // A token is first noted from a request, which spares every other page a call of `headers`.
        if self.token_id.is_some() {
            while !get(&element.node, "headers").is_truthy() && may_yet_set_headers() {
                _ = resolve(timer(20)).await;
            }
            current.token_id = token_id(&element.headers().await?);
        }
        Ok(current)
    }
}

fn page_loaded_at() -> u64 {
    get_number(&global("performance"), "timeOrigin") as u64
}

fn may_yet_set_headers() -> bool {
    let age = invoke(&global("performance"), "now", &[]).as_f64().unwrap_or_default();
    age < if global("document.readyState") == "complete" { HEADERS_WAIT_MS.0 } else { HEADERS_WAIT_MS.1 }
}

async fn platform_id(was_signed_in: bool) -> Option<String> {
    if global("Shopify").is_truthy() || global("__st").is_truthy() {
        let id = ["__st.cid", "ShopifyAnalytics.meta.page.customerId"].map(global).into_iter().find(JsValue::is_truthy);
        return Some(id.as_ref().map(describe).unwrap_or_default());
    }
    // A WooCommerce page says that someone is signed in but not who, and a cached page can be wrong about that too.
    let address = woocommerce_cart_address()?;
    let looks_signed_in = find(&global("document"), "body.logged-in").is_truthy();
    if looks_signed_in || was_signed_in {
        let signal = invoke(&global("AbortSignal"), "timeout", &[PLATFORM_TIMEOUT_MS.into()]);
        let options = object(&[("cache", "no-store".into()), ("signal", signal)]);
        let response = resolve(invoke(&js_sys::global(), "fetch", &[address.into(), options])).await;
        if let Some(id) = invoke(&get(&response.unwrap_or_default(), "headers"), "get", &["user-id".into()]).as_string()
        {
            return Some(if id == "0" { String::new() } else { id });
        }
    }
    (!looks_signed_in).then(String::new)
}

/// The token's `sub`. Checking its signature is the server's business.
fn token_id(headers: &JsValue) -> Option<String> {
    let token = invoke(headers, "get", &[TOKEN_HEADER.into()]).as_string()?;
    let base64 = |letter| match letter {
        '-' => '+',
        '_' => '/',
        other => other,
    };
    let payload: String = token.split('.').nth(1)?.chars().map(base64).collect();
    let claims = JSON::parse(&invoke(&js_sys::global(), "atob", &[payload.into()]).as_string()?).ok()?;
    Some(get(&claims, "sub")).filter(|id| !id.is_undefined()).as_ref().map(describe)
}

fn is_enabled(element: &Element) -> bool {
    !element.is("sign-out", "keep") && !element.is_transcript()
}

/// Whether the stored conversation's customer has gone. An error means that we cannot tell, so it must not be shown.
pub async fn has_signed_out(element: &Element) -> Result<bool, JsValue> {
    let stored = StorageLocation::of(element).read_customer().unwrap_or_default();
    let is_known = stored.is_signed_in_on_platform() || stored.token_id.is_some();
    Ok(is_known
        && is_enabled(element)
        && !stored.is_newer_than_page()
        && stored.has_left(&stored.read_again(element).await?))
}

impl Session {
    /// `None` if this page has no say in it.
    fn customer(&self) -> Option<Customer> {
        let customer = self.location().read_customer().unwrap_or_else(|| self.saving.customer.borrow().clone());
        (is_enabled(&self.element) && !customer.is_newer_than_page()).then_some(customer)
    }

    /// Notes who is signed in, after ending the conversation if it was another's.
    pub fn check_customer(self: &Rc<Self>) {
        let (session, Some(before)) = (self.clone(), self.customer()) else { return };
        self.saving.is_customer_checked.set(self.saving.may_store.get());
        crate::browser::spawn(async move {
            let Ok(mut current) = before.read_again(&session.element).await else { return };
            // A request or another check may have got there first.
            let Some(latest) = session.customer() else { return };
            if latest.token_id != before.token_id {
                current.token_id.clone_from(&latest.token_id);
            }
            if latest.has_left(&current) {
                session.end_for_sign_out();
            }
            session.keep_customer(current);
        });
    }

    /// Notes the token of a message that is about to leave. If it is another customer's, the message begins a new
    /// conversation, and this returns false.
    pub(super) fn accepts_token(self: &Rc<Self>, headers: &JsValue) -> bool {
        let Some(before) = self.customer() else { return true };
        let current = Customer { token_id: token_id(headers), ..before.clone() };
        let has_left = before.has_left(&current);
        let typed = match self.feed.peek().entries() {
            [.., HistoryEntry { message, card: None, .. }, reply] if has_left && reply.is_blank() => {
                Some(message.clone())
            }
            _ => None,
        };
        if has_left {
            self.end_for_sign_out();
        }
        self.keep_customer(current);
        typed.into_iter().for_each(|message| self.act(Action::Say(message)));
        if !self.saving.is_customer_checked.get() {
            self.check_customer();
        }
        !has_left
    }

    pub fn end_for_sign_out(self: &Rc<Self>) {
        self.act(Action::Reset { id: random_id(), key: random_id() });
        self.feed.attachments().write().clear();
        self.location().keep_draft("", &[]);
        self.ui().iter().for_each(|ui| ui.write_draft(""));
        self.keep_customer(Customer::default());
    }

    fn keep_customer(&self, customer: Customer) {
        let (saving, customer) =
            (&self.saving, Customer { page_loaded_at: page_loaded_at(), saved: now(), ..customer });
        let may_store = saving.stores() || self.location().read_customer().is_some();
        let is_worth_storing = may_store && (customer.platform_id.is_some() || customer.token_id.is_some());
        self.location().write_customer(is_worth_storing.then_some(&customer));
        let is_signed_in = customer.is_signed_in_on_platform();
        saving.flag(&saving.signed_in_flag, is_worth_storing && is_signed_in);
        saving.flag(&saving.guest_flag, is_worth_storing && !is_signed_in && customer.platform_id.is_some());
        saving.flag(&saving.token_flag, is_worth_storing && customer.token_id.is_some());
        saving.customer.replace(customer);
    }
}
