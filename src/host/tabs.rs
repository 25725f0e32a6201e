//! The Web Lock and the channel that the tabs of one conversation share.

use std::cell::RefCell;
use std::rc::Rc;

use aisle_protocol::Json;
use js_sys::{Function, Object, Promise};
use wasm_bindgen::{JsCast, JsValue};

use super::bindings::{AbortController, BroadcastChannel, LockManager, LockOptions, window};
use crate::browser::{self, Subscription, get_text, invoke};

pub struct Tabs {
    name: String,
    channel: BroadcastChannel,
    locks: LockManager,
    lock: Rc<RefCell<Lock>>,
    _listener: Subscription,
}

/// Dropping a state ends it.
#[derive(Default)]
enum Lock {
    #[default]
    Free,
    Requested(AbortController),
    Held {
        release: Function,
    },
}

impl Drop for Lock {
    fn drop(&mut self) {
        match self {
            Self::Free => {}
            Self::Requested(request) => request.abort(),
            Self::Held { release } => _ = release.call0(&JsValue::UNDEFINED),
        }
    }
}

impl Tabs {
    /// `None` where the browser has no locks or channels.
    pub fn join(key: &str, on_message: impl Fn(Json) + 'static) -> Option<Self> {
        let (name, locks) = (format!("aisle:{key}"), window().navigator().locks()?);
        let channel = BroadcastChannel::new(&name).ok()?;
        let _listener = Subscription::listen(&channel, "message", move |event| {
            Json::parse(&get_text(&event, "data")).into_iter().for_each(&on_message)
        });
        Some(Self { name, channel, locks, lock: Rc::default(), _listener })
    }

    pub fn post(&self, message: &Json) {
        self.channel.post_message(message.as_str());
    }

    /// Waits for the lock, unless this tab already does or has it.
    pub fn request_lock(&self, on_granted: impl Fn() + 'static) {
        if !matches!(*self.lock.borrow(), Lock::Free) {
            return;
        }
        let (request, options) = (AbortController::new(), Object::new().unchecked_into::<LockOptions>());
        let (lock, signal) = (self.lock.clone(), request.signal());
        options.set_signal(&signal);
        self.lock.replace(Lock::Requested(request));
        let hold = browser::function(move |_, _| {
            if signal.aborted() {
                return JsValue::UNDEFINED;
            }
            let held = Promise::new(&mut |release, _| _ = lock.replace(Lock::Held { release }));
            on_granted();
            held.into()
        });
        // Where locks are refused, as in some sandboxed frames, this tab is on its own.
        invoke(&self.locks.request(&self.name, &options, hold.unchecked_ref()), "catch", &[hold]);
    }

    pub fn holds_lock(&self) -> bool {
        matches!(*self.lock.borrow(), Lock::Held { .. })
    }

    pub fn release_lock(&self) {
        self.lock.take();
    }
}

impl Drop for Tabs {
    fn drop(&mut self) {
        self.channel.close();
    }
}
