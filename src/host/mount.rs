//! What the loader holds of an element's widget.
//!
//! The garbage collector cannot see through WebAssembly, so a widget keeps its element alive. Once the element
//! has left the page the widget is therefore taken down to a `ClosedSession`, and built
//! again if it is called on.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

use super::element::Element;
use super::session::ClosedSession;
use super::widget::Widget;
use crate::browser::{self, after, invoke};

/// An element that is only being moved is back within this, and keeps its cards as they were.
const TAKE_DOWN_AFTER_MS: u64 = 1_000;

thread_local! {
    /// To be told of a panic.
    static MOUNTS: RefCell<Vec<Weak<Mount>>> = const { RefCell::new(Vec::new()) };
}

pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        for mount in MOUNTS.take().iter().filter_map(Weak::upgrade) {
            invoke(&deref(&mount.bridge), "fail", &["The widget panicked.".into()]);
            // Other tabs would wait for ever for a lock that stayed here.
            mount.widget.borrow().iter().for_each(|widget| widget.abandon());
        }
    }));
}

pub async fn mount(node: HtmlElement, panel: HtmlElement, bridge: JsValue) -> Result<JsValue, JsValue> {
    let weak = |target: &JsValue| browser::construct("WeakRef", std::slice::from_ref(target)).unwrap_or_default();
    let mount = Rc::new(Mount {
        node: weak(&node),
        panel: weak(&panel),
        bridge: weak(&bridge),
        widget: RefCell::default(),
        closed: Cell::default(),
    });
    MOUNTS.with_borrow_mut(|mounts| mounts.push(Rc::downgrade(&mount)));
    let element = Element { node, bridge };
    super::codec::preload(&element);
    // Nothing starts until all that can fail has been fetched, so a second try never meets a first.
    let locale = element.locale().await?;
    if super::customer::has_signed_out(&element).await? {
        browser::resolve(mount.widget().end_for_sign_out()).await?;
    }
    mount.widget().start(&locale);
    Ok(browser::function(move |command, argument| match std::thread::panicking() {
        true => JsValue::UNDEFINED,
        false => mount.widget().run_command(&command.as_string().unwrap_or_default(), argument),
    }))
}

struct Mount {
    /// These three are `WeakRef`s.
    node: JsValue,
    panel: JsValue,
    bridge: JsValue,
    widget: RefCell<Option<Rc<Widget>>>,
    closed: Cell<Option<ClosedSession>>,
}

fn deref(weak: &JsValue) -> JsValue {
    invoke(weak, "deref", &[])
}

impl Mount {
    fn widget(self: &Rc<Self>) -> Rc<Widget> {
        let standing = self.widget.borrow().clone();
        let widget = standing.unwrap_or_else(|| {
            let element = Element { node: deref(&self.node).unchecked_into(), bridge: deref(&self.bridge) };
            Widget::new(element, deref(&self.panel).unchecked_into(), self.closed.take())
        });
        self.widget.replace(Some(widget.clone()));
        self.take_down_if_discarded();
        widget
    }

    fn discarded(&self) -> Option<Rc<Widget>> {
        self.widget.borrow().clone().filter(|widget| !widget.element.is_on_page())
    }

    fn take_down_if_discarded(self: &Rc<Self>) {
        if self.discarded().is_none() {
            return;
        }
        let mount = self.clone();
        after(TAKE_DOWN_AFTER_MS, move || match mount.discarded().and_then(|widget| widget.take_down()) {
            Some(closed) => {
                mount.closed.set(Some(closed));
                mount.widget.take();
            }
            None => mount.take_down_if_discarded(),
        });
    }
}
