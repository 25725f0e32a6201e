//! Whether a reply shows and says what a check asks for.

use aisle_api::checks::{CheckOutcome, CheckResult, ReplyCheck};
use aisle_common::text::clip;
use aisle_protocol::{Message, tools::ProductCard};
use aisle_tools::lexicon::Lexicon;
use serde_json::json;

const SAID_CHARS: usize = 400;

pub fn judge(check: &ReplyCheck, reply: &Message) -> CheckResult {
    let (text, shown) = (reply.text(), products_in(reply));
    // Whole words, so that "30 days" is not found in "130 days".
    let (said, wanted) = (Lexicon::words(&text), Lexicon::words(&check.says));
    let says_it = wanted.is_empty() || said.windows(wanted.len()).any(|words| words == wanted);
    let shows_it = check.shows.iter().all(|product| shown.iter().any(|(id, _)| *id == product.id));
    CheckResult {
        check_id: check.id.clone(),
        outcome: if says_it && shows_it { CheckOutcome::Passed } else { CheckOutcome::Failed },
        said: clip(&text, SAID_CHARS).to_owned(),
        shown: shown.into_iter().map(|(_, title)| title).collect(),
    }
}

/// The id and the title of each product on its cards.
fn products_in(reply: &Message) -> Vec<(String, String)> {
    let named = reply.parts.iter().filter_map(|part| part.named());
    let cards = named.filter(|(name, _)| ProductCard::named(name).is_some()).map(|(_, card)| json!(card));
    let offers = cards.flat_map(|card| card["items"].as_array().cloned().unwrap_or_else(|| vec![card.clone()]));
    let read = |offer: serde_json::Value| {
        let field = |name| offer["product"][name].as_str().map(str::to_owned);
        field("id").zip(field("title"))
    };
    offers.filter_map(read).collect()
}
