//! The tools of `/mcp` that read misses, answers and checks.

use aisle_api::{Check, misses::MissQuery};
use aisle_misses::{checks::latest_run, mending};
use anyhow::Context;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{Error, Result};
use crate::{app::App, mending::list_misses, site::Site};

pub const MISSES: &str = "list_misses";
pub const MISSES_ABOUT: &str = "List what shoppers asked for and did not get, grouped by meaning, the commonest first: \
    searches with no match, unanswered questions, sold-out wishes and replies rated as not helpful.";
pub const ANSWERS: &str = "list_answers";
pub const ANSWERS_ABOUT: &str = "List the shop's own answers, which the assistant gives ahead of the shop's pages.";
pub const CHECKS: &str = "list_checks";
pub const CHECKS_ABOUT: &str =
    "List the checks on the assistant's replies, with the live version's latest run of them.";

#[derive(ToSchema)]
pub struct NoArguments {}

#[derive(Clone)]
pub struct MissReader {
    pub app: App,
    pub site: Site,
    pub may_view_agents: bool,
}

impl MissReader {
    pub async fn misses(&self, query: Result<MissQuery>) -> Result<Value> {
        let mut query = query?;
        query.check()?;
        Ok(json!(list_misses(&self.app, &self.site, &query).await?))
    }

    pub async fn answers(&self) -> Result<Value> {
        let site = self.site_for_agents()?;
        Ok(json!({ "answers": mending::answers(site.store(), &site.catalog()).await? }))
    }

    pub async fn checks(&self) -> Result<Value> {
        let site = self.site_for_agents()?;
        let live = site.store().answering_agent().await?.context("the site has no agent")?.live;
        let checks = mending::checks(site.store(), &site.catalog()).await?;
        Ok(json!({ "checks": checks, "run": latest_run(site.store(), &live.id).await? }))
    }

    fn site_for_agents(&self) -> Result<&Site> {
        let refusal = || Error::forbidden("restricted", "This needs the permission \"Agents: View\".");
        self.may_view_agents.then_some(&self.site).ok_or_else(refusal)
    }
}
