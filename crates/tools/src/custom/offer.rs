//! Puts a version's custom tools in a turn's toolbox.

use std::sync::Arc;

use aisle_api::custom_tools::ToolSpec;
use aisle_store::StoredTool;
use anyhow::Result;
use serde_json::{Map, Value};

use super::{
    ActiveTool, CustomToolServices,
    choice::choose,
    confirmation, customer, input_schema,
    runner::{CustomToolRunner, has_carousel},
};
use crate::{CallLimit, Tool, Toolbox, TurnContext, TurnSetup};

const CALL_LIMIT: CallLimit = CallLimit { group: "custom", calls: 3 };

const NOTE: &str = "Some of your tools read the shop's own systems. After calling one, give only the numbers and \
    statuses that are in its result or your instructions, as written. Convert only an amount whose name has \"cents\" or \
    which is said to be in minor units: say 19.90 for 1990 cents. Do not count, add up or estimate: a reply with any \
    other number or status is withheld. If the result lacks what was asked, say so.";
const WRITES: &str = " The shopper is asked to confirm before it runs, so do not ask them yourself, and do not say \
    that it is done until a result shows it.";
const SHOWS_CARDS: &str = " Its records are shown to the shopper as cards, so do not list them.";
const SIGNED_OUT: &str = "The shopper is not signed in. If they ask about their own orders or account and no tool \
    can answer, ask them to sign in on the shop's site.";

/// Adds the custom tools to `tools`, and makes or drops a write that the shopper has just confirmed or declined.
pub async fn offer(services: CustomToolServices, turn: TurnContext, mut tools: Vec<Arc<Tool>>) -> Result<Toolbox> {
    let (setup, store, models) = (&turn.setup, services.store.clone(), services.models.clone());
    if setup.version.spec.custom_tools.is_empty() {
        return Ok(Toolbox::new(turn, store, models, tools));
    }
    let (stored, variables) = tokio::try_join!(store.custom_tools(), store.variables(&turn.conversation_id))?;
    let active_spec = stored.iter().filter_map(|tool| ActiveTool::in_version(tool, setup));
    let (usable, lacking): (Vec<_>, Vec<_>) = active_spec.partition(|tool| tool.has_its_customer(setup));
    let chosen = Vec::from_iter(choose(usable, &turn.history).into_iter().map(Arc::new));
    let notes = [(NOTE, !chosen.is_empty()), (SIGNED_OUT, !lacking.is_empty() && setup.customer.is_none())];
    let runner = Arc::new(CustomToolRunner::new(services, &turn, &stored, variables));
    tools.extend(chosen.iter().map(|custom| tool(custom.clone(), runner.clone(), &turn)));
    let notes = notes.into_iter().filter(|(_, applies)| *applies).map(|(note, _)| note.to_owned());
    let mut toolbox = Toolbox::new(turn, store, models, tools).with_notes(notes);
    Box::pin(confirmation::settle(&mut toolbox, &runner, &chosen)).await?;
    Ok(toolbox)
}

pub async fn offer_one(
    services: CustomToolServices,
    turn: TurnContext,
    custom: ActiveTool,
    variables: Map<String, Value>,
) -> Result<Toolbox> {
    let (store, models) = (services.store.clone(), services.models.clone());
    let stored = if turn.history.is_empty() { Vec::new() } else { store.custom_tools().await? };
    let runner = CustomToolRunner::new(services, &turn, &stored, variables);
    let tools = vec![tool(custom.into(), runner.into(), &turn)];
    Ok(Toolbox::new(turn, store, models, tools))
}

fn tool(custom: Arc<ActiveTool>, runner: Arc<CustomToolRunner>, turn: &TurnContext) -> Arc<Tool> {
    let ToolSpec { description, writes, display, .. } = &custom.spec;
    let draws_cards = display.is_some() && has_carousel(&turn.setup);
    let (writes, cards) = (if *writes { WRITES } else { "" }, if draws_cards { SHOWS_CARDS } else { "" });
    let minor = display.as_ref().filter(|roles| roles.is_price_in_minor_units);
    let units = minor.map(|roles| format!(" Their {} is in minor units.", roles.price)).unwrap_or_default();
    let (description, schema) = (format!("{description}{writes}{cards}{units}"), input_schema(&custom.spec));
    let (id, slug) = (custom.id.clone(), custom.spec.slug.clone());
    let mut tool = Tool::new(&slug, &description, schema, move |call| {
        let (custom, runner) = (custom.clone(), runner.clone());
        Box::pin(async move { runner.run(&custom, call).await })
    });
    (tool.starts_reply_check, tool.log_id) = (true, Some(id));
    tool.limited(CALL_LIMIT).untrusted().into()
}

impl ActiveTool {
    /// As the turn's version has it, if it has it and it is on.
    pub fn in_version(stored: &StoredTool, setup: &TurnSetup) -> Option<Self> {
        let named = setup.version.spec.custom_tools.iter().find(|named| named.id == stored.id)?;
        let mut spec = stored.active_spec(setup.is_playground)?.clone();
        if !named.description.is_empty() {
            spec.description.clone_from(&named.description);
        }
        Some(Self { id: stored.id.clone(), spec })
    }

    pub fn has_its_customer(&self, setup: &TurnSetup) -> bool {
        self.spec.customer_claims().all(|claim| customer::claim(setup, claim).is_some())
    }
}
