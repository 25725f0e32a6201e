//! The form in which a shopper leaves an address for the reply.

use std::cell::Cell;
use std::rc::Rc;

use aisle_js::{find, get, get_text, invoke, object, set};
use wasm_bindgen::JsValue;

use crate::chat::Chat;
use crate::dom::{element, show_text, spawn};

pub struct EmailForm {
    pub form: JsValue,
    /// Takes the form's place once there is an address.
    pub saved: JsValue,
    is_changing: Cell<bool>,
}

impl EmailForm {
    pub fn new() -> Self {
        let input = [
            ("class", "field"),
            ("type", "email"),
            ("autocomplete", "email"),
            ("required", ""),
            ("maxlength", "254"),
            ("dir", "ltr"),
        ];
        let label = element("label", &[], &[element("span", &[], &[]), element("input", &input, &[])]);
        let send = element("button", &[("class", "button primary"), ("part", "button")], &[]);
        let problem = element("p", &[("class", "refusal"), ("role", "alert"), ("hidden", "")], &[]);
        let change = element("button", &[("class", "button quiet"), ("part", "button"), ("type", "button")], &[]);
        Self {
            form: element("form", &[], &[label, send, problem]),
            saved: element("div", &[("class", "saved")], &[element("p", &[], &[]), change]),
            is_changing: Cell::default(),
        }
    }
}

impl Chat {
    pub fn wire_email_form(self: &Rc<Self>) {
        let EmailForm { form, saved, .. } = &self.view.email;
        self.listen(form, "submit", |chat, event| {
            invoke(&event, "preventDefault", &[]);
            spawn(chat.clone().save_email());
        });
        self.listen(&find(saved, "button"), "click", |chat, _| {
            let (email, input) = (&chat.view.email, find(&chat.view.email.form, "input"));
            email.is_changing.set(true);
            set(&input, "value", &get(&chat.status.borrow(), "email"));
            chat.draw();
            invoke(&input, "focus", &[]);
        });
    }

    async fn save_email(self: Rc<Self>) {
        let EmailForm { form, saved, is_changing } = &self.view.email;
        let (address, problem) = (get(&find(form, "input"), "value"), find(form, "p"));
        show_text(&problem, "");
        if !self.post(object(&[("email", address.clone())])).await {
            show_text(&problem, &self.label("team-email-failed", "", &address));
            return;
        }
        is_changing.set(false);
        invoke(form, "reset", &[]);
        set(&self.status.borrow(), "email", &address);
        self.draw();
        self.announce(&get_text(&find(saved, "p"), "textContent"));
        invoke(&find(saved, "button"), "focus", &[]);
    }

    /// Returns whether anything of it shows.
    pub fn draw_email_form(&self, status: &JsValue) -> bool {
        let EmailForm { form, saved, is_changing } = &self.view.email;
        let (address, is_offered) = (get(status, "email"), get(status, "offers_email").is_truthy());
        let is_asked = !address.is_truthy() || is_changing.get();
        // It must not vanish under the hands of a shopper who is filling it in.
        let is_in_use = find(form, "input:focus").is_truthy() && get(&find(form, "input"), "value").is_truthy();
        set(form, "hidden", &(!(is_asked && (is_offered || is_in_use))).into());
        set(saved, "hidden", &(!is_offered || is_asked).into());
        let labels = [
            (form, "span", "team-email"),
            (form, "button", "team-email-save"),
            (saved, "p", "team-email-saved"),
            (saved, "button", "team-email-change"),
        ];
        for (part, selector, id) in labels {
            show_text(&find(part, selector), &self.label(id, "email", &address));
        }
        is_offered || (is_asked && is_in_use)
    }
}
