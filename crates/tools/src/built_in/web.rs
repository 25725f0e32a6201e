//! `web_search` and `web_page_reading`.
//!
//! A page is read only at an address that the shopper wrote or a search returned. Otherwise injected text could make
//! the model leak the conversation in an address.

use std::sync::Arc;

use aisle_api::{
    agents::ChatTool,
    custom_tools::ToolKind,
    web::{FetchPolicy, Rendering, SearchPolicy},
};
use aisle_outbound::{Outbound, parse_address};
use aisle_protocol::{Role, questions::Outcome as Answers, tools};
use aisle_store::Store;
use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use url::{Position, Url};

use crate::{
    CallLimit, Outcome, Tool, ToolResult, TurnContext, web,
    web::{AllowedDomains, Web},
};

const CALL_LIMIT: CallLimit = CallLimit { group: "web", calls: 3 };

#[derive(Deserialize, JsonSchema)]
struct Query {
    /// A few words. Never put the shopper's personal details here.
    #[schemars(length(min = 1, max = 400))]
    query: String,
}

#[derive(Deserialize, JsonSchema)]
struct Address {
    /// Exactly as the shopper wrote it or a search returned it.
    #[schemars(length(max = 2000))]
    url: String,
}

pub(crate) struct WebTools {
    /// For the site's domain policies.
    pub store: Store,
    pub outbound: Outbound,
    pub web: Web,
}

const SEARCH: &str = "Search the web, for what neither the catalog nor the shop's own pages tell. Name your source, \
    and never take this shop's prices or stock from it.";
const READ: &str = "Read the text of a web page whose address the shopper wrote or a search returned.";

pub(crate) fn tools(turn: &TurnContext, given: WebTools) -> Vec<Arc<Tool>> {
    let (given, mut offered) = (Arc::new(given), Vec::new());
    if turn.uses(ChatTool::WebSearch) && given.web.search.is_some() {
        let given = given.clone();
        offered.push(Tool::typed(tools::WEB_SEARCH, SEARCH, move |input, _| {
            Box::pin(with_readable_error(search(input, given.clone())))
        }));
    }
    if turn.uses(ChatTool::WebPageReading) {
        offered.push(Tool::typed(tools::WEB_PAGE_READING, READ, move |input, turn| {
            Box::pin(with_readable_error(read(input, turn, given.clone())))
        }));
    }
    offered.into_iter().map(|tool| tool.limited(CALL_LIMIT).untrusted().into()).collect()
}

async fn with_readable_error(work: impl Future<Output = Result<ToolResult>>) -> Outcome {
    work.await.map_err(|error| format!("That did not work: {}.", error.root_cause()))
}

async fn search(input: Query, given: Arc<WebTools>) -> Result<ToolResult> {
    let provider = given.web.search.as_ref().context("this server has no search provider")?;
    let (SearchPolicy(policy), options) = (given.store.setting().await?, given.store.setting().await?);
    let results = provider.search(&input.query, options, &AllowedDomains::of(&policy)).await;
    let results = results.inspect_err(|error| tracing::warn!("a web search failed: {error:#}"))?;
    Ok(ToolResult::with(&json!({ "results": results })))
}

async fn read(input: Address, turn: &TurnContext, given: Arc<WebTools>) -> Result<ToolResult> {
    let url = parse_address(&input.url)?;
    let known = known_addresses(turn, &given.store).await?;
    ensure!(
        known.iter().filter_map(|known| parse_address(known).ok()).any(|known| is_same(&known, &url)),
        "only an address that the shopper wrote or a search returned can be read, exactly as it was given"
    );
    let (FetchPolicy(policy), Rendering { always }) = (given.store.setting().await?, given.store.setting().await?);
    // Drop the fragment: it is not sent to the server, but a page's script could read data from it.
    let url = url[..Position::AfterQuery].parse()?;
    Ok(ToolResult::with(
        &web::read(&given.outbound, given.web.chromium.as_deref(), &url, &AllowedDomains::of(&policy), always).await?,
    ))
}

/// Compares addresses, ignoring the scheme and one trailing slash, which a shopper may leave out. Only one, since the
/// number of slashes could leak data.
fn is_same(a: &Url, b: &Url) -> bool {
    let [a, b] = [a, b].map(|url| &url[Position::BeforeUsername..Position::AfterQuery]);
    a.strip_suffix('/').unwrap_or(a) == b.strip_suffix('/').unwrap_or(b)
}

async fn known_addresses(turn: &TurnContext, store: &Store) -> Result<Vec<String>> {
    let mut searches = store.custom_tools().await?;
    searches.retain(|tool| tool.spec.config.kind() == ToolKind::WebSearch);
    let said = turn.history.iter().filter(|message| message.role == Role::User).map(|message| message.text());
    let (mut written, mut known): (Vec<_>, _) = (said.collect(), Vec::new());
    for (tool, output) in turn.outputs() {
        if tool == tools::CLARIFYING_QUESTIONS {
            written.extend(output.read::<Answers>().into_iter().flat_map(|of| of.answers).filter_map(|to| to.other));
        } else if tool == tools::WEB_SEARCH || searches.iter().any(|search| search.spec.slug == tool) {
            let results = json!(output)["results"].as_array().cloned().unwrap_or_default();
            known.extend(results.iter().filter_map(|result| result.get("url").and_then(Value::as_str)).map(Into::into));
        }
    }
    known.extend(written.iter().flat_map(|text| addresses_in(text)).map(str::to_owned));
    Ok(known)
}

/// The addresses in a text. Each is given with and without its trailing punctuation, which may belong to the sentence.
fn addresses_in(text: &str) -> impl Iterator<Item = &str> {
    let is_break = |c: char| c.is_whitespace() || "<>\"“”«»「」（）、。，？！".contains(c);
    let words = text.split(is_break).filter(|word| word.contains('.'));
    words.flat_map(|word| {
        let word = word.rfind("](").map_or(word, |link| &word[link + 2..]);
        let word = &word[word.find("https://").into_iter().chain(word.find("http://")).min().unwrap_or(0)..];
        let word = word.trim_start_matches(['(', '[', '\'']);
        let sentence = ['.', ',', ';', ':', '!', '?', '\''];
        [
            word,
            word.trim_end_matches(sentence),
            word.trim_end_matches(|c| sentence.contains(&c) || c == ')' || c == ']'),
        ]
    })
}
