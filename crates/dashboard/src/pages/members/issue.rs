//! Invitations and API keys, whose secrets are shown once.

use aisle_api::access::{Issued, IssuedInvitation, NewInvitation, NewKey, Role};

use super::{Loaded, roles};
use crate::prelude::*;

pub const MANUAL: &str = "/docs/api.md";

pub fn invitation(loaded: Loaded) {
    let fields = move |form: Form<NewInvitation>| {
        html! {
            {form.field("email", |invited| &mut invited.email).label(t!("email")).input("email", "off")}
            {roles::picker(form.field("role_id", |invited| &mut invited.role_id), loaded)}
        }
    };
    let submit = move |invited: NewInvitation| async move {
        let IssuedInvitation { link, is_emailed } = api::post("invitations", &invited).await?;
        loaded.reload();
        let advice = match is_emailed {
            true => t!("invitation-emailed", email = invited.email),
            false => t!("invitation-once", email = invited.email),
        };
        show_once(t!("invitation-link"), advice, link.secret, |_| nothing());
        Ok(())
    };
    let blank = NewInvitation { email: String::new(), role_id: roles::first_choice(Role::EDITOR, loaded) };
    form_dialog(t!("invite"), || button(t!("invitation-make")).primary(), blank, fields, submit);
}

pub fn key(loaded: Loaded) {
    let fields = move |form: Form<NewKey>| {
        html! {
            {form.field("name", |key| &mut key.name).label(t!("name")).hint(t!("key-name-hint")).text()}
            {roles::picker(form.field("role_id", |key| &mut key.role_id), loaded)}
        }
    };
    let submit = move |key: NewKey| async move {
        let Issued { secret, .. } = api::post("keys", &key).await?;
        loaded.reload();
        show_once(t!("key"), t!("key-once"), secret, usage);
        Ok(())
    };
    let blank = NewKey { name: String::new(), role_id: roles::first_choice(Role::VIEWER, loaded) };
    form_dialog(t!("key-new"), || button(t!("create")).primary(), blank, fields, submit);
}

fn usage(key: &str) -> AnyView {
    let origin = browser::origin();
    let request = format!("curl -H 'Authorization: Bearer {key}' {origin}{}", api::url("conversations"));
    html! {
        <div class="field"><h3>{t!("key-api")}</h3>{code_block(t!("key-api"), request)}</div>
        <div class="field">
            <h3>{t!("key-mcp")}</h3>
            {code_block(t!("key-mcp"), format!("{origin}/mcp"))}
            <p class="hint">{t!("key-mcp-hint")}" "<a href=MANUAL target="_blank">{t!("documentation")}</a></p>
        </div>
    }
}

fn show_once(title: String, advice: String, secret: String, usage: fn(&str) -> AnyView) {
    open_dialog(title.clone(), move || {
        html! {
            <div class="stack">
                {note(Tone::Info, &advice)}
                {code_block(title.clone(), secret.clone())}
                {usage(&secret)}
                <div class="dialog-actions">{button(t!("close")).primary().on_click(close_dialog)}</div>
            </div>
        }
    });
}
