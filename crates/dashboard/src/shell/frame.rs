//! Picks the site and the page that the address names.

use aisle_api::accounts::Membership;
use leptos::prelude::window;

use super::{entrance::entrance, menus, sidebar::sidebar};
use crate::{
    prelude::*,
    routes,
    session::{MEMBERSHIP, SESSION},
};

const LAST_SITE: &str = "aisle.dashboard.site";

pub fn frame() -> AnyView {
    let membership = Memo::new(|_| {
        let sites = SESSION.get().map(|session| session.sites).unwrap_or_default();
        // Another address keeps a sidebar at hand: that of the last site.
        let wanted =
            [address::within_site().map(|(site, _)| site), browser::storage("localStorage", "getItem", &[LAST_SITE])];
        let find = |id: &String| sites.iter().find(|member| member.site.id == *id);
        wanted.iter().flatten().find_map(find).or(sites.first()).cloned()
    });
    Effect::new(move || membership.get().into_iter().for_each(|member| MEMBERSHIP.set(Some(member))));
    // A site's new name must not cost a page its edits.
    let access = Memo::new(move |_| membership.get().map(|member| (member.site.id, member.role)));
    Content::into_content(move || {
        access.get();
        untrack(|| membership.get().map_or_else(no_site, site))
    })
}

fn no_site() -> AnyView {
    close_dialog();
    entrance(
        t!("no-site-title"),
        t!("no-site-about"),
        button(t!("sign-out")).on_click(menus::sign_out(Task::default())),
    )
}

fn site(membership: Membership) -> AnyView {
    browser::storage("localStorage", "setItem", &[LAST_SITE, &membership.site.id]);
    MEMBERSHIP.set(Some(membership));
    let path = Memo::new(|_| address::path());
    let page = move || {
        path.get();
        close_dialog();
        browser::once_drawn(focus_page);
        untrack(current_page)
    };
    html! {
        <div class="shell">
            {sidebar()}
            <main id="main" tabindex="-1">{unsaved_pages()}{page}</main>
        </div>
    }
}

/// Tells a screen reader of the new page. On a fresh load the focus stays at the top, before the skip link.
fn focus_page() {
    if browser::get(&window(), "navigator.userActivation.hasBeenActive").is_truthy() {
        let target = [browser::find("main h1"), browser::find("main")].into_iter().find(|found| found.is_truthy());
        let options = browser::to_js(&serde_json::json!({ "preventScroll": true }));
        browser::call(&target.unwrap_or_default(), "focus", &[options]);
    }
}

fn current_page() -> AnyView {
    let Some((site_id, path)) = address::within_site() else {
        return if ["", address::BASE].contains(&&*address::path()) { first_page() } else { not_found() };
    };
    match routes::find(&path) {
        _ if site_id != session::site().id => restricted(t!("restricted-site")),
        Some(route) if route.is_allowed() => (route.view)(),
        Some(_) => restricted(t!("restricted-page")),
        None => not_found(),
    }
}

fn first_page() -> AnyView {
    Effect::new(|| untrack(|| address::replace(&href(""))));
    nothing()
}

fn restricted(why: String) -> AnyView {
    page(t!("restricted-title")).body(empty(icon::LOCK, why, t!("restricted-advice"), nothing()))
}

fn not_found() -> AnyView {
    let home = button(t!("not-found-action")).link(href(""));
    page(t!("not-found-title")).body(empty(icon::SEARCH, t!("missing-title"), t!("missing-advice"), home))
}
