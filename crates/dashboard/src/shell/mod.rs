//! What surrounds the pages: starting up, signing in, the sidebar, and addresses that lead nowhere.

mod entrance;
mod frame;
mod menus;
mod sidebar;
mod welcome;

use leptos::{mount::mount_to_body, view};
use leptos_router::{
    components::{Route, Router, Routes},
    path,
};

use crate::{prelude::*, session::SESSION};

pub fn start() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        show_fault();
    }));
    ask_before_leaving();
    wasm_bindgen_futures::spawn_local(async {
        let started = match session::refresh().await {
            Err(problem) if problem.code == "signed-out" => locale::load("").await,
            other => other,
        };
        match started {
            Ok(()) => mount_to_body(app),
            Err(_) => show_fault(),
        }
        browser::call(&browser::find("#starting"), "remove", &[]);
    });
}

/// The message is in `index.html`, since it must show when nothing else can.
fn show_fault() {
    browser::set(&browser::find("#fault"), "hidden", false);
}

fn app() -> impl leptos::IntoView {
    let routes = || {
        address::connect();
        view! {
            <Routes fallback=|| in_language(signed_in)>
                <Route path=path!("/welcome") view=|| in_language(welcome::page) />
                <Route path=path!("/*page") view=|| in_language(signed_in) />
            </Routes>
        }
    };
    view! { <Router base=address::BASE>{routes()} {dialogs()} {toasts()}</Router> }
}

/// Labels are not reactive: a change of language builds everything anew.
fn in_language(view: fn() -> AnyView) -> AnyView {
    Content::into_content(move || {
        locale::tag();
        untrack(view)
    })
}

fn signed_in() -> AnyView {
    let account_id = Memo::new(|_| SESSION.with(|session| Some(session.as_ref()?.account.id.clone())));
    Content::into_content(move || match account_id.get() {
        Some(_) => untrack(|| html! { {frame::frame()} {entrance::sign_in_again()} }),
        None => untrack(entrance::sign_in),
    })
}
