//! A call to a custom tool without a message, for a page's own button and the playground alike.

use aisle_api::{
    Problem,
    agents::ChatTool,
    custom_tools::{DirectCall, DirectResult},
};
use aisle_tools::{Halt, TurnSetup, custom::ActiveTool};
use axum::http::StatusCode;

use super::{Error, Result};
use crate::{app::App, chat, chat::HISTORY_LENGTH, site::Site};

pub async fn call(app: &App, site: &Site, setup: TurnSetup, slug: &str, request: DirectCall) -> Result<DirectResult> {
    let store = site.store().clone();
    let stored = if slug.contains(char::is_control) { None } else { store.custom_tool(slug).await? };
    let tool = stored.and_then(|stored| ActiveTool::in_version(&stored, &setup));
    let tool = tool.filter(|tool| tool.spec.slug == slug && tool.spec.allows_direct_call && !tool.spec.writes);
    let tool = tool.ok_or_else(|| Error::not_found("tool that a page may call"))?;
    if !tool.has_its_customer(&setup) {
        let problem = Problem::new("customer", "This tool needs a signed-in customer.");
        return Err(Error::new(StatusCode::UNAUTHORIZED, problem));
    }
    let (mut history, mut variables) = Default::default();
    if let Some(id) = &request.conversation_id {
        let customer_id = setup.customer.as_ref().map(|customer| customer.id.as_str());
        if !site.chat().reaches(id, &chat::holder(request.key.as_deref(), customer_id, setup.is_playground)).await? {
            return Err(Error::not_found("conversation"));
        }
        (history, variables) = tokio::try_join!(store.messages(id, HISTORY_LENGTH), store.variables(id))?;
    }
    let history = Vec::into_iter(history).map(|stored| stored.message).collect();
    let conversation_id = request.conversation_id.unwrap_or_default();
    let has_carousel = setup.version.spec.tools.contains(&ChatTool::ProductCarousel);
    let toolbox =
        aisle_tools::offer_one(app.tool_resources(site), setup, conversation_id, history, tool, variables).await?;
    let (outcome, trace) = toolbox.call_for_person(slug, request.input.into()).await;
    match (outcome, toolbox.turn().halt.reason()) {
        (Ok(_), _) => Ok(DirectResult {
            output: trace.visible.unwrap_or_default(),
            cards: trace.cards.filter(|_| has_carousel),
            files: trace.files,
        }),
        (Err(why), Some(Halt::HandOver(_))) => {
            Err(Error::new(StatusCode::BAD_GATEWAY, Problem::new("tool-failed", why)))
        }
        (Err(why), _) => Err(Problem::new("input", why).at("input").into()),
    }
}
