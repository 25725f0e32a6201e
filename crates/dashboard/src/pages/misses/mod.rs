//! What shoppers asked for and did not get, the commonest first.

pub mod answers;
pub mod check_results;
pub mod checks;
mod mending;
mod product_picker;

use aisle_api::misses::{MissEdit, MissExample, MissGroup, MissKind, MissPage, MissState, PAGE_LENGTH};

use crate::prelude::*;

pub fn view() -> AnyView {
    let found = load(|| {
        let values = ["kind", "state", "days"].map(address::query);
        let offset = offset().to_string();
        let query = [("kind", &*values[0]), ("state", &values[1]), ("days", &values[2]), ("offset", &offset)];
        api::get::<MissPage>(format!("insights/misses{}", address::query_string(&query)))
    });
    let task = Task::default();
    let list = found.view(move |page| {
        if page.total == 0 {
            let is_filtered = ["kind", "state", "days"].iter().any(|name| !address::query(name).is_empty());
            return match is_filtered {
                true => empty(icon::SEARCH, t!("misses-none-here"), String::new(), link_to("misses", t!("show-all"))),
                false => empty(icon::CHECK, t!("misses-none"), t!("misses-none-about"), nothing()),
            };
        }
        let columns =
            [t!("misses-asked"), t!("misses-kind"), t!("conversations-title"), t!("misses-last"), String::new()];
        let rows = page.groups.into_iter().map(|group| line(Listed { group: StoredValue::new(group), found, task }));
        html! {
            {table(t!("misses-title"), &columns, rows)}
            {offset_pager(PAGE_LENGTH, page.total)}
        }
    });
    let kinds = MissKind::ALL.map(|kind| (api::word(kind), locale::variant("miss", kind)));
    let kinds = [(String::new(), t!("misses-all"))].into_iter().chain(kinds);
    let states = [("", MissState::Open), ("mended", MissState::Mended), ("dismissed", MissState::Dismissed)];
    let states = states.map(|(value, state)| (value.to_owned(), locale::variant("misses", state)));
    let days = [7_usize, 30].map(|days| (days.to_string(), t!("misses-days", count = days)));
    let days = [(String::new(), t!("misses-ever"))].into_iter().chain(days);
    let links = html! { {link_to("answers", t!("answers-title"))} {link_to("checks", t!("checks-title"))} };
    page(t!("misses-title")).about(t!("misses-about")).action(links).body(html! {
        <div class="card mending">
            <div class="card-body">
                <div class="toolbar miss-filters">
                    {list_filter("state").label(t!("status")).hide_label().segments(states)}
                    {list_filter("kind").label(t!("misses-kind")).hide_label().select(kinds)}
                    {list_filter("days").label(t!("misses-period")).hide_label().select(days)}
                </div>
                {list}
            </div>
        </div>
    })
}

/// A group, and the list that it is in.
#[derive(Clone, Copy)]
struct Listed {
    group: StoredValue<MissGroup>,
    found: Remote<MissPage>,
    task: Task,
}

fn line(listed: Listed) -> Row {
    let group = listed.group.get_value();
    let product = group.product.as_ref().map(|product| product.title.clone());
    let (title, about) = match product {
        Some(product) if group.kind == MissKind::SoldOut => (product, None),
        product => (group.subject.clone(), product.map(|product| t!("answer-about-product", product = product))),
    };
    let example = |MissExample { conversation_id, question, .. }: &MissExample| {
        html! { <li><a href=href(&format!("conversations/{}", browser::encode(conversation_id)))><bdi>{question}</bdi></a></li> }
    };
    let asked = html! {
        <div class="miss">
            <b><bdi>{&title}</bdi></b>
            {about.map(|about| html! { <span class="hint">{about}</span> })}
            <ul class="hint">{each(&group.examples, example)}</ul>
        </div>
    };
    let tone = [Tone::Warning, Tone::Info, Tone::Neutral, Tone::Bad][group.kind as usize];
    let items = actions(listed, group.kind);
    row([
        asked,
        badge(tone, locale::variant("miss", group.kind)),
        cell(locale::number(group.conversations)),
        time(group.last_at),
        cell(
            (!items.is_empty())
                .then(|| menu_behind("button", t!("misses-mend-named", name = title), cell(t!("misses-mend")), items)),
        ),
    ])
}

fn actions(listed: Listed, kind: MissKind) -> Vec<AnyView> {
    let (can_answer, can_promote) = (session::can_edit(Area::Agents), session::can_edit(Area::Catalog));
    let (is_open, can_settle) = (address::query("state").is_empty(), session::can_edit(Area::Conversations));
    let set = |symbol, label: String, state| {
        menu_action(symbol, label, move || {
            let setting = set_state(listed.group.get_value().id, state, listed.found);
            browser::focus("main h1");
            listed.task.run(async move { setting.await.map(|()| toast(t!("saved"))) });
        })
    };
    let item = |symbol, label: String, open: fn(MissGroup, Remote<MissPage>)| {
        menu_action(symbol, label, move || open(listed.group.get_value(), listed.found))
    };
    let items = [
        can_answer.then(|| item(icon::EDIT, t!("misses-answer"), mending::write_answer)),
        (can_promote && kind != MissKind::SoldOut)
            .then(|| item(icon::SWITCH, t!("misses-synonym"), mending::add_synonym)),
        (can_promote && can_answer).then(|| item(icon::SPARKLE, t!("misses-promote"), mending::promote)),
        can_answer.then(|| item(icon::PLAY, t!("misses-see-reply"), |group, _| mending::show_reply(&group, None))),
        (can_settle && is_open).then(|| set(icon::CHECK, t!("misses-mark-mended"), MissState::Mended)),
        (can_settle && is_open).then(|| set(icon::CLOSE, t!("misses-dismiss"), MissState::Dismissed)),
        (can_settle && !is_open).then(|| set(icon::REFRESH, t!("misses-reopen"), MissState::Open)),
    ];
    items.into_iter().flatten().collect()
}

async fn set_state(id: String, state: MissState, found: Remote<MissPage>) -> api::Result {
    api::patch::<()>(format!("insights/misses/{id}"), &MissEdit { state }).await?;
    found.reload();
    Ok(())
}
