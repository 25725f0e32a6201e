//! Aisle's dashboard. [`routes`] lists the pages, which are built from the [`kit`] and drawn inside the `shell`.

pub mod address;
pub mod api;
pub mod browser;
pub mod kit;
pub mod locale;
mod pages;
mod reasons;
pub mod routes;
pub mod session;
mod shell;
mod tag;

pub use shell::start;

/// All that a page usually needs.
pub mod prelude {
    pub use aisle_api::{Problem, access::Area};
    pub use aisle_html::html;
    pub use leptos::prelude::{
        AnyView, Callable, Callback, Effect, Get, GetUntracked, Memo, RwSignal, Set, Signal, StoredValue, Track,
        Update, With, WithUntracked, on_cleanup, untrack,
    };
    pub use leptos::prelude::{GetValue, SetValue, UpdateValue, WithValue};

    pub use crate::{
        address::{self, href},
        api, browser,
        kit::*,
        locale, session, t,
        tag::{Content, Node, each, nothing},
    };
}
