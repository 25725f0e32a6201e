//! Checks on the assistant's replies, with the results of one version.

use aisle_api::{
    Check,
    agents::{Agent, Version},
    answers::{MAX_QUESTION_CHARS, MAX_QUESTIONS},
    checks::{CheckRun, NewCheckRun, ReplyCheck, Visit},
    misses::NamedProduct,
};
use aisle_protocol::{Message, Metadata, Role, tools::ProductCard};
use serde_json::{Value, json};

use super::{check_results, product_picker};
use crate::prelude::*;

pub(super) const PATH: &str = "insights/checks";

pub fn view() -> AnyView {
    load(versions).view(|(live, versions)| {
        let live = StoredValue::new(live);
        let version = move || Some(address::query("version")).filter(|id| !id.is_empty()).unwrap_or(live.get_value());
        let (checks, run) = (fetch::<Vec<ReplyCheck>>(PATH), check_results::watch(version));
        let (task, can_edit) = (Task::default(), session::can_edit(Area::Agents));
        let changed = move || {
            checks.reload();
            run.reload();
        };
        let start = move || {
            let wanted = NewCheckRun { version_id: untrack(version) };
            task.run(
                async move { api::post::<CheckRun>("insights/check-runs", &wanted).await.map(|it| run.set(Some(it))) },
            );
        };
        let options = versions.iter().map(|it| match it.id == live.get_value() {
            true => (String::new(), format!("{} · {}", t!("version-number", number = it.number), t!("version-live"))),
            false => (it.id.clone(), t!("version-number", number = it.number)),
        });
        let options = Vec::from_iter(options);
        let list = checks.view(move |checks| {
            if checks.is_empty() {
                let action = link_to("conversations", t!("conversations-title"));
                return empty(icon::CHECK, t!("checks-none"), t!("checks-none-about"), action);
            }
            let is_running = move || run.get().flatten().is_some_and(|run| run.is_running);
            let start = button(t!("checks-run")).icon(icon::PLAY).busy(task).on_click(move || {
                if !untrack(is_running) {
                    start();
                }
            });
            let columns = [t!("check"), t!("check-result"), String::new()];
            html! {
                <div class="toolbar miss-filters">
                    {Field::query("version").label(t!("version")).hide_label().select(options.clone())}
                    {can_edit.then_some(start)}
                    {check_results::summary(run)}
                </div>
                {table(t!("checks-title"), &columns, checks.into_iter().map(|check| line(check, run, changed)))}
            }
        });
        let add = button(t!("check-add")).primary().icon(icon::PLUS);
        page(t!("checks-title"))
            .about(t!("checks-about"))
            .action(can_edit.then(|| add.on_click(move || edit(ReplyCheck::default(), changed))))
            .body(html! { <div class="card mending"><div class="card-body">{list}</div></div> })
    })
}

/// The id of the version that answers shoppers, and all the versions of its agent.
async fn versions() -> api::Result<(String, Vec<Version>)> {
    let agent = api::get::<Vec<Agent>>("agents").await?.into_iter().find(|agent| agent.answers_site);
    let Some(agent) = agent else { return Ok(Default::default()) };
    Ok((agent.live.id, api::get(format!("agents/{}/versions", agent.id)).await?))
}

fn line(check: ReplyCheck, run: Remote<Option<CheckRun>>, changed: impl Fn() + Copy + Send + Sync + 'static) -> Row {
    let (name, id) = (check.visit.messages.last().cloned().unwrap_or_default(), check.id.clone());
    let result = move || run.get().flatten()?.results.into_iter().find(|result| result.check_id == id);
    let cells = [check_results::describe(&check), keyed(result, |result| check_results::outcome(result.as_ref()))];
    let actions = session::can_edit(Area::Agents).then(|| {
        let delete = menu_delete(&name, t!("check-delete-about"), format!("{PATH}/{}", check.id), changed);
        let edit = menu_action(icon::EDIT, t!("edit"), move || edit(check.clone(), changed));
        menu(t!("actions-for", name = name), vec![edit, delete])
    });
    row(cells.into_iter().chain([cell(actions)]))
}

pub(super) fn edit(check: ReplyCheck, saved: impl Fn() + Copy + Send + Sync + 'static) {
    let fields = |form: Form<ReplyCheck>| {
        let messages = form.field("messages", |check| &mut check.visit.messages).label(t!("check-messages"));
        html! {
            {messages.hint(t!("check-messages-hint")).lines(3)}
            {product_picker::one(form.field("shows", |check| &mut check.shows), t!("check-shows"))}
            {form.field("says", |check| &mut check.says).label(t!("check-says")).hint(t!("check-says-hint")).text()}
        }
    };
    let title = if check.id.is_empty() { t!("check-add") } else { t!("check-edit") };
    edit_dialog(title, check, fields, move |form, mut check: ReplyCheck| async move {
        check.check()?;
        match check.id.is_empty() {
            true => api::post(PATH, &check).await?,
            false => form.replace(format!("{PATH}/{}", check.id), check).await?,
        };
        toast(t!("check-saved"));
        saved();
        Ok(())
    });
}

/// For a conversation's page. `messages` are AI SDK UI messages.
pub fn save_button(messages: Remote<Value>) -> Option<AnyView> {
    let open = move || {
        let messages = untrack(|| messages.get()).and_then(|all| serde_json::from_str(&all.to_string()).ok());
        edit(from_conversation(messages.unwrap_or_default()), || ());
    };
    session::can_edit(Area::Agents).then(|| button(t!("check-save-as")).icon(icon::CHECK).on_click(open))
}

/// The shopper's typed messages, and the first product of the reply to the last of them.
fn from_conversation(messages: Vec<Message>) -> ReplyCheck {
    let is_typed = |it: &Message| it.role == Role::User && it.add_to_cart_request().is_none() && !it.text().is_empty();
    let typed = Vec::from_iter((0..messages.len()).filter(|at| is_typed(&messages[*at])).take(MAX_QUESTIONS));
    let one_line = |at: &usize| {
        Vec::from_iter(messages[*at].text().split_whitespace()).join(" ").chars().take(MAX_QUESTION_CHARS).collect()
    };
    let metadata = typed.last().and_then(|at| messages[*at].metadata.as_ref()?.read::<Metadata>().ok());
    let Metadata { locale: language, page, .. } = metadata.unwrap_or_default();
    let parts = typed.last().and_then(|at| messages.get(at + 1)).into_iter().flat_map(|reply| &reply.parts);
    let card = parts.filter_map(|part| part.named()).find(|(name, _)| ProductCard::named(name).is_some());
    let card = json!(card.map(|(_, card)| card));
    let product = card.pointer("/items/0/product").or(card.get("product"));
    let page_url = page.map(|page| page.url).unwrap_or_default();
    ReplyCheck {
        visit: Visit { messages: typed.iter().map(one_line).collect(), language, page_url, product_id: String::new() },
        shows: product.and_then(|product| serde_json::from_value::<NamedProduct>(product.clone()).ok()),
        ..ReplyCheck::default()
    }
}
