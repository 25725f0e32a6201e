//! The list of shoppers' conversations. Its filters and its page live in the address.

mod hand_overs;
pub mod transcript;

use aisle_api::conversations::{Conversation, ConversationPage};

use crate::prelude::*;

/// The cursors that led to this page, with dots between them, so that "Previous" can drop the last.
pub(super) const TRAIL: &str = "after";
const FILTERS: [&str; 5] = ["search", "needs_person", "asked_for_cart", "from", "to"];

pub fn view() -> AnyView {
    let list = load(|| {
        let trail = address::query(TRAIL);
        let [search, needs_person, asked_for_cart, from, to] = FILTERS.map(address::query);
        let flag = |value: String| if value.is_empty() { "" } else { "true" };
        let query = address::query_string(&[
            ("search", &search),
            ("needs_person", flag(needs_person)),
            ("asked_for_cart", flag(asked_for_cart)),
            ("began_from", &midnight(&from, 0)),
            ("began_before", &midnight(&to, 1)),
            ("cursor", trail.rsplit('.').next().unwrap_or_default()),
        ]);
        api::get::<ConversationPage>(format!("conversations{query}"))
    });
    let filter = |name: &'static str| {
        Field::new(move || address::query(name), move |value| address::set_query(&[(name, &value), (TRAIL, "")]))
    };
    let flag = |name, label| {
        let field = filter(name);
        let change = move |is_on| field.set(if is_on { "1".into() } else { String::new() });
        Field::new(move || !field.get().is_empty(), change).label(label).checkbox()
    };
    page(t!("conversations-title")).about(t!("conversations-about")).body(html! {
        <div class="toolbar conversation-filters" role="search">
            {filter("search").label(t!("conversations-search")).search()}
            <div class="date-range">
                {filter("from").label(t!("date-from")).input("date", "off")}
                {filter("to").label(t!("date-to")).input("date", "off")}
            </div>
            {flag("needs_person", t!("needs-person"))}
            {flag("asked_for_cart", t!("asked-for-cart"))}
        </div>
        {list.view(|list| Content::into_content(move || results(&list)))}
    })
}

/// The time at which a day starts for the member, `days_later` than a date such as `2030-12-31`. Empty for no date.
fn midnight(date: &str, days_later: u32) -> String {
    let day = js_sys::Date::new(&format!("{date}T00:00").into());
    Some(day.set_date(day.get_date() + days_later))
        .filter(|time| time.is_finite())
        .map(|time| time.to_string())
        .unwrap_or_default()
}

/// The list's part of the query. A transcript's address carries it too, for the way back.
fn list_query() -> String {
    let values = FILTERS.into_iter().chain([TRAIL]).map(|name| (name, address::query(name))).collect::<Vec<_>>();
    address::query_string(&values.iter().map(|(name, value)| (*name, value.as_str())).collect::<Vec<_>>())
}

fn results(list: &ConversationPage) -> AnyView {
    let query = list_query();
    if list.conversations.is_empty() {
        return if query.is_empty() { none_yet() } else { no_match() };
    }
    listed(list, &query)
}

/// The table and its pager. `query` is for each transcript's address.
pub(super) fn listed(list: &ConversationPage, query: &str) -> AnyView {
    let columns = [t!("conversation"), t!("status"), t!("conversation-messages"), t!("conversation-latest")];
    let rows = list.conversations.iter().map(|conversation| {
        let reason = Some(&conversation.needs_person).filter(|reason| !reason.is_empty());
        row([
            titled(html! { <bdi>{opening(conversation)}</bdi> }, reason),
            html! { <div class="row">{signals(conversation)}</div> },
            cell(locale::number(conversation.summary.message_count)),
            time(conversation.updated_at),
        ])
        .link(href(&format!("conversations/{}{query}", browser::encode(&conversation.id))))
    });
    html! { {table(t!("conversations-title"), &columns, rows)} {steps(list.next.as_deref())} }
}

fn steps(next: Option<&str>) -> Option<AnyView> {
    let trail = address::query(TRAIL);
    let cursors: Vec<_> = trail.split('.').filter(|cursor| !cursor.is_empty()).collect();
    let to = |cursors: &[&str]| address::with_query(&[(TRAIL, &cursors.join("."))]);
    let previous = cursors.split_last().map(|(_, earlier)| to(earlier));
    let next = next.map(|next| to(&[&cursors[..], &[next]].concat()));
    (previous.is_some() || next.is_some()).then(|| pager(t!("page-number", number = cursors.len() + 1), previous, next))
}

pub(super) fn opening(conversation: &Conversation) -> String {
    Some(conversation.summary.first_message.clone()).filter(|text| !text.is_empty()).unwrap_or_else(|| t!("no-text"))
}

fn signals(conversation: &Conversation) -> Vec<AnyView> {
    let needs_person = (!conversation.needs_person.is_empty()).then(|| badge(Tone::Warning, t!("needs-person")));
    let asked_for_cart = (conversation.summary.cart_requests > 0).then(|| badge(Tone::Good, t!("asked-for-cart")));
    needs_person.into_iter().chain(asked_for_cart).collect()
}

fn none_yet() -> AnyView {
    let action = link_to("install", t!("conversations-install"));
    empty(icon::CHAT, t!("conversations-none"), t!("conversations-none-advice"), action)
}

fn no_match() -> AnyView {
    let action = button(t!("show-all")).link(href("conversations"));
    empty(icon::SEARCH, t!("conversations-no-match"), t!("try-fewer-filters"), action)
}
