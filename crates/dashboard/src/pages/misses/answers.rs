//! The merchant's own answers.

use aisle_api::{
    Check,
    answers::Answer,
    checks::{ReplyCheck, Visit},
};

use super::{mending, product_picker};
use crate::prelude::*;

const PATH: &str = "insights/answers";

pub fn view() -> AnyView {
    let (all, can_edit) = (fetch::<Vec<Answer>>(PATH), session::can_edit(Area::Agents));
    let list = all.view(move |answers| {
        if answers.is_empty() {
            return empty(
                icon::BOOK,
                t!("answers-none"),
                t!("answers-none-about"),
                link_to("misses", t!("misses-title")),
            );
        }
        let columns = [t!("answer-questions"), t!("answer-text"), String::new()];
        table(t!("answers-title"), &columns, answers.into_iter().rev().map(|answer| line(answer, all)))
    });
    let add = button(t!("misses-answer")).primary().icon(icon::PLUS);
    page(t!("answers-title"))
        .about(t!("answers-about"))
        .action(can_edit.then(|| add.on_click(move || edit(Answer::default(), all))))
        .body(list)
}

fn line(answer: Answer, all: Remote<Vec<Answer>>) -> Row {
    let (first, others) = (answer.questions.first().cloned().unwrap_or_default(), answer.questions.iter().skip(1));
    let about = answer.about.as_ref().map(|product| t!("answer-about-product", product = product.title));
    let shown = Vec::from_iter(answer.shows.iter().map(|product| product.title.as_str())).join(", ");
    let asked =
        titled(html! { <bdi>{&first}</bdi> }, Vec::from_iter(about.into_iter().chain(others.cloned())).join(" · "));
    let shown = (!shown.is_empty()).then(|| t!("check-shown", products = shown));
    let text = html! { <div><p class="answer-text" dir="auto">{&answer.text}</p><p class="hint">{shown}</p></div> };
    let actions = session::can_edit(Area::Agents).then(|| {
        let (path, edited) = (format!("{PATH}/{}", answer.id), answer.clone());
        let items = vec![
            menu_action(icon::EDIT, t!("edit"), move || edit(edited.clone(), all)),
            menu_action(icon::PLAY, t!("misses-see-reply"), move || show_reply(&answer)),
            menu_delete(&first, t!("answer-delete-about"), path, move || all.reload()),
        ];
        menu(t!("actions-for", name = first), items)
    });
    row([asked, text, cell(actions)])
}

fn edit(answer: Answer, all: Remote<Vec<Answer>>) {
    let title = if answer.id.is_empty() { t!("misses-answer") } else { t!("answer-edit") };
    edit_dialog(title, answer, fields, move |form, mut answer: Answer| async move {
        answer.check()?;
        let saved = match answer.id.is_empty() {
            true => api::post(PATH, &answer).await?,
            false => form.replace(format!("{PATH}/{}", answer.id), answer).await?,
        };
        all.reload();
        show_reply(&saved);
        Ok(())
    });
}

fn show_reply(answer: &Answer) {
    let product_id = answer.about.as_ref().map(|product| product.id.clone()).unwrap_or_default();
    let visit = Visit { messages: answer.questions.iter().take(1).cloned().collect(), product_id, ..Visit::default() };
    mending::show_visit(ReplyCheck { visit, shows: answer.shows.first().cloned(), ..ReplyCheck::default() });
}

pub(super) fn fields(form: Form<Answer>) -> AnyView {
    let questions = form.field("questions", |answer| &mut answer.questions).label(t!("answer-questions"));
    html! {
        {questions.hint(t!("answer-questions-hint")).lines(4)}
        {form.field("text", |answer| &mut answer.text).label(t!("answer-text")).hint(t!("answer-text-hint")).textarea(4)}
        {product_picker::several(form.field("shows", |answer| &mut answer.shows), t!("answer-shows"))}
        {product_picker::one(form.field("about", |answer| &mut answer.about), t!("answer-about"))}
    }
}
