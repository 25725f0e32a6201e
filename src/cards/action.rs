//! An action in the shop's own systems, to confirm or decline. It arrives as one question with an `action`.

use aisle_conversation::Action;
use aisle_html::html;
use aisle_protocol::Object;
use aisle_protocol::questions::{Answer, Outcome, Question, Status};
use leptos::prelude::*;

use crate::controls::{Button, Line};
use crate::ui::{label, ui};

/// `None` unless the input is such a question. Without an `outcome` it is still open.
pub fn action_card(call_id: &str, input: &Object, question: &Question, outcome: Option<&Outcome>) -> Option<AnyView> {
    let (action, [consent, refusal]) = (input.text("action")?, &question.options[..]) else { return None };
    let heading = match outcome {
        None => "confirm-action",
        Some(outcome) if outcome.answers.iter().any(|answer| answer.choices.first() == Some(consent)) => {
            "action-confirmed"
        }
        Some(_) => "action-declined",
    };
    let mut lines =
        vec![html! { <Line class="note" text=label(heading) /> }, html! { <h3 dir="auto">{action.clone()}</h3> }];
    for text in input.get("details").and_then(|details| details.read::<Vec<String>>().ok()).unwrap_or_default() {
        lines.push(html! { <Line class="words" text /> });
    }
    let answer = |choice: &String| Outcome {
        status: Status::Answered,
        answers: vec![Answer { question: question.text.clone(), choices: vec![choice.clone()], other: None }],
    };
    let button = |class, id, choice| {
        let settle = Action::Settle { call_id: call_id.to_owned(), outcome: answer(choice) };
        let press = move |_| {
            ui().move_focus_to_panel();
            ui().act(settle.clone());
        };
        html! { <Button class part="button" text=label(id) disabled=ui().settings.is_read_only on_press=press /> }
    };
    if outcome.is_none() {
        let buttons = vec![button("button primary", "confirm", consent), button("button", "decline", refusal)];
        lines.push(html! { <div class="buttons">{buttons}</div> });
    }
    Some(
        html! { <div class="slot"><div class="card sheet action" part="card" role="group" aria-label=action>{lines}</div></div> },
    )
}
