//! Follows the inbox on every page, for the count in the sidebar and the title, and for the sound.

use std::sync::LazyLock;

use aisle_api::inbox::{Inbox, TakeOver, TakeOverState};
use leptos::prelude::{ArcRwSignal, document, window};
use wasm_bindgen::JsValue;

use crate::{prelude::*, session::SESSION};

pub(super) static INBOX: LazyLock<ArcRwSignal<Option<api::Result<Inbox>>>> = LazyLock::new(ArcRwSignal::default);
/// Items of `localStorage`.
pub(super) const MUTED: &str = "aisle.dashboard.muted";
const WATCHER: &str = "aisle.dashboard.watcher";
pub(super) const RETRY_MS: u64 = 3_000;

/// Runs for as long as the site's shell stands.
pub fn start() {
    INBOX.set(None);
    if !session::can_view(Area::Conversations) {
        return;
    }
    Effect::new(|| {
        // Signing in again starts it again.
        SESSION.track();
        untrack(|| spawn(follow()));
    });
    let count = Memo::new(|_| waiting_count());
    Effect::new(move || {
        let (count, _) = (count.get(), address::path());
        browser::once_drawn(move || {
            let title = document().title();
            let plain =
                title.strip_prefix('(').and_then(|rest| rest.split_once(") ")).map_or(&*title, |(_, rest)| rest);
            document().set_title(&if count > 0 { format!("({count}) {plain}") } else { plain.to_owned() });
        });
    });
}

/// A badge with the number of shoppers who wait, if any do.
pub fn count() -> AnyView {
    keyed(waiting_count, |count| match count {
        0 => nothing(),
        count => html! {
            <span class="inbox-count">
                <span aria-hidden="true">{locale::number(count)}</span>
                <span class="unseen">{t!("inbox-waiting-count", count = count)}</span>
            </span>
        },
    })
}

fn waiting_count() -> i64 {
    INBOX.with(|inbox| Some(inbox.as_ref()?.as_ref().ok()?.waiting_count)).unwrap_or(0)
}

async fn follow() {
    let (tab, watcher) = (js_sys::Math::random().to_string(), format!("{WATCHER}:{}", session::site().id));
    let mut known = None::<Inbox>;
    loop {
        // A browser allows a host six connections, so of the hidden tabs only one watches.
        let lease = browser::storage("localStorage", "getItem", &[&watcher]).unwrap_or_default();
        let is_anothers = |(until, holder): (&str, &str)| holder != tab && until.parse().unwrap_or(0) > browser::now();
        if document().hidden() && lease.split_once(' ').is_some_and(is_anothers) {
            browser::sleep(1_000).await;
            continue;
        }
        browser::storage("localStorage", "setItem", &[&watcher, &format!("{} {tab}", browser::now() + 30_000)]);
        match api::next_change::<Inbox>("inbox", known.as_ref().map(|known| known.change)).await {
            Ok(inbox) => {
                if known.is_some_and(|known| inbox.conversations.iter().any(|now| calls_for_attention(now, &known))) {
                    chime();
                }
                known = Some(inbox.clone());
                INBOX.set(Some(Ok(inbox)));
            }
            Err(problem) => {
                let is_final = ["signed-out", "restricted"].contains(&problem.code.as_str());
                INBOX.set(Some(Err(problem)));
                if is_final {
                    return;
                }
                // The next answer must not wait for a change.
                known.iter_mut().for_each(|known| known.change = -1);
                browser::sleep(RETRY_MS).await;
            }
        }
    }
}

/// A shopper has begun to wait, or has written in a conversation of one's own that is not in view.
fn calls_for_attention(now: &TakeOver, known: &Inbox) -> bool {
    let before = known.conversations.iter().find(|before| before.conversation_id == now.conversation_id);
    let is_in_view =
        || !document().hidden() && untrack(address::path).ends_with(&browser::encode(&now.conversation_id));
    match now.state {
        TakeOverState::Waiting => before.is_none_or(|before| before.asked_at != now.asked_at),
        _ => {
            let has_written = before.is_some_and(|before| before.latest_text_at < now.latest_text_at);
            has_written && now.person.id == session::account().id && !is_in_view()
        }
    }
}

/// Two short notes. A browser plays nothing until the page has been clicked or typed in.
pub(super) fn chime() {
    thread_local!(static AUDIO: JsValue = browser::construct("AudioContext"));
    let is_allowed = browser::get(&window(), "navigator.userActivation.hasBeenActive") != false;
    if !is_allowed || !session::can_edit(Area::Conversations) || is_muted() {
        return;
    }
    let audio = AUDIO.with(JsValue::clone);
    browser::call(&audio, "resume", &[]);
    for (pitch, delay) in [(660, 0.0), (880, 0.16)] {
        let start = browser::number(&audio, "currentTime") + delay;
        let [tone, volume] = ["createOscillator", "createGain"].map(|make| browser::call(&audio, make, &[]));
        browser::set(&browser::get(&tone, "frequency"), "value", pitch);
        let gain = browser::get(&volume, "gain");
        browser::call(&gain, "setValueAtTime", &[0.25.into(), start.into()]);
        browser::call(&gain, "exponentialRampToValueAtTime", &[0.001.into(), (start + 0.5).into()]);
        browser::call(&volume, "connect", &[browser::get(&audio, "destination")]);
        browser::call(&tone, "connect", &[volume]);
        browser::call(&tone, "start", &[start.into()]);
        browser::call(&tone, "stop", &[(start + 0.5).into()]);
    }
}

pub(super) fn is_muted() -> bool {
    browser::storage("localStorage", "getItem", &[MUTED]).is_some_and(|value| value == "true")
}
