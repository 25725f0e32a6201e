//! Runs a turn's custom tools for the toolbox: it asks before a write, and hands over to a person when one fails.

use aisle_api::agents::ChatTool;
use aisle_protocol::Json;
use aisle_store::StoredTool;
use serde_json::{Map, Value};

use super::{ActiveTool, CallError, CustomToolServices, ScriptState, confirmation, state::ENDED};
use crate::{
    TurnSetup,
    context::TurnContext,
    halt::Halt,
    queued::QueuedPart,
    reply_check::Source,
    tool::{CalledBy, Invocation, Outcome, ToolResult},
};

/// A tool's cards are a carousel, which the version may have turned off.
pub fn has_carousel(setup: &TurnSetup) -> bool {
    setup.version.spec.tools.contains(&ChatTool::ProductCarousel)
}

pub struct CustomToolRunner {
    pub services: CustomToolServices,
    pub state: ScriptState,
}

impl CustomToolRunner {
    /// Halts the turn if a script has ended the conversation.
    pub fn new(
        services: CustomToolServices,
        turn: &TurnContext,
        stored: &[StoredTool],
        mut variables: Map<String, Value>,
    ) -> Self {
        if variables.remove(ENDED).is_some() {
            turn.halt.set(Halt::Ended);
        }
        turn.setup.version.spec.blocks.iter().for_each(|block| turn.reply_check.add_instructions(&block.text));
        let specs = stored.iter().map(|tool| tool.active_spec(turn.setup.is_playground).unwrap_or(&tool.spec));
        let state = ScriptState::recall(&turn.history, &Vec::from_iter(specs), variables, &turn.reply_check);
        Self { services, state }
    }

    pub async fn run(&self, tool: &ActiveTool, call: Invocation<'_>) -> Outcome {
        let Invocation { input, turn, called_by, trace } = call;
        let result = match tool.spec.writes && called_by == CalledBy::Assistant {
            true => confirmation::ask(tool, input, turn, self).await,
            false => tool.run(input, turn, self, trace).await.map(|visible| Json::of(&visible)),
        };
        match result {
            Ok(visible) => {
                let cards = trace
                    .cards
                    .iter()
                    .filter(|_| has_carousel(&turn.setup))
                    .map(|cards| QueuedPart::Cards(Json::of(cards)));
                cards.chain(trace.files.iter().cloned().map(QueuedPart::File)).for_each(|part| turn.queued.add(part));
                self.state.add_result(&tool.spec, &visible, Source::Result, &turn.reply_check);
                Ok(ToolResult::Output(visible))
            }
            Err(CallError::BadInput(why)) => Err(why),
            Err(CallError::Failed(why)) => {
                tracing::warn!(
                    site = self.services.store.site_id(),
                    tool = tool.spec.slug,
                    "a custom tool failed: {why}"
                );
                // Only a refusal shows that a write changed nothing.
                let is_unsure = tool.spec.writes && !matches!(trace.http_status, Some(400..=407 | 409..=499));
                let what = if is_unsure { "may have made its change" } else { "failed" };
                turn.halt.hand_over(format!("{} {what}. {why}", tool.spec.name));
                trace.error = Some(why);
                Err(if is_unsure { confirmation::NOT_KNOWN } else { "The tool failed." }.to_owned())
            }
        }
    }
}
