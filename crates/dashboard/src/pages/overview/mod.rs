//! A site's start page: what is left to set up, and what needs attention. Each part shows only to those who may see it.

mod checklist;

use aisle_api::{
    conversations::{Conversation, ConversationPage},
    models::ModelStatus,
    notices::{Notice, NoticeKind},
};

use super::conversations::opening;
use crate::prelude::*;

pub fn view() -> AnyView {
    page(t!("overview-title")).about(session::site().name).body(html! {
        {session::can_view(Area::Administration).then(notices)}
        {session::can_view(Area::Conversations).then(super::insights::headline)}
        <div class="overview">
            {checklist::view()}
            <div class="stack">
                {session::can_view(Area::Conversations).then(waiting)}
                {session::can_view(Area::Agents).then(tokens)}
            </div>
        </div>
    })
}

fn notices() -> AnyView {
    let (all, task) = (fetch::<Vec<Notice>>("notices"), Task::default());
    let notice = move |Notice { id, kind, subject, detail, created_at }| {
        let text = match kind {
            NoticeKind::BudgetSpent => t!("notice-budget-spent", day = subject),
            NoticeKind::ModelFailed => t!("notice-model-failed", model = subject),
            NoticeKind::RefreshFailed => t!("notice-refresh-failed", source = subject),
            NoticeKind::ImportHeld => t!("notice-import-held"),
            NoticeKind::CrawlHeld => t!("notice-crawl-held"),
            NoticeKind::ChecksFailed => t!("notice-checks-failed", count = detail.parse::<usize>().unwrap_or(1)),
            NoticeKind::ChecksSkipped => t!("notice-checks-skipped"),
            NoticeKind::SignatureLapsing => {
                super::catalog::signature::standing(&subject, detail.parse().unwrap_or_default()).1
            }
            NoticeKind::SecretKeyMissing => t!("notice-secret-key"),
            NoticeKind::ProxyNotTrusted => t!("notice-proxy", address = &detail),
            NoticeKind::OrdersUnavailable => t!("notice-orders-unavailable", cause = &detail),
            NoticeKind::DeliveryFailed => t!("notice-delivery-failed", channel = subject),
            NoticeKind::ToolChanged => t!("notice-tool-changed", name = subject),
            NoticeKind::ToolVanished => t!("notice-tool-vanished", name = subject),
        };
        let detail = matches!(kind, NoticeKind::ModelFailed | NoticeKind::RefreshFailed | NoticeKind::DeliveryFailed)
            .then(|| locale::reason(&detail) + " · ");
        let page = match kind {
            NoticeKind::ImportHeld => Some("catalog"),
            NoticeKind::CrawlHeld => Some("pages"),
            NoticeKind::DeliveryFailed => Some("inbox/settings"),
            _ => None,
        };
        let review = page.map(|page| html! { <a href=href(page)>{t!("notice-review")}</a>" · " });
        let is_of_checks = matches!(kind, NoticeKind::ChecksFailed | NoticeKind::ChecksSkipped);
        let review =
            review.or(is_of_checks.then(|| html! { <a href=href("checks")>{t!("notice-see-checks")}</a>" · " }));
        let dismiss = button(t!("dismiss")).icon_only(icon::CLOSE).on_click(move || {
            let deleting = api::delete(format!("notices/{}", browser::encode(&id)));
            browser::focus("main h1");
            task.run(async move { deleting.await.map(|()| all.reload()) });
        });
        let details = html! { {review}{detail}{time(created_at)} };
        let content = html! { <div class="notice">{titled(text, details)}{dismiss}</div> };
        html! { <li>{note(Tone::Warning, content)}</li> }
    };
    Content::into_content(move || {
        let list = all.get().filter(|list| !list.is_empty())?;
        Some(html! { <ul class="notices" aria-label=t!("notices")>{each(list.into_iter().rev(), notice)}</ul> })
    })
}

fn waiting() -> AnyView {
    let list = fetch::<ConversationPage>("conversations?needs_person=true&limit=5").view(|list| {
        if list.conversations.is_empty() {
            return html! { <p class="muted">{t!("overview-nobody-waits")}</p> };
        }
        let entry = |conversation: &Conversation| {
            html! {
                <li>
                    <a href=href(&format!("conversations/{}", browser::encode(&conversation.id)))>
                        <bdi>{opening(conversation)}</bdi>
                    </a>
                    <p class="hint">{&conversation.needs_person}" · "{time(conversation.updated_at)}</p>
                </li>
            }
        };
        html! {
            <ul class="waiting-list">{each(&list.conversations, entry)}</ul>
            <div class="row">{link_to("conversations?needs_person=1", t!("show-all"))}</div>
        }
    });
    card(t!("needs-person")).body(list)
}

fn tokens() -> AnyView {
    let spending = fetch::<ModelStatus>("model").view(|model| {
        let (spent, budget) = (model.tokens_today.unsigned_abs(), model.daily_tokens.unsigned_abs());
        let answers = match &model.answering_model {
            Some(name) => t!("overview-model-answers", model = name),
            None if spent >= budget => t!("overview-budget-spent"),
            None => t!("overview-no-tokens"),
        };
        html! {
            {progress(t!("overview-tokens"), spent, Some(budget))}
            <p class="hint">{answers}</p>
            <div class="row">{link_to("settings", t!("budget-change"))}</div>
        }
    });
    card(t!("overview-today")).body(spending)
}
