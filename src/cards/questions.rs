//! Clarifying questions: the form while they are open, and their outcome afterwards.

use aisle_conversation::Action;
use aisle_html::html;
use aisle_protocol::Json;
use aisle_protocol::questions::{Answer, MAX_QUESTIONS, Outcome, Question, Status};
use aisle_protocol::tools::CLARIFYING_QUESTIONS;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use crate::browser::{find, get, get_text, invoke, items, set};
use crate::controls::{Button, Line};
use crate::icon;
use crate::reactive::{element, flag, live};
use crate::ui::{label, ui};

const MAX_OPTIONS: usize = 24;

/// The form's own controls hold what is chosen, and the conversation keeps a copy. It never takes the focus.
#[component]
pub fn QuestionsForm(call_id: String, mut questions: Vec<Question>) -> impl IntoView {
    if questions.len() > MAX_QUESTIONS || questions.iter().any(|question| question.options.len() > MAX_OPTIONS) {
        ui().report(CLARIFYING_QUESTIONS, "only 4 questions of 24 options are shown");
    }
    questions.truncate(MAX_QUESTIONS);
    let control = format!("{}/{call_id}", ui().feed.peek().turn());
    let kept = ui()
        .feed
        .peek()
        .head
        .choices
        .get(&control)
        .and_then(|json| json.read::<Vec<Answer>>().ok())
        .unwrap_or_default();
    let (slot, answered) = (NodeRef::<Div>::new(), RwSignal::new(kept.len()));
    let is_read_only = ui().settings.is_read_only;
    let settle = move |status: Status| {
        let answers = if status == Status::Answered { answers(&element(slot)) } else { Vec::new() };
        if status != Status::Answered || !answers.is_empty() {
            ui().move_focus_to_panel();
            ui().act(Action::Settle { call_id: call_id.clone(), outcome: Outcome { status, answers } });
        }
    };
    let (submit, skip, close) = (settle.clone(), settle.clone(), settle);
    let on_input = move |event: web_sys::Event| {
        keep_one_answer(&get(&event, "target"));
        let answers = answers(&element(slot));
        answered.set(answers.len());
        ui().act(Action::Choose { control: control.clone(), choice: Json::of(&answers) });
    };
    let title = ui().locale.count("question-count", questions.len());
    let fields: Vec<_> = questions.into_iter().map(|question| field(question, &kept)).collect();
    html! {
        <div class="slot" node_ref=slot>
            <form
                class="card sheet questions"
                part="card questions"
                aria-label=title.clone()
                on:input=on_input
                on:submit=move |event| {
                    event.prevent_default();
                    submit(Status::Answered);
                }
            >
                <h3 class="note">{title.clone()}</h3>
                {fields}
                <div class="buttons">
                    <button class="button primary" part="button" disabled=live(move || flag(answered.get() == 0))>
                        {label("submit")}
                    </button>
                    <Button
                        class="button"
                        part="button"
                        text=label("skip")
                        disabled=is_read_only
                        on_press=move |_| skip(Status::Skipped)
                    />
                </div>
                <Button
                    class="round dismiss"
                    icon=Some(icon::CLOSE)
                    name=label("close-questions")
                    disabled=is_read_only
                    on_press=move |_| close(Status::Closed)
                />
            </form>
        </div>
    }
}

fn field(question: Question, kept: &[Answer]) -> AnyView {
    let kept = kept.iter().find(|answer| answer.question == question.text);
    let (group, kind) = (ui().fresh_id(), if question.multiple { "checkbox" } else { "radio" });
    let option = |text: String| {
        html! {
            <label class="chip" part="chip">
                <input type=kind name=group.clone() value=text.clone() checked=kept.is_some_and(|kept| kept.choices.contains(&text)) />
                <bdi>{text}</bdi>
            </label>
        }
    };
    // Without options, the field is the whole answer.
    let other = (!question.options.is_empty()).then(|| label("other"));
    let options: Vec<_> = question.options.into_iter().take(MAX_OPTIONS).map(option).collect();
    let hint = question.multiple.then(|| html! { <span class="note">{label("choose-several")}</span> });
    html! {
        <fieldset name=question.text.clone() disabled=ui().settings.is_read_only>
            <legend><bdi>{question.text.clone()}</bdi>" "{hint}</legend>
            <div class="chips">
                {options}
                <input
                    class="field"
                    type=if question.email { "email" } else { "text" }
                    dir="auto"
                    maxlength="500"
                    value=kept.and_then(|kept| kept.other.clone())
                    aria-label=other.clone().unwrap_or_else(|| question.text.clone())
                    placeholder=other
                />
            </div>
        </fieldset>
    }
}

/// Where one answer is wanted, a radio and the free text replace each other.
fn keep_one_answer(changed: &JsValue) {
    let question = invoke(changed, "closest", &["fieldset".into()]);
    match get_text(changed, "type").as_str() {
        "radio" => set(&find(&question, ".field"), "value", &"".into()),
        "text" | "email" if !get_text(changed, "value").trim().is_empty() => {
            set(&find(&question, "[type=radio]:checked"), "checked", &false.into())
        }
        _ => {}
    }
}

fn answers(form: &JsValue) -> Vec<Answer> {
    let all = |within: &JsValue, selector: &str| items(&invoke(within, "querySelectorAll", &[selector.into()]));
    let answer = |field: &JsValue| {
        let choices: Vec<_> = all(field, ":checked").iter().map(|input| get_text(input, "value")).collect();
        let other = Some(get_text(&find(field, ".field"), "value").trim().to_owned()).filter(|text| !text.is_empty());
        (!choices.is_empty() || other.is_some()).then(|| Answer { question: get_text(field, "name"), choices, other })
    };
    all(form, "fieldset").iter().filter_map(answer).collect()
}

#[component]
pub fn QuestionsOutcome(questions: Vec<Question>, outcome: Outcome) -> impl IntoView {
    let title = label(match outcome.status {
        Status::Answered => "questions-answered",
        Status::Skipped => "questions-skipped",
        Status::Closed => "questions-closed",
        Status::SetAside => "questions-set-aside",
    });
    let mut lines = vec![html! { <h3 class="note">{title}</h3> }];
    let mut line = |class, text| lines.push(html! { <Line class text /> });
    if outcome.answers.is_empty() {
        questions.into_iter().take(MAX_QUESTIONS).for_each(|question| line("words", question.text));
    }
    for Answer { question, mut choices, other } in outcome.answers {
        choices.extend(other);
        line("words", question);
        line("words answer", choices.join(", "));
    }
    html! { <div class="slot"><div class="card sheet outcome" part="card">{lines}</div></div> }
}
