//! One conversation, live, for a person to take and answer.

use aisle_api::inbox::{LiveConversation, TakeOver, TakeOverEdit, TakeOverState};
use serde_json::json;

use super::{clock, composer, details, is_mine, waited, watch::RETRY_MS};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(super) struct Live {
    /// Under the site, in the API.
    path: StoredValue<String>,
    conversation: RwSignal<Option<LiveConversation>>,
}

impl Live {
    pub fn path(self, rest: &str) -> String {
        format!("{}/{rest}", self.path.get_value())
    }

    /// Tracked.
    pub fn read<T: Default>(self, part: impl FnOnce(&LiveConversation) -> T) -> T {
        self.conversation.try_with(|conversation| conversation.as_ref().map(part)).flatten().unwrap_or_default()
    }

    /// The name of another person who has the conversation.
    pub fn other_holder(self) -> Option<String> {
        self.read(|LiveConversation { take_over, .. }| {
            (take_over.state == TakeOverState::Taken && !is_mine(take_over)).then(|| take_over.person.name.clone())
        })
    }

    async fn set_state(self, state: TakeOverState, overrides: bool) -> api::Result {
        api::put::<TakeOver>(self.path("take-over"), &TakeOverEdit { state: Some(state), overrides }).await?;
        if state.is_open() {
            browser::once_drawn(|| browser::focus(".inbox-composer textarea"));
        } else {
            toast(if state == TakeOverState::Closed { t!("inbox-closed") } else { t!("inbox-handed-back") });
            address::go(&href("inbox"));
        }
        Ok(())
    }
}

pub fn view() -> AnyView {
    let path = StoredValue::new(format!("conversations/{}", address::param("conversation")));
    let (live, problem) = (Live { path, conversation: RwSignal::new(None) }, RwSignal::new(None::<Problem>));
    spawn(async move {
        let mut after = None;
        loop {
            let answer = api::next_change::<LiveConversation>(&live.path("take-over"), after).await;
            after = answer.as_ref().ok().map(|conversation| conversation.take_over.change);
            problem.set(answer.as_ref().err().cloned());
            match answer {
                Ok(conversation) => live.conversation.set(Some(conversation)),
                Err(problem) if problem.code == "not-found" => return live.conversation.set(None),
                Err(_) => browser::sleep(RETRY_MS).await,
            }
        }
    });
    let trouble = keyed(
        move || problem.get(),
        |problem| match problem {
            Some(problem) if problem.code == "not-found" => failure(&problem, || ()),
            problem => problem.map(|problem| note(Tone::Bad, locale::problem(&problem))).into_content(),
        },
    );
    let is_loaded = move || (live.read(|_| true), problem.with(Option::is_none) || live.read(|_| true));
    let content = keyed(is_loaded, move |state| match state {
        (true, _) => html! { <div class="conversation">{chat(live)}{details::view(live)}</div> },
        (false, true) => skeleton(),
        (false, false) => nothing(),
    });
    let clock = clock();
    let since = move || live.read(|it| if it.take_over.state.is_open() { it.take_over.unanswered_since } else { 0 });
    page(t!("conversation"))
        .back(t!("inbox-title"), href("inbox"))
        .badge(keyed(since, move |since| waited(since, clock)))
        .action(session::can_edit(Area::Conversations).then(|| actions(live)))
        .body(html! { {trouble} {content} })
}

fn actions(live: Live) -> AnyView {
    let task = Task::default();
    let standing = move || (live.read(|it| Some(it.take_over.state)), live.other_holder());
    keyed(standing, move |(state, other)| {
        let to = move |label: Button, state| label.on_click(move || task.run(live.set_state(state, false)));
        let close = || to(button(t!("inbox-close")).icon(icon::CHECK), TakeOverState::Closed);
        let take = || to(button(t!("inbox-take")).primary().icon(icon::PERSON), TakeOverState::Taken);
        match (state, other) {
            (None, _) => nothing(),
            (_, Some(name)) => button(t!("inbox-take-from", name = &name)).on_click(move || {
                let question = t!("inbox-take-from", name = &name);
                let take = move || live.set_state(TakeOverState::Taken, true);
                confirm(question, t!("inbox-take-from-about"), t!("inbox-take"), take);
            }),
            (Some(TakeOverState::Taken), _) => {
                html! { {to(button(t!("inbox-hand-back")).icon(icon::SPARKLE), TakeOverState::HandedBack)} {close()} }
            }
            (Some(TakeOverState::Waiting), _) => html! { {take()} {close()} },
            _ => take(),
        }
    })
}

fn chat(live: Live) -> AnyView {
    let messages = Memo::new(move |_| live.read(|it| json!(it.messages)));
    let activity = move || {
        live.read(|LiveConversation { take_over, is_shopper_typing, .. }| match take_over {
            _ if *is_shopper_typing => t!("inbox-shopper-typing"),
            TakeOver { sent: 0, .. } => String::new(),
            TakeOver { sent, read, .. } if read >= sent => t!("inbox-seen"),
            TakeOver { sent, emailed, .. } if emailed >= sent => t!("inbox-emailed"),
            _ => t!("inbox-not-seen"),
        })
    };
    let latest = Memo::new(move |_| live.read(|it| it.take_over.latest_text.clone()));
    let holder = keyed(
        move || live.other_holder(),
        |name| name.map(|name| note(Tone::Info, t!("inbox-taken-by", name = name))).into_content(),
    );
    html! {
        <section class="card widget-frame inbox-chat">
            <h2 class="unseen">{t!("conversation-messages")}</h2>
            <div class="inbox-log" tabindex="0" role="group" aria-label=t!("conversation-messages")>
                {widget::transcript(locale::tag, move || messages.get())}
            </div>
            <p class="unseen" aria-live="polite">{move || latest.get()}</p>
            <div class="inbox-composer">
                <p class="hint">{activity}</p>
                {holder}
                {session::can_edit(Area::Conversations).then(|| composer::view(live))}
            </div>
        </section>
    }
}
