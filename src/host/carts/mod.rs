//! The session's dealings with the shop: the conversation's cart jobs, and keeping its cards current.

mod adapter;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use aisle_conversation::{Action, CartJob, Event, Phase};
use aisle_protocol::Json;
use aisle_protocol::cart::{Cart, CartUpdate, VariantQuantity};
use wasm_bindgen::JsValue;

use self::adapter::{ADD_HANDLER, CHANGE_HANDLER};
pub use self::adapter::{Adapter, woocommerce_cart_address};
use super::modules;
use super::session::Session;
use crate::browser::{self, Subscription, after, call, describe, from_js, get, global, invoke, object, resolve, to_js};

const CART_TIMEOUT_MS: u64 = 30_000;
/// A press on the page may change the cart, and no event says so on every theme. These suit a fast and a slow shop.
const READ_AFTER_PRESS_MS: [u64; 2] = [2_000, 6_000];

#[derive(Default)]
pub struct Shopping {
    /// A `Shop` of `crates/shops-wasm`, once one was needed.
    shop: RefCell<JsValue>,
    /// The cart has been read since the shopper last did anything outside the chat.
    is_cart_current: Cell<bool>,
    presses: Cell<u32>,
    listeners: RefCell<Vec<Subscription>>,
}

impl Session {
    /// Notices what may change the cart or the prices outside the conversation.
    pub fn watch_shop(self: &Rc<Self>) {
        self.feed.can_change_cart().set(Adapter::can_change(&self.element));
        for (name, delays) in
            [("click", &READ_AFTER_PRESS_MS[..]), ("change", &READ_AFTER_PRESS_MS), ("visibilitychange", &[0])]
        {
            let session = Rc::downgrade(self);
            let listener = Subscription::listen_in_phase(&global("document"), name, true, move |event| {
                let is_outside =
                    |session: &Rc<Self>| get(&event, "target") != *AsRef::<JsValue>::as_ref(&session.element.node);
                session.upgrade().filter(is_outside).iter().for_each(|session| session.check_shop_after(delays));
            });
            self.shopping.listeners.borrow_mut().push(listener);
        }
    }

    fn check_shop_after(self: &Rc<Self>, delays: &[u64]) {
        let press = self.shopping.presses.get() + 1;
        self.shopping.presses.set(press);
        self.shopping.is_cart_current.set(false);
        for delay in delays {
            let session = Rc::downgrade(self);
            after(*delay, move || {
                let Some(session) = session.upgrade().filter(|session| session.shopping.presses.get() == press) else {
                    return;
                };
                session.shopping.is_cart_current.set(false);
                let is_open = session.element.attribute("open").is_some() || session.element.is("layout", "inline");
                if is_open && !global("document.hidden").is_truthy() {
                    session.check_shop(Vec::new());
                }
            });
        }
    }

    /// Looks up the products of `cards`, or else those last shown, and reads the cart if that may have changed.
    pub fn check_shop(self: &Rc<Self>, cards: Vec<Json>) {
        self.feed.can_change_cart().set(Adapter::can_change(&self.element));
        let session = self.clone();
        browser::spawn(async move {
            if let Some(platform) = Adapter::platform(&session.element)
                && (!cards.is_empty() || session.shopping.shop.borrow().is_truthy())
                && let Ok(shop) = session.shop(platform).await
            {
                let is_pages_cart = Adapter::find(&session.element) == Some(platform);
                invoke(&shop, "check", &[to_js(&Json::of(&cards)), is_pages_cart.into()]);
            }
            if let Some(cart_ticket) = session.begin_reading()
                && let Ok(cart) = session.run_on_cart(CartJob::default(), 0).await
                && !session.feed.peek().cart().is_some_and(|known| known.has_content_of(&cart))
            {
                session.act(Action::CartSeen { cart_ticket, cart: Json::of(&cart) });
            }
        });
    }

    /// Lets an Aisle server count the order that a Shopify cart becomes.
    pub fn tag_cart(self: &Rc<Self>) {
        let session = self.clone();
        if Adapter::platform(&self.element) == Some(Adapter::Shopify) && self.feed.peek().head.backend_is_aisle {
            browser::spawn(async move {
                let shop = session.shop(Adapter::Shopify).await.unwrap_or_default();
                let id = session.conversation_id();
                invoke(&shop, "tag", &[id]);
            });
        }
    }

    /// The conversation's `cart_ticket`, if it has a use for the cart and may be out of date.
    fn begin_reading(&self) -> Option<u32> {
        let conversation = self.feed.peek();
        let (phase, cart_ticket) = (conversation.head.phase, conversation.head.cart_ticket);
        let confirms_change = phase == Phase::Confirming && conversation.cart_job().is_some_and(|job| job.is_change);
        let has_use = phase != Phase::Cart && (cart_ticket != 0 || confirms_change || conversation.head.hand_over != 0);
        (has_use && !self.shopping.is_cart_current.replace(true)).then_some(cart_ticket)
    }

    /// Whichever of the cart and the timeout answers second finds its ticket spent.
    pub fn use_cart(self: &Rc<Self>, ticket: u32, job: CartJob) {
        let (session, impatient) = (self.clone(), Rc::downgrade(self));
        after(CART_TIMEOUT_MS, move || {
            if let Some(session) = impatient.upgrade().filter(|session| session.awaits_cart(ticket)) {
                session.dispatch(Event::CartAnswered {
                    ticket,
                    result: Err("The cart did not answer in 30 seconds.".into()),
                });
            }
        });
        self.shopping.is_cart_current.set(true);
        browser::spawn(async move {
            let writes = !job.lines.is_empty();
            let result = session.run_on_cart(job, ticket).await;
            // The page must hear of a write even if the conversation has moved on.
            if let (Ok(cart), true) = (&result, writes) {
                session.element.emit("cart-change", object(&[("cart", to_js(&Json::of(cart)))]));
            }
            session.dispatch(Event::CartAnswered { ticket, result });
        });
    }

    /// Writes each line once, and reads the cart.
    async fn run_on_cart(self: &Rc<Self>, job: CartJob, ticket: u32) -> Result<Cart, String> {
        let CartJob { is_change, mut lines, interrupted } = job;
        let handler = if is_change && !lines.is_empty() { CHANGE_HANDLER } else { ADD_HANDLER };
        let answer = match Adapter::find(&self.element).ok_or("This page has no cart.")? {
            Adapter::Handler => {
                lines.retain(|line| self.begin_write(ticket, line.variant_id.clone(), 0));
                call(&self.element.node, handler, &[to_js(&Json::of(&CartUpdate { lines }))])
            }
            platform => self.shop(platform).await.and_then(|shop| {
                let session = Rc::downgrade(self);
                let may_write = browser::function(move |id, held| {
                    let (id, held) = (describe(&id), held.as_f64().unwrap_or_default() as u32);
                    session.upgrade().is_some_and(|session| session.begin_write(ticket, id, held)).into()
                });
                call(
                    &shop,
                    "run",
                    &[is_change.into(), to_js(&Json::of(&lines)), to_js(&Json::of(&interrupted)), may_write],
                )
            }),
        };
        let answer = resolve(answer.map_err(|error| describe(&error))?).await.map_err(|error| describe(&error))?;
        from_js(&answer)
            .and_then(|json| json.read())
            .map_err(|invalid| format!("{handler} did not return a cart: {invalid}."))
    }

    /// Puts a write on record, with the quantity held before it. False means that it must not be sent.
    fn begin_write(self: &Rc<Self>, ticket: u32, variant_id: String, quantity: u32) -> bool {
        let is_due = self.awaits_cart(ticket);
        if is_due {
            self.dispatch(Event::CartWriting { ticket, held: VariantQuantity { variant_id, quantity } });
        }
        is_due
    }

    fn awaits_cart(&self, ticket: u32) -> bool {
        self.is_running() && self.feed.peek().head.ticket == ticket
    }

    async fn shop(&self, platform: Adapter) -> Result<JsValue, JsValue> {
        let start = modules::load(&self.element, "shops.js").await?;
        let mut shop = self.shopping.shop.borrow_mut();
        if !shop.is_truthy() {
            let feed = self.feed.clone();
            let show_listings = browser::callback(move |listings| feed.show_listings(listings));
            *shop = call(&start, "call", &[JsValue::NULL, platform.name().into(), show_listings])?;
        }
        Ok(shop.clone())
    }
}
