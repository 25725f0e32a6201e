//! The shoppers who wait for a person, and those who have one.

mod composer;
pub mod conversation;
mod details;
pub mod settings;
pub mod watch;

use aisle_api::inbox::{Inbox, TakeOver, TakeOverState};

use crate::prelude::*;

pub fn view() -> AnyView {
    let plays_sound = RwSignal::new(!watch::is_muted());
    let change = move |is_on: bool| {
        plays_sound.set(is_on);
        browser::storage("localStorage", "setItem", &[watch::MUTED, &(!is_on).to_string()]);
        watch::chime();
    };
    let sound = || Field::new(move || plays_sound.get(), change).label(t!("inbox-sound")).switch();
    let clock = clock();
    // Typing changes a take-over too, and must not take the focus from a row.
    let without_typing = |mut inbox: Inbox| {
        inbox.change = 0;
        for row in &mut inbox.conversations {
            (row.change, row.person_active_at, row.person_typing_until, row.shopper_typing_until) = (0, 0, 0, 0);
        }
        inbox
    };
    let shown = move || watch::INBOX.get().map(|inbox| inbox.map(without_typing));
    let content = keyed(shown, move |inbox| match inbox {
        None => skeleton(),
        Some(Err(problem)) => note(Tone::Bad, locale::problem(&problem)),
        Some(Ok(inbox)) if inbox.conversations.is_empty() => {
            empty(icon::INBOX, t!("inbox-empty"), t!("inbox-empty-advice"), nothing())
        }
        Some(Ok(inbox)) => lists(inbox, clock),
    });
    page(t!("inbox-title"))
        .about(t!("inbox-about"))
        .action(session::can_edit(Area::Conversations).then(sound))
        .action(link_to("inbox/settings", t!("inbox-settings")))
        .body(content)
}

fn lists(inbox: Inbox, clock: RwSignal<i64>) -> AnyView {
    let (waiting, taken): (Vec<_>, Vec<_>) =
        inbox.conversations.into_iter().partition(|take_over| take_over.state == TakeOverState::Waiting);
    let (mine, others): (Vec<_>, Vec<_>) = taken.into_iter().partition(is_mine);
    let unlisted = inbox.waiting_count - waiting.len() as i64;
    let list = |title: String, rows: Vec<TakeOver>| {
        let items = || html! { <ul class="inbox-list">{each(&rows, |row| item(row, clock))}</ul> };
        (!rows.is_empty()).then(|| card(title).body(items()))
    };
    html! {
        {list(t!("inbox-yours"), mine)}
        {list(t!("inbox-waiting"), waiting)}
        {(unlisted > 0).then(|| note(Tone::Info, t!("inbox-unlisted", count = unlisted)))}
        {list(t!("inbox-with-others"), others)}
    }
}

fn item(take_over: &TakeOver, clock: RwSignal<i64>) -> AnyView {
    let text = if take_over.latest_text.is_empty() { t!("conversation") } else { take_over.latest_text.clone() };
    let detail = match take_over.state {
        TakeOverState::Taken if !is_mine(take_over) => t!("inbox-taken-by", name = &take_over.person.name),
        _ => take_over.reason.clone(),
    };
    html! {
        <li>
            <a href=href(&format!("inbox/{}", browser::encode(&take_over.conversation_id)))>
                <span class="inbox-text"><bdi>{text}</bdi><span class="muted">{detail}</span></span>
                <span class="row">
                    {(!take_over.email.is_empty()).then(|| badge(Tone::Info, t!("inbox-left-email")))}
                    {waited(take_over.unanswered_since, clock)}
                </span>
            </a>
        </li>
    }
}

/// How long the shopper has had no answer.
fn waited(since: i64, clock: RwSignal<i64>) -> AnyView {
    let text = move || match (clock.get() - since).max(0) / 1000 {
        seconds @ ..60 => t!("inbox-waited-seconds", count = seconds),
        seconds @ ..7_200 => t!("inbox-waited-minutes", count = seconds / 60),
        seconds @ ..172_800 => t!("inbox-waited-hours", count = seconds / 3_600),
        seconds => t!("inbox-waited-days", count = seconds / 86_400),
    };
    let tone = move || if clock.get() - since < 120_000 { Tone::Warning } else { Tone::Bad }.name();
    (since > 0).then(|| html! { <span class="badge" data-tone=tone>{text}</span> }).into_content()
}

fn clock() -> RwSignal<i64> {
    let now = RwSignal::new(browser::now());
    spawn(async move {
        loop {
            browser::sleep(1_000).await;
            now.try_set(browser::now());
        }
    });
    now
}

fn is_mine(take_over: &TakeOver) -> bool {
    take_over.state == TakeOverState::Taken && take_over.person.id == session::account().id
}
