//! Who is signed in, the site that they are looking at, and what they may do there.

use std::sync::LazyLock;

use aisle_api::{
    Problem,
    access::{Area, Level, Role},
    accounts::{Account, Membership, Session},
    sites::Site,
};
use leptos::prelude::*;

use crate::{api, locale};

pub(crate) static SESSION: LazyLock<ArcRwSignal<Option<Session>>> = LazyLock::new(ArcRwSignal::default);
/// Why the server no longer takes this tab's account. The page stays, with its edits, under a sign-in dialog.
pub(crate) static INTERRUPTION: LazyLock<ArcRwSignal<Option<Problem>>> = LazyLock::new(ArcRwSignal::default);
/// The last site that the shell showed.
pub(crate) static MEMBERSHIP: LazyLock<ArcRwSignal<Option<Membership>>> = LazyLock::new(ArcRwSignal::default);

/// Takes a session from the server, and its language.
pub async fn adopt(session: Session) -> api::Result {
    locale::load(&session.account.language).await?;
    SESSION.set(Some(session));
    INTERRUPTION.set(None);
    Ok(())
}

/// To call after a change to the account, a site's name or one's own role.
pub async fn refresh() -> api::Result {
    adopt(api::get("/api/session").await?).await
}

/// A refusal can mean that the session, or what the member may do, has changed.
pub(crate) fn note_refusal(problem: &Problem) {
    match problem.code.as_str() {
        "signed-out" | "other-account" => INTERRUPTION.set(account_id().map(|_| problem.clone())),
        "restricted" => wasm_bindgen_futures::spawn_local(async { _ = refresh().await }),
        _ => {}
    }
}

/// `None` while nobody is signed in.
pub fn account_id() -> Option<String> {
    SESSION.with_untracked(|session| Some(session.as_ref()?.account.id.clone()))
}

pub fn current() -> Session {
    SESSION.get_untracked().expect("pages are drawn only for someone who is signed in")
}

pub fn account() -> Account {
    current().account
}

fn membership() -> Membership {
    MEMBERSHIP.get_untracked().expect("a site's pages are drawn only for its members")
}

pub fn site() -> Site {
    membership().site
}

pub fn role() -> Role {
    membership().role
}

pub fn can_view(area: Area) -> bool {
    role().level(area) >= Level::View
}

pub fn can_edit(area: Area) -> bool {
    role().level(area) == Level::Edit
}
