//! A short message at the foot of the window.

use std::{sync::LazyLock, time::Duration};

use leptos::prelude::{ArcRwSignal, set_timeout};

use crate::prelude::*;

/// The latest, with an id that tells it from an earlier one with the same words.
static TOAST: LazyLock<ArcRwSignal<Option<(String, Tone, String)>>> = LazyLock::new(ArcRwSignal::default);

pub fn toast(text: String) {
    let id = browser::unique_id();
    TOAST.set(Some((id.clone(), Tone::Good, text)));
    let hide = move || TOAST.maybe_update(|shown| shown.take_if(|shown| shown.0 == id).is_some());
    set_timeout(hide, Duration::from_secs(5));
}

/// It stays until it is dismissed or replaced.
pub fn toast_problem(problem: &Problem) {
    TOAST.set(Some((browser::unique_id(), Tone::Bad, locale::problem(problem))));
}

/// For work that failed after its page was left.
pub(crate) fn toast_problem_on(page: &str, problem: &Problem) {
    TOAST.set(Some((
        browser::unique_id(),
        Tone::Bad,
        t!("failed-on-page", page = page, why = locale::problem(problem)),
    )));
}

pub(crate) fn toasts() -> AnyView {
    let view = |(_, tone, text): (String, Tone, String)| {
        let dismiss = button(t!("dismiss")).icon_only(icon::CLOSE).on_click(|| TOAST.set(None));
        html! { <div class="toast" data-tone=tone.name()>{icon(tone.icon())}<p>{text}</p>{dismiss}</div> }
    };
    html! { <div class="toasts" role="status">{move || TOAST.get().map(view)}</div> }
}
