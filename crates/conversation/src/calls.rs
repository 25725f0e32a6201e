//! The tool calls that are the widget's to answer. None may stay open, or a stock backend refuses every later turn.

use aisle_protocol::cart::requested_lines;
use aisle_protocol::questions::{Outcome, Questions, Status};
use aisle_protocol::{Json, Part, ToolCall, ToolState, tools};

use crate::state::is_ours_to_answer;
use crate::{Effect, HistoryEntry, Phase, ReplyEnd, Transition};

const MAX_FOLLOW_UPS: u32 = 5;

/// The error of a call that was overtaken by Stop, a failure or the shopper's next message.
pub const SET_ASIDE: &str = "This call was set aside and did not run.";

impl Transition<'_> {
    /// Takes the next step once a response has ended: cart calls in order, then questions, then one follow-up.
    pub(crate) fn answer_calls(&mut self) {
        self.refuse_unusable_calls();
        if let Some(job) = self.state.cart_job() {
            return self.run_or_confirm(job);
        }
        if self.state.open_call(tools::CLARIFYING_QUESTIONS).is_some() {
            return self.wait_for_shopper(Phase::Asking);
        }
        let head = &mut self.state.head;
        if head.owes_follow_up && head.follow_ups < MAX_FOLLOW_UPS {
            head.follow_ups += 1;
            return self.post();
        }
        if head.owes_follow_up {
            self.effects.push(Effect::Error("The reply was ended after 5 follow-up requests.".into()));
        }
        self.reset_unwritten_add(false);
        self.report(ReplyEnd::Finished);
        self.send_next();
    }

    pub(crate) fn wait_for_shopper(&mut self, phase: Phase) {
        // The cap is on what an assistant does unattended.
        (self.state.head.phase, self.state.head.follow_ups) = (phase, 0);
        self.report(ReplyEnd::Waiting);
        if !self.state.head.team_messages.is_empty() {
            self.send_next_unless_busy();
        }
    }

    fn refuse_unusable_calls(&mut self) {
        let policy = self.state.policy;
        let entry = self.state.edit_reply();
        drop_half_written(entry);
        let mut refused_any = false;
        for call in entry.message.calls_mut().filter(|call| is_ours_to_answer(call)) {
            let input = call.input.as_ref();
            let refusal = match (call.state, call.name.as_str()) {
                (ToolState::OutputAvailable, _) => {
                    call.extra.remove("preliminary");
                    continue;
                }
                (ToolState::ApprovalRequested, _) => {
                    call.deny();
                    None
                }
                (_, tools::UPDATE_CART) if !policy.has_cart => Some("This page has no cart."),
                (_, tools::CHANGE_CART) if !policy.can_change_cart => Some("This page's cart cannot be changed."),
                (_, name) if tools::is_cart(name) && requested_lines(name, input).is_some() => continue,
                (_, tools::CHANGE_CART) => {
                    Some("Give one or more lines, each with a variant_id and a quantity from 0 to 99.")
                }
                (_, tools::UPDATE_CART) => Some("Each line needs a variant_id and a quantity from 1 to 99."),
                (_, tools::CLARIFYING_QUESTIONS) if Questions::read(input).is_some() => continue,
                (_, tools::CLARIFYING_QUESTIONS) => Some("Give 1 to 4 questions, each with a text and options."),
                (_, name) if policy.declares_cards && tools::PRODUCT_CARDS.contains(&name) => {
                    call.settle(Ok(Json::of(tools::SHOWN)));
                    entry.undelivered = true;
                    continue;
                }
                _ => Some("The chat widget has no such tool."),
            };
            if let Some(refusal) = refusal {
                self.effects.push(Effect::Error(format!("{}: {refusal}", call.name)));
                call.settle(Err(refusal.into()));
            }
            refused_any = true;
        }
        entry.undelivered |= refused_any;
        self.state.head.owes_follow_up |= refused_any;
    }

    pub(crate) fn settle_questions(&mut self, call_id: &str, outcome: &Outcome) {
        if self.is_pending(Phase::Asking, call_id) {
            self.write_output(tools::CLARIFYING_QUESTIONS, Ok(Json::of(outcome)));
            self.answer_calls();
        }
    }

    pub(crate) fn is_pending(&self, phase: Phase, call_id: &str) -> bool {
        self.state.head.phase == phase && self.state.pending_call().is_some_and(|call| call.id == call_id)
    }

    pub(crate) fn write_output(&mut self, tool: &str, result: Result<Json, String>) {
        let entry = self.state.edit_reply();
        if let Some(call) = entry.message.calls_mut().find(|call| call.name == tool && is_ours_to_answer(call)) {
            call.settle(result);
        }
        entry.undelivered = true;
        self.state.head.owes_follow_up = true;
    }

    /// Closes the reply's calls without a follow-up; the outputs travel with the next request.
    pub(crate) fn set_calls_aside(&mut self) {
        close_open_calls(self.state.edit_reply(), false);
    }
}

pub(crate) fn close_open_calls(entry: &mut HistoryEntry, keep_questions: bool) {
    drop_half_written(entry);
    for call in entry.message.calls_mut().filter(|call| is_ours_to_answer(call)) {
        match is_askable(call) {
            true if keep_questions => continue,
            true => call.settle(Ok(Json::of(&Outcome::from(Status::SetAside)))),
            false => {
                call.extra.remove("approval");
                call.settle(Err(SET_ASIDE.into()));
            }
        }
        entry.undelivered = true;
    }
}

fn is_askable(call: &ToolCall) -> bool {
    call.name == tools::CLARIFYING_QUESTIONS
        && call.state == ToolState::InputAvailable
        && Questions::read(call.input.as_ref()).is_some()
}

fn drop_half_written(entry: &mut HistoryEntry) {
    entry.message.parts.retain(|part| !matches!(part, Part::Tool(call) if call.state == ToolState::InputStreaming));
}
