//! Where a one-time link leads: setting up, joining a site, or choosing a new password.

use aisle_api::accounts::{Link, LinkToken, MIN_PASSWORD_LENGTH, Purpose, Redemption, Session};
use leptos_router::hooks::use_location;

use super::entrance::entrance;
use crate::prelude::*;

pub fn page() -> AnyView {
    let hash = use_location().hash;
    let link = load(move || {
        let token = hash.get().trim_start_matches('#').to_owned();
        async move {
            match api::look_up::<Link>("/api/links/inspect", &LinkToken { token: token.clone() }).await {
                Err(problem) if problem.code == "link-spent" => Ok(None),
                other => other.map(|link| Some((link, token))),
            }
        }
    });
    link.view(|link| link.map_or_else(spent, |(link, token)| redeem(&link, token)))
}

fn spent() -> AnyView {
    entrance(t!("link-spent-title"), t!("link-spent-about"), button(t!("sign-in")).primary().link(address::BASE.into()))
}

fn redeem(link: &Link, token: String) -> AnyView {
    let (title, about, action) = match link.purpose {
        Purpose::Setup => (t!("setup-title"), t!("setup-about"), t!("setup-action")),
        Purpose::Invitation if link.has_account => {
            (t!("join-title", site = link.site_name), t!("join-about-known"), t!("join-action"))
        }
        Purpose::Invitation => (t!("join-title", site = link.site_name), t!("join-about"), t!("join-action")),
        Purpose::Recovery => (t!("recovery-title"), t!("recovery-about"), t!("recovery-action")),
    };
    let form = Form::new(Redemption { token, email: link.email.clone(), name: String::new(), password: String::new() });
    let (is_setup, site_id) = (link.purpose == Purpose::Setup, link.site_id.clone());
    let signed_in = session::account_id().map(|_| session::account().email).filter(|email| *email != link.email);
    let submit = move |form: Redemption| {
        let site_id = site_id.clone();
        async move {
            let session: Session = api::post("/api/links/redeem", &form).await?;
            let joined = session.sites.iter().find(|member| member.site.id == site_id);
            let next = joined.map_or(address::BASE.into(), |member| address::href_on(&member.site.id, ""));
            session::adopt(session).await?;
            address::replace(&next);
            Ok(())
        }
    };
    let name = || form.field("name", |form| &mut form.name).label(t!("your-name")).input("text", "name");
    let email = form.field("email", |form| &mut form.email).label(t!("email")).disabled(move || !is_setup);
    let password = form.field("password", |form| &mut form.password).label(t!("password"));
    let password = match link.has_account && link.purpose == Purpose::Invitation {
        true => password.input("password", "current-password"),
        false => password.hint(t!("password-hint", count = MIN_PASSWORD_LENGTH)).input("password", "new-password"),
    };
    let content = html! {
        <div class="stack">
            {signed_in.map(|email| note(Tone::Warning, t!("link-replaces-account", email = email)))}
            {(!link.has_account).then(name)}
            {email.input("email", "username")}
            {password}
            {form.problem()}
            {button(action).primary().busy(form.task).submit()}
        </div>
    };
    entrance(title, about, form.element(submit, content))
}
