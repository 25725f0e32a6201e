//! Signing in.

use aisle_api::{Check, accounts::SignIn, mail::RecoveryRequest};

use crate::{prelude::*, session::INTERRUPTION};

/// A lone card in the middle of the window.
pub fn entrance(title: String, about: String, content: AnyView) -> AnyView {
    set_title(&title);
    browser::once_drawn(|| browser::focus(".entrance input:enabled"));
    html! {
        <main class="entrance">
            <div class="entrance-card">
                <span class="logo">{icon(icon::LOGO)}</span>
                <div><h1>{title}</h1><p class="muted">{about}</p></div>
                {content}
            </div>
        </main>
    }
}

/// It shows at whatever address was asked for, which then opens.
pub fn sign_in() -> AnyView {
    // A second field for an email would otherwise mislead password managers.
    let is_asked = RwSignal::new(false);
    let content = html! {
        {sign_in_form(String::new())}
        <details class="hint" on:toggle=move |_| is_asked.set(true)>
            <summary>{t!("forgot-password")}</summary>
            {keyed(move || is_asked.get(), |is_asked| is_asked.then(recovery_form).into_content())}
            <p>{t!("forgot-password-advice")} " " <code>"aisle recover EMAIL"</code></p>
        </details>
    };
    entrance(t!("sign-in-title"), t!("sign-in-about"), content)
}

fn recovery_form() -> AnyView {
    let (form, is_sent) = (Form::new(RecoveryRequest::default()), RwSignal::new(false));
    let submit = move |mut request: RecoveryRequest| async move {
        request.check()?;
        api::post::<()>("/api/links/recover", &request).await.map(|()| is_sent.set(true))
    };
    let content = html! {
        <div class="stack">
            {form.field("email", |request| &mut request.email).label(t!("recovery-address")).input("email", "email")}
            {form.problem()}
            {button(t!("recovery-send")).busy(form.task).submit()}
            <div role="status">{move || is_sent.get().then(|| note(Tone::Good, t!("recovery-sent")))}</div>
        </div>
    };
    form.element(submit, content)
}

pub fn sign_in_again() -> AnyView {
    let dialog = |problem: Problem| {
        let email = session::account().email;
        let (title, about) = match problem.code.as_str() {
            "other-account" => {
                let about = t!("other-account-about", other = problem.value, email = email);
                let start_anew = || _ = leptos::prelude::window().location().replace(address::BASE);
                let switch = button(t!("other-account-continue", other = problem.value)).on_click(start_anew);
                (t!("other-account-title"), html! { <p class="muted">{about}</p> {switch} })
            }
            _ => (t!("expired-title"), html! { <p class="muted">{t!("expired-about")}</p> }),
        };
        modal("expired", title, html! { {about} {sign_in_form(email)} }, |_| INTERRUPTION.set(None))
    };
    keyed(|| INTERRUPTION.get(), move |problem| problem.map(dialog).into_content())
}

fn sign_in_form(email: String) -> AnyView {
    let form = Form::new(SignIn { email, password: String::new() });
    let submit = |mut form: SignIn| async move {
        form.check()?;
        session::adopt(api::post("/api/session", &form).await?).await
    };
    let password = form.field("password", |form| &mut form.password).label(t!("password"));
    let content = html! {
        <div class="stack">
            {form.field("email", |form| &mut form.email).label(t!("email")).input("email", "username")}
            {password.input("password", "current-password")}
            {form.problem()}
            {button(t!("sign-in")).primary().busy(form.task).submit()}
        </div>
    };
    form.element(submit, content)
}
