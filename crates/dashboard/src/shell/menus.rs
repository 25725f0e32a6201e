//! The site switcher and the account menu.

use aisle_api::sites::{Site, SiteEdit};
use leptos::prelude::window;

use crate::{
    pages,
    prelude::*,
    routes,
    session::{MEMBERSHIP, SESSION},
};

pub fn sites() -> AnyView {
    SESSION.track();
    MEMBERSHIP.track();
    let (session, current) = (session::current(), session::site());
    let sites = session.sites.into_iter().map(|member| {
        let symbol = if member.site.id == current.id { icon::CHECK } else { "" };
        menu_link(symbol, member.site.name, address::href_on(&member.site.id, ""))
    });
    let add = session.can_create_sites.then(|| menu_action(icon::PLUS, t!("add-site"), add_site));
    let face = html! {
        <span class="logo">{icon(icon::LOGO)}</span>
        <span class="switcher-name">{&current.name}</span>
        {icon(icon::SWITCH)}
    };
    menu_behind("switcher", t!("site-menu", site = current.name), face, sites.chain(add).collect())
}

fn add_site() {
    let fields = |form| site_fields(form, t!("optional"));
    let submit = |site| async move {
        let site: Site = api::post("/api/sites", &site).await?;
        session::refresh().await?;
        address::go(&address::href_on(&site.id, ""));
        Ok(())
    };
    let site = SiteEdit { name: String::new(), address: String::new() };
    form_dialog(t!("add-site"), || button(t!("add-site")).primary(), site, fields, submit);
}

pub fn account() -> AnyView {
    SESSION.track();
    let account = session::account();
    let page = routes::find("account").map(|route| menu_link(icon::PERSON, t!("account"), href(route.path)));
    let items = page.into_iter().chain([
        menu_action(icon::GLOBE, t!("language"), choose_language),
        menu_action(icon::SIGN_OUT, t!("sign-out"), sign_out(Task::default())),
    ]);
    let face = html! {
        <span class="avatar" aria-hidden="true">{account.name.chars().take(1).collect::<String>()}</span>
        <span class="switcher-name">{&account.name}</span>
        {icon(icon::SWITCH)}
    };
    menu_behind("switcher", t!("account-menu", name = account.name), face, items.collect())
}

fn choose_language() {
    let (edit, fields) = (pages::account::current(), pages::account::language);
    edit_dialog(t!("language-title"), edit, fields, pages::account::save);
}

pub fn sign_out(task: Task) -> impl Fn() {
    let leave = || async {
        api::delete("/api/session").await?;
        // A fresh page holds nothing of the last member's, nor their playground.
        discard_drafts(address::BASE);
        browser::storage("sessionStorage", "clear", &[]);
        _ = window().location().replace(address::BASE);
        Ok(())
    };
    move || match has_drafts() {
        true => confirm(t!("sign-out-question"), t!("sign-out-unsaved"), t!("sign-out"), leave),
        false => task.run(leave()),
    }
}
