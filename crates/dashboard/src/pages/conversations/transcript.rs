//! One conversation, as the shopper saw it.

use aisle_api::conversations::{Conversation, ConversationEdit, Transcript};
use serde_json::Value;

use super::{hand_overs, list_query, opening, signals};
use crate::prelude::*;

pub fn view() -> AnyView {
    let path = StoredValue::new(format!("conversations/{}", address::param("conversation")));
    let list = StoredValue::new(href(&format!("conversations{}", list_query())));
    let whole = fetch::<Transcript>(path.get_value());
    let details = move || whole.get().map(|whole| whole.conversation);
    let messages = fetch::<Value>(format!("{}/messages", path.get_value()));
    let mark = move |edit: ConversationEdit| async move {
        let conversation = api::patch(path.get_value(), &edit).await?;
        if let Some(transcript) = untrack(|| whole.get()) {
            whole.set(Transcript { conversation, ..transcript });
        }
        toast(if edit.needs_person.is_empty() { t!("conversation-handled") } else { t!("conversation-marked") });
        browser::focus("main h1");
        Ok(())
    };
    let ask_for_person = move || {
        let reason = |form: Form<ConversationEdit>| {
            form.field("needs_person", |edit| &mut edit.needs_person).label(t!("conversation-reason")).text()
        };
        let submit = move |mut edit: ConversationEdit| async move {
            aisle_api::line("needs_person", &mut edit.needs_person, 200)?;
            mark(edit).await
        };
        let edit = ConversationEdit { needs_person: String::new() };
        save_dialog(t!("conversation-mark"), edit, reason, submit);
    };
    let delete = move || {
        confirm(t!("conversation-delete"), t!("conversation-delete-about"), t!("delete"), move || async move {
            api::delete(path.get_value()).await?;
            toast(t!("conversation-deleted"));
            address::replace(&list.get_value());
            Ok(())
        });
    };
    let task = Task::default();
    let actions = move || {
        let conversation = details().filter(|_| session::can_edit(Area::Conversations))?;
        let handled = move || task.run(mark(ConversationEdit { needs_person: String::new() }));
        let mark = match conversation.needs_person.is_empty() {
            true => button(t!("conversation-mark")).icon(icon::PERSON).on_click(ask_for_person),
            false => button(t!("conversation-handle")).primary().icon(icon::CHECK).busy(task).on_click(handled),
        };
        let reply = button(t!("inbox-open"))
            .icon(icon::CHAT)
            .link(href(&format!("inbox/{}", browser::encode(&conversation.id))));
        Some(html! { {reply} {mark} {button(t!("delete")).danger().icon(icon::TRASH).on_click(delete)} })
    };
    let reason = move || {
        let reason = details().map(|details| details.needs_person).filter(|reason| !reason.is_empty())?;
        Some(note(Tone::Warning, t!("conversation-needs-person", reason = reason)))
    };
    let content = messages.view(move |messages| {
        html! {
            {reason}
            <div class="conversation">
                <div class="card widget-frame">
                    <h2 class="unseen">{t!("conversation-messages")}</h2>
                    {widget::transcript(locale::tag, move || messages.clone())}
                </div>
                {card(t!("details")).body(whole.view(|whole| summary(whole.conversation)))}
            </div>
            {move || whole.get().and_then(hand_overs::view)}
        }
    });
    page(t!("conversation"))
        .back(t!("conversations-title"), list.get_value())
        .badge(move || details().as_ref().map(signals))
        .action(crate::pages::misses::checks::save_button(messages))
        .action(actions)
        .body(content)
}

fn summary(conversation: Conversation) -> AnyView {
    set_title(&opening(&conversation));
    let given = |text: String| Some(text).filter(|text| !text.is_empty());
    let agent =
        conversation.answered_by.map(|by| t!("agent-and-version", agent = by.agent_name, number = by.version_number));
    let pairs = [
        (t!("conversation-began"), Some(locale::date_time(conversation.created_at))),
        (t!("conversation-latest"), Some(locale::date_time(conversation.updated_at))),
        (t!("conversation-messages"), Some(locale::number(conversation.summary.message_count))),
        (t!("language"), given(conversation.summary.language).map(|tag| locale::name_of(&tag))),
        (t!("conversation-answered-by"), agent),
        (t!("conversation-customer"), given(conversation.customer_id)),
    ];
    html! {
        {facts(pairs.into_iter().filter_map(|(name, value)| Some((name, cell(value?)))).collect())}
        {(conversation.summary.cart_requests > 0).then(|| html! { <p class="hint">{t!("conversation-cart-hint")}</p> })}
    }
}
