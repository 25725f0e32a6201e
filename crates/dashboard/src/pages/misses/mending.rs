//! The dialogs that mend a miss. Each ends with the reply that a shopper now gets.

use aisle_api::{
    Check,
    answers::Answer,
    checks::{ReplyCheck, Visit},
    misses::{MissGroup, MissKind, MissPage, MissState, NamedProduct, NewSynonym, Promotion},
    search::Synonyms,
};
use serde_json::Value;

use super::{answers, checks, product_picker, set_state};
use crate::prelude::*;

pub fn write_answer(group: MissGroup, found: Remote<MissPage>) {
    let answer = Answer { questions: questions(&group), about: group.product.clone(), ..Answer::default() };
    save_dialog(t!("misses-answer"), answer, answers::fields, move |mut answer: Answer| {
        let group = group.clone();
        async move {
            answer.check()?;
            let saved: Answer = api::post("insights/answers", &answer).await?;
            finish(group, found, saved.shows.into_iter().next()).await
        }
    });
}

pub fn add_synonym(group: MissGroup, found: Remote<MissPage>) {
    let asked = if group.kind == MissKind::NoMatch { group.subject.clone() } else { String::new() };
    let fields = |form: Form<NewSynonym>| {
        html! {
            {form.field("asked", |it| &mut it.asked).label(t!("misses-synonym-asked")).text()}
            {form.field("listed", |it| &mut it.listed).label(t!("misses-synonym-listed")).hint(t!("misses-synonym-hint")).text()}
        }
    };
    save_dialog(t!("misses-synonym"), NewSynonym { asked, listed: String::new() }, fields, move |synonym| {
        // A synonym helps only the wordings that have its word, so the reply to one of those is shown.
        let (mut group, asked) = (group.clone(), synonym.asked.to_lowercase());
        group
            .examples
            .sort_by_key(|it| !Synonyms::phrases(&asked).any(|word| it.question.to_lowercase().contains(word)));
        async move {
            api::post::<()>("insights/synonyms", &synonym).await?;
            finish(group, found, None).await
        }
    });
}

pub fn promote(group: MissGroup, found: Remote<MissPage>) {
    let fields = |form: Form<(Vec<String>, Option<NamedProduct>)>| {
        html! {
            {product_picker::one(form.field("product_id", |it| &mut it.1), t!("product"))}
            {form.field("questions", |it| &mut it.0).label(t!("answer-questions")).hint(t!("misses-promote-hint")).lines(3)}
        }
    };
    save_dialog(t!("misses-promote"), (questions(&group), None), fields, move |(questions, product)| {
        let group = group.clone();
        async move {
            let product_id = product.as_ref().map(|product| product.id.clone()).unwrap_or_default();
            api::post::<()>("insights/promotions", &Promotion { questions, product_id }).await?;
            finish(group, found, product).await
        }
    });
}

fn questions(group: &MissGroup) -> Vec<String> {
    let mut questions = Vec::from_iter(group.examples.iter().map(|example| example.question.clone()));
    if !questions.iter().any(|question| question.to_lowercase() == group.subject.to_lowercase()) {
        questions.insert(0, group.subject.clone());
    }
    questions
}

async fn finish(group: MissGroup, found: Remote<MissPage>, product: Option<NamedProduct>) -> api::Result {
    // The change is saved by now, so sending the form again would save it twice.
    if session::can_edit(Area::Conversations)
        && let Err(problem) = set_state(group.id.clone(), MissState::Mended, found).await
    {
        toast_problem(&problem);
    }
    match session::can_edit(Area::Agents) {
        true => show_reply(&group, product),
        false => toast(t!("saved")),
    }
    Ok(())
}

/// `shows` is the product that a check on this reply would ask for.
pub fn show_reply(group: &MissGroup, shows: Option<NamedProduct>) {
    let Some(example) = group.examples.first() else { return };
    let visit = Visit {
        messages: vec![example.question.clone()],
        language: example.language.clone(),
        product_id: group.product.as_ref().map(|product| product.id.clone()).unwrap_or_default(),
        ..Visit::default()
    };
    show_visit(ReplyCheck { visit, shows, ..ReplyCheck::default() });
}

pub fn show_visit(check: ReplyCheck) {
    let check = ReplyCheck { id: String::new(), ..check };
    open_dialog(t!("misses-reply-now"), move || {
        let (visit, check) = (check.visit.clone(), check.clone());
        let reply = load(move || {
            let visit = visit.clone();
            async move { api::look_up::<Value>("insights/replies", &visit).await }
        });
        let transcript = |messages: Value| {
            html! { <div class="card widget-frame">{widget::transcript(locale::tag, move || messages.clone())}</div> }
        };
        let close = button(t!("close")).primary().on_click(|| {
            close_dialog();
            browser::focus("main h1");
        });
        html! {
            <div class="reply-now" aria-live="polite">{reply.view(transcript)}</div>
            <div class="dialog-actions">
                {button(t!("check-save-as")).on_click(move || checks::edit(check.clone(), || ()))}
                {close}
            </div>
        }
    });
}
