//! The sidebar. On a phone it folds into a bar.

use super::menus;
use crate::{
    pages::inbox::watch,
    prelude::*,
    routes::{ROUTES, Section},
};

pub fn sidebar() -> AnyView {
    watch::start();
    let is_open = RwSignal::new(false);
    Effect::new(move || {
        address::path();
        is_open.set(false);
    });
    let escape = move |event| {
        if browser::key(&event) == "Escape" && is_open.get() && browser::find(".menu:popover-open").is_null() {
            is_open.set(false);
            browser::focus(".sidebar-toggle");
        }
    };
    let skip = |event: web_sys::Event| {
        event.prevent_default();
        browser::focus("main");
    };
    html! {
        <header class="sidebar" data-open=move || is_open.get() on:keydown=escape>
            <a class="skip button" href="#main" on:click=skip>{t!("skip")}</a>
            <div class="sidebar-top">
                {menus::sites}
                <button
                    type="button"
                    class="sidebar-toggle button quiet square"
                    aria-label=t!("menu")
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| is_open.set(!is_open.get())
                >
                    {icon(icon::MENU)}
                    {watch::count()}
                </button>
            </div>
            <nav aria-label=t!("navigation")>{each(Section::ALL, section)}</nav>
            <div class="sidebar-bottom">{menus::account}</div>
        </header>
    }
}

fn section(section: Section) -> AnyView {
    let allowed = ROUTES.iter().filter(|route| route.is_allowed());
    let entries = allowed.filter_map(|route| Some((route.path, route.entry.as_ref()?)));
    let links = entries.filter(|(_, entry)| entry.section == section).map(|(path, entry)| {
        let is_current = move || {
            let (site, page) = address::within_site()?;
            (site == session::site().id && (page == path || page.starts_with(&format!("{path}/")))).then_some("page")
        };
        let count = (path == "inbox").then(watch::count);
        html! { <li><a href=href(path) aria-current=is_current>{icon(entry.icon)}{t!(entry.label)}{count}</a></li> }
    });
    let links: Vec<_> = links.collect();
    if links.is_empty() {
        return nothing();
    }
    html! {
        <div>
            {section.heading().map(|heading| html! { <p class="sidebar-heading" aria-hidden="true">{heading}</p> })}
            <ul aria-label=section.heading()>{links}</ul>
        </div>
    }
}
